"""From a Moodle download to what goes back to Moodle."""

import csv
import io
import zipfile

import pytest
from openpyxl import Workbook, load_workbook

from course_lib.errors import CourseError
from course_lib.grading.intake.collection import AssignmentNames
from course_lib.grading.intake.moodle import read_worksheet
from course_lib.grading.intake.submission import safe_name
from course_lib.grading.job import read_sheet
from tests.grading.classroom import FILE, NAME, graded, solved, with_gini, zipped
from tests.support import cell_of, copy_course

FORMULA = "=1+1 <img src=x onerror=alert(1)>"
HEADER = ["Identificativo", "Nome completo", "Valutazione", "Valutazione massima", "Commenti"]
LINES = [
    ["Partecipante1", "Niccolò D'Angelo", "", "30,00", ""],
    ["Partecipante2", FORMULA, "", "30,00", "Scritto da me"],
    ["Partecipante3", "Ada Re", "", "30,00", ""],
    ["Partecipante4", "Ada Re", "", "30,00", ""],
    ["Partecipante5", "Assente", "18,00", "30,00", ""],
]


def as_csv(rows, encoding="utf-8-sig", **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def as_xlsx(rows):
    workbook = Workbook()
    for row in rows:
        workbook.active.append([30 if cell == "30,00" else cell.lstrip("=") for cell in row])
    workbook.save(buffer := io.BytesIO())
    return buffer.getvalue()


def table(path):
    return list(csv.reader(path.read_text("utf-8").splitlines()))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    course = copy_course(tmp_path_factory.mktemp("corso"), NAME)
    wrong = with_gini("raise ValueError('<script>1</script>')", risposta_scritta="")
    cell_of(wrong, "gini_a_mano").source = "gini_a_mano = 0.123"
    files = {
        f"Niccolò D'Angelo_1_assignsubmission_file/{FILE}": solved(),
        f"{FORMULA}_2_assignsubmission_file/{FILE}": wrong,
        f"Ada Re_3_assignsubmission_file/{FILE}": b"{",
        f"Ada Re_4_assignsubmission_file/{FILE}": solved(),
        "Ada Re_4_assignsubmission_file/altra.ipynb": wrong,
    }
    inputs = {"consegne.zip": zipped(files), "foglio.csv": as_csv([HEADER, *LINES])}
    for name, content in inputs.items():
        (course.root / name).write_bytes(content)
    report, _ = graded(course, course.root / "consegne.zip", worksheet=course.root / "foglio.csv")
    assert {name: (course.root / name).read_bytes() for name in inputs} == inputs
    return report.folder


def test_csv_for_scripts(folder):
    assert [row[:6] for row in table(folder / "voti.csv")] == [
        ["studente", "stato", "punti", "massimo", "trentesimi", "da_valutare_a_mano"],
        [f"'{safe_name(f'{FORMULA}_2')}", "valutato", "5", "10", "15", "0"],
        ["Ada Re_3", "non_valutato", "", "10", "", ""],
        ["Ada Re_4", "da_controllare", "8", "10", "24", "1"],
        ["Niccolò D'Angelo_1", "valutato", "8", "10", "24", "1"],
    ]


def test_spreadsheet_holds_numbers_as_numbers_and_names_as_text(folder):
    sheet = load_workbook(folder / "voti.xlsx").active
    assert (sheet["G2"].value, sheet["G2"].data_type) == (FORMULA, "s")
    assert [cell.value for cell in sheet["E"]] == ["trentesimi", 15, None, 24, 24]


def test_class_page_counts_every_error_and_links_nowhere(folder):
    page = (folder / "classe.html").read_text("utf-8")
    assert page.count('<b class="count">1</b>') == 2  # one that raises, one with no name of its own
    assert "href" not in page


def test_worksheet_gets_only_settled_marks_and_keeps_the_teachers_words(folder):
    header, *lines = table(folder / "foglio_moodle.csv")
    assert header == HEADER
    assert [line[:3:2] for line in lines] == [
        ["Partecipante2", "15.00"],
        ["Partecipante1", "24.00"],
    ]
    assert "provvisorio" in lines[1][4] and lines[0][4] == "Scritto da me"
    assert lines[0][1] == f"'{FORMULA}"


def test_feedback_zip_and_pages(folder):
    archive = zipfile.ZipFile(folder / "feedback.zip")
    assert "Ada Re_3_assignsubmission_file/feedback.html" in archive.namelist()
    pages = [archive.read(name).decode() for name in archive.namelist()]
    pages.append((folder / "classe.html").read_text("utf-8"))
    assert len(pages) == 5 and "&lt;script&gt;1" in pages[0]
    assert not any("<script" in page or "<img" in page or "://" in page for page in pages)


@pytest.mark.parametrize(
    "content",
    [
        as_csv([HEADER, *LINES], "cp1252", delimiter=";"),
        as_csv([HEADER, *LINES], "utf-16", delimiter="\t"),
        as_csv([["Voti, primo appello"], [], HEADER, *LINES, [""] * 5, ["Totale"]], "utf-8"),
        as_csv([[name.upper() for name in HEADER], *LINES], quoting=csv.QUOTE_ALL),
        as_csv(
            [["Identifier", "Full name", "Grade", "Maximum Grade", "Feedback comments"], *LINES]
        ),
        as_xlsx([["Titolo"], HEADER, *LINES]),
    ],
    ids=["excel", "unicode text", "title and total", "capitals", "english", "xlsx"],
)
def test_worksheet_however_it_was_saved(tmp_path, content):
    (tmp_path / "foglio").write_bytes(content)
    sheet = read_worksheet(tmp_path / "foglio")
    assert {number: line.maximum for number, line in sheet.lines.items()} == dict.fromkeys(
        "12345", 30
    )
    assert sheet.lines["1"].person.name == "Niccolò D'Angelo"
    assert sheet.columns == {"id": 0, "name": 1, "grade": 2, "maximum": 3, "comment": 4}


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([["nome", "voto"], ["a", "1"]], "non trovo le colonne"),
        ([HEADER, LINES[0], LINES[0]], "compare due volte"),
        ([HEADER, ["Partecipante1", "a", "", "1.000", ""]], "«1.000»"),
        ([], "non trovo le colonne"),
    ],
)
def test_a_worksheet_that_cannot_be_trusted_names_the_cause(tmp_path, rows, cause):
    (tmp_path / "foglio.csv").write_bytes(as_csv(rows))
    with pytest.raises(CourseError, match=cause):
        read_sheet(tmp_path / "foglio.csv", AssignmentNames(NAME))
