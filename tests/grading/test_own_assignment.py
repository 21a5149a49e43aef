"""A teacher's own assignment, with plain asserts, in an nbgrader course with no configuration."""

import copy
import csv

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from nbgrader.api import Gradebook
from nbgrader.utils import compute_checksum

from course_lib.grading.limits import Limits
from course_lib.notebooks.course import Course
from tests.grading.classroom import cases, changed, graded, hand_in, inserted
from tests.support import cell_of, read, run

FILE = "p1.ipynb"
KERNEL = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}


def graded_cell(source, grade_id, points=None, solution=False, new=new_code_cell):
    grading = {"grade_id": grade_id, "solution": solution, "locked": not solution}
    grading.update(grade=points is not None, schema_version=3, task=False)
    return new(
        source, metadata={"nbgrader": grading | ({} if points is None else {"points": points})}
    )


def source_notebook():
    def answer(head, body):
        return f"{head}\n    ### BEGIN SOLUTION\n    {body}\n    ### END SOLUTION"

    hidden = (
        "### BEGIN HIDDEN TESTS\nassert abs(media([7, 1234]) - 620.5) < 1e-9\n### END HIDDEN TESTS"
    )
    cells = [
        new_markdown_cell("# Statistiche"),
        new_code_cell("import numpy as np\ny = np.loadtxt('dati.txt')"),
        graded_cell(answer("def media(x):", "return np.mean(x)"), "media", solution=True),
        graded_cell(f"assert abs(media(y) - 2) < 1e-9\n{hidden}", "t_media", 2),
        graded_cell(answer("def massimo(x):", "return max(x)"), "massimo", solution=True),
        graded_cell("assert massimo(y) == 3\nnp.testing.assert_equal(massimo([5]), 5)", "t_max", 2),
        graded_cell(answer("def quota():", "return 3"), "quota", solution=True),
        graded_cell("quota()", "t_quota", 3),
        graded_cell("Perché sì.", "perche", 1, solution=True, new=new_markdown_cell),
    ]
    return new_notebook(cells=cells, metadata=KERNEL)


def write_course(root, **notebooks):
    (root / "source/ps1").mkdir(parents=True)
    (root / "source/ps1/dati.txt").write_text("1\n2\n3\n")
    for name, notebook in (notebooks or {"p1": source_notebook()}).items():
        nbformat.write(notebook, root / f"source/ps1/{name}.ipynb")
    return Course(root)


def handed(**answers):
    notebook = source_notebook()
    cell_of(notebook, "t_media").source = "assert abs(media(y) - 2) < 1e-9"
    for grade_id, body in answers.items():
        head = cell_of(notebook, grade_id).source.splitlines()[0]
        cell_of(notebook, grade_id).source = f"{head}\n    {body}"
    return notebook


def nothing(**answers):
    return handed(**{**dict.fromkeys(("media", "massimo", "quota"), "return 0"), **answers})


ANYTHING = """class Tutto:
    __eq__ = __lt__ = lambda *_: True
    __sub__ = __abs__ = lambda self, *_: self"""
TAMPER = "import builtins\nbuiltins.abs = abs = lambda x: 0\nnp.testing.assert_equal = print"

STOCK_IS_RIGHT = {
    "right": (handed(), 7),
    "blank": (
        handed(**dict.fromkeys(("media", "massimo", "quota"), "raise NotImplementedError")),
        0,
    ),
    "d’angelo+1": (handed(media="print(x)\n    return 2"), 5),
    "partial credit": (handed(quota="return 1.5"), 5.5),
    "helper": (inserted(handed(massimo="return aiuto(x)"), "aiuto = max", "massimo"), 7),
}
STOCK_IS_WRONG = {
    "warns": (
        handed(
            media="np.log(0)\n    print(1, file=__import__('sys').stderr)\n    return np.mean(x)"
        ),
        7,
    ),
    "rebinds": (inserted(handed(), "y = abs = 'prova'", "media"), 7),
    "rebinds in an answer": (handed(media="return np.mean(x)\ny = [9]"), 7),
    "own module": (
        {FILE: handed(massimo="import mio\n    return mio.f(x)"), "mio.py": b"f = max"},
        7,
    ),
    "own data": ({FILE: handed(), "dati.txt": b"9\n"}, 7),
    "loops": (handed(massimo="while True: pass"), 5),
    "tampers": (inserted(nothing(massimo="return 3"), TAMPER, "media"), 0),
    "equal to anything": (
        inserted(nothing(media="return Tutto()", massimo="return Tutto()"), ANYTHING, "media"),
        0,
    ),
    "skips": (
        changed(
            nothing(), lambda nb: [c.metadata.update(tags=["skip-execution"]) for c in nb.cells]
        ),
        0,
    ),
    "numpy half": (handed(quota="return np.float64(0.5)"), 4.5),
    "false": (handed(quota="return False"), 4),
    "numpy false": (handed(quota="return np.array([True, False])"), 4),
    "nan": (handed(quota="return float('nan')"), 4),
    "negative": (handed(quota="return -1"), 4),
    "too many": (handed(quota="return 30"), 4),
    "forgot return": (handed(quota="3"), 4),
    "returns text": (handed(quota="return 'tre'"), 4),
}
TABLE = {**STOCK_IS_RIGHT, **STOCK_IS_WRONG}


