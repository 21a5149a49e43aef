"""Answers that repeat the teacher's. How many students do so makes no difference."""

import re
from collections.abc import Sequence
from functools import cache

from course_lib.grading.similarity.given import Given
from course_lib.grading.similarity.records import (
    ADDED,
    Cell,
    Comparison,
    Evidence,
    Kind,
    Sign,
    Work,
)
from course_lib.grading.similarity.texts import Text
from course_lib.grading.similarity.thresholds import (
    CODE_BY_CHANCE,
    CODE_GRAMS,
    CODE_SHARE,
    PROSE_GRAMS,
    PROSE_SHARE,
)

DELIMITER = re.compile(r"#+ (?:BEGIN|END) SOLUTION")
"""nbgrader takes these lines out of what students get, so nobody types them by chance."""
SOURCE = "soluzione"


def signs_of_solution(works: Sequence[Work], solutions: Sequence[Cell], given: Given) -> list[Sign]:
    """One for prose and one for code, with or without cases."""
    is_delimiter_given = any(DELIMITER.search(text.source) for text in given.statement)

    @cache
    def closest(cell: Cell) -> tuple[int, Text]:
        """How much the cell weighs as evidence, and beside which of the teacher's texts."""
        weighed = [(_weight(cell.text, t, given), t) for t in _may_be_from(cell, solutions)]
        weight, solution = max(weighed, key=lambda pair: pair[0], default=(0, cell.text))
        if weighed and not is_delimiter_given and DELIMITER.search(cell.text.source):
            weight += CODE_GRAMS
        return weight, solution

    @cache
    def comparison(cell: Cell) -> Comparison:
        return Comparison.of(cell, closest(cell)[1], given, SOURCE)

    def evidence(work: Work, is_code: bool, least: int) -> Evidence:
        cells = [cell for cell in work.cells if cell.text.is_code == is_code and closest(cell)[0]]
        is_enough = sum(closest(cell)[0] for cell in cells) >= least
        return tuple(map(comparison, cells)) if is_enough else ()

    return [
        Sign.of(kind, ((work.holder, evidence(work, is_code, least)) for work in works))
        for kind, is_code, least in [
            (Kind.SOLUTION_TEXT, False, PROSE_GRAMS),
            (Kind.SOLUTION_CODE, True, CODE_GRAMS),
        ]
    ]


def code_shared(text: Text, original: Text, given: Given) -> int:
    """How many telling grams they share; 0 unless `text` has most of `original`."""
    wanted = given.own(original)
    if not wanted or len(wanted & text.grams) < CODE_SHARE * len(wanted):
        return 0
    return len(given.unseen(given.shared(text, original)))


def _weight(text: Text, solution: Text, given: Given) -> int:
    if text.is_code:
        functions = max(f"\n{solution.source}".count("\ndef "), 1)
        return max(code_shared(text, solution, given) - functions * CODE_BY_CHANCE, 0)
    shared = given.unseen(given.shared(text, solution))
    shorter = min(len(given.own(text)), len(given.own(solution)))
    return len(shared) if len(shared) >= max(PROSE_GRAMS, PROSE_SHARE * shorter) else 0


def _may_be_from(cell: Cell, solutions: Sequence[Cell]) -> list[Text]:
    """Its own solution first. An added cell may hold any, and a text cell any guide."""
    alike = [other for other in solutions if other.text.is_code == cell.text.is_code]
    own = [other.text for other in alike if other.name == cell.name]
    is_free = cell.name == ADDED or not cell.text.is_code
    return own + [other.text for other in alike if is_free and other.name != cell.name]
