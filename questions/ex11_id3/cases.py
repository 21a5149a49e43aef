"""Examples and multiway trees as the exercise writes them: how to read, build and draw them."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from course_lib.checks.kinds import Kind, WrongKind, describe
from course_lib.checks.tree_kind import DictionaryTree
from course_lib.trees.dictionaries import DictTree, leaf, predict

Row = dict[str, str]
LevelsByColumn = dict[str, list[str]]

FEATURES = {
    "colore": ["nero", "bianco", "grigio", "rosso"],
    "forma": ["tondo", "quadro", "ovale"],
    "peso": ["alto", "basso", "medio"],
    "lucido": ["sì", "no"],
    "forato": ["no", "sì"],
}
TARGETS = {"scatola": ["A", "B", "C", "D"], "classe": ["sì", "no"], "esito": ["ok", "scarto", "?"]}


class Text(Kind):
    def __init__(self, what: str) -> None:
        self.what = what

    def read(self, value: Any) -> str:
        if not isinstance(value, str):
            raise WrongKind(f"Serve {self.what}, cioè un testo, e invece arriva {describe(value)}.")
        return value


class ID3Tree(DictionaryTree):
    def is_inner(self, entry: Mapping[str, Any]) -> bool:
        """A leaf may have `"feature": None`."""
        return "rami" in entry or entry.get("feature") is not None


MULTIWAY_TREE = ID3Tree(
    inner_keys=("feature", "classe", "rami"), features_by="name", text_labels=True
)


def node(feature: str, label: str, **branches: DictTree | str) -> DictTree:
    """A branch given as text is a leaf of that class."""
    children = {
        k: leaf(child) if isinstance(child, str) else child for k, child in branches.items()
    }
    return {"feature": feature, "classe": label, "rami": children}


def rows_of(columns: str, *rows: str) -> list[Row]:
    """From names and values separated by spaces."""
    return [dict(zip(columns.split(), row.split(), strict=True)) for row in rows]


def having(rows: Sequence[Row], feature: str, level: str) -> list[Row]:
    return [row for row in rows if row[feature] == level]


def pick(rng: np.random.Generator, options: Sequence[str]) -> str:
    return options[int(rng.integers(len(options)))]


def draw_levels(rng: np.random.Generator, features: int) -> tuple[LevelsByColumn, str]:
    """The levels of some features and of a target, in any order; and the target's name."""
    target = pick(rng, list(TARGETS))
    names = [*rng.permutation(list(FEATURES)).tolist()[:features], target]
    return {
        name: list((FEATURES | TARGETS)[name]) for name in rng.permutation(names).tolist()
    }, target


def draw_tree(
    rng: np.random.Generator, levels: LevelsByColumn, target: str, depth: int
) -> DictTree:
    """Any classes at all in the nodes, and now and then a level without its branch."""
    label = pick(rng, levels[target])
    if depth == 0 or len(levels) == 1:
        return leaf(label)
    feature = pick(rng, [name for name in levels if name != target])
    rest = {name: values for name, values in levels.items() if name != feature}
    branches = {
        level: draw_tree(rng, rest, target, depth - 1 if rng.random() < 0.65 else 0)
        for level in levels[feature][: max(2, len(levels[feature]) - int(rng.random() < 0.4))]
    }
    return node(feature, label, **branches)


def draw_rows(
    rng: np.random.Generator,
    levels: LevelsByColumn,
    target: str,
    rule: DictTree,
    rows: int,
    noise: float,
) -> list[Row]:
    """Rows that `rule` labels, but for a share `noise` labelled at random."""
    drawn = [{name: pick(rng, values) for name, values in levels.items()} for _ in range(rows)]
    return [row if rng.random() < noise else row | {target: predict(rule, row)} for row in drawn]
