"""The colour-and-shape pieces, laid out on the grid of their two features."""

import numpy as np
import pandas as pd

from course_lib.display.common.picture import Picture, styled
from course_lib.display.common.style import INK, PALE, panels

MARKERS = {"cerchio": ("o", 620), "quadrato": ("s", 520), "triangolo": ("^", 760)}
FILL_AND_LETTER = {"bianco": ("white", INK), "grigio": ("#B5B5B5", INK), "nero": (INK, "white")}


@styled
def plot_pieces(pieces: pd.DataFrame) -> Picture:
    """A row for each colour and a column for each shape. A piece bears the letter of its box."""
    figure, (ax,) = panels(size=(6.2, 2.7))
    described = []
    for (colour, shape), boxes in pieces.groupby(["colore", "forma"], observed=True)["scatola"]:
        (marker, area), (fill, ink) = MARKERS[shape], FILL_AND_LETTER[colour]
        row = list(FILL_AND_LETTER).index(colour)
        places = list(MARKERS).index(shape) + 0.28 * (np.arange(len(boxes)) - (len(boxes) - 1) / 2)
        ax.scatter(places, [row] * len(boxes), area, fill, marker=marker, ec=INK, lw=1)
        # A triangle has room for its letter only near the base.
        baseline = row + (0.1 if marker == "^" else 0.01)
        for place, box in zip(places, boxes, strict=True):
            ax.text(place, baseline, box, color=ink, ha="center", va="center", weight="bold")
        described.append(f"{shape} {colour}: {', '.join(boxes)}")
    ax.hlines([0.5, 1.5], -0.5, 2.5, color=PALE, lw=1)
    ax.vlines([0.5, 1.5], -0.5, 2.5, color=PALE, lw=1)
    ax.set_xticks(range(3), list(MARKERS))
    ax.set_yticks(range(3), list(FILL_AND_LETTER))
    ax.set(xlim=(-0.5, 2.5), ylim=(2.5, -0.5))
    ax.xaxis.tick_top()
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    return Picture(figure, f"I pezzi, ciascuno con la sua scatola. {'; '.join(described)}.")
