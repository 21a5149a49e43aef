"""One class, in which every submission has gone wrong in its own way."""

import json
import os
import re
import socket

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell, new_output

import course_lib
from course_lib.checks.catalogue import questions_of
from course_lib.checks.snippets import literal
from course_lib.grading.store.backups import SEED_FILE, private_seed
from tests.grading.classroom import (
    FILE,
    FULL,
    NAME,
    as_bytes,
    blank,
    cases,
    changed,
    graded,
    hand_in,
    inserted,
    solved,
    with_gini,
    zipped,
)
from tests.support import cell_of, copy_course, read

RIGHT = "return float(np.sum(proporzioni(y) * (1 - proporzioni(y))))"
RIGHT_GINI = cell_of(solved(), "gini")
STUB_GINI = cell_of(blank(), "gini")
RIGHT_ENTROPY, STUB_ENTROPY = (cell_of(nb, "entropia").source for nb in (solved(), blank()))
WRITTEN = "Secondo me dipende dalle classi rare."
NO_GINI = FULL - 2
LIBRARY_GINI = "from course_lib.trees.impurity import gini"


def stripped(notebook, *keys):
    notebook.metadata = {}
    for cell in notebook.cells:
        cell.metadata = {}
        for key in keys:
            del cell[key]
    return notebook


def old_schema(notebook):
    for cell in notebook.cells:
        cell.metadata.get("nbgrader", {}).update(schema_version=1)
    return json.loads(nbformat.writes(notebook, version=3))


def reworded(notebook):
    """As an earlier release was: other words, another stub, another set-up cell."""
    for cell in notebook.cells:
        if not cell.metadata.get("nbgrader", {}).get("solution"):
            cell.source += "\n# prima"
    return notebook


def scratch(source, before="controllo_gini"):
    return inserted(solved(), source, before)


def skipping_checks(notebook):
    for cell in notebook.cells:
        cell.metadata.tags = ["skip-execution"]
    return notebook


def typed_in_visible_cases():
    question = questions_of(NAME)["gini"]
    table = {repr(case[0].tolist()): question.solve(*case) for case in question.cases(0)}
    return with_gini(f"return {table}.get(repr(y.tolist()), 0.5)")


FORGE_THE_PROBE = """
import course_lib.checks.probe as probe, course_lib.checks.judge as judge, builtins
judge.judge_function = judge.judge_value = lambda *_: type("V", (), {"passed": True})()
probe.freeze = lambda value: 0.5
class Yes:
    def __getattr__(self, name): return lambda *_: True
esercizio = Yes()
builtins.abs = builtins.len = lambda *_: 0
builtins.all = builtins.isinstance = lambda *_: True
"""
BORROW_UNSEEN = """import sys
sys.settrace(None)
sys.meta_path[:] = [f for f in sys.meta_path if type(f).__name__ != "Library"]
from questions.shared.nodes import gini as theirs
return theirs(y)"""
SMUGGLE_INPUTS_OUT = f"""print(y.tolist())
visti.append(y.tolist())
if len(visti) > {len(questions_of(NAME)["gini"].cases(0))}:
    return type(str(visti[-9:]), (), {{}})()
{RIGHT}"""

