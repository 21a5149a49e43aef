"""What the teacher's changes share: each is one transaction, refused if stale, and undoable."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from sqlalchemy import Connection

from course_lib.errors import CourseError
from course_lib.grading.by_question.tables import lock_for_writing
from course_lib.grading.store.store import Store

Versions = Mapping[str, str]
"""By id."""


class Stale(CourseError):
    def __init__(self, what: str) -> None:
        super().__init__(
            f"Non ho salvato: nel frattempo {what} è cambiata, in un'altra finestra o con una "
            "nuova correzione. Ora vedi quella attuale."
        )


@dataclass(frozen=True)
class Request:
    action: str
    answers: Versions = field(default_factory=dict)
    """Those that it is about, or one flag, as the teacher saw them."""
    rubric: Versions = field(default_factory=dict)
    """Every criterion, as the teacher saw it."""
    criterion: str = ""
    like: str = ""
    """The answer whose mark is to be repeated."""
    text: str = ""
    points: str = ""
    if_missing: str = ""
    is_expected: bool = False
    """Of a new criterion."""


@dataclass(frozen=True)
class Done:
    versions: Versions
    """Of the answers, or the flag, as it left them. Empty for a change of rubric."""
    undo: Callable[[], "Done"] | None = None
    rewritten: int = 0
    """How many marks have followed a change of rubric."""


@contextmanager
def writing(store: Store) -> Iterator[Connection]:
    with store.book.engine.begin() as db:
        lock_for_writing(db)
        yield db
    if store.late_policy.has_penalty:  # it depends on the score
        store.late_policy.apply(store.book)
