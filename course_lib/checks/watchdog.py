"""Run a learner's code with a time limit, on any operating system."""

import ctypes
import threading
from collections.abc import Callable

STOP_ATTEMPTS = 20
SECONDS_BETWEEN_ATTEMPTS = 0.02


class Stopped(BaseException):
    """Raised inside the code being stopped. `except Exception` does not catch it."""


def finishes_within(seconds: float | None, work: Callable[[], None]) -> bool:
    """Run `work` in a thread. If it overruns, or the user interrupts, stop it.

    Code that swallows every exception cannot be stopped: it is left behind, and ends with the
    process. With no `seconds`, `work` runs in this thread until someone else raises `Stopped`.
    """

    def work_until_stopped() -> bool:
        try:
            work()
        except Stopped:
            return False
        return True

    if seconds is None:
        return work_until_stopped()
    worker = threading.Thread(target=work_until_stopped, daemon=True)
    worker.start()
    try:
        worker.join(seconds)
        return not worker.is_alive()
    finally:
        _stop(worker)


def _stop(worker: threading.Thread) -> None:
    # Signals would be simpler, but Windows has no alarm.
    for _ in range(STOP_ATTEMPTS):
        if worker.ident is None or not worker.is_alive():
            return
        ctypes.pythonapi.PyThreadState_SetAsyncExc(
            ctypes.c_ulong(worker.ident), ctypes.py_object(Stopped)
        )
        worker.join(SECONDS_BETWEEN_ATTEMPTS)
