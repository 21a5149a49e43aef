"""Where student processes come from: forked into a sandbox, or started with no isolation."""

import contextlib
import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterable, Sequence
from concurrent.futures import CancelledError
from multiprocessing.connection import Connection
from pathlib import Path
from typing import TYPE_CHECKING, Any

from course_lib.errors import CourseError, memory_advice
from course_lib.grading.limits import MEGABYTE, Limits
from course_lib.grading.run.reach import modules_imported, readable_paths, writable_paths
from course_lib.notebooks import libraries

if TYPE_CHECKING:
    from course_lib.grading.run.process import Process

STUDENT_SIDE = f"{__package__}.student"
SECONDS_TO_START = 600


class NoIsolation(CourseError):
    def __init__(self, reason: str) -> None:
        super().__init__(
            f"Su questo sistema non posso isolare il codice degli studenti ({reason}). Puoi:\n"
            "  - correggere su Linux 5.13 o successivo (su Windows, in WSL 2) oppure su macOS;\n"
            "  - aggiungere --senza-isolamento, meglio se in una macchina virtuale: il codice\n"
            "    degli studenti potrà leggere e cambiare tutti i tuoi file."
        )


def student_environment(home: str) -> dict[str, str]:
    """What Python needs to start, and none of the teacher's secrets."""
    needed = ("PATH", "LANG", "SYSTEMROOT", "LD_LIBRARY_PATH", "OPENBLAS_CORETYPE")
    return {
        **{name: os.environ[name] for name in needed if name in os.environ},
        **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
        **dict.fromkeys(("PYTHONUTF8", "PIP_DRY_RUN", "PIP_NO_INDEX", "UV_OFFLINE"), "1"),
        **dict.fromkeys(("IPYTHONDIR", "MPLCONFIGDIR"), home),
        "JOBLIB_MULTIPROCESSING": "0",  # so that n_jobs does not make a mark depend on our cores
        "PYTHONHASHSEED": "0",
        "MPLBACKEND": "module://matplotlib_inline.backend_inline",
        "NBGRADER_EXECUTION": "autograde",
        "OBJC_DISABLE_INITIALIZE_FORK_SAFETY": "YES",
    }


class Launcher:
    """Starts a fresh Python for each run. It is portable, slow, and not isolated."""

    def __init__(self) -> None:
        self.cancelled, self.limits = threading.Event(), Limits()

    def preload(self, notebooks: Iterable[Path]) -> None:
        """A hint: runs will import what these notebooks do."""

    def prepare(self, notebooks: Sequence[Path], private: Sequence[Path], limits: Limits) -> None:
        """Comes before `open`. The first of the `private` folders is the course's."""
        self.limits = limits

    def open(self) -> "Process":
        if self.cancelled.is_set():
            raise CancelledError
        scratch = tempfile.TemporaryDirectory(prefix="corso-", ignore_cleanup_errors=True)
        token = f"{secrets.token_hex(16)}\n".encode()
        with socket.create_server(("127.0.0.1", 0)) as listener:
            port = str(listener.getsockname()[1])
            child = _python("agent", [port], scratch.name, cwd=scratch.name, stdin=subprocess.PIPE)

            def end() -> None:
                with contextlib.suppress(OSError):
                    os.killpg(child.pid, signal.SIGKILL) if os.name != "nt" else child.kill()
                child.wait()
                scratch.cleanup()

            assert child.stdin is not None
            with child.stdin:
                child.stdin.write(token)
            listener.settimeout(1)
            while child.poll() is None:
                with contextlib.suppress(TimeoutError):
                    channel = listener.accept()[0]
                    if _read_line(channel) == token and _read_line(channel) == b"\n":
                        channel.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                        return self._process(channel, child.pid, scratch.name, end)
                    channel.close()
        failure = _start_failure(scratch.name)
        end()
        raise failure

    def _process(self, channel: socket.socket, pid: int, scratch: str, end: Any) -> "Process":
        from course_lib.grading.run.process import Process  # not before the server has started

        return Process(channel, pid, Path(scratch), self.limits, self.cancelled, end)

    def close(self) -> None:
        self.cancelled.set()


