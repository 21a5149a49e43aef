"""Signs of copying: what gives one, what must not, and where they may appear."""

import html
import re
import zipfile

import pytest
from nbformat.v4 import new_markdown_cell
from sqlalchemy import text as sql

from course_lib.grading.reports import results
from course_lib.grading.similarity.given import Given
from course_lib.grading.similarity.records import ADDED, Kind, Work
from course_lib.grading.similarity.signs import find_signs
from course_lib.grading.similarity.texts import Text
from tests.grading import test_own_assignment as own
from tests.grading.classroom import (
    GAIN,
    blank,
    gradebook,
    graded,
    hand_in,
    inserted,
    zipped,
)
from tests.grading.copies import (
    code,
    material_of,
    prose,
    renamed,
    retyped,
    translated,
    with_helpers,
)
from tests.support import COURSE, cell_of, copy_course, read, run

POTATURA = "08_potatura"
ESSAY = (
    "Secondo me il collega confronta le mele con le pere, perché ogni criterio ha un metro tutto "
    "suo e un numero più grosso non vuol dire niente. Io terrei da parte una ventina di ticket, "
    "farei crescere due alberelli e guarderei quale dei due ne indovina di più."
)
RETOUCHED = ESSAY.replace("Secondo me il", "Il").replace("una ventina di", "trenta").upper()
ANOTHER = (
    "Il collega sbaglia perché ogni criterio ha la sua scala. Terrei da parte dei ticket e "
    "guarderei quale albero sbaglia meno su quelli, magari ripetendo la prova con più divisioni."
)
ODD_CODE = """def sequenza(albero):
    elenco, prezzo, prima = [], 0.25, -1
    while prezzo < 1000:
        quante = len(str(pota(albero, prezzo)).split("classe"))
        if quante != prima and quante % 7:
            elenco.insert(0, [round(prezzo, 1), quante])
        prima, prezzo = quante, prezzo * 1.5
    return sorted(elenco)[1:]"""


@pytest.fixture(scope="module")
def material():
    return material_of(POTATURA)


def signs(material, people=None, **submissions):
    """Each sign's kind and holders. A submission is a cell, or a list of them."""
    works = [
        Work(name, frozenset((people or {}).get(name, [name])), c if isinstance(c, list) else [c])
        for name, c in submissions.items()
    ]
    return [(sign.kind, sorted(sign.holders)) for sign in find_signs(works, *material)]


def solution(grade_id, name=POTATURA):
    return cell_of(read(COURSE.solution(name)), grade_id).source


def test_marks_cover_what_is_shared_and_lose_no_character():
    one, other = Text("Però l'albero è  già qui, <b>e</b> ride.", False), "pero l albero e gia"
    assert one.marked(Text(other, False).grams) == (
        ("Però l'albero è  già", True),
        (" qui, <b>e</b> ride.", False),
    )


def test_code_reads_the_same_under_other_names_and_layout():
    assert Text(renamed(ODD_CODE), True).grams == Text(f"{ODD_CODE}  # fine", True).grams
    assert Text(ODD_CODE.replace("<", ">"), True).grams != Text(ODD_CODE, True).grams


def test_a_crowd_that_pastes_the_model_answer_is_one_entry(material):
    model, guide = solution("risposta_scritta").split("**Guida")
    crowd = {f"s{k:03}": prose(f"Risposta {k}. {(model, guide)[k % 2]}") for k in range(150)}
    assert signs(material, **crowd, honest=prose(ANOTHER)) == [(Kind.SOLUTION_TEXT, list(crowd))]


@pytest.mark.parametrize("disguise", [retyped, renamed])
def test_the_solutions_code_is_known_in_disguise_and_in_an_added_cell(material, disguise):
    pasted = {name: disguise(solution(name)) for name in ("forza", "pota", "sequenza")}
    found = signs(
        material,
        a=[code(name, source) for name, source in pasted.items()],
        b=[code(ADDED, source) for source in pasted.values()],
    )
    assert found == [(Kind.SOLUTION_CODE, ["a", "b"])]


def test_a_short_right_function_is_no_sign_unless_it_has_the_teachers_delimiters(material):
    typed = code("errori", retyped(solution("errori")))
    found = signs(material, a=typed, b=typed, c=code("errori", solution("errori")))
    assert found == [(Kind.SOLUTION_CODE, ["c"])]


def test_short_functions_in_one_cell_do_not_add_up():
    bodies = ["sum(x) / len(x) if x else None", "sorted(x)[len(x) // 2]", "max(x) - min(x) + 1"]
    bodies += ["[v * v for v in x if v > 0]", "{v: x.count(v) for v in set(x)}"]
    cell = code("f", "\n".join(f"def f{k}(x):\n    return {b}" for k, b in enumerate(bodies)))
    assert signs(([cell], Given([]), []), a=cell) == []
    as_one = code("f", cell.text.source.replace("\ndef", "\n  def"))
    assert signs(([as_one], Given([]), []), a=as_one) == [(Kind.SOLUTION_CODE, ["a"])]


