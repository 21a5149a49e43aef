"""One feature of the training set, and the branch that each of its rows takes."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from course_lib.trees.impurity import Floats
from course_lib.trees.node import NominalSplit, Split

Indices = NDArray[np.intp]

# What `Column.branches` answers when no branch takes a row.
MISSING = -1
UNSEEN = -2


@dataclass(frozen=True, eq=False)
class Column:
    """One feature. A nominal column stores positions in `levels`; NaN is a missing value."""

    name: str
    values: Floats
    levels: tuple[Hashable, ...] | None = None

    def branches(self, split: Split, rows: Indices) -> Indices:
        """The branch of `split` that each of these rows takes, or MISSING, or UNSEEN."""
        values = self.values[rows]
        known = ~np.isnan(values)
        branches = np.full(len(rows), MISSING)
        if isinstance(split, NominalSplit):
            assert self.levels is not None
            present, position = np.unique(values[known].astype(int), return_inverse=True)
            taken = [split.branch(self.levels[code]) for code in present]
            branches[known] = np.array([UNSEEN if b is None else b for b in taken])[position]
        else:
            branches[known] = values[known] > split.threshold
        return branches
