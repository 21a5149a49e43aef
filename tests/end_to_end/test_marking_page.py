"""`corso valuta` in a browser, as a teacher uses it."""

import base64
import io
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest
from filelock import FileLock
from nbformat.v4 import new_markdown_cell
from PIL import Image
from playwright.sync_api import expect

from course_lib.grading.store.store import LOCK_FILE
from tests.browser import browser_page
from tests.grading.classroom import FILE, NAME, WRITTEN, graded, hand_in, inserted, solved, table
from tests.grading.test_marking import in_nbgrader
from tests.support import cell_of, copy_course

TRAP = "window.preso = 1"
HOSTILE = f"<script>{TRAP}</script><img src=x onerror='{TRAP}'> [qui](javascript:{TRAP})"
HOSTILE += " ![](http://example.invalid/a.png)"


def work():
    pictured = solved(risposta_scritta=r"Vale **circa** $\frac{1}{2}$: ![](attachment:a.png)")
    Image.new("RGB", (1, 1)).save(dot := io.BytesIO(), "png")
    png = base64.b64encode(dot.getvalue()).decode()
    cell_of(pictured, WRITTEN).attachments = {"a.png": {"image/png": png}}
    elsewhere = new_markdown_cell(f"Rispondo qui, perché l'altra cella non si apre. {HOSTILE}")
    return {
        "Alberti": solved(risposta_scritta="Le classi rare sorprendono molto."),
        "Bianchi": solved(risposta_scritta="Le classi rare sorprendono molto."),
        "Conti": pictured,
        "Donati": solved(risposta_scritta=HOSTILE),
        "Esposito": inserted(solved(risposta_scritta=""), elsewhere, "gini"),
        "Ferri": {
            FILE: solved(risposta_scritta="La prima versione della risposta."),
            "finale.ipynb": solved(risposta_scritta="La seconda versione della risposta."),
            "pagina.html": HOSTILE.encode(),
        },
    }


