"""How many grams one text shares with each of many, without meeting them one by one."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from course_lib.grading.similarity.texts import Grams


class Index:
    """Every text's grams in one sorted array, each beside the place of its text."""

    def __init__(self, texts: Sequence[Grams]) -> None:
        self.sizes = np.fromiter(map(len, texts), np.intp)
        grams = np.fromiter(chain.from_iterable(texts), np.int64)
        order = grams.argsort()
        self._grams, self._places = grams[order], np.arange(len(texts)).repeat(self.sizes)[order]

    def shared_with(self, grams: Grams) -> NDArray[np.intp]:
        wanted = np.fromiter(grams, np.int64)
        starts, ends = self._grams.searchsorted(wanted), self._grams.searchsorted(wanted, "right")
        counts = ends - starts
        positions = (ends - counts.cumsum()).repeat(counts) + np.arange(counts.sum())
        return np.bincount(self._places[positions], minlength=len(self.sizes))

    def grams_weighing(self, least: float, weights: NDArray[np.float64]) -> Grams:
        """Those whose texts have, together, at least that weight."""
        grams, which = np.unique(self._grams, return_inverse=True)
        return frozenset(grams[np.bincount(which, weights[self._places]) >= least].tolist())
