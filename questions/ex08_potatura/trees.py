"""Dictionary trees with class counts: how to build them, read them and compare them."""

from collections.abc import Iterator
from textwrap import indent
from typing import Any

import numpy as np

from course_lib.checks.kinds import Kind, WrongKind, describe, is_number

from ..shared.nested import SIDES, Tree

Sketch = tuple[Any, ...]
"""A leaf's counts, such as (3, 1), or a pair of sketches."""

CLASSES = "ABCD"


def is_leaf(tree: Tree) -> bool:
    return "sinistra" not in tree


def nodes(tree: Tree) -> Iterator[Tree]:
    yield tree
    for side in () if is_leaf(tree) else SIDES:
        yield from nodes(tree[side])


def forks(tree: Tree) -> list[Tree]:
    return [node for node in nodes(tree) if not is_leaf(node)]


def leaves(tree: Tree) -> list[Tree]:
    return [node for node in nodes(tree) if is_leaf(node)]


def as_leaf(node: Tree) -> Tree:
    counts = node["conteggi"]
    return {"classe": max(counts, key=counts.get), "conteggi": counts}


def built(sketch: Sketch, first: int = 1) -> Tree:
    """The tree of a sketch. Its leaves stand for the values `first`, `first` + 1… of feature 0."""
    if not isinstance(sketch[0], tuple):
        return as_leaf({"conteggi": dict(zip(CLASSES, sketch, strict=False))})
    left = built(sketch[0], first)
    after = first + len(leaves(left))
    right = built(sketch[1], after)
    counts = {name: n + right["conteggi"][name] for name, n in left["conteggi"].items()}
    return {
        "feature": 0,
        "soglia": after - 0.5,
        "conteggi": counts,
        "sinistra": left,
        "destra": right,
    }


def drawn(rng: np.random.Generator, size: int, classes: int) -> Sketch:
    if size == 1:
        counts = rng.integers(0, 4, classes)
        counts[rng.integers(classes)] += rng.integers(1, 12)
        return tuple(counts.tolist())
    left = int(rng.integers(1, size))
    return drawn(rng, left, classes), drawn(rng, size - left, classes)


def has_tied_majority(node: Tree) -> bool:
    counts = list(node["conteggi"].values())
    return counts.count(max(counts)) > 1


class Subtree(Kind):
    """A dictionary tree. Leaves that name different classes of equal count are the same."""

    def read(self, value: Any) -> Tree:
        match value:
            case {"classe": _, "sinistra": _} | {"classe": _, "destra": _}:
                raise WrongKind(
                    'Un nodo ha sia `"classe"` sia dei figli. Una foglia è un dizionario nuovo, '
                    'con le sole chiavi `"classe"` e `"conteggi"`.'
                )
            case {"classe": str(name), "conteggi": dict(counts)}:
                return {"classe": name, "conteggi": counts}
            case {"feature": _, "soglia": t, "conteggi": dict(), "sinistra": _, "destra": _} if (
                is_number(t)
            ):
                question = {key: value[key] for key in ("feature", "soglia", "conteggi")}
                return question | {side: self.read(value[side]) for side in SIDES}
            case dict():
                raise WrongKind(
                    'Un nodo è incompleto. Una foglia ha `"classe"` (il nome di una classe) e '
                    '`"conteggi"`; un nodo interno conserva tutte e cinque le sue chiavi.'
                )
        raise WrongKind(f"Ogni nodo deve essere un dizionario, e invece trovo {describe(value)}.")

    def same(self, got: Tree, expected: Tree) -> bool:
        def essence(node: Tree) -> Any:
            counts = node["conteggi"]
            if is_leaf(node):
                return counts, counts.get(node["classe"])
            return counts, node["feature"], node["soglia"]

        return list(map(essence, nodes(got))) == list(map(essence, nodes(expected)))

    def show(self, value: Tree) -> str:
        if is_leaf(value):
            return f"classe {value['classe']!r}, conteggi {value['conteggi']}"
        children = "\n".join(f"{side}: {self.show(value[side])}" for side in SIDES)
        return f"soglia {value['soglia']}\n{indent(children, '  ')}"