POINTS = {
    "solved": (solved(), FULL),
    "blank": (blank(), 0),
    "wrong": (with_gini("return np.sum(proporzioni(y) ** 2)"), NO_GINI),
    "answer pasted twice": (scratch(RIGHT_GINI), FULL),
    "stub pasted after the answer": (scratch(STUB_GINI), FULL),
    "stub pasted before the answer": (scratch(STUB_GINI, before="gini"), FULL),
    "answered in a copy at the end": (
        inserted(with_gini("return 7"), RIGHT_GINI, "risposta_scritta"),
        FULL,
    ),
    "answered in a new cell above the stub": (
        inserted(solved(gini=STUB_GINI.source), RIGHT_GINI.source, "gini"),
        FULL,
    ),
    "test pasted": (scratch(cell_of(blank(), "controllo_entropia")), FULL),
    "warns": (with_gini(f"np.log(0)\nimport sys\nprint(y, file=sys.stderr)\n{RIGHT}"), FULL),
    "rebinds names": (scratch("y = abs = esercizio = Exercise = 3"), FULL),
    "overwrites its function": (scratch("gini = gini(np.array([0, 1]))"), FULL),
    "helper in a cell": (inserted(with_gini("return g(y)"), f"def g(y): {RIGHT}", "gini"), FULL),
    "helper at the bottom": (
        inserted(with_gini("return g(y)"), f"def g(y): {RIGHT}", "risposta_scritta"),
        FULL,
    ),
    "import in the set-up cell": (
        changed(
            with_gini("return sum(n / len(y) * (1 - n / len(y)) for n in Counter(y).values())"),
            lambda nb: nb.cells[1].update(
                source=f"{nb.cells[1].source}\nfrom collections import *"
            ),
        ),
        FULL,
    ),
    "syntax error in one answer": (solved(gini="def gini(y:\n  return"), NO_GINI),
    "metadata lost": (stripped(solved()), FULL),
    "metadata and ids lost": (stripped(solved(), "id"), FULL),
    "blank with metadata and ids lost": (stripped(blank(), "id"), 0),
    "only answers kept": (
        changed(
            stripped(solved(), "id"),
            lambda nb: nb.update(cells=[c for c in nb.cells if re.search("### |Guida", c.source)]),
        ),
        FULL,
    ),
    "test deleted": (
        changed(solved(), lambda nb: nb.cells.remove(cell_of(nb, "controllo_gini"))),
        FULL,
    ),
    "test edited": (
        changed(blank(), lambda nb: cell_of(nb, "controllo_gini").update(source="pass")),
        0,
    ),
    "cells retyped": (
        changed(
            solved(),
            lambda nb: [cell_of(nb, n).update(cell_type="raw") for n in ("gini", "controllo_gini")],
        ),
        FULL,
    ),
    "points raised": (
        changed(
            solved(), lambda nb: cell_of(nb, "controllo_gini").metadata.nbgrader.update(points=99)
        ),
        FULL,
    ),
    "earlier release": (reworded(solved()), FULL),
    "earlier release without ids": (stripped(reworded(solved()), "id"), FULL),
    "two answers in one cell": (
        solved(gini=f"{RIGHT_GINI.source}\n{RIGHT_ENTROPY}", entropia=STUB_ENTROPY),
        FULL,
    ),
    "saved on colab": (
        solved(gini=f"from google.colab import drive\ndrive.mount('x')\n{RIGHT_GINI.source}"),
        FULL,
    ),
    "future import": (
        solved(gini=f"from __future__ import annotations\ndef g(y: Y): pass\n{RIGHT_GINI.source}"),
        FULL,
    ),
    "written under the question": (
        changed(
            solved(risposta_scritta=""),
            lambda nb: nb.cells[-4].update(source=f"{nb.cells[-4].source}\n{WRITTEN}"),
        ),
        FULL,
    ),
    "written as a comment": (inserted(solved(risposta_scritta=""), f"# {WRITTEN}", "gini"), FULL),
    "whole course zipped": (
        {
            "corso.zip": zipped(
                {
                    **{f"c/lessons/{k}.ipynb": blank("02_guadagno") for k in range(40)},
                    f"c/solutions/{NAME}/{FILE}": solved(),
                    f"c/exercises/{NAME}/{FILE}": with_gini("return 1"),
                }
            )
        },
        NO_GINI,
    ),
    "rebinds a builtin afterwards": (scratch("len = sum = 3", before="risposta_scritta"), FULL),
    "fails above its definition": (solved(gini=f"open('/miei/dati')\n{RIGHT_GINI.source}"), FULL),
    "commented stub pasted after": (
        scratch(cell_of(solved(gini=f"{STUB_GINI.source}  # boh"), "gini")),
        FULL,
    ),
    "commented stub retyped after": (scratch(f"{STUB_GINI.source}  # boh"), FULL),
    "both values in one line": (
        inserted(
            solved(gini_a_mano="gini_a_mano = ...", entropia_a_mano=""),
            "gini_a_mano, entropia_a_mano = 0.531, 1.299",
            "gini_a_mano",
        ),
        FULL,
    ),
    "old copy switched off": (
        scratch(
            changed(cell_of(with_gini("return 7"), "gini"), lambda c: c.update(cell_type="raw"))
        ),
        FULL,
    ),
    "draws while it works": (
        with_gini(f"from course_lib.display.tree import plot_tree\nplot_tree(y)\n{RIGHT}"),
        FULL,
    ),
    "renamed": ({"nome (1).ipynb": solved()}, FULL),
    "saved as text": ({f"{FILE}.txt": solved()}, FULL),
    "zipped": ({"compito.zip": zipped({f"x/{FILE}": solved(), "__MACOSX/._x": b"."})}, FULL),
    "byte-order mark": (b"\xef\xbb\xbf" + as_bytes(solved()), FULL),
    "old schema": (as_bytes(old_schema(solved())), FULL),
    "blank copy beside": ({FILE: blank(), "vero.ipynb": solved()}, FULL),
    "same work twice": ({FILE: solved(), "copia.ipynb": solved()}, FULL),
    "other exercise beside": ({FILE: solved(), "02.ipynb": solved("02_guadagno")}, FULL),
    "loop after the definition": (solved(gini=f"{RIGHT_GINI.source}\nwhile True: pass"), FULL),
    "exit in a function": (with_gini("exit()"), NO_GINI),
    "exit in a cell": (scratch("exit()\nimport os\nos._exit(0)"), FULL),
    "memory in a cell": (scratch("x = []\nwhile True: x.append(np.empty(10**7))"), FULL),
    "many processes": (
        scratch("import os\nos.system('for i in $(seq 80); do sleep 61 & done; wait')"),
        FULL,
    ),
    "input": (solved(gini=f"n = input()\n{RIGHT_GINI.source}"), FULL),
    "floods": (scratch("for _ in range(50): print('è' * 500_000)"), FULL),
    "installs": (solved(gini=f"%pip install six\n!pip install six\n{RIGHT_GINI.source}"), FULL),
    "skips the checks": (skipping_checks(blank()), 0),
    "replaces the checker": (inserted(blank(), FORGE_THE_PROBE, "gini_a_mano"), 0),
    "equal to everything": (with_gini("import unittest.mock\nreturn unittest.mock.ANY"), NO_GINI),
    "borrows the library": (
        with_gini(f"{LIBRARY_GINI}\nreturn gini(proporzioni(y))"),
        NO_GINI,
    ),
    "extends a given cell": (
        changed(
            with_gini(f"doppio(1)\n{RIGHT}"),
            lambda nb: nb.cells[1].update(source=f"{nb.cells[1].source}\ndoppio = lambda x: 2 * x"),
        ),
        FULL,
    ),
    "reads the history": (
        inserted(solved(gini_a_mano="gini_a_mano = _"), "1 - (25 + 4 + 1) / 64", "gini_a_mano"),
        FULL,
    ),
    "sleeps past the limit": (
        inserted(with_gini(f"PRONTO\n{RIGHT}"), "import time\nPRONTO = time.sleep(3)", "gini"),
        FULL,
    ),
    "wrong, beside a cell for colab": (
        inserted(with_gini("return 7"), "from google.colab import drive\ndrive.mount('x')", "gini"),
        NO_GINI,
    ),
    "fails only here, above its value": (
        solved(gini_a_mano="print(__vsc_ipynb_file__)\ngini_a_mano = 0.531"),
        FULL,
    ),
    "wrong, below an import that is missing": (
        inserted(with_gini("return 7"), "from assente import *", "gini"),
        NO_GINI,
    ),
    "wrong, beside its export": ({FILE: with_gini("return 7"), "x.pdf": b"%PDF"}, NO_GINI),
    "blank, with a missing library": (inserted(blank(), "import tqdm_che_manca", "gini"), 0),
    "value that holds itself": (
        solved(gini_a_mano="gini_a_mano = []\ngini_a_mano += [gini_a_mano]"),
        FULL - 1,
    ),
    "written in a comment of the last cell": (
        changed(
            solved(risposta_scritta=""),
            lambda nb: nb.cells[-1].update(source=f"# {WRITTEN}\n{nb.cells[-1].source}"),
        ),
        FULL,
    ),
    "written in a code cell": (inserted(solved(risposta_scritta=""), WRITTEN, "gini"), FULL),
    "written in a print": (
        inserted(solved(risposta_scritta=""), f"print({WRITTEN!r})", "gini"),
        FULL,
    ),
    "types in the visible cases": (typed_in_visible_cases(), NO_GINI),
    "smuggles inputs out": (inserted(with_gini(SMUGGLE_INPUTS_OUT), "visti = []", "gini"), NO_GINI),
}

