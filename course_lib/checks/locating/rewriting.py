"""Matching the patterns of `rules.py` against a syntax tree, and filling in their replacements."""

import ast
import copy
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from course_lib.checks.locating import sorts
from course_lib.checks.locating.rules import RULES

FREE = "SOME_"
Bindings = Mapping[str, Any]


@dataclass(frozen=True)
class Rule:
    """`free` is the sort of the variables that the replacement brings in, if any."""

    cost: float
    note: str
    pattern: ast.AST
    replacement: ast.AST
    free: str


@cache
def parsed(text: str) -> ast.AST:
    """An expression if the text is one, unless it ends in a semicolon; otherwise a statement."""
    node = ast.parse(text.strip()).body[0]
    return node.value if isinstance(node, ast.Expr) and not text.strip().endswith(";") else node


@cache
def rules_by_root() -> dict[str, list[Rule]]:
    """By the pattern's type of node or, where the whole pattern is a sort, by that."""
    found: dict[str, list[Rule]] = defaultdict(list)
    for note, lines in RULES.items():
        for line in lines.strip().splitlines():
            cost, _, text = line.partition(":")
            sides = text.replace("<->", "->").split("->")
            for left, right in [sides, sides[::-1]] if "<->" in text else [sides]:
                pattern, replacement = parsed(left), parsed(right)
                if isinstance(pattern, ast.stmt) and isinstance(replacement, ast.expr):
                    replacement = ast.Expr(replacement)
                names = (n.id for n in ast.walk(replacement) if isinstance(n, ast.Name))
                free = next((n.removeprefix(FREE) for n in names if n.startswith(FREE)), "")
                root = pattern.id if isinstance(pattern, ast.Name) else type(pattern).__name__
                found[root].append(Rule(float(cost), note, pattern, replacement, free))
    return found


def rules_for(
    node: ast.AST, sorts_of: Callable[[ast.AST], frozenset[str]]
) -> Iterator[tuple[Rule, Bindings]]:
    for root in (type(node).__name__, *sorted(sorts_of(node))):
        for rule in rules_by_root().get(root, ()):
            bindings: dict[str, Any] = {}
            if _matches(rule.pattern, node, bindings, sorts_of):
                yield rule, bindings


def _matches(
    pattern: Any, node: Any, bindings: dict[str, Any], sorts_of: Callable[[ast.AST], frozenset[str]]
) -> bool:
    if isinstance(pattern, ast.Name) and pattern.id.isupper():
        if not isinstance(node, ast.expr) or isinstance(node, ast.Slice | ast.Starred):
            return False
        if pattern.id in sorts.NAMES and pattern.id not in sorts_of(node):
            return False
        earlier = bindings.setdefault(pattern.id, node)
        return earlier is node or ast.unparse(earlier) == ast.unparse(node)
    if type(pattern) is not type(node):
        return False
    if isinstance(pattern, ast.AST):
        fields = [field for field in pattern._fields if field not in ("ctx", "kind")]
        pattern, node = ([getattr(one, field, None) for field in fields] for one in (pattern, node))
    if not isinstance(pattern, list):
        return bool(pattern == node)
    pairs = zip(pattern, node, strict=False)
    return len(pattern) == len(node) and all(_matches(*pair, bindings, sorts_of) for pair in pairs)


def written(text: str, at: ast.AST, **bindings: Any) -> Any:
    return filled(parsed(text), bindings, at)


def changed(node: Any, **fields: Any) -> Any:
    twin = copy.copy(node)
    vars(twin).update(fields)
    return twin


def filled(template: Any, bindings: Bindings, at: ast.AST) -> Any:
    """New nodes stand where `at` does. Those of the learner's are shared, not copied."""
    if isinstance(template, list):
        return [filled(item, bindings, at) for item in template]
    if not isinstance(template, ast.AST):
        return template
    if isinstance(template, ast.Name) and template.id in bindings:
        bound = bindings[template.id]
        if type(getattr(bound, "ctx", template.ctx)) is not type(template.ctx):
            bound = changed(bound, ctx=template.ctx)
        return bound if hasattr(bound, "lineno") else filled(bound, {}, at)
    fields = {field: filled(value, bindings, at) for field, value in ast.iter_fields(template)}
    return ast.copy_location(type(template)(**fields), at)
