"""Dictionary trees with class counts: how to build them and draw them."""

from typing import Any

import numpy as np

from course_lib.trees.dictionaries import DictTree, leaves

LeafCounts = tuple[Any, ...]
"""A leaf's counts, such as (3, 1), or a pair of subtrees written so."""

CLASSES = "ABCD"


def as_leaf(node: DictTree) -> DictTree:
    counts = node["conteggi"]
    return {"classe": max(counts, key=counts.get), "conteggi": counts}


def built(shape: LeafCounts, first: int = 1) -> DictTree:
    """The tree with these leaves, which stand for the values `first`, `first` + 1… of feature 0."""
    if not isinstance(shape[0], tuple):
        return as_leaf({"conteggi": dict(zip(CLASSES, shape, strict=False))})
    left = built(shape[0], first)
    after = first + len(leaves(left))
    right = built(shape[1], after)
    counts = {name: n + right["conteggi"][name] for name, n in left["conteggi"].items()}
    return {
        "feature": 0,
        "soglia": after - 0.5,
        "conteggi": counts,
        "sinistra": left,
        "destra": right,
    }


def drawn(rng: np.random.Generator, size: int, classes: int) -> LeafCounts:
    if size == 1:
        counts = rng.integers(0, 4, classes)
        counts[rng.integers(classes)] += rng.integers(1, 12)
        return tuple(counts.tolist())
    left = int(rng.integers(1, size))
    return drawn(rng, left, classes), drawn(rng, size - left, classes)


def has_tied_majority(node: DictTree) -> bool:
    counts = list(node["conteggi"].values())
    return counts.count(max(counts)) > 1
