"""A dictionary tree of any shape as a `Tree`."""

import math
from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import numpy as np

from course_lib.italian import listing
from course_lib.trees import dictionaries
from course_lib.trees.dictionaries import DictTree
from course_lib.trees.dictionary_format import (
    BINARY_KEYS,
    MULTIWAY_KEYS,
    MalformedTreeError,
    TreeFormat,
    plain,
)
from course_lib.trees.node import Node, NominalSplit, Split, ThresholdSplit, Tree
from course_lib.trees.target import in_order


def from_dictionary(root: Mapping[str, Any], feature_names: Sequence[str] | None = None) -> Tree:
    """Without `feature_names`, column i is called "xi" and names are numbered as they appear."""
    reader = _AnyFormat(feature_names)
    try:
        entries = dictionaries.nodes(reader.checked_copy(root))
    except MalformedTreeError as error:
        raise MalformedTreeError(str(error).replace("`", "")) from None
    classes = None if reader.answer_key == "valore" else _classes(entries)
    nodes: dict[int, Node] = {}
    for entry in reversed(entries):
        children = [nodes[id(child)] for child in dictionaries.branches(entry).values()]
        split = _split(entry, reader.names) if children else None
        nodes[id(entry)] = node = Node(dictionaries.answer(entry), split=split, children=children)
        if classes is not None:
            _set_counts(node, entry.get("conteggi"), classes)
    return Tree(nodes[id(entries[0])], tuple(reader.names), classes)


def _classes(entries: Sequence[DictTree]) -> tuple[Hashable, ...]:
    predicted = [entry["classe"] for entry in entries if "classe" in entry]
    counted = [label for entry in entries for label in entry.get("conteggi", ())]
    return in_order([*predicted, *counted])


def _split(entry: DictTree, names: Sequence[str]) -> Split:
    feature = entry["feature"]
    column = names.index(feature) if isinstance(feature, str) else feature
    if "rami" in entry:
        return NominalSplit(column, tuple((level,) for level in entry["rami"]))
    return ThresholdSplit(column, entry["soglia"])


def _set_counts(
    node: Node, given: Mapping[Hashable, float] | None, classes: Sequence[Hashable]
) -> None:
    """Those given, or else the sum of the children's. A node with no class gets their majority."""
    below = [child.counts for child in node.children if child.counts is not None]
    if given is not None:
        node.counts = np.array([given.get(label, 0) for label in classes], dtype=float)
    elif below and len(below) == len(node.children):
        node.counts = np.sum(below, axis=0)
    if node.counts is not None:
        node.size = float(node.counts.sum())
        if node.prediction is None:
            node.prediction = classes[int(node.counts.argmax())]


class _AnyFormat(TreeFormat):
    """Each node's shape follows from its own keys. Collects the features' `names` on the way."""

    def __init__(self, feature_names: Sequence[str] | None) -> None:
        super().__init__(inner_keys=(*BINARY_KEYS, *MULTIWAY_KEYS), features_by="anything")
        self.names_are_given = feature_names is not None
        self.names = list(feature_names or ())
        self.by_position: bool | None = None
        self.answer_key: str | None = None

    def keys_of(self, entry: Mapping[str, Any]) -> tuple[str, ...]:
        optional = tuple(key for key in ("classe", "valore", "conteggi") if key in entry)
        if self.is_inner(entry):
            return (MULTIWAY_KEYS if "rami" in entry else BINARY_KEYS) + optional
        if "classe" not in entry and "valore" not in entry:
            raise MalformedTreeError(
                'una foglia deve avere "classe" o "valore", un nodo interno "feature"'
                + self.advice_on_keys(entry)
            )
        return optional

    def advice_on_keys(self, entry: Mapping[str, Any]) -> str:
        found = listing(self.show_level(plain(key)) for key in entry)
        return f"; qui trovo {found}" if entry else "; qui il dizionario è vuoto"

    def check_node(self, node: DictTree) -> None:
        for key in node.keys() & {"classe", "valore"}:
            self.answer_key = self.answer_key or key
            if key != self.answer_key:
                raise MalformedTreeError(
                    'l\'albero usa sia "classe" sia "valore": la prima serve per classificare, '
                    "il secondo per la regressione"
                )
        for key in ("valore", "soglia"):
            if not math.isfinite(node.get(key, 0)):
                raise self.wrong_value(key, "un numero", node[key])
        if "feature" in node:
            self._check_feature(node["feature"])

    def _check_feature(self, feature: Any) -> None:
        is_position = type(feature) is int
        if not (feature >= 0 if is_position else isinstance(feature, str)):
            wanted = "il nome di una colonna o il suo indice (un intero, da 0)"
            raise self.wrong_value("feature", wanted, feature)
        if not self.names_are_given:
            self._add_name(feature, is_position)
        if is_position and feature >= len(self.names):
            raise MalformedTreeError(
                f'"feature" vale {feature}, ma gli indici delle colonne vanno da 0 a '
                f"{len(self.names) - 1}"
            )
        if not is_position and feature not in self.names:
            raise MalformedTreeError(
                f'la feature "{feature}" non è tra le colonne, che sono {listing(self.names)}'
            )

    def _add_name(self, feature: Any, is_position: bool) -> None:
        if self.by_position not in (None, is_position):
            raise MalformedTreeError(
                "alcune feature sono indicate per nome e altre per indice: scegli un modo solo, "
                "oppure passa feature_names"
            )
        self.by_position = is_position
        if is_position:
            self.names += [f"x{i}" for i in range(len(self.names), feature + 1)]
        elif feature not in self.names:
            self.names.append(str(feature))
