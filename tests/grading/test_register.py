"""`corso registro`, on gradebooks that Moodle's downloads and plain nbgrader have filled."""

import csv
import shlex
import shutil
import sqlite3
import zipfile
from contextlib import chdir, closing
from datetime import datetime

import pytest
from click.testing import CliRunner
from filelock import FileLock
from nbgrader.api import Gradebook
from openpyxl import load_workbook

from course_lib.cli import corso
from course_lib.grading.assignment import open_gradebook
from course_lib.grading.store.store import LOCK_FILE
from course_lib.notebooks.build import directory_of
from tests.grading.classroom import (
    GAIN,
    MOODLE,
    configure,
    from_moodle,
    graded,
    mark_by_hand,
    solved,
    table,
    zipped,
)
from tests.support import ROOT, copy_course

pytestmark = pytest.mark.filterwarnings("ignore:Object of type")  # nbgrader's `add_submission`

AGAIN = "52_ancora"
"""The downloads are all of one exercise, so the teacher sets it twice."""


def invoked(course, *options):
    with chdir(course.root):
        return CliRunner().invoke(corso, ["registro", *options], catch_exceptions=False)


def registered(course, *options):
    """What the command says, and the lines of the CSV by student."""
    result = invoked(course, *options)
    assert result.exit_code == 0, result.output
    lines = table(course.root / "risultati/registro.csv")
    return result.output, {line["studente"]: line for line in lines}


def of(line, *columns):
    return tuple(line[column] for column in columns)


@pytest.fixture
def course(tmp_path):
    course = copy_course(tmp_path, GAIN)
    course.solution(AGAIN).parent.mkdir()
    shutil.copy(course.solution(GAIN), course.solution(AGAIN))
    return course


def test_moodles_downloads_make_one_row_for_each_person(course):
    report, _ = from_moodle(course, "individual")
    _, lines = registered(course)
    assert [*lines["Rita Ritardo_11"]][:5] == ["nome", "matricola", "email", GAIN, "trentesimi"]
    for line in table(report.folder / "voti.csv"):
        ours = lines.pop(line["studente"])
        assert of(ours, "matricola", GAIN) == of(line, "matricola", "punti")
        assert (ours["trentesimi"] or ours["provvisorio"]) == line["trentesimi"]
    assert of(lines.pop("Nando Nulla_18"), "stato", "non_consegnato") == ("nessuna_consegna", GAIN)
    assert not lines

    from_moodle(course, "blind", name=AGAIN)
    said, lines = registered(course)
    assert "3 consegne anonime" in said and not any(line["trentesimi"] for line in lines.values())

    from_moodle(course, "blind_revealed", name=AGAIN)
    mark_by_hand(course, "Niccolò DAngelo_20", 1.5, name=GAIN)
    _, lines = registered(course)
    assert len(lines) == 10
    assert of(lines["Marco Rossi_16"], GAIN, AGAIN, "trentesimi") == ("1", "1", "3")
    assert of(lines["Marco Rossi_13"], GAIN, AGAIN, "trentesimi") == ("8", "8", "24")
    assert of(lines["Niccolò DAngelo_20"], GAIN, "da_valutare", "trentesimi") == ("9.5", AGAIN, "")
    assert of(lines["Bice Bozza_17"], "da_controllare", "trentesimi") == (GAIN, "")
    assert of(lines["Teo Solotesto_19"], GAIN, "non_valutato", "trentesimi") == ("", GAIN, "")
    sheet = load_workbook(course.root / "risultati/registro.xlsx").active
    teo = next(row for row in sheet.values if row[0] == "Teo Solotesto")
    assert teo[1:6] == ("090005", "s5@example.invalid", "illeggibile", "manca", None)

    registered(course, "--punti", "90005", "2", "7,5")
    assert registered(course)[1]["Teo Solotesto_19"]["trentesimi"] == "11.25"
    assert (
        registered(course, "--annulla", "teo solotesto")[1]["Teo Solotesto_19"]["trentesimi"] == ""
    )


def test_an_excusal_may_come_first_and_outlasts_the_undoing_of_its_exercise(course):
    from_moodle(course, "groups")
    registered(course, "--esonera", "090001", "52")
    from_moodle(course, "individual", name=AGAIN)
    registered(course, "--conta", "52")
    said, lines = registered(course, "--annulla", "52")
    assert said.count("Annullato") == 1 and f"registro --conta {AGAIN}" in said
    assert of(lines["Marco Rossi_8"], "esonerato", "trentesimi") == (AGAIN, "3")
    said, lines = registered(course, "--annulla", "090001")
    assert f'--esonera "Marco Rossi_8" {AGAIN}' in said and not lines["Marco Rossi_8"]["esonerato"]


