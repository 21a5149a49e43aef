"""Painting a tree whose layout is settled."""

from collections.abc import Hashable
from typing import Any

import numpy as np

from course_lib.display.common.classes import class_colour, class_marker, tint
from course_lib.display.common.style import GREY, INK, RED, SKY, YELLOW
from course_lib.display.drawing import cards
from course_lib.display.drawing.cards import BRANCH, DETAIL, NodeCard, Tally
from course_lib.display.drawing.layout import Slot
from course_lib.display.drawing.lettering import Font
from course_lib.display.drawing.panel import TEXT_GAP, TITLE, Panel, Subject
from course_lib.display.drawing.sketch import Sketch, box, elbow, marker

OUTLINE, EDGE = "#A8A8A8", "#8C8C8C"
CORNER, MARKER_SIZE, THICK = 4, 6, 2.2


def paint_panel(sketch: Sketch, panel: Panel, left: float, top: float) -> None:
    subject, layout = panel.subject, panel.layout
    sketch.origin = (left + panel.width / 2, top)
    _write_lines(sketch, 0, 0, panel.title, TITLE)
    below = panel.title_height + layout.height + TEXT_GAP
    _write_lines(sketch, 0, below, panel.caption, DETAIL)

    sketch.origin = (left + (panel.width - layout.width) / 2, top + panel.title_height)
    falling: set[Slot] = set()
    for slot in layout.slots:
        if slot.parent and (slot.parent.node in subject.to_prune or slot.parent in falling):
            falling.add(slot)
    path = set(subject.path)
    for slot in sorted(layout.slots, key=lambda slot: slot.node in path):
        _paint_edge(sketch, slot, slot.node in path, slot in falling)
    colours = _leaf_colours(subject)
    for slot in layout.slots:
        fill, edge, line = "white", OUTLINE, 1.0
        if slot.folded:
            fill, edge = "#F4F4F4", GREY
        elif slot.node is not None and slot.node.is_leaf:
            fill, edge = colours[slot.node.prediction]
        if slot.node in subject.to_prune:
            edge, line = RED, THICK
        elif slot.node in path or slot.node in subject.just_split:
            edge, line = INK, THICK
        card = slot.card
        frame = box(slot.x - card.width / 2, slot.top, card.width, card.height, CORNER)
        sketch.shape(frame, fill, edge, line, dashed=slot.folded)
        _paint_contents(sketch, card, slot.x, slot.top)
        if slot in falling:
            sketch.shape(frame, (1, 1, 1, 0.6), (1, 1, 1, 0.6), 1.5)


def paint_tallies(sketch: Sketch, row: list[Tally], x: float, top: float, gap: float) -> None:
    """One line of class markers, each with its text, centred on x."""
    x -= cards.row_width(row, gap) / 2
    for tally in row:
        symbol = marker(class_marker(tally.index), x + MARKER_SIZE / 2, top + 5.7, MARKER_SIZE)
        sketch.shape(symbol, class_colour(tally.index), (0, 0, 0, 0.35), 0.4)
        sketch.write(x + cards.MARKER_ROOM, top, tally.text, DETAIL, "left")
        x += tally.width + gap


def _leaf_colours(subject: Subject) -> dict[Hashable, tuple[Any, Any]]:
    """Fill and outline for each prediction: the class's colour, or darker for a higher value."""
    tree = subject.tree
    if tree.classes is not None:
        colours = map(class_colour, range(len(tree.classes)))
        return {name: (tint(c, 0.16), c) for name, c in zip(tree.classes, colours, strict=True)}
    values: list[Any] = [leaf.prediction for leaf in tree.root.leaves()]
    strengths = np.interp(values, [min(values), max(values)], [0.08, 0.7])
    return {v: (tint(SKY, s), class_colour(0)) for v, s in zip(values, strengths, strict=True)}


def _paint_edge(sketch: Sketch, slot: Slot, taken: bool, falling: bool) -> None:
    if (parent := slot.parent) is None:
        return
    colour, line = (INK, THICK) if taken else (RED, 1.2) if falling else (EDGE, 1.0)
    start = (parent.x, parent.top + parent.card.height)
    sketch.shape(elbow(start, slot.turn, (slot.x, slot.top)), "none", colour, line, falling)
    if slot.label:
        top = slot.top - cards.STEM - slot.label_height
        width = max(map(BRANCH.width, slot.label)) + 5
        backing = box(slot.x - width / 2, top, width, slot.label_height, 3)
        sketch.shape(backing, tint(YELLOW, 0.6) if taken else "white")
        _write_lines(sketch, slot.x, top, slot.label, BRANCH)


def _paint_contents(sketch: Sketch, card: NodeCard, x: float, top: float) -> None:
    top = _write_lines(sketch, x, top + 0.75 * cards.PADDING, card.title, card.font)
    if card.shares:
        width = card.width - 2 * cards.PADDING
        left = x - width / 2
        for index, share in card.shares:
            sketch.shape(box(left, top + 2, share * width, cards.BAR_HEIGHT), class_colour(index))
            left += share * width
        top += cards.BAR_ROOM
    for row in card.tallies:
        paint_tallies(sketch, row, x, top, cards.TALLY_GAP)
        top += DETAIL.line_height
    _write_lines(sketch, x, top, card.details, DETAIL)


def _write_lines(sketch: Sketch, x: float, top: float, lines: list[str], font: Font) -> float:
    """Centred lines; returns where they end."""
    for line in lines:
        sketch.write(x, top, line, font, "center")
        top += font.line_height
    return top
