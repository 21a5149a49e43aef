"""One slide, ready for the template."""

from dataclasses import dataclass, field
from typing import Literal

from nbformat import NotebookNode

from course_lib.notebooks.lesson_form import Option
from course_lib.slides.exhibits import Exhibit

Kind = Literal["cover", "point", "prediction", "verdict", "quiz", "solution"]


@dataclass
class Slide:
    """Texts are Markdown. `label` stands above the headline: the section, or the slide's role."""

    kind: Kind
    cell: NotebookNode
    headline: str
    label: str = ""
    exhibits: list[Exhibit] = field(default_factory=list)
    lines: tuple[str, ...] = ()
    notes_from: int = 0
    is_written: bool = True
    """False if the headline is ours, for want of the author's."""
    question: str = ""
    data: str = ""
    """The code or the table that a quiz's question is about."""
    options: list[Option] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def is_bare(self) -> bool:
        return self.kind == "point" and not self.exhibits and not self.lines
