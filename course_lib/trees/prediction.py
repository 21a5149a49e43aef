"""Sending a table of rows down any tree."""

from collections.abc import Iterable, Iterator, Sequence
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from course_lib.italian import listing
from course_lib.trees.column import MISSING, UNSEEN, Column, Indices
from course_lib.trees.convert import are_placeholders
from course_lib.trees.impurity import Floats, shares
from course_lib.trees.inputs.table import as_frame, read_columns
from course_lib.trees.node import Node, NominalSplit, ThresholdSplit, Tree
from course_lib.trees.ties import C45_TOLERANCE, first_best


class Visit(NamedTuple):
    """The rows that reach a node, the fraction of each that does, and which go no further."""

    node: Node
    rows: Indices
    fractions: Floats
    ends: NDArray[np.bool_]


def predict(tree: Tree, X: Any) -> NDArray[Any]:
    """For each row, the prediction of the node where it ends."""
    if tree.spreads_missing:
        return np.array(tree.classes)[first_best(predict_proba(tree, X), C45_TOLERANCE)]
    columns = columns_for(tree, X)
    predictions: list[Any] = []
    answer = np.empty(len(columns[0].values), dtype=int)
    for node, rows, _, ends in visits(tree, columns):
        answer[rows[ends]] = len(predictions)
        predictions.append(node.prediction)
    return np.array(predictions)[answer]


def predict_proba(tree: Tree, X: Any) -> Floats:
    """For each row, the class shares where it ends; their weighted mean, if it was spread."""
    if tree.classes is None or tree.root.counts is None:
        raise ValueError("Questo albero non conosce le frequenze delle classi nei suoi nodi.")
    columns = columns_for(tree, X)
    probabilities = np.zeros((len(columns[0].values), len(tree.classes)))
    for node, rows, fractions, ends in visits(tree, columns):
        assert node.counts is not None
        probabilities[rows[ends]] += np.outer(fractions[ends], shares(node.counts))
    return probabilities


def visits(tree: Tree, columns: Sequence[Column]) -> Iterator[Visit]:
    """Each node that some row reaches, parents first.

    A row ends at a leaf, or earlier when the training set has nothing to say about its level: no
    branch takes it, or its branch is empty.
    """
    n_rows = len(columns[0].values)
    pending = [(tree.root, np.arange(n_rows), np.ones(n_rows))]
    while pending:
        node, rows, fractions = pending.pop()
        if node.split is None:
            yield Visit(node, rows, fractions, np.ones(len(rows), dtype=bool))
            continue
        branches = columns[node.split.feature].branches(node.split, rows)
        missing, ends = branches == MISSING, branches == UNSEEN
        for branch, child in enumerate(node.children):
            taken = branches == branch
            if child.size == 0:
                ends |= taken
            elif (taken := taken | missing).any():
                share = child.size / node.size if child.size and node.size else 1
                arriving = fractions[taken] * np.where(missing[taken], share, 1)
                pending.append((child, rows[taken], arriving))
        yield Visit(node, rows, fractions, ends)


def columns_for(tree: Tree, X: Any) -> list[Column]:
    """Read X, making sure that its columns are the ones that the tree asks about."""
    frame = as_frame(X)
    if frame.shape[1] != len(tree.feature_names):
        raise ValueError(
            f"Serve una colonna per ogni feature: {len(tree.feature_names)}, non {frame.shape[1]}."
        )
    names = [str(name) for name in frame.columns]
    names_fit = list(tree.feature_names) == names or are_placeholders(tree.feature_names)
    if isinstance(X, pd.DataFrame) and not names_fit:
        raise ValueError(
            f"Le colonne di X devono essere, in quest'ordine: {listing(tree.feature_names)}."
        )
    splits = tree.splits()
    levels: dict[int, set[Any]] = {}
    for split in splits:
        if isinstance(split, NominalSplit):
            levels.setdefault(split.feature, set()).update(*split.groups)
    numeric = {split.feature for split in splits if isinstance(split, ThresholdSplit)}
    columns = read_columns(frame, tree.spreads_missing, nominal=levels)
    for feature, column in enumerate(columns):
        if feature in numeric and column.levels:
            raise ValueError(f"La colonna «{column.name}» deve contenere numeri, non categorie.")
        known = levels.get(feature)
        if known and column.levels and _kinds(known).isdisjoint(_kinds(column.levels)):
            raise ValueError(
                f"La colonna «{column.name}» deve contenere categorie come "
                f"{min(known, key=str)!r}, non come {column.levels[0]!r}."
            )
    return columns


def _kinds(levels: Iterable[Any]) -> set[type]:
    """Text, numbers, intervals…: given levels of another kind, a tree would know none of them."""
    return {
        str if isinstance(level, str) else Real if isinstance(level, Real | np.bool_) else object
        for level in levels
    }
