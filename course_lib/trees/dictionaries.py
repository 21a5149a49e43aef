"""Trees as learners write them, in nested dictionaries: building, walking and predicting.

leaf      {"classe": c} or {"valore": v}
binary    {"feature": index or name, "soglia": t, "sinistra": …, "destra": …}, left is <=
multiway  {"feature": name, "classe": majority, for unseen levels, "rami": {level: subtree}}

Any node may carry "conteggi": {class: n}. These functions trust their argument:
dictionary_format.py checks one that comes from outside.
"""

from collections.abc import Iterator, Mapping
from typing import Any

DictTree = dict[str, Any]

SIDES = ("sinistra", "destra")


def leaf(label: Any) -> DictTree:
    return {"classe": label}


def fork(feature: int | str, threshold: float, left: DictTree, right: DictTree) -> DictTree:
    return {"feature": feature, "soglia": threshold, "sinistra": left, "destra": right}


def is_leaf(node: Mapping[str, Any]) -> bool:
    """A leaf is a node without branches."""
    return "sinistra" not in node and "rami" not in node


def branches(node: DictTree) -> dict[Any, DictTree]:
    """The node's subtrees, by side or by level."""
    if "sinistra" in node:
        return {"sinistra": node["sinistra"], "destra": node["destra"]}
    return node.get("rami", {})


def walk(tree: DictTree) -> Iterator[tuple[DictTree, int]]:
    """Each node with its depth, parents first, branches in order."""
    pending = [(tree, 0)]
    while pending:
        node, level = pending.pop()
        yield node, level
        if not is_leaf(node):
            for child in reversed(branches(node).values()):
                pending.append((child, level + 1))


def nodes(tree: DictTree) -> list[DictTree]:
    return [node for node, _ in walk(tree)]


def leaves(tree: DictTree) -> list[DictTree]:
    return [node for node, _ in walk(tree) if is_leaf(node)]


def inner_nodes(tree: DictTree) -> list[DictTree]:
    return [node for node, _ in walk(tree) if not is_leaf(node)]


def depth(tree: DictTree) -> int:
    """The number of questions on the longest path."""
    return max(level for _, level in walk(tree))


def path(tree: DictTree, row: Any) -> list[DictTree]:
    """The nodes that `row` visits. It stops above the leaves at a level that has no branch."""
    visited = [tree]
    while not is_leaf(node := visited[-1]):
        value = row[node["feature"]]
        if "rami" not in node:
            visited.append(node["sinistra" if value <= node["soglia"] else "destra"])
        elif value in node["rami"]:
            visited.append(node["rami"][value])
        else:
            break
    return visited


def answer(node: DictTree) -> Any:
    """The node's class or value; None if it has neither."""
    return node.get("classe", node.get("valore"))


def predict(tree: DictTree, row: Any) -> Any:
    return answer(path(tree, row)[-1])
