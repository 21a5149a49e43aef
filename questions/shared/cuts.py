"""Threshold splits of small tables: how to draw the tables, and how to score every split."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from course_lib.checks.question import Steps
from course_lib.trees.impurity import decrease, gini

from .nodes import Array, draw_classes

TOLERANCE = 2e-6


class Cut(NamedTuple):
    feature: Any
    threshold: Any
    gain: float


NO_CUT = Cut(None, None, 0.0)


def midpoints(x: Array) -> Array:
    return between_neighbours(np.unique(x))


def between_neighbours(x: Array) -> Array:
    return (x[:-1] + x[1:]) / 2


def children_steps(x: Array, y: Array, threshold: float) -> Steps:
    yield "i valori di y degli esempi con x minore o uguale alla soglia", y[x <= threshold]
    yield "i valori di y degli esempi con x maggiore della soglia", y[x > threshold]


def gains(y: Array, goes_left: NDArray[np.bool_]) -> Array:
    """The Gini gain of each row of `goes_left`, which has a column for each label."""
    membership = (y[:, None] == np.unique(y)).astype(float)
    total, left = membership.sum(axis=0), goes_left @ membership
    share = left.sum(axis=1) / len(y)
    return decrease(gini(total), (share, 1 - share), (gini(left), gini(total - left)))


def all_cuts(
    X: Array, y: Array, least: int = 1, thresholds: Callable[[Array], Array] = midpoints
) -> list[Cut]:
    """Every split that leaves `least` rows on both sides, by column and then by threshold."""
    cuts = []
    for feature, x in enumerate(X.T):
        tried = thresholds(x)
        goes_left = x <= tried[:, None]
        allowed = np.minimum(goes_left.sum(axis=1), (~goes_left).sum(axis=1)) >= least
        pairs = zip(tried[allowed].tolist(), gains(y, goes_left[allowed]).tolist(), strict=True)
        cuts += [Cut(feature, threshold, round(gain, 12) + 0.0) for threshold, gain in pairs]
    return cuts


def winners(cuts: Sequence[Cut]) -> list[Cut]:
    """The cuts that tie for the highest gain, or `NO_CUT` alone."""
    top = max((cut.gain for cut in cuts), default=0.0)
    return [cut for cut in cuts if cut.gain >= top - 1e-9] or [NO_CUT]


def close(a: float | None, b: float | None) -> bool:
    if a is None or b is None:
        return a is b
    return abs(a - b) <= TOLERANCE * max(1.0, abs(b))


def labelled(values: ArrayLike, labels: str, *more: Any) -> tuple[Any, ...]:
    """A case of a column or a table, one letter for each row's class, and `more` arguments."""
    return np.array(values), np.array(list(labels)), *more


def draw_column(rng: np.random.Generator, rows: int) -> Array:
    """Unsorted values: repeated or all different, whole or not, large, negative or very close."""
    match int(rng.integers(5)):
        case 0:
            return rng.integers(-3, 4, rows)
        case 1:
            return rng.choice(np.arange(1000, 1000 + 9 * rows), rows, replace=False)
        case 2:
            return rng.integers(0, 3 * rows, rows) / 10_000
        case _:
            return rng.normal(0, 5, rows).round(2)


def draw_table(rng: np.random.Generator, rows: int, columns: int) -> tuple[Array, Array]:
    """Two to four classes that follow one of the columns, loosely."""
    X = np.column_stack([draw_column(rng, rows) for _ in range(columns)])
    classes = int(rng.integers(2, 5))
    rank = X[:, rng.integers(columns)].argsort(kind="stable").argsort()
    codes = np.where(rng.random(rows) < 0.6, rank * classes // rows, rng.integers(0, classes, rows))
    return X, draw_classes(rng, classes)[codes]
