"""What is kept between runs: hand marks, people, earlier work, and the backups."""

import errno
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import nbformat
import pytest

from course_lib.errors import CourseError
from course_lib.grading.intake.submission import Person
from course_lib.grading.job import Job, grade
from course_lib.grading.store.backups import BACKUPS, MOST_KEPT, SEED_FILE, Backups
from course_lib.grading.store.people import are_distinct
from tests.grading.classroom import (
    FILE,
    FULL,
    GAIN,
    NAME,
    WRITTEN,
    as_bytes,
    from_moodle,
    gradebook,
    graded,
    hand_in,
    mark_by_hand,
    page_of,
    solved,
    standing,
    table,
    unflag,
    uploaded,
    with_gini,
)
from tests.support import ROOT, cell_of, copy_course, read, run

FORMAT_1 = ROOT / "tests/reference/format_1"


@pytest.fixture
def course(tmp_path):
    return copy_course(tmp_path, NAME)


def set_points(course, grade_id, points):
    solution = read(course.solution(NAME))
    cell_of(solution, grade_id).metadata.nbgrader.points = points
    nbformat.write(solution, course.solution(NAME))


def loose(folder, **work):
    folder.mkdir(exist_ok=True)
    for name, notebook in work.items():
        (folder / f"{name}.ipynb").write_bytes(as_bytes(notebook))
    return folder


def test_a_hand_mark_on_another_answer_waits_for_one_decision(course):
    wrong, rewritten = with_gini("return 1"), solved(risposta_scritta="Ci ho ripensato.")
    folder = hand_in(
        course.root / "consegne", dict.fromkeys(("anna", "bea", "ciro", "dino"), wrong)
    )
    graded(course, folder)
    for student in ("anna", "bea", "ciro", "dino"):
        mark_by_hand(course, student, 1.5, "Chiaro <b>")
    hand_in(folder, {"anna": solved(), "bea": rewritten, "dino": rewritten})
    report, rows = graded(course, folder)
    assert report.run_now == 3
    assert standing(rows) == {
        "anna": ("valutato", 9.5),
        "bea": ("da_controllare", 8),
        "ciro": ("valutato", 7.5),
        "dino": ("da_controllare", 8),
    }
    assert "Chiaro &lt;b&gt;" in page_of(report, "ciro") and "Chiaro" not in page_of(report, "bea")
    assert run("nbgrader", "generate_feedback", NAME, cwd=course.root).returncode == 0
    pages = {
        s: (course.root / "feedback" / s / NAME / f"{NAME}.html").read_text("utf-8") for s in rows
    }
    assert [s for s, page in pages.items() if "Chiaro" in page] == ["anna", "ciro"]
    assert "8.0 / 10" in pages["bea"]

    mark_by_hand(course, "bea", None)
    hand_in(folder, {"dino": solved()})  # back to the answer that was marked
    report, rows = graded(course, folder)
    assert standing(rows)["bea"] == standing(rows)["dino"] == ("valutato", 9.5)
    assert "Chiaro" in page_of(report, "bea")


def test_export_gives_no_score_to_undecided_or_missing_work(course):
    def exported():
        assert run("nbgrader", "export", cwd=course.root).returncode == 0
        return {line["student_id"]: line["score"] for line in table(course.root / "grades.csv")}

    work = {
        "fine": solved(),
        "held": solved(),
        "doubted": with_gini("import assente"),
        "flagged": {FILE: solved(), "finale.7z": b"7z"},
    }
    graded(course, folder := hand_in(course.root / "consegne", work))
    mark_by_hand(course, "held", 2)
    graded(course, hand_in(folder, {"held": solved(risposta_scritta="Ci ho ripensato.")}))
    with gradebook(course) as book:
        book.add_student("absent")
    assert exported() == {"fine": "8.0", "held": "", "doubted": "", "flagged": "", "absent": ""}
    mark_by_hand(course, "held", None)
    mark_by_hand(course, "doubted", None, cell="controllo_gini")
    unflag(course, "flagged")
    settled = {"fine": "8.0", "held": "10.0", "doubted": "6.0", "flagged": "8.0"}
    assert exported() == {**settled, "absent": ""}


def test_a_comment_alone_is_held_too(course):
    folder = hand_in(course.root / "consegne", {"a": with_gini("return 1")})
    graded(course, folder)
    with gradebook(course) as book:
        book.find_comment("gini", NAME, NAME, "a").manual_comment = "Perché 1?"
        book.db.commit()
    report, rows = graded(course, hand_in(folder, {"a": with_gini("return 2")}))
    assert rows["a"].problems[0].startswith("gini: ") and "Perché" not in page_of(report, "a")
    mark_by_hand(course, "a", None, cell="controllo_gini")
    report, rows = graded(course, folder)
    assert rows["a"].state == "valutato" and "Perché 1?" in page_of(report, "a")