def test_work_removed_from_moodle_waits_for_the_teacher(course):
    from_moodle(course, "individual")
    text = (MOODLE / "individual/foglio.csv").read_text("utf-8")
    (sheet := course.root / "foglio.csv").write_text(
        text.replace('090002,"Consegnato per la valutazione', '090002,"Nessuna consegna'), "utf-8"
    )
    with zipfile.ZipFile(MOODLE / "individual/consegne.zip") as old:
        files = {name: old.read(name) for name in old.namelist() if "Rossi_13_" not in name}
    (archive := course.root / "consegne.zip").write_bytes(zipped(files))
    graded(course, archive, GAIN, worksheet=sheet)
    said, lines = registered(course)
    assert of(lines["Marco Rossi_13"], GAIN, "in_attesa", "trentesimi") == ("8", GAIN, "")
    assert f"In attesa: 1 in {GAIN} (in Moodle la consegna non c'è più" in said
    assert (
        registered(course, "--punti", "090002", "2", "0")[1]["Marco Rossi_13"]["trentesimi"] == "0"
    )


def test_a_second_moodle_assignment_for_latecomers_removes_nobodys_work(course):
    from_moodle(course, "individual")
    (sheet := course.root / "recupero.csv").write_text(
        "Identificativo,Nome,Codice identificativo,Stato,Valutazione,Valutazione massima\n"
        "Partecipante92,Marco Rossi,090002,Nessuna consegna,,30\n"
        "Partecipante98,Nando Nulla,090008,Consegnato per la valutazione,,30\n"
    )
    files = {
        f"Nando Nulla_98_assignsubmission_file/{GAIN}.ipynb": solved(GAIN, risposta_scritta="")
    }
    (archive := course.root / "recupero.zip").write_bytes(zipped(files))
    graded(course, archive, GAIN, worksheet=sheet)
    marks = {line["matricola"]: line["trentesimi"] for line in registered(course)[1].values()}
    assert of(marks, "090002", "090008") == ("24", "24")


def test_groups_passed_with_no_worksheet_call_for_it(course):
    from_moodle(course, "individual")
    from_moodle(course, "groups", sheet=None, name=AGAIN)
    said, lines = registered(course)
    assert (
        f"correggi {AGAIN} CONSEGNE --foglio" in said and not lines["Marco Rossi_13"]["trentesimi"]
    )


def test_a_site_with_no_codes_asks_only_about_the_namesakes(course):
    for folder, name in [("individual", GAIN), ("groups", AGAIN)]:
        lines, sheet = table(MOODLE / folder / "foglio.csv"), course.root / "foglio.csv"
        columns = [c for c in lines[0] if c not in ("Indirizzo email", "Codice identificativo")]
        with sheet.open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, columns, extrasaction="ignore")
            writer.writeheader()
            writer.writerows(lines)
        graded(course, MOODLE / folder / "consegne.zip", name, worksheet=sheet)
    said, lines = registered(course)
    unmatched = {key for key, line in lines.items() if line["stato"] == "da_abbinare"}
    assert unmatched == {f"Marco Rossi_{number}" for number in (4, 8, 13, 16)} and len(lines) == 12
    assert "Riconosciuti solo dal nome: 8" in said
    for pair in ('"Marco Rossi_4" "Marco Rossi_13"', '"Marco Rossi_8" "Marco Rossi_16"'):
        assert f" registro --unisci {pair}" in said
        said, lines = registered(course, "--unisci", *shlex.split(pair))
    assert len(lines) == 10 and "Non ho potuto" not in said
    assert of(lines["Marco Rossi_13"], "trentesimi") == ("24",)


def test_canvass_export_names_those_who_handed_in_nothing(course):
    (export := course.root / "canvas.csv").write_text(
        f"Student,ID,SIS User ID,Section,{GAIN} (41)\nPoints Possible,,,,30\n"
        '"Re, Ada",77,090001,A,\n"Re, Ada",78,,A,\n'
    )
    files = {f"reada_77_9001_{GAIN}.ipynb": solved(GAIN, risposta_scritta="")}
    (archive := course.root / "submissions.zip").write_bytes(zipped(files))
    graded(course, archive, GAIN, worksheet=export)
    lines = registered(course)[1].values()
    assert {of(line, "nome", "matricola", "trentesimi", "stato") for line in lines} == {
        ("Ada Re", "090001", "24", "definitivo"),
        ("Ada Re", "", "", "nessuna_consegna"),
    }


def test_whoever_may_be_in_a_canvas_group_gets_no_final_zero(course):
    work = solved(GAIN, risposta_scritta="")
    for name, owners in [(GAIN, ["reada_77", "bougo_78", "neriia_79"]), (AGAIN, ["gruppo_77"])]:
        files = {f"{owner}_90{owner[-2:]}{name[0]}_{name}.ipynb": work for owner in owners}
        (archive := course.root / f"{name}.zip").write_bytes(zipped(files))
        (export := course.root / "canvas.csv").write_text(
            f"Student,ID,Section,{name} (41)\nPoints Possible,,,30\n"
            '"Re, Ada",77,A,\n"Bo, Ugo",78,A,\n"Neri, Ia",79,A,\n'
        )
        graded(course, archive, name, worksheet=export)
    lines = registered(course)[1]
    assert of(lines["bougo_78"], "stato", "trentesimi") == ("provvisorio", "")
    assert of(lines["reada_77"], "trentesimi") == ("24",)
    lines = registered(course, "--punti", "bougo_78", AGAIN, "8", "--conta", AGAIN)[1]
    assert [lines[student]["trentesimi"] for student in ("bougo_78", "neriia_79")] == ["24", "12"]


