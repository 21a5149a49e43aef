"""The kinds of value an answer can be: how each is read, compared and shown."""

import math
import reprlib
from dataclasses import dataclass
from typing import Any

from course_lib.checks.plain import Opaque, PlainSeries, PlainTable
from course_lib.checks.verdict import Sketch
from course_lib.italian import listing

_brief = reprlib.Repr()
_brief.maxlist = _brief.maxdict = 12
_brief.maxlevel = 3
_brief.maxstring, _brief.maxother = 60, 240


class WrongKind(Exception):
    """The value is not the kind of thing that was asked for. Its text tells the learner so."""


def describe(value: Any) -> str:
    """Name the kind of a thawed value, as in "hai restituito un testo"."""
    if isinstance(value, Opaque):
        return repr(value)
    if isinstance(value, list):
        return f"una sequenza di {len(value)} {'valore' if len(value) == 1 else 'valori'}"
    names = {
        type(None): "`None`",
        bool: "un valore di verità",
        str: "un testo",
        dict: "un dizionario",
        PlainTable: "una tabella",
    }
    return names.get(type(value), "un numero")


def is_number(value: Any) -> bool:
    return type(value) in (int, float)


class Kind:
    """By default any value will do, and equal values are the same, rounding errors apart."""

    def read(self, value: Any) -> Any:
        """The thawed `value` in the form that `same` compares. May raise `WrongKind`."""
        return value

    def same(self, got: Any, expected: Any) -> bool:
        return _alike(got, expected)

    def show(self, value: Any) -> str:
        return _brief.repr(list(value) if isinstance(value, list) else value)

    def difference(self, got: Any, expected: Any) -> str:
        """How `got` differs, in a sentence that quotes neither value. Empty if there is none."""
        return ""

    def sketches(self, got: Any, expected: Any) -> tuple[Sketch, ...]:
        """Both values as trees to draw, where that is clearer than `show`."""
        return ()


def _alike(got: Any, expected: Any) -> bool:
    match got, expected:
        case list(), list():
            return len(got) == len(expected) and all(map(_alike, got, expected))
        case dict(), dict():
            return got.keys() == expected.keys() and all(_alike(got[k], expected[k]) for k in got)
        case PlainTable(), PlainTable():
            return got.columns == expected.columns and _alike(got.rows, expected.rows)
        case (float(), int() | float()) | (int(), float()):
            return Number().same(Number().read(+got), expected)
    return bool(got == expected)


@dataclass(frozen=True)
class Number(Kind):
    """Any numeric type. The default tolerance admits float32 and a small epsilon in a logarithm."""

    tolerance: float = 2e-6

    def read(self, value: Any) -> float:
        if isinstance(value, list):
            raise WrongKind(f"Serve un solo numero, e invece arriva {describe(value)}.")
        if not is_number(value):
            raise WrongKind(f"Serve un numero, e invece arriva {describe(value)}.")
        # An integer too large for a float is a wrong number, not a reason to crash.
        return float(value) if not abs(value) > 1e308 else math.inf if value > 0 else -math.inf

    def same(self, got: float, expected: float) -> bool:
        if math.isnan(got) or math.isnan(expected):
            return math.isnan(got) and math.isnan(expected)
        return math.isclose(got, expected, rel_tol=1e-6, abs_tol=self.tolerance)

    def show(self, value: float) -> str:
        return str(round(value, 6) + 0.0)


@dataclass(frozen=True)
class HandNumber(Number):
    """A number worked out on paper, with room for rounding on the way.

    It is written with `decimals` places, or with fewer if the rest are zeros.
    """

    tolerance: float = 0.0
    decimals: int = 3

    def __post_init__(self) -> None:
        object.__setattr__(self, "tolerance", self.tolerance or 2 * 10.0**-self.decimals)

    def read(self, value: Any) -> float:
        if isinstance(value, list) and [type(part) for part in value] == [int, int]:
            raise WrongKind(
                "In Python i decimali si scrivono con il punto: con la virgola ottieni "
                "una coppia di interi."
            )
        if isinstance(value, str):
            raise WrongKind("Scrivi il numero senza virgolette, con il punto per i decimali.")
        return super().read(value)


@dataclass(frozen=True)
class Choice(Kind):
    """One of a few options, in any letter case."""

    options: tuple[Any, ...]

    def read(self, value: Any) -> str:
        for option in map(str, self.options):
            if isinstance(value, str | int) and str(value).strip().casefold() == option.casefold():
                return option
        quoted = (f'`"{option}"`' for option in self.options)
        raise WrongKind(f"La risposta è una fra {listing(quoted)}, con le virgolette.")


@dataclass(frozen=True)
class Ranking(Kind):
    """All of a few options, in order."""

    options: tuple[str, ...]

    def read(self, value: Any) -> list[str]:
        problem = f"Serve una lista che contenga, una volta ciascuno, {listing(self._quoted())}."
        try:
            ranking = [Choice(self.options).read(item) for item in as_list(value)]
        except WrongKind:
            raise WrongKind(problem) from None
        if sorted(ranking) != sorted(self.options):
            raise WrongKind(problem)
        return ranking

    def _quoted(self) -> list[str]:
        return [f'`"{option}"`' for option in sorted(self.options)]


class Names(Kind):
    """Column names, in any order."""

    def read(self, value: Any) -> list[str]:
        if not all(isinstance(item, str) for item in as_list(value)):
            raise WrongKind("La lista deve contenere i nomi delle colonne, e nient'altro.")
        return sorted(value)


class Labels(Kind):
    """One label for each row, in the rows' order."""

    def read(self, value: Any) -> list[Any]:
        if any(isinstance(item, dict) for item in as_list(value)):
            raise WrongKind("Per ogni riga serve un'etichetta, e invece arriva un dizionario.")
        if any(isinstance(item, list) for item in as_list(value)):
            raise WrongKind("Serve una sola etichetta per ogni riga, in una sequenza piatta.")
        return list(value)


class ByLabel(Kind):
    """A value for each label, in any order: a dictionary, a Series, or a DataFrame's rows."""

    def read(self, value: Any) -> dict[Any, Any]:
        if isinstance(value, dict):
            return value
        if isinstance(value, PlainSeries):
            items = list(value)
        elif isinstance(value, PlainTable):
            items = [dict(zip(map(str, value.columns), row, strict=True)) for row in value.rows]
        else:
            raise WrongKind(
                f"Serve un valore per ogni etichetta, e invece arriva {describe(value)}."
            )
        if len(set(value.labels)) < len(items):
            raise WrongKind("Ogni etichetta deve comparire una volta sola.")
        return dict(zip(value.labels, items, strict=True))


def as_list(value: Any) -> list[Any]:
    if not isinstance(value, list):
        raise WrongKind(f"Serve una lista o un array, e invece arriva {describe(value)}.")
    return value
