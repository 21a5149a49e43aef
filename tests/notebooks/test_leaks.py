"""What may reach students, in whichever file it lies."""

import gzip
import io
import json
import shutil
import subprocess
import sys
import zipfile
from html import escape

import nbformat
import numpy as np
import pytest
from click.testing import CliRunner
from matplotlib.figure import Figure
from nbconvert import HTMLExporter, MarkdownExporter, PythonExporter
from nbformat.v4 import new_markdown_cell
from openpyxl import Workbook
from pygments import highlight
from pygments.formatters import LatexFormatter
from pygments.lexers import PythonLexer

from course_lib.cli import corso
from course_lib.notebooks import build, copying
from course_lib.notebooks.course import Course
from course_lib.notebooks.withholding import leaks
from course_lib.site.contents import contents_of
from tests.support import COURSE, ROOT, cell_of, copy_course, read

NAME = "02_guadagno"
SOLUTION = read(COURSE.solution(NAME))
SAVED = COURSE.solution(NAME).read_bytes()
CODE = "\n".join(cell.source for cell in SOLUTION.cells if cell.cell_type == "code")
GUIDE = cell_of(SOLUTION, "risposta_scritta").source.partition("Guida alla correzione")[2]
BINARY = bytes(range(256)) * 4


def zipped(members):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def saved(save, **options):
    save(buffer := io.BytesIO(), **options)
    return buffer.getvalue()


def pdf(text):
    figure = Figure()
    figure.text(0, 0, text)
    return saved(figure.savefig, format="pdf")


def unmarked(text):
    return "\n".join(line for line in text.splitlines() if "###" not in line)


