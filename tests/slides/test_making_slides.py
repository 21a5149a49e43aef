"""From a teacher's notebook to slides, and the command that writes them."""

import base64
import io
import re

import nbformat
import pytest
from click.testing import CliRunner
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from PIL import Image

import corso
from course_lib.cli.diapositive import diapositive
from course_lib.display.controls import _under_notice
from course_lib.errors import CourseError
from course_lib.notebooks import libraries
from course_lib.slides.deck import slides_of
from course_lib.slides.page import page
from tests.support import ROOT, copy_course

PROSE = "Un paragrafo lungo, che va nelle note."
TABLE = "| a | b | c |\n|---|---|---|\n| uno | due | tre |\n| quattro | cinque | sei |"
CODE = "x = 1\n\n\ndef f(\n    a,\n):\n    b = a\n\n    return b\n\n\ny = 2"


def png(size=(200, 100)):
    Image.new("RGB", size, "blue").save(packed := io.BytesIO(), format="png")
    return packed.getvalue()


def picture(content=None, text="<Figure>"):
    data = {"image/png": base64.b64encode(content or png()).decode(), "text/plain": text}
    return new_output("display_data", data)


def text(source, *entries):
    return new_markdown_cell(source, metadata={"diapositive": list(entries)} if entries else {})


def code(source, outputs, *entries):
    metadata = {"diapositive": list(entries)} if entries else {}
    return new_code_cell(source, outputs=outputs, metadata=metadata)


def slides(*cells):
    return slides_of(new_notebook(cells=[text("# Titolo"), *cells]), ROOT / "mia.ipynb")[1:]


def shown(cell, reference):
    cell.metadata.diapositive = [{"titolo": "T", "mostra": reference}]
    return slides(cell)[0].exhibits[0].html


def size_of(html):
    return Image.open(io.BytesIO(base64.b64decode(re.search(r"base64,([^\"]+)", html)[1]))).size


@pytest.mark.parametrize(
    ("reference", "words"),
    [
        ("formula 2", r"\[b<c\]"),
        ("tabella righe 2 colonne 1, 3", "a cquattro sei"),
        ("codice funzione f", "def f( a, ): b = a return b"),
        ("codice righe 1,12", "x = 1 y = 2"),
    ],
)
def test_a_reference_takes_its_part_of_the_cell(reference, words):
    cell = text(f"$$a$$\n\nanche $$b<c$$\n\n{TABLE}\n\n```python\n{CODE}\n```")
    assert shown(cell, reference).striptags() == words


def test_a_figure_can_be_cut():
    assert size_of(shown(code("", [picture()]), "figura larghezza 0-25 altezza 50-100")) == (50, 50)


@pytest.mark.parametrize("share", ["0-44.5", "0-44,5", "55,5 - 100"])
def test_a_cut_may_have_decimals(share):
    assert size_of(shown(code("", [picture()]), f"figura larghezza {share}")) == (89, 100)


@pytest.mark.parametrize("share", ["50", "50-50", "60-40", "0-100.5", "0-10,20-30", "metà"])
def test_a_cut_needs_two_rising_percentages(share):
    with pytest.raises(CourseError, match="due percentuali crescenti da 0 a 100"):
        shown(code("", [picture()]), f"figura altezza {share}")


def test_a_slider_loses_its_notice_and_says_where_it_stands():
    notice = "Controllo interattivo: per muoverlo esegui la lezione fino a questa cella."
    still = picture(_under_notice(png((900, 100)))[0], notice)
    html = shown(code('control(f, s=slider("soglia", soglie, start=0.5))', [still]), "figura")
    assert size_of(html) == (900, 100)
    assert html.striptags() == "soglia = 0,5"


