"""Whether a test failed for anything but a wrong or missing answer."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace

from course_lib.checks.verdict import Status
from course_lib.grading.intake.repair import Repaired
from course_lib.grading.master import MasterCell
from course_lib.grading.run.attempt import LACKS_AN_ANSWER, Attempt, Mark
from course_lib.grading.run.causes import LOOKS_OUTSIDE
from course_lib.notebooks.names import names_defined
from course_lib.notebooks.statements import ANY_NAME, Names, Statement, read_in


def doubt_about_failure(
    cell: MasterCell, mark: Mark, repaired: Repaired, run: Attempt, overwritten: Sequence[str]
) -> Mark:
    """`mark`, with the cause if there is one. A question left blank raises no doubt."""
    needed = run.names_needed(cell)
    if any(verdict.status is Status.TO_DO for verdict in mark.verdicts):
        needed |= {ANY_NAME}
    if doubt := next(_misplaced(cell, mark, repaired, needed, run), ""):
        return replace(mark, doubt=doubt)
    if not _is_attempted(cell, repaired, needed, run):
        return replace(mark, points=mark.points or 0, doubt="")
    if _does_the_solution_fail_too(cell, run):
        doubt = ": ".join(filter(None, ["nemmeno la soluzione lo supera", mark.doubt]))
        return replace(mark, points=mark.points or None, doubt=doubt)
    causes = _outside_causes(cell, mark, repaired, needed, run, overwritten)
    return replace(mark, doubt=mark.doubt or next(causes, ""))


def _changes_any_of(code: Sequence[Statement], needed: Names, run: Attempt) -> bool:
    return any(run.dependencies.changed_by(statement) & needed for statement in code)


def _is_attempted(cell: MasterCell, repaired: Repaired, needed: Names, run: Attempt) -> bool:
    answers = repaired.master.answers_tested_by(cell)
    if any(part.master in answers for part in repaired.work):
        return True
    if {f"{name}.py" for name in needed} & (run.terms.files.keys() - run.terms.given):
        return True
    if answers:
        needed &= {ANY_NAME}.union(*(answer.assigns for answer in answers))
    elsewhere = [part.code for part in repaired.work if part.role == "added" or not answers]
    elsewhere += [tuple(part.changes) for part in repaired.parts if part.edited]
    return any(_changes_any_of(code, needed, run) for code in elsewhere)


def _does_the_solution_fail_too(cell: MasterCell, run: Attempt) -> bool:
    """Then the fault may be the test's. A source notebook with no solution in it says nothing."""
    solution = run.terms.solution().get(cell.grade_id)
    if solution is None or solution.points == cell.points or solution.is_suspect:
        return False
    return not (solution.own and solution.own.error == "NotImplementedError")


def _misplaced(
    cell: MasterCell, mark: Mark, repaired: Repaired, needed: Names, run: Attempt
) -> Iterator[str]:
    for part in repaired.parts:
        if part.undone and _changes_any_of(part.undone, needed | read_in(cell.code), run):
            yield f"lo studente aveva cambiato {part.title}, che è stata ripristinata"
    unanswered = [verdict.name for verdict in mark.verdicts if verdict.status is Status.TO_DO]
    if mark.own and mark.own.error in LACKS_AN_ANSWER:
        unanswered += read_in(cell.code)
    for part in repaired.work:
        if part.kind != "code" and (found := names_defined(part.source) & {*unanswered}):
            yield f"la risposta per {min(found)} sembra scritta in una cella di testo"


def _outside_causes(
    cell: MasterCell,
    mark: Mark,
    repaired: Repaired,
    needed: Names,
    run: Attempt,
    overwritten: Sequence[str],
) -> Iterator[str]:
    # A teacher's test can see more of an answer than its names: a file, an output, a figure.
    answers = repaired.master.answers_tested_by(cell) if mark.own else []
    for mishap in run.mishaps:
        if mishap.cause and (
            mishap.part.master in answers or _changes_any_of(mishap.code, needed, run)
        ):
            yield f"{mishap.part.title} {mishap.cause}"
    for part in (part for part in run.parts if part.is_students and part.kind == "code"):
        is_too_new = repaired.python > sys.version_info[:2] and not part.code
        if is_too_new and part.defines & needed:
            version = ".".join(map(str, repaired.python))
            yield f"{part.title} qui non è valida, ma è stata scritta con Python {version}"
        # No answer to the course's own questions needs anything from outside the notebook.
        outward = [s for s in part.code if not mark.own and LOOKS_OUTSIDE.search(s.source)]
        if _changes_any_of(outward, needed, run):
            yield f"{part.title} usa file o librerie che qui possono mancare"
    for name in overwritten:
        yield f"lo studente aveva cambiato {name}, che è stato ripristinato"
    for verdict in mark.verdicts:
        fails_where_it_passed = not verdict.passed and verdict.findings[0].id != "hidden"
        if fails_where_it_passed and verdict.name in repaired.shown_as_passed:
            yield f"nel notebook salvato dallo studente {verdict.name} risulta superato"
