"""A submission as text and pictures: the graded notebook, and the files that were handed in."""

import json
from dataclasses import dataclass, field
from typing import Any

from course_lib.grading.by_question.tables import Answer
from course_lib.grading.intake.files import Entry
from course_lib.grading.intake.parts import Part
from course_lib.grading.intake.reading import Cell, is_base64, read_cells
from course_lib.grading.intake.submission import EXCHANGE_FILES
from course_lib.grading.markdown import safe_html, sanitized, shortened
from course_lib.grading.master import Master
from course_lib.grading.store.autograded import FOR_TEACHER, INERT_START
from course_lib.grading.store.results import text_of
from course_lib.grading.store.store import Store

LONGEST_SHOWN = 20_000


@dataclass(frozen=True)
class Shown:
    """One cell. A text is safe HTML, and code is plain."""

    kind: str
    content: str
    grade_id: str = ""
    is_given: bool = False
    printed: str = ""
    pictures: list[str] = field(default_factory=list)
    """PNGs, in base64."""


def graded_cells(store: Store, student: str, master: Master) -> list[Shown]:
    """With the outputs of our own run; empty if the autograded folder is gone."""
    path = store.folders.autograded(student) / f"{master.name}.ipynb"
    if not path.exists():
        return []
    content = path.read_bytes()
    pairs = zip(read_cells(content), json.loads(content)["cells"], strict=True)
    return [
        _shown(cell, store, whole.get("outputs", []))
        for cell, whole in pairs
        if not whole["metadata"].get(FOR_TEACHER)
    ]


def cells_to_mark(store: Store, answer: Answer) -> list[Shown]:
    """Where the stored text is not enough: code has outputs, and plain nbgrader stores no text."""
    question = answer.question
    is_code = any(cell.kind == "code" for cell in question.covered) and not question.cell.is_test
    if answer.is_blank or (answer.texts and not is_code):
        return []
    ids = {cell.grade_id for cell in question.covered if cell.is_answer}
    cells = graded_cells(store, answer.student, question.master) if ids else []
    return [cell for cell in cells if cell.grade_id in ids]


def files_of(store: Store, student: str) -> list[tuple[Entry, bool]]:
    """Each with whether it belongs to the submission that the present one replaced."""
    receipt, _ = store.book.receipts()[student]
    folders = store.folders
    present = folders.entries(student, receipt) if folders.submitted(student).is_dir() else []
    files = [(e, False) for e in present] + [(e, True) for e in folders.replaced(student)]
    return [(entry, is_old) for entry, is_old in files if entry.name not in EXCHANGE_FILES]


def cells_not_graded(store: Store, student: str, content: bytes) -> list[Shown]:
    """What the student wrote in this notebook file, and the graded ones do not have."""
    masters = store.assignment.notebooks
    graded = {c.content for master in masters for c in graded_cells(store, student, master)}
    cells = (_shown(cell, store, []) for cell in read_cells(content))
    return [cell for cell in cells if not cell.is_given and cell.content not in graded]


def _shown(cell: Cell, store: Store, outputs: list[dict[str, Any]]) -> Shown:
    """Of the teacher's texts only the headings are kept."""
    source = cell.source
    originals = (original for master in store.assignment.notebooks for original in master.cells)
    is_given = cell.is_given_text or any(source in (c.released, c.source) for c in originals)
    if cell.kind == "code":
        data = [output.get("data", {}) for output in outputs]
        pictures = ("".join("".join(d["image/png"]).split()) for d in data if "image/png" in d)
        printed = "\n".join(filter(None, map(_printed, outputs)))[:LONGEST_SHOWN]
        code = shortened(source, LONGEST_SHOWN)
        return Shown("code", code, cell.grade_id, is_given, printed, [*filter(is_base64, pictures)])
    if is_given:
        heading = source.partition("\n")[0] if source.startswith("#") else ""
        return Shown("text", safe_html(heading), cell.grade_id, is_given)
    if source.startswith(INERT_START):
        return Shown("text", sanitized(source), cell.grade_id)
    text = text_of(Part("added", cell.kind, source, pictures=cell.pictures))
    return Shown("text", safe_html(text), cell.grade_id)


def _printed(output: dict[str, Any]) -> str:
    if "traceback" in output:
        return "\n".join(output["traceback"])
    data = output.get("data", {})
    text = "" if "image/png" in data else data.get("text/plain") or output.get("text", "")
    return "".join(text).rstrip()