class ForkServer(Launcher):
    """Starts importing at once, so it pays to make it early."""

    def __init__(self) -> None:
        if sys.platform not in ("linux", "darwin"):
            raise NoIsolation("serve Linux o macOS")
        libraries.require("sandbox")
        super().__init__()
        self._turn, self._is_proven = threading.RLock(), False
        self._control, theirs = socket.socketpair()
        self._home = tempfile.mkdtemp(prefix="corso-")  # the server removes it, if it can
        with theirs:
            arguments, descriptors = [str(theirs.fileno()), self._home], [theirs.fileno()]
            self._server = _python(
                "forkserver", arguments, self._home, cwd="/", pass_fds=descriptors
            )

    def preload(self, notebooks: Iterable[Path]) -> None:
        self._send({"preload": sorted(modules_imported(notebooks))})

    def prepare(self, notebooks: Sequence[Path], private: Sequence[Path], limits: Limits) -> None:
        self.limits, self._course = limits, private[0]
        self.preload(notebooks)
        readable, writable = readable_paths(notebooks, private), writable_paths(notebooks)
        memory = int(limits.memory_mb * MEGABYTE)
        self._send({"readable": readable, "writable": writable, "memory": memory})

    def _send(self, message: dict[str, Any]) -> None:
        # If the server is dead, `open` says why.
        with contextlib.suppress(OSError), Connection(os.dup(self._control.fileno())) as stream:
            stream.send(message)

    def open(self) -> "Process":
        with self._turn:
            if not self._is_proven:
                self._test_isolation()
                self._is_proven = True
        return self._fork()

    def _fork(self) -> "Process":
        (channel, their_channel), (lifeline, their_lifeline) = (socket.socketpair() for _ in "12")
        with their_channel, their_lifeline, self._turn, contextlib.suppress(OSError):
            descriptors = [their_channel.fileno(), their_lifeline.fileno()]
            socket.send_fds(self._control, [b"+"], descriptors)
        if (problem := _read_line(channel)) != b"\n":
            channel.close()
            lifeline.close()
            if self.cancelled.is_set():
                raise CancelledError
            if problem:
                raise NoIsolation(problem.decode().strip())
            raise _start_failure(self._home)
        pid, scratch = lifeline.recv(4096).decode().split(" ", 1)
        return self._process(channel, int(pid), scratch, lifeline.close)

    def _test_isolation(self) -> None:
        """No student's code runs until the sandbox has kept out a file and a socket of ours."""
        with (
            tempfile.NamedTemporaryFile(dir=self._course, prefix=".prova-") as planted,
            socket.create_server(("127.0.0.1", 0)) as listener,
            contextlib.closing(self._fork()) as process,
        ):
            targets = {"file": planted.name, "port": listener.getsockname()[1]}
            reply = process.ask("trespass", targets, SECONDS_TO_START)
        if succeeded := [action for action, worked in reply.items() if worked]:
            raise NoIsolation(f"nella prova il codice isolato è riuscito a {succeeded[0]}")

    def close(self) -> None:
        super().close()
        self._control.close()
        if not self._is_proven:
            self._server.terminate()  # it may still be importing
        self._server.wait()
        shutil.rmtree(self._home, ignore_errors=True)


def _python(
    module: str, arguments: list[str], home: str, **options: Any
) -> subprocess.Popen[bytes]:
    with Path(home, "errori").open("wb") as errors:
        return subprocess.Popen(
            [sys.executable, "-P", "-m", f"{STUDENT_SIDE}.{module}", *arguments],
            env=student_environment(home),
            stdout=subprocess.DEVNULL,
            stderr=errors,
            start_new_session=True,
            **{"stdin": subprocess.DEVNULL, **options},
        )


def _read_line(channel: socket.socket) -> bytes:
    channel.settimeout(SECONDS_TO_START)
    line = b""
    with contextlib.suppress(OSError):
        while not line.endswith(b"\n") and len(line) < 1000 and (byte := channel.recv(1)):
            line += byte
    return line


def _start_failure(home: str) -> CourseError:
    log = Path(home, "errori")
    last = (log.read_text(errors="replace").strip() if log.exists() else "").rpartition("\n")[2]
    if last.startswith("isolation: "):
        return NoIsolation(last.removeprefix("isolation: "))
    return CourseError(
        f"Il processo che esegue i notebook si è fermato ({last or 'nessun messaggio'}). "
        f"{memory_advice() or 'Controlla che ci siano memoria e spazio su disco.'}"
    )