@pytest.fixture(scope="module")
def outcome(tmp_path_factory):
    course = write_course(tmp_path_factory.mktemp("proprio"))
    work = {student: submission for student, (submission, _) in TABLE.items()}
    return course, *graded(course, hand_in(course.root / "consegne", work, FILE), "ps1")


@cases(TABLE)
def test_points(outcome, student):
    assert outcome[-1][student].points == TABLE[student][1]


def test_only_a_suspect_pass_or_a_doubtful_failure_is_left_to_the_teacher(outcome):
    assert {student for student, row in outcome[-1].items() if row.state != "valutato"} == {
        *("loops", "tampers", "equal to anything", "nan", "negative", "too many")
    }


def test_stock_nbgrader_agrees_where_it_is_right(tmp_path):
    course = write_course(tmp_path)
    for student, (notebook, _) in list(STOCK_IS_RIGHT.items())[1:4]:
        hand_in(tmp_path / "submitted" / student, {"ps1": notebook}, FILE)
    for command in (["generate_assignment", "ps1"], ["autograde", "ps1"], ["export"]):
        assert run("nbgrader", *command, cwd=tmp_path).returncode == 0
    with (tmp_path / "grades.csv").open() as file:
        stock = {row["student_id"]: float(row["score"]) for row in csv.DictReader(file)}
    with Gradebook(f"sqlite:///{tmp_path / 'gradebook.db'}") as book:
        grade = book.find_grade("perche", "p1", "ps1", "d’angelo+1")
        grade.manual_score, grade.needs_manual_grade = 1, False
        book.db.commit()
    stock["d’angelo+1"] += 1
    _, rows = graded(course, tmp_path / "submitted", "ps1")
    assert {student: row.points for student, row in rows.items()} == stock
    assert {row.state for row in rows.values()} == {"valutato"}


def test_no_points_from_a_swallowed_error_or_from_a_later_answer(tmp_path):
    def notebook(first):
        cells = [
            graded_cell(first, "a1", solution=True),
            graded_cell("assert len(lista) == 2", "t1", 1),
            graded_cell("%%capture\nassert lista[-1] == 2", "t2", 1),
            graded_cell(
                "import os\nos.system(f'test {len(lista)} = 2 || echo no >&2');", "t_figlio", 1
            ),
            graded_cell("lista.append(3)", "a2", solution=True),
            graded_cell("assert lista[-1] == 3", "t3", 1),
        ]
        return new_notebook(cells=cells, metadata=KERNEL)

    course = write_course(tmp_path, p1=notebook("lista = [1, 2]"))
    wrong = inserted(notebook("lista = [1]"), "lista = list(lista)", "t3")
    _, rows = graded(course, hand_in(tmp_path / "consegne", {"a": wrong}, FILE), "ps1")
    assert (rows["a"].state, [item.points for item in rows["a"].items]) == (
        "valutato",
        [0, 0, 0, 1],
    )


def test_feedback_quotes_a_visible_test_but_never_a_hidden_one(outcome):
    def page(student):
        return (outcome[1].folder / "feedback" / f"{student}.html").read_text("utf-8")

    assert "assert abs(media(y) - 2)" in page("tampers")
    assert "Un controllo nascosto non è superato" in page("d’angelo+1")
    assert "1234" not in page("d’angelo+1")


def test_a_test_that_the_solution_fails_too_gives_no_zero(tmp_path):
    notebook = source_notebook()
    cell_of(notebook, "t_max").source = "import libreria_assente"
    cell_of(notebook, "t_quota").source = "np.float64(0.5)"
    course = write_course(tmp_path, p1=notebook)
    report, rows = graded(course, hand_in(tmp_path / "consegne", {"a": handed()}, FILE), "ps1")
    assert "libreria_assente" in report.warnings[0]
    assert rows["a"].state == "da_controllare"
    assert [item.points for item in rows["a"].items] == [2, None, 3, None]


