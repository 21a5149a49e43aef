"""What the judge concludes, in words ready for the learner. Backticks mark code."""

from dataclasses import dataclass, replace
from enum import StrEnum


class Status(StrEnum):
    TO_DO = "da fare"
    WRONG = "da correggere"
    PASSED = "superato"
    READY = "da consegnare"
    """In a private exercise: nothing that the student's notebook can see is wrong."""


@dataclass(frozen=True)
class Evidence:
    """One input that shows a fault, as code that the learner can paste into a cell."""

    inputs: str
    got: str
    expected: str
    line: str = ""


@dataclass(frozen=True)
class Finding:
    """One idea that went wrong. `id` is stable, so that a class's findings can be counted."""

    id: str
    idea: str
    evidence: Evidence | None = None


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
        findings = tuple(replace(finding, evidence=None) for finding in self.findings)
        return replace(self, findings=findings)
