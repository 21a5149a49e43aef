"""nbgrader's own commands and Formgrader, on the same course and gradebook as `corso correggi`."""

import csv
import re

import nbformat
import pytest
from nbgrader.api import Gradebook
from nbgrader.utils import notebook_hash
from playwright.sync_api import expect

from course_lib.grading.limits import Limits
from course_lib.grading.store.backups import SEED_FILE
from tests.browser import browser_page, jupyterlab
from tests.grading.classroom import (
    FILE,
    FULL,
    NAME,
    as_bytes,
    blank,
    changed,
    configure,
    graded,
    hand_in,
    inserted,
    solved,
    table,
    with_gini,
)
from tests.grading.test_own_assignment import handed, write_course
from tests.support import ROOT, cell_of, copy_course, run

RIGHT_GINI = "np.sum(proporzioni(y) * (1 - proporzioni(y)))"
TRAP = "window.preso = 1"
HOSTILE_TEXT = (
    f"Secondo me 1 < $\\frac52$.\n\n</pre><script>{TRAP}</script><img src=x onerror='{TRAP}'>\n\n"
    f"[link](javascript:{TRAP}) ![x](http://example.invalid/x.png) $\\href{{javascript:1}}{{x}}$"
)
HOSTILE_CODE = f"""from IPython.display import HTML, Javascript, display
display(HTML("<script>{TRAP}</script>"), Javascript("{TRAP}"))
display({{"image/png": '"><script>{TRAP}</script>'}}, raw=True)
print("<script>{TRAP}</script>")
raise ValueError("<img src=x onerror='{TRAP}'>")"""


def nbgrader(course, *arguments):
    result = run("nbgrader", *arguments, cwd=course.root)
    assert result.returncode == 0, result.stderr
    return result.stdout


def scores(course):
    nbgrader(course, "export")
    with (course.root / "grades.csv").open(encoding="utf-8") as file:
        return {row["student_id"]: float(row["raw_score"]) for row in csv.DictReader(file)}


@pytest.fixture
def course(tmp_path):
    (tmp_path / "corso").mkdir()
    return copy_course(tmp_path / "corso", NAME)


def test_nbgrader_commands_repair_isolate_and_judge_as_correggi_does(course):
    course.solution(NAME).with_suffix(".py").write_text(cell_of(solved(), "gini").source)
    course.solution(NAME).with_name("dati.csv").write_text("a,b\n1,2\n")
    nbgrader(course, "generate_assignment", NAME)
    assert {path.name for path in course.root.glob("release/*/*")} == {FILE, "dati.csv"}
    assert nbformat.read(course.root / "release" / NAME / FILE, 4) == blank()
    peek = f"open({str(course.solution(NAME))!r})\nreturn {RIGHT_GINI}"
    work = {
        "pasted": b"\xef\xbb\xbf"
        + as_bytes(inserted(solved(), cell_of(blank(), "gini"), "entropia")),
        "blank": blank(),
        "peeks": inserted(with_gini(peek), "print('stampa', 'dello studente')", "gini"),
    }
    for student, notebook in work.items():
        hand_in(course.root / "submitted" / student, {NAME: notebook})
    hand_in(course.root / "submitted/renamed", {NAME: {"mio.ipynb.txt": solved()}})
    cut_short = changed(solved(), lambda notebook: notebook.update(cells=notebook.cells[:1]))
    hand_in(course.root / "submitted/cut", {NAME: cut_short})
    (course.root / SEED_FILE).write_text("il seme dei test")
    nbgrader(course, "autograde", NAME)
    expected = {"pasted": FULL, "blank": 0, "peeks": FULL - 2, "renamed": FULL}
    assert scores(course) == expected
    final = {line["student_id"]: line["score"] for line in table(course.root / "grades.csv")}
    assert final == {
        **{student: f"{points:.1f}" for student, points in expected.items()},
        "peeks": "",
    }
    report, rows = graded(course, course.root / "submitted", limits=Limits())
    assert {student: row.points for student, row in rows.items()} == {**expected, "cut": None}
    assert report.run_now == 0
    nbgrader(course, "generate_feedback", NAME)
    page = (course.root / "feedback/peeks" / NAME / f"{NAME}.html").read_text("utf-8")
    assert "PermissionError" in page
    assert not re.search("check_hidden|solo per il docente|stampa dello studente", page)


def test_the_exchange_works_after_correggi(course, tmp_path):
    (exchange := tmp_path / "scambio").mkdir()
    configure(course, f"c.Exchange.root = {str(exchange)!r}")
    files = {FILE: solved(), "timestamp.txt": b"2027-01-01 10:00:00.5 UTC"}
    hand_in(course.root / "submitted/anna", {NAME: {**files, "submission_secret.txt": b"abc"}})
    graded(course, course.root / "submitted")
    graded(course, hand_in(tmp_path / "per posta", {"ugo": solved()}))
    nbgrader(course, "generate_feedback", NAME)
    nbgrader(course, "release_feedback", NAME)
    released = {path.stem for path in exchange.glob("*/feedback/*.html")}
    assert len(released) == 2 and notebook_hash(secret="abc", notebook_id=NAME) in released


