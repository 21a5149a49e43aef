"""What the teacher has decided about the register. It is kept in the gradebook."""

from collections.abc import Collection, Iterable
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import Column, Connection, Float, String, Table, delete, insert, select

from course_lib.grading.store.records import OUR_TABLES

RULINGS = Table(
    "corso_ruling",
    OUR_TABLES,
    Column("subject", String(128), primary_key=True),
    Column("other", String(128), primary_key=True),
    Column("kind", String(16), nullable=False),
    Column("points", Float, nullable=False),
    Column("maximum", Float, nullable=False),
)


class Kind(StrEnum):
    """The values are the options of `corso registro`."""

    SAME = "unisci"
    DISTINCT = "separa"
    CONFIRMED = "conferma"
    EXCLUDED = "escludi"
    POINTS = "punti"
    EXCUSED = "esonera"
    COUNTED = "conta"


class Ruling(NamedTuple):
    """`subject` is a student, or the exercise that counts; `other` a student or an exercise."""

    kind: Kind
    subject: str
    other: str = ""
    points: float = 0
    maximum: float = 0
    """Of the exercise, when the points were given."""

    def points_out_of(self, maximum: float) -> float:
        """The same share, if the exercise's points have changed since."""
        return round(self.points * maximum / (self.maximum or 1), 6)

    def is_about(self, names: Collection[str]) -> bool:
        """One student's points, or excusal, are not about the whole exercise."""
        is_a_pair = self.kind in (Kind.SAME, Kind.DISTINCT)
        return self.subject in names or (is_a_pair and self.other in names)


def read_rulings(db: Connection) -> list[Ruling]:
    rows = db.execute(select(RULINGS).order_by(RULINGS.c.subject, RULINGS.c.other))
    return [Ruling(Kind(r.kind), r.subject, r.other, r.points, r.maximum) for r in rows]


def revised(
    rulings: Iterable[Ruling], undone: Collection[Ruling], added: Iterable[Ruling]
) -> list[Ruling]:
    """Of two on the same matter, the later."""
    kept = (ruling for ruling in rulings if ruling not in undone)
    return list({frozenset((r.subject, r.other)): r for r in (*kept, *added)}.values())


def save_rulings(db: Connection, undone: Collection[Ruling], added: Iterable[Ruling]) -> None:
    RULINGS.create(db, checkfirst=True)
    rulings = revised(read_rulings(db), undone, added)
    db.execute(delete(RULINGS))
    if rulings:
        db.execute(insert(RULINGS), [ruling._asdict() for ruling in rulings])
