"""What one split does to impurity. A split is given as its children's class counts."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from course_lib.display.common.dots import (
    TICKET_CLASSES,
    class_legend,
    composition,
    draw_box,
    scatter_classes,
)
from course_lib.display.common.picture import Picture, styled
from course_lib.display.common.style import (
    CLASS_COLOURS,
    GREEN,
    GREY,
    INK,
    MINT,
    PURPLE,
    RED,
    panels,
)
from course_lib.display.common.thresholds import children_at, gini_gains
from course_lib.italian import listing, number
from course_lib.trees.impurity import entropy, gain, gini, shares

Children = Sequence[Sequence[int]]

MOST_LABELLED_BRANCHES = 4


@styled
def plot_split(
    children: Children, question: str, classes: Sequence[str] = TICKET_CLASSES
) -> Picture:
    """A small node, a yes-or-no question and the two children."""
    figure, (ax,) = panels(size=(5.6, 3.2))
    parent = np.sum(children, axis=0).tolist()
    draw_box(ax, parent, (0, 5))
    ax.text(0, 3.15, question, ha="center", va="center", weight="bold")
    for counts, x, answer in zip(children, (-4, 4), ("sì", "no"), strict=True):
        draw_box(ax, counts, (x, 0))
        ax.annotate("", (x * 0.8, 1.3), (x * 0.2, 2.6), arrowprops={"arrowstyle": "->", "ec": GREY})
        ax.text(x * 0.68, 2.1, answer, ha="center")
    ax.set(xlim=(-7, 7), ylim=(-1.4, 6.4))
    class_legend(figure, classes)
    yes, no = (composition(counts, classes) for counts in children)
    alt = f"Un nodo con {composition(parent, classes)}. {question} Sì: {yes}. No: {no}."
    return Picture(figure, alt)


@styled
def plot_weighted_impurity(splits: Mapping[str, Children]) -> Picture:
    """Each child as a rectangle, as wide as its share and as tall as its Gini index."""
    figure, axes = panels(len(splits), size=(7.5, 3.2), sharey=True)
    described = []
    for ax, (name, children) in zip(axes, splits.items(), strict=True):
        widths, heights = shares(np.sum(children, axis=1)), gini(children)
        lefts = np.cumsum([0, *widths[:-1]])
        ax.bar(lefts, heights, widths, align="edge", color=MINT, ec=GREEN, clip_on=False)
        for left, width, height, counts in zip(lefts, widths, heights, children, strict=True):
            label = f"{counts[0]} e {counts[1]}"
            ax.text(left + width / 2, height / 2 + 0.015, label, ha="center", size=9)
        parent = float(gini(np.sum(children, axis=0)))
        ax.axhline(parent, color=INK, ls="--", lw=1.2, label="Gini del padre")
        area = number(float(widths @ heights), 3)
        ax.set(title=f"{name}: area {area}", xlabel="quota degli esempi", xlim=(0, 1))
        described.append(f"{name}: area {area}, contro {number(parent, 3)} del padre")
    axes[0].set(ylabel="Gini del figlio", ylim=(0, 0.6))
    axes[0].legend(loc="upper left")
    alt = "Ogni figlio è un rettangolo largo quanto la sua quota e alto quanto il suo Gini. "
    return Picture(figure, f"{alt}{'; '.join(described)}.")


@styled
def plot_branches(
    splits: Mapping[str, Children], classes: Sequence[str] = TICKET_CLASSES
) -> Picture:
    """Each split as a strip: a block for each branch, as wide as its share, filled by class."""
    figure, axes = panels(rows=len(splits), size=(7.5, 0.5 + 1.05 * len(splits)))
    described = []
    for ax, (name, children) in zip(axes, splits.items(), strict=True):
        _draw_strip(ax, children)
        ax.set_title(name, loc="left")
        if len(children) <= MOST_LABELLED_BRANCHES:
            branches = "; ".join(composition(counts, classes) for counts in children)
        else:
            pure = int(np.sum(gini(children) == 0))
            branches = f"{len(children)} rami, di cui {pure} puri"
        described.append(f"{name} ({branches})")
    class_legend(figure, classes)
    return Picture(figure, f"Una striscia per divisione, un blocco per ramo: {listing(described)}.")


def _draw_strip(ax: Axes, children: Children) -> None:
    widths, mix = shares(np.sum(children, axis=1)), shares(children)
    lefts = np.cumsum([0, *widths[:-1]])
    gap = min(0.012, 0.25 / len(children))
    bottoms = np.cumsum(mix, axis=1) - mix
    for k in range(mix.shape[1]):
        ax.bar(lefts, mix[:, k], widths - gap, bottoms[:, k], align="edge", color=CLASS_COLOURS[k])
    if len(children) <= MOST_LABELLED_BRANCHES:
        labels = [" e ".join(map(str, counts)) for counts in children]
        ax.set_xticks(lefts + (widths - gap) / 2, labels)
    else:
        ax.set_xticks([])
    ax.set(xlim=(0, 1), ylim=(0, 1), yticks=[])
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)


@styled
def plot_chords(splits: Mapping[str, Children]) -> Picture:
    """Two-class, two-way splits on the impurity curves: gain is the drop from arc to chord."""
    figure, axes = panels(2, size=(8, 3.8))
    p = np.linspace(0, 1, 401)
    described = []
    for ax, (title, measure) in zip(axes, [("Gini", gini), ("entropia", entropy)], strict=True):
        ax.plot(p, measure(np.column_stack([1 - p, p])), color=GREY, lw=1.5)
        looks = zip((PURPLE, GREEN), ("-", "--"), (-0.004, 0.004), strict=False)
        for (name, children), (colour, dashes, shift) in zip(splits.items(), looks, strict=False):
            parent = np.sum(children, axis=0)
            x, top, drop = shares(parent)[1], float(measure(parent)), gain(children, measure)
            label = f"{name}: guadagno {number(drop, 3)}"
            ends = shares(children)[:, 1], measure(children)
            ax.plot(*ends, "o", ls=dashes, color=colour, label=label, clip_on=False)
            ax.plot([x + shift] * 2, [top - drop, top], color=colour, lw=1.5)
            described.append(f"{title}, {label}")
        ax.plot(x, top, "s", color=INK)
        ax.annotate("padre", (x, top), (-6, 5), textcoords="offset points", ha="right")
        ax.set(title=title, xlabel="quota di bug nel nodo", xlim=(0, 1))
        ax.set_ylim(0, float(measure([1, 1])) * 1.32)
        ax.legend(loc="upper left", fontsize=9)
    alt = "Padre e figli stanno sulla curva dell'impurità; un segmento unisce i due figli. "
    return Picture(figure, f"{alt}{'; '.join(described)}.")


@styled
def plot_threshold(
    x: ArrayLike, y: ArrayLike, threshold: float, name: str, classes: Sequence[str] = TICKET_CLASSES
) -> Picture:
    """Examples along one feature, cut at `threshold`, above the Gini gain of every other cut."""
    x, codes = np.asarray(x, dtype=float), np.array([classes.index(c) for c in np.asarray(y)])
    figure, (dots, curve) = panels(rows=2, size=(7.5, 3.8), sharex=True, height_ratios=[1, 3])
    scatter_classes(dots, x, 0, codes, s=80)
    dots.axis("off")
    _, gains = gini_gains(x, codes, len(classes))
    curve.stairs(gains, np.unique(x), color=GREEN, lw=2, baseline=None)
    children = children_at(threshold, x, codes, len(classes))
    here = gain(children, gini)
    curve.plot(threshold, here, "o", color=RED, zorder=3, clip_on=False)
    curve.set(xlabel=name, ylabel="guadagno di Gini", ylim=(0, max(gains) * 1.15))
    for ax in (dots, curve):
        ax.axvline(threshold, color=RED, lw=1.2)
    left, right = (" e ".join(map(str, counts)) for counts in children)
    title = (
        f"{name} ≤ {number(threshold)}: a sinistra {left}, a destra {right}, "
        f"guadagno {number(here, 3)}"
    )
    dots.set_title(title)
    class_legend(figure, classes)
    return Picture(figure, f"Gli esempi in fila e, sotto, il guadagno di ogni soglia. {title}.")
