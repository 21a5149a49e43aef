"""R(T) as a count of errors, the strength of a link, pruning at one α, and the whole sequence."""

from collections.abc import Callable

from course_lib.checks.kinds import Number

from ..shared.nested import SIDES, Tree
from .trees import as_leaf, forks, is_leaf, leaves

Measure = Callable[[Tree], float]
Steps = list[tuple[float, float]]
NUMBER = Number()


def rows(node: Tree) -> int:
    return int(sum(node["conteggi"].values()))


def own_errors(node: Tree) -> int:
    return rows(node) - int(max(node["conteggi"].values()))


def errors(tree: Tree) -> int:
    return sum(map(own_errors, leaves(tree)))


def saving(node: Tree) -> int:
    return own_errors(node) - errors(node)


def strength(node: Tree) -> float:
    return saving(node) / (len(leaves(node)) - 1)


def per_leaf(node: Tree) -> float:
    return saving(node) / len(leaves(node))


def pruned_where(
    tree: Tree, falls: Callable[[Tree], bool], leaf: Callable[[Tree], Tree] = as_leaf
) -> Tree:
    """From the leaves up: `falls` sees a node whose children are already pruned."""
    if is_leaf(tree):
        return tree
    node = tree | {side: pruned_where(tree[side], falls, leaf) for side in SIDES}
    return leaf(node) if falls(node) else node


def pruned(tree: Tree, alpha: float, measure: Measure = strength) -> Tree:
    return pruned_where(tree, lambda node: measure(node) <= alpha)


def pruned_from_the_top(tree: Tree, alpha: float) -> Tree:
    if is_leaf(tree) or strength(tree) <= alpha:
        return as_leaf(tree)
    return tree | {side: pruned_from_the_top(tree[side], alpha) for side in SIDES}


def sequence(tree: Tree, pick: Callable[..., float] = min, measure: Measure = strength) -> Steps:
    steps: Steps = []
    alpha = 0.0
    while True:
        tree = pruned(tree, alpha, measure)
        steps.append((alpha, len(leaves(tree))))
        if is_leaf(tree):
            return steps
        alpha = pick(map(measure, forks(tree)))
