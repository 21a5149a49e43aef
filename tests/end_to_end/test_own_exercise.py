"""A teacher follows the guide to add an exercise, and then makes it private."""

import re
import shutil

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from course_lib.checks import Exercise
from course_lib.checks.catalogue import questions_of
from course_lib.checks.verdict import Status
from course_lib.errors import CourseError
from course_lib.notebooks import build, copying
from course_lib.notebooks.course import Course
from course_lib.notebooks.progress import progress_of
from course_lib.notebooks.soundness import faults_of
from course_lib.notebooks.withholding import leaks
from course_lib.notebooks.withholding.question_files import is_private, public_files
from course_lib.site.contents import contents_of
from tests.checks.answers import solution_definitions
from tests.grading.classroom import graded, hand_in, solved, standing, zipped
from tests.support import COURSE, ROOT, answered, copy_course, read, run

NAME = "50_errore"
GUIDE = (ROOT / "docs/esercizi.md").read_text("utf-8")
QUESTIONS, HIDDEN_CHECK, PRIVATE = re.findall(r"```python\n(.*?)```", GUIDE, re.DOTALL)
# The guide goes to students too, so what must stay secret has to differ from its example.
SECRETS = {"0.3,": "0.3137,", "0.7)": "0.6863)", "error(": "reference(", "=error": "=reference"}
SECRETS |= {"Questa è la quota": "Ecco invece la quota"}
RIGHT = "def errore(y):\n    return 1 - np.bincount(y).max() / len(y) if len(y) else 0"
ONLY_THE_EXAMPLE = "def errore(y):\n    return 1 - np.bincount(y).max() / len(y)"


def solution(name=NAME):
    def marked(cell, grade_id, is_answer, points=0):
        roles = {"solution": is_answer, "grade": bool(points), "locked": not is_answer}
        cell.metadata.nbgrader = {"grade_id": grade_id, "schema_version": 3, "task": False, **roles}
        cell.metadata.nbgrader.update({"points": points} if points else {})
        return cell

    header, body = RIGHT.splitlines()
    by_hand = "### BEGIN SOLUTION\nerrore_a_mano = 0.3137\n### END SOLUTION"
    function = f"{header}\n    ### BEGIN SOLUTION\n{body}\n    ### END SOLUTION"
    set_up = re.findall("`(.*?)`", re.search(r"\| (`import numpy.*)", GUIDE)[1].replace(NAME, name))
    cells = [
        new_markdown_cell(f"# Esercizio {name[:2]} · Errore"),
        marked(new_code_cell("\n".join(set_up)), "preparazione", False),
        marked(new_code_cell(by_hand), "errore_a_mano", True),
        marked(new_code_cell('esercizio.check("errore_a_mano")'), "controllo_a_mano", False, 1),
        marked(new_code_cell(function), "errore", True),
        marked(new_code_cell(HIDDEN_CHECK), "controllo_errore", False, 2),
        new_code_cell("esercizio.summary()"),
    ]
    return new_notebook(cells=cells, metadata=read(COURSE.solution("01_impurita")).metadata)


def course_with(folder, questions, name=NAME):
    course = copy_course(folder)
    (folder / "questions").mkdir(exist_ok=True)
    (folder / f"questions/ex{name}.py").write_text(questions, "utf-8")
    course.solution(name).parent.mkdir(parents=True)
    nbformat.write(solution(name), course.solution(name))
    return course


@pytest.fixture(scope="module")
def teachers(tmp_path_factory):
    text = QUESTIONS
    for public, secret in SECRETS.items():
        assert public in text
        text = text.replace(public, secret)
    course = course_with(tmp_path_factory.mktemp("docente"), f"{text}\n{PRIVATE}")
    copy_course(course.root, "02_guadagno")
    for folder in ("docs", "lessons"):
        (course.root / folder).mkdir()
    shutil.copy(COURSE.lessons()[1], course.root / "lessons")
    strays = ["questions/ex50_errore-Copy1.py", "docs/bozza.md", f"solutions/{NAME}/domande.py"]
    for stray in strays:
        (course.root / stray).write_text(text, "utf-8")
    return course


