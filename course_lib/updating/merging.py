"""The new notebook, with a student's work carried into it."""

import copy
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from nbformat import NotebookNode

from course_lib.notebooks.given_lines import marks_of, merge
from course_lib.notebooks.given_names import places_among, still_needed
from course_lib.notebooks.names import names_defined
from course_lib.notebooks.written import Writing, writing_in
from course_lib.updating import notes
from course_lib.updating.identifying import Found, identify, is_answer, lines_in

OF_THE_EDITOR = ("kernelspec", "language_info")
LOCKS = ("editable", "deletable")

Outcome = tuple[list[NotebookNode], list[NotebookNode]]
"""What becomes of a cell, and the notes that go under it."""


@dataclass
class Carried:
    notebook: NotebookNode
    added_notes: list[NotebookNode] = field(default_factory=list)


def carry_over(old: NotebookNode, given: Mapping[str, str], new: NotebookNode) -> Carried:
    """`given` has the marks of the cells that `old` was handed out with, by id."""
    result = Carried(copy.deepcopy(new))
    slots = result.notebook.cells
    found = _with_pieces_joined(identify(old.cells, given, slots))
    typed = [_code_in(item.cell) for item in found]
    outcomes = [_carried(item) for item in found]
    # Each cell of the course takes with it the student's own that follow it.
    blocks: dict[str, list[NotebookNode]] = {"": []}
    block = blocks[""]
    withdrawn = _withdrawn(typed, outcomes, slots)
    for item, (cells, said), needed in zip(found, outcomes, withdrawn, strict=True):
        if item.slot:
            block = blocks[item.slot.id] = []
        said = [note for note in said if not any(note.id == cell.id for cell in old.cells)]
        block += [*needed, *cells, *said]
        result.added_notes += [*needed, *said]
    if _is_reordered(found, list(given), slots):
        blocks = {name: blocks[name] for name in ("", *(s.id for s in slots)) if name in blocks}
    cells = _with_missing_slots(blocks, slots, given)
    _make_ids_unique(cells)
    kept = {key: old.metadata[key] for key in OF_THE_EDITOR if key in old.metadata}
    result.notebook.update(cells=cells, metadata={**old.metadata, **new.metadata, **kept})
    notes.record_as_given(result.notebook, old, result.added_notes)
    return result


def _carried(item: Found) -> Outcome:
    cell, slot = item.cell, item.slot
    if slot is None:
        if item.is_as_given:
            return [], []
        if not item.given:
            return [cell], []
        cell.metadata = {key: value for key, value in cell.metadata.items() if key not in LOCKS}
        return [cell], [notes.on_withdrawn()]
    is_corrected = marks_of(slot.source) not in (item.given, marks_of(cell.source))
    if item.is_as_given or (cell.source == slot.source and cell.cell_type == slot.cell_type):
        # An exercise is handed out with no outputs; a lesson's are those of the new engine.
        if cell.source == slot.source and cell.get("outputs") and slot.get("outputs") == []:
            slot.update(outputs=cell.outputs, execution_count=cell.get("execution_count"))
        return [slot], []
    cell.update(id=slot.id, metadata={**cell.metadata, **slot.metadata})
    if not is_corrected:
        return [cell], []
    if is_answer(slot):
        is_news = item.given and writing_in(slot.source) is not Writing.NOTHING
        return [cell], [notes.on_new_stub(slot)] if is_news else []
    merged = merge(item.given, cell.source, slot.source, slot.cell_type == "code")
    if merged.text != slot.source and slot.cell_type == "code":
        slot.update(outputs=[], execution_count=None)
    if slot.cell_type != "code" and cell.get("attachments"):
        slot.attachments = {**cell.attachments, **slot.get("attachments", {})}
    slot.source = merged.text
    return [slot], [notes.on_clash(cell, merged.lost)] if merged.lost else []


def _withdrawn(
    typed: Sequence[str], outcomes: Sequence[Outcome], slots: Sequence[NotebookNode]
) -> list[list[NotebookNode]]:
    """For each old cell, one with what the student's code still needs of it, if anything."""
    remaining = [_code_in(cell) for cells, _ in outcomes for cell in cells]
    remaining += map(_code_in, slots)
    unchanged = set(remaining)
    needed = still_needed(["" if code in unchanged else code for code in typed], remaining)
    return [[notes.with_withdrawn(code)] if code else [] for code in needed]


def _code_in(cell: NotebookNode) -> str:
    return str(cell.source) if cell.cell_type == "code" else ""


def _with_pieces_joined(found: list[Found]) -> list[Found]:
    """A split cell that the teacher has changed: its other pieces would keep the old text."""
    for item in list(found):
        is_corrected = not item.slot or marks_of(item.slot.source) != item.given
        if not (item.given and is_corrected) or is_answer(item.cell):
            continue
        for step in (-1, 1):
            while piece := _piece_of(item, found, step):
                texts = [item.cell.source, piece.cell.source][::step]
                item.cell.source = "\n".join(texts)
                found = [other for other in found if other is not piece]
                if lines_in(joined := marks_of(item.cell.source)) == lines_in(item.given):
                    item.given = joined  # splitting drops the empty lines at the cut
    return found


def _piece_of(item: Found, found: Sequence[Found], step: int) -> Found | None:
    """Its neighbour on one side, if that holds only lines that are missing from it."""
    place = next(k for k, other in enumerate(found) if other is item) + step
    if place not in range(len(found)) or (other := found[place]).given or other.slot:
        return None
    missing = lines_in(item.given) - lines_in(marks_of(item.cell.source))
    lines = lines_in(marks_of(other.cell.source))
    return other if lines and lines <= missing else None


def _is_reordered(found: Sequence[Found], given: list[str], slots: Sequence[NotebookNode]) -> bool:
    """Whether the teacher has changed their order, which then prevails over the student's."""
    was_at = {i.slot.id: given.index(i.given_id) for i in found if i.slot and i.given_id}
    places = [was_at[slot.id] for slot in slots if slot.id in was_at]
    return not given or places != sorted(places)


def _with_missing_slots(
    blocks: dict[str, list[NotebookNode]], slots: Sequence[NotebookNode], given: Mapping[str, str]
) -> list[NotebookNode]:
    """Each goes after the one that the teacher has above it, and after the notes on that."""
    defined = {n for block in blocks.values() for c in block for n in names_defined(_code_in(c))}
    missing: dict[str, list[NotebookNode]] = {name: [] for name in blocks}
    above = ""
    for slot in slots:
        if slot.id in blocks:
            above = slot.id
        else:
            missing[above].append(slot)
    for name, block in blocks.items():
        start = [cell.id for cell in block].index(name) + 1 if name else 0
        places = places_among([*map(_code_in, block[start:])], [*map(_code_in, missing[name])])
        for place, slot in reversed(list(zip(places, missing[name], strict=True))):
            # A stub that was deleted would erase the answer, if that is in another cell.
            if not (slot.id in given and is_answer(slot) and names_defined(slot.source) & defined):
                block.insert(start + place, slot)
    return [cell for block in blocks.values() for cell in block]


def _make_ids_unique(cells: Sequence[NotebookNode]) -> None:
    taken: set[str] = set()
    for cell in cells:
        name, count = cell.id, 1
        while cell.id in taken:
            cell.id = f"{name}-{(count := count + 1)}"
        taken.add(cell.id)
