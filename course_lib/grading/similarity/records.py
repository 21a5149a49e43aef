"""What is compared, and what comes of it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum

from course_lib.grading.similarity.given import Given
from course_lib.grading.similarity.texts import Pieces, Text

ADDED = "cella aggiunta"
"""What stands for the name of a cell that the student added."""


@dataclass(frozen=True)
class Cell:
    name: str
    text: Text
    is_wrong: bool = False
    """It is code, and lost points in a test."""


@dataclass(frozen=True, eq=False)
class Work:
    """One submission. `people` has the id of its author, or of each member of its group."""

    holder: str
    people: frozenset[str]
    cells: list[Cell]


class Kind(Enum):
    """In the order of the page, with its titles."""

    SOLUTION_TEXT = "Testo in comune con la risposta modello o con la guida alla correzione"
    SOLUTION_CODE = "Codice in comune con la soluzione"
    REFERENCE_CODE = "Codice in comune con quello di riferimento del corso"
    REFERENCE_IMPORT = "Risposte che importano il codice di riferimento del corso"
    SAME_TEXT = "Risposte scritte molto simili fra loro"
    SAME_WRONG_CODE = "Lo stesso codice sbagliato, e insolito"


@dataclass(frozen=True)
class Comparison:
    """A student's cell beside the text that it resembles."""

    cell: str
    is_code: bool
    own: Pieces
    other: Pieces
    source: str = ""
    """What the other text is called, unless it is a student's."""

    @classmethod
    def of(cls, cell: Cell, other: Text, given: Given, source: str = "") -> "Comparison":
        shared = given.shared(cell.text, other)
        return cls(cell.name, other.is_code, cell.text.marked(shared), other.marked(shared), source)


Evidence = tuple[Comparison, ...]


@dataclass
class Sign:
    """One entry on the page, however many submissions it concerns."""

    kind: Kind
    cases: dict[Evidence, list[str]] = field(default_factory=dict)
    """The holders of the submissions, together where their texts are the same."""
    beside: str = ""
    """Between students, the holder of the text that the others are shown beside."""

    @classmethod
    def of(cls, kind: Kind, found: Iterable[tuple[str, Evidence]], beside: str = "") -> "Sign":
        """From holders and their evidence; those without any are left out."""
        cases: dict[Evidence, list[str]] = {}
        for holder, evidence in found:
            if evidence:
                cases.setdefault(evidence, []).append(holder)
        return cls(kind, dict(sorted(cases.items(), key=lambda case: -len(case[1]))), beside)

    @property
    def cells(self) -> list[str]:
        return list(dict.fromkeys(pair.cell for evidence in self.cases for pair in evidence))

    @property
    def holders(self) -> list[str]:
        others = [holder for holders in self.cases.values() for holder in holders]
        return [self.beside, *others] if self.beside else others
