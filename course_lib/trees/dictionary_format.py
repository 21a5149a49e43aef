"""The one reader of dictionary trees: it checks each node, and says in Italian what is wrong."""

import math
import reprlib
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any, Literal

import numpy as np

from course_lib.italian import listing
from course_lib.trees.dictionaries import SIDES, DictTree, branches, is_leaf

BINARY_KEYS = ("feature", "soglia", *SIDES)
MULTIWAY_KEYS = ("feature", "rami")


class MalformedTreeError(ValueError):
    """A dictionary that is not a tree. The message says where; backticks mark code."""


@dataclass(kw_only=True, eq=False)
class TreeFormat:
    """The keys that each leaf and each inner node must have.

    A key of one sort of node is an error in the other, unless it is among `tolerated_keys`.
    Any other key is ignored. `features_by` says how a node refers to its column. With
    `text_labels` a class must be text; otherwise it may also be a number.
    """

    leaf_keys: tuple[str, ...] = ("classe",)
    inner_keys: tuple[str, ...] = BINARY_KEYS
    tolerated_keys: tuple[str, ...] = ()
    features_by: Literal["index", "name", "anything"] = "index"
    text_labels: bool = False

    def __post_init__(self) -> None:
        if self.features_by not in ("index", "name", "anything"):
            raise ValueError('features_by vale "index", "name" oppure "anything".')
        if not {"classe", "valore"} & {*self.leaf_keys}:
            raise ValueError('leaf_keys è una tupla che contiene "classe" oppure "valore".')
        if not any({*keys} <= {*self.inner_keys} for keys in (BINARY_KEYS, MULTIWAY_KEYS)):
            raise ValueError(f"inner_keys deve contenere {BINARY_KEYS} oppure {MULTIWAY_KEYS}.")

    def checked_copy(self, root: Any) -> DictTree:
        """The tree with only the format's keys, and Python's own numbers and text."""
        top = {"albero": root}
        pending: list[tuple[dict[Any, Any], Any, int, str]] = [(top, "albero", 0, "albero")]
        # From the root down to the entry being read: id of each dictionary -> the step to it.
        above: dict[int, str] = {}
        while pending:
            holder, key, depth, step = pending.pop()
            entry = holder[key]
            while len(above) > depth:
                above.popitem()
            try:
                if id(entry) in above:
                    raise MalformedTreeError(
                        "il nodo contiene sé stesso, e l'albero non finisce mai"
                    )
                holder[key] = node = self._node(entry)
            except MalformedTreeError as error:
                place = _place([*above.values(), step])
                raise MalformedTreeError(f"C'è un problema {place}: {error}.") from None
            above[id(entry)] = step
            for key in reversed(branches(node)):
                if "rami" in node:
                    step = f'["rami"][{self.show_level(key)}]'
                    pending.append((node["rami"], key, depth + 1, step))
                else:
                    pending.append((node, key, depth + 1, f'["{key}"]'))
        return top["albero"]

    def is_inner(self, entry: Mapping[str, Any]) -> bool:
        """Whether it has branches or, though they are missing, another key of an inner node."""
        keys = {key for key in self.inner_keys if key in entry and key not in self.leaf_keys}
        subtrees = {key: entry[key] for key in keys if isinstance(entry[key], Mapping)}
        if not is_leaf(subtrees) or not keys <= {*self.tolerated_keys}:
            return True
        return bool(keys & {*SIDES, "rami"}) and not entry.keys() & {*self.leaf_keys}

    def keys_of(self, entry: Mapping[str, Any]) -> tuple[str, ...]:
        """The keys that this entry must have."""
        if not self.is_inner(entry):
            return self.leaf_keys
        for key in self.leaf_keys:
            if key in entry and key not in (*self.inner_keys, *self.tolerated_keys):
                raise MalformedTreeError(
                    f"ci sono sia {quoted([key])} sia le chiavi di un nodo interno, ma chi "
                    f"percorre l'albero riconosce le foglie proprio da {quoted([key])}, e si "
                    f"fermerebbe qui{self.advice_on_keys(entry)}"
                )
        return self.inner_keys

    def check_node(self, node: DictTree) -> None:
        """A subclass's own rules, which raise `MalformedTreeError`. The subtrees are yet unread."""

    def advice_on_keys(self, entry: Mapping[str, Any]) -> str:
        """How a message about wrong keys ends."""
        return (
            f". Una foglia ha solo {quoted(self.leaf_keys)}; "
            f"un nodo interno ha {quoted(self.inner_keys)}"
        )

    def show_found(self, value: Any) -> str:
        return reprlib.repr(value)

    def show_level(self, level: Any) -> str:
        return f'"{level}"' if isinstance(level, str) else repr(level)

    def wrong_value(self, key: str, wanted: str, value: Any) -> MalformedTreeError:
        problem = f"{quoted([key])} deve essere {wanted}, ma è {self.show_found(value)}"
        if value is None and key in ("feature", "soglia"):
            problem += ". Un nodo che non si può dividere è una foglia"
        return MalformedTreeError(problem)

    def _node(self, entry: Any) -> DictTree:
        if not isinstance(entry, Mapping):
            hint = "manca un `return`?" if entry is None else "anche una foglia è un dizionario"
            raise MalformedTreeError(
                f"serve un dizionario, ma c'è {self.show_found(entry)} ({hint})"
            )
        keys = self.keys_of(entry)
        if missing := [key for key in keys if key not in entry]:
            verb = "manca" if len(missing) == 1 else "mancano"
            raise MalformedTreeError(f"{verb} {quoted(missing)}{self.advice_on_keys(entry)}")
        node = {key: self._value(key, plain(entry[key])) for key in keys}
        self.check_node(node)
        return node

    def _value(self, key: str, value: Any) -> Any:
        match key:
            case "feature" if self.features_by == "index" and type(value) is not int:
                raise self.wrong_value(key, "l'indice di una colonna", value)
            case "feature" if self.features_by == "name" and not isinstance(value, str):
                raise self.wrong_value(key, "il nome di una colonna", value)
            case "classe" if self.text_labels and not isinstance(value, str):
                raise self.wrong_value(key, "il nome di una classe", value)
            case "classe" if not np.isscalar(value):
                raise self.wrong_value(key, "una sola etichetta", value)
            case "soglia" | "valore":
                if not isinstance(value, Real) or isinstance(value, bool):
                    raise self.wrong_value(key, "un numero", value)
                return _as_float(value)
            case "conteggi":
                # Asking only for items() lets in the Series that value_counts() returns.
                if not hasattr(value, "items") or not all(_is_count(n) for _, n in value.items()):
                    raise self.wrong_value(key, "un dizionario {classe: numero di esempi}", value)
                return {plain(label): plain(rows) for label, rows in value.items()}
            case "rami":
                if not isinstance(value, Mapping) or not value:
                    wanted = "un dizionario non vuoto {modalità: sottoalbero}"
                    raise self.wrong_value(key, wanted, value)
                return {plain(level): subtree for level, subtree in value.items()}
        return value


def plain(value: Any) -> Any:
    return value.item() if isinstance(value, np.generic) else value


def quoted(keys: Iterable[Hashable]) -> str:
    return listing(f'`"{key}"`' for key in keys)


def _as_float(number: Any) -> float:
    try:
        return float(number)
    except OverflowError:
        return math.inf if number > 0 else -math.inf


def _is_count(value: Any) -> bool:
    return isinstance(value, Real) and 0 <= _as_float(value) < math.inf


def _place(steps: list[str]) -> str:
    if len(steps) == 1:
        return "nella radice dell'albero"
    if len(steps) > 9:
        return f"in `{''.join(steps[:5])}…{''.join(steps[-4:])}`, a profondità {len(steps) - 1}"
    return f"in `{''.join(steps)}`"
