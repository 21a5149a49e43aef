import re
import tomllib

import nbformat
import pytest
from click.testing import CliRunner

from course_lib.cli import corso
from course_lib.notebooks import copying
from course_lib.notebooks.course import Course
from course_lib.notebooks.edition import RECORD, Edition, as_record
from course_lib.notebooks.stamp import is_untouched
from tests.notebooks import guards
from tests.support import COURSE, ROOT, answered, read, run

NAME = "01_impurita"


def nuovo(*arguments, cwd):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(cwd)
        return CliRunner().invoke(corso, ["nuovo", *map(str, arguments)], catch_exceptions=False)


@pytest.fixture(scope="module")
def teachers(tmp_path_factory):
    """A copy that has been used: answers typed in, a class graded, a data file added."""
    course = Course(tmp_path_factory.mktemp("copie") / "docente")
    assert nuovo(course.root, cwd=ROOT).exit_code == 0
    solved = answered(read(course.exercise(NAME)), read(course.solution(NAME)))
    nbformat.write(solved, course.exercise(NAME))
    for private in ("seme_privato.txt", "gradebook.db", "consegne.zip"):
        (course.root / private).write_text("privato")
    course.solution(NAME).with_name("dati.csv").write_text("1")
    return course


def test_the_copy_is_the_whole_course(teachers):
    assert [path.name for path in teachers.lessons()] == [path.name for path in COURSE.lessons()]
    assert teachers.solution_names() == teachers.exercise_names() == COURSE.solution_names()


def test_the_students_copy_gives_nothing_away_and_works_by_itself(teachers, tmp_path):
    assert nuovo(tmp_path, "--studenti", cwd=teachers.root).exit_code == 0
    students = Course(tmp_path)
    assert {path.name for path in tmp_path.iterdir()} == {
        *copying.FILES,
        *copying.FOLDERS,
        "course_lib",
        "exercises",
        "questions",
    }
    assert students.exercise(NAME).with_name("dati.csv").exists()
    for name in COURSE.solution_names():
        exercise = read(students.exercise(name))
        assert is_untouched(exercise) and guards.leaks(exercise) == []
    code = (path.read_text("utf-8") for path in tmp_path.rglob("*.py"))
    assert not any(re.search(r"def (guadagno|impurita_pesata)\(", text) for text in code)
    assert "Esercizi completi: 0 su" in run("course_lib.cli", "verifica", cwd=tmp_path).stdout
    assert "non ha le soluzioni" in nuovo(tmp_path.parent / "altra", cwd=tmp_path).output


def test_a_student_who_updates_from_the_teachers_copy_gets_nothing_private(teachers, tmp_path):
    own, edition = tmp_path / "mia", Edition(0, {}, {})
    for place in ("lessons/00_a.ipynb", "nbgrader_config.py", RECORD):
        (own / place).parent.mkdir(parents=True, exist_ok=True)
        (own / place).write_bytes(as_record([edition]))
    assert run("course_lib.cli", "aggiorna", teachers.root, cwd=own).returncode == 0
    assert is_untouched(read(Course(own).exercise(NAME)))
    assert not any((own / n).exists() for n in ("solutions", "gradebook.db", "seme_privato.txt"))


def test_existing_work_is_never_overwritten(teachers):
    typed = teachers.exercise(NAME).read_bytes()
    result = nuovo(teachers.root, cwd=ROOT)
    assert result.exit_code == 1 and "esiste già" in result.output
    assert teachers.exercise(NAME).read_bytes() == typed


def test_the_wheel_carries_what_a_copy_needs():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    wheel = project["tool"]["hatch"]["build"]["targets"]["wheel"]
    needed = [*copying.FILES, *copying.FOLDERS, *copying.TEACHERS_FOLDERS]
    carried = {**wheel["sources"], **wheel["force-include"]}
    assert carried == {name: f"course_lib/{copying.PACKAGED_COURSE}/{name}" for name in needed}
    assert set(wheel["sources"]) < set(wheel["only-include"])
