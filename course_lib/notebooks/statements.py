"""A cell's top-level statements, with the global names that each binds, reads and may change."""

import ast
import builtins
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

LONGEST_PARSED = 200_000
ANY_NAME = "*"
STUDENTS_CELL = "<cella>"
warnings.filterwarnings("ignore", module=STUDENTS_CELL)  # such as "invalid escape sequence"

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)
SCOPES = (*FUNCTIONS, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)

RUNS_OTHER_CODE = re.compile(r"\bexec\(|_magic\('(run|load|store)'")

Names = frozenset[str]


@dataclass(frozen=True, eq=False)
class Statement:
    node: ast.stmt
    cell_magic: str = ""
    """The whole cell, if it is one `%%magic`; `node` then holds its body."""

    @cached_property
    def source(self) -> str:
        return self.cell_magic or ast.unparse(self.node)

    @property
    def is_function(self) -> bool:
        return isinstance(self.node, FUNCTIONS)

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, IMPORTS)

    @cached_property
    def binds(self) -> Names:
        return frozenset(_bound(self.node))

    @cached_property
    def sets_when_called(self) -> Names:
        nodes = ast.walk(self.node)
        return frozenset(n for node in nodes if isinstance(node, ast.Global) for n in node.names)

    @cached_property
    def alters(self) -> Names:
        """The names whose objects it may change in place; any, if it runs code from elsewhere."""
        roots = (root.id for node in ast.walk(self.node) if (root := _altered_by(node)))
        return frozenset([*roots, ANY_NAME] if RUNS_OTHER_CODE.search(self.source) else roots)

    @cached_property
    def reads(self) -> Names:
        nodes = list(ast.walk(self.node))
        names = {node.id for node in nodes if isinstance(node, ast.Name)}
        stored = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
        local = {node.arg for node in nodes if isinstance(node, ast.arg)} | stored - self.binds
        loaded = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}
        updated = names if isinstance(self.node, ast.AugAssign) else set()
        return frozenset((loaded | updated) - (local - self.sets_when_called))


def _bound(node: ast.AST) -> Iterator[str]:
    if isinstance(node, FUNCTIONS):
        yield node.name
    elif isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
        yield node.id
    elif isinstance(node, ast.alias):
        yield node.asname or node.name.partition(".")[0]
    elif not isinstance(node, SCOPES):
        for child in ast.iter_child_nodes(node):
            yield from _bound(child)


@lru_cache(maxsize=512)
def statements(source: str) -> tuple[Statement, ...]:
    """Empty if the cell is not valid."""
    if re.match(r"\s*%%", source):
        body = [s.node for s in statements(source.lstrip().partition("\n")[2].lstrip("%"))]
        return (Statement(ast.If(ast.Constant(True), body, []), source),)
    for translate in (str, _without_magics):
        try:
            code = translate(source[:LONGEST_PARSED])
            found = tuple(map(Statement, ast.parse(code, STUDENTS_CELL).body))
            bound_in(found)  # an expression too deep to walk fails here, and not later
            return found
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            continue
    return ()


def _without_magics(source: str) -> str:
    from IPython.core.inputtransformer2 import TransformerManager  # slow, and seldom needed

    return str(TransformerManager().transform_cell(source))


def bound_in(code: Iterable[Statement]) -> Names:
    return frozenset(name for statement in code for name in statement.binds)


def read_in(code: Iterable[Statement]) -> Names:
    return frozenset(name for statement in code for name in statement.reads)


class Dependencies:
    """Which statements of a notebook can have a bearing on which names."""

    def __init__(self, code: Sequence[Statement]) -> None:
        self._code = code
        self._data = bound_in(s for s in code if not (s.is_function or s.is_import))
        self._set_by = {name: s.sets_when_called for s in code for name in s.binds}

    def changed_by(self, statement: Statement) -> Names:
        """What it binds, what the functions it calls set, and data that it may alter in place."""
        if statement.is_function or statement.is_import:
            return statement.binds
        called = {name for read in statement.reads for name in self._set_by.get(read, ())}
        return statement.binds | called | statement.alters & {ANY_NAME, *self._data}

    def needed_for(self, names: Iterable[str]) -> Names:
        """With `ANY_NAME` if one of them is bound nowhere, and so may come from `import *`."""
        needed, size = set(names), 0
        changes = [(self.changed_by(statement), statement.reads) for statement in self._code]
        while size < (size := len(needed)):
            for changed, reads in changes:
                needed |= reads if changed & needed else set()
        is_incomplete = any(not (n in self._set_by or hasattr(builtins, n)) for n in needed)
        return frozenset(needed | {ANY_NAME} if is_incomplete else needed)


def _altered_by(node: ast.AST) -> ast.Name | None:
    """`x` in `x.method(…)` as a statement, and in `x[k] = …` or `x.field = …`."""
    match node:
        case ast.Expr(ast.Call(ast.Attribute(value=root))):
            pass
        case (
            ast.Subscript(value=root, ctx=ast.Store()) | ast.Attribute(value=root, ctx=ast.Store())
        ):
            pass
        case _:
            return None
    while isinstance(root, ast.Attribute | ast.Subscript):
        root = root.value
    return root if isinstance(root, ast.Name) else None
