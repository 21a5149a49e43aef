"""The inputs of a call, written as code that a learner can read and paste."""

import itertools
import pprint
import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np

from course_lib.checks.plain import freeze, thaw

WIDTH = 84
MOST_VALUES = 40
MOST_ITEMS = 8


def assignments(names: Sequence[str], values: Sequence[Any]) -> str:
    """One `name = value` statement for each argument."""
    statements = (f"{name} = {literal(value)}" for name, value in zip(names, values, strict=True))
    return "\n".join(
        textwrap.fill(line, WIDTH, subsequent_indent="    ", break_long_words=False)
        for statement in statements
        for line in statement.splitlines()
    )


def literal(value: Any) -> str:
    """Python source for `value`. What is too long to read is cut, visibly."""
    if isinstance(value, np.ndarray):
        return _array(value)
    if hasattr(value, "itertuples"):
        return _table(value)
    if hasattr(value, "to_numpy") and hasattr(value, "index"):
        return f"pd.Series({literal(thaw(freeze(value)))}, index={literal(value.index.to_numpy())})"
    if isinstance(value, dict):
        return pprint.pformat(value, width=WIDTH - 12, sort_dicts=False)
    if isinstance(value, list):
        most = MOST_VALUES if all(map(np.isscalar, value)) else MOST_ITEMS
        items = [literal(item) for item in value[:most]]
        if len(value) > most:
            items.append(f"... altri {len(value) - most} ...")
        return f"[{', '.join(items)}]"
    return repr(value.item() if isinstance(value, np.generic) else value)


def _array(array: np.ndarray) -> str:
    values = array.tolist()
    if array.size == 0:
        return "np.array([], dtype=int)" if array.dtype.kind == "i" else "np.array([])"
    if array.size <= MOST_VALUES:
        return f"np.array({values})"
    runs = [(value, len(list(run))) for value, run in itertools.groupby(values)]
    if array.ndim == 1 and len(runs) <= MOST_VALUES // 2:
        return f"np.repeat({[value for value, _ in runs]}, {[length for _, length in runs]})"
    start = values[: max(1, MOST_ITEMS // (array.size // len(array)))]
    return f"np.array({str(start)[:-1]}, ... altri {len(values) - len(start)} ...])"


def _table(table: Any) -> str:
    if len(table) > MOST_VALUES:
        return f"... una tabella di {len(table)} righe e {table.shape[1]} colonne ..."
    lines = ["pd.DataFrame({"]
    for name, column in table.items():
        is_date = column.dtype.kind == "M"
        values = str(column.dt.strftime("%Y-%m-%d").tolist() if is_date else thaw(freeze(column)))
        lines.append(f"    {name!r}: {f'pd.to_datetime({values})' if is_date else values},")
    default_index = list(table.index) == list(range(len(table)))
    lines.append("})" if default_index else f"}}, index={literal(table.index.to_numpy())})")
    return "\n".join(lines)