def test_a_gradebook_of_format_1_is_read_and_left_as_it_is(course):
    path = shutil.copy(ROOT / "tests/reference/format_1/gradebook.db", course.root / "gradebook.db")
    before = path.read_bytes()
    _, lines = registered(course)
    assert of(lines["Niccolò DAngelo_20"], GAIN, "trentesimi") == ("9.5", "28.5")
    assert of(lines["Marco Rossi_13"], "da_controllare", "trentesimi") == (GAIN, "")
    assert path.read_bytes() == before


@pytest.fixture
def plain(tmp_path):
    """As nbgrader alone leaves it: `tardo` is late, `ultimo` collected and not graded."""
    course = copy_course(tmp_path)
    with open_gradebook(directory_of(course)) as book:
        book.add_assignment("ps1", duedate=datetime(2026, 3, 1))
        book.add_assignment("ps2")
        book.add_notebook("p", "ps1")
        book.add_grade_cell("testo", "p", "ps1", max_score=4, cell_type="markdown")
        book.add_solution_cell("testo", "p", "ps1")
        book.add_student("assente", first_name="=1+1", last_name="<b>Neri</b>", email="n@x")
        book.add_student("ultimo", first_name="Ugo", last_name="Ultimo")
        for student, day in [("puntuale", 1), ("tardo", 2)]:
            book.add_student(student)
            book.add_submission("ps1", student, timestamp=datetime(2026, 3, day))
            grade = book.find_grade("testo", "p", "ps1", student)
            grade.manual_score, grade.needs_manual_grade = 3, False
        book.db.commit()
    (tmp_path / "submitted/ultimo/ps1").mkdir(parents=True)
    return course


def test_plain_nbgraders_class_with_a_penalty_on_the_latest_marks(plain):
    configure(plain, 'c.LateSubmissionPlugin.penalty_method = "zero"')
    _, lines = registered(plain)
    assert {key: of(line, "ps1", "trentesimi", "stato") for key, line in lines.items()} == {
        "assente": ("", "", "nessuna_consegna"),
        "puntuale": ("3", "22.5", "definitivo"),
        "tardo": ("0", "0", "definitivo"),
        "ultimo": ("", "", "provvisorio"),
    }
    assert "ps2" not in lines["tardo"]


def test_the_courses_own_weights_are_read_and_a_misspelt_one_is_refused(plain):
    (plain.root / "course.toml").write_text("[esercizi]\nPS1 = { peso = 0 }")
    assert "se intendi ps1" in invoked(plain).output
    (plain.root / "course.toml").write_text("[esercizi]\nps1 = { peso = 0 }")
    assert of(registered(plain)[1]["puntuale"], "ps1", "trentesimi") == ("3", "")


def test_a_name_stays_text(plain):
    assert registered(plain)[1]["assente"]["nome"] == "'=1+1 <b>Neri</b>"
    assert load_workbook(plain.root / "risultati/registro.xlsx").active["A2"].data_type == "s"
    assert "&lt;b&gt;Neri" in (plain.root / "risultati/registro.html").read_text("utf-8")


def test_it_reads_while_another_program_is_marking(plain):
    with (
        FileLock(plain.root / LOCK_FILE),
        closing(sqlite3.connect(plain.root / "gradebook.db")) as db,
    ):
        db.execute("update grade set manual_score = 4")
        assert registered(plain)[1]["puntuale"]["ps1"] == "3"
        db.commit()
        assert registered(plain)[1]["puntuale"]["ps1"] == "4"


def test_a_spreadsheet_that_cannot_be_replaced_leaves_the_three_files_alike(plain):
    registered(plain)
    (held := plain.root / "risultati/registro.xlsx").unlink()
    held.mkdir()
    assert "Il registro non è aggiornato" in invoked(plain, "--escludi", "tardo").output
    assert "tardo" in {line["studente"] for line in table(held.with_suffix(".csv"))}


def test_one_wrong_ruling_saves_none(plain):
    assert invoked(plain, "--escludi", "tardo", "--escludi", "nessuno").exit_code == 1
    assert "tardo" in registered(plain)[1]
    assert "tardo" not in registered(plain, "--escludi", "tardo")[1]
    with Gradebook(directory_of(plain).db_url) as book:
        assert book.find_submission("ps1", "tardo").score == 3


@pytest.mark.parametrize(
    ("content", "cause"), [(None, "nessuna consegna"), (b"x" * 999, "danneggiato")]
)
def test_without_a_gradebook_nothing_is_written(course, content, cause):
    if content:
        (course.root / "gradebook.db").write_bytes(content)
    result = invoked(course)
    assert result.exit_code == 1 and cause in result.output
    assert not (course.root / "risultati").exists()
    assert (course.root / "gradebook.db").exists() == bool(content)
