"""What stands between a teacher's own exercise and the students, or the public."""

import shutil
import subprocess

import pytest

from course_lib.errors import CourseError
from course_lib.notebooks import copying
from tests.cli.test_costruisci import costruisci
from tests.end_to_end.test_own_exercise import NAME, PRIVATE, QUESTIONS, course_with
from tests.support import ROOT, needs


def test_students_get_no_copy_while_a_wrong_answer_would_pass(tmp_path):
    course = course_with(tmp_path, QUESTIONS.replace("value=0.7", "value=0.301"))
    with pytest.raises(CourseError, match=f"{NAME} è da sistemare.*passerebbe per giusto"):
        copying.copy_course(course, tmp_path / "studenti", for_students=True)
    assert not (tmp_path / "studenti").exists()
    copying.copy_course(course, tmp_path / "collega", for_students=False)


def staged_by_git_add(folder):
    git = needs(shutil.which("git"), "git")
    for command in (["init"], ["add", "."], ["ls-files"]):
        done = subprocess.run([git, *command], cwd=folder, capture_output=True, check=True)
    return set(done.stdout.decode().splitlines())


def test_a_private_exercise_stays_out_of_a_fork_until_it_is_made_public(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    course_with(tmp_path, f"from . import aiuti, comuni\n{QUESTIONS}\n{PRIVATE}")
    secret = {"aiuti.py": "DATA = 'casi [1].csv'", "casi [1].csv": "", f"ex{NAME}-Copy1.py": ""}
    public = {"ex14_a.py": "from . import comuni", "comuni.py": ""}
    for name, text in (secret | public).items():
        (tmp_path / "questions" / name).write_text(text)
    assert f"fuori da git: {NAME}" in costruisci().output
    assert staged_by_git_add(tmp_path) == {
        ".gitignore",
        "nbgrader_config.py",
        *(f"questions/{name}" for name in public),
    }
    assert "git" not in costruisci().output
    (tmp_path / f"questions/ex{NAME}.py").write_text(QUESTIONS, "utf-8")
    costruisci()
    assert (tmp_path / ".gitignore").read_text() == (ROOT / ".gitignore").read_text()


def test_the_teacher_hears_of_private_files_that_git_already_has(tmp_path, monkeypatch):
    (folder := tmp_path / "corso").mkdir()
    monkeypatch.chdir(folder)
    course_with(folder, f"{QUESTIONS}\n{PRIVATE}")
    staged_by_git_add(tmp_path)
    assert f"già file di esercizi privati: questions/ex{NAME}.py e solutions" in costruisci().output
