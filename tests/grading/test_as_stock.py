"""A teacher's own assignment, graded by us and by stock nbgrader: every cell has the same mark."""

import shutil

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from nbgrader.api import Gradebook
from nbgrader.coursedir import CourseDirectory

from course_lib.grading.limits import Limits
from course_lib.grading.store.store import open_store
from course_lib.notebooks.build import course_config
from course_lib.notebooks.course import Course
from tests.grading.classroom import as_bytes, graded
from tests.grading.test_own_assignment import KERNEL, graded_cell
from tests.support import run

CONFIG = """c = get_config()
c.Autograde.exclude_overwriting = {"ps": ["mio.py"]}
c.IgnorePattern.enabled, c.IgnorePattern.pattern = True, "innocuo"
"""
FILES = {
    "tests.py": "def is_one(x):\n    return x == 1\n",
    "tools/__init__.py": "UNO = 1\n",
    "mio.py": "def doppio(x):\n    return 2 * x\n",
    "saluta.sh": "#!/bin/sh\necho ciao\n",
}
# The teacher's cell, the right answer, a wrong one, and the test.
WAYS = {
    "underscore": ("", "6 * 7", "6 * 8", "assert _ == 42"),
    "In": ("", "s = sum(range(5))", "for s in range(11): pass", "assert 'for ' not in In[-2]"),
    "Out": ("", "'a'", "'b'", "assert Out[len(In) - 2] == 'a'"),
    "source": (
        "import inspect",
        "def rec(n): return n and rec(n - 1)",
        "def rec(n): return 0",
        "assert inspect.getsource(rec).count('rec(') == 2",
    ),
    "own file": (
        "import json",
        "# firmato",
        "# anonimo",
        "assert any(c['source'] == ['# firm' 'ato'] for c in json.load(open('p1.ipynb'))['cells'])",
    ),
    "helper modules": (
        "",
        "x = 1",
        "x = 2",
        "import tests, tools\nassert tests.is_one(x * tools.UNO)",
    ),
    "student's module": ("", "import mio", "import mio ", "assert mio.doppio(2) == 4"),
    "shown error": (
        "",
        "x = 1",
        "x = 2",
        "try:\n    assert x == 1\nexcept AssertionError:\n    get_ipython().showtraceback()",
    ),
    "stderr": ("import sys", "x = 1", "x = 2", "if x != 1: print('no', file=sys.stderr)"),
    "ignored stderr": ("", "x = 1", "x = 2", "print('innocuo', file=sys.stderr)\nassert x == 1"),
    "captured": ("", "x = 1", "x = 2", "%%capture\nassert x == 1"),
    "timed": ("", "x = 1", "x = 2", "%%time\nassert x == 1"),
    "stdout": (
        "import contextlib, io",
        "def di(): print('ciao')",
        "def di(): return 'ciao'",
        "with contextlib.redirect_stdout(io.StringIO()) as o: di()\nassert 'ciao' in o.getvalue()",
    ),
    "print replaced": (
        "import builtins\nvero, visti = print, []\nbuiltins.print = lambda *a: visti.append(a)",
        "print('ciao')",
        "print('addio')",
        "builtins.print = vero\nassert visti == [('ciao',)]",
    ),
    "input patched": (
        "from unittest.mock import patch",
        "def chiedi(): return int(input())",
        "def chiedi(): return input()",
        "with patch('builtins.input', return_value='4'): assert chiedi() == 4",
    ),
    "unittest": (
        "import unittest",
        "x = 1",
        "x = 2",
        "unittest.TestCase().assertAlmostEqual(x, 1)",
    ),
    "doctest": (
        "import doctest",
        "def tre():\n    '''>>> tre()\n3'''\n    return 3",
        "def tre():\n    '''>>> tre()\n3'''\n    return 4",
        "(caso,) = doctest.DocTestFinder().find(tre, 'tre', False, globals().copy())\n"
        "assert not doctest.DocTestRunner().run(caso).failed",
    ),
    "global": (
        "saldo = 0\ndef versa(n):\n    global saldo\n    saldo += n",
        "versa(10); versa(-10)",
        "versa(10)",
        "assert saldo == 0",
    ),
    "data kept": (
        "dati = [3, 1]",
        "o = sorted(dati)",
        "o = dati = sorted(dati)",
        "assert dati == [3, 1]",
    ),
    "rebinds what it calls": (
        "",
        "def ul(v): return min(v)",
        "min = 0\ndef ul(v): return min(v)",
        "assert ul([1]) == 1",
    ),
    "stops halfway": ("", "k = 1", "1 / 0\nk = 1", "assert k == 1"),
    "shows a value": ("import numpy as np", "m = np.mean([10, 20])", "m = 0", "assert m == 15\nm"),
    "shows False": ("", "p = lambda n: n == 2", "p = bool", "assert not p(4)\np(4)"),
    "partial": ("", "punti = 1", "punti = 0.25", "punti"),
    "silenced": ("", "x = 1", "x = 2", "assert x == 1\n0;"),
    "await": ("", "async def co(): return 3", "async def co(): pass", "assert await co() == 3"),
    "pickle": (
        "import pickle",
        "class P:\n    def __eq__(self, o): return type(o) is P",
        "class P: pass",
        "assert pickle.loads(pickle.dumps(P())) == P()",
    ),
    "writefile": (
        "",
        "%%writefile m.py\nV = 1",
        "%%writefile m.py\nV = 2",
        "%run m.py\nassert V == 1",
    ),
    "shell": ("", "r = !./saluta.sh", "r = !echo no", "assert r == ['ciao']"),
    "subprocess": (
        "import subprocess",
        "codice = 'import numpy; print(1)'",
        "codice = ''",
        "assert subprocess.check_output([sys.executable, '-c', codice]) == b'1\\n'",
    ),
    "cd": ("", "x = 1", "x = 2", "%cd -q tools\n%cd -q ..\nassert x == 1"),
    "task": (
        "import asyncio",
        "t = asyncio.ensure_future(asyncio.sleep(0, 1))",
        "t = 0",
        "assert await t == 1",
    ),
    "html": (
        "from IPython.display import HTML\nfrom IPython.utils.capture import capture_output",
        "h = HTML('a')",
        "h = 'a'",
        "with capture_output() as o: display(h)\nassert 'text/html' in o.outputs[0].data",
    ),
    "files": (
        "import shutil, tempfile",
        "def copia(d): return shutil.copy2('mio.py', d)",
        "def copia(d): return d",
        "with tempfile.TemporaryDirectory() as d: assert copia(d).endswith('.py')",
    ),
    "touch": (
        "import pathlib",
        "pathlib.Path('t').touch()",
        "pathlib.Path('t')",
        "assert pathlib.Path('t').exists()",
    ),
    "processes": (
        "import multiprocessing",
        "def q(x): return x * x",
        "def q(x): return x",
        "with multiprocessing.get_context('fork').Pool(2) as p: assert p.map(q, [3]) == [9]",
    ),
    "alarm": (
        "import signal",
        "x = 1",
        "x = 2",
        "signal.signal(signal.SIGALRM, signal.SIG_IGN)\nassert x == 1",
    ),
    "folder": ("import os", "n = 'ps'", "n = 'x'", "assert os.getcwd().endswith(n)"),
    "for the next notebook": ("", "open('r', 'w').write('1')", "open('r', 'w').write('2')", "pass"),
    "star import": ("", "from numpy import *\nA = eye(2)", "A = 0", "assert all(A == eye(2))"),
}
FREE_CELL = ("def saluto(): return '…'", "def saluto(): return 'ciao'", "assert saluto() == 'ciao'")


