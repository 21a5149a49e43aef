"""What the judge concludes, in words ready for the learner. Backticks mark code."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any


class Status(StrEnum):
    TO_DO = "da fare"
    WRONG = "da correggere"
    PASSED = "superato"
    READY = "da consegnare"
    """In a private exercise: nothing that the student's notebook can see is wrong."""


@dataclass(frozen=True)
class Place:
    """A line of the learner's code, of which `text[start:end]` is meant, and a word about it.

    `line` counts from the top of the cell, and is 0 if unknown.
    """

    text: str
    line: int = 0
    start: int = 0
    end: int = 0
    note: str = ""


Sketch = dict[str, Any]
"""A tree to draw: `label`, `differs`, and `branches` as pairs of a name and a sketch."""


@dataclass(frozen=True)
class Evidence:
    """One call that shows a fault, as code that the learner can paste into a cell."""

    inputs: str
    got: str
    expected: str
    sketches: tuple[Sketch, ...] = ()
    """Of the two results, if they are trees."""


@dataclass(frozen=True)
class Step:
    """A step of the worked calculation, beside the learner's `code` for it and what that gave."""

    label: str
    right: str
    agrees: bool
    code: str = ""
    got: str = ""


@dataclass(frozen=True)
class Finding:
    """One idea that went wrong. `id` is stable, so that a class's findings can be counted."""

    id: str
    idea: str
    evidence: Evidence | None = None
    places: tuple[Place, ...] = ()
    steps: tuple[Step, ...] = ()
    variables: tuple[tuple[str, str], ...] = ()
    """The learner's own, each with its values on the case of the evidence."""


@dataclass(frozen=True)
class Verdict:
    name: str
    status: Status
    findings: tuple[Finding, ...] = ()
    cases: int = 0

    @property
    def passed(self) -> bool:
        return self.status in (Status.PASSED, Status.READY)

    def without_evidence(self) -> "Verdict":
        """The same ideas, with nothing that reveals an input."""
        return replace(self, findings=tuple(Finding(f.id, f.idea) for f in self.findings))