def test_new_points_reach_everyone_in_the_store_and_hold_only_their_own_hand_marks(course):
    graded(course, loose(course.root / "classe", anna=solved(), bea=solved()))
    mark_by_hand(course, "anna", 2)
    set_points(course, "controllo_gini", 4)
    _, rows = graded(course, loose(course.root / "dopo", ciro=solved()) / "ciro.ipynb")
    assert standing(rows) == {
        "anna": ("valutato", 12),
        "bea": ("valutato", 10),
        "ciro": ("valutato", 10),
    }
    set_points(course, WRITTEN, 5)
    _, rows = graded(course, course.root / "dopo")
    assert [row.state for row in rows.values()] == ["da_controllare", "valutato", "valutato"]
    assert "punti in palio" in rows["anna"].problems[0]


@pytest.mark.parametrize("is_marked", [False, True])
def test_a_namesake_from_another_class_is_not_merged_in_silence(course, is_marked):
    first = loose(course.root / "A", rossi=solved(), verdi=solved())
    second = loose(
        course.root / "B", rossi=with_gini("return 1", risposta_scritta="No."), neri=solved()
    )
    graded(course, first)
    if is_marked:
        mark_by_hand(course, "rossi", 0, "Riservato")
    for _ in range(2):
        _, rows = graded(course, second)
        assert "se sono due persone" in rows["rossi"].problems[0]
    assert (course.root / BACKUPS / "consegne" / NAME / "rossi/1/rossi.ipynb").exists()
    (second / "rossi.ipynb").rename(second / "rossi B.ipynb")
    graded(course, second)
    _, rows = graded(course, first)
    assert (standing(rows)["rossi"], standing(rows)["rossi B"]) == (
        ("valutato", 8),
        ("valutato", 6),
    )


def test_a_row_made_from_an_unclear_name_follows_its_file(course):
    work = {"anna": solved(), "anna (1)": with_gini("return 1"), "anna (2)": with_gini("return 2")}
    folder = loose(course.root / "consegne", **work)
    assert {row.state for row in graded(course, folder)[1].values()} == {"da_controllare"}
    mark_by_hand(course, "anna (1)", 1)
    (folder / "anna (1).ipynb").rename(folder / "anna b.ipynb")
    (folder / "anna (2).ipynb").unlink()
    assert standing(graded(course, folder)[1]) == {
        "anna": ("valutato", 8),
        "anna b": ("valutato", 7),
    }


def test_a_doubt_about_the_files_is_settled_by_the_flag_or_by_removing_one(course):
    two = {FILE: solved(), "altro.ipynb": with_gini("return 1")}
    folder = hand_in(course.root / "consegne", {"a": two, "b": two, "c": two, "d": solved()})
    graded(course, folder)
    unflag(course, "a")
    (course.root / "submitted/b" / NAME / "altro.ipynb").unlink()
    assert (
        run("nbgrader", "db", "student", "remove", "d", "--force", cwd=course.root).returncode == 0
    )
    shutil.rmtree(folder / "d")
    _, rows = graded(course, folder)
    assert [row.state for row in rows.values()] == ["valutato", "valutato", "da_controllare"]


def test_copies_of_the_solution_are_no_part_of_the_exercise(course):
    for name in (f"{NAME}-Copy1", "vecchia", "Untitled"):
        shutil.copy(course.solution(NAME), course.solution(NAME).with_stem(name))
    course.solution(NAME).with_suffix(".py").write_text(cell_of(solved(), "gini").source)
    peeks = with_gini(f"open('{NAME}.py')\nreturn 1 - np.sum(proporzioni(y) ** 2)")
    report, rows = graded(course, hand_in(course.root / "consegne", {"a": solved(), "b": peeks}))
    assert [(row.points, row.maximum) for row in rows.values()] == [(FULL, 10), (FULL - 2, 10)]
    assert "vecchia.ipynb" in report.warnings[0]


def cut(path):
    path.write_bytes(path.read_bytes()[:20_000])


