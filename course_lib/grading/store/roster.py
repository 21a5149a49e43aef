"""Whom each assignment's worksheet lists, whether or not they have handed in."""

from collections.abc import Iterable

from sqlalchemy import Boolean, Column, Connection, String, Table, Text, delete, insert

from course_lib.grading.intake.submission import Receipt
from course_lib.grading.store.records import OUR_TABLES

ROSTER = Table(
    "corso_roster_line",
    OUR_TABLES,
    Column("assignment_id", String(32), primary_key=True),
    Column("number", String(64), primary_key=True),
    Column("platform", Text, nullable=False),
    Column("student_id", String(128), nullable=False),
    Column("name", Text, nullable=False),
    Column("matricola", Text, nullable=False),
    Column("email", Text, nullable=False),
    Column("is_overdue", Boolean, nullable=False),
    Column("has_extension", Boolean, nullable=False),
    Column("has_no_work", Boolean, nullable=False),
)
"""`student_id` is empty where the line does not say which of the gradebook's people it is."""


def save_roster(db: Connection, assignment: str, lines: Iterable[Receipt]) -> None:
    """The lines of other worksheets stay: they may be another class's."""
    rows = [
        {
            "assignment_id": assignment,
            "number": line.owner.number,
            "platform": line.platform,
            "student_id": line.owner.student,
            "name": line.owner.name,
            "matricola": line.owner.matricola,
            "email": line.owner.email,
            "is_overdue": line.lateness.is_overdue,
            "has_extension": line.lateness.has_extension,
            "has_no_work": line.is_withdrawn,
        }
        for line in lines
    ]
    if rows:
        again = ROSTER.c.number.in_([row["number"] for row in rows])
        db.execute(delete(ROSTER).where(ROSTER.c.assignment_id == assignment, again))
        db.execute(insert(ROSTER), rows)
