"""A teacher's own lesson, as Moodle receives it."""

import re
from base64 import b64decode, b64encode
from xml.etree import ElementTree

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from course_lib.errors import CourseError
from course_lib.question_bank.lessons import lesson_questions
from course_lib.question_bank.moodle_xml import document


def cell(question="Quanto?", data="", right="uno", wrong="due", why="Perché no.", **more):
    folds = "".join(
        f"<details><summary>{option}</summary>\n\n{said}\n\n</details>\n"
        for option, said in [(wrong, f"No. {why}"), (right, "**Sì.** Per questo.")]
    )
    return new_markdown_cell(f"**1. {question}**\n\n{data}\n\n{folds}", **more)


def lesson(folder, *cells, title="# 30 · La mia lezione", name="30_mia"):
    opening = [new_markdown_cell(title), new_markdown_cell("## Mettiti alla prova")]
    nbformat.write(new_notebook(cells=[*opening, *cells]), folder / f"{name}.ipynb")
    return folder / f"{name}.ipynb"


def imported(*paths):
    found = lesson_questions(paths)
    return ElementTree.fromstring(document("Corso", {(t,): q for t, q in found.items()}))


def html_at(element, path):
    return re.sub(r"</?span.*?>", "", element.findtext(path))


def test_options_keep_their_marks_and_the_lesson_is_named_only_afterwards(tmp_path):
    _, question = imported(lesson(tmp_path, cell(), new_code_cell("")))
    said = [
        (a.get("fraction"), html_at(a, "text"), html_at(a, "feedback/text"))
        for a in question.iter("answer")
    ]
    assert said == [
        ("0", "due", "<p>No. Perché no.</p>"),
        ("100", "uno", "<p><strong>Sì.</strong></p>"),
    ]
    assert html_at(question, "questiontext/text") == "<p><strong>Quanto?</strong></p>"
    assert re.search("Per questo.*La mia lezione", html_at(question, "generalfeedback/text"))
    assert question.findtext("shuffleanswers") == "true"


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("Se $a<b$ e $x_1 * y_2 * z$", r"Se \(a&lt;b\) e \(x_1 * y_2 * z\)"),
        ("$$\n\\frac{1}{2}\n$$", r"\[\frac{1}{2}\]"),
        ("\\begin{align}a &= b\\end{align}", r"\[\begin{align}a &amp;= b\end{align}\]"),
        (r"Costa 5\$, e `$x$` è codice", "Costa 5$, e <code>$x$</code> è codice"),
        ("| a |\n|---|\n| 1 |", '<td style="border: 1px solid'),
        ("`x[y[0]]>1` \x0c e ]]>", "<code>x[y[0]]&gt;1</code>  e ]]&gt;"),
        ("[qui](02_gini.ipynb)", '<a rel="noopener noreferrer">qui</a>'),
        ("[qui](https://example.org/)", 'href="https://example.org/"'),
    ],
)
def test_markdown_arrives_as_moodle_wants_it(tmp_path, written, expected):
    _, question = imported(lesson(tmp_path, cell(data=written)))
    assert expected in html_at(question, "questiontext/text")


def test_an_option_keeps_its_stars_and_is_closed_to_the_smiley_filter(tmp_path):
    _, question = imported(lesson(tmp_path, cell(wrong="2*3*4", right="<code>len(y)</code>")))
    assert [answer.findtext("text") for answer in question.iter("answer")] == [
        '<span class="nolink">2*3*4</span>',
        '<code><span class="nolink">len(y)</span></code>',
    ]


def test_none_of_the_above_stays_in_its_place(tmp_path):
    _, question = imported(lesson(tmp_path, cell(right="Nessuna delle risposte precedenti")))
    assert question.findtext("shuffleanswers") == "false"


def test_pictures_travel_with_their_own_text_under_names_that_tell_nothing(tmp_path):
    (tmp_path / "albero potato.png").write_bytes(b"file")
    pasted = [{"image.png": {"image/png": b64encode(text).decode()}} for text in (b"a", b"b")]
    cells = [cell(data="![](attachment:image.png)", attachments=one) for one in pasted]
    cells.append(cell(why='<img src="albero%20potato.png" width="90">'))
    _, *questions = imported(lesson(tmp_path, *cells))
    holders = [text for q in questions for text in q.iterfind(".//file/..")]
    assert [(holder.tag, b64decode(holder.findtext("file"))) for holder in holders] == [
        ("questiontext", b"a"),
        ("questiontext", b"b"),
        ("feedback", b"file"),
    ]
    for holder in holders:
        assert holder.find("file").get("name") == "figura1.png"
        assert 'src="@@PLUGINFILE@@/figura1.png"' in holder.findtext("text")


def test_each_lesson_has_one_category_whatever_its_title(tmp_path):
    titles = {"30_a": "# Train/test & C", "31_copia": "# Train/test & C", "32_senza": "Testo."}
    quiz = imported(*(lesson(tmp_path, cell(), title=t, name=n) for n, t in titles.items()))
    assert [text.text.split("/")[3:] for text in quiz.iterfind("*/category/text")] == [
        ["Train∕test & C"],
        ["31_copia"],
        ["32_senza"],
    ]


@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        (cell(data="![](manca.png)"), "l'immagine «manca.png»"),
        (cell(data="![](attachment:manca.png)"), "l'immagine «attachment:manca.png»"),
        (cell(data="![](30_mia.ipynb)"), "l'immagine «30_mia.ipynb»"),
        (new_markdown_cell("**1. Senza opzioni?**"), "Senza opzioni"),
    ],
    ids=["file", "attachment", "not a picture", "form"],
)
def test_a_question_that_would_arrive_incomplete_is_refused_by_name(tmp_path, broken, cause):
    with pytest.raises(CourseError, match=f"30_mia.ipynb.*{cause}"):
        imported(lesson(tmp_path, broken))
