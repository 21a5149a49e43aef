"""What one person has to show for one exercise."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from nbgrader.coursedir import CourseDirectory
from sqlalchemy import select

from course_lib.checks.verdict import Status
from course_lib.grading.intake.submission import CANVAS, Person
from course_lib.grading.reports.rows import NOT_RUN, GradingState, Row, rows_of
from course_lib.grading.store.gradebook import Book
from course_lib.grading.store.records import RECEIPTS, STUDENTS


class WorkState(StrEnum):
    GRADED = GradingState.GRADED.value
    MISSING = "non_consegnato"
    NOT_GRADED = GradingState.NOT_GRADED.value
    TO_REVIEW = GradingState.TO_REVIEW.value
    TO_MARK = "da_valutare"
    AWAITED = "in_attesa"
    EXCUSED = "esonerato"


@dataclass(frozen=True)
class Work:
    state: WorkState
    points: float | None = None
    unmarked: float = 0
    """The points at stake in the answers that are still to mark."""
    problems: list[str] = field(default_factory=list)
    is_given: bool = False
    """The points are the teacher's, by a ruling."""
    is_late: bool = False
    handed_in: str = ""
    """When, by the platform."""
    filed: str = ""
    origin: str = ""
    """The download, or the folder, that it came in."""
    is_numbered: bool = False
    """A platform gave it a number, which it gave to nobody else."""
    is_on_platform: bool = False
    """It came through the platform, whose worksheet then raised no doubt about it."""
    may_be_a_groups: bool = False
    """Canvas files a group's work under one member, and does not say who the others are."""
    is_under_an_id: bool = False
    """It was found in nbgrader's own folder, where a name is a student's id."""
    findings: frozenset[str] = frozenset()

    @property
    def is_pending(self) -> bool:
        return self.state not in (WorkState.GRADED, WorkState.MISSING, WorkState.EXCUSED)

    @property
    def takes_given_points(self) -> bool:
        return self.points is None or self.state is WorkState.AWAITED


MISSING = Work(WorkState.MISSING)
REMOVED = "in Moodle la consegna non c'è più, decidi con --punti"
EXTENDED = "quando scade la proroga, scarica di nuovo zip e foglio"
CLASS_MISSING = "passa le consegne di questa classe, oppure usa --conta"
"""Why work is awaited."""


def works_in(book: Book, directory: CourseDirectory) -> Iterator[tuple[Person, Work]]:
    """A person has a `number` only if it is theirs in the worksheet."""
    for row in rows_of(book):
        number = row.person.number if row.receipt.is_confirmed else ""
        yield Person(row.person.name, number, student=row.person.student), _work(row)
    # Plain nbgrader keeps no trace of work that it has collected and not graded.
    name, step = book.assignment.name, directory.submitted_directory
    received = select(RECEIPTS.c.student_id).filter_by(assignment_id=book.assignment_id)
    with book.engine.connect() as db:
        others = db.scalars(select(STUDENTS.c.id).where(STUDENTS.c.id.not_in(received))).all()
    for student in others:
        if Path(directory.format_path(step, student, name)).is_dir():
            work = Work(WorkState.NOT_GRADED, problems=[NOT_RUN])
            yield Person(student, student=student), work


def _work(row: Row) -> Work:
    is_to_mark = row.state is GradingState.GRADED and row.to_mark
    lost = (item for item in row.items if (item.points or 0) < item.maximum)
    wrong = (v for item in lost for v in item.verdicts if v.status is Status.WRONG)
    return Work(
        WorkState.TO_MARK if is_to_mark else WorkState(row.state),
        row.points,
        unmarked=sum(item.maximum for item in row.items if item.points is None),
        problems=row.problems,
        is_late=bool(row.lateness),
        handed_in=row.receipt.lateness.handed_in,
        filed=row.receipt.filed,
        origin=row.receipt.origin,
        is_on_platform=bool(row.receipt.platform)
        and not (row.receipt.is_sent_apart or row.receipt.doubts),
        is_numbered=bool(row.person.number),
        may_be_a_groups=row.receipt.platform == CANVAS,
        is_under_an_id=not row.receipt.origin and row.person.name == row.holder,
        findings=frozenset(finding.id for verdict in wrong for finding in verdict.findings),
    )
