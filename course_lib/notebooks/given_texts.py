"""The texts that an exercise was handed out with: reworded later, they are still the teacher's."""

import hashlib
from functools import cache
from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from nbgrader.utils import is_solution

from course_lib.notebooks.edition import released
from course_lib.notebooks.given_lines import marks_of

KEY = "testi_del_corso"
"""In an exercise's metadata: a fingerprint of each text cell that is not an answer."""
CODE_KEY = "codice_del_corso"
"""Also there: the marks of each code cell that is not an answer, by id."""
BEFORE_THE_RECORD = Path(__file__).with_name("given_texts.txt")
"""The same for the course's exercises up to release 0.3, whose notebooks kept no record."""


def fingerprint(text: str) -> str:
    return hashlib.sha256(" ".join(text.split()).encode()).hexdigest()[:12]


def record_given_texts(notebook: NotebookNode) -> None:
    given = [cell for cell in notebook.cells if not is_solution(cell)]
    notebook.metadata[KEY] = [fingerprint(c.source) for c in given if c.cell_type == "markdown"]
    code = (cell for cell in given if cell.cell_type == "code" and "id" in cell)
    notebook.metadata[CODE_KEY] = {cell.id: marks_of(cell.source) for cell in code}


def given_texts(metadata: dict[str, Any]) -> set[str]:
    """The fingerprints that hold for a notebook with this metadata, which may be damaged."""
    record = metadata.get(KEY)
    return {*map(str, record if isinstance(record, list) else ()), *_before_the_record()}


def given_code(metadata: dict[str, Any]) -> dict[str, str]:
    """Empty if the notebook keeps no record, or a damaged one."""
    record = metadata.get(CODE_KEY)
    return {name: str(marks) for name, marks in record.items()} if isinstance(record, dict) else {}


def cells_released_in(exercise: str) -> dict[str, str]:
    """For notebooks up to release 0.4, which kept no record: their given code never changed."""
    versions = (e.cells.get(f"exercises/{exercise}/{exercise}.ipynb") for e in released()[::-1])
    return next(filter(None, versions), {})


@cache
def _before_the_record() -> list[str]:
    return BEFORE_THE_RECORD.read_text(encoding="utf-8").split()
