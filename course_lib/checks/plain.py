"""A learner's values as JSON-ready data, so that none of their objects reaches the judge."""

import datetime
from collections.abc import Mapping, Set, Sized
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np

MOST_VALUES = 2_000_000


@dataclass(frozen=True)
class PlainTable:
    """A DataFrame's contents."""

    columns: list[Any]
    rows: list[list[Any]]
    labels: list[Any] = field(compare=False)

    def __repr__(self) -> str:
        return f"una tabella con colonne {self.columns} e righe {self.rows}"


class PlainSeries(list[Any]):
    """A Series: a list like any other, for all but the kinds that ask for its `labels`."""

    def __init__(self, values: list[Any], labels: list[Any]) -> None:
        super().__init__(values)
        self.labels = labels


@dataclass(frozen=True)
class Opaque:
    """Any other object. Only the name of its type is kept."""

    type_name: str

    def __repr__(self) -> str:
        return f"un oggetto di tipo {self.type_name}"


class _TooLarge(Exception):
    pass


def freeze(value: Any, most: int = MOST_VALUES) -> Any:
    """Turn `value` into None, booleans, numbers, text, lists and one-key tagged dictionaries.

    A list that holds another twice, level upon level, is quick to make and endless to read, so
    beyond `most` values only the type is kept.
    """
    try:
        return _frozen(value, [most])
    except _TooLarge:
        return {"object": f"{type(value).__name__} con troppi valori"}


def _frozen(value: Any, room: list[int]) -> Any:
    if value is None or type(value) in (bool, int, float, str):
        return value
    if isinstance(value, np.floating | Decimal | Fraction):
        return float(value)
    if isinstance(value, np.generic | np.ndarray):
        if value.size > room[0]:
            raise _TooLarge
        return _frozen(value.tolist(), room)
    if isinstance(value, datetime.date):
        return value.isoformat()
    if isinstance(value, Mapping):
        return {"mapping": _frozen(list(value.items()), room)}
    if isinstance(value, list | tuple | range | Set):
        room[0] -= len(value)
        if room[0] < 0:
            raise _TooLarge
        return [_frozen(item, room) for item in value]
    if hasattr(value, "itertuples"):
        parts = [list(value.columns), value.to_numpy(dtype=object), value.index]
        return {"table": _frozen(parts, room)}
    if hasattr(value, "to_numpy") and hasattr(value, "index"):
        return {"series": _frozen([value.to_numpy(dtype=object), value.index], room)}
    if hasattr(value, "to_numpy"):
        return _frozen(value.to_numpy(dtype=object), room)
    if hasattr(value, "toarray"):
        return _frozen(value.toarray(), room)
    return {"object": type(value).__name__}


def thaw(frozen: Any) -> Any:
    """Rebuild what `freeze` kept: every sequence is now a list."""
    match frozen:
        case list():
            return [thaw(item) for item in frozen]
        case {"mapping": pairs}:
            return {_as_key(thaw(key)): thaw(item) for key, item in pairs}
        case {"table": [columns, rows, labels]}:
            return PlainTable(thaw(columns), thaw(rows), _as_keys(labels))
        case {"series": [values, labels]}:
            return PlainSeries(thaw(values), _as_keys(labels))
        case {"object": type_name}:
            return Opaque(type_name)
    return frozen


def is_empty(value: Any) -> bool:
    return isinstance(value, Sized) and getattr(value, "ndim", 1) > 0 and len(value) == 0


def _as_keys(frozen: list[Any]) -> list[Any]:
    return [_as_key(thaw(key)) for key in frozen]


def _as_key(key: Any) -> Any:
    return repr(key) if isinstance(key, list | dict | PlainTable) else key
