"""Which of the teacher's cells each of a student's cells stands for."""

import re
from collections.abc import Sequence
from functools import lru_cache

from nbformat import NotebookNode
from nbgrader.utils import compute_checksum
from rapidfuzz import fuzz

from course_lib.grading.intake.reading import Cell
from course_lib.grading.master import Master, MasterCell
from course_lib.notebooks.names import names_defined
from course_lib.notebooks.written import Writing, writing_in

ALIKE = 80
"""Out of 100: how similar a text must be to count as a reworded or retyped cell."""

LONGEST_COMPARED = 4000


def squeezed(source: str) -> str:
    return " ".join(source.split())


def names_in(cell: Cell) -> set[str]:
    return names_defined(cell.source) if cell.kind == "code" else set()


def names_asked(answer: MasterCell) -> set[str]:
    """What the stub defines or, if it defines nothing, what the solution does."""
    return names_defined(answer.released) & answer.assigns or set(answer.assigns)


def is_as_released(cell: Cell, original: MasterCell) -> bool:
    """In today's release, or by its own checksum in the one that the student received."""
    if cell.source == original.released or squeezed(cell.source) == squeezed(original.released):
        return True
    if not (cell.checksum and original.grade_id):
        return False
    node = NotebookNode(cell_type=cell.kind, source=cell.source)
    node.metadata = NotebookNode(nbgrader=original.nbgrader)
    return bool(cell.checksum == compute_checksum(node))


@lru_cache(maxsize=256)
def _code_of(source: str) -> str:
    return squeezed(re.sub(r"#.*", "", source))


def is_blank(cell: Cell, answer: MasterCell) -> bool:
    # Comments count as work only where a person reads the cell.
    if answer.kind == "code" and not answer.has_points:
        return _code_of(cell.source) in ("", _code_of(answer.released)) or is_as_released(
            cell, answer
        )
    if cell.pictures:
        return False
    if answer.kind != "code" and writing_in(cell.source, [answer.released]) is Writing.NOTHING:
        return True
    return not cell.source.strip() or is_as_released(cell, answer)


def match(cells: Sequence[Cell], master: Master) -> dict[Cell, MasterCell]:
    """By grade id, cell id or text; then, for answers still missing, by name or by position."""
    by_grade_id = {cell.grade_id: cell for cell in master.cells if cell.grade_id}
    by_id = {cell.id: cell for cell in master.cells}
    matched = {
        cell: found
        for cell in cells
        if (found := by_grade_id.get(cell.grade_id) or by_id.get(cell.id))
    }
    _match_by_text(cells, master, matched)
    for answer in master.answers:
        if all(is_blank(cell, answer) for cell, found in matched.items() if found is answer):
            strays = _by_name(cells, answer, matched) or _by_position(
                cells, master, answer, matched
            )
            matched.update(dict.fromkeys(strays, answer))
    return matched


def _match_by_text(cells: Sequence[Cell], master: Master, matched: dict[Cell, MasterCell]) -> None:
    if len(matched) == len(cells):
        return
    texts = {candidate: squeezed(candidate.released) for candidate in master.cells}
    for cell in cells:
        if cell in matched or not (text := squeezed(cell.source)):
            continue
        taken = set(matched.values())
        same = [candidate for candidate in master.cells if texts[candidate] == text]
        if names_in(cell):  # a stub, whatever its comments
            same = same or [answer for answer in master.answers if is_blank(cell, answer)]
        if same:
            matched[cell] = next((found for found in same if found not in taken), same[0])
    for candidate in master.cells:
        if candidate.is_answer or candidate in matched.values():
            continue
        scores = {
            cell: fuzz.ratio(
                squeezed(cell.source[:LONGEST_COMPARED]), texts[candidate][:LONGEST_COMPARED]
            )
            for cell in cells
            if cell not in matched and cell.kind == candidate.kind
        }
        if scores and scores[best := max(scores, key=scores.__getitem__)] >= ALIKE:
            matched[best] = candidate


def _by_name(
    cells: Sequence[Cell], answer: MasterCell, matched: dict[Cell, MasterCell]
) -> list[Cell]:
    wanted = names_asked(answer)
    return [cell for cell in cells if cell not in matched and wanted & names_in(cell)][:1]


def _by_position(
    cells: Sequence[Cell], master: Master, answer: MasterCell, matched: dict[Cell, MasterCell]
) -> list[Cell]:
    """The student's own cells of the right kind between the cells that surround the answer."""
    place = master.cells.index(answer)
    rank = {cell: master.cells.index(found) for cell, found in matched.items()}
    if answer.kind == "code" and place in rank.values():
        return []
    start = max((k for k, cell in enumerate(cells) if rank.get(cell, place) < place), default=-1)
    if start < 0 and place > 0:
        return []
    strays = []
    for cell in cells[start + 1 :]:
        if rank.get(cell, place) > place:
            break
        is_own = cell not in matched and not cell.is_given_text
        if is_own and cell.kind == answer.kind and cell.source.strip():
            strays.append(cell)
    # Several answers in a row take one cell each.
    shares_the_gap = any(later.is_answer for later in master.cells[place + 1 : place + 2])
    return strays[:1] if shares_the_gap or answer.kind == "code" else strays
