"""The trees and prices that the checks try."""

from collections.abc import Iterator

import numpy as np

from course_lib.checks.question import Case
from course_lib.trees.dictionaries import DictTree

from .reference import sequence
from .trees import LeafCounts, built, drawn

EXAMPLE = built((((6, 0), (1, 2)), ((0, 7), ((3, 0), (0, 4)))))
SMALL: list[LeafCounts] = [
    ((2, 0), (0, 1)),
    ((0, 1), (3, 0)),
    ((3, 0), (0, 2)),
    ((3, 1), (2, 0)),
    ((2, 0), (0, 2)),
    ((4, 1, 1), (0, 2, 3)),
    ((3, 0), ((0, 2), (4, 0))),
    (((4, 0), (0, 1)), (0, 9)),
    (((5, 0), (0, 1)), (0, 4)),
    (((2, 0), (1, 0)), (0, 5)),
    (((5, 0), (0, 1)), ((1, 0), (0, 7))),
    (((9, 0), (0, 1)), ((3, 0), (0, 11))),
    ((((6, 0), (0, 1)), (0, 4)), (0, 20)),
]
A_THIRD = built(((2, 0), ((2, 0), ((2, 0), (0, 1)))))
"""Its strength shows any rounding. As a price it would leave a tie to the floats."""
LONE_LEAVES = [built((3, 1)), built((1, 4, 2))]


def draw_trees(rng: np.random.Generator) -> Iterator[DictTree]:
    """Trees whose critical values are exact in binary, so that rounding decides no tie."""
    yield from map(built, SMALL)
    for size, classes in zip((3, 4, 5, 6, 7, 8, 10), (2, 3, 2, 4, 2, 3, 2), strict=True):
        candidates = (built(drawn(rng, size, classes)) for _ in range(50))
        exact = (t for t in candidates if all(alpha * 8 % 1 == 0 for alpha, _ in sequence(t)))
        yield next(exact, EXAMPLE)


def draw_any(rng: np.random.Generator) -> Iterator[Case]:
    return ((tree,) for tree in [*LONE_LEAVES, A_THIRD, *draw_trees(rng)])


def draw_prices(rng: np.random.Generator) -> Iterator[Case]:
    yield from ((leaf, 1) for leaf in LONE_LEAVES)
    for tree in draw_trees(rng):
        for alpha, _ in sequence(tree):
            yield tree, alpha
            if alpha:
                yield tree, alpha - 0.125
    yield EXAMPLE, 100