def test_paragraphs_go_to_the_slide_that_they_speak_of():
    found = slides(
        text("## A\n\nprima"),
        code("", [picture()], {"titolo": "1", "mostra": "figura"}),
        text(
            "commento\n\nsecondo\n\nterzo", {"titolo": "2", "note": 2}, {"titolo": "3", "note": 3}
        ),
        text("coda"),
    )
    notes = [["## A", "prima", "commento"], ["secondo"], ["terzo", "coda"]]
    assert [slide.notes[-len(own) :] for slide, own in zip(found, notes, strict=True)] == notes


def test_a_subheading_stays_between_the_slides_of_its_cell():
    source = "## A\n\n### Uno\n\nuno\n\n### Due\n\ndue\n\n## B\n\napre\n\ntre"
    entries = [{"titolo": "1"}, {"titolo": "2", "note": 5}, {"titolo": "3", "note": 8}]
    assert [slide.notes for slide in slides(text(source, *entries))] == [
        ["## A", "### Uno", "uno"],
        ["### Due", "due"],
        ["## B", "apre", "tre"],
    ]


def test_prose_after_an_answer_stays_with_it_until_a_slide_claims_it():
    _, answer, claiming, later = slides(
        text("> **Prima di eseguire.** Quanto fa?", {"titolo": "Quanto?"}),
        code("", [], {"titolo": "Fa due"}),
        text("<details><summary>Risposta</summary>\n\nDue.\n\n</details>"),
        text("commento"),
        text("ancora\n\naltro", {"titolo": "Altro", "note": 2}),
        text("## B", {"titolo": "Dopo"}),
    )
    assert answer.notes[-2:] == ["commento", "ancora"]
    assert (claiming.notes, later.notes) == (["altro"], ["## B"])


def test_a_slides_label_is_the_section_where_its_notes_start():
    entries = [{"titolo": "1"}, {"titolo": "2", "note": 2}, {"titolo": "3", "note": 4}]
    found = slides(
        text("prima\n\n## A\n\n### Dentro\n\ntesto\n\n## B", *entries),
        text("dopo", {"titolo": "4"}),
    )
    assert [slide.label for slide in found] == ["Titolo", "A", "A", "B"]


def test_a_lesson_without_metadata_gets_an_outline_and_no_paragraphs():
    long_table = TABLE + "\n| x | y | z |" * 30
    found = slides(
        text(f"## Idea\n\n{PROSE}\n\n$$a$$\n\n- breve\n- pure\n\n### Dati\n\n{long_table}"),
        code("", [picture()]),
        code("print(1)", [new_output("stream", text="1")]),
        code("import numpy", []),
        text("<details><summary>Soluzione</summary>\n\n$$segreto$$\n\n</details>"),
        text("> **Prima di eseguire.** Quanto fa?"),
        code("", [new_output("stream", text="42")]),
        text(f"<details><summary>Risposta</summary>\n\nFa 42. {PROSE}\n\n</details>"),
        text(f"## Solo parole\n\n{PROSE}"),
    )
    assert [(s.headline, [e.kind for e in s.exhibits], s.lines) for s in found] == [
        ("Idea", ["formula"], ()),
        ("Idea", [], ("breve", "pure")),
        ("Dati", ["tabella"], ("La tabella continua nel notebook",)),
        ("Dati", ["figura"], ()),
        ("Dati", ["codice", "stampa"], ()),
        ("Che cosa ti aspetti?", [], ()),
        ("Che cosa succede", ["stampa"], ("Fa 42.",)),
        ("Solo parole", [], ()),
    ]
    assert found[2].exhibits[0].html.count("<tr>") == 9
    assert PROSE in found[0].notes


def test_writing_one_section_leaves_the_others_their_outline():
    found = slides(text("## A\n\n$$a$$", {"titolo": "Mio"}), text("## B\n\n$$b$$"))
    assert [slide.headline for slide in found] == ["Mio", "B"]


def test_the_writer_chooses_what_answers_a_prediction():
    _, answer = slides(
        text("> **Prima di eseguire.** Quanto fa?"),
        code("", [new_output("stream", text="da completare")]),
        text("<details><summary>Risposta</summary>\n\nDue.\n\n</details>", {"titolo": "Fa due"}),
    )
    assert (answer.headline, answer.exhibits) == ("Fa due", [])


