"""Variants of a pen-and-paper problem, each a cloze question with its worked solution."""

from html import escape

from course_lib.practice.kinds import KINDS, draw
from course_lib.practice.pages import solution_card, statement_card
from course_lib.practice.problem import Problem
from course_lib.practice.sheets import secret
from course_lib.question_bank.cloze import cloze_field
from course_lib.question_bank.moodle_xml import Question, unfiltered

HOW_TO_TYPE = (
    "<p><small>Scrivi solo il numero, con la virgola (con il punto se usi Moodle in inglese). "
    "Frazioni e percentuali contano come errori.</small></p>"
)
WHERE_TO_LOOK = (
    "<p><small>Se una risposta è sbagliata, tocca l'icona che ha accanto per sapere "
    "perché.</small></p>"
)


def variants(kind: str, seed: int, how_many: int) -> list[Problem]:
    """No two have the same numbers, and each depends only on the seed and on those before it."""
    drawn: dict[object, Problem] = {}
    for place in range(how_many):
        own_seed = secret(str(seed), "quiz", kind, place).hex()
        problem = draw(kind, own_seed, lambda p: p.is_for_homework and p.numbers not in drawn)
        drawn[problem.numbers] = problem
    return list(drawn.values())


def problem_questions(kind: str, seed: int, how_many: int) -> list[Question]:
    return [
        _question(f"{KINDS[kind].title}, variante {number:03}", problem)
        for number, problem in enumerate(variants(kind, seed, how_many), start=1)
    ]


def _question(name: str, problem: Problem) -> Question:
    fields = "".join(
        f"<p>{unfiltered(escape(answer.name))}: {cloze_field(answer)}</p>"
        for answer in problem.answers
    )
    return Question(
        name,
        unfiltered(statement_card(problem).html) + fields + unfiltered(HOW_TO_TYPE),
        unfiltered(solution_card(problem).html + WHERE_TO_LOOK),
    )
