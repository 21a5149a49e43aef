"""A cell of a student's notebook, once it is known whose it is."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from course_lib.grading.intake import edits
from course_lib.grading.master import MasterCell
from course_lib.notebooks.names import names_defined
from course_lib.notebooks.statements import Statement, statements


@dataclass(frozen=True, eq=False)
class Part:
    """Only an added one has no `master`."""

    role: Literal["course", "answer", "added"]
    kind: str
    source: str
    master: MasterCell | None = None
    blank: bool = False
    pictures: tuple[tuple[str, str], ...] = ()
    typed: str = ""
    """The student's version of a code cell of the course's, or the comments in a blank answer."""
    is_from_free_cell: bool = False
    """It holds what the student added to a cell of the course's that is not locked."""
    is_withdrawn: bool = False
    """Added by a correction, and not by the student: no hand mark is about it."""
    is_scrap: bool = False
    """A written answer of a few letters, which a person must read before it gets zero."""

    @property
    def title(self) -> str:
        if self.master and self.master.grade_id:
            return f"la cella {self.master.grade_id}"
        return "una cella del testo" if self.master else "una cella aggiunta"

    @property
    def is_skipped(self) -> bool:
        return bool(self.master and self.master.is_skipped)

    @property
    def edited(self) -> bool:
        """Whether it is the course's, and nbgrader would keep the student's version of it."""
        return bool(self.typed and self.master and not (self.master.is_locked or self.blank))

    @property
    def is_students(self) -> bool:
        return self.role != "course" or (self.edited and self.source == self.typed)

    @cached_property
    def code(self) -> tuple[Statement, ...]:
        return statements(self.source) if self.kind == "code" else ()

    @cached_property
    def defines(self) -> set[str]:
        return names_defined(self.source) if self.kind == "code" else set()

    @cached_property
    def changes(self) -> list[Statement]:
        return edits.changes(self.typed, self.master) if self.master and not self.blank else []

    @cached_property
    def undone(self) -> list[Statement]:
        """The changes that are lost where the teacher's text is put back."""
        kept = edits.additions(self.typed, self.master) if self.typed and self.master else []
        return [statement for statement in self.changes if statement not in kept]
