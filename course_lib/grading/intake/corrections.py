"""The teacher's corrections to the given code, made in a notebook that was handed out earlier."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from course_lib.grading.intake.matching import match
from course_lib.grading.intake.reading import Cell
from course_lib.grading.master import Master, MasterCell
from course_lib.notebooks.given_lines import marks_of, merge
from course_lib.notebooks.given_texts import cells_released_in
from course_lib.notebooks.statements import bound_in, statements


def with_corrections(cells: Sequence[Cell], master: Master) -> Sequence[Cell]:
    """An edit of the student's stays, and so does the old code wherever that edit clashes."""
    given = cells and (cells[0].given_code or cells_released_in(master.name))
    code = [slot for slot in master.cells if slot.kind == "code" and not slot.is_answer]
    if not given or _is_current(given, code, master):
        return cells
    cells = _with_ids(cells, given)
    matched = match(cells, master)
    result: list[Cell] = []
    new = [slot for slot in code if slot.id not in given and slot not in matched.values()]
    for cell in cells:
        slot = matched.get(cell)
        while slot and new and master.cells.index(new[0]) < master.cells.index(slot):
            result.append(Cell("code", new[0].released, new.pop(0).id))
        is_given = cell.kind == "code" and (slot is None or slot in code)
        marks = given.get(cell.id) or given.get(slot.id if slot else "")
        result += _corrected(cell, marks, slot, master) if is_given and marks else [cell]
    return result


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


def _corrected(cell: Cell, marks: str, slot: MasterCell | None, master: Master) -> Iterator[Cell]:
    merged = merge(marks, cell.source, slot.released if slot else "", is_code=True)
    if merged.lost or merged.text == cell.source:
        yield cell
        return
    # An answer may use an import or a name that the correction took away.
    names = bound_in([*statements(merged.text), *(s for other in master.cells for s in other.code)])
    if withdrawn := [s.source for s in statements(cell.source) if s.binds - names]:
        yield Cell("code", "\n".join(withdrawn), is_given_text=True)
    if merged.text:
        yield replace(cell, source=merged.text)