@pytest.fixture(scope="module")
def students(teachers, tmp_path_factory):
    folder = tmp_path_factory.mktemp("studenti")
    assert copying.copy_course(teachers, folder, for_students=True)[-1].endswith(f"{NAME}.")
    return Course(folder)


def attempt(students, by_hand, function):
    answers = {"errore_a_mano": f"errore_a_mano = {by_hand}", "errore": function}
    return answered(read(students.exercise(NAME)), solution(), **answers)


def test_the_guides_example_is_short_and_works_in_a_teachers_own_folder(tmp_path, monkeypatch):
    assert len(QUESTIONS.splitlines()) <= 30
    course = course_with(tmp_path, QUESTIONS)
    monkeypatch.chdir(course.solution(NAME).parent)
    with pytest.raises(AssertionError, match="quota di risposte giuste"):
        Exercise(NAME, {"errore_a_mano": 0.7}).check("errore_a_mano")
    assert [path.name for path in public_files([NAME], tmp_path)] == [f"ex{NAME}.py"]
    # The guide quotes the whole exercise, and must not be taken for an answered copy of it.
    assert leaks.withheld_among([ROOT / "docs/esercizi.md"], course) == {}
    (tmp_path / f"questions/ex{NAME}.py").write_text(QUESTIONS.replace("0.3,", "0.75,"), "utf-8")
    Exercise(NAME, {"errore_a_mano": 0.75}).check("errore_a_mano")  # with no restart


def test_nothing_private_reaches_the_students_or_the_site(teachers, students):
    files = [path for path in students.root.rglob("*") if path.is_file()]
    texts = [path.read_text("utf-8", "replace") for path in files]
    site = contents_of(teachers)
    texts += [str(site.notebooks), *(path.read_text("utf-8") for path in site.manual)]
    secret = re.compile(r"0\.3137\b|0\.6863\b|def reference\(y|Ecco invece la quota")
    assert not any(map(secret.search, texts))
    assert "np.array([0, 0, 0, 1]),), 0.25" in str(site.notebooks[teachers.exercise(NAME)])
    assert list(questions_of("02_guadagno", students.root)) == list(questions_of("02_guadagno"))
    assert (students.root / "questions/shared/nodes.py").exists()


def test_a_student_cannot_tell_a_right_value_from_a_wrong_one(students):
    path = students.exercise(NAME).with_name("prova.ipynb")
    for by_hand, function, status in [
        (0.6863, ONLY_THE_EXAMPLE, Status.READY),
        ("'0,3'", "def errore(y):\n    return 0.75", Status.WRONG),
    ]:
        nbformat.write(attempt(students, by_hand, function), path)
        assert progress_of(path).statuses == {"errore_a_mano": status, "errore": status}


def test_the_teachers_grading_diagnoses_it(teachers, students, tmp_path):
    attempts = {"anna": (0.314, RIGHT), "ugo": (0.6863, ONLY_THE_EXAMPLE)}
    files = {who: {f"{NAME}.ipynb": attempt(students, *work)} for who, work in attempts.items()}
    report, _ = graded(teachers, hand_in(tmp_path, files), NAME)
    assert [(row.state, row.points) for row in report.rows] == [("valutato", 3), ("valutato", 0)]
    assert not any(row.problems for row in report.rows) and not report.warnings
    (page,) = (path.read_text("utf-8") for path in report.folder.rglob("ugo*.html"))
    assert "Ecco invece la quota" in page and "quando <code>y</code> è vuoto" in page


def test_the_courses_own_exercises_could_be_private(tmp_path):
    with_examples = set(COURSE.solution_names()) - {"12_progetto"}
    course = copy_course(tmp_path, *with_examples)
    shutil.copytree(ROOT / "questions", tmp_path / "questions")
    for path in [*tmp_path.glob("questions/ex*.py"), *tmp_path.glob("questions/ex*/__init__.py")]:
        path.write_text(path.read_text("utf-8") + PRIVATE, "utf-8")
    assert public_files(course.solution_names(), tmp_path) == {}
    for name, notebook in build.generate(course).items():
        (set_up,) = (cell.source for cell in notebook.cells if "Exercise(" in cell.source)
        namespace = {}
        exec(f"{set_up}\n{solution_definitions(name)}", namespace)
        functions = [q for q in questions_of(name) if callable(namespace.get(q))]
        assert namespace["esercizio"].ready(*functions), name


