"""The cloze fields are read back and marked by Moodle's rules, beside the gym's own judge."""

import re
from dataclasses import replace
from fractions import Fraction
from functools import cache
from html import unescape
from itertools import count

import pytest

from course_lib.cli.quiz import MOST_VARIANTS
from course_lib.practice.answers import NO_PERCENT_SIGN, TypedName, TypedQuantity
from course_lib.practice.gym import Gym
from course_lib.practice.kinds import KINDS, draw
from course_lib.question_bank.cloze import PERCENTAGE, cloze_field
from course_lib.question_bank.problems import problem_questions, variants
from tests.support import ROOT

every_kind = pytest.mark.parametrize("kind", KINDS)


def numbers_of(problems):
    return [problem.numbers for problem in problems]


@cache
def alternatives(field):
    """Each one's value and its feedback, which is None for a right one."""
    body = re.fullmatch(r"\{1:(?:NUMERICAL|MULTICHOICE):((?:[^}]|\\\})+)(?<!\\)\}", field)[1]
    parts = [re.fullmatch(r"=([^#]+)|%0%([^#]+)#(.+)", one) for one in body.split("~")]
    return [(p[1] or p[2], p[3] and unescape(unescape(p[3]).replace(r"\}", "}"))) for p in parts]


def moodle_says(field, typed):
    for value, feedback in alternatives(field):
        centre, is_number, radius = value.partition(":")
        if value in ("*", typed) or (
            is_number and abs(float(typed) - float(centre)) <= float(radius) + 1e-14
        ):
            return feedback
    raise AssertionError(f"no feedback for {typed}")


def gym_says(answer, typed):
    idea = next((finding.idea for finding in answer.judge(typed).findings), None)
    return PERCENTAGE if idea == NO_PERCENT_SIGN else idea


def worth_typing(answer):
    """Both sides of every boundary."""
    kind, values = answer.returns, [answer.right, *(slip.value for slip in answer.slips)]
    if isinstance(kind, TypedName):
        return kind.options
    if not isinstance(kind, TypedQuantity):
        return [f"{end + step:.3f}" for gap in values for end in gap for step in (-1e-3, 0, 0.5)]
    steps = [k / 10**kind.decimals for k in (0, 2, -2, 2.1, -2.1, 10, -10, 11)]
    near = [value + step for value in (*values, 100 * answer.right) for step in steps]
    return {f"{x:.{kind.decimals + more}f}" for x in near for more in (-1, 0, 1)}


@every_kind
def test_moodle_marks_and_diagnoses_as_the_gym_does(kind):
    for problem in variants(kind, 1, 8):
        for answer in problem.answers:
            field = cloze_field(answer)
            said = {typed: moodle_says(field, typed) for typed in worth_typing(answer)}
            assert said == {typed: gym_says(answer, typed) for typed in said}
            assert {None, *(slip.idea for slip in answer.slips)} <= set(said.values())


def test_a_slip_that_overlaps_the_right_answer_takes_no_marks_away():
    (answer,) = draw("guadagno", 1).answers
    close = replace(answer.slips[0], value=answer.right + 0.003)
    field = cloze_field(replace(answer, slips=[close]))
    assert moodle_says(field, f"{answer.right + 0.0015:.5f}") is None
    assert moodle_says(field, f"{answer.right + 0.004:.5f}") == close.idea


def test_a_diagnosis_may_hold_the_signs_of_a_cloze():
    (answer,) = draw("guadagno", 1).answers
    nudge = "Se a<b & c ~ d, usa {a} e il n. #2."
    assert moodle_says(cloze_field(replace(answer, nudge=nudge)), "77") == nudge


@every_kind
def test_a_review_shows_the_key_and_the_worked_solution_only_afterwards(kind):
    (problem,), (question,) = variants(kind, 1, 1), problem_questions(kind, 1, 1)
    fields = re.findall(r"\{1:.*?\}", question.text)
    for answer, field in zip(problem.answers, fields, strict=True):
        shown = next(value for value, feedback in alternatives(field) if feedback is None)
        key = answer.key.partition(" (")[0].replace(",", ".")
        assert shown == key or Fraction(shown.removesuffix(":0")) == Fraction(key)
    assert problem.statement in unescape(question.text)
    for step in problem.steps:
        assert step.text in unescape(question.general_feedback)
        assert step.text not in unescape(question.text)


@every_kind
def test_more_variants_keep_the_earlier_ones_and_another_seed_gives_others(kind):
    assert problem_questions(kind, 1, 5)[:3] == problem_questions(kind, 1, 3)
    assert numbers_of(variants(kind, 2, 3)) != numbers_of(variants(kind, 1, 3))


@pytest.mark.parametrize("kind", ["impurita", "guadagno"])
def test_the_smallest_kinds_have_enough_variants_and_the_gym_meets_none(kind):
    homework = set(numbers_of(variants(kind, 1, MOST_VARIANTS)))
    assert len(homework) == MOST_VARIANTS
    gym = Gym(count().__next__)
    gym.menu.value = kind
    for _ in range(40):
        gym.another.click()
        assert gym.problem.numbers not in homework


def test_the_gyms_solved_example_is_not_for_homework():
    source = (ROOT / "practice/palestra.ipynb").read_text("utf-8")
    ((kind, seed),) = re.findall(r'Example\(\\"(\w+)\\", seed=(\d+)\)', source)
    assert not draw(kind, int(seed)).is_for_homework
