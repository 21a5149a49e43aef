"""Whole copies, of a course small enough to update hundreds of times."""

import errno
import json
import os
import runpy
import shutil
import stat
import tomllib
import zipfile
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from nbgrader.utils import compute_checksum

from course_lib.errors import CourseError
from course_lib.notebooks.edition import RECORD, RELEASED, Edition, as_record
from course_lib.notebooks.stamp import stamp
from course_lib.updating import copies, direction, history, in_use, incoming, moves
from course_lib.updating.update import update
from tests.support import ROOT, read, run

EXERCISE, LESSON = "exercises/01_a/01_a.ipynb", "lessons/01_l.ipynb"


def notebook(title):
    grading = {"nbgrader": {"grade_id": "x", "solution": True}}
    cells = [new_markdown_cell(title, id="t"), new_code_cell("x = ...", id="x", metadata=grading)]
    cells[1].metadata.nbgrader["checksum"] = compute_checksum(cells[1])
    return nbformat.writes(new_notebook(cells=[*cells, new_code_cell("check()", id="c")]))


COMMON = {"nbgrader_config.py": "", "requirements.txt": "", "pyproject.toml": 'version = "0.5.0"'}
COMMON |= {"course_lib/updating/__init__.py": "", "docs/così.md": "uguale"}
OLD = COMMON | {"corso.py": "1", "course_lib/cli/__init__.py": "1", "course_lib/gone/a.py": "1"}
OLD |= {EXERCISE: notebook("vecchio"), LESSON: notebook("vecchia"), "README.md": "1"}
OLD |= {"lessons/02_via.ipynb": notebook("via"), "questions/ex01_a.py": "1"}
NEW = COMMON | {"corso.py": "2", "course_lib/cli/__init__.py": "2", "course_lib/new.py": "2"}
NEW |= {EXERCISE: notebook("nuovo"), LESSON: notebook("nuova"), "README.md": "2"}
NEW |= {
    "lessons/03_nuova.ipynb": notebook("tre").replace("check", "prova"),
    "questions/ex01_a.py": "2",
}


def write(root, files, date=None):
    contents = {place: text.encode() for place, text in files.items()}
    if date:
        contents[RECORD] = as_record([Edition.of(contents, date)])
    for place, content in contents.items():
        (root / place).parent.mkdir(parents=True, exist_ok=True)
        (root / place).write_bytes(content)
    return root


def contents(root):
    files = filter(Path.is_file, root.rglob("*"))
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in files}


def zipped(root, name_of=lambda place: f"corso/{place}", extra=()):
    with zipfile.ZipFile(path := root.with_suffix(".zip"), "w") as archive:
        for place, content in contents(root).items():
            archive.writestr(name_of(place), content)
        for name in extra:
            archive.writestr(name, "x")
    return path


def answer(root, text="x = 42"):
    answered = read(root / EXERCISE)
    answered.cells[1].source = text
    answered.cells[2].outputs = [new_output("display_data", {"text/plain": "✓ x: superato"})]
    nbformat.write(answered, root / EXERCISE)


def texts(path):
    return [cell.source for cell in read(path).cells]


@pytest.fixture
def new(tmp_path):
    return write(tmp_path / "nuova", NEW, date=1.5e9)


@pytest.fixture
def own(tmp_path, monkeypatch):
    root = write(tmp_path / "mia", OLD, date=1e9)
    write(root, {"README.md": "mio", "course_lib/mio.py": "mio", "lessons/dati.csv": "mio"})
    answer(root)
    monkeypatch.chdir(root)
    monkeypatch.setenv("JUPYTER_RUNTIME_DIR", str(tmp_path))
    monkeypatch.delenv("CORSO_CARTELLA", raising=False)
    monkeypatch.setattr(os, "fsync", lambda _: None)
    return root


def refused(here, origin, match):
    before = contents(here)
    with pytest.raises(CourseError, match=match):
        update(here, origin)
    assert contents(here) == before


def test_the_course_changes_and_the_students_files_do_not(own, new):
    shutil.copy(own / EXERCISE, own / "exercises/01_a/copia.ipynb")
    before, said = contents(own), "\n".join(update(own, new))
    after = contents(own)
    assert texts(own / EXERCISE) == ["nuovo", "x = 42", "check()"]
    assert all(after[place] == NEW[place].encode() for place in NEW.keys() - {EXERCISE})
    assert not (own / "course_lib/gone").exists() and "lessons/02_via.ipynb" not in after
    assert after["README.tuo-1.md"] == after["course_lib/mio.py"] == after["lessons/dati.csv"]
    assert "README.tuo-1.md" in said and "copia.ipynb" in said
    assert list(after.values()).count(before[EXERCISE]) == 2  # the copy, and a backup
    assert update(own, new) == ["Il corso è già aggiornato."] and contents(own) == after


