"""The best split of one column: at a threshold, into two subsets, or one branch for each level."""

from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from course_lib.trees.builder import ScoredSplit
from course_lib.trees.column import Indices
from course_lib.trees.impurity import Floats, decrease
from course_lib.trees.node import NominalSplit, ThresholdSplit
from course_lib.trees.sample import Sample
from course_lib.trees.ties import ROUNDING, first_best

# Up to this many levels, all the 2^(L-1) - 1 ways to part them in two are tried.
MAX_LEVELS_TRIED_IN_FULL = 12

# Cuts scored at a time: few enough for the arithmetic to stay in the processor's cache.
BLOCK = 8192


class SplitSearch:
    """The splits of one node's rows that leave at least `min_leaf` rows on each side.

    Each method answers None when the column has no such split.
    """

    def __init__(self, sample: Sample, min_leaf: int = 1) -> None:
        self.sample, self.target, self.min_leaf = sample, sample.target, min_leaf
        self.terms = sample.terms()
        self.total = self.terms.sum(axis=1)
        self.size = self.target.size(self.total)
        self.impurity = float(self.target.impurity(self.total))
        self.tolerance = ROUNDING * self.impurity

    def best(self, choices: Iterable[ScoredSplit | None]) -> ScoredSplit | None:
        """The choice with the highest gain; the first, in a tie."""
        found = [choice for choice in choices if choice is not None]
        if not found:
            return None
        return found[first_best([choice.gain for choice in found], self.tolerance)]

    def threshold(self, feature: int) -> ScoredSplit | None:
        """Sort once; then the running sums describe the left side of every cut."""
        values = self.sample.values(feature)
        order = values.argsort()
        values = values[order]
        cuts = np.flatnonzero(values[:-1] < values[1:])
        if self.min_leaf > 1:
            cuts = cuts[self._allowed(rows_left=cuts + 1)]
        if len(cuts) == 0:
            return None
        left = running_sums(self.terms, order, cuts)
        blocks = (left[start : start + BLOCK] for start in range(0, len(left), BLOCK))
        gains = np.concatenate([self._gains(block) for block in blocks])
        best = int(first_best(gains, self.tolerance))
        threshold = midpoint(values[cuts[best]], values[cuts[best] + 1])
        return ScoredSplit(ThresholdSplit(feature, threshold), float(gains[best]))

    def subsets(self, feature: int) -> ScoredSplit | None:
        """Part the levels present in two groups."""
        present, codes = np.unique(self.sample.values(feature).astype(int), return_inverse=True)
        rows, sums = np.bincount(codes), sums_by_level(self.terms, codes, len(present))
        if len(present) <= MAX_LEVELS_TRIED_IN_FULL:
            groups = all_subsets(len(present))
        else:
            groups = self._subsets_in_order(rows, sums)
        groups = groups[self._allowed(rows_left=groups @ rows)]
        if len(groups) == 0:
            return None
        gains = self._gains(groups @ sums)
        best = int(first_best(gains, self.tolerance))
        left = groups[best] == groups[best][0]
        levels = self.sample.columns[feature].levels or ()
        sides = tuple(tuple(levels[code] for code in present[side]) for side in (left, ~left))
        return ScoredSplit(NominalSplit(feature, sides), float(gains[best]))

    def multiway(self, feature: int) -> ScoredSplit | None:
        """One branch for each level of the column, even for those absent from this node."""
        levels = self.sample.columns[feature].levels or ()
        codes = self.sample.values(feature).astype(int)
        if np.count_nonzero(np.bincount(codes) >= self.min_leaf) < 2:
            return None
        children = sums_by_level(self.terms, codes, len(levels))
        weights = self.target.size(children) / self.size
        gain = max(decrease(self.impurity, weights, self.target.impurity(children)), 0)
        return ScoredSplit(NominalSplit(feature, tuple((level,) for level in levels)), float(gain))

    def _subsets_in_order(self, rows: Indices, sums: Floats) -> NDArray[np.bool_]:
        """Line the levels up by their mean, or by their share of each class, and cut each line.

        For numbers and for two classes the best of all subsets is one of these cuts (Breiman).
        With more classes it is a good guess.
        """
        groups = []
        for means in self.target.means(sums).T:
            order = means.argsort(kind="stable")
            cuts = np.flatnonzero(self._allowed(rows_left=rows[order].cumsum()))
            if len(cuts):
                best = first_best(self._gains(running_sums(sums.T, order, cuts)), self.tolerance)
                groups.append(order.argsort() <= cuts[best])
        return np.array(groups, dtype=bool).reshape(-1, len(rows))

    def _allowed(self, rows_left: Indices) -> NDArray[np.bool_]:
        return (rows_left >= self.min_leaf) & (rows_left <= len(self.sample) - self.min_leaf)

    def _gains(self, left: Floats) -> Floats:
        """The gain of each candidate left side."""
        sides = left, self.total - left
        weights = [self.target.size(side) / self.size for side in sides]
        gains = decrease(self.impurity, weights, map(self.target.impurity, sides))
        return np.maximum(gains, 0)  # below 0 only by rounding


def running_sums(terms: Floats, order: Indices, cuts: Indices) -> Floats:
    """For each cut, the sum of the terms in this order, up to and including that position."""
    return terms.take(order, axis=1).cumsum(axis=1).take(cuts, axis=1).T


def sums_by_level(terms: Floats, codes: Indices, n_levels: int) -> Floats:
    """For each level, the sum of its rows' terms."""
    return np.array([np.bincount(codes, line, n_levels) for line in terms], dtype=float).T


def midpoint(low: float, high: float) -> float:
    """Halfway; or `low`, when the two are so close that no number lies between them."""
    middle = low / 2 + high / 2
    return float(middle if low <= middle < high else low)


@cache
def all_subsets(n_levels: int) -> NDArray[np.bool_]:
    """One line for each way to part the levels in two, true on the side of the first level."""
    odd_numbers = np.arange(1, 2**n_levels - 1, 2)
    return (odd_numbers[:, np.newaxis] >> np.arange(n_levels)) % 2 == 1