def test_a_brief_answer_is_a_sign_only_if_it_is_the_same(material):
    brief = " ".join(ESSAY.split()[:18])
    assert signs(material, a=prose(brief), b=prose(brief)) == [(Kind.SAME_TEXT, ["a", "b"])]
    assert signs(material, a=prose(brief), b=prose(f"{brief}. {ANOTHER}")) == []


def test_like_answers_are_one_entry_but_not_within_a_group(material):
    answers = {"a": ESSAY, "b": RETOUCHED, "c": ESSAY, "d": ANOTHER, "e": "Non so.", "f": "Non so."}
    cells = {name: prose(text) for name, text in answers.items()}
    assert signs(material, **cells) == [(Kind.SAME_TEXT, ["a", "b", "c"])]
    in_both = {"a": ["ada", "bea"], "c": ["ada", "ciro"]}
    assert signs(material, in_both, a=cells["a"], c=cells["c"]) == []


def test_quoting_the_question_or_a_lesson_is_no_sign(material):
    question = next(t.source for t in material[1].statement if "quattro o cinque righe" in t.source)
    cells = read(COURSE.root / "lessons/13_potatura_costo_complessita.ipynb").cells
    lesson = max((c.source for c in cells if c.cell_type == "markdown"), key=len)
    for quoted in (question, lesson):
        pair = {"a": prose(f"{quoted} Sì."), "b": prose(f"> {quoted}\n\nNo.")}
        assert signs(material, **pair) == []
        assert signs((material[0], Given([]), []), **pair) == [(Kind.SAME_TEXT, ["a", "b"])]


def test_the_same_odd_code_is_a_sign_only_if_it_is_wrong(material):
    def pair(is_wrong):
        return {f.__name__: code("sequenza", f(ODD_CODE), is_wrong) for f in (str, renamed)}

    assert signs(material, **pair(True)) == [(Kind.SAME_WRONG_CODE, ["renamed", "str"])]
    assert signs(material, **pair(False)) == []
    assert signs(material, **pair(True), passed=code("sequenza", ODD_CODE)) == []
    crowd = {f"s{k:02}": code("sequenza", f"{ODD_CODE}\n# {k}", True) for k in range(40)}
    assert signs(material, **crowd) == [(Kind.SAME_WRONG_CODE, list(crowd))]


def test_wrong_code_that_unlike_answers_also_hold_is_not_unusual(material):
    endings = ["\n".join(f"    elenco.{name}{k}(prezzo, {k})" for k in range(12)) for name in "abc"]
    others = {f"o{k}": code("sequenza", f"{ODD_CODE}\n{end}") for k, end in enumerate(endings)}
    wrong = code("sequenza", ODD_CODE, is_wrong=True)
    assert signs(material, a=wrong, b=wrong, **others) == []


def test_a_reference_function_is_known_under_other_names(material):
    original = with_helpers("sequence", material[2][::-1])
    pasted = translated(original)
    assert signs(material, a=code("sequenza", pasted)) == [(Kind.REFERENCE_CODE, ["a"])]


CALL = "def forza(nodo):\n    return {}(nodo)"
OWN = CALL.format("len")


@pytest.mark.parametrize(
    ("answer", "added", "is_sign"),
    [
        ("from questions.ex08_potatura.reference import strength as forza", "", True),
        (CALL.format("f"), "from course_lib.trees import (\n    link_strength as f,\n)", True),
        (CALL.format("aiuto"), "import questions.ex08_potatura.reference as r\naiuto = r.f", True),
        (CALL.format("trees.link_strength"), "from course_lib import trees", True),
        (CALL.format("course_lib.trees.link_strength"), "import course_lib", True),
        (CALL.format("strength"), "from questions.ex08_potatura.reference import *", True),
        (CALL.format("m.f"), "m = importlib.import_module('questions.ex08_potatura')", True),
        (OWN, "from course_lib.trees import link_strength\nprint(link_strength(a))", False),
        (OWN, "from course_lib.trees.pruning import forza", False),
        (f"{OWN}\n# from course_lib.trees import link_strength", "", False),
        (CALL.format("plot_tree"), "from course_lib.display.tree import plot_tree", False),
        (CALL.format("questions.count"), "questions = []", False),
    ],
)
def test_an_import_is_a_sign_if_an_answer_rests_on_it(material, answer, added, is_sign):
    found = signs(material, a=[code("forza", answer), code(ADDED, added)])
    assert found == ([(Kind.REFERENCE_IMPORT, ["a"])] if is_sign else [])