def put(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return [folder / name for name in files]


def command(course, *arguments):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(course.root)
        return CliRunner().invoke(corso, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def course(tmp_path):
    (tmp_path / "corso").mkdir()
    return copy_course(tmp_path / "corso", NAME)


@pytest.fixture(scope="module")
def telling():
    exercise = read(COURSE.exercise(NAME))
    for cell in exercise.cells:
        if cell.metadata.get("nbgrader", {}).get("solution"):
            cell.source = "a_modo_mio = 1"
    runs = "".join(f"<w:r><w:t>{escape(letter)}</w:t></w:r>" for letter in GUIDE)
    return {
        "a.py": PythonExporter().from_notebook_node(SOLUTION)[0],
        "a.md": MarkdownExporter().from_notebook_node(SOLUTION)[0],
        "a.html": HTMLExporter().from_notebook_node(SOLUTION)[0],
        "a.tex": highlight(CODE, PythonLexer(), LatexFormatter()),
        "a.pdf": pdf(GUIDE),
        "a.docx": zipped({"[Content_Types].xml": "", "word/document.xml": runs}),
        "a.zip": zipped({"dati.csv": "1", "b.zip": zipped({"x": SAVED})}),
        "a.gz": gzip.compress(SAVED),
        "a.ipynb.bak": SAVED,
        "03_altro.ipynb": SAVED,
        "truncated.json": SAVED[: len(SAVED) // 2],
        "unmarked.py": unmarked(CODE),
        "answer.txt": unmarked(cell_of(SOLUTION, "impurita_pesata").source),
        "value.txt": "guadagno_a_mano = 0.18",
        "hidden.txt": 'esercizio.check_hidden("guadagno")',
        "sub/guide.txt": GUIDE.encode("cp1252"),
        "guide.csv": GUIDE.replace(", ", ",\r\n").encode("utf-16"),
        "scheme.txt": "=== BEGIN MARK SCHEME ===\nUn punto.\n=== END MARK SCHEME ===",
        "answered.txt": json.dumps(exercise),
        "answered.py": PythonExporter().from_notebook_node(exercise)[0],
        "screenshot.png": BINARY,
    }


def test_nothing_telling_is_handed_out_from_beside_a_solution_or_elsewhere(course, telling):
    put(course.solution(NAME).parent, telling)
    assert leaks.safe_companions(course.solution(NAME)) == []
    elsewhere = put(course.root / "docs", telling)
    assert set(leaks.withheld_among(elsewhere, course)) == set(elsewhere)


def test_data_helpers_and_statements_are_handed_out(course):
    shutil.copytree(COURSE.solution("01_impurita").parent, course.root / "solutions/01_impurita")
    files = {
        "dati/città.csv": "città;n\nForlì;1".encode("cp1252"),
        "dati.npy": saved(np.save, arr=np.arange(9)),
        "dati.npz": saved(np.savez_compressed, a=np.arange(9)),
        "dati.xlsx": saved(Workbook().save),
        "dati.csv.gz": gzip.compress(b"a,b\n1,2"),
        "__init__.py": "",
        "earlier.py": unmarked(cell_of(read(COURSE.solution("01_impurita")), "gini").source),
        "testo.md": MarkdownExporter().from_notebook_node(read(COURSE.exercise(NAME)))[0],
    }
    paths = put(course.solution(NAME).parent, files)
    notebook = read(course.solution(NAME))
    notebook.cells.append(new_markdown_cell("Da stampare: testo.md."))
    nbformat.write(notebook, course.solution(NAME))
    assert leaks.safe_companions(course.solution(NAME)) == sorted(paths)


def test_what_cannot_be_read_is_handed_out_only_if_the_exercise_names_it(course):
    solution, notebook = course.solution(NAME), read(course.solution(NAME))
    wanted = put(solution.parent, {"la traccia.pdf": pdf("Testo"), "foto/1.png": BINARY})
    wanted += put(solution.parent, {"img/a.png": BINARY})
    put(solution.parent, {"svolto.pdf": pdf(GUIDE), "griglia.pdf": BINARY, "img/b.png": BINARY})
    assert leaks.safe_companions(solution) == []
    text = "[Testo](la%20traccia.pdf), `foto/`, ![](img/a.png) e svolto.pdf."
    notebook.cells.append(new_markdown_cell(text))
    cell_of(notebook, "risposta_scritta").source += "\nVedi griglia.pdf."
    nbformat.write(notebook, solution)
    assert leaks.safe_companions(solution) == sorted(wanted)


def test_a_guide_in_the_teachers_own_words_stays_behind_unless_the_exercise_names_it(course):
    solution, notebook = course.solution(NAME), read(course.solution(NAME))
    notes = "Dare un punto a chi pesa i rami, mezzo a chi fa la media semplice. Viene 0,18."
    statement = MarkdownExporter().from_notebook_node(read(COURSE.exercise(NAME)))[0]
    word = zipped({"[Content_Types].xml": "", "word/document.xml": f"<w:t>{notes}</w:t>"})
    guides = {"NOTE.TXT": notes, "a/b.md": notes, "c.docx": word, "d.md": statement + notes}
    put(solution.parent, guides)
    wanted = put(solution.parent, {"parole.txt": "uno due", "testi/1.txt": "tre"})
    assert leaks.safe_companions(solution) == []
    notebook.cells.append(new_markdown_cell("Leggi parole.txt e i file di `testi/`."))
    nbformat.write(notebook, solution)
    assert leaks.safe_companions(solution) == wanted


def test_nothing_shipped_is_withheld():
    folders = [*copying.FOLDERS, "course_lib"]
    paths = [path for folder in folders for path in leaks.files_in(ROOT / folder)]
    paths = [path for path in paths if copying.HOLDS_ANSWERS not in path.parts]
    assert leaks.withheld_among([*paths, *(ROOT / name for name in copying.FILES)], COURSE) == {}


def test_a_lesson_may_show_the_code_of_an_answer(course):
    lesson = read(COURSE.lessons()[3])
    lesson.cells.append(new_markdown_cell(unmarked(cell_of(SOLUTION, "impurita_pesata").source)))
    assert leaks.withheld_among(put(course.root, {"a.ipynb": json.dumps(lesson)}), course) == {}


def test_costruisci_takes_back_earlier_copies_and_destroys_nothing_typed(course):
    put(course.solution(NAME).parent, {"same.py": CODE, "edited.py": CODE, "dati.csv": "1"})
    command(course, "costruisci")
    typed = {"edited.py": f"{CODE}\n# appunti", "original_gone.txt": GUIDE}
    own = {"mio.py": unmarked(cell_of(SOLUTION, "impurita_pesata").source), "conti.png": BINARY}
    put(course.exercise(NAME).parent, {"same.py": CODE, **typed, **own})
    before = leaks.files_in(course.root)
    assert command(course, "costruisci", "--controlla").exit_code == 1
    assert leaks.files_in(course.root) == before
    assert "ritirati" in command(course, "costruisci").output
    left = {path.name for path in leaks.files_in(course.root / "exercises")}
    assert left == {f"{NAME}.ipynb", "dati.csv", *own}
    assert {p.name: p.read_text("utf-8") for p in leaks.files_in(course.root / "ritirati")} == typed
    assert command(course, "costruisci", "--controlla").exit_code == 0


def test_stray_notebooks_do_not_disturb_generation(course):
    strays = {f"{NAME}/{NAME}-Copy1.ipynb": "{", f"{NAME} copia/{NAME}.ipynb": "[]"}
    put(course.root / "solutions", {**strays, f"{NAME}/dati.csv": "1"})
    assert list(build.generate(course)) == [NAME]
    assert f"lascio fuori solutions/{NAME}/{NAME}-Copy1" in command(course, "costruisci").output


def test_the_students_copy_and_the_site_leave_out_strays_and_say_so(course, tmp_path):
    for name in copying.FILES:
        shutil.copy(ROOT / name, course.root)
    put(course.root, {"lessons/00_inizio.ipynb": COURSE.lessons()[0].read_bytes()})
    on_site = ["lessons/02_copia.ipynb", "docs/a.md", "docs/img/a.txt", "docs/site/static/a.txt"]
    strays = [*on_site, "practice/a.bak", "course_lib/a.py", f"solutions/{NAME}/a.py"]
    put(course.root, dict.fromkeys(strays, SAVED))
    (said,) = copying.copy_course(course, tmp_path / "copia", for_students=True)
    assert all(name in said for name in strays)
    assert SAVED not in [path.read_bytes() for path in leaks.files_in(tmp_path / "copia")]
    assert Course(tmp_path / "copia").lessons()
    site = contents_of(course)
    assert not site.assets and not site.manual and len(site.notebooks) == 2
    assert all(name in site.notices[-1] for name in on_site)


def test_importing_it_loads_neither_nbgrader_nor_nbconvert():
    code = f"import sys, {leaks.__name__}; print(*{{'nbgrader', 'nbconvert'}} & {{*sys.modules}})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""