def remade(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as db:
        db.execute("create table student (id)")


def test_a_lost_gradebook_or_seed_stops_the_run_and_the_offered_copy_mends_it(course):
    folder = hand_in(course.root / "consegne", {"a": solved()})
    graded(course, folder)
    mark_by_hand(course, "a", 2)
    marks = graded(course, folder)[0].folder / "voti.csv"
    before = marks.stat().st_mtime_ns
    for name, mishap, cause in [
        ("gradebook.db", Path.unlink, "non c'è più"),
        ("gradebook.db", cut, "è danneggiato"),
        ("gradebook.db", remade, "rifatto da capo"),
        (SEED_FILE, lambda path: path.write_text("il se"), "è troncato"),
        (SEED_FILE, Path.unlink, "non c'è più"),
        (SEED_FILE, lambda path: path.write_text(""), "è vuoto"),
    ]:
        mishap(course.root / name)
        with pytest.raises(CourseError, match=f"{name} .*{cause}") as stop:
            grade(Job(course, NAME, folder))
        shutil.copy(*re.search(r"copia (\S+) al posto di (\S+)\.", str(stop.value)).groups())
    assert marks.stat().st_mtime_ns == before
    assert standing(graded(course, folder)[1]) == {"a": ("valutato", 10)}


def test_backups_keep_the_last_different_copies(tmp_path):
    backups = Backups(tmp_path, f"sqlite:///{tmp_path / 'gradebook.db'}")
    for version in [*range(MOST_KEPT + 3), "same", "same"]:
        (tmp_path / SEED_FILE).write_text(str(version))
        backups.save()
    kept = [path.read_text() for path in sorted(tmp_path.glob(f"{BACKUPS}/*/{SEED_FILE}"))]
    assert kept == [*map(str, range(4, MOST_KEPT + 3)), "same"]


def test_a_full_disk_is_named(course, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("course_lib.grading.reports.marks.write_whole", full)
    with pytest.raises(CourseError, match="il disco è pieno"):
        graded(course, hand_in(course.root / "consegne", {"a": solved()}))


def hand_work(course):
    with closing(sqlite3.connect(course.root / "gradebook.db")) as db:
        marks = "select id, manual_score, extra_credit from grade where manual_score is not null"
        comments = "select id, manual_comment from comment where manual_comment is not null"
        return db.execute(marks).fetchall(), db.execute(comments).fetchall()


def test_a_gradebook_of_format_1_opens_whole(tmp_path):
    course = copy_course(tmp_path, GAIN)
    shutil.copy(FORMAT_1 / "gradebook.db", tmp_path)
    shutil.copy(FORMAT_1 / "nbgrader_config.py.txt", tmp_path / "nbgrader_config.py")
    before = hand_work(course)
    assert list(map(len, before)) == [4, 4]
    late = loose(tmp_path / "dopo", neri=solved(GAIN)) / "neri.ipynb"
    with pytest.raises(CourseError, match=f"{SEED_FILE} non c'è più"):
        grade(Job(course, GAIN, late))
    report, rows = graded(course, late, GAIN)
    expected = {
        "Niccolò DAngelo_20": ("valutato", 9.5),
        "Marco Rossi_16": ("valutato", 2.5),
        "Marco Rossi_13": ("da_controllare", 8),
    }
    assert len(rows) == 16 and expected.items() <= standing(rows).items()
    assert "Manca un esempio." in page_of(report, "Niccolò DAngelo_20")

    report, rows = from_moodle(course, "individual", "foglio_after_upload.csv")
    assert report.run_now == 8 and expected.items() <= standing(rows).items()
    assert uploaded(report) == {20: 28.5, 16: 7.5}
    assert "c'era" in page_of(report, "Marco Rossi_16")
    assert run("nbgrader", "autograde", GAIN, "--force", cwd=tmp_path).returncode == 0
    assert hand_work(course) == before


@pytest.mark.parametrize(
    ("folder", "student", "points"),
    [("blind_revealed", "Niccolò DAngelo_28", 10), ("groups", "Nando Nulla_3", 7)],
)
def test_hand_marks_of_format_1_find_their_people(tmp_path, folder, student, points):
    course = copy_course(tmp_path, GAIN)
    shutil.copy(FORMAT_1 / "gradebook.db", tmp_path)
    assert from_moodle(course, folder)[1][student].points == points


@pytest.mark.parametrize(
    ("other", "is_another"),
    [
        (Person("Ada Re", "", "90001", "nuova@x"), False),
        (Person("Ada Re Bo", "", "777", "ada@x"), False),
        (Person("Ugo Neri", "", "090001", "ADA@x"), False),
        (Person("Ugo Neri", "", "777", "ada@x"), True),
        (Person("Ada Re", "", "777", "altra@x"), True),
    ],
)
def test_who_is_the_same_person(other, is_another):
    assert are_distinct(Person("Ada Re", "", "090001", "ada@x"), other) == is_another
