"""Random trees of a given shape, for the problems that start from a grown tree."""

from random import Random

import numpy as np

from course_lib.practice.arithmetic import Calculation, Counts
from course_lib.practice.kinds import splits
from course_lib.practice.problem import node_names, whole_counts
from course_lib.practice.stories import Story
from course_lib.trees.node import Node, Tree

Shape = tuple["Shape", ...]
"""A leaf is (), and any other node the pair of its children."""

EXAMPLES = 200
LEAF_STEP, SMALLEST_LEAF = 5, 20
COST = "misclassification"


def grow(rng: Random, story: Story, shape: Shape, leaves: int) -> Tree:
    """Leaves hold multiples of five rows, no node is pure or tied, and every fork saves errors."""
    while True:
        steps = splits.parts(rng, EXAMPLES // LEAF_STEP, leaves, SMALLEST_LEAF // LEAF_STEP)
        counts = list(splits.mixed(rng, [LEAF_STEP * step for step in steps]))
        root = _assembled(rng, story, shape, counts)
        forks = (node for node in root.bottom_up() if not node.is_leaf)
        if all(len(set(whole_counts(node))) == 2 and saving(node) > 0 for node in forks):
            return Tree(root, feature_names=(), classes=story.classes[:2])


def leaves_by_name(tree: Tree, node: Node) -> list[Node]:
    """The leaves under a node, in the order of their names."""
    return [leaf for leaf in node_names(tree) if leaf in node.leaves()]


def errors(node: Node) -> int:
    return min(whole_counts(node))


def branch_errors(node: Node) -> int:
    return sum(map(errors, node.leaves()))


def saving(node: Node) -> int:
    return errors(node) - branch_errors(node)


def branch_cost_line(label: str, tree: Tree, node: Node) -> Calculation:
    terms = " + ".join(str(errors(leaf)) for leaf in leaves_by_name(tree, node))
    return Calculation(label, f"({terms})/{EXAMPLES}", branch_errors(node) / EXAMPLES)


def introduction(story: Story) -> str:
    first, second, _ = story.classes
    return (
        f"L'albero T è cresciuto su n = {EXAMPLES} {story.examples}. Ogni nodo riporta quanti "
        f"esempi ha di classe «{first}» e quanti di classe «{second}»."
    )


def _assembled(rng: Random, story: Story, shape: Shape, leaves: list[Counts]) -> Node:
    sides = rng.sample(shape, len(shape))
    children = [_assembled(rng, story, side, leaves) for side in sides]
    counts = splits.parent_of(list(map(whole_counts, children))) if children else leaves.pop()
    majority = story.classes[counts.index(max(counts))]
    return Node(majority, sum(counts), np.array(counts, dtype=float), children=children)
