"""What a path through a tree says about each feature, with repeated tests merged into one."""

import math
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from course_lib.trees import wording
from course_lib.trees.node import NominalSplit, Split, ThresholdSplit, Tree

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Interval:
    """low < feature ≤ high."""

    feature: str
    low: float = -math.inf
    high: float = math.inf

    @property
    def is_impossible(self) -> bool:
        # Above an infinite threshold is where scikit-learn sends missing values.
        return self.low >= self.high and self.low != math.inf

    def holds(self, values: "pd.Series") -> NDArray[np.bool_]:
        numbers = values.to_numpy(dtype=float, na_value=np.nan)
        return (self.low < numbers) & (numbers <= self.high)

    def __str__(self) -> str:
        low, high = wording.told_apart(self.low, self.high)
        if self.low == math.inf:
            return f"{self.feature} mancante"
        if self.low == -math.inf:
            return f"{self.feature} noto" if self.high == math.inf else f"{self.feature} ≤ {high}"
        if self.high == math.inf:
            return f"{self.feature} > {low}"
        return f"{low} < {self.feature} ≤ {high}"


@dataclass(frozen=True)
class Membership:
    """The feature is one of these levels or, if they are `excluded`, any other."""

    feature: str
    levels: tuple[Hashable, ...]
    excluded: bool = False

    @property
    def is_impossible(self) -> bool:
        return not self.levels and not self.excluded

    def holds(self, values: "pd.Series") -> NDArray[np.bool_]:
        listed = values.astype(object).isin(self.levels).to_numpy()
        return values.notna().to_numpy() & (listed != self.excluded)

    def __str__(self) -> str:
        return wording.membership(self.feature, self.levels, self.excluded)


Condition = Interval | Membership

# One condition for each feature asked about, in the order in which a path meets them.
Known = Mapping[int, Condition]


def narrowed(known: Known, tree: Tree, split: Split, branch: int | None) -> Known:
    """What is known after one more branch. None is the way of a level that no branch takes."""
    name, before = tree.feature_names[split.feature], known.get(split.feature)
    after: Condition
    if isinstance(split, ThresholdSplit) and not isinstance(before, Membership):
        after = before or Interval(name)
        if branch == 0:
            after = replace(after, high=min(after.high, split.threshold))
        else:
            after = replace(after, low=max(after.low, split.threshold))
    elif isinstance(split, NominalSplit) and not isinstance(before, Interval):
        listed = sum(split.groups, ()) if branch is None else split.groups[branch]
        after = Membership(name, listed, excluded=branch is None)
        if before is not None:
            kept = [level for level in before.levels if (level in listed) != after.excluded]
            after = Membership(name, tuple(kept))
    else:
        raise ValueError(f"L'albero tratta «{name}» sia come numero sia come categoria.")
    return {**known, split.feature: after}
