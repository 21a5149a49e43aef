"""R(T) as a count of errors, the strength of a link, pruning at one α, and the whole sequence.

It prunes from the leaves up, as the statement does, and course_lib.trees by the weakest link.
The two stay apart, so that a test can check each against the other.
"""

from collections.abc import Callable

from course_lib.checks.kinds import Number
from course_lib.trees.dictionaries import SIDES, DictTree, inner_nodes, is_leaf, leaves

from .trees import as_leaf

Measure = Callable[[DictTree], float]
Prices = list[tuple[float, float]]
NUMBER = Number()


def rows(node: DictTree) -> int:
    return int(sum(node["conteggi"].values()))


def own_errors(node: DictTree) -> int:
    return rows(node) - int(max(node["conteggi"].values()))


def errors(tree: DictTree) -> int:
    return sum(map(own_errors, leaves(tree)))


def saving(node: DictTree) -> int:
    return own_errors(node) - errors(node)


def strength(node: DictTree) -> float:
    return saving(node) / (len(leaves(node)) - 1)


def per_leaf(node: DictTree) -> float:
    return saving(node) / len(leaves(node))


def pruned_where(
    tree: DictTree,
    is_cut: Callable[[DictTree], bool],
    leaf: Callable[[DictTree], DictTree] = as_leaf,
) -> DictTree:
    """From the leaves up: `is_cut` sees a node whose children are already pruned."""
    if is_leaf(tree):
        return tree
    node = tree | {side: pruned_where(tree[side], is_cut, leaf) for side in SIDES}
    return leaf(node) if is_cut(node) else node


def pruned(tree: DictTree, alpha: float, measure: Measure = strength) -> DictTree:
    return pruned_where(tree, lambda node: measure(node) <= alpha)


def pruned_from_the_top(tree: DictTree, alpha: float) -> DictTree:
    if is_leaf(tree) or strength(tree) <= alpha:
        return as_leaf(tree)
    return tree | {side: pruned_from_the_top(tree[side], alpha) for side in SIDES}


def sequence(
    tree: DictTree, pick: Callable[..., float] = min, measure: Measure = strength
) -> Prices:
    steps: Prices = []
    alpha = 0.0
    while True:
        tree = pruned(tree, alpha, measure)
        steps.append((alpha, len(leaves(tree))))
        if is_leaf(tree):
            return steps
        alpha = pick(map(measure, inner_nodes(tree)))
