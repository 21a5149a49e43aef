"""A notebook's marks: those of a faithful run, and of a second, clean one where that can matter."""

import builtins
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from course_lib.grading.intake.parts import Part
from course_lib.grading.intake.repair import Repaired
from course_lib.grading.master import MasterCell
from course_lib.grading.run.attempt import Attempt, Mark, Terms
from course_lib.grading.run.doubts import doubt_about_failure
from course_lib.grading.run.outputs import Output
from course_lib.italian import listing
from course_lib.notebooks.statements import bound_in, read_in

MAY_CLAIM_EQUALITY = re.compile(r"__(?:eq|ne|lt|le|gt|ge|r?sub)__|\bANY\b|\bapprox\b")


@dataclass
class Marked:
    repaired: Repaired
    marks: dict[str, Mark]
    outputs: dict[str, list[Output]]
    files_written: dict[str, bytes]
    notes: list[str] = field(default_factory=list)


def mark_notebook(repaired: Repaired, terms: Terms, overwritten: Sequence[str] = ()) -> Marked:
    """`overwritten` are files that the student changed, and that were put back."""
    master, tests = repaired.master, [cell for cell in repaired.master.cells if cell.is_test]
    last = first = Attempt(master, repaired.as_handed_in, terms).run()
    marked = Marked(repaired, dict(first.marks), first.outputs, first.files_written)
    passed = [cell for cell in tests if first.marks[cell.grade_id].points == cell.points]
    suspects = [cell for cell in passed if first.marks[cell.grade_id].own]
    suspects = [cell for cell in suspects if not _is_suspect_when_solved(cell, terms)]
    suspicion, is_forgery = _suspicion(repaired, first) if suspects else ("", False)
    rebuilt = repaired.rebuilt(with_edits=not master.exercise)
    if suspicion or (len(passed) < len(tests) and _may_do_better(first, rebuilt)):
        last = Attempt(master, rebuilt, terms, lenient=True).run()
        retried = [cell for cell in tests if not _calls_own_rebound_builtin(cell, first)]
        _take_marks_of_clean_run(marked, retried, last)
        if suspicion:
            _doubt_passes(marked, suspects, last, suspicion, is_forgery)
    if suspects and (edited := _edited_definitions(repaired)):
        _doubt_edits(marked, suspects, terms, edited)
    for cell in tests:
        mark = marked.marks[cell.grade_id]
        if not cell.points:  # there is nothing to lose
            mark.doubt = ""
        elif mark.points != cell.points and not mark.is_suspect:
            marked.marks[cell.grade_id] = doubt_about_failure(
                cell, mark, repaired, last, overwritten
            )
    marked.notes += _notes(first)
    return marked


def _is_suspect_when_solved(cell: MasterCell, terms: Terms) -> bool:
    """Then what looks like tampering is the very thing that the question asks for."""
    solution = terms.solution().get(cell.grade_id)
    return bool(solution and solution.is_suspect)


def _suspicion(repaired: Repaired, run: Attempt) -> tuple[str, bool]:
    """What could make a teacher's test pass for the wrong reason, and whether that is forgery."""
    used = read_in(s for part in repaired.parts if part.role == "course" for s in part.code)
    if replaced := [name for name in run.replaced if name in used or "." in name]:
        names = listing(sorted(replaced)[:3])
        return f"il codice ridefinisce {names}", any(run.replaced[name] for name in replaced)
    modules = (
        content.decode(errors="replace")
        for name, content in run.terms.files.items()
        if name.endswith(".py") and name not in run.terms.given
    )
    texts = [*(part.source for part in run.parts if part.is_students), *modules]
    if any(map(MAY_CLAIM_EQUALITY.search, texts)):
        return "la risposta è un oggetto che si dichiara uguale a tutto", True
    return "", False


