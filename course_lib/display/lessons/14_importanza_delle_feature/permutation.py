"""Importances side by side, and what shuffling a column does to the rows."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from course_lib.display.common.classes import class_colour, class_marker
from course_lib.display.common.picture import Picture, styled
from course_lib.display.common.style import (
    BLUE,
    GREY,
    INK,
    RED,
    decimal_commas,
    panels,
)
from course_lib.italian import number


@styled
def plot_importances(table: pd.DataFrame, highlight: str | None = None) -> Picture:
    """A panel of bars for each column of `table`; a feature keeps its row in all of them."""
    size = (8.4, 0.9 + 0.3 * len(table))
    figure, axes = panels(table.shape[1], size=size, sharey=True)
    rows = np.arange(len(table))
    colours = [RED if name == highlight else BLUE for name in table.index]
    described = []
    for ax, (title, values) in zip(axes, table.items(), strict=True):
        labels = [number(value, 3) for value in values]
        ax.barh(rows, values, color=colours)
        for row, value, label in zip(rows, values, labels, strict=True):
            ax.annotate(
                label, (max(value, 0), row), (4, 0), textcoords="offset points", va="center", size=9
            )
        ax.axvline(0, color=GREY, lw=0.8)
        ax.set(title=str(title), xticks=[])
        ax.set_xlim(1.2 * min(values.min(), 0), 1.3 * max(values.max(), 0.01))
        ax.spines[["bottom", "left"]].set_visible(False)
        ax.tick_params(left=False)
        pairs = (f"{name} {label}" for name, label in zip(table.index, labels, strict=True))
        described.append(f"{title}: {'; '.join(pairs)}.")
    names = [f"▶ {name}" if name == highlight else str(name) for name in table.index]
    axes[0].set_yticks(rows, names)
    axes[0].invert_yaxis()
    return Picture(figure, f"Una barra per feature. {' '.join(described)}")


@styled
def plot_shuffled_rows(
    model: Any, tables: Mapping[str, pd.DataFrame], y: pd.Series, across: str, up: str
) -> Picture:
    """The rows of each table on two features, with those that `model` gets wrong ringed."""
    figure, axes = panels(len(tables), size=(8.4, 3.9), sharex=True, sharey=True)
    labels = y.to_numpy()
    titles = []
    for ax, (name, table) in zip(axes, tables.items(), strict=True):
        x, height = table[across].to_numpy(), table[up].to_numpy()
        for code, label in enumerate(model.classes_):
            own, colour, marker = labels == label, class_colour(code), class_marker(code)
            ax.scatter(x[own], height[own], s=16, c=colour, marker=marker, lw=0, label=label)
        wrong = model.predict(table) != labels
        ax.scatter(
            x[wrong], height[wrong], s=64, fc="none", ec=INK, lw=0.8, label="errore dell'albero"
        )
        titles.append(f"{name}: {wrong.sum()} errori")
        ax.set(title=titles[-1], xlabel=across, yscale="log")
        ax.yaxis.set_major_formatter(decimal_commas())
    axes[0].set_ylabel(f"{up} (scala logaritmica)")
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside upper center", ncols=3)
    return Picture(figure, f"Le righe nel piano di {across} e {up}. {'; '.join(titles)}.")
