"""Who handed in what, from the names of files alone."""

import os
import zipfile

import pytest
from nbgrader.coursedir import CourseDirectory

from course_lib.errors import CourseError
from course_lib.grading.assignment import load_assignment, open_gradebook
from course_lib.grading.intake.choosing import take_in
from course_lib.grading.intake.collection import AssignmentNames, collect
from course_lib.grading.intake.submission import safe_name
from course_lib.grading.limits import Limits
from course_lib.notebooks.build import course_config
from tests.grading.classroom import FILE, NAME, as_bytes, solved, with_gini, zipped
from tests.support import copy_course

MOODLE = "Niccolò D'Angelo_12_assignsubmission_file"
LITTER = ["__MACOSX/._a.ipynb", ".DS_Store", ".ipynb_checkpoints/a-checkpoint.ipynb", "voti.csv"]
NAMES, DEFAULTS = AssignmentNames(NAME, [NAME], ["02_guadagno"]), Limits()
TEAMS = "Student Work/{} files/{}/Gini/{}" + FILE


def found_in(path, limits=DEFAULTS):
    return collect(path, NAMES, limits, filed_in=path.parent / "submitted")


def collected(tmp_path, names, as_zip=True, limits=DEFAULTS):
    path = tmp_path / "consegne.zip"
    path.write_bytes(zipped({name: name.encode() for name in names}))
    if not as_zip:
        zipfile.ZipFile(path).extractall(path := tmp_path / "consegne")
    return found_in(path, limits)


def counts(submissions):
    return {submission.label: len(submission.entries) for submission in submissions}


@pytest.mark.parametrize("as_zip", [True, False])
@pytest.mark.parametrize("wrapper", ["", "classe 3B/"])
@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["anna (1).ipynb", "m.rossi.ipynb", "anna.pdf"], {"anna": 2, "m.rossi": 1}),
        (["anna.ipynb.txt", "luca.pdf", "sara.zip"], {"anna": 1, "luca": 1, "sara": 1}),
        ([f"anna/{FILE}", "luca/x/y.ipynb"], {"anna": 1, "luca": 1}),
        (
            [
                f"anna/{NAME}/{FILE}",
                "anna/02_guadagno/a.ipynb",
                f"b/{NAME}/{FILE}",
                "c/02_guadagno/x",
            ],
            {"anna": 1, "b": 1},
        ),
        ([f"anna/{FILE}"], {"anna": 1}),
        ([f"{NAME}_re.ipynb", f"{NAME}_bo.ipynb"], {f"{NAME}_re": 1, f"{NAME}_bo": 1}),
        (["re.ipynb", "bo.ipynb", FILE], {"re": 1, "bo": 1, NAME: 1}),
        (["anna/compito.ipynb"], {"anna": 1}),
        ([f"{MOODLE}/{FILE}"], {"Niccolò D'Angelo_12": 1}),
        ([f"{MOODLE}_{FILE}"], {"Niccolò D'Angelo_12": 1}),
        (
            [f"Ada Re_1_assignsubmission_file_/{FILE}", f"Ada Re_2_assignsubmission_file_/{FILE}"],
            {"Ada Re_1": 1, "Ada Re_2": 1},
        ),
        (
            [f"readam_LATE_77_901_{FILE}", "readam_77_902_b.ipynb", f"readam_78_903_{FILE}"],
            {"readam_77": 2, "readam_78": 1},
        ),
        (
            [f"anon_Ab3xZ_901_{FILE}", "anon_Ab3xZ_902_x.pdf", f"LATE_anon_12345_903_{FILE}"],
            {"anon_Ab3xZ": 2, "anon_12345": 1},
        ),
        (
            [f"i_tre_amici_77_901_{FILE}", "gruppo_1_78_902_12_x.ipynb", "re_79_text.html"],
            {"i_tre_amici_77": 1, "gruppo_1_78": 1, "re_79": 1},
        ),
        (["es_2_2027_re.ipynb", "es_2_2027_bo.ipynb"], {"es_2_2027_re": 1, "es_2_2027_bo": 1}),
        (["re_2_111_x.ipynb", "bo_2_222_x.ipynb"], {"re_2_111_x": 1, "bo_2_222_x": 1}),
        (
            [
                *(TEAMS.format("Submitted", "Ada Re", f"Version {k}/") for k in (2, 10)),
                *(TEAMS.format("Working", name, "") for name in ("Ada Re", "Ugo Bo")),
            ],
            {"Ada Re": 1, "Ugo Bo": 1},
        ),
        (["Niccolo\u0300.ipynb", "b.ipynb"], {"Niccolò": 1, "b": 1}),
    ],
)
def test_who_handed_in_how_many_files(tmp_path, names, expected, wrapper, as_zip):
    found = collected(tmp_path, [*(wrapper + name for name in names), *LITTER], as_zip)
    assert counts(found) == expected


def test_teams_gives_the_last_version_and_tells_drafts(tmp_path):
    names = [TEAMS.format("Submitted", "Ada Re", f"Version {k}/") for k in (2, 10)]
    ada, ugo = collected(tmp_path, [*names, TEAMS.format("Working", "Ugo Bo", "")])
    assert (ada.entries[0].parts[1], ada.receipt.drafts) == ("Version 10", [])
    assert ugo.receipt.drafts == [ugo.entries[0].name]


