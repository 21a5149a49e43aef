"""Whether a written answer has been written: one rule for `corso verifica` and for grading."""

import re
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from enum import Enum
from itertools import groupby

from nbformat import NotebookNode
from nbgrader.utils import compute_checksum

KEY = "risposte_scritte"
"""In an exercise's metadata, by grade id: each answer's stub and the text on either side of it."""

STUBS = (
    "*TODO: fai clic qui, premi Invio e scrivi la tua risposta al posto di questa riga.*",
    "*TODO: fai doppio clic e scrivi qui la tua risposta.*",
    "YOUR ANSWER HERE",
)
"""Every stub ever released: answered notebooks hold any, whatever the teacher's settings are."""

FEWEST_LETTERS = 10
SHORTEST_FRAGMENT, SHORTEST_REMNANT = 4, 14
"""A damaged stub is known by fragments this long, which together are this long."""


class Writing(Enum):
    NOTHING = "nothing"
    SCRAP = "scrap"
    """Stray keys, or a very short answer: not written, yet only a person may give it zero."""
    WRITTEN = "written"


def writing_in(text: str, given: Iterable[str] = ()) -> Writing:
    """What `text` holds besides stubs, whole or damaged, and whole copies of the `given` texts."""
    own = _packed(text)
    for piece in sorted(map(_packed, (*given, *STUBS)), key=len, reverse=True):
        own = own.replace(piece, "")
    if len(own) < 10 * len(STUBS[0]):  # a longer text is no damaged stub, and is slow to compare
        own = min((_without(own, _packed(stub)) for stub in STUBS), key=len).replace("TODO", "")
    if sum(map(str.isalnum, own)) >= FEWEST_LETTERS:
        return Writing.WRITTEN
    return Writing.SCRAP if own.strip("*_`.:") else Writing.NOTHING


def record_answers(notebook: NotebookNode) -> None:
    """Note what was handed out, which the cells themselves no longer tell once they are damaged."""

    def text_at(place: int) -> str:
        cell = notebook.cells[place] if place in range(len(notebook.cells)) else None
        return str(cell.source) if cell and cell.cell_type == "markdown" else ""

    notebook.metadata[KEY] = {
        name: {"prima": text_at(place - 1), "traccia": cell.source, "dopo": text_at(place + 1)}
        for place, cell in enumerate(notebook.cells)
        if (name := _answer_in(cell))
    }


def written_answers(notebook: NotebookNode) -> dict[str, Writing]:
    """By grade id, for a learner's notebook."""
    handed_out = notebook.metadata.get(KEY) or _answers_without_record(notebook)
    found = {}
    for name, given in handed_out.items():
        cells = _cells_answering(notebook.cells, name, given.get("prima", ""))
        found[name] = writing_in("\n".join(cell.source for cell in cells), given.values())
    return found


def _packed(text: str) -> str:
    """Splitting a cell adds spaces; making it a heading or a comment adds #."""
    return re.sub(r"[\s#]+", "", text)


def _without(text: str, stub: str) -> str:
    blocks = SequenceMatcher(None, text, stub, autojunk=False).get_matching_blocks()
    fragments = [block for block in blocks if block.size >= SHORTEST_FRAGMENT]
    if sum(block.size for block in fragments) >= SHORTEST_REMNANT:
        for start, _, size in reversed(fragments):
            text = text[:start] + text[start + size :]
    return text


def _answer_in(cell: NotebookNode) -> str:
    """The grade id of a written answer, whatever type its cell has now."""
    grading = cell.metadata.get("nbgrader", {})
    is_text = grading.get("cell_type", cell.cell_type) == "markdown"
    return str(grading.get("grade_id", "")) if grading.get("solution") and is_text else ""


def _answers_without_record(notebook: NotebookNode) -> dict[str, dict[str, str]]:
    """Release 0.2 kept none. Its exercises announce their written answer in the first cell."""
    is_announced = any("per la risposta scritta" in cell.source for cell in notebook.cells[:1])
    answers: dict[str, dict[str, str]] = {}
    for cell in notebook.cells:
        if name := _answer_in(cell):
            given = answers.setdefault(name, {})
            if cell.metadata.nbgrader.get("checksum") == compute_checksum(cell):
                given["traccia"] = cell.source
    return answers or ({"risposta_scritta": {}} if is_announced else {})


def _cells_answering(cells: Sequence[NotebookNode], name: str, question: str) -> list[NotebookNode]:
    """Its own cells, and any text that the learner added beside them or under the question."""
    has_locks = any(cell.metadata.get("editable") is False for cell in cells)

    def may_answer(cell: NotebookNode) -> bool:
        is_added = has_locks and not {"editable", "nbgrader"} & cell.metadata.keys()
        return is_added or _answer_in(cell) == name

    found, above = [], ""
    for is_open, group in groupby(cells, may_answer):
        run = list(group)
        if is_open and (any(map(_answer_in, run)) or question and above == question):
            found += [cell for cell in run if _answer_in(cell) or cell.cell_type != "code"]
        above = run[-1].source
    return found
