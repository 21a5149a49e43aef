"""What must hold of every question of every exercise."""

import json

import pytest

from course_lib.checks.catalogue import questions_of
from course_lib.checks.exercise import examine
from course_lib.checks.judge import judge_function
from course_lib.checks.probe import probe_function
from course_lib.checks.question import FunctionQuestion, ValueQuestion
from course_lib.checks.record import Call, Record
from course_lib.checks.trial import expectations
from tests.checks.answers import ideas, verdict_on
from tests.support import COURSE


def questions(kind):
    return pytest.mark.parametrize(
        ("exercise", "question"),
        [
            pytest.param(exercise, question, id=f"{exercise}-{name}")
            for exercise in COURSE.solution_names()
            for name, question in questions_of(exercise).items()
            if isinstance(question, kind)
        ],
    )


def judged_through_json(question, implementation, seed):
    cases = question.cases(seed)
    record = probe_function({question.name: implementation}, question.name, cases)
    calls = [Call(**call) for call in json.loads(json.dumps(record.calls, default=vars))]
    return judge_function(expectations(question, seed), Record(calls))


@questions(FunctionQuestion)
def test_the_solution_passes_under_any_seed(exercise, question):
    for seed in (2, 3, 2**127 + 5):
        assert verdict_on(exercise, question.name, "", seed).findings == ()


@questions(FunctionQuestion)
def test_each_mistake_is_named_from_plain_data_alone(exercise, question):
    assert judged_through_json(question, question.solve, seed=0).passed
    for mistake in question.mistakes:
        assert mistake.id in ideas(judged_through_json(question, mistake.behaves_like, seed=0))


@questions(FunctionQuestion)
def test_borrowing_the_checkers_own_solution_is_refused(exercise, question):
    assert ideas(examine(question, {question.name: question.solve})) == ["used-library"]


@questions(FunctionQuestion)
def test_returning_nothing_or_nonsense_fails_without_crashing_the_judge(exercise, question):
    for nonsense in (None, "x", -7.5, 10**400, [], [[1], {}], {"a": 1}, [None, None], object()):
        assert not examine(question, {question.name: lambda *_, value=nonsense: value}).passed


@questions(ValueQuestion)
def test_slips_are_told_apart_from_the_right_value(exercise, question):
    assert examine(question, {question.name: question.right}).passed
    for slip in question.slips:
        assert ideas(examine(question, {question.name: slip.value})) == [slip.id]
