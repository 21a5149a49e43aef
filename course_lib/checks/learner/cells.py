"""The cells that a notebook has run, to tell an answer that failed from one not yet written."""

import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from course_lib.checks.learner import errors, syntax
from course_lib.checks.record import Call


@dataclass(frozen=True)
class Run:
    """`stopped_at` is the first line that did not take effect, if the cell failed."""

    source: str
    cell_id: str | None
    failure: Call | None = None
    stopped_at: int = 0


class CellLog:
    def __init__(self) -> None:
        self._runs: list[Run] = []
        self.on_failure: Callable[[Call], None] = lambda _: None

    def note(self, result: Any) -> None:
        """Takes IPython's `ExecutionResult`."""
        source = re.sub(r"\A(\s*\n)+", "", result.info.raw_cell)  # as IPython numbers its lines
        failure, line = None, 0
        if isinstance(error := result.error_before_exec, SyntaxError):
            failure = syntax.failure_of(error, source)
        elif (error := result.error_in_exec) and error.__traceback__.tb_next:
            cell = error.__traceback__.tb_next
            failure = errors.failure_of(error, cell.tb_frame.f_code.co_filename)
            line = cell.tb_lineno
        self._runs.append(Run(source, getattr(result.info, "cell_id", None), failure, line))
        if failure:
            self.on_failure(failure)

    def failure_of(self, name: str) -> Call | None:
        """What kept the latest attempt at defining `name` from doing so."""
        run, found = self._latest_attempt(name)
        if not (run and run.failure):
            return None
        rest = run.source[found.end() :]
        # A statement ends where a line next starts at the margin.
        length = re.search(r"\n(?=[^\s)\]}#])|\Z", rest).start()  # type: ignore[union-attr]
        last_line = run.source[: found.end() + length].count("\n") + 1
        return run.failure if run.stopped_at <= last_line else None

    def was_removed(self, name: str) -> bool:
        """Whether the cell that defined `name` has since been run without it."""
        run, _ = self._latest_attempt(name)
        if not (run and run.cell_id):
            return False
        latest = next(other for other in reversed(self._runs) if other.cell_id == run.cell_id)
        later = self._runs[self._runs.index(run) + 1 :]
        return latest is not run and not any(_may_bind(name, other.source) for other in later)

    def typed(self, name: str) -> str:
        """What stands to the right of the latest assignment to `name`."""
        assignment = re.compile(rf"^[^#\n]*\b{name}\b[\w ,]*=(?!=)([^#\n]*)", re.MULTILINE)
        found = (assignment.findall(run.source) for run in reversed(self._runs))
        return str(next(filter(None, found), [""])[-1]).strip()

    def _latest_attempt(self, name: str) -> tuple[Run | None, Any]:
        attempt = re.compile(rf"^\s*def\s+{name}\b|^ ?{name}\s*(=(?!=)|\(.*\)\s*:)", re.MULTILINE)
        for run in reversed(self._runs):
            if found := list(attempt.finditer(run.source)):
                return run, found[-1]
        return None, None


def _may_bind(name: str, source: str) -> bool:
    """In any of the ways that are no plain definition, such as `a, b = …`."""
    return bool(re.search(rf"\b{name}\b[\w\s,]*=|\b(as|import|global)\s+{name}\b", source))


def running_log(namespace: object) -> CellLog:
    """The log of the IPython shell that owns `namespace`; an empty one if there is none."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return _log_of(shell) if shell and shell.user_ns is namespace else CellLog()


@cache
def _log_of(shell: Any) -> CellLog:
    log = CellLog()
    shell.events.register("post_run_cell", log.note)
    return log
