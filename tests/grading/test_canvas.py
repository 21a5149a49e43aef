"""The round trip with Canvas, on files named and read as its source code does."""

import csv
import zipfile

import nbformat
import pytest

from course_lib.errors import CourseError
from course_lib.grading.intake.canvas import read_export
from tests.grading.classroom import (
    FILE,
    NAME,
    configure,
    graded,
    mark_by_hand,
    solved,
    standing,
    with_gini,
    zipped,
)
from tests.support import copy_course

UNWRITTEN = with_gini("return 7", risposta_scritta="")
EXPORT = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (40),Es. 1: impurità (41),Current Score
    Points Possible,,,,,5.00,30.00,(read only)
"Re, Ada",77,090001,ada@example.invalid,A,5,,80
"Bo, Ugo",78,090002,ugo,A,4,{},70
"""


@pytest.fixture
def course(tmp_path):
    return copy_course(tmp_path, NAME)


def download(course, files, **settings):
    (course.root / "submissions.zip").write_bytes(zipped(files))
    return graded(course, course.root / "submissions.zip", **settings)


def lines(report):
    return list(csv.reader((report.folder / "voti_canvas.csv").read_text("utf-8").splitlines()))


def test_final_marks_and_feedback_go_back_under_canvass_numbers(course):
    files = {f"reada_77_9001_{FILE}": solved(), f"gruppo_1_LATE_78_9002_{FILE}": UNWRITTEN}
    report, rows = download(course, files)
    assert rows["gruppo_1_78"].lateness == "in ritardo"
    assert lines(report) == [
        ["Student", "ID", "Section", NAME],
        ["Points Possible", "", "", "10"],
        ["gruppo_1", "78", "", "6"],
    ]
    names = zipfile.ZipFile(report.folder / "feedback.zip").namelist()
    numbers = [[word for word in name.split("_") if word.isdigit()][:2] for name in names]
    assert numbers == [["78", "9002"], ["77", "9001"]]
    page = nbformat.reads(
        zipfile.ZipFile(report.folder / "feedback.zip").read(names[0]).decode(), 4
    )
    assert "6 su 10" in page.cells[0].outputs[0].data["text/html"]
    configure(course, 'c.LateSubmissionPlugin.penalty_method = "zero"')
    assert lines(download(course, files)[0])[2][-1] == "0"


def test_an_export_gives_the_scale_the_people_and_the_marks_to_leave(course):
    files = {f"reada_77_9001_{FILE}": UNWRITTEN, f"bougo_78_9002_{FILE}": UNWRITTEN}
    (course.root / "registro.csv").write_text(EXPORT.format("25.00"), "utf-8")
    report, rows = download(course, files, worksheet=course.root / "registro.csv")
    assert [line[1::4] for line in lines(report)] == [
        ["ID", "Es. 1: impurità (41)"],
        ["", "30"],
        ["77", "18"],
    ]
    assert "bougo_78" in report.warnings[0]
    assert (rows["reada_77"].person.name, rows["reada_77"].person.matricola) == ("Ada Re", "090001")
    with pytest.raises(CourseError, match="non so quale colonna"):
        read_export(course.root / "registro.csv", "02_guadagno")
    (course.root / "uno.csv").write_text(EXPORT.replace("Quiz (40)", "Note"), "utf-8")
    with pytest.raises(CourseError, match="non so quale colonna"):
        read_export(course.root / "uno.csv", "02_guadagno", [NAME])


def test_hand_marks_outlive_anonymity(course):
    report, _ = download(
        course, {f"anon_Ab3xZ_9001_{FILE}": solved(), "anon_Ab3xZ_9002_x.png": b"."}
    )
    assert len(lines(report)) == 2 and "anonimo" in report.warnings[0]
    assert zipfile.ZipFile(report.folder / "feedback.zip").namelist() == [
        "anon_Ab3xZ_9001_feedback.ipynb"
    ]
    mark_by_hand(course, "anon_Ab3xZ", 2)
    report, rows = download(
        course, {f"reada_77_9001_{FILE}": solved(), "reada_77_9002_x.png": b"."}
    )
    assert standing(rows) == {"reada_77": ("valutato", 10)}
    assert lines(report)[2][1:] == ["77", "", "10"]