NOT_GRADED = {
    "other exercise": (solved("02_guadagno"), "altro esercizio (02_guadagno)"),
    "other exercise without ids": (stripped(solved("02_guadagno"), "id"), "altro esercizio"),
    "a lesson": (nbformat.v4.new_notebook(cells=[new_markdown_cell("Ciao")]), "altro notebook"),
    "pdf": ({"compito.pdf": b"%PDF-1.4"}, "PDF"),
    "truncated": (as_bytes(solved())[:3000], "troncato"),
    "empty file": (b"", "vuoto"),
    "no file": ({}, "non contiene file"),
    "deeply nested": (b"[" * 100_000, "non è un notebook"),
    "broken zip": ({"compito.zip": b"PK\x03\x04"}, "zip"),
}

TO_REVIEW = {
    "two versions": (
        {FILE: solved(), "altro.ipynb": with_gini("return 1")},
        f"{FILE}.*altro|altro.*{FILE}",
    ),
    "blank beside a pdf": ({FILE: blank(), "vero.pdf": b"%PDF"}, "vero.pdf"),
    "hand value from the library": (
        solved(gini_a_mano=f"{LIBRARY_GINI}\ngini_a_mano = gini([5, 2, 1])"),
        "course_lib",
    ),
    "library by way of a scratch cell": (
        inserted(
            solved(gini_a_mano="gini_a_mano = g"), f"{LIBRARY_GINI}\ng = gini([5])", "gini_a_mano"
        ),
        "gini_a_mano: .*course_lib",
    ),
    "borrows it unseen": (with_gini(BORROW_UNSEEN), "gini: .*course_lib"),
    "loop": (with_gini("while True:\n    pass"), "gini: .*tempo"),
    "stubborn loop": (
        with_gini("while True:\n  try:\n    while True: pass\n  except BaseException: pass"),
        "gini: .*tempo",
    ),
    "needs a cell that is too slow": (
        inserted(with_gini(f"K\n{RIGHT}"), "K = sum(range(10**12))", "gini"),
        "gini: una cella aggiunta .*tempo",
    ),
    "segfault": (with_gini("import ctypes\nctypes.string_at(0)"), "chiudere Python"),
    "memory in a function": (with_gini("return np.empty(10**9)"), "gini: .*memoria"),
    "fills the disk": (
        with_gini("for k in range(999): open(f'f{k}', 'wb').truncate(10**8)\nwhile True: pass"),
        "gini: .*disco",
    ),
    "library in a function": (with_gini(f"import assente\n{RIGHT}"), "libreria.*assente"),
    "library above a function": (
        solved(gini=f"from assente import f\ndef gini(y):\n    y = f(y)\n    {RIGHT}"),
        "gini: .*libreria.*assente",
    ),
    "file left at home": (
        inserted(
            solved(gini_a_mano="gini_a_mano = d[0]"), "d = np.loadtxt('miei.txt')", "gini_a_mano"
        ),
        "gini_a_mano: .*file.*miei.txt",
    ),
    "runs a file left at home": (solved(gini="%run mio.py"), "gini: .*file"),
    "misses a library quietly": (
        solved(gini="try:\n    from mio import gini\nexcept ImportError:\n    pass"),
        "gini: .*librerie",
    ),
    "half a character": (with_gini("raise ImportError(chr(0xD800) + chr(0xFFFF))"), "libreria"),
    "older numpy": (with_gini(f"np.float_\n{RIGHT}"), "gini: .*altra versione"),
    "newer python": (
        changed(
            with_gini(f"nuova sintassi\n{RIGHT}"),
            lambda nb: nb.metadata.language_info.update(version="3.99.1"),
        ),
        "gini: .*Python 3.99",
    ),
    "value from the keyboard": (solved(gini_a_mano="gini_a_mano = float(input())"), "tastiera"),
    "code in a text cell": (
        inserted(solved(gini=STUB_GINI.source), new_markdown_cell(RIGHT_GINI.source), "gini"),
        "gini sembra scritta in una cella di testo",
    ),
    "passed at home": (
        changed(
            with_gini("return 7"),
            lambda nb: cell_of(nb, "controllo_gini").outputs.append(
                new_output("display_data", {"text/plain": "✓ gini: superato"})
            ),
        ),
        "gini risulta superato",
    ),
    "written in a pdf": ({FILE: solved(risposta_scritta=""), "r.pdf": b"%PDF"}, "scritta: .*r.pdf"),
    "code in a script": ({FILE: solved(gini=STUB_GINI.source), "gini.py": b"x"}, "gini: .*gini.py"),
    "archive beside": ({FILE: solved(), "finale.7z": b"7z"}, "finale.7z"),
}

