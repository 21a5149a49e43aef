"""C4.5's choice in one picture: the gain admits a test, and the ratio ranks it."""

from collections.abc import Mapping, Sequence

from matplotlib.axes import Axes
from matplotlib.typing import ColorType

from course_lib.display.common.classes import tint
from course_lib.display.common.picture import Picture, styled
from course_lib.display.common.style import BLUE, GREY, INK, PALE, panels
from course_lib.italian import listing, number
from course_lib.trees.c45_scores import Candidate, average_gain

ADMITTED = tint(BLUE, 0.45)


@styled
def plot_gain_guard(candidates: Sequence[Candidate]) -> Picture:
    """Each admissible test's gain against the average, then the ratios of those that reach it."""
    tests = sorted((test for test in candidates if test.admissible), key=lambda test: -test.gain)
    average = average_gain(list(candidates))
    figure, (left, right) = panels(2, size=(7.5, 1.2 + 0.38 * len(tests)), sharey=True)
    colours: list[ColorType] = [ADMITTED if test.passes_guard else PALE for test in tests]
    _bars(left, {test.name: test.gain for test in tests}, colours, "1. guadagno (bit)")
    _bars(right, {test.name: test.ratio for test in tests}, colours, "2. rapporto di guadagno")
    left.axvline(average, color=INK, ls="--", lw=1.2)
    left.set_xticks([average], [f"media {number(average, 3)}"])
    left.set_yticks(range(len(tests)), [test.name for test in tests])
    left.invert_yaxis()
    for row, test in enumerate(tests):
        if test.chosen or not test.passes_guard:
            word, colour = ("scelta", BLUE) if test.chosen else ("esclusa", GREY)
            right.text(
                1, row, word, transform=right.get_yaxis_transform(), color=colour, va="center"
            )
    scores = (f"{t.name} {number(t.gain, 3)} e {number(t.ratio, 3)}" for t in tests)
    return Picture(
        figure,
        f"Guadagno e rapporto di ogni colonna: {'; '.join(scores)}. "
        f"Guadagno medio {number(average, 3)}. "
        f"Ammesse: {listing(test.name for test in tests if test.passes_guard)}. "
        f"Scelta: {listing(test.name for test in tests if test.chosen) or 'nessuna'}.",
    )


def _bars(ax: Axes, values: Mapping[str, float], colours: Sequence[ColorType], title: str) -> None:
    ax.barh(range(len(values)), list(values.values()), color=colours)
    for row, value in enumerate(values.values()):
        ax.annotate(number(value, 3), (0, row), (5, 0), textcoords="offset points", va="center")
    ax.set(title=title, xticks=[])
    ax.margins(x=0.04)
    ax.spines["bottom"].set_visible(False)
