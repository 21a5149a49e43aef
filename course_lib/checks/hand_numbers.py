"""What can be said of any number worked out on paper, with no catalogue."""

import contextlib
import math
import re
from typing import Any

from course_lib.checks.kinds import HandNumber, is_number
from course_lib.checks.question import ValueQuestion
from course_lib.checks.verdict import Finding

NEAR = 3
"""In tolerances: as far as rounding too early carries a result."""


def kind_of(question: ValueQuestion) -> HandNumber | None:
    kind = question.returns
    return kind if isinstance(kind, HandNumber) and is_number(question.right) else None


def meant_by(value: Any) -> float | None:
    """The number behind `0,25` or `"0,25"`. Behind `0,08` there is a syntax error."""
    text = ".".join(map(str, value)) if isinstance(value, list) else str(value)
    with contextlib.suppress(ValueError):
        return float(text.replace(",", "."))
    return None


def too_few_decimals(got: float, typed: str, right: Any, kind: HandNumber) -> Finding | None:
    """`got` is the right value with fewer decimals than asked. `typed` keeps trailing zeros."""
    if not math.isfinite(got) or abs(got - right) <= 0.5001 * 10.0**-kind.decimals:
        return None
    decimals = next((k for k in range(kind.decimals) if got == round(got, k)), None)
    if decimals is None or re.search(rf"\.\d{{{kind.decimals}}}", typed) and "round" not in typed:
        return None
    is_rounded = abs(got - right) <= 0.5001 * 10.0**-decimals
    if not (kind.same(got, right) or is_rounded and _says_something(got, right)):
        return None
    idea = f"Ci sei quasi, ma il numero ha troppo pochi decimali: tienine {kind.decimals}."
    return Finding("too-few-decimals", idea)


def near_miss(got: float, question: ValueQuestion, kind: HandNumber) -> Finding | None:
    right = question.right
    if right and kind.same(got / 100, right) and abs(right) <= 1:
        return Finding("percentage", "Scrivi il risultato come quota, non in percentuale.")
    if kind.same(-got, right):
        return Finding("sign-reversed", "Il valore è giusto, il segno no.")
    if abs(got - right) <= NEAR * kind.tolerance and _says_something(got, right):
        idea = "Manca poco. Succede se arrotondi troppo presto: nei passaggi tieni più decimali."
        return Finding("near-miss", idea)
    # A slip, with a second one of the kinds above on top of it.
    for slip in (slip for slip in question.slips if is_number(slip.value)):
        is_percentage = abs(slip.value) <= 1 < abs(got) and kind.same(got / 100, slip.value)
        is_rounded = got == round(slip.value, kind.decimals - 1) and _says_something(
            got, slip.value
        )
        is_near = abs(got - slip.value) <= 0.006 * abs(slip.value)
        if is_percentage or is_rounded or is_near:
            return Finding(slip.id, slip.idea)
    return None


def _says_something(rough: float, exact: float) -> bool:
    """Any guess is close to something: 0.5 is no evidence of having worked out 0.53."""
    return abs(rough - exact) <= 0.02 * abs(exact)
