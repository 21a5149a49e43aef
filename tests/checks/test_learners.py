"""The answers in `learners/`, written in other styles than the solutions' and with other ties."""

import re
from importlib import import_module
from pathlib import Path

import pytest

from course_lib.checks.catalogue import questions_of
from tests.checks.answers import SEEDS, ideas, verdict_on
from tests.support import COURSE

IMPORTS = """
import itertools, math
from collections import Counter
from fractions import Fraction
import numpy as np, pandas as pd, scipy.stats
"""
SECONDS = 5
ANSWERS = {
    path.stem.removeprefix("ex"): import_module(f"tests.checks.learners.{path.stem}").ANSWERS
    for path in sorted(Path(__file__).with_name("learners").glob("ex*.py"))
}


def answers(*, right):
    """Each answer, with the last of the exercise's functions that it defines."""
    cases = []
    for exercise, listed in ANSWERS.items():
        for position, answer in enumerate(listed):
            defined = re.findall(r"^def (\w+)", answer.source, re.MULTILINE)
            *_, name = (name for name in defined if name in questions_of(exercise))
            label = "-".join([exercise, str(position), name, *answer.ideas])
            if right != bool(answer.ideas):
                cases.append(pytest.param(exercise, name, answer, id=label))
    return pytest.mark.parametrize(("exercise", "name", "answer"), cases)


def test_every_exercise_has_answers():
    assert list(ANSWERS) == list(COURSE.solution_names())


@answers(right=True)
def test_a_right_answer_passes(exercise, name, answer):
    for seed in SEEDS:
        verdict = verdict_on(exercise, name, IMPORTS + answer.source, seed)
        assert verdict.passed and not verdict.findings, answer.source


@answers(right=False)
def test_a_wrong_answer_is_told_what_went_wrong(exercise, name, answer):
    verdict = verdict_on(
        exercise, name, IMPORTS + answer.source, locating=SECONDS * ("located" in answer.ideas)
    )
    assert not verdict.passed and ideas(verdict) == answer.ideas, answer.source
