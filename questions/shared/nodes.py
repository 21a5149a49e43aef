"""Nodes and splits as arrays of labels: how to draw them, and how to count them."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from course_lib.trees import impurity

Array = NDArray[Any]
ParentAndChildren = tuple[Array, list[Array]]
Measure = Callable[[Array], float]

# Some differ only in case or share a start, so that no shortcut on the text passes.
WORDS = ("bug", "informazione", "reclamo", "Bug", "rimborso", "info", "sì", "no", "1", "10")


def counts(y: Array) -> NDArray[np.float64]:
    return np.array(list(Counter(np.asarray(y).tolist()).values()), dtype=float)


def most_frequent(labels: Iterable[Any]) -> list[Any]:
    """The labels that tie for the highest count, in the order in which they first occur."""
    counted = Counter(labels)
    most = max(counted.values())
    return [label for label, rows in counted.items() if rows == most]


def gini(y: Array) -> float:
    return float(impurity.gini(counts(y)))


def entropy(y: Array) -> float:
    return float(impurity.entropy(counts(y)))


def misclassification(y: Array) -> float:
    return float(impurity.misclassification(counts(y)))


def node(*class_counts: int, labels: Sequence[object] | Array | None = None) -> Array:
    """A node with these many rows of class 0, 1, … or of each of `labels`."""
    classes = np.arange(len(class_counts)) if labels is None else np.asarray(labels)
    return np.repeat(classes[: len(class_counts)], class_counts)


def split(*children: Sequence[int], labels: Sequence[object] | None = None) -> ParentAndChildren:
    """A parent and its children, from each child's class counts."""
    return node(*np.sum(children, axis=0), labels=labels), [
        node(*child, labels=labels) for child in children
    ]


def draw_classes(rng: np.random.Generator, how_many: int) -> Array:
    """Class labels in one of the spellings that the statements allow."""
    spelling = rng.choice(["from zero", "from zero", "any integers", "text", "text from pandas"])
    if spelling == "from zero":
        return np.arange(how_many)
    if spelling == "any integers":
        return rng.choice(np.arange(-20, 1000), how_many, replace=False)
    words = [*rng.permutation(WORDS).tolist(), *(f"classe {k}" for k in range(how_many))]
    return np.array(words[:how_many], dtype=str if spelling == "text" else object)


def draw_node(rng: np.random.Generator, rows: int, classes: int) -> Array:
    """A shuffled node in which every class occurs, from evenly mixed to very lopsided."""
    shares = rng.dirichlet(np.full(classes, rng.choice([0.3, 1.0, 20.0])))
    class_counts = 1 + rng.multinomial(rows - classes, shares)
    return rng.permutation(node(*class_counts, labels=draw_classes(rng, classes)))


def draw_split(
    rng: np.random.Generator, rows: int, classes: int, branches: int
) -> ParentAndChildren:
    """Uneven children that tell something of the class. Some may come out empty."""
    parent = draw_node(rng, rows, classes)
    codes = np.unique(parent, return_inverse=True)[1]
    by_chance = rng.choice(branches, rows, p=rng.dirichlet(np.full(branches, 2.0)))
    by_class = rng.integers(branches, size=classes)[codes]
    branch = np.where(rng.random(rows) < rng.uniform(0.1, 0.8), by_class, by_chance)
    return parent, [parent[branch == k] for k in range(branches)]


def draw_splits(rng: np.random.Generator) -> Iterator[ParentAndChildren]:
    """The domain of the exercises on splits: a parent that is not empty, and any children."""
    yield split((1, 0), (1, 1))
    yield split((1, 1), (1, 0))
    yield split((1, 0), (0, 1))
    yield split((1, 1), (1, 1))
    yield split((2, 0), (1, 0))
    yield split((3, 1), (0, 1))
    yield split((1, 0), (1, 0), (0, 1))
    yield split((1, 0), (0, 1), (1, 1))
    yield split((1, 1))
    yield split((1, 0))
    yield split((2, 1), (0, 0))
    yield split((1, 0), (0, 0), (0, 1))
    yield split((0, 0), (2, 1), (0, 1))
    yield split((2, 0), (1, 1), (0, 0))
    yield split((80, 10), (1, 9))
    yield split((1, 0, 0), (0, 1, 1), labels=WORDS)
    yield split((int(rng.integers(1500, 2000)), 3), (0, 1))
    for branches in (2, 2, 2, 2, 2, 2, 3, 3, 4, 5, 7, 12):
        yield draw_split(rng, int(rng.integers(12, 80)), int(rng.integers(2, 6)), branches)
    yield draw_split(rng, 600, 40, 2)
    yield draw_split(rng, 300, 3, 30)
    parent = draw_node(rng, 110, 2)
    yield parent, np.split(parent.copy(), len(parent))
    yield split((50, 49), (49, 50))


def sizes(children: Sequence[Array]) -> NDArray[np.float64]:
    return np.array([len(child) for child in children], dtype=float)


def gain(parent: Array, children: Sequence[Array], measure: Measure) -> float:
    weights = sizes(children) / len(parent)
    return float(impurity.decrease(measure(parent), weights, map(measure, children)))


def weighted_impurity(children: Sequence[Array], measure: Measure) -> float:
    return float(impurity.shares(sizes(children)) @ [measure(child) for child in children])


def has_empty(children: Sequence[Array]) -> bool:
    return not all(map(len, children))


def separates_nothing(children: Sequence[Array]) -> bool:
    return np.count_nonzero(sizes(children)) == 1


TICKET_SPLITS = {"chat": split((60, 0), (20, 20)), "allegato": split((80, 10), (0, 10))}
