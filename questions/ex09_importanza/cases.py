"""Tables, row orders and the three small models that the statement defines."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from course_lib.checks.question import Case, Tool

from ..shared.nodes import Array


def first_column(X: Array) -> Array:
    return (X[:, 0] > 0).astype(int)


def majority(X: Array) -> Array:
    return ((X > 0).mean(axis=1) > 0.5).astype(int)


def both_ends(X: Array) -> Array:
    return np.where(X[:, 0] > 0, np.where(X[:, -1] > 0, "alto", "medio"), "basso")


FIRST, MAJORITY = Tool("prima_colonna", first_column), Tool("maggioranza", majority)
ENDS = Tool("estremi", both_ends)

TRIPLETS = np.array([[1, 1, 1], [1, 1, 1], [0, 0, 0], [0, 0, 0]]), np.array([1, 1, 0, 0])
ORDERS = [[2, 3, 0, 1], [1, 2, 3, 0]]

# (model, X, y, columns, orders)
EXAMPLES: list[Case] = [
    (FIRST, *TRIPLETS, [0], ORDERS),
    (MAJORITY, *TRIPLETS, [0], ORDERS),
    (MAJORITY, *TRIPLETS, [0, 1], ORDERS),
]
SMALL: list[tuple[Tool, list[list[int]], list[Any], list[int], list[list[int]]]] = [
    (FIRST, [[1], [0]], [1, 0], [0], [[1, 0]]),
    (FIRST, [[1], [0]], [0, 1], [0], [[1, 0]]),
    (FIRST, [[1], [0]], [1, 0], [0], [[1, 0], [1, 0]]),
    (FIRST, [[1], [0]], [1, 0], [0], [[0, 1], [1, 0]]),
    (FIRST, [[1], [0]], [1, 0], [0], [[1, 0], [0, 1], [0, 1]]),
    (FIRST, [[1, 0], [0, 1]], [1, 0], [1], [[1, 0]]),
    (FIRST, [[1, 0], [0, 1]], [1, 0], [1, 0], [[1, 0]]),
    (FIRST, [[1], [0], [0]], [1, 1, 0], [0], [[2, 0, 1]]),
    (ENDS, [[1, 1], [1, 0], [0, 1]], ["alto", "medio", "basso"], [1], [[1, 2, 0]]),
]


def draw_experiments(rng: np.random.Generator) -> Iterator[Case]:
    for model, X, y, columns, orders in SMALL:
        yield model, np.array(X), np.array(y), columns, orders
    shapes = [(4, 2), (5, 3), (6, 1), (7, 3), (9, 4), (12, 5), (20, 3), (30, 2), (50, 6)]
    for (rows, width), model in zip(shapes, [FIRST, MAJORITY, ENDS] * 3, strict=True):
        table = rng.normal(size=(rows, width)).round(1)
        labels = model(table + rng.normal(0, 0.6, table.shape))
        group = rng.choice(width, rng.integers(1, width + 1), replace=False).tolist()
        shuffles = [rng.permutation(rows).tolist() for _ in range(rng.integers(1, 6))]
        yield model, table, labels, group, shuffles


def draw_shuffles(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([[1], [2], [3]]), [0], [1, 2, 0]
    yield np.array([[1, 2], [3, 4]]), [1], [1, 0]
    yield np.array([[1, 2], [3, 4]]), [1, 0], [1, 0]
    yield np.array([[1, 2], [3, 4]]), [0], [0, 1]
    for _, X, _, columns, orders in list(draw_experiments(rng))[len(SMALL) :]:
        yield X, columns, orders[0]


def without_columns(case: Case) -> Case:
    model, X, y, _, orders = case
    return model, X, y, orders