def test_an_import_that_the_exercise_asks_for_is_no_sign(material):
    solutions, given, functions = material
    told = Given([*given.statement, Text("Usa `course_lib.trees.link_strength`.", False)])
    answer = f"from course_lib.trees import link_strength\n{CALL.format('link_strength')}"
    assert signs((solutions, told, functions), a=code("forza", answer)) == []


def answering(**answers):
    notebook = blank(GAIN)
    for grade_id, source in answers.items():
        cell_of(notebook, grade_id).source = source
    return notebook


def section(report):
    page = (report.folder / "classe.html").read_text("utf-8")
    return html.unescape(re.search(r"<h2>Somiglianze.*?<h2>", page, re.DOTALL)[0])


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = copy_course(tmp_path_factory.mktemp("corso"), GAIN)
    borrowing = answering(guadagno="def guadagno(p, f, i):\n    return g(p, f, i)")
    work = {
        "Ada Re": answering(risposta_scritta=solution("risposta_scritta", GAIN)),
        "Bea Po": answering(risposta_scritta=f"{ESSAY} <script>1</script>"),
        "Ciro Fo": inserted(answering(), new_markdown_cell(RETOUCHED), "risposta_scritta"),
        "Dino Bo": inserted(borrowing, "from questions.shared.nodes import gain as g", "guadagno"),
        "Eva Mo": answering(risposta_scritta=ANOTHER),
    }
    files = {f"{n}_{k}_assignsubmission_file/{GAIN}.ipynb": work[n] for k, n in enumerate(work, 1)}
    (course.root / "consegne.zip").write_bytes(zipped(files))
    lines = [f"Partecipante{k},{name},,30," for k, name in enumerate(work, 1)]
    header = "Identificativo,Nome completo,Valutazione,Valutazione massima,Commenti"
    (course.root / "foglio.csv").write_text("\n".join([header, *lines]))
    return course


def grade_class(course, **settings):
    sheet = course.root / "foglio.csv"
    return graded(course, course.root / "consegne.zip", GAIN, worksheet=sheet, **settings)[0]


def test_the_class_page_shows_the_texts_side_by_side(course):
    report = grade_class(course)
    _, model, imported, alike = section(report).split("<h3>")
    assert "Ada Re" in model and model.count("<mark>I due guadagni sono in unità diverse") == 2
    assert "Dino Bo" in imported and "def <mark>gain</mark>(" in imported
    assert "Bea Po" in alike and "Ciro Fo" in alike and "LE MELE CON LE PERE" in alike
    assert "Eva Mo" not in section(report)
    assert "<script" not in (report.folder / "classe.html").read_text("utf-8")


def test_signs_change_nothing_but_the_class_page(course, monkeypatch):
    def everything_else():
        report = grade_class(course)
        assert not run("nbgrader", "generate_feedback", GAIN, "--force", cwd=course.root).returncode
        paths = [*report.folder.rglob("*.*"), *course.root.glob("feedback/*/*/*.html")]
        found = {}
        for path in (path for path in paths if path.name != "classe.html"):
            is_zip = path.suffix in (".zip", ".xlsx")
            found[path] = unzipped(path) if is_zip else path.read_bytes()
        with gradebook(course) as book:
            found["store"] = sorted(book.db.connection().connection.iterdump())
        return found, section(report)

    def unzipped(path):
        archive = zipfile.ZipFile(path)
        return {name: archive.read(name) for name in archive.namelist() if "docProps" not in name}

    with monkeypatch.context() as patch:
        patch.setattr(results, "signs_in", lambda *_: [])
        without, nothing = everything_else()
    with_signs, something = everything_else()
    assert "Ada Re" in something and "Ada Re" not in nothing
    assert len(with_signs) == 15 and with_signs == without
    assert not any(kind.value.encode() in repr(with_signs).encode() for kind in Kind)


def test_a_result_stored_without_added_cells_still_gives_its_signs(course):
    grade_class(course)
    with gradebook(course) as book, book.engine.begin() as db:
        db.execute(sql("update corso_result set result = json_remove(result, '$.added')"))
    assert "Ada Re" in section(grade_class(course))


def test_a_plain_nbgrader_assignment_has_signs_too(tmp_path):
    source = own.source_notebook()
    cell_of(source, "perche").source = ESSAY
    course, wrong = own.write_course(tmp_path, p1=source), ODD_CODE.partition("\n    ")[2]
    work = {name: own.nothing() for name in ("ada", "bea", "ciro", "dino")}
    for name, notebook in work.items():
        cell_of(notebook, "perche").source = RETOUCHED if name == "ada" else ""
        if name in ("bea", "ciro"):
            cell_of(notebook, "massimo").source = f"def massimo(albero):\n    {wrong}"
    report, _ = graded(course, hand_in(tmp_path / "consegne", work, own.FILE), "ps1")
    _, model, alike = section(report).split("<h3>")
    assert "ada" in model and "bea" in alike and "ciro" in alike and "dino" not in model + alike