@pytest.mark.parametrize(
    ("line", "expected"),
    [("PRIVATO = True", True), ("private: bool = 1", True), ("PRIVATE = False", False)],
)
def test_the_mark_is_read_however_it_is_spelt(tmp_path, line, expected):
    course_with(tmp_path, f"{QUESTIONS}\n{line}")
    assert is_private(NAME, tmp_path) is expected


def test_a_public_exercise_takes_along_its_helpers_but_no_private_module(tmp_path):
    course_with(tmp_path, f"{QUESTIONS}\n{PRIVATE}")
    files = {
        "ex14_a.py": "from .aiuti import f",
        "aiuti.py": "open('a.csv')",
        "a.csv": "",
        "b.csv": "",
    }
    for name, text in {**files, "ex15_b.py": f"from . import ex{NAME}"}.items():
        (tmp_path / "questions" / name).write_text(text)
    assert {path.name for path in public_files(["14_a"], tmp_path)} == files.keys() - {"b.csv"}
    with pytest.raises(CourseError, match="esercizio privato"):
        public_files(["15_b"], tmp_path)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("right=0.3", "rigth=0.3", r"ex50_errore.py, riga 14.*rigth"),
        ("examples=[np.array([0, 0, 0, 1])]", "examples=[(0, 1)]", "ciascun parametro: y"),
        (
            "examples=[np.array([0, 0, 0, 1])]",
            "examples=[np.arange(9999)]",
            "almeno un caso piccolo",
        ),
    ],
)
def test_a_teachers_slip_is_named(tmp_path, old, new, cause):
    course = course_with(tmp_path, f"{QUESTIONS.replace(old, new)}\n{PRIVATE}")
    with pytest.raises(CourseError, match=cause):
        build.generate(course)


def test_a_helper_that_only_a_private_exercise_uses_stays_back(tmp_path):
    course = course_with(tmp_path, f"from .aiuti import modal\n{QUESTIONS}\n{PRIVATE}")
    helper = "def modal(y):\n    return np.unique(y, return_counts=True)[1].max() / max(len(y), 1)"
    (tmp_path / "questions/aiuti.py").write_text(helper)
    (stray := course.solution(NAME).with_name("appunti.py")).write_text(helper)
    assert stray in leaks.withheld_companions(course.solution(NAME))
    (tmp_path / "questions/aiuti.py").write_text(f"{helper}\nROWS = 5")
    (tmp_path / "questions/ex14_a.py").write_text("from .aiuti import ROWS")
    with pytest.raises(CourseError, match="aiuti.py arriverebbe agli studenti con modal"):
        public_files(["14_a"], tmp_path)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("returns=Number()", "returns=Number", "«errore» returns vuole.*parentesi"),
        ("right=0.3", "right='0.3'", "right verrebbe rifiutato"),
        ("value=0.7", "value=0.301", "«accuracy» passerebbe per giusto"),
        ("    return 1 - np", "    1 - np", "solve non va d'accordo"),
        ("1 - error(y)", "1 - eror(y)", r"riga 26\). NameError"),
        ("[np.array([0, 0, 0, 1])]", "[0, 0, 0, 1]", r"riga 10\). TypeError"),
        ('"errore_a_mano"', '"errore"', "stesso nome"),
        ('"errore_a_mano"', '"a_mano"', "controlla «errore_a_mano», ma 50_errore ha a_mano"),
        (
            "returns=Number(),\n        solve=error",
            "returns=Number.__base__(),\n solve=lambda y: __import__('pandas').Series({'a': 1})",
            "usa ByLabel",
        ),
    ],
)
def test_building_finds_what_would_fail_for_a_student(tmp_path, old, new, cause):
    course_with(tmp_path, QUESTIONS.replace(old, new))
    (fault,) = faults_of(solution(), tmp_path)
    assert re.search(cause, fault)


