"""What each threshold does to the examples along one feature. Classes are given by their codes."""

import numpy as np
from numpy.typing import NDArray

from course_lib.trees.impurity import Floats, gain, gini


def children_at(
    threshold: float, x: Floats, codes: NDArray[np.integer], classes: int
) -> list[list[int]]:
    """The class counts on the left and on the right."""
    sides = (codes[x <= threshold], codes[x > threshold])
    return [np.bincount(side, minlength=classes).tolist() for side in sides]


def gini_gains(x: Floats, codes: NDArray[np.integer], classes: int) -> tuple[Floats, Floats]:
    """The midpoints between consecutive values, and the gain of each."""
    values = np.unique(x)
    gains = [gain(children_at(value, x, codes, classes), gini) for value in values[:-1]]
    return (values[:-1] + values[1:]) / 2, np.array(gains)
