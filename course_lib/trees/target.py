"""What a tree predicts: classes or numbers.

Both describe a group of rows by a few sums, to which each row adds its own `terms`: class counts
for classes, moments for numbers. So one search, made of running sums, serves both.
"""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from course_lib.trees.column import Indices
from course_lib.trees.impurity import Floats, Impurity, shares, variance
from course_lib.trees.node import Node
from course_lib.trees.ties import first_best


@dataclass(frozen=True, eq=False)
class Classes:
    """Each row's class, as a position in the sorted `labels`."""

    labels: tuple[Hashable, ...]
    codes: Indices
    impurity: Impurity

    def node(self, rows: Indices, weights: Floats) -> Node:
        """A leaf that predicts the majority class."""
        counts = np.bincount(self.codes[rows], weights, len(self.labels)).astype(float)
        majority = self.labels[first_best(shares(counts))]
        return Node(majority, float(counts.sum()), counts, float(self.impurity(counts)))

    def terms(self, rows: Indices, weights: Floats) -> Floats:
        """One line for each class present: a row adds its weight to its own class."""
        codes = self.codes[rows]
        return weights * (codes == np.unique(codes)[:, np.newaxis])

    def size(self, counts: Floats) -> Floats:
        return counts.sum(axis=-1)

    def means(self, counts: Floats) -> Floats:
        return shares(counts)


@dataclass(frozen=True, eq=False)
class Numbers:
    """Each row's value."""

    values: Floats
    labels = None
    impurity = staticmethod(variance)

    def node(self, rows: Indices, weights: Floats) -> Node:
        """A leaf that predicts the mean."""
        moments = self.terms(rows, weights).sum(axis=1)
        mean = _mean(self.values[rows], weights)
        return Node(mean, float(weights.sum()), None, float(variance(moments)))

    def terms(self, rows: Indices, weights: Floats) -> Floats:
        """Three lines: 1, y and y², weighted. Centring y keeps large values from losing digits."""
        y = self.values[rows] - _mean(self.values[rows], weights)
        return np.array([weights, weights * y, weights * y**2])

    def size(self, moments: Floats) -> Floats:
        return moments[..., 0]

    def means(self, moments: Floats) -> Floats:
        return moments[..., 1:2] / moments[..., :1]


Target = Classes | Numbers


def in_order(labels: Iterable[Any]) -> tuple[Hashable, ...]:
    """The distinct labels, sorted as scikit-learn sorts classes wherever they can be compared."""
    distinct = list(dict.fromkeys(x.item() if isinstance(x, np.generic) else x for x in labels))
    try:
        return tuple(sorted(distinct))
    except TypeError:
        return tuple(distinct)


def _mean(values: Floats, weights: Floats) -> float:
    """Measured from the first value, so that equal values give exactly that value."""
    return float(values[0] + (weights * (values - values[0])).sum() / weights.sum())