def test_files_that_may_be_two_peoples_get_a_row_and_a_doubt_each(tmp_path):
    found = collected(tmp_path, ["anna.ipynb", "anna(1).ipynb", FILE, f"Ugo Bo - {FILE}"])
    assert [(s.receipt.owner.name, bool(s.receipt.doubts)) for s in found] == [
        (NAME, True),
        ("anna", True),
        ("anna", True),
        ("Ugo Bo", False),
    ]


@pytest.mark.parametrize("wrapper", ["", "Compito/"])
def test_a_download_that_names_nobody_is_refused(tmp_path, wrapper):
    with pytest.raises(CourseError, match="Classroom: non dicono di chi sono"):
        collected(tmp_path, [f"{wrapper}{NAME}{copy}.ipynb" for copy in ("", "(1)", "(2)")])


def test_a_platforms_zip_inside_the_folder_is_a_class(tmp_path):
    inner = zipped({f"Ada Re_{k}_assignsubmission_file/{FILE}": b"{}" for k in (1, 2)})
    (tmp_path / "scaricato.zip").write_bytes(inner)
    (tmp_path / "ugo.zip").write_bytes(zipped({FILE: b"{}"}))
    assert counts(found_in(tmp_path)) == {"Ada Re_1": 1, "Ada Re_2": 1, "ugo": 1}


def test_utf8_names_without_the_flag(tmp_path):
    content = zipped({"NiccolXX.ipynb": b"{}", "b.ipynb": b"{}"}).replace(b"XX", "ò".encode())
    (tmp_path / "mac.zip").write_bytes(content)
    assert counts(found_in(tmp_path / "mac.zip")) == {"b": 1, "Niccolò": 1}


def test_names_cannot_lead_outside_a_folder(tmp_path):
    found = collected(tmp_path, ["../../a/../x.ipynb", "/etc/y.ipynb", "..\\..\\b\\z.ipynb"])
    assert {s.label: [e.parts for e in s.entries] for s in found} == {
        "a": [("x.ipynb",)],
        "b": [("z.ipynb",)],
        "etc": [("y.ipynb",)],
    }


def test_gradebook_ids_are_harmless_and_distinct():
    keys = list(map(safe_name, ('<b>"a', "<b>\\a", "C:", "D'Angelo (2)", "𠮷" * 300)))
    assert len(set(keys)) == 5 and keys[3] == "D'Angelo (2)"
    assert not set("".join(keys)) & set('<>"\\:/') and max(len(key.encode()) for key in keys) < 200


def test_windows_folder_entries_are_no_students(tmp_path):
    assert counts(collected(tmp_path, ["m.rossi\\", f"m.rossi\\{FILE}"])) == {"m.rossi": 1}


@pytest.mark.parametrize(
    ("limits", "named"),
    [(Limits(archive_files=2), "--max-file"), (Limits(archive_mb=5e-6), "--max-archivio")],
)
def test_an_archive_past_a_limit_is_refused_by_name(tmp_path, limits, named):
    with pytest.raises(CourseError, match=named):
        collected(tmp_path, ["a.ipynb", "b.ipynb", "c.ipynb"], limits=limits)


@pytest.fixture(scope="module")
def assignment(tmp_path_factory):
    course = copy_course(tmp_path_factory.mktemp("c"), NAME)
    directory = CourseDirectory(config=course_config(course))
    with open_gradebook(directory) as gradebook:
        return load_assignment(directory, gradebook, NAME)


def intake_of(folder, assignment, files, limits=DEFAULTS):
    """Of the first submission, with each file a day later than the one before."""
    for day, (name, content) in enumerate(files.items()):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(as_bytes(content))
        os.utime(folder / name, (1e9 + day * 86_400,) * 2)
    first = found_in(folder)[0]
    return take_in(first.entries, assignment, limits, first.receipt.dates_decide)


@pytest.mark.parametrize(
    ("older", "newer"),
    [
        (f"anna/{FILE}", "anna/finale.ipynb"),
        ("anna/anna.ipynb", "anna/anna_v2 (1).ipynb"),
        (f"{MOODLE}/rossi.ipynb", f"{MOODLE}/altro.ipynb"),
    ],
)
def test_a_clearly_later_file_of_one_person_wins(tmp_path, assignment, older, newer):
    files = {older: solved(), newer: with_gini("return 'nuova'"), f"zeno/{FILE}": solved()}
    intake = intake_of(tmp_path, assignment, files)
    assert not intake.doubts and "più recente" in intake.notes[0]
    assert any("nuova" in part.source for part in intake.notebooks[NAME].parts)


@pytest.mark.parametrize(
    ("older", "newer", "content"),
    [
        ("es_1_111_rossi.ipynb", "es_1_222_bianchi.ipynb", with_gini("return 1")),
        (f"anna/{FILE}", "anna/finale.ipynb", solved(gini="", entropia="")),
        ("turno A/Rossi.ipynb", "turno A/Verdi.ipynb", with_gini("return 1")),
        (f"turno A/Rossi/{FILE}", f"turno A/Verdi/{FILE}", with_gini("return 1")),
        ("turno A/090001.ipynb", "turno A/090002.ipynb", with_gini("return 1")),
    ],
)
def test_a_date_does_not_decide_when_work_could_be_lost(
    tmp_path, assignment, older, newer, content
):
    files = {older: solved(), newer: content, f"zeno/{FILE}": solved()}
    assert intake_of(tmp_path, assignment, files).doubts


def test_a_notebook_past_the_limit_is_refused_by_name(tmp_path, assignment):
    intake = intake_of(tmp_path, assignment, {"anna.ipynb": solved()}, Limits(notebook_mb=0.001))
    assert "--max-notebook" in intake.refusals[0]
