"""From a guide to a rubric, and from ticks to a score and a comment."""

from dataclasses import replace

import pytest

from course_lib.errors import CourseError
from course_lib.grading.by_question import actions
from course_lib.grading.by_question.questions import question_of
from course_lib.grading.by_question.rubric import Criterion, Mark, worked_out
from course_lib.grading.master import Master, MasterCell
from tests.support import COURSE, cell_of, read

SCALE = Criterion("a", "Dice che le scale sono diverse", 1, True, "Le scale sono diverse.")
TEST = Criterion("b", "Propone una prova", 1, True)
SLOPPY = Criterion("c", "Poco chiaro.", -0.5)
RUBRIC = SCALE, TEST, SLOPPY


def written(solution, points=2, above=()):
    texts = [MasterCell(str(k), "markdown", text, text, text, {}) for k, text in enumerate(above)]
    grading = {"grade_id": "r", "grade": True, "solution": True, "points": points}
    cell = MasterCell("r", "markdown", "TODO", "TODO", solution, grading)
    return question_of(Master("n", (*texts, cell), {}, {}, "", {}), cell)


def after(*criteria, mark=None):
    mark = mark or Mark()
    for criterion in criteria:
        mark = worked_out(actions.ticked(mark, RUBRIC, criterion, None), RUBRIC, 2, None)
    return mark


@pytest.mark.parametrize("name", COURSE.solution_names())
def test_every_guide_is_a_rubric_worth_its_question_that_explains_each_lost_point(name):
    cell = cell_of(read(COURSE.solution(name)), "risposta_scritta")
    question = written(cell.source, cell.metadata.nbgrader.points)
    assert sum(criterion.points for criterion in question.rubric) == question.cell.points
    assert len(question.rubric) > 1 and all(criterion.if_missing for criterion in question.rubric)
    assert question.model and "1 punto:" not in question.model + question.notes


@pytest.mark.parametrize(
    "guide",
    [
        "**Guida alla correzione**\n\n- 1,5 punti: uno\n- 0,5 punti: due",
        "### Guida alla correzione:\n* **1.5 punti**: uno\n* Mezzo punto – due",
        "GUIDA ALLA CORREZIONE\r\n1. 1,5 punti: uno\r\n2. 0,5 punti: due\r\n",
        "- +1.5 points: uno\n- .5 pt: due",
        "- uno: 1.5 points\n- due: 0.5 points",
        "- uno (1,5 punti)\n- due (mezzo punto).",
    ],
)
def test_a_guide_is_read_however_it_is_typed(guide):
    question = written(f"La risposta.\n\n{guide}")
    assert [(c.text, c.points) for c in question.rubric] == [("uno", 1.5), ("due", 0.5)]
    assert question.model == "La risposta."


def test_an_item_may_run_over_several_lines():
    [item] = written("- 2 punti: uno\n  e due\n  - Se manca: tre\n    e quattro\n- Una nota").rubric
    assert (item.text, item.if_missing) == ("uno e due", "tre e quattro")


def test_an_item_may_say_what_its_points_are_for():
    assert [(c.text, c.points) for c in written("- 2 points for z").rubric] == [("for z", 2)]


def test_a_sentence_added_to_the_rubrics_own_outlasts_it():
    mark = after(TEST)
    assert (
        after(SCALE, mark=replace(mark, comment=f"{mark.comment} Rileggi.")).comment == "Rileggi."
    )


def test_a_question_with_no_guide_has_one_item_worth_it_all():
    assert [criterion.points for criterion in written("Perché sì.", 3).rubric] == [3]


def test_the_statement_is_its_section_without_hints_or_addresses():
    hints = "<details><summary>1</summary>a<details><summary>2</summary>b</details></details>"
    above = ["## 1. Prima", "## 2. Poi", f"Vedi [la lezione](../x.ipynb).\n{hints}"]
    assert written("", above=above).statement == "## 2. Poi\n\nVedi la lezione."


@pytest.mark.parametrize(
    ("ticks", "score", "comment"),
    [
        ([SCALE], 1, ""),
        ([SCALE, SCALE, TEST], 1.5, "Da completare (−0,5). Le scale sono diverse."),
        ([TEST, SLOPPY], 0.5, "Da rivedere (−1). Le scale sono diverse.\n\nPoco chiaro. (−0,5)"),
        ([SCALE] * 3, None, ""),
        ([SLOPPY], None, "Poco chiaro. (−0,5)"),
        ([SCALE, SLOPPY, SLOPPY], 1, ""),
    ],
)
def test_ticks_give_the_score_and_what_the_student_reads(ticks, score, comment):
    assert (after(*ticks).score, after(*ticks).comment) == (score, comment)


def test_a_score_stays_between_zero_and_the_maximum():
    bonus = Criterion("d", "Ottimo", 1)
    assert worked_out(actions.zero(after(SLOPPY), RUBRIC), RUBRIC, 2, None).score == 0
    assert worked_out(Mark({"a": 1, "b": 1, "d": 1}, True), (*RUBRIC, bonus), 2, None).score == 2


def test_full_marks_are_full_even_if_the_rubric_adds_up_to_less():
    assert worked_out(actions.full(Mark(), RUBRIC, 3), RUBRIC, 3, None).score == 3


def test_a_deduction_comes_off_an_automatic_score():
    assert worked_out(actions.ticked(Mark(), RUBRIC, SLOPPY, 2), RUBRIC, 2, 2).score == 1.5


def test_what_was_written_or_deleted_by_hand_stays_so():
    mark = after(SLOPPY, mark=replace(after(TEST), comment="Ne parliamo a ricevimento."))
    assert mark.comment == "Poco chiaro. (−0,5)\n\nNe parliamo a ricevimento."
    assert after(SLOPPY, mark=mark).comment == "Ne parliamo a ricevimento."


@pytest.mark.parametrize("text", ["1,25", "1.25", " 1,250 "])
def test_typed_points_are_the_score_whatever_is_ticked(text):
    mark = actions.with_points(after(SCALE, SLOPPY), RUBRIC, text, 2)
    assert worked_out(mark, RUBRIC, 2, None).score == 1.25


@pytest.mark.parametrize("text", ["", "15", "-1", "nan", "1e9", "50%", "uno", "1,2,3"])
def test_points_that_cannot_be_meant_are_refused(text):
    with pytest.raises(CourseError, match="fra 0 e 2"):
        actions.with_points(Mark(), RUBRIC, text, 2)


def test_records_as_gradebooks_hold_them_still_open():
    criterion = {"id": "a", "text": "t", "points": 1, "is_expected": True, "if_missing": "m"}
    mark = {"ticks": {"a": 0.5}, "is_given": True, "typed": None, "score": 0.5, "is_pending": False}
    mark |= {"comment": "Da completare (−0,5). m", "said": {"a": "Da completare (−0,5). m"}}
    assert worked_out(Mark(**mark), (Criterion(**criterion),), 1, None) == Mark(**mark)
