"""The kind of an answer that is a tree of nested dictionaries."""

from typing import Any

from course_lib.checks.kinds import Kind, Number, WrongKind, describe
from course_lib.checks.verdict import Sketch
from course_lib.trees.dictionaries import SIDES, DictTree, branches, is_leaf, leaves
from course_lib.trees.dictionary_format import MalformedTreeError, TreeFormat

MOST_LINES = 24
MOST_LEAVES_DRAWN = 8


class DictionaryTree(TreeFormat, Kind):
    """By default a binary classifier on column indices. `TreeFormat` explains the arguments.

    regression   leaf_keys=("valore",)
    with counts  leaf_keys=("classe", "conteggi"),
                 inner_keys=("feature", "soglia", "conteggi", "sinistra", "destra")
    multiway     inner_keys=("feature", "classe", "rami"), features_by="name"
    """

    def read(self, value: Any) -> DictTree:
        try:
            return self.checked_copy(value)
        except MalformedTreeError as error:
            raise WrongKind(str(error)) from None

    def same(self, got: DictTree, expected: DictTree) -> bool:
        """Numbers may differ by rounding, and a class may be another with the same count."""
        return _first_unlike(got, expected) is None

    def difference(self, got: DictTree, expected: DictTree) -> str:
        node, right = _first_unlike(got, expected) or (got, expected)
        if is_leaf(node) and not is_leaf(right):
            return "Il tuo albero ha una foglia dove dovrebbe esserci un nodo che fa una domanda."
        if is_leaf(right) and not is_leaf(node):
            return "Il tuo albero fa ancora una domanda dove dovrebbe esserci una foglia."
        if is_leaf(node):
            return "Una foglia del tuo albero è al posto giusto, ma il suo contenuto no."
        return "Un nodo interno del tuo albero è diverso da quello atteso."

    def show(self, value: DictTree) -> str:
        """An indented outline, cut short if it is long."""
        lines: list[str] = []
        pending = [("", value, 0)]
        while pending and len(lines) < MOST_LINES:
            title, node, depth = pending.pop()
            lines.append("  " * depth + title + ", ".join(_parts(node)))
            for key, child in reversed(branches(node).items()):
                pending.append((f"{key!r}: " if "rami" in node else f"{key}: ", child, depth + 1))
        return "\n".join([*lines, "..."] if pending else lines)

    def sketches(self, got: DictTree, expected: DictTree) -> tuple[Sketch, ...]:
        if max(len(leaves(got)), len(leaves(expected))) > MOST_LEAVES_DRAWN:
            return ()
        return _sketch(got, expected), _sketch(expected, got)

    # A hidden check shows its complaints too, so they quote nothing that the function returned.
    def show_found(self, value: Any) -> str:
        return "un dizionario vuoto" if value == {} else describe(value)

    def show_level(self, level: Any) -> str:
        return "…"


def _first_unlike(got: DictTree, expected: DictTree) -> tuple[DictTree, DictTree] | None:
    """The pair of nodes nearest to the root that differ."""
    pairs = [(got, expected)]
    for first, second in pairs:
        if not _same_node(first, second):
            return first, second
        pairs += [(child, branches(second)[key]) for key, child in branches(first).items()]
    return None


def _sketch(node: DictTree, other: DictTree | None) -> Sketch:
    """Below the first node that differs there is nothing left to compare."""
    differs = other is not None and not _same_node(node, other)
    theirs = {} if other is None or differs else branches(other)
    below = [(key, _sketch(child, theirs.get(key))) for key, child in branches(node).items()]
    return {"label": "\n".join(_parts(node)), "differs": differs, "branches": below}


def _same_node(first: DictTree, second: DictTree) -> bool:
    if first.keys() != second.keys() or branches(first).keys() != branches(second).keys():
        return False
    for key in first.keys() - {"rami", *SIDES}:
        if key in ("soglia", "valore"):
            if not Number().same(first[key], second[key]):
                return False
        elif first[key] != second[key] and not (key == "classe" and _are_tied(first, second)):
            return False
    return True


def _are_tied(first: DictTree, second: DictTree) -> bool:
    counts = first.get("conteggi", {})
    return first["classe"] in counts and counts[first["classe"]] == counts.get(second["classe"])


def _parts(node: DictTree) -> list[str]:
    parts = []
    if not is_leaf(node):
        threshold = f" <= {node['soglia']:z.7g}" if "soglia" in node else ""
        parts.append(f"feature {node['feature']!r}{threshold}")
    if "valore" in node:
        parts.append(f"valore {node['valore']:z.7g}")
    shown = ("feature", "soglia", "valore", "rami", *SIDES)
    parts += [f"{key} {value!r}" for key, value in node.items() if key not in shown]
    return parts
