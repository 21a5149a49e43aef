"""A process with the libraries imported and nothing of the teacher's, forked for each run.

The grader holds one end of a lifeline for each fork. When it closes, for whatever reason, the
server kills the fork with every process that it started, and removes its folder.
"""

import contextlib
import gc
import importlib
import os
import selectors
import shutil
import signal
import socket
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from multiprocessing.connection import Connection
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

if TYPE_CHECKING:
    from course_lib.grading.run.student.sandbox import Sandbox

gc.disable()  # importing makes no garbage

import course_lib  # noqa: E402
from course_lib.grading.run.student import agent, warm_up  # noqa: E402

Fork = tuple[int, tempfile.TemporaryDirectory[str]]


def serve(control: socket.socket, home: Path) -> None:
    warm_up.shell(home)
    agent.forget_checkout()
    with _needed_for_isolation():
        from course_lib.grading.run.student.sandbox import Sandbox
    with Connection(os.dup(control.fileno())) as messages:
        while "preload" in (settings := messages.recv()):
            _import(settings["preload"])
    warm_up.libraries()
    sys.path[:] = _importable_folders(sys.path, settings["readable"], home / "libraries")
    course_lib.__path__[:] = _importable_folders(
        course_lib.__path__, settings["readable"], home / "own"
    )
    os.environ["PYTHONPATH"] = os.pathsep.join(p for p in sys.path if p.startswith(str(home)))
    readable = [*settings["readable"], str(home / "libraries"), str(home / "own")]
    with _needed_for_isolation():
        sandbox = Sandbox(readable, settings["writable"], settings["memory"])
    gc.freeze()  # collecting would touch, and so copy, every page that the forks share
    gc.enable()
    _fork_on_request(control, sandbox, home)


@contextlib.contextmanager
def _needed_for_isolation() -> Iterator[None]:
    try:
        yield
    except (ModuleNotFoundError, OSError, RuntimeError) as error:
        sys.exit(f"isolation: {error}")


def _import(modules: Iterable[str]) -> None:
    for module in modules:
        with contextlib.suppress(Exception):  # the notebook's own import will report it
            importlib.import_module(module)


def _importable_folders(folders: Sequence[str], readable: Sequence[str], place: Path) -> list[str]:
    """A folder readable only in part cannot be listed: links to those parts stand for it."""
    reachable = []
    for number, folder in enumerate(map(Path, folders)):
        real = folder.resolve()
        if any(real.is_relative_to(path) for path in readable):
            reachable.append(str(folder))
        elif parts := [path for path in map(Path, readable) if path.parent == real]:
            (links := place / str(number) / folder.name).mkdir(parents=True)
            for part in parts:
                (links / part.name).symlink_to(part)
            reachable.append(str(links))
    return reachable


def _fork_on_request(control: socket.socket, sandbox: "Sandbox", home: Path) -> None:
    forks: dict[int, Fork] = {}
    selector = selectors.PollSelector()
    selector.register(control, selectors.EVENT_READ)
    try:
        while True:
            for key, _ in selector.select():
                if key.fd in forks:
                    selector.unregister(key.fd)
                    os.close(key.fd)
                    _end(*forks.pop(key.fd))
                    continue
                if not (descriptors := socket.recv_fds(control, 1, 2)[1]):
                    return
                channel, lifeline = descriptors
                scratch = tempfile.TemporaryDirectory(dir=home, ignore_cleanup_errors=True)
                if (pid := os.fork()) == 0:
                    for descriptor in (control.detach(), lifeline, *forks):
                        os.close(descriptor)
                    _run_agent_and_exit(socket.socket(fileno=channel), sandbox, scratch.name)
                os.close(channel)
                forks[lifeline] = pid, scratch
                selector.register(lifeline, selectors.EVENT_READ)
                with contextlib.suppress(OSError):
                    os.write(lifeline, f"{pid} {scratch.name}".encode())
    finally:
        for fork in forks.values():
            _end(*fork)


def _run_agent_and_exit(channel: socket.socket, sandbox: "Sandbox", scratch: str) -> NoReturn:
    try:
        os.setsid()
        os.chdir(scratch)
        sandbox.enter(scratch)
        agent.serve(channel)
    except Exception as error:
        channel.sendall(f"{error!r}\n".encode())
    finally:
        os._exit(0)


def _end(pid: int, scratch: Any) -> None:
    for kill in (os.kill, os.killpg):
        with contextlib.suppress(OSError):
            kill(pid, signal.SIGKILL)
    os.waitpid(pid, 0)
    with contextlib.suppress(RecursionError):  # folders nested without end
        scratch.cleanup()


if __name__ == "__main__":
    with contextlib.suppress(EOFError):  # the grader stopped before it had anything to run
        serve(socket.socket(fileno=int(sys.argv[1])), Path(sys.argv[2]).resolve())
    shutil.rmtree(sys.argv[2], ignore_errors=True)  # the grader may have been killed
    os._exit(0)
