"""The bookkeeping that makes cost_complexity.py fast. It adds no idea, and can be skipped."""

from collections.abc import Callable

import numpy as np

from course_lib.trees.node import Node
from course_lib.trees.ties import ROUNDING


class ShrinkingTree:
    """R(t), R(T_t) and leaves(T_t) of every node, kept up to date while nodes collapse.

    A collapse changes only the nodes above it. The arrays list parents first, so the nodes from t
    up to `end[t]` are the branch T_t. The nodes themselves are never modified.
    """

    def __init__(self, root: Node, node_cost: Callable[[Node], float]) -> None:
        self._nodes = nodes = [node for node, _ in root.walk()]
        self._is_inner = np.array([not node.is_leaf for node in nodes])
        self._as_leaf = np.array([node_cost(node) for node in nodes])
        self._as_branch = self._as_leaf.copy()
        self._leaves = np.ones(len(nodes))
        self._end = np.arange(len(nodes)) + 1
        position = {node: t for t, node in enumerate(nodes)}
        for t in np.flatnonzero(self._is_inner)[::-1]:
            children = [position[child] for child in nodes[t].children]
            self._as_branch[t] = self._as_branch[children].sum()
            self._leaves[t] = self._leaves[children].sum()
            self._end[t] = self._end[children[-1]]

    @property
    def cost(self) -> float:
        return float(self._as_branch[0])

    @property
    def n_leaves(self) -> int:
        return int(self._leaves[0])

    @property
    def is_leaf(self) -> bool:
        return not self._is_inner[0]

    def lowest_link_strength(self) -> float:
        links = self._is_inner & (self._leaves > 1)
        return float(np.min((self._as_leaf - self._as_branch)[links] / (self._leaves[links] - 1)))

    def collapse_links_up_to(self, alpha: float) -> tuple[Node, ...]:
        """Make a leaf of each node whose link strength is at most `alpha`, and return those."""
        saving, price = self._as_leaf - self._as_branch, alpha * (self._leaves - 1)
        collapsed = []
        for t in np.flatnonzero(self._is_inner & (saving <= price + ROUNDING * self._as_leaf)):
            if self._is_inner[t]:  # unless it has just gone with an ancestor
                self._collapse(int(t))
                collapsed.append(self._nodes[t])
        return tuple(collapsed)

    def _collapse(self, t: int) -> None:
        self_and_above = np.flatnonzero(self._end[: t + 1] > t)
        self._as_branch[self_and_above] += self._as_leaf[t] - self._as_branch[t]
        self._leaves[self_and_above] -= self._leaves[t] - 1
        self._is_inner[t : self._end[t]] = False
