"""How the browser arranges a slide."""

import pytest
from nbformat.v4 import new_markdown_cell, new_notebook

from course_lib.notebooks.lesson_form import QUIZ_HEADING
from course_lib.slides.deck import slides_of
from tests.slides import standard
from tests.support import ROOT


def slides(*sources, **entry):
    """Without the cover. `entry` is written on the last cell."""
    cells = [new_markdown_cell(source) for source in ("# Titolo", *sources)]
    if entry:
        cells[-1].metadata.diapositive = [entry]
    return slides_of(new_notebook(cells=cells), ROOT / "mia.ipynb")[1:]


def table(*rows):
    return "| a | b |\n|---|---|\n" + "\n".join(f"| x | {row} |" for row in rows)


def quiz(data, *options):
    folds = [
        f"<details><summary>{option}</summary>\n\n{verdict} Ecco.\n\n</details>"
        for option, verdict in zip(options, ("**Sì.**", "No.", "No."), strict=True)
    ]
    return slides(QUIZ_HEADING, f"**1. Quale?**\n\n{data}\n\n" + "\n".join(folds))


@pytest.fixture
def boxes(show):
    """Of what a selector finds on slides, all of which have to be legible."""

    def find(found, selector):
        page = show(found)
        assert standard.illegible(found, standard.measured(page)) == []
        return [element.bounding_box() for element in page.locator(selector).all()]

    return find


def test_a_headline_stands_at_one_height_with_or_without_a_label(boxes):
    found = slides("## A\n\n$$a$$", "## B", titolo="Mio", righe="riga")
    assert [slide.label for slide in found] == ["", "B"]
    unlabelled, labelled = boxes(found, "header h2")
    assert labelled["y"] - unlabelled["y"] == 1080


@pytest.mark.parametrize(("words", "wraps"), [(12, False), (30, True)])
def test_a_wide_table_shrinks_and_wraps_only_to_stay_legible(boxes, words, wraps):
    found = slides(table("breve", "parola " * words), titolo="T", mostra="tabella")
    short, long = boxes(found, ".body tbody tr")
    assert (long["height"] > 1.5 * short["height"]) == wraps


def test_short_options_go_in_a_row_when_room_is_short(boxes):
    options = boxes(quiz(table(*"abcde"), "uno", "due", "tre"), ".quiz .options li")
    assert len(options) == 3 and len({box["y"] for box in options}) == 1


def test_a_solution_keeps_the_data_with_long_options_beside_them(boxes):
    data = "```text\n" + "x = 1\n" * 8 + "```"
    found = quiz(data, *["una risposta che occupa buona parte della riga"] * 3)
    code, options = boxes(found, ".solution .body :is(pre, .options)")
    assert code["x"] + code["width"] < options["x"]


def test_an_options_letter_has_a_ground_of_its_own(show):
    grounds = show(quiz("", "A zero", "A uno", "A due")).eval_on_selector_all(
        ".options li",
        """(options) => options.map((option) =>
             [null, "::before"].map((part) => getComputedStyle(option, part).backgroundColor))""",
    )
    assert len(grounds) == 6
    assert all(letter not in (option, "rgba(0, 0, 0, 0)") for option, letter in grounds)