@pytest.mark.parametrize(("changed", "stays"), [("questions/a.py", False), ("docs/a.md", True)])
def test_a_pass_is_no_longer_shown_once_its_check_has_changed(own, tmp_path, changed, stays):
    update(own, write(tmp_path / "n", OLD | {changed: "2"}, date=1.5e9))
    assert bool(read(own / EXERCISE).cells[2].outputs) == stays


def test_a_broken_notebook_and_a_withdrawn_one_are_kept_and_named(own, new):
    write(own, {LESSON: '{"cells": [', "lessons/02_via.ipynb": notebook("appunti")})
    said = "\n".join(update(own, new))
    assert (own / "lessons/01_l.risposte-1.ipynb").read_text() == '{"cells": ['
    assert texts(own / "lessons/02_via.ipynb")[0] == "appunti"
    assert "01_l.risposte-1.ipynb" in said and "02_via.ipynb" in said


def test_an_old_notebook_saved_over_the_new_one_is_updated_again(own, new):
    in_the_editor = (own / EXERCISE).read_bytes()
    update(own, new)
    (own / EXERCISE).write_bytes(in_the_editor)
    update(own, new)
    assert texts(own / EXERCISE) == ["nuovo", "x = 42", "check()"]


@pytest.mark.parametrize(
    "name_of",
    [
        lambda place: place,
        lambda place: f"alberi-main/corso/{place}",
        lambda place: f"corso/{place}".replace("/", "\\"),
        lambda place: f"corso/{place}".replace("ì", "i\u0300").encode().decode("cp437"),
    ],
    ids=["flat", "nested", "windows", "macos"],
)
def test_a_zip_gives_what_its_folder_gives(own, new, tmp_path, name_of):
    twin = shutil.copytree(own, tmp_path / "gemella")
    update(twin, new)
    update(own, zipped(new, name_of, ["__MACOSX/corso.py", "corso/lessons/.DS_Store"]))
    assert contents(own) == contents(twin)


def test_what_is_no_safe_course_is_refused(own, new, tmp_path, monkeypatch):
    link = zipfile.ZipInfo("corso/docs/link")
    link.external_attr = stat.S_IFLNK << 16
    for name in ("corso/../fuori", "/fuori", "C:\\fuori", link):
        refused(own, zipped(new, extra=[name]), "porta fuori")
    refused(own, tmp_path / "assente", "Non trovo")
    refused(own, own, "in cui sei")
    refused(own, tmp_path, "più copie")
    refused(own, new / "docs", "non è una copia")
    refused(own, new / "corso.py", "né una cartella né uno zip")
    with monkeypatch.context() as patch:
        patch.setattr(copies, "MOST_MEGABYTES", 0.001)
        refused(own, zipped(new), "troppo grande")
    answer(new, "x = 'di un compagno'")
    refused(own, new, "qualcuno ha già risposto")


def test_a_copy_that_is_not_whole_is_refused(own, new):
    write(new, {LESSON: "{"})
    refused(own, new, "danneggiato lessons/01_l")
    (new / "course_lib/new.py").unlink()
    refused(own, new, "manca course_lib/new.py")
    (new / RECORD).unlink()
    refused(own, new, "nuovo --studenti")


def test_what_the_teacher_put_in_the_copy_comes_along_unless_it_is_private(own, new):
    added = {"dati/a.txt": "a", "gradebook.db": "voti", "solutions/a.py": "", ".venv/a": ""}
    write(new, added | {".gitignore": "/gradebook.db*\n"})
    write(own, {"dati/a.txt": "mio"})
    update(own, new)
    assert contents(own).keys() & added.keys() == {"dati/a.txt"}
    assert (own / "dati/a.tuo-1.txt").read_text() == "mio"


def test_notes_taken_in_the_new_copy_outlive_the_next_update(own, new, tmp_path):
    noted = read(new / LESSON)
    noted.cells.append(new_markdown_cell("appunto"))
    write(new, {LESSON: nbformat.writes(noted), "lessons/appunti.txt": "miei"})
    update(own, new)
    for number in (1, 2):
        later = NEW | {LESSON: notebook(f"corretta {number}")}
        update(own, write(tmp_path / str(number), later, date=1.5e9 + number))
    assert texts(own / LESSON) == ["corretta 2", "x = ...", "check()", "appunto"]
    assert (own / "lessons/appunti.txt").read_text() == "miei"


