"""Trees as the exercises write them: nested dictionaries."""

from typing import Any

Tree = dict[str, Any]

SIDES = ("sinistra", "destra")


def leaf(label: Any) -> Tree:
    return {"classe": label}


def fork(feature: int | str, threshold: float, left: Tree, right: Tree) -> Tree:
    return {"feature": feature, "soglia": threshold, "sinistra": left, "destra": right}
