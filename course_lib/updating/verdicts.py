"""A saved notebook must not show as passed a check that has changed since."""

import json
import re
from collections.abc import Iterable, Mapping
from pathlib import PurePosixPath

from nbformat import NotebookNode

from course_lib.checks.cards import PROGRESS_KEY
from course_lib.notebooks.given_lines import marks_of

SHOWS_A_VERDICT = re.compile(rf'"{PROGRESS_KEY}"|[✓✗○→] \w+: ')


def has_other_code(given: Mapping[str, str], new: NotebookNode) -> bool:
    code = (cell for cell in new.cells if cell.cell_type == "code")
    has_lost_cells = not given.keys() <= {cell.id for cell in new.cells}
    return has_lost_cells or any(given.get(cell.id) != marks_of(cell.source) for cell in code)


def bear_on_checks(changed: Iterable[str], exercise: str) -> bool:
    """Any code or data may, even another exercise's questions, which can be imported."""
    folders = ("course_lib/", "questions/", f"{PurePosixPath(exercise).parent}/")
    return any(place.startswith(folders) and place != exercise for place in changed)


def clear_verdicts(notebook: NotebookNode) -> bool:
    """Return whether there were any."""
    showing = [
        cell
        for cell in notebook.cells
        if SHOWS_A_VERDICT.search(json.dumps(cell.get("outputs"), ensure_ascii=False))
    ]
    for cell in showing:
        cell.update(outputs=[], execution_count=None)
    return bool(showing)
