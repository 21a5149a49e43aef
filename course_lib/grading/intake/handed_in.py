"""A student's code as nbgrader runs it: in their order, with only the locked cells put back."""

from collections.abc import Mapping, Sequence

from course_lib.grading.intake.edits import is_unedited
from course_lib.grading.intake.matching import is_blank
from course_lib.grading.intake.parts import Part
from course_lib.grading.intake.reading import Cell
from course_lib.grading.master import Master, MasterCell


def as_handed_in(
    cells: Sequence[Cell], master: Master, matched: Mapping[Cell, MasterCell]
) -> list[Part]:
    last_copy = {matched[cell]: cell for cell in cells if cell in matched}
    answered_in_code = {
        found
        for cell, found in matched.items()
        if cell.kind == "code" and found.is_answer and not is_blank(cell, found)
    }
    parts: list[Part] = []
    for cell in cells:
        found, is_code = matched.get(cell), cell.kind == "code"
        if found is None or found.kind != "code":
            is_run = is_code and not (found and found.grade_id)
            parts += [Part("added", "code", cell.source)] if is_run else []
        elif found.is_answer:
            if is_code or found not in answered_in_code:
                is_copy = any(part.master is found for part in parts)
                parts.append(
                    Part("added", "code", cell.source)
                    if is_copy
                    else Part("answer", "code", cell.source, found)
                )
        elif not found.is_locked:
            typed = "" if is_unedited(cell, found) else cell.source
            parts += [Part("course", "code", cell.source, found, typed=typed)] if is_code else []
        else:
            # The course's checks are judged elsewhere, so whatever was typed among them may run.
            is_kept = master.exercise and not is_unedited(cell, found)
            if is_code and (is_kept or cell is not last_copy[found]):
                parts.append(Part("added", "code", cell.source))
            if cell is last_copy[found]:
                parts.append(Part("course", "code", found.source, found))
    for place, lost in enumerate(master.cells):
        if lost.kind == "code" and lost.is_locked and lost not in last_copy:
            later = master.cells[place:]
            below = next((k for k, part in enumerate(parts) if part.master in later), len(parts))
            parts.insert(below, Part("course", "code", lost.source, lost))
    return parts
