"""A correction to the given code changes no mark, whether or not the student has taken it."""

import copy
import json

import nbformat
import pytest
from nbformat.v4 import new_code_cell
from nbgrader.coursedir import CourseDirectory

from course_lib.grading.assignment import load_assignment, open_gradebook
from course_lib.grading.intake.reading import read_cells
from course_lib.grading.intake.repair import repair
from course_lib.notebooks import build, given_texts
from course_lib.notebooks.given_lines import marks_of
from course_lib.notebooks.reading import parse_or_none
from course_lib.updating.merging import carry_over
from tests.grading.classroom import FULL, NAME, as_bytes, graded, hand_in, mark_by_hand
from tests.support import answered, cell_of, copy_course, read

FAULT, CORRECTION = "import numpy as np", "import numpy\nimport itertools"
"""The answers go on using `np`."""


def given_cell(notebook):
    return next(cell for cell in notebook.cells if cell.id == "preparazione")


def correct(course, old, new):
    solution = read(course.solution(NAME))
    given_cell(solution).source = given_cell(solution).source.replace(old, new)
    nbformat.write(solution, course.solution(NAME))


def test_marks_and_hand_marks_hold_for_who_updated_and_who_did_not(tmp_path):
    course = copy_course(tmp_path, NAME)
    blank = build.generate(course)[NAME]
    given = {cell.id: marks_of(cell.source) for cell in blank.cells}
    work = answered(blank, read(course.solution(NAME)), risposta_scritta="Sono le classi rare.")
    given_cell(work).source += "\nimport math"
    folder = hand_in(tmp_path / "consegne", {"aggiornato": work, "fermo": work})
    for student in graded(course, folder)[1]:
        mark_by_hand(course, student, 2)
        mark_by_hand(course, student, 1, cell="controllo_gini")
    before = {
        student: (row.state, row.points) for student, row in graded(course, folder)[1].items()
    }
    assert {points for _, points in before.values()} == {FULL + 1}

    correct(course, FAULT, CORRECTION)
    path = course.solution(NAME)
    path.write_text(path.read_text("utf-8").replace("np.", "numpy."), "utf-8")
    new = build.generate(course)[NAME]
    updated = carry_over(parse_or_none(as_bytes(work)), given, new).notebook
    assert CORRECTION in given_cell(updated).source and "math" in given_cell(updated).source
    given = {cell.id: marks_of(cell.source) for cell in new.cells}
    updated = carry_over(parse_or_none(as_bytes(updated)), given, new).notebook  # a later update
    rows = graded(course, hand_in(folder, {"aggiornato": updated}))[1]
    assert {student: (row.state, row.points) for student, row in rows.items()} == before


@pytest.fixture(scope="module")
def corrected(tmp_path_factory):
    """The notebook as handed out, and the teacher's once an import has gone and a cell come."""
    course = copy_course(tmp_path_factory.mktemp("corso"), NAME)
    blank = build.generate(course)[NAME]
    correct(course, FAULT, "import itertools")
    solution = read(course.solution(NAME))
    solution.cells.insert(2, new_code_cell("soglia = 3"))
    nbformat.write(solution, course.solution(NAME))
    directory = CourseDirectory(config=build.course_config(course))
    with open_gradebook(directory) as book:
        return blank, load_assignment(directory, book, NAME).notebooks[0]


@pytest.mark.parametrize("lost", ["nothing", "record", "ids"])
def test_the_corrected_code_is_what_runs_and_is_not_the_students(corrected, lost):
    blank, master = corrected
    notebook = json.loads(as_bytes(blank))
    if lost == "record":  # as in the notebooks of release 0.4 and earlier
        del notebook["metadata"][given_texts.CODE_KEY]
    for cell in notebook["cells"] if lost == "ids" else ():
        del cell["id"]
    repaired = repair(read_cells(as_bytes(notebook)), master)
    run = [part.source for part in repaired.as_handed_in]
    assert run[:3] == [FAULT, master.cells[1].source, "soglia = 3"]  # an answer may still use np
    assert all(part.is_withdrawn for part in repaired.work)
    assert not any(part.edited for part in repaired.parts)


def test_a_new_cell_runs_above_the_students_that_need_it(corrected):
    blank, master = corrected
    notebook = copy.deepcopy(blank)
    notebook.cells.insert(2, new_code_cell("doppia = 2 * soglia"))
    run = [part.source for part in repair(read_cells(as_bytes(notebook)), master).as_handed_in]
    assert run.index("soglia = 3") < run.index("doppia = 2 * soglia")


@pytest.mark.parametrize("key", [given_texts.KEY, given_texts.CODE_KEY])
def test_code_passed_off_as_the_teachers_is_still_read_with_the_students(corrected, key):
    blank, master = corrected
    notebook, copied = copy.deepcopy(blank), "from course_lib.trees import gini as pronta"
    cell_of(notebook, "gini").source = "def gini(y):\n    return pronta(y)"
    notebook.cells.insert(2, new_code_cell(copied, id="mia"))
    if key == given_texts.KEY:
        notebook.metadata[key].append(given_texts.fingerprint(copied))
    else:
        notebook.metadata[key]["mia"] = marks_of(copied)
    assert copied in [part.source for part in repair(read_cells(as_bytes(notebook)), master).work]
