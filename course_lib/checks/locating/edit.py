"""One change to a syntax tree, which can be made and undone."""

import ast
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

SUREST, SURE, BROAD = 1.3, 1.6, 2.5


@dataclass(eq=False)
class Edit:
    """In `parent.field`, `old` becomes what `new` gives: a node, or a run of statements.

    `shown` is what the learner is pointed to, and `note` what they are told of it.
    """

    cost: float
    note: str
    parent: ast.AST
    old: Sequence[ast.AST]
    new: Callable[[], Any]
    shown: Any = None
    twins: Sequence["Edit"] = ()
    """The same edit, wherever else the same expression is written."""
    is_a_step: bool = False
    """It puts in the right value of a step of the worked calculation."""
    discount: float = 0.0
    """Off the cost, where the line is under suspicion."""

    def __post_init__(self) -> None:
        self.shown = self.shown or self.old[0]

    @property
    def line(self) -> int:
        """0 for an edit that adds something to the function as a whole."""
        return 0 if isinstance(self.shown, ast.FunctionDef) else int(self.shown.lineno)

    @property
    def is_sure(self) -> bool:
        """When such an edit mends a function, it is nearly always the opposite of its fault."""
        return self.cost - max(self.discount, 0) <= SURE + 1e-9

    @property
    def is_broad(self) -> bool:
        """Such an edit can mend a fault without being its opposite, so it says less about it."""
        return self.cost >= BROAD


@contextmanager
def applied(edits: Sequence[Edit]) -> Iterator[None]:
    """An edit to something that another has taken away does nothing."""
    undo = []
    try:
        for edit in (one for first in edits for one in (first, *first.twins)):
            for field, value in ast.iter_fields(edit.parent):
                if (changed := _changed(value, edit)) is not value:
                    undo.append((edit.parent, field, value))
                    setattr(edit.parent, field, changed)
                    break
        yield
    finally:
        for parent, field, value in reversed(undo):
            setattr(parent, field, value)


def _changed(value: Any, edit: Edit) -> Any:
    if value is edit.old[0]:
        return _made(edit)
    if not isinstance(value, list) or not all(node in value for node in edit.old):
        return value
    new, start = _made(edit), value.index(edit.old[0])
    kept = [node for node in value[start:] if node not in edit.old]
    return [*value[:start], *(new if isinstance(new, list) else [new]), *kept]


def _made(edit: Edit) -> Any:
    """The same nodes every time, since a further edit may be made inside them."""
    made = edit.new()
    edit.new = lambda: made
    return made
