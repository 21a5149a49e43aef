"""One answer of a problem as a cloze field, which marks and diagnoses as the gym does.

Moodle takes the first alternative that fits, so they come in the order in which the judge tries
them: the right value, the slips, the near misses, anything else.
"""

from collections.abc import Iterable, Iterator
from html import escape
from typing import NamedTuple

from course_lib.practice.answers import (
    NEAR,
    NEAR_MISS,
    TOLERANCE,
    UPPER_END,
    Gap,
    TypedName,
    TypedQuantity,
    TypedQuestion,
)
from course_lib.practice.arithmetic import rounded

PERCENTAGE = "Questa è la percentuale, e qui serve la quota: dividi per 100."
OPEN_END = 1e-6
"""Moodle's intervals include both ends, and a gap leaves out its upper one."""


class Interval(NamedTuple):
    centre: float
    radius: float = 0

    def __str__(self) -> str:
        return ":".join(f"{number:z.9f}".rstrip("0").rstrip(".") for number in self)


Alternatives = Iterator[tuple[Iterable[object], str | None]]
"""Values that get the same diagnosis; None for right ones."""


def cloze_field(answer: TypedQuestion) -> str:
    kind = answer.returns
    if isinstance(kind, TypedName):
        return _written("MULTICHOICE", _names(answer, kind))
    known = _quantities(answer, kind) if isinstance(kind, TypedQuantity) else _thresholds(answer)
    return _written("NUMERICAL", [*known, ("*", answer.nudge)])


def _names(answer: TypedQuestion, kind: TypedName) -> Alternatives:
    """In the order of the statement, which tells nothing of the answer."""
    ideas = {slip.value: slip.idea for slip in answer.slips}
    for name in kind.options:
        yield [name], None if name == answer.right else ideas.get(name, answer.nudge)


def _quantities(answer: TypedQuestion, kind: TypedQuantity) -> Alternatives:
    unit = 10.0**-kind.decimals

    def taken_for(value: float) -> list[Interval]:
        shorter = float(rounded(value, kind.decimals - 1))
        return [Interval(float(value), TOLERANCE * unit), Interval(shorter)]

    key = Interval(float(rounded(answer.right, kind.decimals)))  # a review shows the first
    yield [key, *taken_for(answer.right)], None
    for slip in answer.slips:
        yield taken_for(slip.value), slip.idea
    yield [Interval(answer.right, NEAR * unit)], NEAR_MISS
    if kind.is_share:
        yield [Interval(100 * c, 100 * r) for c, r in taken_for(answer.right)], PERCENTAGE


def _thresholds(answer: TypedQuestion) -> Alternatives:
    def inside(gap: Gap) -> Interval:
        low, high = gap[0], gap[1] - OPEN_END
        return Interval((low + high) / 2, (high - low) / 2)

    low, high = answer.right
    yield [Interval((low + high) / 2), inside(answer.right)], None
    for slip in answer.slips:
        yield [inside(slip.value)], slip.idea
    yield [Interval(high)], UPPER_END


def _written(field_type: str, groups: Iterable[tuple[Iterable[object], str | None]]) -> str:
    alternatives = (
        f"={value}" if idea is None else f"%0%{value}#{_escaped(idea)}"
        for values, idea in groups
        for value in values
    )
    return f"{{1:{field_type}:{'~'.join(alternatives)}}}"


def _escaped(text: str) -> str:
    """The import decodes entities once, and takes a bare `}` or `~` for the text's end."""
    twice = escape(escape(text, quote=False), quote=False)
    return twice.replace("}", r"\}").replace("~", "&#126;")