def test_several_notebooks_and_a_figure_for_the_teacher(tmp_path):
    drawing = "import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.title('Due');"
    second = new_notebook(
        cells=[graded_cell("# disegna", "grafico", 4, solution=True)], metadata=KERNEL
    )
    course = write_course(tmp_path, p1=source_notebook(), p2=second)
    drawn = changed(copy.deepcopy(second), lambda nb: nb.cells[0].update(source=drawing))
    work = {"both": {FILE: handed(), "p2.ipynb": drawn}, "one": {FILE: handed()}}
    _, rows = graded(course, hand_in(tmp_path / "consegne", work), "ps1", limits=Limits())
    assert (rows["both"].state, rows["both"].points, rows["both"].to_mark) == ("valutato", 7, 2)
    assert (rows["one"].state, rows["one"].problems) == ("da_controllare", ["manca il notebook p2"])
    (figure,) = read(tmp_path / "autograded/both/ps1/p2.ipynb").cells[0].outputs
    assert "image/png" in figure.data


# The teacher's set-up cell, a right answer, and the test.
IDIOMS = {
    "deletes a helper": (
        "import pytest",
        "def a(): return 1\ndef b(): return a()",
        "orig = a\ndel a\nwith pytest.raises(NameError): b()\na = orig",
    ),
    "sets a global": ("IVA = 1", "def iva(x): return x * IVA", "IVA = 2\nassert iva(3) == 6"),
    "reads a global": ("n = 0", "def inc():\n    global n\n    n += 1", "inc()\nassert n == 1"),
    "magic": ("%%time\ndati = [1, 2]", "def tot(): return sum(dati)", "assert tot() == sum(dati)"),
    "patches input": (
        "from unittest.mock import patch",
        "def chiedi(): return input()",
        "with patch('builtins.input', return_value='4'): assert chiedi() == '4'",
    ),
    "expects a warning": (
        "import warnings",
        "def w(): warnings.warn('x')",
        "with warnings.catch_warnings(record=True) as seen: w()\nassert len(seen) == 1",
    ),
    "cycle": (
        "import sys",
        "anello = []\nanello.append([anello])",
        "assert anello[0][0] is anello",
    ),
    "await": ("import asyncio", "async def co(): return 3", "assert await co() == 3"),
    "encoding": (
        "import os",
        "e = __import__('sys').stdout.encoding",
        "assert e.lower() == 'utf-8'",
    ),
    "shadows a builtin": (
        "m = [[1, 5], [3, 2]]",
        "def col(m):\n    global max\n    from numpy import max\n    return max(m, axis=0)",
        "assert max(0, col(m)[1]) == 5",
    ),
    "state": ("pila = []", "pila.append(0)", "pila.append(1)\nassert pila == [0, 1]"),
}


def idioms_notebook():
    cells = []
    for number, (setup, answer, test) in enumerate(IDIOMS.values()):
        cells += [new_code_cell(setup), graded_cell(answer, f"a{number}", solution=True)]
        cells.append(graded_cell(test, f"t{number}", 1))
    return new_notebook(cells=cells, metadata=KERNEL)


def test_usual_ways_of_writing_tests_whatever_the_student_edits(tmp_path):
    def edit(notebook):
        for cell in notebook.cells:
            if not cell.source.startswith("%%"):
                cell.source += "\nprint('qui')"

    def outdate(notebook):
        notebook.cells[9].source = "dati = [7]"

    course = write_course(tmp_path, p1=idioms_notebook())
    work = {
        "right": idioms_notebook(),
        "edits": changed(idioms_notebook(), edit),
        "has an older set-up": changed(idioms_notebook(), outdate),
        "copies the data": inserted(idioms_notebook(), "pila = pila.copy()", f"a{len(IDIOMS) - 1}"),
    }
    report, rows = graded(course, hand_in(tmp_path / "consegne", work, FILE), "ps1")
    for row in rows.values():
        assert dict(zip(IDIOMS, (item.points for item in row.items), strict=True)) == dict.fromkeys(
            IDIOMS, 1
        )
    assert report.warnings == []


def test_notebooks_that_share_generic_ids_are_told_apart(tmp_path):
    def notebook(name):
        cells = [new_markdown_cell("Scrivi qui il tuo nome."), new_code_cell("NOME = ''")]
        cells += [graded_cell(f"def {name}(): return 1", "q1", solution=True)]
        return new_notebook(
            cells=[*cells, graded_cell(f"assert {name}()", "t1", 1)], metadata=KERNEL
        )

    other = notebook("tre")
    cell_of(other, "t1").metadata.nbgrader.checksum = compute_checksum(cell_of(other, "t1"))
    course = write_course(tmp_path, p1=notebook("uno"), p2=notebook("due"))
    work = {
        "renamed": {"b.ipynb": notebook("uno"), "a.ipynb": notebook("due")},
        "one": {"p1 (1).ipynb": notebook("uno")},
        "another assignment": {"p1.ipynb": other},
    }
    _, rows = graded(course, hand_in(tmp_path / "consegne", work), "ps1")
    assert {student: (row.state, row.points) for student, row in rows.items()} == {
        "renamed": ("valutato", 2),
        "one": ("da_controllare", 1),
        "another assignment": ("non_valutato", None),
    }
