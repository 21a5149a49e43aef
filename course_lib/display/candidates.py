"""Every candidate threshold of every feature at one node, with its gain."""

import numpy as np
import pandas as pd

from course_lib.display.common.dots import class_legend, scatter_classes
from course_lib.display.common.picture import Picture, styled
from course_lib.display.common.style import GREY, INK, RED, panels
from course_lib.display.common.thresholds import gini_gains
from course_lib.italian import number

FEW_ROWS = 20


@styled
def plot_candidates(X: pd.DataFrame, y: pd.Series) -> Picture:
    """For each column, the examples in a row above the Gini gain of each midpoint."""
    labels = pd.Categorical(y)
    codes, classes = labels.codes, len(labels.categories)
    candidates = {name: gini_gains(X[name].to_numpy(dtype=float), codes, classes) for name in X}
    if not all(len(thresholds) for thresholds, _ in candidates.values()):
        raise ValueError("Una colonna è costante: non ha soglie da disegnare.")
    top = max(gains.max() for _, gains in candidates.values())
    figure, axes = panels(len(candidates), 2, (8, 3.6), sharex="col", height_ratios=[1, 4])
    few = len(X) <= FEW_ROWS
    described = []
    for k, (name, (thresholds, gains)) in enumerate(candidates.items()):
        dots, ax = axes[k], axes[k + len(candidates)]
        scatter_classes(dots, X[name], -codes, codes, s=50 if few else 12)
        dots.set_ylim(0.5 - classes, 0.5)
        dots.axis("off")
        ax.vlines(thresholds, 0, gains, color=GREY, lw=1 if few else 0.5)
        ax.plot(thresholds, gains, "o", color=GREY, ms=5 if few else 2.5, clip_on=False)
        best = thresholds[gains.argmax()], gains.max()
        colour = RED if np.isclose(best[1], top) else INK
        label = f"soglia {number(best[0])}: guadagno {number(best[1], 3)}"
        ax.plot(*best, "*", color=colour, ms=13)
        text = label.replace(": ", "\n")
        ax.annotate(text, best, (0, 9), textcoords="offset points", ha="center", c=colour, size=9)
        dots.axvline(best[0], color=colour, lw=1)
        ax.set(xlabel=name, ylim=(0, 1.3 * top or 1))
        described.append(f"{name}, {len(thresholds)} candidate, la migliore è la {label}")
    axes[len(candidates)].set_ylabel("guadagno di Gini")
    class_legend(figure, list(labels.categories))
    return Picture(figure, f"Il guadagno di ogni soglia candidata. {'; '.join(described)}.")
