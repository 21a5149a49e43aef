"""The rules of ID3, and which of them a tree breaks. Any way of breaking a tie keeps to them."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

from course_lib.trees.dictionaries import DictTree, is_leaf, leaf
from course_lib.trees.impurity import decrease

from ..shared.nodes import most_frequent
from .cases import LevelsByColumn, Row, having

TIE = 1e-9


def entropy(labels: list[str]) -> float:
    """In plain Python: on these few rows NumPy's is several times slower."""
    shares = [labels.count(label) / len(labels) for label in dict.fromkeys(labels)]
    return -sum([share * math.log2(share) for share in shares])


def gains(rows: Sequence[Row], target: str, used: Sequence[str]) -> dict[str, float]:
    """The gain of each feature that may still be asked."""
    parent = entropy([row[target] for row in rows])

    def gain(feature: str) -> float:
        children = defaultdict(list)
        for row in rows:
            children[row[feature]].append(row[target])
        weights = [len(child) / len(rows) for child in children.values()]
        return decrease(parent, weights, map(entropy, children.values()))

    return {name: gain(name) for name in rows[0] if name not in (target, *used)}


def best(scores: dict[str, float]) -> list[str]:
    top = max(scores.values())
    return [name for name, score in scores.items() if score >= top - TIE]


def majorities(rows: Sequence[Row], target: str) -> list[str]:
    return most_frequent(row[target] for row in rows)


def is_pure(rows: Sequence[Row], column: str) -> bool:
    return len({row[column] for row in rows}) == 1


def grow(rows: Sequence[Row], target: str, levels: LevelsByColumn, used: Sequence[str]) -> DictTree:
    label = majorities(rows, target)[0]
    if is_pure(rows, target) or not (scores := gains(rows, target, used)):
        return leaf(label)
    feature = best(scores)[0]
    branches = {
        level: grow(part, target, levels, [*used, feature]) if part else leaf(label)
        for level in levels[feature]
        for part in [having(rows, feature, level)]
    }
    return {"feature": feature, "classe": label, "rami": branches}


def faults(
    tree: DictTree, rows: Sequence[Row], target: str, levels: LevelsByColumn, used: Sequence[str]
) -> Iterator[str]:
    """The id of each rule that is broken, from the root down."""
    allowed = majorities(rows, target)
    if tree["classe"] not in allowed:
        yield "not-the-majority"
    if is_pure(rows, target):
        if not is_leaf(tree):
            yield "pure-node-split"
        return
    scores = gains(rows, target, used)
    if is_leaf(tree):
        # Features on which all the rows agree cannot change a prediction: stopping is right too.
        if not all(is_pure(rows, name) for name in scores):
            yield "stops-early" if max(scores.values()) > TIE else "stops-on-zero-gain"
        return
    feature = tree["feature"]
    if feature not in scores:
        yield "target-offered" if feature == target else "feature-reused"
        return
    if feature not in best(scores):
        yield "not-the-best"
    if set(tree["rami"]) != set(levels[feature]):
        yield "branch-missing"
    for level, child in tree["rami"].items():
        if part := having(rows, feature, level):
            yield from faults(child, part, target, levels, [*used, feature])
        elif not is_leaf(child) or child["classe"] not in allowed:
            yield "empty-branch"
