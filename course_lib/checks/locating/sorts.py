"""The sorts of value that a rewrite rule can ask for. A value can be of several."""

import inspect
from collections.abc import Iterator, Mapping, MappingView, Set
from functools import cache
from typing import Any

import numpy as np

from course_lib.checks.question import Tool

BY_POSITION = ("TESTED", "UNCALLED", "UNUSED", "SHARED", "SUMMING", "SCANNED", "LOOPED_DICT")
"""Sorts that depend on where an expression stands: see `scope.py`."""

NAMES = (
    *("ANY", "NONE", "FLAG", "WHOLE", "NUMBER", "AMOUNT", "TEXT", "KEY", "FUNCTION", "LAZY"),
    *("CONTAINER", "SEQUENCE", "LIST", "DICT", "ARRAY", "MASK", "MATRIX", "PANDAS", *BY_POSITION),
)


def sorts_of(value: Any) -> frozenset[str]:
    dtype = getattr(value, "dtype", None) if hasattr(type(value), "ndim") else None
    is_function = isinstance(value, Tool | np.ufunc) or inspect.isroutine(value)
    dimensions = value.ndim if hasattr(type(value), "ndim") and not isinstance(value, type) else 0
    of: Any = type(value)
    return _sorts(of, getattr(dtype, "kind", ""), dimensions, is_function)


@cache
def _sorts(of: type, dtype: str, dimensions: int, is_function: bool) -> frozenset[str]:
    is_flag = issubclass(of, bool | np.bool_)
    is_whole = issubclass(of, int | np.integer) and not is_flag
    is_number = is_whole or issubclass(of, float | np.floating)
    is_sequence = issubclass(of, list | tuple | range) or dimensions > 0
    holds = {
        "ANY": not is_function and of.__name__ != "module",
        "NONE": of is type(None),
        "FLAG": is_flag,
        "WHOLE": is_whole,
        "NUMBER": is_number,
        "AMOUNT": is_number or (dimensions > 0 and dtype in ("i", "f")),
        "TEXT": issubclass(of, str),
        "KEY": is_whole or issubclass(of, str),
        "FUNCTION": is_function,
        "LAZY": issubclass(of, Iterator | MappingView | Set),
        "CONTAINER": is_sequence or issubclass(of, Mapping | Set),
        "SEQUENCE": is_sequence,
        "LIST": issubclass(of, list | tuple),
        "DICT": issubclass(of, Mapping),
        "ARRAY": dimensions > 0,
        "MASK": dimensions > 0 and dtype == "b",
        "MATRIX": dimensions == 2,
        "PANDAS": hasattr(of, "iloc"),
    }
    return frozenset(name for name, does in holds.items() if does)
