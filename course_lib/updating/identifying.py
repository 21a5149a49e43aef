"""Which cell of the course each cell of a student's notebook was, and which it is to become."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from nbformat import NotebookNode
from rapidfuzz import fuzz

from course_lib.notebooks.given_lines import marks_of

ALIKE, VAGUELY_ALIKE = 80, 60
"""Out of 100. The second is enough for an untouched cell, where only a note's place is at stake."""
LONGEST_COMPARED = 4000


@dataclass
class Found:
    cell: NotebookNode
    given: str = ""
    """The marks of the text that it was handed out with; empty for the student's own."""
    given_id: str = ""
    slot: NotebookNode | None = None
    """Its cell in the new notebook."""

    @property
    def is_as_given(self) -> bool:
        return marks_of(self.cell.source) == self.given


def is_answer(cell: NotebookNode) -> bool:
    return bool(grading_of(cell).get("solution"))


def lines_in(marks: str) -> set[str]:
    """The marks of the lines that are not empty."""
    return set(marks.split()) - {marks_of("")}


def identify(
    cells: Sequence[NotebookNode], given: Mapping[str, str], slots: Sequence[NotebookNode]
) -> list[Found]:
    """Each given cell and each slot is found once at most: a copy of it is the student's own."""
    found = [Found(cell) for cell in cells]
    unseen, free = dict(given), {slot.id: slot for slot in slots}

    def assign(item: Found, name: str) -> None:
        if name in unseen and not item.given:
            item.given_id, item.given = name, unseen.pop(name)
        if name in free:
            item.slot = free.pop(name)

    def unknown() -> list[Found]:
        return [item for item in found if not (item.given or item.slot) and item.cell.source]

    for item in found:
        assign(item, item.cell.id)
    by_grade_id = {grading_of(slot).get("grade_id"): slot.id for slot in slots if grading_of(slot)}
    for item in found:
        if not item.slot and (name := by_grade_id.get(_grade_id(item.cell), "")) in free:
            assign(item, name)
    for item in unknown():
        marks = marks_of(item.cell.source)
        assign(item, next((name for name in unseen if unseen[name] == marks), ""))
    for item in unknown():
        lines = lines_in(marks_of(item.cell.source))
        shares = {n: len(lines & lines_in(m)) / max(len(lines_in(m)), 1) for n, m in unseen.items()}
        assign(
            item, max(shares, key=shares.__getitem__) if max([0, *shares.values()]) > 0.5 else ""
        )
    # A new cell of the teacher's cannot be what the student typed before it existed.
    for item in found:
        if not item.slot and item.cell.source and not is_answer(item.cell):
            candidates = [
                slot
                for name, slot in free.items()
                if slot.cell_type == item.cell.cell_type and not is_answer(slot)
                if not given or (name in given) != bool(item.given)
            ]
            least = VAGUELY_ALIKE if item.is_as_given else ALIKE
            assign(item, _most_alike(item.cell, candidates, least))
    return found


def _most_alike(cell: NotebookNode, slots: Sequence[NotebookNode], least: int) -> str:
    text = cell.source[:LONGEST_COMPARED]
    scores = {
        s.id: fuzz.ratio(text, s.source[:LONGEST_COMPARED], score_cutoff=least) for s in slots
    }
    return max(scores, key=scores.__getitem__) if any(scores.values()) else ""


def _grade_id(cell: NotebookNode) -> str:
    return str(grading_of(cell).get("grade_id", ""))


def grading_of(cell: NotebookNode) -> Mapping[str, object]:
    grading = cell.metadata.get("nbgrader")
    return grading if isinstance(grading, dict) else {}
