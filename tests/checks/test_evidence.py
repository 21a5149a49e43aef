"""Evidence can be pasted into a cell, gives what it says, and shows a difference."""

import numpy as np
import pandas as pd
import pytest

from course_lib.checks import Exercise, FunctionQuestion, cards
from course_lib.checks.catalogue import questions_of
from course_lib.checks.evidence import call_on
from course_lib.checks.exercise import examine
from course_lib.checks.kinds import Kind
from course_lib.checks.question import Tool
from course_lib.checks.snippets import literal
from course_lib.checks.trial import expectations
from tests.checks.answers import namespace_with, run_as_cell, verdict_on
from tests.support import COURSE


def assert_identical(pasted, original):
    if isinstance(original, pd.DataFrame):
        pd.testing.assert_frame_equal(pasted, original, check_dtype=False, check_index_type=False)
        kinds = [[(d.kind, d.name == "object") for d in t.dtypes] for t in (pasted, original)]
        assert kinds[0] == kinds[1]
    elif isinstance(original, pd.Series):
        pd.testing.assert_series_equal(pasted, original, check_index_type=False)
    elif isinstance(original, np.ndarray):
        assert (pasted.shape, pasted.dtype.kind) == (original.shape, original.dtype.kind)
        np.testing.assert_array_equal(pasted, original)
    elif isinstance(original, list | tuple):
        for pair in zip(pasted, original, strict=True):
            assert_identical(*pair)
    elif isinstance(original, Tool):
        assert pasted.__name__ == original.__name__
    else:
        assert pasted == original


@pytest.mark.parametrize("exercise", COURSE.solution_names())
def test_every_case_pasted_into_the_notebook_calls_the_function_on_that_case(exercise):
    notebook = namespace_with(exercise, "")
    notebook["esercizio"] = Exercise(exercise, notebook)
    for name, question in questions_of(exercise).items():
        for wanted in expectations(question, 0) if isinstance(question, FunctionQuestion) else ():
            echo = {name: lambda *arguments, **named: (*arguments, *named.values())}
            assert_identical(
                eval(call_on(wanted, question.parameters), notebook | echo), wanted.case
            )


@pytest.mark.parametrize(
    "value",
    [
        (1,),
        ["due parole " * 9] * 3,
        np.array([np.nan, -np.inf]),
        np.empty((0, 3), dtype=int),
        np.array(["a", "b"], dtype=object),
        pd.DataFrame({"n": np.arange(2, dtype="int32"), "c": pd.Categorical(["x", "y"])}, [7, 3]),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_teachers_odd_argument_is_written_whole(value):
    assert_identical(eval(literal(value)), value)


def test_the_smallest_case_gives_the_result_shown_and_overwrites_no_variable():
    source = (
        "def entropia(nodo):\n    return -np.sum(proporzioni(nodo) * np.log(proporzioni(nodo)))"
    )
    (finding,) = verdict_on("01_impurita", "entropia", source).findings
    got = eval(finding.evidence.inputs, namespace_with("01_impurita", source))
    assert finding.evidence.inputs == "entropia(nodo=np.array([0, 1]))"
    assert (finding.evidence.got, finding.evidence.expected) == (str(round(got, 6)), "1.0")


def test_a_list_is_shown_as_it_was_returned():
    verdict = verdict_on("01_impurita", "proporzioni", "def proporzioni(y): return [0.0, y.size]")
    assert verdict.findings[0].evidence.got.startswith("[0.0, ")


def test_a_changed_argument_is_the_last_thing_that_the_pasted_code_shows():
    source = "def soglie_candidate(x): x.sort(); v = np.unique(x); return (v[1:] + v[:-1]) / 2"
    (finding,) = verdict_on("05_migliore_divisione", "soglie_candidate", source).findings
    setting, _, shown = finding.evidence.inputs.splitlines()
    before = namespace_with("05_migliore_divisione", setting)[shown]
    after = namespace_with("05_migliore_divisione", f"{source}\n{finding.evidence.inputs}")[shown]
    assert list(before) != list(after)


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ("list(range(40))", "[*range(39), 0]", "in [39]: 0"),
        ("list(range(40))", "list(range(41))", "lunghezza: 41"),
        ("[[[[[1]]]]]", "[[[[[2]]]]]", "[0]: 2"),
        ("'a' * 99 + 'b' + 'a' * 99", "'a' * 199", "per esteso"),
    ],
)
def test_results_that_look_alike_when_shortened_are_told_apart(right, wrong, words):
    question = FunctionQuestion(
        "f", returns=Kind(), solve=lambda n: eval(right), examples=[1], draw=lambda _: ()
    )
    evidence = examine(question, run_as_cell(f"def f(n): return {wrong}", {})).findings[0].evidence
    assert evidence.got != evidence.expected and words in evidence.got


def test_two_trees_are_drawn_with_the_node_that_differs_marked():
    source = "def pota(albero, alfa):\n    return albero if alfa >= 0 else None"
    verdict = verdict_on("08_potatura", "pota", source)
    got, expected = verdict.findings[0].evidence.sketches
    assert got["differs"] and len(got["branches"]) == 2 and not got["branches"][0][1]["differs"]
    assert expected["differs"] and not expected["branches"]
    assert "il tuo albero" in cards.verdict_card(verdict).html
