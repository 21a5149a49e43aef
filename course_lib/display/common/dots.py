"""Examples as dots, one marker and colour for each class."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import FancyBboxPatch
from numpy.typing import ArrayLike

from course_lib.display.common.classes import class_colour, class_marker
from course_lib.display.common.style import GREY
from course_lib.italian import listing

TICKET_CLASSES = ("informazione", "bug")
DOTS_PER_ROW = 5


def scatter_classes(ax: Axes, x: ArrayLike, y: ArrayLike, codes: ArrayLike, **look: Any) -> None:
    x, y, codes = np.broadcast_arrays(x, y, codes)
    for code in np.unique(codes):
        chosen = codes == code
        colour, marker = class_colour(code), class_marker(code)
        ax.scatter(x[chosen], y[chosen], color=colour, marker=marker, lw=0, clip_on=False, **look)


def draw_box(ax: Axes, counts: Sequence[int], centre: tuple[float, float] = (0, 0)) -> None:
    """A node as a rounded box of dots, one data unit apart."""
    codes = np.repeat(np.arange(len(counts)), counts)
    row, column = np.divmod(np.arange(len(codes)), DOTS_PER_ROW)
    width, height = DOTS_PER_ROW, max(2, int(np.ceil(len(codes) / DOTS_PER_ROW)))
    left, top = centre[0] - width / 2, centre[1] + height / 2
    ax.add_patch(
        FancyBboxPatch((left, top - height), width, height, "round,pad=0.2", fc="white", ec=GREY)
    )
    scatter_classes(ax, left + column + 0.5, top - row - 0.5, codes, s=110, zorder=3)
    ax.set_aspect("equal")
    ax.axis("off")


def class_legend(figure: Figure, classes: Sequence[str]) -> None:
    handles = [
        Line2D([], [], ls="", color=class_colour(k), marker=class_marker(k), ms=8, label=name)
        for k, name in enumerate(classes)
    ]
    figure.legend(handles=handles, loc="outside lower center", ncols=len(classes))


def composition(counts: Sequence[int], classes: Sequence[str]) -> str:
    return listing(f"{count} «{name}»" for count, name in zip(counts, classes, strict=True))