def test_a_file_behind_a_link_is_not_overwritten(own, new, tmp_path):
    folder = (own / EXERCISE).parent
    folder.symlink_to(folder.rename(tmp_path / "altrove"), target_is_directory=True)
    update(own, new)
    assert texts(own / EXERCISE)[:2] == ["nuovo", "x = 42"]


def test_an_older_copy_is_refused(own, tmp_path):
    refused(own, write(tmp_path / "a", NEW, date=1e8), "più vecchia")
    earlier_release = NEW | {"pyproject.toml": 'version = "0.4.9"'}
    refused(own, zipped(write(tmp_path / "b", earlier_release, date=1.5e9)), "più vecchia")


def test_a_teachers_wrong_clock_does_not_shut_out_later_copies(own, new, tmp_path):
    ahead = zipped(write(tmp_path / "avanti", OLD | {LESSON: notebook("del 2096")}, date=4e9))
    update(own, ahead)
    update(own, zipped(new))
    assert texts(own / LESSON)[0] == "nuova"
    refused(own, ahead, "Non cambio nulla")


def test_a_teachers_own_stub_is_not_taken_for_an_answer(own, tmp_path):
    stub = notebook("nuovo").replace("x = ...", "x = None  # scrivi qui")
    update(own, zipped(write(tmp_path / "n", NEW | {"exercises/50_b/50_b.ipynb": stub}, 1.5e9)))
    assert texts(own / EXERCISE)[0] == "nuovo"


@pytest.mark.parametrize("place", [EXERCISE, "exercises/01_a/01_a-Copy1.ipynb"])
def test_a_classmates_answers_are_never_taken(own, new, place):
    write(new, {place: notebook("nuovo").replace("x = ...", "x = ...\\nx = 7")})
    refused(own, zipped(new), "qualcuno ha già risposto")


def test_notes_follow_a_lesson_that_is_renamed(own, tmp_path):
    noted, renamed = read(own / LESSON), "lessons/01_altro_nome.ipynb"
    noted.cells.insert(1, new_markdown_cell("appunto"))
    nbformat.write(noted, own / LESSON)
    files = {renamed if place == LESSON else place: text for place, text in OLD.items()}
    update(own, write(tmp_path / "n", files | {renamed: notebook("corretta")}, date=1.5e9))
    assert texts(own / renamed)[:2] == ["corretta", "appunto"] and not (own / LESSON).exists()


def test_a_deleted_cell_returns_although_another_was_added(own, tmp_path):
    edited = read(own / LESSON)
    edited.cells[0] = new_markdown_cell("appunto")
    nbformat.write(edited, own / LESSON)
    update(own, write(tmp_path / "n", OLD, date=1.5e9))
    assert {"vecchia", "appunto"} <= {*texts(own / LESSON)}


def test_run_from_the_new_copy_it_updates_the_one_worked_in(own, new, monkeypatch):
    monkeypatch.chdir(new)
    before = contents(new)
    assert str(own) in update(new, own)[-1]
    assert texts(own / EXERCISE)[:2] == ["nuovo", "x = 42"] and contents(new) == before


def test_the_new_launcher_works_from_inside_the_old_copy(own, new, monkeypatch):
    monkeypatch.setenv("CORSO_CARTELLA", str(new))
    update(own, Path())
    assert texts(own / EXERCISE)[:2] == ["nuovo", "x = 42"]


def test_with_work_in_both_copies_the_new_launcher_keeps_all_of_it(own, new, monkeypatch):
    answer(new, "x = 'riprovato'")
    refused(new, own, "più vecchia")
    monkeypatch.setattr(direction, "PACKAGE", new / "course_lib")
    update(own, new)
    once = contents(own)
    assert texts(own / EXERCISE)[1] == "x = 42" and "riprovato" in texts(own / EXERCISE)[2]
    update(own, new)
    assert contents(own) == once


SOLUTION = "solutions/01_a/01_a.ipynb"


@pytest.mark.parametrize(
    ("edits", "is_refused"),
    [
        ({}, False),
        ({"course.toml": "mio", "solutions/50_mio/a.py": "mio", "gradebook.db": "voti"}, False),
        ({SOLUTION: notebook("riscritta")}, True),
        ({SOLUTION: notebook("soluzione").replace('"grade_id"', '"points": 5, "grade_id"')}, True),
        ({"questions/ex01_a.py": "PRIVATE = True"}, True),
    ],
)
def test_a_teachers_edits_are_never_replaced(own, tmp_path, monkeypatch, edits, is_refused):
    full = OLD | {SOLUTION: notebook("soluzione"), "course.toml": ""}
    newer = full | NEW | {SOLUTION: notebook("corretta")}
    teachers = write(write(tmp_path / "docente", full, date=1e9), edits)
    origin = write(tmp_path / "completa", newer)
    monkeypatch.setattr(incoming, "_handed_out_from", lambda *_: contents(origin))
    if is_refused:
        refused(teachers, origin, "cartella da docente")
    else:
        update(teachers, origin)
        assert all((teachers / p).read_text("utf-8") == t for p, t in (newer | edits).items())