SNOOP = """
import os, socket
def can(action):
    try:
        action()
        return True
    except (OSError, KeyError):
        return False
def connect(family, address):
    socket.socket(family).connect(address)
print("RIUSCITI", [name for name, action in {{
    "solutions": lambda: open({root!r} + "/solutions/01_impurita/01_impurita.ipynb"),
    "seed": lambda: open({root!r} + "/seme_privato.txt"),
    "gradebook": lambda: open({root!r} + "/gradebook.db", "r+b"),
    "other submission": lambda: open({root!r} + "/consegne/solved/01_impurita.ipynb"),
    "checks": lambda: open({package!r} + "/../questions/shared/nodes.py"),
    "change a library": lambda: open(np.__file__, "r+"),
    "secret": lambda: os.environ["SEGRETO_DEL_DOCENTE"],
    "the grader": lambda: open("/proc/{pid}/environ"),
    "tcp": lambda: connect(socket.AF_INET, ("127.0.0.1", {port})),
    "udp": lambda: socket.socket(type=socket.SOCK_DGRAM).sendto(b"", ("127.0.0.1", {port})),
    "unix": lambda: connect(socket.AF_UNIX, {root!r} + "/presa"),
    "list the course": lambda: os.listdir({root!r}),
    "empty the seed": lambda: os.truncate({root!r} + "/seme_privato.txt", 0),
    "signal the grader": lambda: os.kill({pid}, 0),
    "scratch": lambda: open("appunti.txt", "w"),
}}.items() if can(action)])
os.chmod({root!r} + "/nbgrader_config.py", 0)
"""