def _may_do_better(run: Attempt, rebuilt: Sequence[Part]) -> bool:
    def code(parts: Sequence[Part]) -> list[str]:
        return [
            part.source.strip() for part in parts if part.kind == "code" and part.source.strip()
        ]

    was_cut_short = any(m.part.is_students and len(m.code) > 1 for m in run.mishaps)
    return was_cut_short or bool(run.replaced) or code(run.parts) != code(rebuilt)


def _calls_own_rebound_builtin(cell: MasterCell, run: Attempt) -> bool:
    """To a teacher's test, an answer that calls a builtin rebound by its author is wrong."""
    rebound = {name for name in run.replaced if hasattr(builtins, name)}
    if not (rebound and run.marks[cell.grade_id].own):
        return False
    needed = run.names_needed(cell)
    code = (s for part in run.parts if part.role != "course" for s in part.code)
    return bool(rebound & read_in(s for s in code if s.binds & needed - rebound))


def _take_marks_of_clean_run(marked: Marked, tests: Sequence[MasterCell], clean: Attempt) -> None:
    forgiven = []
    for cell in tests:
        old, new = marked.marks[cell.grade_id], clean.marks[cell.grade_id]
        if (new.points or 0) > (old.points or 0):
            marked.marks[cell.grade_id], marked.outputs = new, clean.outputs
            forgiven.append(cell.grade_id)
        elif new.points == old.points != cell.points:  # this run has reached the real fault
            marked.marks[cell.grade_id] = replace(new, doubt=new.doubt or old.doubt)
    if forgiven:
        marked.notes.append(f"superati solo rieseguendo il notebook ripulito: {listing(forgiven)}")


def _doubt_passes(
    marked: Marked, suspects: Sequence[MasterCell], clean: Attempt, why: str, is_forgery: bool
) -> None:
    """A pass that rests on changed data keeps its points meanwhile; a forged one does not."""
    for cell in suspects:
        if (again := clean.marks[cell.grade_id]).points != cell.points:
            kept = again if is_forgery else marked.marks[cell.grade_id]
            doubt = f"è superato solo perché {why}"
            marked.marks[cell.grade_id] = replace(kept, doubt=doubt, is_suspect=True)


def _edited_definitions(repaired: Repaired) -> list[str]:
    """Names that the teacher's tests use, and that the student defined otherwise in a free cell."""
    used = read_in(s for cell in repaired.master.cells if cell.is_test for s in cell.code)
    changed = bound_in(s for part in repaired.parts if part.edited for s in part.changes)
    # A cell rewritten past recognition looks like one lost and one added.
    present = {part.master for part in repaired.as_handed_in}
    lost = bound_in(
        s for p in repaired.parts if p.master not in present and p.role == "course" for s in p.code
    )
    added = bound_in(s for part in repaired.work for s in part.code)
    return sorted((changed | lost & added) & used)


def _doubt_edits(
    marked: Marked, suspects: Sequence[MasterCell], terms: Terms, names: Sequence[str]
) -> None:
    """Where the solution passes with that cell as it was, changing it is no part of the work."""
    solved = {name: mark.points for name, mark in terms.solution().items()}
    if suspects := [cell for cell in suspects if solved.get(cell.grade_id) == cell.points]:
        repaired = marked.repaired
        unedited = Attempt(
            repaired.master, repaired.rebuilt(with_edits=False), terms, lenient=True
        ).run()
        for cell in suspects:
            if unedited.marks[cell.grade_id].points != cell.points:
                mark = marked.marks[cell.grade_id]
                mark.doubt = f"è superato solo con {listing(names)} cambiato in una cella del testo"
                mark.is_suspect = True


def _notes(run: Attempt) -> list[str]:
    notes = [f"{mishap.part.title} {mishap.cause}" for mishap in run.mishaps if mishap.cause]
    if run.budget.was_cut:
        megabytes = run.terms.launcher.limits.output_mb
        notes.append(f"output tagliato a {megabytes:g} MB (--max-output)")
    return list(dict.fromkeys(notes))[:5]
