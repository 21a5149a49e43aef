"""The values that each expression of the learner's code takes during a call."""

import ast
from collections import defaultdict
from collections.abc import Callable, Iterator, KeysView, Sequence, ValuesView
from typing import Any

from course_lib.checks.locating.workbench import CALL_SECONDS, Workbench
from course_lib.checks.plain import freeze, thaw
from course_lib.checks.trial import Expectation

MOST_VALUES = 400
LARGEST_KEPT = 2000

Seen = dict[Any, list[Any]]
"""By expression."""

_NOT_A_VALUE = (ast.Starred, ast.Slice, ast.FormattedValue, ast.Yield, ast.YieldFrom)
_LEFT_AS_IT_IS = (ast.pattern, ast.expr_context, ast.arguments)


def watch(
    bench: Workbench,
    cases: Sequence[Expectation],
    keep: Callable[[Any], Any],
    seconds: float = CALL_SECONDS,
) -> list[Seen]:
    """For each case, what `keep` makes of each value of each expression that ran."""
    nodes: list[ast.AST] = []
    seen: list[Seen] = []

    def watched(node: Any, parent: Any = None) -> Any:
        if isinstance(node, list):
            return [watched(item, parent) for item in node]
        if not isinstance(node, ast.AST) or isinstance(node, _LEFT_AS_IT_IS):
            return node
        fields = {field: watched(value, node) for field, value in ast.iter_fields(node)}
        twin: Any = ast.copy_location(type(node)(**fields), node)
        if not is_a_value(node) or isinstance(parent, ast.JoinedStr | ast.FormattedValue):
            return twin
        nodes.append(node)
        name, index = ast.Name("_note", ast.Load()), ast.Constant(len(nodes) - 1)
        call = ast.Call(name, [index, twin], [])
        return [ast.copy_location(part, node) for part in (name, index, call)][-1]

    def note(index: int, value: Any) -> Any:
        if len(values := seen[-1][nodes[index]]) < MOST_VALUES:
            values.append(keep(value))
        return value

    definitions = {name: watched(node) for name, node in bench.definitions.items()}
    space = bench.load(definitions)
    space["_note"] = note
    for wanted in cases:
        seen.append(defaultdict(list))
        bench.run(space, wanted, seconds)
    return seen


def snapshot(value: Any) -> Any:
    """The value as plain data, which later lines of the learner's cannot change."""
    return thaw(
        freeze(list(value) if isinstance(value, KeysView | ValuesView) else value, LARGEST_KEPT)
    )


def is_a_value(node: ast.AST) -> bool:
    if not isinstance(node, ast.expr) or isinstance(node, _NOT_A_VALUE):
        return False
    has_slices = isinstance(node, ast.Tuple) and any(isinstance(e, ast.Slice) for e in node.elts)
    return not has_slices and isinstance(getattr(node, "ctx", ast.Load()), ast.Load)


def learners_nodes(definition: ast.FunctionDef) -> Iterator[tuple[ast.AST, ast.AST]]:
    """Each node of the body with its parent, without what only prints, and without our own."""
    pending: list[tuple[ast.AST, ast.AST]] = [(s, definition) for s in definition.body[:0:-1]]
    while pending:
        node, parent = pending.pop()
        yield node, parent
        if not (isinstance(node, ast.Expr) and _only_shows(node.value)):
            pending += [(child, node) for child in ast.iter_child_nodes(node)][::-1]


def _only_shows(value: ast.expr) -> bool:
    is_print = isinstance(value, ast.Call) and getattr(value.func, "id", "") in ("print", "display")
    return is_print or isinstance(value, ast.Constant)
