"""A tree of nested dictionaries, read as its leaves and the conditions that lead to each."""

from typing import Any, NamedTuple

from course_lib.trees.dictionaries import DictTree, is_leaf

Condition = tuple[str, str, float]
"""A feature, "<=" or ">", and a threshold."""


class LeafPath(NamedTuple):
    conditions: tuple[Condition, ...]
    label: Any


def paths_of(tree: DictTree, above: tuple[Condition, ...] = ()) -> list[LeafPath]:
    if is_leaf(tree):
        return [LeafPath(above, tree["classe"])]
    feature, threshold = tree["feature"], tree["soglia"]
    return [
        *paths_of(tree["sinistra"], (*above, (feature, "<=", threshold))),
        *paths_of(tree["destra"], (*above, (feature, ">", threshold))),
    ]
