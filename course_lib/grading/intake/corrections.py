"""The teacher's corrections to the given code, made in a notebook that was handed out earlier.

The record of what it came with is in the student's hands, so it is trusted only to put the
teacher's code in place of other code. Whatever else runs is shown with the student's work.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from course_lib.grading.intake.matching import match
from course_lib.grading.intake.reading import Cell
from course_lib.grading.master import Master, MasterCell
from course_lib.notebooks.given_lines import marks_of, merge
from course_lib.notebooks.given_names import places_among, still_needed
from course_lib.notebooks.given_texts import cells_released_in


def with_corrections(cells: Sequence[Cell], master: Master) -> Sequence[Cell]:
    """An edit of the student's stays, and so does the old code wherever that edit clashes."""
    given = cells and (cells[0].given_code or cells_released_in(master.name))
    code = [slot for slot in master.cells if slot.kind == "code" and not slot.is_answer]
    if not given or _is_current(given, code, master):
        return cells
    cells = _with_ids(cells, given)
    matched = match(cells, master)
    corrected = {}
    for cell in cells:
        slot = matched.get(cell)
        marks = given.get(cell.id) or given.get(slot.id if slot else "")
        if marks and cell.kind == "code" and (slot is None or slot in code):
            merged = merge(marks, cell.source, slot.released if slot else "", is_code=True)
            if not merged.lost and merged.text != cell.source:
                corrected[cell] = merged.text
    new = [slot for slot in code if slot.id not in given and slot not in matched.values()]
    return _rewritten(_with_new_cells(cells, matched, new, master), corrected, master)


def _is_current(given: Mapping[str, str], code: Sequence[MasterCell], master: Master) -> bool:
    has_removed = given.keys() - {slot.id for slot in master.cells}
    return not has_removed and all(given.get(s.id) == marks_of(s.released) for s in code)


def _with_ids(cells: Sequence[Cell], given: Mapping[str, str]) -> list[Cell]:
    """For editors that drop them."""
    present = {cell.id for cell in cells}
    lost = {marks: name for name, marks in given.items() if name not in present}
    return [
        replace(cell, id=lost.pop(marks_of(cell.source), cell.id)) if cell.kind == "code" else cell
        for cell in cells
    ]


def _with_new_cells(
    cells: Sequence[Cell], matched: Mapping[Cell, MasterCell], new: list[MasterCell], master: Master
) -> list[Cell]:
    """Each goes above the teacher's next, and above any of the student's there that need it."""
    result: list[Cell] = []
    own: list[Cell] = []
    for cell in cells:
        if cell not in matched:
            own.append(cell)
            continue
        above = master.cells[: master.cells.index(matched[cell])]
        due, new = [s for s in new if s in above], [s for s in new if s not in above]
        places = places_among([_code_in(c) for c in own], [slot.released for slot in due])
        for place, slot in reversed(list(zip(places, due, strict=True))):
            own.insert(place, Cell("code", slot.released, slot.id))
        result, own = [*result, *own, cell], []
    return result + own


def _rewritten(cells: Sequence[Cell], corrected: Mapping[Cell, str], master: Master) -> list[Cell]:
    changed = [cell for cell in cells if cell in corrected]
    remaining = [corrected.get(cell, _code_in(cell)) for cell in cells]
    remaining += [slot.source for slot in master.cells if slot.is_test]
    kept = dict(zip(changed, still_needed([c.source for c in changed], remaining), strict=True))
    result = []
    for cell in cells:
        if kept.get(cell):
            result.append(Cell("code", kept[cell], is_withdrawn=True))
        if corrected.get(cell) != "":
            result.append(replace(cell, source=corrected.get(cell, cell.source)))
    return result


def _code_in(cell: Cell) -> str:
    return cell.source if cell.kind == "code" else ""
