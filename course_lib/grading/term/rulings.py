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
    Column("points", Float),
)


class Kind(StrEnum):
    """The values are the options of `corso registro`."""

    SAME = "unisci"
    DISTINCT = "separa"
    CONFIRMED = "conferma"
    EXCLUDED = "escludi"
    POINTS = "punti"
    COUNTED = "conta"


class Ruling(NamedTuple):
    """`subject` is a student, or the exercise that counts; `other` a student or an exercise."""

    kind: Kind
    subject: str
    other: str = ""
    points: float | None = None


def read_rulings(db: Connection) -> list[Ruling]:
    rows = db.execute(select(RULINGS).order_by(RULINGS.c.subject, RULINGS.c.other))
    return [Ruling(Kind(row.kind), row.subject, row.other, row.points) for row in rows]


def revised(
    rulings: Iterable[Ruling], undone: Collection[str], added: Iterable[Ruling]
) -> list[Ruling]:
    """Without those that mention an `undone` name. Of two on the same matter, the later."""
    kept = (r for r in rulings if r.subject not in undone and r.other not in undone)
    return list({frozenset((r.subject, r.other)): r for r in (*kept, *added)}.values())


def save_rulings(db: Connection, undone: Collection[str], added: Iterable[Ruling]) -> None:
    RULINGS.create(db, checkfirst=True)
    rulings = revised(read_rulings(db), undone, added)
    db.execute(delete(RULINGS))
    if rulings:
        db.execute(insert(RULINGS), [ruling._asdict() for ruling in rulings])
