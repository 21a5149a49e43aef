"""Paths and small helpers that tests in every folder share."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from course_lib.notebooks.course import Course

ROOT = Path(__file__).parents[1]
COURSE = Course(ROOT)
STRICT = bool(os.environ.get("CORSO_STRICT"))
"""Set by .ci/run: nothing may skip, and the checkout must be as a learner first receives it."""


def read(path):
    return nbformat.read(path, as_version=4)


def cell_of(notebook, grade_id):
    cells = (
        c for c in notebook.cells if c.metadata.get("nbgrader", {}).get("grade_id") == grade_id
    )
    return next(cells)


def needs(found, what):
    """Return `found`, or skip the test for want of a system package."""
    if not found:
        (pytest.fail if STRICT else pytest.skip)(f"{what} is not installed")
    return found


def run(module, *arguments, cwd):
    command = [sys.executable, "-m", module, *map(str, arguments)]
    environment = {**os.environ, "COLUMNS": "200", "PYTHONUTF8": "1"}
    environment["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
    return subprocess.run(command, cwd=cwd, env=environment, capture_output=True, encoding="utf-8")


def copy_course(folder, *exercises):
    """A course with these solutions, and nothing generated yet."""
    shutil.copy(ROOT / "nbgrader_config.py", folder)
    for name in exercises:
        shutil.copytree(COURSE.solution(name).parent, folder / "solutions" / name)
    return Course(folder)


def answered(blank, solution, **answers):
    """Fill in the `blank` notebook with the solution's answers, except for those given."""
    for cell in blank.cells:
        if cell.metadata.get("nbgrader", {}).get("solution"):
            grade_id = cell.metadata.nbgrader.grade_id
            cell.source = answers.get(grade_id, cell_of(solution, grade_id).source)
    return blank
