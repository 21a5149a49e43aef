"""Answers typed into the cells of a real IPython shell, some of which fail."""

import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from course_lib.checks import cards
from course_lib.checks.verdict import Status

SET_UP = """
import numpy as np
from course_lib.checks import Exercise
esercizio = Exercise("{}", globals())
"""
STUB = "def gini(y):\n    raise NotImplementedError"
RIGHT = """def proporzioni(y):
    return np.unique(y, return_counts=True)[1] / len(y)"""


@pytest.fixture
def checked(monkeypatch):
    """Runs cells, each a source or a pair of a source and a cell's id, then checks a name."""
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    shown, card_of = [], cards.verdict_card
    monkeypatch.setattr(cards, "verdict_card", lambda v: shown.append(v) or card_of(v))

    def run(name, *cells, exercise="01_impurita"):
        for cell in [SET_UP.format(exercise), *cells, f"esercizio.check({name!r})"]:
            source, cell_id = (cell, None) if isinstance(cell, str) else cell
            shell.run_cell(source, store_history=True, cell_id=cell_id)
        run.shown = shown
        return shown[-1]

    yield run
    shell.restore_sys_module_state()
    InteractiveShell.clear_instance()


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("0,08", "con il punto"),
        ("25%", "percentuale"),
        ("53,1 %", "percentuale"),
        ('"0.5', "virgolette aperte"),
        ("“0.5”", "virgolette curve"),
        ("0.5 bit", "non riesce a leggere"),
        ("1 - (25/64 + 5/64", "mai chiusa"),
        ("mezzo", "fra virgolette"),
        ("1 / 0", "denominatore"),
        ("gini([0])", "NotImplementedError` in `gini`"),
    ],
)
def test_a_value_that_python_refuses_is_explained(checked, typed, words):
    verdict = checked("gini_a_mano", "gini_a_mano = ...", STUB, f"# TODO\ngini_a_mano = {typed}")
    (finding,) = verdict.findings
    assert verdict.status is Status.WRONG and words in finding.idea
    assert [(place.line, place.text) for place in finding.places] == [(2, f"gini_a_mano = {typed}")]


@pytest.mark.parametrize(
    ("body", "words", "line"),
    [
        ("    if len(y) = 0:\n        return 0", "ne servono due", 2),
        ("    if len(y) == 0\n        return 0", "due punti", 2),
        ("    if y:\n        pass\n    else if y:\n        pass", "`elif`", 4),
        ("    n = 1\n      return n", "rientro", 3),
        ("    n = 1\nreturn n", "fuori dalla funzione", 3),
        ("    if y && y:\n        pass", "`and`", 2),
    ],
)
def test_an_old_version_does_not_pass_for_one_that_cannot_be_read(checked, body, words, line):
    (finding,) = checked("proporzioni", RIGHT, f"def proporzioni(y):\n{body}").findings
    assert words in finding.idea and finding.places[0].line == line


def test_the_explanation_comes_under_the_failed_cell_too_and_under_no_other(checked):
    verdict = checked("gini_a_mano", "gini_a_mano = 25%", "1 / 0")
    assert checked.shown[:-2] == [verdict]  # the check makes its card twice


def test_an_answer_below_an_error_was_never_given(checked):
    cells = "radice_entropia = 'chat'", "radice_gini = chat\nradice_entropia = 'allegato'"
    (finding,) = checked("radice_entropia", *cells, exercise="02_guadagno").findings
    assert finding.id == "failed-cell" and finding.places[0].line == 1


@pytest.mark.parametrize(
    "cells",
    [
        [f"{RIGHT}\nproporzioni(non_esiste)"],
        [RIGHT, "proporzioni(np.array([1, 2])"],
        [RIGHT, "def gini(y):\n    proporzioni = (1"],
        ["def proporzioni(y)\n    pass", RIGHT],
        [(RIGHT, "a"), (RIGHT, "b"), ("", "a")],
        [
            (RIGHT, "a"),
            (
                RIGHT.replace("proporzioni", "p") + "\nq, proporzioni = 0, p",
                "a",
            ),
        ],
    ],
)
def test_an_error_that_leaves_the_answer_in_place_is_not_held_against_it(checked, cells):
    assert checked("proporzioni", *cells).passed


def test_a_function_renamed_in_its_cell_is_no_longer_there(checked):
    verdict = checked("proporzioni", (RIGHT, "a"), (RIGHT.replace("proporzioni", "quote"), "a"))
    assert [finding.id for finding in verdict.findings] == ["undefined"]


@pytest.mark.parametrize(
    ("source", "passes"),
    [
        ("gini_a_mano = 0.530", True),
        ("gini_a_mano = 1 - 0.470", True),
        ("gini_a_mano, entropia_a_mano = 0.530, 1.299", True),
        ("gini_a_mano = 0.53  # cioè 0.531", False),
        ("gini_a_mano = round(0.53125, 2)", False),
    ],
)
def test_three_decimals_are_counted_as_they_were_typed(checked, source, passes):
    assert checked("gini_a_mano", source).passed is passes


def test_a_variable_that_hides_a_builtin_is_named(checked):
    answer = (
        "def proporzioni(y):\n    c = np.unique(y, return_counts=True)[1]\n    return c / sum(c)"
    )
    (finding,) = checked("proporzioni", "sum = 0.58", answer).findings
    assert "`del sum`" in finding.idea and finding.places[0].line == 3


def test_the_verdict_comes_even_if_looking_for_the_line_fails(checked, monkeypatch):
    monkeypatch.setattr("course_lib.checks.locating.search.Search.run", lambda _: 1 / 0)
    verdict = checked("proporzioni", RIGHT.replace(" / len(y)", ""))
    assert [finding.id for finding in verdict.findings] == ["counts"]
