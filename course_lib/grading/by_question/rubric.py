"""A rubric, what the teacher ticks in it, and the score and the comment that follow."""

import re
from dataclasses import dataclass, field, replace

from course_lib.italian import number

BREAK = "\n\n"


@dataclass(frozen=True)
class Criterion:
    """A point of the guide or a reusable comment. Kept in the gradebook."""

    id: str
    text: str
    points: float = 0
    is_expected: bool = False
    """A full answer has it, and `text` is for the teacher alone. Otherwise students read `text`."""
    if_missing: str = ""
    """What a student reads if an expected criterion is not wholly met."""


Rubric = tuple[Criterion, ...]


@dataclass(frozen=True)
class Mark:
    """All that the teacher has given to one answer. Kept in the gradebook."""

    ticks: dict[str, float] = field(default_factory=dict)
    """By criterion, the share of it: 1 or 0.5. A deleted criterion's stays, for undoing that."""
    is_given: bool = False
    typed: float | None = None
    """Points that stand for those of the expected criteria."""
    score: float | None = None
    comment: str = ""
    said: dict[str, str] = field(default_factory=dict)
    """By criterion, what the rubric put in `comment`. The rest was written for this answer."""
    is_pending: bool = False

    @property
    def note(self) -> str:
        """What was written for this answer alone."""
        return _taken_apart(self)[0]


def _taken_apart(mark: Mark) -> tuple[str, set[str]]:
    """The note, and the criteria whose paragraph the teacher has taken out in Formgrader."""
    note, deleted = mark.comment, set()
    for key, paragraph in mark.said.items():
        note, found = re.subn(rf"(?m)^{re.escape(paragraph)}(?!\w)\s*", "", note, count=1)
        deleted |= set() if found else {key}
    return note.strip(), deleted


def with_paragraphs(mark: Mark, said: dict[str, str], note: str) -> Mark:
    deleted = _taken_apart(mark)[1]
    kept = [*(paragraph for key, paragraph in said.items() if key not in deleted), note]
    return replace(mark, comment=BREAK.join(filter(None, kept)), said=said)


def extra_points(mark: Mark, rubric: Rubric) -> float:
    """Of the comments that carry some."""
    return sum(c.points * mark.ticks.get(c.id, 0) for c in rubric if not c.is_expected)


def score_of(mark: Mark, rubric: Rubric, maximum: float, automatic: float | None) -> float | None:
    """None leaves the automatic score or, if there is none, the answer still to mark."""
    extra, base = extra_points(mark, rubric), mark.typed
    if base is None and mark.is_given:
        base = sum(c.points * mark.ticks.get(c.id, 0) for c in rubric if c.is_expected)
    if base is None and extra:
        base = automatic
    return None if base is None else float(round(min(max(0, base + extra), maximum), 6))


def paragraphs_of(mark: Mark, rubric: Rubric) -> dict[str, str]:
    """What the rubric tells the student, by criterion."""
    paragraphs: dict[str, str] = {}
    for criterion in rubric:
        share = mark.ticks.get(criterion.id, 0)
        if not criterion.is_expected:
            sign = "+" if criterion.points > 0 else ""
            worth = f" ({sign}{number(criterion.points)})" if criterion.points else ""
            paragraphs |= {criterion.id: criterion.text + worth} if share else {}
        elif criterion.if_missing and share < 1 and mark.is_given and mark.typed is None:
            lost = number(-criterion.points * (1 - share))
            label = "Da completare" if share else "Da rivedere"
            paragraphs[criterion.id] = f"{label} ({lost}). {criterion.if_missing}"
    return paragraphs


def worked_out(mark: Mark, rubric: Rubric, maximum: float, automatic: float | None) -> Mark:
    """With its score and comment. What the teacher wrote or deleted by hand stays so."""
    if (said := paragraphs_of(mark, rubric)) != mark.said:
        mark = with_paragraphs(mark, said, mark.note)
    return replace(mark, score=score_of(mark, rubric, maximum, automatic))


def following(
    mark: Mark, before: Rubric, rubric: Rubric, maximum: float, automatic: float | None
) -> Mark:
    """The mark under a changed rubric: untouched, unless the change bears on it."""
    was, now = (
        (score_of(mark, r, maximum, automatic), paragraphs_of(mark, r)) for r in (before, rubric)
    )
    return mark if was == now else worked_out(mark, rubric, maximum, automatic)


def as_found(mark: Mark, rubric: Rubric, score: float | None, comment: str, pending: bool) -> Mark:
    """With what nbgrader's tables hold now, which Formgrader may have changed since."""
    if score != mark.score:
        worth_points = {c.id for c in rubric if c.points or c.is_expected}
        ticks = {key: share for key, share in mark.ticks.items() if key not in worth_points}
        mark = replace(mark, ticks=ticks, typed=score, is_given=score is not None)
    return replace(mark, score=score, comment=comment, is_pending=pending)
