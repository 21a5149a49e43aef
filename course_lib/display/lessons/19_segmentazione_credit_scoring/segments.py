"""Segments of borrowers: how large and how risky each is, and which it pays to refuse."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Patch
from matplotlib.ticker import PercentFormatter
from numpy.typing import ArrayLike

from course_lib.display.common.classes import tint
from course_lib.display.common.picture import Picture, styled
from course_lib.display.common.style import BLUE, INK, ORANGE, panels
from course_lib.italian import listing, number

GRANTED: dict[str, Any] = {"facecolor": tint(BLUE, 0.45), "edgecolor": "white"}
REFUSED: dict[str, Any] = {"facecolor": tint(ORANGE, 0.7), "edgecolor": "white", "hatch": "//"}


@styled
def plot_segments(groupings: Mapping[str, ArrayLike]) -> Picture:
    """A panel for each grouping, given as one row of (good, bad) counts for each group."""
    figure, axes = panels(len(groupings), size=(7.5, 3.2), sharey=True)
    figure.set_layout_engine("constrained", wspace=0.08)
    described = []
    for ax, (title, groups) in zip(axes, groupings.items(), strict=True):
        counts = _by_risk(groups)
        described.append(f"{title}: {_draw(ax, counts, np.zeros(len(counts), dtype=bool))}.")
        ax.set_title(title)
    axes[0].set_ylabel("quota di cattivi")
    return Picture(figure, f"Quota di cattivi in ogni gruppo. {' '.join(described)}")


@styled
def plot_decisions(segments: ArrayLike, cost_of_default: float) -> Picture:
    """The segments against the risk above which refusing costs less. A lost client costs 1."""
    figure, (ax,) = panels(size=(7.5, 3.4))
    counts = _by_risk(segments)
    good, bad = counts.T
    refused = cost_of_default * bad > good
    shares, limit = _draw(ax, counts, refused), 1 / (1 + cost_of_default)
    cost = np.where(refused, good, cost_of_default * bad).sum() / counts.sum()
    title = (
        f"Un'insolvenza costa {number(cost_of_default)}: richieste rifiutate "
        f"{counts[refused].sum() / counts.sum():.0%}, costo medio {number(cost, 3)}"
    )
    line = ax.axhline(limit, color=INK, ls="--", lw=1.2, label=f"pareggio: {limit:.0%}")
    keys = [Patch(label="concedi", **GRANTED), Patch(label="rifiuta", **REFUSED), line]
    figure.legend(handles=keys, loc="outside right center")
    ax.set(title=title, ylabel="quota di cattivi")
    return Picture(figure, f"{title}. Cattivi nei segmenti: {shares}; pareggio al {limit:.0%}.")


def _by_risk(groups: ArrayLike) -> np.ndarray:
    counts = np.asarray(groups, dtype=float)
    return counts[np.argsort(counts[:, 1] / counts.sum(axis=1), kind="stable")]


def _draw(ax: Axes, counts: np.ndarray, refused: np.ndarray) -> str:
    """Each group as wide as its share of the rows and as tall as its risk; the risks in words."""
    widths, risks = counts.sum(axis=1) / counts.sum(), counts[:, 1] / counts.sum(axis=1)
    for right, width, risk, is_refused in zip(widths.cumsum(), widths, risks, refused, strict=True):
        bar = ax.bar(right - width / 2, risk, width, **(REFUSED if is_refused else GRANTED))
        ax.bar_label(bar, [f"{risk:.0%}"], padding=2, size=8.5, color=INK)
    ax.set(xlim=(0, 1), ylim=(0, 0.7), xlabel="quota dei clienti")
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_formatter(PercentFormatter(1, decimals=0))
    return listing(f"{risk:.0%}" for risk in risks)
