"""The standard, applied to the course's decks; and proof that its guards can fail."""

from copy import deepcopy
from dataclasses import replace
from functools import cache

import pytest
from pypdf import PdfReader

from course_lib.slides.deck import slides_of
from course_lib.slides.exhibits import exhibit
from tests.slides import standard
from tests.support import COURSE, read

LESSONS = COURSE.lessons()
GINI = LESSONS[2]


@cache
def deck(path):
    notebook = read(path)
    return slides_of(notebook, path), notebook


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_deck_is_written_short_and_true_to_its_lesson(path):
    assert standard.faults(*deck(path)) == []


def test_every_slide_is_legible_and_needs_no_network(show):
    slides = [slide for path in LESSONS for slide in deck(path)[0]]
    page = show(slides)
    assert standard.illegible(slides, standard.measured(page)) == []
    assert page.refused == []


def test_pdf_has_a_page_for_each_slide_with_answers_after_questions(show, tmp_path):
    slides, _ = deck(GINI)
    show(slides).pdf(path=tmp_path / "deck.pdf", prefer_css_page_size=True)
    pages = [" ".join(p.extract_text().split()) for p in PdfReader(tmp_path / "deck.pdf").pages]
    assert len(pages) == len(slides)
    (asked,) = (place for place, text in enumerate(pages) if "Sbaglierai meno" in text)
    assert "42" not in pages[asked] and "42.0%" in pages[asked + 1]
    assert "termometro" not in " ".join(pages)


def test_speaker_view_opens_from_a_file_with_the_notes_and_their_formulas(show):
    page = show(deck(GINI)[0])
    with page.expect_popup() as opening:
        page.keyboard.press("s")
    speaker = opening.value
    notes = speaker.locator(".speaker-controls-notes .value")
    notes.get_by_text("smista gli esempi").wait_for()
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    notes.get_by_text("termine di paragone").wait_for()
    assert notes.locator("svg").count() > 0 and "\\max" not in notes.inner_text()
    speaker.frame_locator("#current-slide iframe").locator(".present .formula svg").wait_for()
    assert "termine di paragone" not in page.inner_text(".slides")
    speaker.close()


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"lines": ("parola " * 17,)}, "words in a line"),
        ({"lines": ("riga",) * 5}, "5 lines"),
        ({"lines": ("Gini vale $0{,}4321$",)}, "0,4321"),
        ({"lines": ("Un nodo mescollato",)}, "mescollato"),
        ({"headline": "Domanda 1 di 3"}, "heads 2 slides"),
        ({"lines": (), "exhibits": []}, "shows nothing"),
        ({"notes": []}, "not in the notes"),
        ({"is_written": False}, "no headline"),
    ],
)
def test_guards_notice_a_spoilt_slide(change, complaint):
    (cover, first, *rest), notebook = deck(GINI)
    assert complaint in str(standard.faults([cover, replace(first, **change), *rest], notebook))


def test_guards_notice_a_result_shown_with_its_question():
    slides, notebook = deepcopy(deck(GINI))
    question = next(slide for slide in slides if slide.kind == "prediction")
    code = notebook.cells[notebook.cells.index(question.cell) + 1]
    question.exhibits.append(exhibit("stampa", code, notebook, GINI.parent))
    assert "gives away" in str(standard.answers_too_early(slides, notebook))


def test_guards_notice_what_cannot_be_read(show):
    figure = deck(GINI)[0][1]
    spoilt = {
        "has text of": replace(figure, exhibits=[], lines=("riga",) * 20),
        "overflows": replace(figure, exhibits=[], lines=("riga",) * 200),
        "enlarges a figure": replace(figure, exhibits=figure.exhibits * 5),
        "has raw '**'": replace(figure, lines=("**a metà",)),
        "has raw": replace(figure, lines=(r"$\inesistente$",)),
    }
    measures = standard.measured(show(list(spoilt.values())))
    for (complaint, slide), found in zip(spoilt.items(), measures, strict=True):
        assert complaint in str(standard.illegible([slide], [found]))
