"""Where each card of a tree goes, and which subtrees are folded so that the rest can be read.

A card and the label of the branch above it share a slot. Slots of one depth share a row and never
meet, and edges run only in the gaps between rows: so nothing overlaps.
"""

import heapq
from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import count, zip_longest

from course_lib.display.drawing.cards import BRANCH, STEM, Cards, NodeCard
from course_lib.trees.node import Node

SIBLING_GAP, EDGE_ROOM, MARGIN = 10, 17, 4
MOST_BRANCHES = 40

# The branches drawn under each opened node. An internal node that is not here is folded.
Opened = dict[Node, list[int]]


@dataclass(eq=False)
class Slot:
    """`node` is None on the card that stands for the branches left out. `x` is the centre."""

    node: Node | None
    card: NodeCard
    label: list[str]
    folded: bool
    parent: "Slot | None" = field(default=None, repr=False)
    children: list["Slot"] = field(default_factory=list, repr=False)
    x: float = 0
    top: float = 0
    turn: float = 0

    @property
    def width(self) -> float:
        return max([self.card.width, *map(BRANCH.width, self.label)])

    @property
    def label_height(self) -> float:
        return len(self.label) * BRANCH.line_height


@dataclass(frozen=True)
class Layout:
    """Slots row by row, left to right."""

    slots: list[Slot]
    width: float
    height: float

    @property
    def is_folded(self) -> bool:
        return any(slot.folded for slot in self.slots)


def fitted(
    cards: Cards, width: float, height: float, max_depth: int | None, first: Collection[Node]
) -> Layout:
    """Open nodes while the drawing fits: those in `first`, then the shallow, then the populous.

    Once a node has had to stay folded, smaller ones further down stay so too, lest the picture
    fill with trifles. The root is opened even if it does not fit.
    """
    opened: Opened = {}
    layout = arranged(cards, opened)
    refused: list[tuple[int, float]] = []
    arrival = count()
    waiting = [(False, 0, 0.0, next(arrival), cards.tree.root)]
    while waiting:
        is_ordinary, depth, _, _, node = heapq.heappop(waiting)
        size = node.size or 0
        is_minor = is_ordinary and any(depth > d and size <= s for d, s in refused)
        if node.is_leaf or depth == max_depth or is_minor:
            continue
        for branches in _selections(node, first):
            attempt = arranged(cards, opened | {node: branches})
            if attempt.width <= width and attempt.height <= height:
                break
        else:
            if depth > 0:
                refused.append((depth, size))
                continue
        layout, opened[node] = attempt, branches
        for child in (node.children[branch] for branch in branches):
            rank = (child not in first, depth + 1, -(child.size or 0), next(arrival))
            heapq.heappush(waiting, (*rank, child))
    return layout


def _selections(node: Node, first: Collection[Node]) -> list[list[int]]:
    """All the branches, then fewer and fewer of them, leaving out at least two."""
    total = len(node.children)
    ranked = sorted(range(total), key=lambda branch: node.children[branch] not in first)
    sizes = [total] if total <= MOST_BRANCHES else []
    sizes += range(min(total - 2, MOST_BRANCHES // 2), 1, -1)
    return [sorted(ranked[:size]) for size in sizes]


def arranged(cards: Cards, opened: Opened) -> Layout:
    rows = _rows(cards, opened)
    slots = [slot for row in rows for slot in row]
    width = _spread(slots)
    bottom = MARGIN + rows[0][0].card.height
    rows[0][0].top = MARGIN
    for row in rows[1:]:
        top = bottom + EDGE_ROOM + max(slot.label_height for slot in row) + STEM
        for slot in row:
            slot.top, slot.turn = top, bottom + EDGE_ROOM / 2
        bottom = top + max(slot.card.height for slot in row)
    return Layout(slots, width, bottom + MARGIN)


def _rows(cards: Cards, opened: Opened) -> list[list[Slot]]:
    def slot_for(node: Node, label: list[str], parent: Slot | None) -> Slot:
        folded = not node.is_leaf and node not in opened
        return Slot(node, cards.of(node, folded), label, folded, parent)

    rows = [[slot_for(cards.tree.root, [], None)]]
    while rows[-1]:
        for slot in rows[-1]:
            if (node := slot.node) is None or node not in opened:
                continue
            slot.children = [
                slot_for(node.children[branch], cards.branch_label(node, branch), slot)
                for branch in opened[node]
            ]
            if left_out := len(node.children) - len(opened[node]):
                slot.children.append(Slot(None, cards.other_branches(left_out), [], True, slot))
        rows.append([child for slot in rows[-1] for child in slot.children])
    return rows[:-1]


def _spread(slots: list[Slot]) -> float:
    """Pack sibling subtrees as close as their outlines allow, centre parents, return the width."""
    # An outline holds a subtree's (left, right) edge at each depth, measured from its root.
    outlines: dict[Slot, list[tuple[float, float]]] = {}
    for slot in reversed(slots):
        packed: list[tuple[float, float]] = []
        for child in slot.children:
            outline = outlines.pop(child)
            facing = zip(packed, outline, strict=False)
            child.x = max((old[1] - new[0] + SIBLING_GAP for old, new in facing), default=0)
            moved = [(left + child.x, right + child.x) for left, right in outline]
            packed = [((old or new)[0], (new or old)[1]) for old, new in zip_longest(packed, moved)]
        middle = slot.children[-1].x / 2 if slot.children else 0
        # A nearly central branch is made exactly central, or its edge would have a kink.
        middle = next((c.x for c in slot.children if abs(c.x - middle) < 12), middle)
        for child in slot.children:
            child.x -= middle
        below = [(left - middle, right - middle) for left, right in packed]
        outlines[slot] = [(-slot.width / 2, slot.width / 2), *below]
    lefts, rights = zip(*outlines[slots[0]], strict=True)
    for slot in slots:
        slot.x += slot.parent.x if slot.parent else MARGIN - min(lefts)
    return max(rights) - min(lefts) + 2 * MARGIN
