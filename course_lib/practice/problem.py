"""A problem as plain data: what is given, what is asked, and how it is worked out."""

import hashlib
from dataclasses import dataclass

from course_lib.practice.answers import TypedQuestion
from course_lib.practice.arithmetic import Calculation, Counts
from course_lib.trees.node import Node, Tree


@dataclass(frozen=True)
class PrintedTable:
    """The first cell of each row is its heading."""

    header: tuple[str, ...]
    rows: tuple[tuple[str | int, ...], ...]


@dataclass(frozen=True)
class Step:
    text: str
    calculations: tuple[Calculation, ...] = ()


@dataclass(frozen=True)
class Problem:
    """`numbers` is the data without the story around it, for telling two problems apart."""

    statement: str
    data: PrintedTable | Tree
    answers: tuple[TypedQuestion, ...]
    steps: tuple[Step, ...]
    numbers: tuple[object, ...]

    @property
    def is_for_homework(self) -> bool:
        """True of half the problems: the question bank draws from these, the gym from the rest.

        A private seed alone would not keep them apart, since some kinds have only a few hundred.
        """
        return hashlib.sha256(repr(self.numbers).encode()).digest()[0] < 128


def node_names(tree: Tree) -> dict[Node, str]:
    """t1, t2 and so on: level by level, from left to right."""
    by_depth = sorted(tree.root.walk(), key=lambda node_and_depth: node_and_depth[1])
    return {node: f"t{position}" for position, (node, _) in enumerate(by_depth, start=1)}


def whole_counts(node: Node) -> Counts:
    assert node.counts is not None
    return tuple(map(int, node.counts.tolist()))
