"""One notebook at a time: the teacher's changes arrive, and the student's stay."""

import copy

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from course_lib.notebooks.given_lines import marks_of, merge
from course_lib.notebooks.reading import parse_or_none
from course_lib.updating.merging import carry_over
from course_lib.updating.notes import HEADING

TITLE, DATA = "# Alberi\n\nUn nodo è puro se ha una classe.", "import numpy\n\nn = 10\nm = 2"
STUB, ANSWER = "def f(y):\n    raise NotImplementedError", "def f(y):\n    return 1"


def handed_out(title=TITLE, data=DATA, stub=STUB):
    grading = {"nbgrader": {"grade_id": "f", "solution": True}}
    return new_notebook(
        cells=[
            new_markdown_cell(title, id="titolo"),
            new_code_cell(data, id="dati"),
            new_code_cell(stub, id="f", metadata=grading),
            new_code_cell("check(f)", id="controllo"),
        ]
    )


def updated(own, new):
    given = {cell.id: marks_of(cell.source) for cell in handed_out().cells}
    result = carry_over(parse_or_none(nbformat.v4.writes(own).encode()), given, new).notebook
    nbformat.validate(result)
    return result


def texts(notebook):
    return [cell.source for cell in notebook.cells]


@pytest.mark.parametrize(
    ("typed", "corrected", "text", "lost"),
    [
        ("z\na\nb\nc", "a\nb\nC", "z\na\nb\nC", ()),
        ("a\nb\nc\nz", "a\nb\nC", "a\nb\nC\nz", ()),
        ("a\nc", "a\nb\nc\nD", "a\nc\nD", ()),
        ("a\nb\nc\nD\nz", "a\nb\nc\nD", "a\nb\nc\nD\nz", ()),
        ("z\na\ny\nc", "a\nB\nc", "z\na\nB\nc", ("y",)),
        ("a\r\nb  \r\nc\r\n", "C", "C", ()),
        ("if z:\n a\nb\nc", "a\nb\nc", "if z:\n a\nb\nc", ()),
        ("a\nb\nc\n z", "A\nb\nc", "A\nb\nc", (" z",)),
    ],
)
def test_both_sides_changes_are_made_unless_they_clash(typed, corrected, text, lost):
    merged = merge(marks_of("a\nb\nc"), typed, corrected, is_code=True)
    assert (merged.text, merged.lost) == (text, lost)


def test_a_note_follows_its_cell_and_a_new_cell_comes_after_it():
    own, new = handed_out(), handed_out(title="# Corretto")
    own.cells[2].source = ANSWER
    own.cells.insert(1, new_markdown_cell("appunto"))
    new.cells.insert(1, new_markdown_cell("nuova"))
    expected = ["# Corretto", "appunto", "nuova", DATA, ANSWER, "check(f)"]
    assert texts(updated(own, new)) == expected


def test_an_edit_that_clashes_with_a_correction_is_shown_under_it():
    result = updated(handed_out(data=DATA.replace("10", "99")), handed_out(data=DATA[:-7] + "1"))
    assert result.cells[1].source == DATA[:-7] + "1"
    assert result.cells[2].source.startswith(HEADING) and "n = 99" in result.cells[2].source


def test_an_answer_stays_as_it_is_when_its_stub_changes():
    stub = STUB.replace("(y)", "(y, w)")
    answered = texts(updated(handed_out(stub=ANSWER), handed_out(stub=stub)))
    assert answered[2] == ANSWER and stub in answered[3]
    assert texts(updated(handed_out(), handed_out(stub=stub))) == texts(handed_out(stub=stub))


def test_a_split_cell_leaves_no_old_piece_behind():
    own, new = handed_out(title=TITLE.split("\n")[-1]), handed_out(title="# Altro\n\nTesto")
    own.cells.insert(0, new_markdown_cell("# Alberi"))
    assert texts(updated(own, new)) == texts(new)