def test_validate_with_nbgraders_default_configuration(tmp_path):
    for name, notebook in {"giusto": solved(), "sbagliato": with_gini("return 1 - 1")}.items():
        nbformat.write(notebook, tmp_path / f"{name}.ipynb")
    said = run("nbgrader", "validate", "giusto.ipynb", "sbagliato.ipynb", cwd=tmp_path).stdout
    assert "Success!" in said and "VALIDATION FAILED ON 1 CELL" in said
    assert "gini: da correggere" in said


def test_student_data_is_ignored_by_git():
    ignored = (ROOT / ".gitignore").read_text().split()
    kept_private = [
        "submitted/",
        "autograded/",
        "feedback/",
        "risultati/",
        "copie_di_sicurezza/",
        "gradebook.db*",
        "*.csv",
    ]
    assert [name for name in [*kept_private, "seme_privato.txt"] if f"/{name}" not in ignored] == []


def test_formgrader_marks_the_written_answer_and_runs_nothing_of_the_students(course, tmp_path):
    hostile = inserted(solved(risposta_scritta=HOSTILE_TEXT), HOSTILE_CODE, "gini")
    folder = hand_in(tmp_path / "consegne", {"Niccolò D'Angelo": hostile})
    graded(course, folder)
    with (
        browser_page(permissions=["clipboard-write"]) as page,
        jupyterlab(course, tmp_path) as address,
    ):
        server = re.match(r"http://[^/]*", address)[0]
        page.goto(address)  # with no lessons to open, it leads to the marking
        expect(page.get_by_role("row", name=NAME)).to_contain_text("1")
        page.goto(f"{server}/formgrader/manage_submissions/{NAME}")
        expect(page.locator("tbody")).to_contain_text("D'Angelo, Niccolò")
        with page.expect_response(lambda response: response.url.endswith("/autograde")) as pressed:
            page.locator("td.autograde a").click()
        assert pressed.value.json()["success"], pressed.value.json()
        page.goto(f"{server}/formgrader/gradebook/{NAME}/{NAME}")
        page.goto(server + page.get_by_role("link", name="Submission #1").get_attribute("href"))
        expect(page.locator("body")).to_contain_text(f"</pre><script>{TRAP}</script>")
        expect(page.locator(".nbgrader_cell mfrac")).to_be_visible()
        expect(page.locator("body")).to_contain_text("Risposta modello")
        expect(page.locator("#controllo_gini")).to_have_attribute("placeholder", "2")
        written = page.locator("#risposta_scritta")
        written.focus()
        page.evaluate("navigator.clipboard.writeText('0,5')")
        page.keyboard.press("Control+V")
        expect(written).to_have_value("0.5")
        written.select_text()
        written.press_sequentially("1,5")
        with page.expect_response(lambda response: response.request.method == "PUT"):
            page.keyboard.press("Tab")
        for _ in ("flag", "unflag"):  # the page has no network here
            with page.expect_response(lambda response: response.url.endswith("/flag")):
                page.keyboard.press("Control+Shift+F")
        written.select_text()
        page.evaluate("addEventListener('input', () => sessionStorage.setItem('typed', 1), true)")
        with page.expect_navigation():
            page.keyboard.press("Control+,")
        assert page.evaluate("sessionStorage.getItem('typed')") is None
        page.go_back()
        assert page.evaluate("window.preso") is None
        assert page.locator("a[href^='javascript:w'], img[src='x']").count() == 0
        assert [url for url in page.refused if "example" in url] == []
    with Gradebook(f"sqlite:///{course.root / 'gradebook.db'}", "alberi_di_decisione") as book:
        assert book.find_submission(NAME, "Niccolò D'Angelo").score == FULL + 1.5
    (row,) = graded(course, folder)[0].rows
    assert (row.state, row.points, row.to_mark) == ("valutato", FULL + 1.5, 0)


def test_formgrader_reads_a_decimal_comma_in_a_course_with_no_configuration(tmp_path):
    course = write_course(tmp_path / "corso")
    graded(course, hand_in(tmp_path / "consegne", {"anna": {"p1.ipynb": handed()}}), "ps1")
    with browser_page() as page, jupyterlab(course, tmp_path) as address:
        server = re.match(r"http://[^/]*", address)[0]
        page.goto(address)
        page.goto(f"{server}/formgrader/gradebook/ps1/p1")
        page.goto(server + page.get_by_role("link", name="Submission #1").get_attribute("href"))
        expect(page.locator("#t_media")).to_have_attribute("placeholder", "2")
        written = page.locator("#perche")
        written.select_text()
        written.press_sequentially("0,5")
        assert written.input_value() == "0.5"
