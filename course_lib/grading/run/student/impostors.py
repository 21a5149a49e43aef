"""Objects that claim to equal anything, and so pass a teacher's `assert` with no answer in them.

Those tests run beside the student's code, so this finds the known tricks, not every attack. Only
the course's checks, judged in another process, are proof against those.
"""

import ast
import builtins
from collections.abc import Callable, Set
from typing import Any

GUARD = "__genuine__"


def genuine(value: Any, depth: int = 3) -> Any:
    """Refuse an object that claims to equal, or to be close to, anything at all."""
    if type(value) in (list, tuple, dict):
        for item in value.values() if type(value) is dict else value:
            if depth and type(item) not in (int, float, str):
                genuine(item, depth - 1)
    elif type(value).__module__.partition(".")[0] not in ("builtins", "numpy", "pandas"):
        if _claims(lambda: value == object()) or _claims(lambda: abs(value - object()) < 1e-300):
            raise AssertionError("la risposta è un oggetto che si dichiara uguale a qualunque cosa")
        if _claims(lambda: value == 1.25 and value == -3.5):
            raise AssertionError("la risposta è un oggetto che si dichiara uguale a ogni numero")
    return value


def _claims(comparison: Callable[[], Any]) -> bool:
    try:
        return bool(comparison())
    except Exception:
        return False


class Distrust(ast.NodeTransformer):
    """Passes through `genuine` whatever a test gets from the student's `names`."""

    def __init__(self, names: Set[str]) -> None:
        self._names = names
        vars(builtins)[GUARD] = genuine

    def visit(self, node: ast.AST) -> ast.AST:
        root = node
        while isinstance(root, ast.Call | ast.Attribute | ast.Subscript):
            root = root.func if isinstance(root, ast.Call) else root.value
        is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
        if isinstance(node, ast.expr) and isinstance(root, ast.Name) and root.id in self._names:
            call = ast.Call(ast.Name(GUARD, ast.Load()), [node], [])
            return ast.fix_missing_locations(ast.copy_location(call, node)) if is_read else node
        return node if isinstance(node, ast.pattern) else self.generic_visit(node)
