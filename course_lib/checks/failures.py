"""All that the judge has on a function that is wrong."""

from collections.abc import Sequence
from dataclasses import dataclass

from course_lib.checks.evidence import evidence_of
from course_lib.checks.question import FunctionQuestion
from course_lib.checks.record import Reading
from course_lib.checks.trial import Result, Trial
from course_lib.checks.verdict import Finding, Place


@dataclass(frozen=True)
class Failures:
    """`failing` are those of `trials` that went wrong in one way. Both are sorted by size."""

    question: FunctionQuestion
    failing: Sequence[Trial]
    trials: Sequence[Trial]
    reading: Reading

    @property
    def right(self) -> list[Trial]:
        return [trial for trial in self.trials if trial.result is Result.RIGHT]

    def finding(
        self, id: str, idea: str, shown: Trial | None = None, place: Place | None = None
    ) -> Finding:
        """With the smallest failing case as evidence, and an error's line, unless told others."""
        shown = shown or self.failing[0]
        place = place or shown.call.place
        evidence = evidence_of(shown, self.reading.parameters)
        return Finding(id, idea, evidence, (place,) if place else ())
