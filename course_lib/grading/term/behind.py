"""Who is falling behind, and why. An answer that is still to mark is held against nobody."""

import itertools
from collections.abc import Iterator, Sequence
from statistics import fmean

from course_lib.grading.term.exercises import Exercise
from course_lib.grading.term.register import TermRegister
from course_lib.grading.term.standing import MarkState, Standing
from course_lib.grading.term.work import Work, WorkState
from course_lib.italian import amount, listing

PASS = 0.6
"""18 out of 30."""
DROP = 0.3
RECENT = 2


def falling_behind(register: TermRegister) -> list[tuple[Standing, list[str]]]:
    """Each with the reasons: first those who have stopped, then from the lowest mark."""
    exercises = [e for e in register.counted if e.name not in register.anonymous]
    matched = (s for s in register.standings if s.state in (MarkState.FINAL, MarkState.PROVISIONAL))
    found = [(s, reasons) for s in matched if (reasons := list(_reasons(s.owed(exercises))))]
    return sorted(found, key=lambda p: (-_skipped_last(p[0].owed(exercises)), p[0].so_far or 0))


def _skipped_last(works: Sequence[tuple[Exercise, Work]]) -> int:
    states = (work.state for _, work in reversed(works))
    return len(list(itertools.takewhile(lambda state: state is WorkState.MISSING, states)))


def _reasons(works: Sequence[tuple[Exercise, Work]]) -> Iterator[str]:
    missing = [exercise.name for exercise, work in works if work.state is WorkState.MISSING]
    skipped = _skipped_last(works)
    if 1 < skipped < len(works):
        yield f"dopo {works[-skipped - 1][0].name} non ha più consegnato"
    elif skipped or (len(missing) > 1 and 4 * len(missing) >= len(works)):
        yield f"non ha consegnato {listing(missing)}"
    shares = [
        (min(work.points / (exercise.maximum - work.unmarked), 1), exercise.weight)
        for exercise, work in works
        if work.state in (WorkState.GRADED, WorkState.TO_MARK)
        and work.points is not None
        and work.unmarked < exercise.maximum
    ]
    before, lately = shares[:-RECENT], shares[-RECENT:]
    if shares and round(_mean(shares), 2) < PASS:
        yield f"la media di ciò che ha consegnato è {_in_thirtieths(shares)}"
    elif before and round(_mean(before) - max(share for share, _ in lately), 2) >= DROP:
        was, now = _in_thirtieths(before), _in_thirtieths(lately)
        yield f"nelle ultime due consegne scende da {was} a {now}"
    if len(works) >= RECENT and all(work.is_late for _, work in works[-RECENT:]):
        yield "ha consegnato in ritardo gli ultimi due esercizi"


def _mean(shares: Sequence[tuple[float, float]]) -> float:
    """Each comes with its weight, as in the mark."""
    return fmean([share for share, _ in shares], [weight for _, weight in shares])


def _in_thirtieths(shares: Sequence[tuple[float, float]]) -> str:
    return f"{amount(30 * _mean(shares))}/30"
