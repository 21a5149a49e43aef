"""The lines of a worked solution.

Each line is computed from the numbers that it shows, never from more precise hidden ones, so that
whoever retypes it on a calculator gets the digits printed.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from course_lib.italian import number

Counts = tuple[int, ...]

WORKING_DECIMALS = 4


def rounded(value: Fraction | float, decimals: int) -> Fraction:
    """Halves go up, as at school. A float that misses a half by its last bits counts as one."""
    return Fraction(math.floor(float(value) * 10**decimals + 0.5 + 1e-9), 10**decimals)


def written(value: Fraction | float) -> str:
    """To the working decimals, without trailing zeros."""
    return number(float(rounded(value, WORKING_DECIMALS)))


@dataclass(frozen=True)
class Calculation:
    """In the label, `T_t` sets a subscript."""

    label: str
    expression: str
    unrounded: Fraction | float

    @property
    def value(self) -> Fraction:
        return rounded(self.unrounded, WORKING_DECIMALS)

    @property
    def shown(self) -> str:
        return written(self.value)

    @property
    def outcome(self) -> str:
        """What follows the expression; nothing, if that is already a bare number."""
        if self.expression == self.shown:
            return ""
        if math.isclose(self.value, self.unrounded, abs_tol=1e-12):
            return f"= {self.shown}"
        return f"≈ {number(float(self.value), WORKING_DECIMALS)}"


def quotient(label: str, above: int, below: int) -> Calculation:
    return Calculation(label, f"{above}/{below}", Fraction(above, below))


def gini_line(name: str, counts: Counts) -> Calculation:
    n, label = sum(counts), f"G({name})"
    if n in counts:
        return Calculation(label, "0", 0)
    squares = " − ".join(f"({count}/{n})²" for count in counts)
    return Calculation(label, f"1 − {squares}", 1 - sum(Fraction(c, n) ** 2 for c in counts))


def entropy_line(label: str, counts: Counts) -> Calculation:
    n = sum(counts)
    if n in counts:
        return Calculation(label, "0", 0)
    terms = " − ".join(f"({count}/{n}) · log₂({count}/{n})" for count in counts)
    return Calculation(label, f"−{terms}", -sum(c / n * math.log2(c / n) for c in counts))


def gain_line(
    parent: Calculation, children: Sequence[Counts], impurities: Sequence[Calculation]
) -> Calculation:
    n = sum(map(sum, children))
    weighted = list(zip(map(sum, children), impurities, strict=True))
    terms = " − ".join(f"({size}/{n}) · {line.shown}" for size, line in weighted)
    remaining = sum(Fraction(size, n) * line.value for size, line in weighted)
    return Calculation("guadagno", f"{parent.shown} − {terms}", parent.value - remaining)