def test_a_notebooks_html_neither_runs_nor_breaks_the_deck():
    odd = "</section><script>alert(7)</script><img src=x onerror=alert(7)>"
    html = page(slides(text(f"## A\n\n{odd}", {"titolo": f"T{odd}", "righe": odd})))
    assert "alert(7)" not in html and html.count("</section>\n") == 1


@pytest.mark.parametrize(
    ("stored", "cause"),
    [
        ("figura", "deve essere un elenco"),
        ([{"mostra": "formula"}], "vuole un «titolo»"),
        ([{"titolo": "T", "testo": "x"}], "non conosco «testo»"),
        ([{"titolo": "T", "righe": [3]}], "«righe» vuole un testo"),
        ([{"titolo": "T", "note": 9}], "da 1 a 2"),
        ([{"titolo": "T", "mostra": "grafico"}], "non capisco «grafico»"),
        ([{"titolo": "T", "mostra": "figura"}], "la cella ne ha 0"),
        ([{"titolo": "T", "mostra": "tabella righe 2-3"}], "da 1 a 2"),
        ([{"titolo": "T", "mostra": "tabella altezza 1"}], "al posto di «altezza»"),
        ([{"titolo": "T", "mostra": "figura cella zz"}], "l'id «zz»"),
    ],
)
def test_a_malformed_entry_names_its_cell_and_the_cause(stored, cause):
    cell = new_markdown_cell(f"Ecco.\n\n{TABLE}", metadata={"diapositive": stored})
    with pytest.raises(CourseError, match=f"cella 2 \\(«Ecco.*{cause}"):
        slides(cell)


@pytest.fixture
def command(tmp_path, monkeypatch):
    copy_course(tmp_path)
    (tmp_path / "lessons").mkdir()
    for name in ("01_una", "02_altra"):
        nbformat.write(new_notebook(cells=[text(f"# {name}")]), tmp_path / f"lessons/{name}.ipynb")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(libraries, "require", lambda group: None)
    return lambda *arguments: CliRunner().invoke(diapositive, arguments)


def test_a_lesson_goes_by_its_number_or_its_path(command, tmp_path):
    (tmp_path / "lessons/01_una.ipynb").rename("è mia.ipynb")
    assert command("2", "è mia.ipynb", "--uscita", "usb/corso").exit_code == 0
    assert {p.name for p in (tmp_path / "usb/corso").iterdir()} == {"02_altra.html", "è mia.html"}
    assert "La lezione «9» non esiste" in str(command("9").exception)


def test_only_its_own_files_are_written_over(command, tmp_path):
    assert command().exit_code == 0
    mine = tmp_path / "diapositive/01_una.html"
    mine.write_text("mio")
    nbformat.write(new_notebook(cells=[text("# Rifatta")]), "lessons/02_altra.ipynb")
    assert "01_una.html esiste già" in str(command().exception)
    assert mine.read_text() == "mio"
    assert "<h1>Rifatta</h1>" in mine.with_name("02_altra.html").read_text("utf-8")


@pytest.mark.parametrize("content", ["", "[]", '{"cells": 3}', '{"nbformat": 4}'])
def test_a_damaged_lesson_is_named_and_stops_no_other(command, tmp_path, content):
    (tmp_path / "lessons/01_una.ipynb").write_text(content)
    assert "Lezione 01_una. Il notebook è vuoto o danneggiato" in str(command().exception)
    assert (tmp_path / "diapositive/02_altra.html").exists()


def test_the_launcher_installs_mathjax_for_the_slides_without_the_rest_of_the_site():
    added = set(corso.requirements({"slides"})) - set(corso.requirements(set()))
    assert {name.partition(">")[0] for name in added} == {
        "sphinx-mathjax-offline",
        "sphinx-revealjs",
    }
