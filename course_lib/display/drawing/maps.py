"""Figures of regions: beside their tree, or several in a grid."""

from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from course_lib.display.common.picture import Picture, styled
from course_lib.display.common.style import decimal_commas, panels
from course_lib.display.drawing.panel import Subject, panel
from course_lib.display.drawing.plane import Plane
from course_lib.display.drawing.sheet import SMALLEST_SCALE, WIDEST, sheet
from course_lib.display.drawing.sketch import POINTS_PER_INCH
from course_lib.trees.counts import aligned, with_counts
from course_lib.trees.node import Tree

# The room for a tree beside the plane, in inches.
TREE_WIDTHS, TREE_HEIGHTS = (3.2, 5.0), (3.9, 5.4)


def on_plane(model: Any, X: Any, y: Any, features: Sequence[str] | None) -> tuple[Tree, Plane]:
    tree, frame = aligned(model, X)
    plane = Plane.of(tree, frame, y, features)
    if tree.root.size is None or tree.classes != plane.classes:
        tree = with_counts(tree, frame, y)
    return tree, plane


@styled
def beside(subject: Subject, plane: Plane, sized_for: Tree | None = None) -> Picture:
    """The tree on the left, its regions on the right. `sized_for` keeps a series from jumping."""
    points = POINTS_PER_INCH / SMALLEST_SCALE
    draft = panel(
        Subject(sized_for or subject.tree), TREE_WIDTHS[1] * points, TREE_HEIGHTS[1] * points
    )
    words = 25 * bool(subject.title) + 45 * bool(subject.caption)
    width = min(max((draft.width + 20) / POINTS_PER_INCH, TREE_WIDTHS[0]), TREE_WIDTHS[1])
    height = min(
        max((draft.height + words + 45) / POINTS_PER_INCH, TREE_HEIGHTS[0]), TREE_HEIGHTS[1]
    )
    figure = Figure(figsize=(min(WIDEST, width + 5.2), height), layout="constrained")
    cells = figure.add_gridspec(1, 2, width_ratios=(width, figure.get_figwidth() - width))
    left, right = figure.add_subfigure(cells[0]), figure.add_subfigure(cells[1])
    ax = right.subplots()
    plane.paint(ax, subject.tree, subject.just_split, subject.to_prune)
    add_key(right, ax, plane)
    drawn = sheet([subject], left.subplots(), legend=False)
    return Picture(figure, f"A sinistra: {drawn.alt} A destra: {plane.described(subject.tree, 0)}")


@styled
def grid(subjects: Sequence[Subject], plane: Plane) -> Picture:
    columns = 2 if len(subjects) == 4 else min(3, len(subjects))
    rows = -(-len(subjects) // columns)
    size = ({1: 6.4, 2: 8.2, 3: WIDEST}[columns], 0.7 + rows * (2.7 if columns == 3 else 2.9))
    figure, axes = panels(columns, rows, size, sharex=True, sharey=True)
    for position, (ax, subject) in enumerate(zip(axes, subjects, strict=False)):
        plane.paint(ax, subject.tree, subject.just_split, subject.to_prune)
        ax.set_title(subject.title, fontsize=10, parse_math=False)
        is_lowest = position + columns >= len(subjects)
        ax.tick_params(labelbottom=is_lowest)
        ax.xaxis.label.set_visible(is_lowest)
        ax.yaxis.label.set_visible(position % columns == 0)
    for ax in axes[len(subjects) :]:
        ax.remove()
    add_key(figure, axes[0], plane)
    texts = [titled(each.title, plane.described(each.tree, 0)) for each in subjects]
    return Picture(figure, " ".join(texts))


def add_key(figure: Any, ax: Axes, plane: Plane) -> None:
    """A legend of the classes, or a bar of the target's shades."""
    if plane.classes is not None:
        handles, labels = ax.get_legend_handles_labels()
        legend = figure.legend(
            handles,
            labels,
            loc="outside upper center",
            ncols=min(len(labels), 4),
            handletextpad=0.1,
        )
        for handle in legend.legend_handles:
            handle.set_sizes([45])
    elif len(plane.features) == 2:
        commas = decimal_commas()
        figure.colorbar(ax.collections[0], ax=figure.axes, label=plane.target_name, format=commas)


def titled(title: str, text: str) -> str:
    return f"{' '.join(title.split()).rstrip('.')}. {text}" if title else text
