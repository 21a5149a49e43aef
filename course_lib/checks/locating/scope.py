"""What a run has shown of one function's expressions and variables."""

import ast
from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from course_lib.checks.locating.watching import Seen, learners_nodes

UNKNOWN: frozenset[str] = frozenset()


class Scope:
    """`seen` holds the sorts of the values, on cases that fail."""

    def __init__(self, definition: ast.FunctionDef, seen: Sequence[Seen]) -> None:
        self.definition, self._seen = definition, seen
        self.parents = dict(learners_nodes(definition))
        inner_functions = (n for n in ast.walk(definition) if isinstance(n, ast.FunctionDef))
        self._functions = {function.name for function in inner_functions}
        self.sorts = cache(self._sorts)
        self.parameters = [argument.arg for argument in definition.args.args]
        names = [node for node in self.parents if isinstance(node, ast.Name)]
        self.assigned = {node.id for node in names if isinstance(node.ctx, ast.Store)}
        inner = {node.arg for node in self.parents if isinstance(node, ast.arg)}
        read = {node.id for node in names if isinstance(node.ctx, ast.Load)}
        self.idle = ({*self.parameters} | self.assigned) - read - {"_"}
        """Variables that are never read: the likeliest to be what was meant."""
        self.variables: dict[str, frozenset[str]] = defaultdict(frozenset)
        for name in sorted(({*self.parameters} | self.assigned | inner) - {"_"}):
            self.variables[name] = UNKNOWN
        for node in ast.walk(definition):
            name, value = getattr(node, "id", ""), node
            if isinstance(node, ast.Assign):
                name, value = getattr(node.targets[0], "id", ""), node.value
            if name in self.variables:
                self.variables[name] |= self._of_values(value)
        constants = (node.value for node in self.parents if isinstance(node, ast.Constant))
        self.words = sorted({c for c in constants if isinstance(c, str) and len(c) < 30})

    def variables_of(self, sort: str) -> list[str]:
        """An idle variable whose value was never seen may be of any sort."""
        return [
            name
            for name, sorts in self.variables.items()
            if sort in sorts or (not sorts and name in self.idle)
        ]

    def is_repeated(self, node: ast.AST) -> bool:
        return any(len(seen.get(node, ())) > 1 for seen in self._seen)

    def _of_values(self, node: ast.AST) -> frozenset[str]:
        return UNKNOWN.union(*(sorts for seen in self._seen for sorts in seen.get(node, ())))

    def _sorts(self, node: ast.AST) -> frozenset[str]:
        sorts, parent = self._of_values(node), self.parents.get(node)
        is_called = isinstance(parent, ast.Call) and parent.func is node
        called = getattr(parent, "func", None)
        is_argument = isinstance(parent, ast.Call) and not is_called
        is_copied = getattr(called, "attr", getattr(called, "id", "")) in ("copy", "dict", "list")
        is_kept = isinstance(parent, ast.Assign | ast.Tuple | ast.Dict | ast.List) or (
            is_argument and not is_copied
        )
        is_recursive = getattr(getattr(node, "func", None), "id", "") in self._functions
        by_position = {
            "TESTED": isinstance(parent, ast.BoolOp) or getattr(parent, "test", None) is node,
            "UNCALLED": "FUNCTION" in sorts
            and not is_called
            and getattr(node, "id", "") not in self.assigned,
            "UNUSED": isinstance(parent, ast.Expr) and (sorts != {"ANY", "NONE"} or is_recursive),
            "SUMMING": getattr(node, "attr", getattr(node, "id", "")) in ("sum", "mean"),
            "SCANNED": "SEQUENCE" in sorts and getattr(parent, "iter", None) is node,
            "LOOPED_DICT": "DICT" in sorts
            and (is_argument or getattr(parent, "iter", None) is node),
            "SHARED": "CONTAINER" in sorts
            and is_kept
            and isinstance(node, ast.Name | ast.Subscript),
        }
        by_position["TESTED"] &= "FLAG" not in sorts
        return sorts and sorts | {name for name, holds in by_position.items() if holds}
