"""Which misconceptions come back from one exercise to another, and in whose work."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from course_lib.checks.catalogue import questions_of
from course_lib.checks.question import BlindSpot, FunctionQuestion, Mistake, Slip, Symptom
from course_lib.errors import CourseError
from course_lib.grading.term.misconceptions import MISCONCEPTIONS, Misconception
from course_lib.grading.term.register import TermRegister
from course_lib.grading.term.standing import Standing
from course_lib.notebooks.course import Course

TEACHERS_OWN_FROM = "50"
"""The course keeps the lower numbers for its exercises."""


def misconceptions_in(course: Course, exercises: Collection[str]) -> list[Misconception]:
    """The course's, and the teacher's: mistakes that the questions tell in the very same words."""
    found = list(MISCONCEPTIONS)
    if max(exercises) < TEACHERS_OWN_FROM:
        return found
    places: dict[str, dict[str, str]] = defaultdict(dict)
    for name in sorted(exercises):
        for mistake in _mistakes_of(course, name):
            places[mistake.idea][name] = mistake.id
    lessons = course.manifest().lesson_before
    for idea, ids in ((idea, ids) for idea, ids in places.items() if len(ids) > 1):
        first = min(ids)
        new = Misconception(idea, lessons.get(first, ""), {})
        old = next((m for m in found if ids[first] in m.findings.get(first, ())), new)
        added = {name: (*old.findings.get(name, ()), key) for name, key in ids.items()}
        found = [*(m for m in found if m is not old), replace(old, findings=old.findings | added)]
    return found


def _mistakes_of(course: Course, name: str) -> Iterator[Mistake | BlindSpot | Symptom | Slip]:
    try:
        questions = questions_of(name, course.root)
    except CourseError:  # it may have only plain tests, and no mark depends on this
        return
    for question in questions.values():
        if isinstance(question, FunctionQuestion):
            yield from question.mistakes
            yield from question.blind_spots
            yield from question.symptoms
        else:
            yield from question.slips


@dataclass(frozen=True)
class Persistence:
    misconception: Misconception
    counts: dict[str, tuple[int, int]]
    """By exercise: the students who show it, and those whose work was graded."""
    repeated_by: list[Standing]


def persistent_in(
    register: TermRegister, misconceptions: Sequence[Misconception]
) -> list[Persistence]:
    """Those seen in two exercises or more; first the one that most students repeat."""
    return sorted(
        _seen_again(register, misconceptions),
        key=lambda p: (-len(p.repeated_by), -sum(count for count, _ in p.counts.values())),
    )


def _seen_again(
    register: TermRegister, misconceptions: Sequence[Misconception]
) -> Iterator[Persistence]:
    for misconception in misconceptions:
        counts, times = {}, [0] * len(register.standings)
        for name in (e.name for e in register.exercises if e.name in misconception.findings):
            works = [standing.works[name] for standing in register.standings]
            shown = [not work.findings.isdisjoint(misconception.findings[name]) for work in works]
            counts[name] = sum(shown), sum(work.points is not None for work in works)
            times = [before + now for before, now in zip(times, shown, strict=True)]
        if sum(count > 0 for count, _ in counts.values()) > 1:
            repeating = [s for s, n in zip(register.standings, times, strict=True) if n > 1]
            yield Persistence(misconception, counts, repeating)