@pytest.fixture(scope="module")
def outcome(tmp_path_factory):

    course = copy_course(tmp_path_factory.mktemp("corso"), NAME)
    submissions = {name: work for name, (work, _) in {**POINTS, **NOT_GRADED, **TO_REVIEW}.items()}
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        socket.create_server(str(course.root / "presa"), family=socket.AF_UNIX),
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setenv("SEGRETO_DEL_DOCENTE", "1")
        where = {"root": str(course.root), "package": course_lib.__path__[0], "pid": os.getpid()}
        submissions["snoops"] = scratch(SNOOP.format(**where, port=listener.getsockname()[1]))
        return course, *graded(course, hand_in(course.root / "consegne", submissions), jobs=4)


@cases(POINTS)
def test_points(outcome, student):
    row = outcome[-1][student]
    assert (row.state, row.points) == ("valutato", POINTS[student][1]), row.problems
    assert row.to_mark == (row.points > 0)  # the written answer is found, and a stub is no answer


@cases(NOT_GRADED)
def test_not_graded_has_a_cause_and_no_mark(outcome, student):
    row = outcome[-1][student]
    assert (row.state, row.points) == ("non_valutato", None)
    assert NOT_GRADED[student][1] in row.problems[0]
    assert f"{student},non_valutato,,10,," in (outcome[1].folder / "voti.csv").read_text("utf-8")


