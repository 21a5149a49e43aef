"""The three kinds of answer that a problem can ask for, as a learner types them."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from typing import Any

from course_lib.checks.judge import judge_reading
from course_lib.checks.kinds import Kind, WrongKind
from course_lib.checks.question import ValueQuestion
from course_lib.checks.verdict import Finding, Status, Verdict
from course_lib.italian import listing, number
from course_lib.practice.arithmetic import rounded, written
from course_lib.practice.typed import bare_name, read_number

TOLERANCE, NEAR, APART = 2, 10, 12
"""In units of the last decimal asked for: what passes, what is a near miss, and the least distance
between two values with different verdicts. APART exceeds twice the 5 units of a dropped decimal."""

NOT_A_NUMBER = "Qui serve un numero: scrivi solo il risultato, come `0,42` o `21/50`."
NOT_A_THRESHOLD = "Qui serve un numero: scrivi solo la soglia."
NOT_A_SHARE = "Questo numero non è una quota: scrivilo senza il segno di percentuale."
NO_PERCENT_SIGN = "Se intendi una percentuale aggiungi il segno `%`; altrimenti dividi per 100."
NEAR_MISS = "Manca poco. Forse hai arrotondato troppo presto: nei passaggi tieni più decimali."
UPPER_END = "Occhio al «≤»: un esempio che vale quanto la soglia finisce a sinistra."

Gap = tuple[int, int]
"""Two consecutive values of a feature: any t with low ≤ t < high cuts between them."""


class TypedKind(Kind, ABC):
    """`read` takes the text of a field, and `show` writes a value as the key prints it."""

    @abstractmethod
    def is_clear(self, right: Any, wrong: Sequence[Any]) -> bool:
        """Whether the right value and the wrong ones can each be told from all the others."""

    def near_miss(self, got: Any, right: Any) -> Finding | None:
        return None


@dataclass(frozen=True)
class TypedQuantity(TypedKind):
    """`worked` is where the printed solution arrives, through its rounded steps."""

    worked: Fraction
    is_share: bool = False
    decimals: int = 3

    def read(self, value: str) -> Fraction:
        return _number_in(value, NOT_A_NUMBER, may_be_percentage=self.is_share)

    def same(self, got: Fraction, expected: float) -> bool:
        is_close = self._units(float(got), expected) <= TOLERANCE
        return is_close or got == rounded(expected, self.decimals - 1)

    def show(self, value: float) -> str:
        return number(float(rounded(value, self.decimals)), self.decimals)

    def is_clear(self, right: float, wrong: Sequence[float]) -> bool:
        apart = all(self._units(a, b) >= APART for a, b in combinations([right, *wrong], 2))
        return apart and rounded(self.worked, self.decimals) == rounded(right, self.decimals)

    def near_miss(self, got: Fraction, right: float) -> Finding | None:
        if self._units(float(got), right) <= NEAR:
            return Finding("near_miss", NEAR_MISS)
        if self.is_share and self.same(got / 100, right):
            return Finding("no_percent_sign", NO_PERCENT_SIGN)
        return None

    def _units(self, a: float, b: float) -> float:
        return round(abs(a - b) * 10.0**self.decimals, 6)


@dataclass(frozen=True)
class TypedName(TypedKind):
    options: tuple[str, ...]

    def read(self, value: str) -> str:
        typed = bare_name(value).removeprefix("nodo")
        for name in self.options:
            if bare_name(name) in (typed, f"t{typed}"):  # a node such as t3 may go by its number
                return name
        raise WrongKind(f"Scrivi un nome fra {listing(f'`{name}`' for name in self.options)}.")

    def show(self, value: str) -> str:
        return value

    def is_clear(self, right: str, wrong: Sequence[str]) -> bool:
        return len({right, *wrong}) == 1 + len(wrong)


class TypedThreshold(TypedKind):
    """A number is typed, and compared with gaps."""

    def read(self, value: str) -> Fraction:
        return _number_in(value, NOT_A_THRESHOLD, may_be_percentage=False)

    def same(self, got: Fraction, expected: Gap) -> bool:
        return expected[0] <= got < expected[1]

    def show(self, value: Gap) -> str:
        low, high = value
        return f"{written((low + high) / 2)} ({low} ≤ t < {high})"

    def is_clear(self, right: Gap, wrong: Sequence[Gap]) -> bool:
        return len({right, *wrong}) == 1 + len(wrong) and all(low != right[1] for low, _ in wrong)

    def near_miss(self, got: Fraction, right: Gap) -> Finding | None:
        return Finding("upper_end", UPPER_END) if got == right[1] else None


class TypedQuestion(ValueQuestion):
    """One of the things that a problem asks for. `name` labels its field."""

    returns: TypedKind

    @property
    def key(self) -> str:
        return self.returns.show(self.right)

    def is_clear(self) -> bool:
        return self.returns.is_clear(self.right, [slip.value for slip in self.slips])

    def judge(self, text: str) -> Verdict:
        """What cannot be read is still to do, not wrong."""
        try:
            got = self.returns.read(text)
        except WrongKind as advice:
            return Verdict(self.name, Status.TO_DO, (Finding("unreadable", str(advice)),))
        return judge_reading(self, got, self.returns.near_miss(got, self.right))


def _number_in(text: str, advice: str, may_be_percentage: bool) -> Fraction:
    if not (typed := read_number(text)):
        raise WrongKind(advice)
    if typed.is_percentage and not may_be_percentage:
        raise WrongKind(NOT_A_SHARE)
    return typed.value
