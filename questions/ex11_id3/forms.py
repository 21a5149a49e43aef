"""Examples and multiway trees as the exercise writes them: how to read, build and draw them."""

import pprint
from collections.abc import Sequence
from typing import Any

import numpy as np

from course_lib.checks.kinds import Kind, WrongKind, describe

from ..shared.nested import Tree, leaf

Row = dict[str, str]
Levels = dict[str, list[str]]

FEATURES = {
    "colore": ["nero", "bianco", "grigio", "rosso"],
    "forma": ["tondo", "quadro", "ovale"],
    "peso": ["alto", "basso", "medio"],
    "lucido": ["sì", "no"],
    "forato": ["no", "sì"],
}
TARGETS = {"scatola": ["A", "B", "C", "D"], "classe": ["sì", "no"], "esito": ["ok", "scarto", "?"]}
MOST_LINES = 24


class Text(Kind):
    def __init__(self, what: str) -> None:
        self.what = what

    def read(self, value: Any) -> str:
        if not isinstance(value, str):
            raise WrongKind(f"Serve {self.what}, cioè un testo, e invece arriva {describe(value)}.")
        return value


class MultiwayTree(Kind):
    """Keys that the format does not name are dropped."""

    def read(self, value: Any) -> Tree:
        if not isinstance(value, dict):
            raise WrongKind(
                "Ogni nodo, anche una foglia, deve essere un dizionario, e invece al posto di un "
                f"nodo arriva {describe(value)}."
            )
        if not isinstance(value.get("classe"), str):
            raise WrongKind(
                'Ogni nodo, anche se non è una foglia, deve avere in `"classe"` il nome di una '
                "classe."
            )
        if "rami" not in value and value.get("feature") is None:
            return leaf(value["classe"])
        feature, branches = value.get("feature"), value.get("rami")
        if not (isinstance(feature, str) and isinstance(branches, dict) and branches):
            raise WrongKind(
                'Un nodo interno ha in `"feature"` il nome di una colonna e in `"rami"` un '
                "dizionario non vuoto di sottoalberi. Una foglia non ha nessuna delle due chiavi."
            )
        children = {level: self.read(child) for level, child in branches.items()}
        return {"feature": feature, "classe": value["classe"], "rami": children}

    def show(self, value: Tree) -> str:
        lines = pprint.pformat(value, width=76, sort_dicts=False).splitlines()
        return "\n".join(lines[:MOST_LINES] + ["..."] * (len(lines) > MOST_LINES))


def node(feature: str, label: str, **branches: Tree | str) -> Tree:
    """A branch given as text is a leaf of that class."""
    children = {
        k: leaf(child) if isinstance(child, str) else child for k, child in branches.items()
    }
    return {"feature": feature, "classe": label, "rami": children}


def table(columns: str, *rows: str) -> list[Row]:
    """From names and values separated by spaces."""
    return [dict(zip(columns.split(), row.split(), strict=True)) for row in rows]


def having(rows: Sequence[Row], feature: str, level: str) -> list[Row]:
    return [row for row in rows if row[feature] == level]


def path(tree: Tree, row: Row) -> list[Tree]:
    """The nodes that `row` visits. It stops above the leaves at a value that has no branch."""
    child = tree["rami"].get(row[tree["feature"]]) if "rami" in tree else None
    return [tree] if child is None else [tree, *path(child, row)]


def predict(tree: Tree, row: Row) -> str:
    return path(tree, row)[-1]["classe"]


def pick(rng: np.random.Generator, options: Sequence[str]) -> str:
    return options[int(rng.integers(len(options)))]


def draw_levels(rng: np.random.Generator, features: int) -> tuple[Levels, str]:
    """The levels of some features and of a target, in any order; and the target's name."""
    target = pick(rng, list(TARGETS))
    names = [*rng.permutation(list(FEATURES)).tolist()[:features], target]
    return {
        name: list((FEATURES | TARGETS)[name]) for name in rng.permutation(names).tolist()
    }, target


def draw_tree(rng: np.random.Generator, levels: Levels, target: str, depth: int) -> Tree:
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
    rng: np.random.Generator, levels: Levels, target: str, rule: Tree, rows: int, noise: float
) -> list[Row]:
    """Rows that `rule` labels, but for a share `noise` labelled at random."""
    drawn = [{name: pick(rng, values) for name, values in levels.items()} for _ in range(rows)]
    return [row if rng.random() < noise else row | {target: predict(rule, row)} for row in drawn]
