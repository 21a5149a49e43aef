"""The one way to grow a tree. CART, ID3 and C4.5 differ only in how they `choose`."""

import heapq
from collections.abc import Callable
from itertools import count
from typing import NamedTuple

from course_lib.trees.node import Node, Split, Stop
from course_lib.trees.sample import Sample


class ScoredSplit(NamedTuple):
    """A split, and the impurity that it removes from its node."""

    split: Split
    gain: float


# Given a leaf, its rows and its depth: how to split it, or why not.
Chooser = Callable[[Node, Sample, int], ScoredSplit | Stop]


def grow(sample: Sample, choose: Chooser, max_leaves: int | None = None) -> Node:
    """Start from one leaf, and split leaves until each has a reason to stop.

    This is the textbook recursion with its pending calls in a queue, so that no depth is too great
    for Python. The leaf with most to gain goes first, which matters only under `max_leaves`.
    """
    queue: list[tuple[float, int, Node, Sample, int, Split]] = []
    age = count()

    def consider(leaf: Node, rows: Sample, depth: int) -> None:
        choice = choose(leaf, rows, depth) if len(rows) else Stop.EMPTY
        if isinstance(choice, Stop):
            leaf.stop = choice
        else:
            # Ten digits, so that gains which differ only by rounding tie: the older leaf wins.
            priority = float(f"{choice.gain * rows.weights.sum():.9e}")
            heapq.heappush(queue, (-priority, next(age), leaf, rows, depth, choice.split))

    root, n_leaves = sample.leaf(), 1
    consider(root, sample, 0)
    while queue:
        _, _, node, rows, depth, split = heapq.heappop(queue)
        parts = rows.divide(split)
        if max_leaves is not None and n_leaves + len(parts) - 1 > max_leaves:
            node.stop = Stop.MAX_LEAVES
            continue
        node.split, node.children = split, [part.leaf(node) for part in parts]
        n_leaves += len(parts) - 1
        for child, part in zip(node.children, parts, strict=True):
            consider(child, part, depth + 1)
    return root
