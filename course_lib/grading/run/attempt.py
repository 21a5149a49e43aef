"""One run of a notebook, from its first cell to its last, and what each test gave."""

import contextlib
from base64 import b64decode
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from course_lib.checks.verdict import Finding, Status, Verdict
from course_lib.grading.intake.parts import Part
from course_lib.grading.limits import MEGABYTE
from course_lib.grading.master import Master, MasterCell
from course_lib.grading.run.causes import USES_THE_LIBRARY, outside_cause
from course_lib.grading.run.examiner import Examiner, stopped
from course_lib.grading.run.launchers import Launcher
from course_lib.grading.run.outputs import Output, OutputBudget
from course_lib.grading.run.own_tests import Outcome, outcome_of
from course_lib.grading.run.process import Cause, Lost, Reply
from course_lib.grading.run.session import GaveUp, Session
from course_lib.notebooks.archives import safe_parts
from course_lib.notebooks.statements import Dependencies, Names, Statement, bound_in, read_in

NOT_REACHED = Finding("not-run", "Il controllo non è stato eseguito: deciderà il docente.")
LACKS_AN_ANSWER = ("NameError", "NotImplementedError")
MALFORMED = (KeyError, IndexError, TypeError, ValueError, AttributeError, OverflowError)
"""What reading a forged reply raises."""


@dataclass
class Mark:
    """`points` is None for a check that could not be run. A `doubt` is for the teacher."""

    points: float | None
    verdicts: list[Verdict]
    doubt: str = ""
    own: Outcome | None = None
    is_suspect: bool = False


@dataclass(frozen=True)
class Mishap:
    """Code that did not run to its end. `cause` is empty for an ordinary error."""

    part: Part
    code: Sequence[Statement]
    cause: str


@dataclass(frozen=True)
class Terms:
    """What a notebook runs under. `solution` waits for the marks of the teacher's own answers."""

    launcher: Launcher
    seed: int
    solution: Callable[[], Mapping[str, Mark]]
    folder: str
    files: Mapping[str, bytes]
    given: frozenset[str]
    harmless_stderr: str = ""
    is_followed: bool = False
    """Another notebook will run in the same folder."""


