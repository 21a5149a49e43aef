"""Opens all that is kept for one assignment, once it is safe to: locked, whole and backed up."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout
from nbgrader.coursedir import CourseDirectory
from sqlalchemy.exc import DBAPIError

from course_lib.errors import CourseError, system_cause
from course_lib.grading.assignment import Assignment, load_assignment, open_gradebook
from course_lib.grading.limits import Limits
from course_lib.grading.store.backups import Backups, private_seed
from course_lib.grading.store.folders import Folders
from course_lib.grading.store.gradebook import Book, Stored
from course_lib.grading.store.lateness import LatePolicy
from course_lib.grading.store.upgrade import upgrade
from course_lib.italian import listing
from course_lib.notebooks.build import own_modules

LOCK_FILE = ".correzione.lock"
STOPPED = (
    "Non posso continuare: {}. Le consegne già corrette sono salvate: rimedia e ripeti il comando."
)
DATABASE_CAUSES = {
    "is full": "il disco è pieno",
    "locked": "gradebook.db è tenuto occupato da un altro programma",
    "readonly": "gradebook.db è in sola lettura",
    "I/O error": "non riesco a scrivere gradebook.db: il disco può essere pieno",
    "unable to open": "non riesco ad aprire gradebook.db: controlla permessi e spazio su disco",
}


class Busy(CourseError):
    """Another command is grading in this course."""


class Unwritable(CourseError):
    """The disk or the database has refused."""


class StoredStatus(NamedTuple):
    stored: Stored
    is_altered: bool
    """Its marks or its notebook are no longer as we left them."""
    is_inherited: bool
    """Only plain nbgrader has graded it."""


@dataclass
class Store:
    assignment: Assignment
    limits: Limits
    seed: int
    book: Book
    folders: Folders
    late_policy: LatePolicy
    warnings: list[str]

    def submissions(self) -> Iterator[StoredStatus]:
        for stored, results in self.book.with_results():
            scores = {
                name: {key: grade.auto_score for key, grade in notebook.grades.items()}
                for name, notebook in stored.notebooks.items()
            }
            is_as_left = scores and all(results[name].points == scores[name] for name in scores)
            is_whole = is_as_left and self.folders.autograded(stored.student).is_dir()
            yield StoredStatus(
                stored,
                is_altered=not (is_whole or stored.outcome.refusals),
                is_inherited=bool(results) and not any(r.digests for r in results.values()),
            )


@contextmanager
def open_store(
    directory: CourseDirectory, name: str, limits: Limits, wait: bool = False
) -> Iterator[Store]:
    root = Path(directory.root)
    backups = Backups(root, directory.db_url)
    with causes_named(), _only_grader(root, wait), ExitStack() as closing:
        warnings = backups.require_nothing_lost()
        backups.save()
        gradebook = closing.enter_context(open_gradebook(directory))
        upgrade(gradebook)
        with own_modules(root):
            assignment = load_assignment(directory, gradebook, name)
            late_policy = LatePolicy(directory.config)
        if strays := listing(assignment.strays):
            warnings.append(f"Non fanno parte dell'esercizio, e li ignoro: {strays}.")
        limits = limits.with_timeout(assignment.cell_seconds)
        seed = private_seed(root) if assignment.has_checks else 0
        book, folders = Book(gradebook, assignment), Folders(directory, name, limits)
        gradebook.db.rollback()  # its session must hold no lock
        yield Store(assignment, limits, seed, book, folders, late_policy, warnings)
        backups.save()


@contextmanager
def _only_grader(root: Path, wait: bool) -> Iterator[None]:
    """The operating system releases this lock however the process ends."""
    try:
        with FileLock(root / LOCK_FILE, blocking=wait):
            yield
    except Timeout:
        raise Busy("In questo corso c'è già una correzione in atto: aspetta che finisca.") from None


@contextmanager
def causes_named(sentence: str = STOPPED) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Unwritable(sentence.format(system_cause(error))) from error
    except (sqlite3.Error, DBAPIError) as error:
        text = str(getattr(error, "orig", error))
        cause = next((cause for sign, cause in DATABASE_CAUSES.items() if sign in text), text)
        raise Unwritable(sentence.format(cause)) from error
