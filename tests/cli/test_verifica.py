import json
import sys

import nbformat
import pytest

from course_lib.checks.verdict import Status
from course_lib.notebooks import build, progress, stamp
from course_lib.notebooks.course import meant_by
from tests.support import answered, cell_of, copy_course, read, run

NAMES = ("01_impurita", "02_guadagno", "03_rapporto_di_guadagno", "04_colonna_id")


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = copy_course(tmp_path_factory.mktemp("corso è qui"), *NAMES)
    notebooks = build.generate(course)
    answered(notebooks[NAMES[0]], read(course.solution(NAMES[0])))
    answered(
        notebooks[NAMES[1]],
        read(course.solution(NAMES[1])),
        guadagno="def guadagno(padre, figli, impurita):\n    return impurita(padre)",
        radici="radice_gini = (",
        risposta_scritta="",
    )
    for name, notebook in notebooks.items():
        build.replace(course.exercise(name), notebook)
    course.exercise(NAMES[3]).write_text(nbformat.writes(notebooks[NAMES[3]])[:500])
    return course


def verifica(course, *arguments):
    result = run("course_lib.cli", "verifica", *arguments, cwd=course.root / "exercises")
    return " ".join((result.stdout + result.stderr).split())


def test_progress_through_all_exercises_leaves_the_files_alone(course):
    before = [course.exercise(name).read_bytes() for name in NAMES]
    shown = verifica(course)
    assert "01_impurita 5 su 5 ✓ completo" in shown
    assert (
        "02_guadagno 2 su 5 ✗ da correggere: guadagno, radice_gini "
        "○ da fare: radice_entropia, la risposta scritta"
    ) in shown
    assert "03_rapporto_di_guadagno 0 su 6 ○ tutto da fare" in shown
    assert "04_colonna_id ? il file è danneggiato" in shown
    assert shown.endswith("Esercizi completi: 1 su 4")
    assert [course.exercise(name).read_bytes() for name in NAMES] == before


def test_a_stub_with_stray_letters_in_a_retyped_cell_is_not_complete(tmp_path):
    course = copy_course(tmp_path, NAMES[0])
    notebook = build.generate(course)[NAMES[0]]
    stray = "as" + cell_of(notebook, "risposta_scritta").source
    answered(notebook, read(course.solution(NAMES[0])), risposta_scritta=stray)
    cell_of(notebook, "risposta_scritta").cell_type = "raw"
    build.replace(course.exercise(NAMES[0]), notebook)
    assert "5 su 5 ○ da fare: la risposta scritta (ha solo poche lettere)" in verifica(course)


@pytest.mark.parametrize(
    "text", ["3", "03", "Rapporto_di_guadagno", f"exercises/{NAMES[2]}/", f"{NAMES[2]}.ipynb"]
)
def test_an_exercise_can_be_named_in_several_ways(course, text):
    assert meant_by(text, course.exercise_names()) == NAMES[2]


def test_mistyped_commands_are_answered_in_italian(course):
    assert "Errore: L'esercizio «99» non esiste. Ci sono: 01_impurita" in verifica(course, "99")
    assert "Errore: L'opzione '--x' non esiste." in verifica(course, "--x")


def own_exercise(path, answer, set_up):
    """A notebook whose questions are in no `questions/`."""
    check = nbformat.v4.new_code_cell('prova.check("uno", "due")')
    check.metadata.nbgrader = {"grade": True}
    code = [*map(nbformat.v4.new_code_cell, [set_up, "uno = ..."]), check]
    stamp.stamp(notebook := nbformat.v4.new_notebook(cells=code), path.stem)
    notebook.cells[1].source = answer
    nbformat.write(notebook, path)
    return path


SET_UP = """from course_lib.checks.cards import summary_card
from course_lib.checks.verdict import Status, Verdict
class Exercise:
    def summary(self):
        summary_card([Verdict("uno", Status.PASSED), Verdict("due", Status.TO_DO)]).show()
prova = Exercise()"""


def test_the_questions_are_those_of_the_notebook_itself(tmp_path):
    def found(answer, set_up=SET_UP):
        return progress.progress_of(own_exercise(tmp_path / "13_mio.ipynb", answer, set_up))

    assert found("uno = ...").statuses == {"uno": Status.TO_DO, "due": Status.TO_DO}
    assert found("uno = 1").statuses == {"uno": Status.PASSED, "due": Status.TO_DO}
    assert "manca la cella che prepara" in found("uno = 1", set_up="").problem


@pytest.mark.parametrize("code", ["import time; time.sleep(60)", "raise SystemExit(1)"])
def test_a_kernel_that_does_not_start_gets_one_italian_line(code, tmp_path, monkeypatch, capfd):
    (kernel := tmp_path / "kernels" / "python3").mkdir(parents=True)
    spec = {"argv": [sys.executable, "-c", code], "language": "python", "display_name": "lento"}
    (kernel / "kernel.json").write_text(json.dumps(spec))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))
    monkeypatch.setattr(progress, "SECONDS_TO_START", 1)
    found = progress.progress_of(own_exercise(tmp_path / "13_mio.ipynb", "uno = 1", SET_UP))
    assert "Python non si è avviato" in found.problem
    assert capfd.readouterr().err == ""