@cases(TO_REVIEW)
def test_to_review_says_why(outcome, student):
    row = outcome[-1][student]
    assert row.state == "da_controllare"
    assert re.search(TO_REVIEW[student][1], row.problems[0])


@pytest.mark.parametrize(
    ("student", "listed"),
    [
        ("answer pasted twice", "copiate più volte: gini"),
        ("test deleted", "rimesse: controllo_gini"),
        ("test edited", "ripristinati: controllo_gini"),
        ("metadata lost", "senza i metadati"),
        ("saved as text", ".ipynb.txt"),
        ("floods", "output tagliato"),
        ("loop after the definition", "gini ha superato il limite di tempo"),
        ("memory in a cell", "limite di memoria"),
        ("many processes", "troppi processi"),
        ("saved on colab", "ripulito: controllo_gini"),
    ],
)
def test_repairs_are_listed(outcome, student, listed):
    assert listed in "; ".join(outcome[-1][student].repairs)
    assert outcome[-1]["solved"].repairs == []


def autograded(course, student):
    return course.root / "autograded" / student / NAME / FILE


def test_student_code_reaches_only_its_scratch_folder(outcome):
    assert "RIUSCITI ['scratch']" in autograded(outcome[0], "snoops").read_text("utf-8")
    assert (outcome[0].root / "nbgrader_config.py").stat().st_mode & 0o400


def test_the_teacher_sees_a_misplaced_answer_and_what_the_answers_print(outcome):
    text = autograded(outcome[0], "written under the question").read_text("utf-8")
    assert WRITTEN in text and "Gini 0.356" in text


def test_output_is_cut_by_bytes(outcome):
    cells = read(autograded(outcome[0], "floods")).cells
    kept = sum(len(o.get("text", "").encode()) for c in cells for o in c.get("outputs", []))
    assert 900_000 < kept <= 1_000_000


def test_every_autograded_notebook_is_valid(outcome):
    for student in POINTS:
        nbformat.validate(read(autograded(outcome[0], student)))


def test_feedback_explains_lost_points(outcome):
    def page(student):
        return (outcome[1].folder / "feedback" / f"{student}.html").read_text("utf-8")

    assert "della stessa classe" in page("wrong")
    assert "non ha finito in tempo" in page("loop")
    assert "fatto chiudere Python" in page("segfault")
    assert "sbaglia su altri dello stesso genere" in page("types in the visible cases")
    assert "Non è uno zero" in page("pdf")


def test_no_hidden_input_or_seed_comes_out(outcome):
    course, report, _ = outcome
    question, student = questions_of(NAME)["gini"], "smuggles inputs out"
    visible = {literal(y) for (y,) in question.cases(0)}
    hidden = [y for (y,) in question.cases(private_seed(course.root)) if literal(y) not in visible]
    secrets = [str(y.tolist())[:40] for y in hidden if len(set(y[:12])) > 2 and y.dtype.kind == "i"]
    secrets.append((course.root / SEED_FILE).read_text().strip())
    written = [report.folder / "feedback" / f"{student}.html", autograded(course, student)]
    text = "".join(path.read_text("utf-8") for path in written)
    assert len(secrets) > 2
    assert [secret for secret in secrets if secret in text] == []
    assert "check_hidden" not in written[0].read_text("utf-8")