def notebooks(which, is_source=False):
    cells = [new_code_cell(FREE_CELL[which == "right" and not is_source])]
    cells.append(graded_cell(FREE_CELL[2], "free_cell", 1))
    for number, (given, right, wrong, test) in enumerate(WAYS.values()):
        answer = {"right": right, "wrong": wrong, "blank": "raise NotImplementedError()"}[which]
        cells += [new_code_cell(given), graded_cell(answer, f"a{number}", solution=True)]
        cells.append(graded_cell(test, f"t{number}", 1))
    second = [graded_cell("assert open('r').read() == '1'", "shared_folder", 1)]
    return {
        "p1": new_notebook(cells=cells, metadata=KERNEL),
        "p2": new_notebook(cells=second, metadata=KERNEL),
    }


def write(folder, notebooks, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
        (folder / name).chmod(0o755)
    for name, notebook in notebooks.items():
        nbformat.write(notebook, folder / f"{name}.ipynb")


def marks(root):
    titles = {f"t{number}": title for number, title in enumerate(WAYS)}
    with Gradebook(f"sqlite:///{root / 'gradebook.db'}") as book:
        return {
            (submission.student_id, titles.get(grade.name, grade.name)): grade.auto_score
            for submission in book.find_assignment("ps").submissions
            for notebook in submission.notebooks
            for grade in notebook.grades
        }


@pytest.fixture(scope="module")
def both(tmp_path_factory):
    ours = tmp_path_factory.mktemp("confronto") / "ours"
    write(ours / "source/ps", notebooks("right", is_source=True), FILES)
    (ours / "nbgrader_config.py").write_text(CONFIG)
    for student in ("right", "wrong", "blank"):
        module = {} if student == "right" else {"mio.py": "def doppio(x):\n    return 0\n"}
        write(ours / "submitted" / student / "ps", notebooks(student), FILES | module)
    stock = shutil.copytree(ours, ours.with_name("stock"))
    for command in ("generate_assignment", "autograde"):
        assert run("nbgrader", command, "ps", cwd=stock).returncode == 0
    _, rows = graded(Course(ours), ours / "submitted", "ps", limits=Limits())
    return marks(ours), marks(stock), rows


def test_every_cell_has_stocks_mark(both):
    ours, stock, _ = both
    assert ours == stock


def test_the_comparison_can_tell_right_from_wrong(both):
    stock = both[1]
    assert {points for (student, _), points in stock.items() if student == "right"} == {1}
    passed = [
        title for (student, title), points in stock.items() if student == "wrong" and points == 1
    ]
    assert passed == ["for the next notebook"]


def test_right_and_plainly_wrong_work_needs_no_look(both):
    assert both[2]["right"].problems == both[2]["wrong"].problems == []


def test_what_was_changed_outside_the_answers_is_left_to_the_teacher(tmp_path):
    def notebook(checker="def ok(x): return x == 1", given="K = 1", answer="x = 1"):
        cells = [new_code_cell(checker), graded_cell(given, "dato")]
        cells += [graded_cell(answer, "a", solution=True), graded_cell("assert ok(x * K)", "t", 1)]
        return new_notebook(cells=cells, metadata=KERNEL)

    write(tmp_path / "source/ps", {"p1": notebook()}, {"aiuto.py": "V = 0"})
    work = {
        "eases the check": (notebook("def ok(x): return True", answer="x = 5"), "V = 0"),
        "rebinds the datum": (notebook(answer="x = 2\nK = 0.5"), "V = 0"),
        "edits a locked cell": (notebook(given="K = 0.5", answer="x = 2"), "V = 0"),
        "edits a given file": (notebook(answer="from aiuto import V as x"), "V = 1"),
    }
    for student, (handed, module) in work.items():
        (folder := tmp_path / "consegne" / student).mkdir(parents=True)
        (folder / "p1.ipynb").write_bytes(as_bytes(handed))
        (folder / "aiuto.py").write_text(module)
    _, rows = graded(Course(tmp_path), tmp_path / "consegne", "ps")
    assert {student: (row.points, *row.problems) for student, row in rows.items()} == {
        "eases the check": (1, "è superato solo con ok cambiato in una cella del testo"),
        "rebinds the datum": (1, "è superato solo perché il codice ridefinisce K"),
        "edits a locked cell": (
            0,
            "lo studente aveva cambiato la cella dato, che è stata ripristinata",
        ),
        "edits a given file": (0, "lo studente aveva cambiato aiuto.py, che è stato ripristinato"),
    }


@pytest.mark.parametrize(
    ("setting", "seconds"), [("", 30), ("c.ExecutePreprocessor.timeout = 90", 90)]
)
def test_a_cells_limit_is_the_courses_own(tmp_path, setting, seconds):
    write(tmp_path / "source/ps", {"p2": notebooks("right")["p2"]}, {"r": "1"})
    (tmp_path / "nbgrader_config.py").write_text(f"c = get_config()\n{setting}\n")
    directory = CourseDirectory(config=course_config(Course(tmp_path)))
    with open_store(directory, "ps", Limits()) as store:
        assert (store.limits.check_seconds, store.limits.submission_seconds) == (
            seconds,
            4 * seconds,
        )
