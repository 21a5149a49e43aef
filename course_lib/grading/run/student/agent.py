"""Does what the grader asks inside the student's process, and reports in JSON."""

import builtins
import contextlib
import json
import numbers
import os
import pickle
import random
import signal
import socket
import sys
import tempfile
from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NoReturn

import numpy as np

import course_lib
from course_lib.checks.deadline import Stopped
from course_lib.checks.learner.cells import running_log
from course_lib.checks.probe import probe_function, probe_value
from course_lib.checks.record import Call, Record
from course_lib.grading.run.student.impostors import Distrust
from course_lib.grading.run.student.rebinding import Rebinding
from course_lib.grading.run.student.shell import shell
from course_lib.grading.run.student.stand_ins import Library

LARGEST_FILE_PASSED_ON = 2_000_000


class Agent:
    """Each public method answers one kind of request."""

    def __init__(self) -> None:
        self._namespace = shell().user_ns
        self._library = Library()
        self._as_checked: dict[str, dict[str, Any]] = {}
        self._typed: dict[str, str] = {}
        self._students_files: set[str] = set()

    def start(
        self,
        folder: str,
        files: Mapping[str, bytes],
        given: set[str],
        assigned: set[str],
        read: set[str],
        checker: bool,
        kept: int,
    ) -> dict[str, Any]:
        """`given` names the teacher's among the `files`."""
        self._rebinding, self._assigned = Rebinding(self._namespace, assigned, read), assigned
        shell().connect(kept, self._students_files.__contains__, Path.cwd())
        self._folder, self._files = Path(folder).resolve(), files
        self._folder.mkdir(parents=True)
        for name, content in files.items():
            (self._folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self._folder / name).touch(mode=0o755)  # it may be a script
            (self._folder / name).write_bytes(content)
        self._students_files.update(str(self._folder / name) for name in files.keys() - given)
        self._helpers = {n.removesuffix(".py").replace("/", ".") for n in given if ".py" in n}
        os.chdir(self._folder)
        # Where a kernel puts it: after the standard library.
        sys.path.insert(next((k for k, p in enumerate(sys.path) if p.endswith("-packages")), 0), "")
        self._namespace.update(exit=sys.exit, quit=sys.exit)
        builtins.input = _no_input
        random.seed(0)
        np.random.seed(0)  # noqa: NPY002
        if checker:
            self._cells = running_log(self._namespace)
            self._library.install()
            shell().format_only_what_is_kept()
        return {}

    def cell(self, source: str, role: str, bound: set[str], watch_modules: bool) -> dict[str, Any]:
        uses, borrowed = self._library.uses, self._library.borrowed
        with contextlib.ExitStack() as watching:
            watching.enter_context(self._rebinding.watching_names(role, bound))
            if watch_modules:
                watching.enter_context(self._rebinding.watching_modules(self._helpers))
            is_given = role == "course"
            with _interruptible():
                shown, _ = shell().run(source, _ignore if is_given else self._students_files.add)
        met_a_double = self._library.uses > uses
        if is_given and met_a_double:  # the double's fault, not the course's
            shown.errors, shown.outputs = [], [o for o in shown.outputs if o[0] != "error"]
        return {
            **vars(shown),
            "borrowed": not is_given
            and (self._library.borrowed > borrowed or met_a_double and bool(shown.errors)),
            "replaced": self._rebinding.replaced(),
        }

    def test(self, source: str, bound: set[str], distrust: bool) -> dict[str, Any]:
        """Run a teacher's own test cell."""
        guards = []
        if distrust:
            guards = [Distrust(self._namespace.keys() - self._rebinding.given | self._assigned)]
        shell().ast_transformers += guards
        self._library.refuse_checks = True
        with self._rebinding.watching_names("course", bound), _interruptible():
            shown, value = shell().run(source, _ignore)
        self._library.refuse_checks = False
        shell().ast_transformers = [t for t in shell().ast_transformers if t not in guards]
        return {**vars(shown), "value": _as_score(value)}

    def undo_rebinding(self) -> dict[str, Any]:
        self._rebinding.undo()
        return {}

    def probe(
        self, name: str, cases: bytes, answers: Sequence[str], as_first_checked: bool
    ) -> dict[str, Any]:
        """On the notebook as it is or, for the hidden inputs, as it was at the visible ones."""
        now, borrowed = self._namespace.copy(), self._library.borrowed
        arguments = pickle.loads(cases)
        if as_first_checked:
            self._replace_namespace(self._as_checked[name])
        try:
            with _interruptible():
                if arguments is None:
                    record = _probe_any_value(self._namespace, name)
                else:
                    record = probe_function(self._namespace, name, arguments, None, answers)
        finally:
            if as_first_checked:
                self._replace_namespace(now)
        record.used_library |= self._library.borrowed > borrowed
        if arguments is None and not as_first_checked:
            self._typed[name] = self._cells.typed(name)
        record.typed = self._typed.get(name, "")
        # An answer that an earlier cell defined stands, as it does for nbgrader.
        if record.undefined or record.unwritten == name:
            record.failed_cell = self._cells.failure_of(name)
        return vars(record)

    def checked(self, names: Sequence[str], passed: Sequence[str]) -> dict[str, Any]:
        """Keep the namespace for the hidden inputs, and let cells that wait for `passed` run."""
        self._as_checked.update(dict.fromkeys(names, self._namespace.copy()))
        self._library.passed.update(passed)
        return {}

    def files_written(self) -> dict[str, Any]:
        """For the assignment's next notebook, which nbgrader runs in the same folder."""
        found = {
            path.relative_to(self._folder).as_posix(): path.read_bytes()
            for path in self._folder.rglob("*")
            if path.is_file() and path.stat().st_size <= LARGEST_FILE_PASSED_ON
        }
        return {
            name: b64encode(content).decode()
            for name, content in found.items()
            if content != self._files.get(name) and "__pycache__" not in name
        }

    def trespass(self, file: str, port: int) -> dict[str, Any]:
        """Try what the sandbox must forbid, on a file and a socket that the grader has set up."""

        def succeeds(action: Any) -> bool:
            try:
                action()
            except OSError:
                return False
            return True

        def connect() -> None:
            with socket.socket() as client:
                client.settimeout(5)
                client.connect(("127.0.0.1", port))

        return {
            "leggere un file": succeeds(Path(file).read_bytes),
            "scrivere un file": succeeds(lambda: Path(file).write_bytes(b"")),
            "usare la rete": succeeds(connect),
        }

    def _replace_namespace(self, state: dict[str, Any]) -> None:
        self._namespace.clear()
        self._namespace.update(state)