@contextmanager
def valuta(course):
    command = [sys.executable, "-m", "course_lib.cli", "valuta", "--no-browser"]
    with subprocess.Popen(command, cwd=course.root, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\S+", server.stdout.readline())[0]
        finally:
            server.terminate()
    assert server.returncode == 0


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    course = copy_course(tmp_path_factory.mktemp("corso"), NAME)
    graded(course, hand_in(course.root / "consegne", work()))
    with valuta(course) as address, browser_page() as page:
        yield course, address, page


@pytest.fixture
def marking(served):
    """The page, with nothing marked."""
    course, address, page = served
    with closing(sqlite3.connect(course.root / "gradebook.db")) as db, db:
        db.executescript(
            """update grade set manual_score = null, needs_manual_grade = auto_score is null;
            update comment set manual_comment = null;
            delete from corso_hand_mark; delete from corso_rubric;"""
        )
    page.goto(address)
    return course, page


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    expect(page.locator("#saved")).to_have_text("Tutto salvato")


def choose(page, text):
    page.locator(".card", has_text=text).locator(".answer").click()


def test_only_the_token_opens_it(served):
    _, address, page = served
    server = address.partition("/?")[0]
    for path in ("/", "/consegna", "/risultati", "/modifica"):
        ask = page.request.post if path == "/modifica" else page.request.get
        assert ask(f"{server}{path}?esercizio={NAME}&token=è").status == 403
    assert page.request.get(address).ok


def test_answers_are_rendered_inert_and_nameless(marking):
    _, page = marking
    expect(page.locator(".guide")).to_contain_text("Spiega perché")
    expect(page.locator(".answer mfrac")).to_be_visible()
    assert page.locator(".answer img").evaluate("image => image.naturalWidth") == 1
    expect(page.locator("#cards")).to_contain_text(f"<script>{TRAP}</script>")
    choose(page, "Nessuna risposta")
    expect(page.locator("#evidence")).to_contain_text("Rispondo qui")
    assert "Alberti" not in page.locator("body").inner_text()
    press(page, "n")
    assert "Alberti" in page.locator("body").inner_text()
    assert page.evaluate("window.preso") is None and page.refused == []
    assert page.locator("main script, [onerror], a[href^=javascript]").count() == 0


def test_a_class_is_marked_and_its_results_written_from_the_keyboard(marking):
    course, page = marking
    choose(page, "sorprendono")
    press(page, "1", "1", "2", "c")
    page.keyboard.type("Più esempi, p.f.")
    press(page, "Enter")
    assert in_nbgrader(course, "Bianchi")[0] == 1.5
    press(page, "Enter", "u", "p", "0", "v")
    page.keyboard.type("15")
    press(page, "Enter")
    expect(page.locator("#entry")).to_contain_text("serve un numero fra 0 e 2")
    page.locator("#typed").fill("0,25")
    press(page, "Enter")
    with page.expect_navigation():
        press(page, "Enter")
    expect(page.locator(".card.current")).to_contain_text("contengono risposte diverse")
    for name in (FILE, "finale.ipynb"):
        page.locator("#evidence summary", has_text=name).click()
    expect(page.locator("#evidence details .cell")).to_contain_text("versione della risposta")
    expect(page.locator("#evidence .files")).to_contain_text("Non ha niente che manchi")
    with page.expect_download() as download:
        page.get_by_role("link", name="pagina.html").click()
    assert download.value.path().read_text() == HOSTILE
    press(page, "a")
    press(page, "Enter")
    expect(page.locator("#message")).to_contain_text("valutate: 6, da controllare: 0")
    points = [line["punti"] for line in table(course.root / f"risultati/{NAME}/voti.csv")]
    assert sorted(map(float, points)) == [8, 8.25, 9.5, 9.5, 9.5, 10]
    assert "Più esempi, p.f." in (
        course.root / f"risultati/{NAME}/feedback/Alberti.html"
    ).read_text("utf-8")


def test_a_change_of_rubric_reaches_the_marks_and_is_undone_after_the_reload(marking):
    course, page = marking
    choose(page, "sorprendono")
    press(page, "1")
    page.get_by_label("Modifica questa voce").first.click()
    page.get_by_label("Punti").fill("0,5")
    page.keyboard.press("Enter")
    expect(page.locator("#news")).to_contain_text("Risposte aggiornate: 2")
    expect(page.locator(".guide")).to_contain_text("sommano a 1,5")
    assert in_nbgrader(course, "Alberti")[0] == 0.5
    with page.expect_navigation():
        page.keyboard.press("Control+z")
    assert in_nbgrader(course, "Alberti")[0] == 1
    press(page, "z")
    assert in_nbgrader(course, "Alberti") == (None, True, None)


def test_a_failed_save_is_plain_stops_the_marking_and_is_made_good(marking):
    course, page = marking
    choose(page, "sorprendono")
    page.route("**/modifica*", lambda route: route.abort())
    page.keyboard.press("p")
    expect(page.locator("#failure")).to_contain_text("non è salvata")
    page.keyboard.press("0")
    assert in_nbgrader(course, "Alberti")[0] is None
    page.unroute("**/modifica*")
    expect(page.locator("#message")).to_contain_text("ho ignorato i tasti")
    assert in_nbgrader(course, "Alberti")[0] == 2
    expect(page.locator("nav [aria-current] .count")).to_have_text("4")


def test_keys_pressed_ahead_of_a_slow_save_do_what_they_would_have_done(marking):
    course, page = marking
    page.get_by_text("Risposta modello").click()
    choose(page, "sorprendono")
    page.get_by_text("Risposta modello").click()
    held = []
    page.route("**/modifica*", lambda route: held.append(route), times=1)
    with page.expect_request("**/modifica*"):
        for key in ["p", "z", "1", "c", *"Ok, 2", "Enter", "Enter", "u", "z", "0"]:
            page.keyboard.press(key)
    held[0].continue_()
    press(page)
    scores = [in_nbgrader(course, student)[0] for student in work()]
    assert scores[:2] == [1, 1] and set(scores[2:]) == {0, None} and scores.count(0) == 1
    assert in_nbgrader(course, "Alberti")[2].endswith("\n\nOk, 2")


def test_an_answer_that_is_out_of_sight_is_not_marked(marking):
    course, page = marking
    page.locator(".card").first.click()
    page.locator("#cards").evaluate("list => list.scrollTop = 300")
    press(page, "p")
    expect(page.locator("#news")).to_contain_text("valgono per questa risposta")
    assert {in_nbgrader(course, student)[0] for student in work()} == {None}


def test_marking_goes_on_after_the_gradebook_is_replaced_by_a_copy(marking):
    course, page = marking
    shutil.copy(course.root / "gradebook.db", course.root / "copia.db")
    (course.root / "copia.db").replace(course.root / "gradebook.db")
    choose(page, "sorprendono")
    press(page, "p")
    assert in_nbgrader(course, "Alberti")[0] == 2


def test_a_second_tab_is_told_and_keeps_what_was_typed(marking):
    course, page = marking
    choose(page, "sorprendono")
    with page.context.browser.new_page() as other:
        other.goto(page.url)
        choose(other, "sorprendono")
        press(other, "p")
    press(page, "m")
    page.keyboard.type("Un commento lungo")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    expect(page.locator("#message")).to_contain_text("Avevi scritto: «Un commento lungo»")
    press(page, "0", "Escape")
    assert in_nbgrader(course, "Alberti") == (2, False, None)


def test_marking_goes_on_while_a_grading_run_holds_the_course(marking):
    course, page = marking
    with FileLock(course.root / LOCK_FILE):
        page.reload()
        choose(page, "sorprendono")
        press(page, "p")
        page.get_by_role("button", name="Scrivi i risultati").click()
        expect(page.locator("#message")).to_contain_text("già una correzione in atto")
        press(page, "Escape", "0")
    assert in_nbgrader(course, "Alberti")[0] == 2
    expect(page.locator("nav [aria-current] .count")).to_have_text("3")
