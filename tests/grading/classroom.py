"""Courses and submissions to grade."""

import copy
import csv
import io
import json
import re
import zipfile
from functools import cache

import nbformat
import pytest
from nbformat.v4 import new_code_cell
from nbgrader.api import Gradebook

from course_lib.grading.job import Job, grade
from course_lib.grading.limits import Limits
from course_lib.grading.run.launchers import NoIsolation
from course_lib.grading.store.backups import SEED_FILE
from course_lib.notebooks import build
from tests.support import COURSE, ROOT, answered, cell_of, needs, read

NAME = "01_impurita"
FILE = f"{NAME}.ipynb"
FULL = 8
"""The automatic points: two hand calculations, `proporzioni` 1, `gini` 2 and `entropia` 3."""

GAIN, WRITTEN = "02_guadagno", "risposta_scritta"
MOODLE = ROOT / "tests/reference/moodle"

QUICK = Limits(check_seconds=2, memory_mb=700)


@cache
def _generated():
    return build.generate(COURSE)


def blank(name=NAME):
    return copy.deepcopy(_generated()[name])


def solved(name=NAME, **answers):
    return answered(blank(name), read(COURSE.solution(name)), **answers)


def with_gini(body, **answers):
    lines = "".join(f"    {line}\n" for line in body.splitlines())
    return solved(gini=f"def gini(y):\n{lines}", **answers)


def inserted(notebook, source, before):
    """`notebook` with a cell of the student's own above the cell with that grade id."""
    cell = new_code_cell(source) if isinstance(source, str) else copy.deepcopy(source)
    notebook.cells.insert(notebook.cells.index(cell_of(notebook, before)), cell)
    return notebook


def changed(notebook, change):
    change(notebook)
    return notebook


def as_bytes(content):
    return content if isinstance(content, bytes) else json.dumps(content).encode()


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, as_bytes(content))
    return buffer.getvalue()


def hand_in(folder, submissions, file=FILE):
    """A folder for each student, from a notebook or from {file name: content}."""
    for student, work in submissions.items():
        is_one = isinstance(work, bytes | nbformat.NotebookNode)
        (folder / student).mkdir(parents=True, exist_ok=True)
        for name, content in ({file: work} if is_one else work).items():
            (folder / student / name).write_bytes(as_bytes(content))
    return folder


def graded(course, submissions, name=NAME, **settings):
    """The report, and its rows by student."""
    (course.root / SEED_FILE).write_text("il seme dei test")
    try:
        report = grade(Job(course, name, submissions, **{"limits": QUICK, **settings}))
    except NoIsolation as reason:
        needs(False, f"support for isolation ({reason})")
    return report, {row.person.student: row for row in report.rows}


def from_moodle(course, folder, sheet="foglio.csv", name=GAIN):
    worksheet = MOODLE / folder / sheet if sheet else None
    return graded(course, MOODLE / folder / "consegne.zip", name, worksheet=worksheet)


def standing(rows):
    return {student: (row.state, row.points) for student, row in rows.items()}


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def uploaded(report):
    """The marks in the filled worksheet, by participant number."""
    lines = table(report.folder / "foglio_moodle.csv")
    return {
        int(re.sub(r"\D", "", next(iter(line.values())))): float(
            line.get("Valutazione") or line["Grade"]
        )
        for line in lines
    }


def page_of(report, student):
    return (report.folder / "feedback" / f"{student}.html").read_text("utf-8")


def gradebook(course):
    return Gradebook(f"sqlite:///{course.root / 'gradebook.db'}", "alberi_di_decisione")


def mark_by_hand(course, student, points, comment=None, name=NAME, cell=WRITTEN, extra=None):
    """What Formgrader saves; with no `points`, what its Resolve button does."""
    with gradebook(course) as book:
        grade = book.find_grade(cell, name, name, student)
        grade.manual_score = grade.manual_score if points is None else points
        grade.extra_credit, grade.needs_manual_grade = extra, False
        if comment:
            book.find_comment(cell, name, name, student).manual_comment = comment
        book.db.commit()


def unflag(course, student, name=NAME):
    with gradebook(course) as book:
        book.find_submission_notebook(name, name, student).flagged = False
        book.db.commit()


def configure(course, *lines):
    with (course.root / "nbgrader_config.py").open("a", encoding="utf-8") as file:
        file.write("\n".join(["", *lines, ""]))


def cases(table):
    return pytest.mark.parametrize("student", table)
