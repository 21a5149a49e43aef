"""A categorical column with a 0/1 target: how to draw one, and how to count it."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterator

import numpy as np
from numpy.typing import NDArray

from course_lib.checks.question import Case

from ..shared.nodes import Array

# Some are the start of others, so that neither truncating nor matching substrings passes.
WORDS = ("app", "appunti", "chat", "email", "fax", "posta", "posta certificata", "sito", "web")
MOST_LEVELS = 20
"""Too many to try every subset in time, too few for a list of them to exhaust the memory."""


class LevelCounts:
    """The rows and the positives of each level."""

    def __init__(self, values: Array, y: NDArray[np.int64]) -> None:
        self.rows = Counter(values.tolist())
        self.positives = Counter(values[y == 1].tolist())
        self.levels: list[str] = sorted(self.rows)

    def rate(self, level: str) -> float:
        return self.positives[level] / self.rows[level]

    def cuts(self, key: Callable[[str], float] | None = None) -> list[list[str]]:
        """The left side of each cut through the levels, in order of `key` or else of rate."""
        order = sorted(self.levels, key=key or self.rate)
        return [order[:k] for k in range(1, len(order))]

    def remaining(self, group: Collection[str]) -> float:
        """The weighted Gini index left by setting `group` apart."""
        return sum(share * 2 * p * (1 - p) for share, p in self._sides(group))

    def unweighted(self, group: Collection[str]) -> float:
        return sum(p * (1 - p) for _, p in self._sides(group))

    def weighted_by_levels(self, group: Collection[str]) -> float:
        sizes = len(group), len(self.levels) - len(group)
        return sum(n * p * (1 - p) for n, (_, p) in zip(sizes, self._sides(group), strict=False))

    def weights_swapped(self, group: Collection[str]) -> float:
        return sum((1 - share) * p * (1 - p) for share, p in self._sides(group))

    def entropy(self, group: Collection[str]) -> float:
        sides = self._sides(group)
        return -sum(share * q * math.log2(q) for share, p in sides for q in (p, 1 - p) if q)

    def _sides(self, group: Collection[str]) -> Iterator[tuple[float, float]]:
        """The share of the rows and the rate of each side that is not empty."""
        rows = sum(self.rows[level] for level in group)
        positives = sum(self.positives[level] for level in group)
        rest = self.rows.total() - rows, self.positives.total() - positives
        return ((n / self.rows.total(), k / n) for n, k in [(rows, positives), rest] if n)


def column(**levels: tuple[int, int]) -> Case:
    """From the (positives, rows) of each level."""
    values = np.repeat(list(levels), [rows for _, rows in levels.values()])
    return values, np.concatenate([np.repeat([1, 0], [k, n - k]) for k, n in levels.values()])


def draw_levels(rng: np.random.Generator, how_many: int) -> Array:
    """Distinct levels in no order, as NumPy text or as the objects that pandas hands over."""
    words = [*rng.permutation(WORDS).tolist(), *(f"sede {k}" for k in range(how_many))]
    return rng.permutation(np.array(words[:how_many], dtype=str if rng.random() < 0.5 else object))


def draw_column(rng: np.random.Generator, levels: int) -> Case:
    """Shuffled rows. Levels are of very different sizes, and positives rare or common."""
    sizes = 1 + rng.multinomial(9 * levels, rng.dirichlet(np.full(levels, 0.8)))
    codes = rng.permutation(np.repeat(np.arange(levels), sizes))
    rates = rng.beta(rng.uniform(0.7, 2.5), rng.uniform(0.7, 2.5), size=levels)
    return draw_levels(rng, levels)[codes], (rng.random(len(codes)) < rates[codes]).astype(np.int64)