@dataclass
class Attempt:
    """Whole cells, as Jupyter runs them.

    A `lenient` one runs the student's cells by statement, so that an error takes no definition
    with it, and gives the course's code back the names that the student's has rebound.
    """

    master: Master
    parts: Sequence[Part]
    terms: Terms
    lenient: bool = False
    marks: dict[str, Mark] = field(default_factory=dict)
    outputs: dict[str, list[Output]] = field(default_factory=dict)
    """By the source of the cell."""
    mishaps: list[Mishap] = field(default_factory=list)
    replaced: dict[str, bool] = field(default_factory=dict)
    """What the student's code replaced of the course's, and whether it was a function."""
    files_written: dict[str, bytes] = field(default_factory=dict)

    def run(self) -> "Attempt":
        """Hidden inputs go in last, when nothing that the code prints is collected any more."""
        room = int(self.terms.launcher.limits.output_mb * MEGABYTE)
        self.budget = OutputBudget(room)
        self._session = Session(self.terms.launcher, self._start(room))
        self._examiner = Examiner(self._session, self.master.questions, self.terms.seed)
        tests = {part.master: part for part in self.parts if part.master and part.master.is_test}
        unsettled = list(tests)
        try:
            for part in self.parts:
                if part.master in tests:
                    self._check(part.master)
                elif part.kind == "code" and part.source.strip() and not part.is_skipped:
                    self._execute(part)
            for cell in [
                cell for cell, part in tests.items() if self._is_supplied_below(cell, part)
            ]:
                self._check(cell)
            if self.terms.is_followed:
                self._collect_files()
            while unsettled:
                self._check_hidden(unsettled[0])
                unsettled.pop(0)
        except GaveUp as reason:
            for cell in unsettled:
                self._mark_not_reached(cell, str(reason))
        finally:
            self._session.close()
        return self

    def _start(self, room: int) -> dict[str, Any]:
        answers = [statement for cell in self.master.answers for statement in cell.code]
        return {
            "folder": self.terms.folder,
            "files": dict(self.terms.files),
            "given": self.terms.given,
            "assigned": bound_in(answers),
            "read": read_in(answers),
            "checker": bool(self.master.exercise),
            "kept": room,
        }

    @cached_property
    def dependencies(self) -> Dependencies:
        return Dependencies([statement for part in self.parts for statement in part.code])

    def names_needed(self, cell: MasterCell) -> Names:
        test = self.master.tests[cell.grade_id]
        asked = {*test.visible, *test.hidden, *(read_in(cell.code) if test.own_code else ())}
        return self.dependencies.needed_for(asked)

    def _execute(self, part: Part) -> None:
        if self.lenient and part.role == "course":
            self._run_step("undo_rebinding")
        if not (self.lenient and part.is_students and len(part.code) > 1):
            self._run_code(part, part.source, part.code)
            return
        only_definitions = False
        for statement in part.code:
            if statement.is_function or statement.is_import or not only_definitions:
                has_failed = self._run_code(part, statement.source, [statement])
                # After a cause of ours all goes on. So it does in the course's own exercises,
                # whose checks ask only for the answer; elsewhere nbgrader would stop here.
                is_ours = any(mishap.cause for mishap in self.mishaps if mishap.part is part)
                only_definitions |= has_failed and not (is_ours or self.master.exercise)

    def _run_code(self, part: Part, source: str, code: Sequence[Statement]) -> bool:
        """Whether it raised an error, other than by asking to exit."""
        watch = part.role != "course" and any(t.own_code for t in self.master.tests.values())
        errors = []
        try:
            reply = self._session.step(
                "cell", source=source, role=part.role, bound=bound_in(code), watch_modules=watch
            )
            self._keep_outputs(part.source, reply.get("outputs"))
            self.replaced |= {str(name): bool(was) for name, was in reply["replaced"].items()}
            errors = [str(error["text"]) for error in reply["errors"]]
            cause = (
                Cause.TIME if reply["overran"] else USES_THE_LIBRARY if reply["borrowed"] else ""
            )
            cause = cause or next(filter(None, map(outside_cause, errors)), "")
        except (Lost, *MALFORMED) as failure:
            cause = failure.cause if isinstance(failure, Lost) else Cause.CRASH
            self._keep_outputs(part.source, [["error", f"Questo codice {cause}."]])
        if cause or errors:
            self.mishaps.append(Mishap(part, code, cause))
        return any(not error.startswith("SystemExit") for error in errors)

    def _keep_outputs(self, source: str, reported: Any) -> None:
        self.outputs.setdefault(source, []).extend(self.budget.admit(reported))

    def _run_step(self, method: str, **arguments: Any) -> None:
        try:
            self._session.step(method, **arguments)
        except Lost:
            raise GaveUp("il codice interferisce con la correzione") from None

    def _check(self, cell: MasterCell) -> None:
        test, earlier = self.master.tests[cell.grade_id], self.marks.get(cell.grade_id)
        if self.lenient:
            self._run_step("undo_rebinding")
        mark = Mark(cell.points, [])
        for name in test.visible:
            verdict, cause = self._examiner.visible(name)
            mark.verdicts.append(verdict)
            if not verdict.passed:
                mark.points, mark.doubt = 0, mark.doubt or (cause and f"il codice {cause}")
        if test.visible or test.hidden:
            passed = [verdict.name for verdict in mark.verdicts if verdict.passed]
            self._run_step("checked", names=test.hidden, passed=passed)
        if test.own_code and not cell.is_skipped:
            own = mark.own = self._run_own_test(cell)
            mark.points, mark.doubt = min(mark.points or 0, own.points), mark.doubt or own.doubt
            findings = (Finding("own-test", own.reason),) if own.reason else ()
            status = Status.WRONG if findings else Status.PASSED
            mark.verdicts.append(Verdict(cell.grade_id, status, findings))
        if earlier is None or (mark.points or 0) >= (earlier.points or 0):
            self.marks[cell.grade_id] = mark

    def _run_own_test(self, cell: MasterCell) -> Outcome:
        test, solution = self.master.tests[cell.grade_id], self.terms.solution().get(cell.grade_id)
        is_scored = bool(solution and solution.own and solution.own.is_scored)
        try:
            reply: Reply = self._session.step(
                "test", source=test.own_code, bound=cell.assigns, distrust=self.lenient
            )
            self.outputs[cell.source] = self.budget.admit(reply.get("outputs"))
            if not reply["overran"]:
                return outcome_of(reply, test, cell.points, is_scored, self.terms.harmless_stderr)
            cause = Cause.TIME
        except (Lost, *MALFORMED) as failure:
            cause = failure.cause if isinstance(failure, Lost) else Cause.CRASH
        return Outcome(0, stopped(cause).idea, f"il codice {cause}")

    def _is_supplied_below(self, cell: MasterCell, part: Part) -> bool:
        """Whether a later cell of the student's supplies something that this failed test uses."""
        mark = self.marks[cell.grade_id]
        if mark.points == cell.points:
            return False
        # To a teacher's test, a variable bound again may be a later question's state.
        only_functions = mark.own is not None and mark.own.error not in LACKS_AN_ANSWER
        supplied = {
            name
            for later in self.parts[self.parts.index(part) :]
            if later.role != "course"
            for statement in later.code
            if statement.is_function or not only_functions
            for name in statement.binds - (later.master.assigns if later.master else set())
        }
        if not supplied:
            return False
        return bool(supplied & (read_in(cell.code) if mark.own else self.names_needed(cell)))

    def _collect_files(self) -> None:
        with contextlib.suppress(Lost, *MALFORMED):
            reply = self._session.look("files_written")
            del reply["overran"]
            self.files_written = {"/".join(safe_parts(n)): b64decode(c) for n, c in reply.items()}

    def _check_hidden(self, cell: MasterCell) -> None:
        mark = self.marks[cell.grade_id]
        for name in self.master.tests[cell.grade_id].hidden if mark.points else ():
            verdict, cause = self._examiner.hidden(name)
            if not verdict.passed:
                others = [other for other in mark.verdicts if other.name != name]
                mark.verdicts = [*others, verdict]
                mark.points, mark.doubt = 0, cause and f"sui casi nascosti il codice {cause}"

    def _mark_not_reached(self, cell: MasterCell, reason: str) -> None:
        mark = self.marks.get(cell.grade_id)
        if mark is None or (mark.points and self.master.tests[cell.grade_id].hidden):
            verdict = Verdict(cell.grade_id, Status.TO_DO, (NOT_REACHED,))
            self.marks[cell.grade_id] = Mark(None, [verdict], reason)