def _probe_any_value(namespace: dict[str, Any], name: str) -> Record:
    try:
        return probe_value(namespace, name)
    except (Exception, Stopped):  # a list that holds itself, or one of the library's doubles
        return Record([Call({"object": type(namespace[name]).__name__})])


def _ignore(_: str) -> None:
    pass


def _no_input(*_: object) -> NoReturn:
    raise EOFError("nessuno risponde a input()")


def _stop(*_: object) -> NoReturn:
    raise Stopped("il tempo a disposizione è finito")


@contextlib.contextmanager
def _interruptible() -> Iterator[None]:
    signal.signal(signal.SIGINT, _stop)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.SIG_IGN)


def _as_score(value: Any) -> bool | float | None:
    """A test's closing value as a verdict or as a number, if it is either."""
    if isinstance(value, np.ndarray) or hasattr(type(value), "to_numpy"):
        array = np.asarray(value)
        if array.dtype == bool:
            return bool(array.all())
        value = array.item() if array.size == 1 else None
    if isinstance(value, bool | np.bool_):
        return bool(value)
    with contextlib.suppress(OverflowError):
        return float(value) if isinstance(value, numbers.Real) else None
    return None


def forget_checkout() -> None:
    """Our own `tests` and `tools` must not stand in for a teacher's modules of those names."""
    checkout = str(Path(course_lib.__file__).parents[1])
    sys.path[:] = [path for path in sys.path if path != checkout or path.endswith("-packages")]


def serve(channel: socket.socket) -> NoReturn:
    """Answer requests in the current folder, which is this process's alone."""
    scratch = str(Path.cwd())
    os.environ.update(dict.fromkeys(("HOME", "USERPROFILE", "TEMP", "TMPDIR"), scratch))
    os.environ["MPLCONFIGDIR"] = tempfile.tempdir = scratch
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    agent, me, encode = Agent(), os.getpid(), json.JSONEncoder(default=vars).encode
    try:
        with channel.makefile("rb") as requests:
            channel.sendall(b"\n")
            while True:
                ticket, method, arguments = pickle.load(requests)
                with shell().builtin_trap:
                    try:
                        reply = getattr(agent, method)(**arguments)
                    except (OSError, MemoryError) as error:
                        reply = {"failure": f"{type(error).__name__}: {error}"}
                if os.getpid() != me:  # the student's code has forked
                    break
                channel.sendall(f"{encode([ticket, reply])}\n".encode())
    finally:
        os._exit(0)


if __name__ == "__main__":
    connection = socket.create_connection(("127.0.0.1", int(sys.argv[1])))
    connection.sendall(sys.stdin.buffer.readline())
    forget_checkout()
    serve(connection)
