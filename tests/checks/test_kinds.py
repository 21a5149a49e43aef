"""The kinds that a teacher's own exercise can use."""

import numpy as np
import pandas as pd
import pytest

from course_lib.checks import ValueQuestion
from course_lib.checks.exercise import examine
from course_lib.checks.kinds import ByLabel, Choice, Kind, Labels

MEANS = pd.Series({"a": 0.0, "b": 0.3})
COUNTS = pd.DataFrame({"no": [1, 2], "sì": [3, 4]}, index=["a", "b"])


@pytest.mark.parametrize(
    ("kind", "right", "answer", "passes"),
    [
        (Kind(), [0.1, 0.3], np.cumsum([0.1, 0.2]), True),
        (Kind(), {"a": [0.3, 1]}, {"a": (0.1 + 0.2, 1.0)}, True),
        (Kind(), [0.1, 0.3], [0.1, 0.31], False),
        (Kind(), [0.1, 0.3], [0.1], False),
        (Kind(), [1.0], [10**400], False),
        (Kind(), [10**9], [10**9 + 1], False),
        (Labels(), [0.0, 0.3], MEANS, True),
        (ByLabel(), MEANS, MEANS[::-1], True),
        (ByLabel(), MEANS, {"b": 0.1 + 0.2, "a": 0}, True),
        (ByLabel(), MEANS, MEANS.set_axis(["b", "a"]), False),
        (ByLabel(), MEANS, MEANS.iloc[[0, 0, 1]], False),
        (ByLabel(), MEANS, MEANS.to_numpy(), False),
        (ByLabel(), COUNTS, COUNTS.iloc[::-1, ::-1], True),
        (ByLabel(), COUNTS, COUNTS.set_axis(["b", "a"]), False),
        (Choice((2, 3)), 3, "3", True),
        (Choice(("2", "3")), 3, 3, True),
        (Choice(("sì", "no")), "Sì", "no", False),
    ],
)
def test_what_counts_as_the_same_answer(kind, right, answer, passes):
    question = ValueQuestion("x", kind, right=right)
    assert examine(question, {"x": answer}).passed is passes
