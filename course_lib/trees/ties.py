"""The tie rule: among equal scores, the first wins.

First means the leftmost column, then the lowest threshold; among classes, the first in sorted
order. Nothing is drawn at random, and the order of the rows plays no part.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

# Scores of order 1 that are closer than this differ only by rounding.
ROUNDING = 1e-11

# C4.5 is more lenient: for it, numbers closer than this are equal.
C45_TOLERANCE = 1e-6


def first_best(scores: ArrayLike, tolerance: float = ROUNDING) -> NDArray[np.intp]:
    """The position, along the last axis, of the first score that ties with the highest."""
    scores = np.asarray(scores)
    return np.argmax(scores >= scores.max(axis=-1, keepdims=True) - tolerance, axis=-1)


def last_clear_best(scores: ArrayLike) -> int | None:
    """C4.5's form of the rule: a score must be clearly above 0, and above the best one so far."""
    best, highest = None, 0.0
    for position, score in enumerate(np.asarray(scores).tolist()):
        if score - highest > C45_TOLERANCE:
            best, highest = position, score
    return best
