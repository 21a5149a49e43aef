"""The four outcomes of looking for a rare class, from which recall and precision are read."""

from collections.abc import Mapping

import numpy as np
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from course_lib.display.common.classes import tint
from course_lib.display.common.picture import Picture, styled
from course_lib.display.common.style import BLUE, ORANGE, panels

OUTCOMES = (("trovati", "sfuggiti"), ("falsi allarmi", "lasciati in pace"))


@styled
def plot_alarms(
    truth: ArrayLike, alarms: Mapping[str, ArrayLike], classes: tuple[str, str]
) -> Picture:
    """A confusion matrix for each model. True stands for `classes[0]`, the class looked for."""
    wanted = np.asarray(truth, dtype=bool)
    figure, axes = panels(len(alarms), size=(1 + 3.25 * len(alarms), 2.7))
    described = []
    for ax, (title, predicted) in zip(axes, alarms.items(), strict=True):
        raised = np.asarray(predicted, dtype=bool)
        cells = []
        for row, column in np.ndindex(2, 2):
            count = np.sum((wanted != row) & (raised != column))
            name = OUTCOMES[row][column]
            colour = tint(BLUE if row == column else ORANGE, 0.25)
            ax.add_patch(Rectangle((column - 0.5, row - 0.5), 1, 1, fc=colour, ec="white", lw=3))
            ax.text(column, row - 0.1, str(count), ha="center", va="center", size=14)
            ax.text(column, row + 0.22, name, ha="center", va="center", size=9)
            cells.append(f"{name} {count}")
        ax.set_xticks([0, 1], classes)
        ax.set_yticks([0, 1], classes)
        ax.set(title=title, xlabel="previsto", ylabel="vero", xlim=(-0.5, 1.5), ylim=(1.5, -0.5))
        ax.tick_params(length=0)
        ax.spines[:].set_visible(False)
        described.append(f"{title}: {', '.join(cells)}.")
    return Picture(figure, f"Classe vera contro classe prevista. {' '.join(described)}")
