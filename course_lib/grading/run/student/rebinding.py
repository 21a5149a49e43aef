"""What a student's code replaces that is not theirs: the course's names, and tests' functions."""

import builtins
import importlib
import sys
from collections.abc import Iterator, Set
from contextlib import contextmanager
from types import ModuleType
from typing import Any

USED_BY_TESTS = "builtins json math numpy numpy.testing operator pandas.testing pytest unittest"

_ABSENT: Any = object()


class Rebinding:
    """Only takes note, until it is asked to `undo`.

    `assigned` and `read` are the global names that the teacher's own answers use.
    """

    def __init__(self, namespace: dict[str, Any], assigned: Set[str], read: Set[str]) -> None:
        self._namespace, self._assigned, self._read = namespace, assigned, read
        self.given: set[str] = set()
        self._names: dict[str, Any] = {}
        self._attributes: dict[tuple[Any, str], Any] = {}

    def replaced(self) -> dict[str, bool]:
        """Each name or `module.name`, and whether it was a function's."""
        names = {n: callable(old) or old is _ABSENT for n, old in self._names.items()}
        return names | {f"{owner.__name__}.{name}": True for owner, name in self._attributes}

    def undo(self) -> None:
        for (owner, name), old in self._attributes.items():
            setattr(owner, name, old)
        for name, old in self._names.items():
            if old is _ABSENT:
                self._namespace.pop(name, None)
            else:
                self._namespace[name] = old
        self._attributes, self._names = {}, {}

    @contextmanager
    def watching_names(self, role: str, bound: Set[str]) -> Iterator[None]:
        """`bound` are the names that the cell's own text binds, "*" for any."""
        before = self._namespace.copy()
        yield
        for name in self._namespace.keys() | before.keys() if "*" in bound else bound:
            old, new = before.get(name, _ABSENT), self._namespace.get(name, _ABSENT)
            if old is new or name.startswith("_"):
                continue
            if role == "course":
                self.given.add(name)
            if role != "course" and self._displaces(name, self._names.get(name, old), new, role):
                self._names.setdefault(name, old)
            else:
                self._names.pop(name, None)

    def _displaces(self, name: str, old: Any, new: Any, role: str) -> bool:
        if name in self._assigned:
            # `gini = gini(y)` in a scratch cell is a slip, not a new answer.
            return role != "answer" and callable(old) and not callable(new)
        if name not in self.given:
            return old is _ABSENT and hasattr(builtins, name)
        # Data that the answers work on may be rebound, as in `df = df.dropna()`.
        is_data = not (callable(old) or isinstance(old, ModuleType))
        return not (is_data and name in self._read and (role == "answer" or type(new) is type(old)))

    @contextmanager
    def watching_modules(self, helpers: Set[str]) -> Iterator[None]:
        """`helpers` names the teacher's own modules."""
        importlib.import_module("numpy.testing")  # or a patch could come with its first import
        owners: list[Any] = [sys.modules.get(name) for name in (*USED_BY_TESTS.split(), *helpers)]
        owners.append(getattr(sys.modules.get("unittest"), "TestCase", None))
        before = [(owner, vars(owner), dict(vars(owner))) for owner in owners if owner]
        yield
        for owner, now, then in before:
            for name, old in then.items():
                if now.get(name) is not old and callable(old) and not name.startswith("_"):
                    self._attributes.setdefault((owner, name), old)
