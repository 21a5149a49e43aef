"""How much of a tree's importance goes to columns of pure noise."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from course_lib.display.common.picture import Picture, styled
from course_lib.display.common.style import BLUE, ORANGE, panels
from course_lib.italian import number


@styled
def plot_noise_importance(importances: Mapping[str, ArrayLike], informative: int) -> Picture:
    """A panel of bars for each tree. The first `informative` columns are real, the rest noise."""
    figure, axes = panels(rows=len(importances), size=(7.5, 0.5 + 2 * len(importances)))
    highest = max(np.max(np.asarray(shares)) for shares in importances.values())
    described = []
    for ax, (title, shares) in zip(axes, importances.items(), strict=True):
        real, noise = np.split(np.asarray(shares, dtype=float), [informative])
        groups = [("colonne vere", "x", real, BLUE), ("rumore", "r", noise, ORANGE)]
        names: list[str] = []
        totals = []
        for label, letter, values, colour in groups:
            totals.append(f"{label}: in tutto {number(values.sum(), 2)}")
            places = len(names) + np.arange(len(values))
            bars = ax.bar(places, values, color=colour, label=totals[-1])
            ax.bar_label(bars, [number(value, 2) for value in values], padding=2, size=9)
            names += [f"{letter}{k + 1}" for k in range(len(values))]
        ax.set_xticks(range(len(names)), names)
        ax.set(title=title, ylabel="importanza", ylim=(0, 1.18 * highest))
        ax.legend(loc="upper right")
        described.append(f"{title}, {'; '.join(totals)} (al massimo {number(noise.max(), 2)}).")
    return Picture(figure, f"Una barra per l'importanza di ogni colonna. {' '.join(described)}")