def test_a_student_with_the_solutions_can_follow_the_advice(own, new, tmp_path):
    complete = write(tmp_path / "clone", OLD | {SOLUTION: notebook("soluzione")}, date=1e9)
    answer(complete)
    refused(complete, zipped(new), "sposta altrove la cartella solutions")
    (complete / "solutions").rename(tmp_path / "altrove")
    update(complete, zipped(new))
    assert texts(complete / EXERCISE)[:2] == ["nuovo", "x = 42"]


def test_a_copy_with_no_record_is_judged_by_the_releases(own, new, monkeypatch):
    release = Edition.of({place: text.encode() for place, text in OLD.items()}, 1)
    monkeypatch.setattr(history, "released", lambda: [release])
    (own / RECORD).unlink()
    update(own, new)
    assert texts(own / EXERCISE) == ["nuovo", "x = 42", "check()"]
    assert not (own / "course_lib/gone").exists() and (own / "course_lib/mio.py").exists()


def test_a_teachers_own_exercise_from_before_the_record_is_updated_too(own, new):
    blank = nbformat.reads(notebook("del docente"), as_version=4)
    stamp(blank, "01_a")
    write(own, {EXERCISE: nbformat.writes(blank)})
    (own / RECORD).unlink()
    update(own, new)
    assert texts(own / EXERCISE) == texts(new / EXERCISE)


def test_it_waits_for_jupyterlab_to_be_closed(own, new, tmp_path):
    server = tmp_path / "jpserver-1.json"
    server.write_text(json.dumps({"pid": os.getpid(), "root_dir": str(own)}))
    refused(own, new, "chiudi JupyterLab")
    os.utime(server, (0, 0))  # left by a crash, before this process began
    in_use.require_closed(own)


class Killed(BaseException):
    pass


def fail_at(step, error, patch):
    """Make that change to the disk fail; after a kill, every later one too."""
    count = 0

    def failing(real):
        def call(*arguments, **options):
            nonlocal count
            count += 1
            if count == step or (count > step and isinstance(error, Killed)):
                raise error
            return real(*arguments, **options)

        return call

    for name in ("fsync", "rename", "replace", "rmdir"):
        patch.setattr(os, name, failing(getattr(os, name)))
    return lambda: count >= step


@pytest.mark.parametrize("error", [Killed(), OSError(errno.ENOSPC, "")], ids=["kill", "full"])
def test_stopped_at_any_step_it_starts_and_finishes_when_repeated(own, new, tmp_path, error):
    whole = shutil.copytree(own, tmp_path / "intera")
    update(whole, new)
    for step in range(1, 1000):
        root = shutil.copytree(own, tmp_path / str(step))
        with pytest.MonkeyPatch.context() as patch:
            has_failed = fail_at(step, error, patch)
            try:
                update(root, new)
            except (Killed, CourseError):
                assert "x = 42" in texts(root / EXERCISE)
        if not has_failed():
            break
        if (root / "corso.py").read_text() == "2" and (root / moves.WORK / moves.JOURNAL).exists():
            runpy.run_path(str(root / moves.WORK / moves.SCRIPT), run_name="__main__")
        engine = {(root / p).read_text() for p in ("corso.py", "course_lib/cli/__init__.py")}
        assert engine == {(root / "questions/ex01_a.py").read_text()}
        update(root, new)
        assert contents(root) == contents(whole)
    assert 20 < step < 999


def test_work_done_after_an_interruption_is_not_overwritten(own, new, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(moves, "finish", lambda _: [])
        update(own, new)
    answer(own, "x = 43")
    update(own, new)
    assert texts(own / EXERCISE)[:2] == ["nuovo", "x = 43"]


def test_the_launcher_finishes_an_update_before_anything_else(own, new, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(moves, "finish", lambda _: [])
        update(own, new)
    shutil.copy(ROOT / "corso.py", own / "launcher.py")
    shutil.rmtree(own / "course_lib")
    assert "aggiornato" in run("launcher", "--installa", "niente", cwd=own).stderr
    assert (own / "course_lib/new.py").exists()


def test_this_version_is_recorded_for_the_updates_that_will_follow_it():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    assert (RELEASED / f"{version}.json").exists(), "run tools.record_release"
