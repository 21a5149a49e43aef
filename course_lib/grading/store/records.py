"""Our tables in nbgrader's gradebook, and the JSON that they hold. A new field needs a default."""

import json
from dataclasses import asdict, dataclass, field
from typing import Any

from nbgrader import api
from sqlalchemy import Column, Connection, MetaData, String, Table, Text, delete, insert, select

from course_lib.grading.intake.submission import Lateness, Person, Receipt

OUR_TABLES = MetaData()
RESULTS = Table(
    "corso_result",
    OUR_TABLES,
    Column("submitted_notebook_id", String(32), primary_key=True),
    Column("result", Text, nullable=False),
)
RECEIPTS = Table(
    "corso_submission",
    OUR_TABLES,
    Column("assignment_id", String(32), primary_key=True),
    Column("student_id", String(128), primary_key=True),
    Column("receipt", Text, nullable=False),
    Column("outcome", Text, nullable=False, default="{}"),
)
PEOPLE = Table(
    "corso_person",
    OUR_TABLES,
    Column("student_id", String(128), primary_key=True),
    Column("name", Text, nullable=False),
    Column("matricola", Text, nullable=False),
    Column("email", Text, nullable=False),
)
ALIASES = Table(
    "corso_alias",
    OUR_TABLES,
    Column("alias", String(255), primary_key=True),
    Column("student_id", String(128), nullable=False),
)


def _records(name: str) -> Table:
    key, record = Column("id", String(32), primary_key=True), Column("record", Text, nullable=False)
    return Table(name, OUR_TABLES, key, record)


RUBRICS = _records("corso_rubric")
"""By the id of a cell with points."""
HAND_MARKS = _records("corso_hand_mark")
"""By the id of a grade."""
DESTINATIONS = _records("corso_destination")
"""By the id of an assignment."""


def get_record(db: Connection, table: Table, key: str) -> Any:
    return json.loads(db.scalar(select(table.c.record).filter_by(id=key)) or "null")


def put_record(db: Connection, table: Table, key: str, record: object) -> None:
    db.execute(delete(table).filter_by(id=key))
    db.execute(insert(table), {"id": key, "record": json.dumps(record)})


STUDENTS = api.Student.__table__
SUBMISSIONS, NOTEBOOKS = api.SubmittedAssignment.__table__, api.SubmittedNotebook.__table__
GRADES, COMMENTS = api.Grade.__table__, api.Comment.__table__


@dataclass
class SubmissionOutcome:
    """Of a whole submission. `refusals` mean that it could not be graded."""

    fingerprint: str = ""
    refusals: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


@dataclass
class NotebookResult:
    """Of one notebook. The dictionaries are by grade id."""

    points: dict[str, float | None] = field(default_factory=dict)
    maxima: dict[str, float] = field(default_factory=dict)
    verdicts: dict[str, list[dict[str, Any]]] = field(default_factory=dict)
    answers: dict[str, str] = field(default_factory=dict)
    digests: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    """About the whole submission. They stand while the notebook is flagged."""
    questions: dict[str, str] = field(default_factory=dict)
    """A doubt about one mark. It stands while that grade needs a manual one."""
    held: dict[str, dict[str, str]] = field(default_factory=dict)
    """For a hand mark or comment that awaits confirmation, what it was given to."""
    added: list[list[str]] = field(default_factory=list)
    """The type and the text of each cell that the student added."""


def to_json(record: Receipt | SubmissionOutcome | NotebookResult) -> str:
    return json.dumps(asdict(record) if isinstance(record, Receipt) else vars(record))


def receipt_from(text: str) -> Receipt:
    fields = json.loads(text)
    members = [Person(**member) for member in fields.pop("members")]
    lateness = Lateness(**fields.pop("lateness"))
    return Receipt(Person(**fields.pop("owner")), members=members, lateness=lateness, **fields)
