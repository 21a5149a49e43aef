"""One case of a check: what the learner's function gave, beside what it should have given."""

import time
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from typing import Any

import numpy as np

from course_lib.checks.kinds import Kind, WrongKind
from course_lib.checks.plain import freeze, thaw
from course_lib.checks.question import Case, FunctionQuestion, copy_of
from course_lib.checks.record import Call


class Result(Enum):
    RAISED = auto()
    WRONG_KIND = auto()
    WRONG_VALUE = auto()
    RIGHT = auto()


@dataclass(frozen=True, eq=False)
class Expectation:
    """A case with its right result. `number` is its position among the question's cases."""

    question: FunctionQuestion
    number: int
    case: Case
    expected: Any
    seconds: float
    """How long `solve` took."""

    def met_by(self, call: Call) -> "Trial":
        question = self.question
        known = question, self.number, self.case, self.expected, self.seconds
        if call.error:
            return Trial(*known, call, Result.RAISED, call.error)
        value = thaw(call.value)
        try:
            got = question.returns.read(value)
        except WrongKind as complaint:
            return Trial(*known, call, Result.WRONG_KIND, value, str(complaint))
        if question.accepts:
            is_right = question.accepts(got, *self.case)
        else:
            is_right = question.returns.same(got, self.expected)
        if got is None and self.expected is not None and not is_right:
            return Trial(*known, call, Result.WRONG_KIND, got)
        return Trial(*known, call, Result.RIGHT if is_right else Result.WRONG_VALUE, got)


@dataclass(frozen=True, eq=False)
class Trial(Expectation):
    """`got` is the value as the question's kind reads it; failing that, whatever came back."""

    call: Call
    result: Result
    got: Any
    complaint: str = ""

    @property
    def passed(self) -> bool:
        return self.result is Result.RIGHT and self.call.changed_input is None

    def agrees_with(self, implementation: Callable[..., Any]) -> bool:
        """Whether `implementation` gives, on this case, the value that the learner's gave."""
        try:
            with warnings.catch_warnings(action="ignore"):
                value = result_of(implementation, self.case, self.question.returns)
        except (ArithmeticError, LookupError, ValueError, WrongKind):
            return False
        return self.question.returns.same(self.got, value)


def result_of(implementation: Callable[..., Any], case: Case, kind: Kind) -> Any:
    return kind.read(thaw(freeze(implementation(*copy_of(case)))))


@lru_cache(maxsize=64)  # a notebook asks for the same check again and again
def expectations(question: FunctionQuestion, seed: int) -> Sequence[Expectation]:
    found = []
    for number, case in enumerate(question.cases(seed)):
        start = time.perf_counter()
        expected = result_of(question.solve, case, question.returns)
        found.append(Expectation(question, number, case, expected, time.perf_counter() - start))
    return found


def size(value: Any) -> int:
    """How much there is to read in an input."""
    if isinstance(value, dict):
        return size(list(value.values()))
    if isinstance(value, list | tuple):
        return 1 + sum(map(size, value))
    return 2 if type(value) in (str, int, float) else 1 + int(np.size(value))