def test_a_crash_in_the_teachers_code_is_for_the_teacher_to_settle(tmp_path):
    accepts = "solve=error, accepts=lambda got, y: got == error(y) or [][0]"
    course = course_with(tmp_path, QUESTIONS.replace("solve=error", accepts))
    blank = build.generate(course)[NAME]
    work = {f"{NAME}.ipynb": answered(blank, solution(), errore="def errore(y):\n    return 7")}
    _, rows = graded(course, hand_in(tmp_path / "consegne", {"ugo": work}), NAME)
    assert rows["ugo"].state == "da_controllare"
    assert "ex50_errore.py, riga 23: IndexError" in " ".join(rows["ugo"].problems)


OWN, NAMESAKE = "13_errore", "13_soglie"


@pytest.fixture(scope="module")
def side_by_side(tmp_path_factory):
    """A teacher's exercise with the number that the course gave to one of its own."""
    course = copy_course(tmp_path_factory.mktemp("tredici"), NAMESAKE)
    shutil.copytree(ROOT / "questions", course.root / "questions")
    course_with(course.root, f"{QUESTIONS.replace('0.3,', '0.3137,')}\n{PRIVATE}", OWN)
    for folder in ("docs", "lessons"):
        (course.root / folder).mkdir()
    shutil.copy(COURSE.lessons()[1], course.root / "lessons")
    assert run("course_lib.cli", "costruisci", cwd=course.root).returncode == 0
    return course


def test_two_exercises_with_one_number_are_handed_out_apart(side_by_side, tmp_path):
    assert list(questions_of(OWN, side_by_side.root)) == ["errore_a_mano", "errore"]
    assert list(questions_of(NAMESAKE, side_by_side.root)) == list(questions_of(NAMESAKE))
    copying.copy_course(side_by_side, tmp_path, for_students=True)
    assert Course(tmp_path).exercise_names() == [OWN, NAMESAKE]
    assert [path.name for path in tmp_path.glob("questions/ex*")] == [f"ex{NAMESAKE}"]
    pages = contents_of(side_by_side).menu["Esercizi"]
    assert sorted(path.stem for path in pages) == [OWN, NAMESAKE]
    let_into_git = (side_by_side.root / ".gitignore").read_text("utf-8")
    assert NAMESAKE in let_into_git and OWN not in let_into_git


@pytest.mark.parametrize("command", [("verifica", "13"), ("correggi", "13", "exercises")])
def test_a_number_that_two_exercises_share_names_both(side_by_side, command):
    done = run("course_lib.cli", *command, cwd=side_by_side.root)
    assert done.returncode == 1 and f"più cose. Ci sono: {OWN}, {NAMESAKE}." in done.stderr


def test_two_exercises_with_one_number_are_graded_apart(side_by_side, tmp_path):
    works = {OWN: answered(read(side_by_side.exercise(OWN)), solution(OWN))}
    works[NAMESAKE] = solved(NAMESAKE)
    for name, other in [(OWN, NAMESAKE), (NAMESAKE, OWN)]:
        download = {
            "Anna Neri_1_assignsubmission_file/13.ipynb": works[name],
            f"Anna Neri_1_assignsubmission_file/{other}.ipynb": works[other],
            f"Ugo Bassi_2_assignsubmission_file/{name}.ipynb": works[other],
        }
        (tmp_path / f"{name}.zip").write_bytes(zipped(download))
    results = []
    for name in (OWN, NAMESAKE, OWN):
        report, rows = graded(side_by_side, tmp_path / f"{name}.zip", name)
        anna, ugo = sorted(report.rows, key=lambda row: row.person.name)
        assert report.folder.name == name and anna.points and not anna.problems
        assert not ugo.points and "un altro esercizio" in " ".join(ugo.problems)
        results.append(standing(rows))
    assert results[0] == results[2] != results[1]
