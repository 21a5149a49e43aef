"""How C4.5 (release 8, Weka's J48) scores the tests that a node could make, and picks one."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from course_lib.trees.column import Column
from course_lib.trees.impurity import Floats, decrease, entropy, gain
from course_lib.trees.inputs.parameters import require_integer
from course_lib.trees.inputs.table import read_columns
from course_lib.trees.inputs.target import read_classes, read_weights
from course_lib.trees.node import NominalSplit, Split, ThresholdSplit
from course_lib.trees.sample import Sample
from course_lib.trees.search import midpoint, running_sums, sums_by_level
from course_lib.trees.ties import C45_TOLERANCE, last_clear_best

GUARD_SLACK = 1e-3  # how far below the average gain a test may be, and still compete
MANY_LEVELS = 0.3  # levels per training row from which a column stays out of that average
MIN_GAP = 1e-5  # no threshold falls between two values closer than this


@dataclass(frozen=True)
class Candidate:
    """The best test on one column. `split` is None when the column has no admissible test.

    `gain` is scaled by the share of known values, and is net of `penalty`, the price of having
    tried many thresholds. `split_information` counts the missing values as one more branch.
    """

    name: str
    split: Split | None = None
    gain: float = 0.0
    penalty: float = 0.0
    split_information: float = 0.0
    in_average: bool = False
    passes_guard: bool = False
    chosen: bool = False

    @property
    def admissible(self) -> bool:
        return self.split is not None

    @property
    def ratio(self) -> float:
        return self.gain / self.split_information if self.split_information else 0.0


def c45_candidates(X: Any, y: Any, min_cases: int = 2, weights: Any = None) -> list[Candidate]:
    """Every column's scores at the root.

    For a deeper node, `weights` says how much of each row reaches it; a boolean mask will do.
    """
    require_integer("min_cases", min_cases, 1)
    columns = read_columns(X, allow_missing=True)
    n_rows = len(columns[0].values)
    target = read_classes(y, n_rows, entropy)
    return candidates(Sample.weighted(columns, target, read_weights(weights, n_rows)), min_cases)


def candidates(sample: Sample, min_cases: int) -> list[Candidate]:
    """The highest ratio wins, among the tests whose gain is at least average.

    That guard keeps out a test whose ratio is high only because it separates very few rows.
    """
    terms = sample.terms()
    tests = [
        (_threshold_test if column.levels is None else _level_test)(sample, terms, i, min_cases)
        for i, column in enumerate(sample.columns)
    ]
    many = [_has_many_levels(column) for column in sample.columns]
    tests = [
        replace(test, in_average=test.admissible and (all(many) or not has_many))
        for test, has_many in zip(tests, many, strict=True)
    ]
    bar = average_gain(tests) - GUARD_SLACK
    tests = [replace(test, passes_guard=test.admissible and test.gain >= bar) for test in tests]
    winner = last_clear_best([test.ratio if test.passes_guard else 0 for test in tests])
    return [replace(test, chosen=i == winner) for i, test in enumerate(tests)]


def average_gain(tests: list[Candidate]) -> float:
    """The gain that the guard asks for. With nothing to average, no test can reach it."""
    gains = [test.gain for test in tests if test.in_average]
    return sum(gains) / len(gains) if gains else np.inf


def _level_test(sample: Sample, terms: Floats, feature: int, min_cases: int) -> Candidate:
    """One branch for each level. At least two of them need `min_cases`."""
    column, codes = sample.columns[feature], sample.values(feature)
    levels, known = column.levels or (), ~np.isnan(codes)
    children = sums_by_level(terms[:, known], codes[known].astype(int), len(levels))
    sizes = children.sum(axis=1)
    if np.count_nonzero(_at_least(sizes, min_cases)) < 2:
        return Candidate(column.name)
    return Candidate(
        column.name,
        NominalSplit(feature, tuple((level,) for level in levels)),
        gain=float(_discounted(gain(children), sizes.sum(), sample)),
        split_information=float(entropy([*sizes, sample.weights[~known].sum()])),
    )


def _threshold_test(sample: Sample, terms: Floats, feature: int, min_cases: int) -> Candidate:
    """The threshold with the highest gain, which must outweigh the penalty."""
    column, values = sample.columns[feature], sample.values(feature)
    known = ~np.isnan(values)
    order = values.argsort()[: known.sum()]  # NaN sorts last
    values, total = values[order], terms[:, known].sum(axis=1)

    cuts = np.flatnonzero(values[:-1] + MIN_GAP < values[1:])
    left = running_sums(terms, order, cuts)
    children = np.array([left, total - left])
    sizes = children.sum(axis=-1)
    least = _least_per_side(total.sum(), len(sample.target.labels or ()), min_cases)
    tried = np.flatnonzero(_at_least(sizes, least).all(axis=0))
    if len(tried) == 0:
        return Candidate(column.name)

    cuts, children, sizes = cuts[tried], children[:, tried], sizes[:, tried]
    gains = decrease(entropy(total), sizes / total.sum(), entropy(children))
    gains = _discounted(gains, total.sum(), sample)
    best = last_clear_best(gains)
    penalty = float(np.log2(len(tried)) / sample.weights.sum())
    net_gain = (0.0 if best is None else float(gains[best])) - penalty
    if best is None or net_gain < C45_TOLERANCE:
        return Candidate(column.name, gain=net_gain, penalty=penalty)

    threshold = _observed_below(column, midpoint(values[cuts[best]], values[cuts[best] + 1]))
    information = float(entropy([*sizes[:, best], sample.weights[~known].sum()]))
    return Candidate(
        column.name, ThresholdSplit(feature, threshold), net_gain, penalty, information
    )


def _discounted(gains: Floats | float, known_weight: float, sample: Sample) -> Floats:
    """A gain measured on the known values, times their share. What is left of rounding is 0."""
    gains = np.asarray(gains) * known_weight / sample.weights.sum()
    return np.where(gains * known_weight < C45_TOLERANCE, 0, gains)


def _least_per_side(known_weight: float, n_classes: int, min_cases: int) -> float:
    """A tenth of an average class, but at most 25 cases and at least `min_cases`."""
    tenth = 0.1 * known_weight / n_classes
    return min(tenth, 25) if tenth - min_cases >= C45_TOLERANCE else min_cases


def _observed_below(column: Column, middle: float) -> float:
    """The highest value up to `middle` in the whole training set, not only in this node."""
    return float(column.values[column.values - middle < C45_TOLERANCE].max())


def _has_many_levels(column: Column) -> bool:
    if column.levels is None:
        return False
    return len(column.levels) >= MANY_LEVELS * len(column.values) - C45_TOLERANCE


def _at_least(sizes: Floats, cases: float) -> Any:
    return sizes > cases - C45_TOLERANCE
