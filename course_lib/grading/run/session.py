"""One notebook's time in a student process, which is started again whenever their code ends it."""

from typing import Any

from course_lib.errors import CourseError
from course_lib.grading.run.launchers import Launcher
from course_lib.grading.run.process import Cause, Lost, Process, Reply


class GaveUp(Exception):
    """Nothing more can be learnt of this notebook. The text says why, in Italian."""


class Session:
    """After a `Lost`, the next request finds a new process with every good step done again."""

    def __init__(self, launcher: Launcher, start: dict[str, Any]) -> None:
        self._launcher, self._limits = launcher, launcher.limits
        self._steps: list[tuple[str, dict[str, Any]]] = [("start", start)]
        self._process: Process | None = None
        self._spent = 0.0

    def step(self, method: str, **arguments: Any) -> Reply:
        """A request that changes the notebook's state."""
        reply = self.look(method, **arguments)
        if not reply["overran"]:
            self._steps.append((method, arguments))
        return reply

    def look(self, method: str, **arguments: Any) -> Reply:
        """A request that leaves nothing worth repeating."""
        if self._process is None:
            self._process = self._launcher.open()
            try:
                for earlier in self._steps:
                    self._ask(self._process, *earlier)
            except Lost as lost:
                raise GaveUp(f"rieseguito da capo, il codice {lost.cause}") from None
        return self._ask(self._process, method, arguments)

    def _ask(self, process: Process, method: str, arguments: dict[str, Any]) -> Reply:
        limit, before = self._limits.submission_seconds, process.spent
        try:
            reply = process.ask(
                method, arguments, min(self._limits.check_seconds, limit - self._spent)
            )
            self._require_success(method, reply)
        except Lost:
            self.close()
            raise
        finally:
            self._spent += process.spent - before
            if self._spent >= limit:
                raise GaveUp(f"il notebook ha esaurito i suoi {limit:g} s (--max-secondi)")
        return reply

    def _require_success(self, method: str, reply: Reply) -> None:
        failure = str(reply.get("failure", ""))
        if method == "start" and "No space left" in failure:  # no student's code has run yet
            raise CourseError("Il disco dei file temporanei è pieno: libera spazio e ripeti.")
        # Memory that has run out may still be held.
        if "MemoryError" in failure or "'text': 'MemoryError" in str(reply.get("errors")):
            raise Lost(Cause.MEMORY)
        if failure:
            raise Lost(Cause.CRASH)

    def close(self) -> None:
        if self._process is not None:
            self._process.close()
            self._process = None
