"""All that the register needs from the gradebook, read in one go."""

from dataclasses import dataclass

from nbgrader.coursedir import CourseDirectory
from sqlalchemy import select

from course_lib.errors import CourseError
from course_lib.grading.assignment import assignment_names
from course_lib.grading.store.roster import ROSTER
from course_lib.grading.term.entries import Entry, Works, entries_in
from course_lib.grading.term.rulings import Ruling, read_rulings
from course_lib.grading.term.snapshot import NOTHING_GRADED, books, snapshot
from course_lib.grading.term.work import works_in


@dataclass(frozen=True)
class Facts:
    works: Works
    """Only for the exercises that have some."""
    maxima: dict[str, float]
    overdue: set[str]
    """The exercises whose due date has passed, by their worksheet."""
    entries: list[Entry]
    rulings: list[Ruling]
    every_exercise: list[str]
    """Also those of the course that are still to come."""


def read_facts(directory: CourseDirectory) -> Facts:
    with snapshot(directory) as gradebook:
        every = {book.assignment.name: book for book in books(directory, gradebook)}
        found = ((name, list(works_in(book, directory))) for name, book in every.items())
        if not (works := {name: handed_in for name, handed_in in found if handed_in}):
            raise CourseError(NOTHING_GRADED)
        names = {book.assignment_id: name for name, book in every.items()}
        with gradebook.engine.connect() as db:
            overdue = set(db.scalars(select(ROSTER.c.assignment_id).where(ROSTER.c.is_overdue)))
            return Facts(
                works,
                {name: every[name].assignment.maximum for name in works},
                {name for key, name in names.items() if key in overdue},
                entries_in(db, works, names),
                read_rulings(db),
                sorted({*works, *assignment_names(directory)}),
            )
