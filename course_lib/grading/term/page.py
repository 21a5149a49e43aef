"""The page on the term. It holds no script and fetches nothing."""

import statistics
from collections.abc import Iterator, Sequence
from pathlib import Path

from course_lib.grading.store.folders import write_whole
from course_lib.grading.term.behind import falling_behind
from course_lib.grading.term.misconceptions import Misconception
from course_lib.grading.term.persistence import persistent_in
from course_lib.grading.term.register import TermRegister
from course_lib.grading.term.rulings import Kind
from course_lib.grading.term.standing import MarkState, Standing
from course_lib.grading.term.wording import (
    RULES,
    SIGNS,
    command,
    command_of,
    corso,
    notices,
    remedies,
)
from course_lib.grading.term.work import Work, WorkState
from course_lib.italian import counted, listing, number
from course_lib.templating import Templates

# Its template lies with the class page, whose style sheet it shares.
_templates = Templates(
    "course_lib.grading.reports",
    filters={"number": number, "listing": listing, "counted": counted},
    constants={
        **{kind.__name__: kind for kind in (Kind, MarkState, WorkState)},
        "signs": SIGNS,
        "rules": RULES,
        "corso": corso,
        "command": command,
        "command_of": command_of,
        "remedies": remedies,
    },
)


def write_term_page(
    path: Path, register: TermRegister, misconceptions: Sequence[Misconception]
) -> None:
    marks = [standing.so_far for standing in register.standings if standing.so_far is not None]
    page = _templates.page(
        "term.html",
        register=register,
        median=statistics.median(marks) if marks else None,
        notices=list(notices(register)),
        behind=falling_behind(register),
        persistent=persistent_in(register, misconceptions),
        troubled=list(_troubled(register)),
        works={e.name: [s.works[e.name] for s in register.standings] for e in register.exercises},
    )
    write_whole(path, page.encode())


def _troubled(register: TermRegister) -> Iterator[tuple[Standing, str, Work]]:
    """The submissions that keep a mark from being final, other than by an answer to mark."""
    for standing in register.standings:
        for name in (exercise.name for exercise in register.counted):
            if (work := standing.works[name]).is_pending and work.state is not WorkState.TO_MARK:
                yield standing, name, work
