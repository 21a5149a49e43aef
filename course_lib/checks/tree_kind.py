"""The kind of an answer that is a tree of nested dictionaries."""

from typing import Any

from course_lib.checks.kinds import Kind, Number, WrongKind, describe
from course_lib.trees.dictionaries import SIDES, DictTree, branches, is_leaf
from course_lib.trees.dictionary_format import MalformedTreeError, TreeFormat

MOST_LINES = 24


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
        pending = [(got, expected)]
        while pending:
            first, second = pending.pop()
            if not _same_node(first, second):
                return False
            theirs = branches(second)
            pending += [(child, theirs[key]) for key, child in branches(first).items()]
        return True

    def show(self, value: DictTree) -> str:
        """An indented outline, cut short if it is long."""
        lines: list[str] = []
        pending = [("", value, 0)]
        while pending and len(lines) < MOST_LINES:
            title, node, depth = pending.pop()
            lines.append("  " * depth + title + _summary(node))
            for key, child in reversed(branches(node).items()):
                pending.append((f"{key!r}: " if "rami" in node else f"{key}: ", child, depth + 1))
        return "\n".join([*lines, "..."] if pending else lines)

    # A hidden check shows its complaints too, so they quote nothing that the function returned.
    def show_found(self, value: Any) -> str:
        return "un dizionario vuoto" if value == {} else describe(value)

    def show_level(self, level: Any) -> str:
        return "…"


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


def _summary(node: DictTree) -> str:
    parts = []
    if not is_leaf(node):
        threshold = f" <= {node['soglia']:z.7g}" if "soglia" in node else ""
        parts.append(f"feature {node['feature']!r}{threshold}")
    if "valore" in node:
        parts.append(f"valore {node['valore']:z.7g}")
    shown = ("feature", "soglia", "valore", "rami", *SIDES)
    parts += [f"{key} {value!r}" for key, value in node.items() if key not in shown]
    return ", ".join(parts)
