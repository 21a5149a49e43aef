"""The gradebook as it is at this moment, read with no lock and without the solutions."""

import contextlib
import sqlite3
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from nbgrader.api import Gradebook
from nbgrader.coursedir import CourseDirectory

from course_lib.errors import CourseError
from course_lib.grading.assignment import Assignment, source_folder, source_notebooks
from course_lib.grading.master import Master, MasterCell, Test
from course_lib.grading.store.backups import Backups
from course_lib.grading.store.gradebook import Book
from course_lib.grading.store.lateness import LatePolicy
from course_lib.grading.store.upgrade import upgrade
from course_lib.notebooks.build import own_modules

NOTHING_GRADED = "Non c'è ancora nessuna consegna corretta: comincia da «corso correggi»."
SQLITE = "sqlite:///"


@contextlib.contextmanager
def snapshot(directory: CourseDirectory) -> Iterator[Gradebook]:
    """A throwaway copy, in today's format. A database server is read in place."""
    with tempfile.TemporaryDirectory() as scratch:
        url = directory.db_url
        if url.startswith(SQLITE):
            url = f"{SQLITE}{_copy(directory, Path(scratch, 'gradebook.db'))}"
        with Gradebook(url, directory.course_id) as gradebook:
            upgrade(gradebook)
            yield gradebook


def _copy(directory: CourseDirectory, target: Path) -> Path:
    path = Path(directory.root, directory.db_url.removeprefix(SQLITE))
    try:
        with (
            contextlib.closing(sqlite3.connect(f"{path.as_uri()}?mode=rw", uri=True)) as db,
            contextlib.closing(sqlite3.connect(target)) as copy,
        ):
            db.execute("begin")  # with the next line: `backup` alone would wait for ever on a lock
            has_tables = db.execute("select 1 from sqlite_master").fetchone()
            copy.execute("pragma synchronous = off")
            db.backup(copy)
            if has_tables and copy.execute("pragma quick_check").fetchone() == ("ok",):
                return target
    except sqlite3.DatabaseError as error:
        if path.exists() and isinstance(error, sqlite3.OperationalError):
            raise
    Backups(Path(directory.root), directory.db_url).require_nothing_lost()
    raise CourseError(NOTHING_GRADED)


def books(directory: CourseDirectory, gradebook: Gradebook) -> list[Book]:
    """One for each assignment, with the late penalties brought up to date with the hand marks."""
    with own_modules(directory.root):
        late_policy = LatePolicy(directory.config)
    found = [Book(gradebook, _assignment(directory, a)) for a in gradebook.assignments]
    gradebook.db.rollback()  # its session must hold no lock
    for book in found:
        late_policy.apply(book)
    return found


def _assignment(directory: CourseDirectory, recorded: Any) -> Assignment:
    """With the cells that carry points, as they were when it was last graded."""
    names = {path.stem for path in source_notebooks(source_folder(directory, recorded.name))}
    # The gradebook keeps a notebook that has left the assignment, if it has hand marks.
    notebooks = [n for n in recorded.notebooks if n.name in names] or recorded.notebooks
    masters = tuple(map(_master, notebooks))
    return Assignment(recorded.name, masters, {}, frozenset(), 0, "", (), frozenset())


def _master(notebook: Any) -> Master:
    answers = {cell.name for cell in notebook.solution_cells + notebook.task_cells}

    def master_cell(cell: Any) -> MasterCell:
        grading = {"grade_id": cell.name, "grade": True, "solution": cell.name in answers}
        return MasterCell(
            cell.name, cell.cell_type, "", "", "", grading | {"points": cell.max_score}
        )

    cells = tuple(map(master_cell, notebook.grade_cells + notebook.task_cells))
    tests = {cell.grade_id: Test((), (), "", frozenset()) for cell in cells if cell.is_test}
    return Master(notebook.name, cells, tests, {}, "", {})
