"""How many grams one text shares with each of many, without meeting them one by one."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from course_lib.grading.similarity.texts import Grams

NOBODY = np.array([], dtype=np.intp)


class Index:
    def __init__(self, texts: Sequence[Grams]) -> None:
        holders = defaultdict(list)
        for place, grams in enumerate(texts):
            for gram in grams:
                holders[gram].append(place)
        self._holders = holders
        self._arrays: dict[int, NDArray[np.intp]] = {}
        self.sizes = np.array([len(grams) for grams in texts])

    def holders(self, gram: int) -> NDArray[np.intp]:
        """The places of the texts that have it."""
        if gram not in self._arrays:
            self._arrays[gram] = np.array(self._holders[gram], dtype=np.intp)
        return self._arrays[gram]

    def shared_with(self, grams: Grams) -> NDArray[np.intp]:
        found = [self.holders(gram) for gram in grams if gram in self._holders]
        return np.bincount(np.concatenate([NOBODY, *found]), minlength=len(self.sizes))