def test_a_deleted_cell_returns_but_no_stub_erases_an_answer_typed_elsewhere():
    own = handed_out()
    own.cells[1:3] = [new_code_cell(ANSWER)]
    assert texts(updated(own, handed_out())) == [TITLE, DATA, ANSWER, "check(f)"]


def test_the_students_order_holds_unless_the_teacher_changed_theirs():
    own, new = handed_out(stub=ANSWER), handed_out()
    own.cells.insert(1, own.cells.pop(2))
    assert texts(updated(own, new)) == texts(own)
    new.cells.reverse()
    assert texts(updated(own, new)) == ["check(f)", ANSWER, DATA, TITLE]


def test_a_withdrawn_cell_goes_unless_the_student_wrote_in_it():
    new = handed_out()
    del new.cells[1]
    assert texts(updated(handed_out(), new)) == texts(new)
    assert DATA + "\nk = 1" in texts(updated(handed_out(data=DATA + "\nk = 1"), new))


def test_a_pasted_picture_stays_with_its_line():
    own = handed_out(title=TITLE + " ![](attachment:a.png)")
    own.cells[0].attachments = {"a.png": {"image/png": "AAAA"}}
    note = updated(own, handed_out(title="# Altro")).cells[1]
    assert "attachment:a.png" in note.source and note.attachments == own.cells[0].attachments


@pytest.mark.parametrize("keeps_ids_in_metadata", [True, False])
def test_a_notebook_saved_without_ids_is_recognised(keeps_ids_in_metadata):
    own = handed_out(data="import math\n" + DATA, stub=ANSWER)
    own.cells.append(copy.deepcopy(own.cells[3]))
    for cell in own.cells:
        name = cell.pop("id")
        cell.metadata.update({"id": name} if keeps_ids_in_metadata else {})
    data = DATA.replace("m = 2", "m = 3")
    expected = ["# Altro", "import math\n" + data, ANSWER, "check(f)", "check(f)"]
    assert texts(updated(own, handed_out("# Altro", data))) == expected


def run(notebook):
    """What `f` returns once the cells above its check have run."""
    names = {}
    for cell in notebook.cells[: texts(notebook).index("check(f)")]:
        if cell.cell_type == "code":
            exec(cell.source.replace("%matplotlib inline", ""), names)
    return names["f"](0)


@pytest.mark.parametrize(
    ("typed", "corrected", "uses", "notes"),
    [
        (DATA, DATA.replace("numpy", "numpy as np"), "numpy.sqrt(4)", 1),
        (DATA.replace("numpy", "numpy, math"), DATA.replace("numpy", "os"), "math.sqrt(4)", 2),
        (DATA.replace("10", "9\nk = numpy.sqrt(4)"), DATA.replace("10", "11"), "k", 2),
        (f"%matplotlib inline\nimport math\n{DATA}", DATA + "0", "math.sqrt(4)", 0),
        (DATA, "import numpy\nm = 2", "m", 0),
    ],
    ids=["renamed", "same line", "needs another line", "magic", "unused"],
)
def test_an_answer_keeps_the_names_that_it_uses(typed, corrected, uses, notes):
    own = handed_out(data=typed, stub=f"def f(y):\n    return {uses}")
    result = updated(own, handed_out(data=corrected))
    assert run(result) == 2
    assert sum("Nota dell'aggiornamento" in text for text in texts(result)) == notes


def test_a_new_cell_goes_above_the_students_that_need_it():
    own, new = handed_out(stub="def f(y):\n    return k"), handed_out(data="import numpy")
    own.cells[2:2] = [new_markdown_cell("appunto"), new_code_cell("k = m")]
    new.cells[2:2] = [new_markdown_cell("I dati"), new_code_cell("n = 10\nm = 2")]
    result = updated(own, new)
    assert run(result) == 2 and texts(result)[2:4] == ["appunto", "I dati"]
