"""Cost-complexity pruning: the smallest subtree T that minimises R(T) + α · leaves(T).

R(T) adds up the leaves' costs, each weighted by its share of the rows. A leaf's cost is its
impurity (as in scikit-learn) or its misclassification rate (as in Breiman's book and in rpart).
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile

import numpy as np

from course_lib.trees.impurity import misclassification
from course_lib.trees.inputs.parameters import require_one_of
from course_lib.trees.node import Node, Tree
from course_lib.trees.pruning.shrinking_tree import ShrinkingTree
from course_lib.trees.ties import ROUNDING

COSTS = ("impurity", "misclassification")


def node_cost(tree: Tree, node: Node, cost: str = "impurity") -> float:
    """R(t): what the node would add to R(T) as a leaf."""
    require_one_of("cost", cost, COSTS)
    if cost == "misclassification":
        if node.counts is None:
            raise ValueError("Il costo 'misclassification' richiede le frequenze delle classi.")
        return _weight(node) / _weight(tree.root) * float(misclassification(node.counts))
    if node.impurity is None or not np.isfinite(node.impurity):
        raise ValueError("Il costo 'impurity' richiede l'impurità di ogni nodo.")
    return _weight(node) / _weight(tree.root) * node.impurity


def tree_cost(tree: Tree, cost: str = "impurity", node: Node | None = None) -> float:
    """R(T); or R(T_t), the cost of the leaves under one node."""
    return sum(node_cost(tree, leaf, cost) for leaf in (node or tree.root).leaves())


def link_strength(tree: Tree, node: Node, cost: str = "impurity") -> float:
    """g(t) = (R(t) − R(T_t)) / (leaves(T_t) − 1): what a branch saves for each leaf it adds."""
    if len(node.leaves()) < 2:
        raise ValueError("g(t) è definita solo per un nodo che ha sotto di sé almeno due foglie.")
    return (node_cost(tree, node, cost) - tree_cost(tree, cost, node)) / (len(node.leaves()) - 1)


def _weakest_link_steps(tree: Tree, cost: str) -> Iterator["PruningStep"]:
    """Raise α to the lowest `link_strength`, collapse the nodes that have it, and repeat."""
    current = ShrinkingTree(tree.root, lambda node: node_cost(tree, node, cost))
    alpha = 0.0
    collapsed_at: dict[Node, float] = {}
    while True:
        collapsed = current.collapse_links_up_to(alpha)
        collapsed_at |= dict.fromkeys(collapsed, alpha)
        yield PruningStep(alpha, current.cost, current.n_leaves, collapsed, tree, collapsed_at)
        if current.is_leaf:
            return
        alpha = current.lowest_link_strength()


@dataclass(frozen=True, eq=False)
class PruningStep:
    """The best subtree from this `alpha` up to the next step's. `cost` is its R(T).

    `collapsed` holds the nodes of `full_tree` that become leaves at this step.
    """

    alpha: float
    cost: float
    n_leaves: int
    collapsed: tuple[Node, ...] = field(repr=False)
    full_tree: Tree = field(repr=False)
    _collapsed_at: dict[Node, float] = field(repr=False)

    @cached_property
    def tree(self) -> Tree:
        """The subtree, as a copy. It is built on request, since a path can be very long."""
        so_far = [node for node, alpha in self._collapsed_at.items() if alpha <= self.alpha]
        return self.full_tree.cut(so_far)


def cost_complexity_path(tree: Tree, cost: str = "impurity") -> list[PruningStep]:
    """The nested best subtrees, from α = 0 to the root alone, with α strictly increasing.

    Links that tie collapse in the same step. The first step, at α = 0, drops the branches that
    save nothing.
    """
    return list(_weakest_link_steps(tree, cost))


def cost_complexity_prune(tree: Tree, alpha: float, cost: str = "impurity") -> Tree:
    """The smallest subtree that minimises R(T) + α · leaves(T), as a copy."""
    if not alpha >= 0:
        raise ValueError(f"alpha deve essere un numero da 0 in su, non {alpha!r}.")
    steps = _weakest_link_steps(tree, cost)
    *_, last = takewhile(lambda step: step.alpha <= alpha * (1 + ROUNDING), steps)
    return last.tree


def _weight(node: Node) -> float:
    if node.counts is not None:
        return float(node.counts.sum())
    if node.size is None:
        raise ValueError("Per potare serve sapere quanti esempi arrivano in ogni nodo.")
    return node.size
