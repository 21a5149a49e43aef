"""What each of the teacher's keys does to a mark, and each edit to a rubric."""

import math
import secrets
from dataclasses import replace

from course_lib.errors import CourseError
from course_lib.grading.by_question.rubric import (
    Criterion,
    Mark,
    Rubric,
    extra_points,
    with_paragraphs,
)
from course_lib.italian import number
from course_lib.written_numbers import read_number

LONGEST_COMMENT = 5000
NEXT_SHARE = {0: 1, 1: 0.5, 0.5: 0}


def ticked(mark: Mark, rubric: Rubric, criterion: Criterion, automatic: float | None) -> Mark:
    """An expected criterion goes from whole to half to none; a comment is there or not."""
    share = mark.ticks.get(criterion.id, 0)
    share = NEXT_SHARE[share] if criterion.is_expected else 1 - share
    ticks = {key: s for key, s in {**mark.ticks, criterion.id: share}.items() if s}
    if criterion.is_expected:
        # Taking the last tick away is no zero: that has a key of its own.
        is_given = any(c.id in ticks for c in rubric if c.is_expected or c.points > 0)
        return replace(mark, ticks=ticks, typed=None, is_given=is_given)
    if criterion.points > 0 and automatic is None and mark.typed is None:
        return replace(
            mark, ticks=ticks, is_given=any(c.id in ticks for c in rubric if c.points > 0)
        )
    return replace(mark, ticks=ticks)


def full(mark: Mark, rubric: Rubric, maximum: float) -> Mark:
    expected = {c.id: c.points for c in rubric if c.is_expected}
    typed = None if math.isclose(sum(expected.values()), maximum) else maximum
    ticks = {**mark.ticks, **dict.fromkeys(expected, 1)}
    return replace(mark, ticks=ticks, typed=typed, is_given=True)


def zero(mark: Mark, rubric: Rubric) -> Mark:
    lost = {c.id for c in rubric if c.is_expected or c.points > 0}
    ticks = {key: share for key, share in mark.ticks.items() if key not in lost}
    return replace(mark, ticks=ticks, typed=None, is_given=True)


def with_points(mark: Mark, rubric: Rubric, text: str, maximum: float) -> Mark:
    """The score becomes the number in `text`, whatever comments are ticked."""
    mark = zero(mark, rubric)
    return replace(mark, typed=points_in(text, 0, maximum) - extra_points(mark, rubric))


def like(mark: Mark, other: Mark) -> Mark:
    """A comment written by hand is about one answer, and is not copied."""
    return replace(mark, ticks=other.ticks, typed=other.typed, is_given=other.is_given)


def with_note(mark: Mark, text: str) -> Mark:
    return with_paragraphs(mark, mark.said, text_in(text, may_be_empty=True))


def comment_saying(text: str, rubric: Rubric) -> Criterion:
    """The rubric's, or a new one."""
    text = text_in(text)
    known = (c for c in rubric if c.text == text and not c.is_expected)
    return next(known, Criterion(new_id(), text))


def filled_in(blank: Criterion, text: str, points: str, if_missing: str, most: float) -> Criterion:
    value = points_in(points or "0", 0 if blank.is_expected else -most, most)
    lacking = text_in(if_missing, may_be_empty=True) if blank.is_expected else ""
    return replace(blank, text=text_in(text), points=value, if_missing=lacking)


def new_id() -> str:
    return secrets.token_hex(4)


def points_in(text: str, least: float, most: float) -> float:
    """With a decimal comma or point. No mark has thousands."""
    value = None if "%" in text else read_number(text.strip().replace(",", "."), ".")
    if value is None or not least <= value <= most:
        span = f"fra {number(least)} e {number(most)}"
        raise CourseError(f"«{text[:20]}» non va bene: serve un numero {span}.")
    return value


def text_in(text: str, may_be_empty: bool = False) -> str:
    if len(text) > LONGEST_COMMENT:
        raise CourseError(f"Il testo supera i {LONGEST_COMMENT} caratteri: accorcialo.")
    if not (text.strip() or may_be_empty):
        raise CourseError("Il testo è vuoto.")
    return text.strip().encode(errors="replace").decode()
