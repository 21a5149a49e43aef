from collections import Counter

from course_lib.grading.invented_class import people, trial_course
from course_lib.notebooks.course import Course
from tests.grading.classroom import table
from tests.support import copy_course, run


def test_demo_grades_a_varied_term_apart_from_the_real_gradebook(tmp_path):
    copy_course(tmp_path, *people.EXERCISES)
    result, results = run("course_lib.cli", "demo", cwd=tmp_path), tmp_path / "demo/risultati"
    assert str(results / "classe.html") in result.stdout, result.stderr
    rows = table(results / "voti.csv")
    states = Counter(row["stato"] for row in rows)
    assert states == {"valutato": 27, "da_controllare": 1, "non_valutato": 2}
    assert len({row["punti"] for row in rows}) > 5
    assert "senza tenere conto" in (results / "classe.html").read_text("utf-8")
    assert f"spostati in {tmp_path / 'demo'}: «" in result.stdout
    assert not (tmp_path / "gradebook.db").exists()

    lines = table(results / "registro.csv")
    assert len(lines) == len({line["matricola"] for line in lines}) == 30
    assert {line["stato"] for line in lines} == {"definitivo", "provvisorio"}
    assert {line["da_valutare"] for line in lines} == {"", people.GAIN}
    page = (results / "registro.html").read_text("utf-8")
    assert f"Non ha consegnato {people.RATIO}" in page and "in ritardo gli ultimi due" in page
    assert "non è in base 2" in page and "4 studenti lo ripetono" in page


def test_the_largest_class_has_numbers_of_its_own_in_each_exercise():
    students = people.students(600)
    assert students[:30] == people.students(30)
    assert len({s.participant(name) for s in students for name in people.EXERCISES}) == 1800
    assert len({s.email for s in students}) == len({s.name for s in students}) + 1 == 600


def test_another_class_takes_nothing_away_from_the_earlier_ones(tmp_path):
    for marks in ("prima", "seconda"):
        (tmp_path / "gradebook.db").write_text(marks)
        trial_course.set_aside(Course(tmp_path))
    assert [(path / "gradebook.db").read_text() for path in sorted(tmp_path.iterdir())] == [
        "prima",
        "seconda",
    ]
