"""Marking by question, beside Formgrader, another tab and a grading run."""

import base64
import io
import random
import shutil
import sqlite3
from contextlib import closing

import nbformat
import pytest
from nbformat.v4 import new_notebook
from PIL import Image

from course_lib.errors import CourseError
from course_lib.grading.by_question import tables
from course_lib.grading.by_question.changes import Request, Stale
from course_lib.grading.by_question.exercises import Exercises
from course_lib.grading.by_question.flag_changes import settle_flag
from course_lib.grading.by_question.grouping import in_groups
from course_lib.grading.by_question.mark_changes import mark_answers
from course_lib.grading.by_question.overview import DOUBTS, overview_of
from course_lib.grading.by_question.pages import marking_page
from course_lib.grading.by_question.rubric_changes import edit_rubric
from course_lib.grading.job import write_results_again
from course_lib.grading.markdown import safe_html
from course_lib.grading.store.backups import SEED_FILE
from course_lib.notebooks.course import Course
from tests.grading.classroom import (
    GAIN,
    MOODLE,
    NAME,
    WRITTEN,
    as_bytes,
    configure,
    from_moodle,
    gradebook,
    graded,
    hand_in,
    mark_by_hand,
    page_of,
    solved,
    standing,
    uploaded,
)
from tests.grading.test_own_assignment import KERNEL, graded_cell, write_course
from tests.support import ROOT, cell_of, copy_course, read

ANSWERS = {
    "anna": "Le classi rare sorprendono molto, e l'entropia cresce.",
    "bruno": "Le classi rare sorprendono molto, e l'entropia cresce. \n",
    "carla": "Due estrazioni coincidono quasi sempre nella classe dominante.",
    "dario": "",
    "elena": "",
    "fabio": "Le classi rare sorprendono tanto, quindi l'entropia cresce.",
    "gaia": "Nella classe dominante due estrazioni coincidono spesso.",
}


class Desk:
    """One browser tab: it changes an answer as it was when the tab last looked."""

    def __init__(self, course, name=NAME, cell=WRITTEN):
        self.course, self.name, self.opened = course, name, Exercises(course).opened(name)
        self.store, self.question = self.opened.store, self.opened.questions[f"{name}/{cell}"]
        self.look()

    def look(self):
        with self.store.book.engine.connect() as db:
            found = tables.read_answers(db, self.store.book, self.question)
            self.answers = {answer.student: answer for answer in found}
            self.rubric = tables.read_rubric(db, self.store.book, self.question)
        return self

    def do(self, students, action, **fields):
        seen = {self.answers[s].id: self.answers[s].version for s in students.split("+")}
        done = mark_answers(
            self.store, self.question, Request(action, seen, self.versions(), **fields)
        )
        self.look()
        assert done.versions.items() <= {a.id: a.version for a in self.answers.values()}.items()
        return done

    def edit(self, place, action="edit", **fields):
        item = self.rubric[place]
        fields = {"text": item.text, "if_missing": item.if_missing, **fields}
        return self.change_rubric(action, criterion=item.id, **fields)

    def change_rubric(self, action, **fields):
        done = edit_rubric(
            self.store, self.question, Request(action, {}, self.versions(), **fields)
        )
        self.look()
        return done

    def versions(self):
        return {criterion.id: tables.criterion_version(criterion) for criterion in self.rubric}

    def overview(self):
        return overview_of(self.store.book, list(self.opened.questions.values()))

    def results(self):
        report = write_results_again(self.course, self.name)
        return report, {row.person.student: row for row in report.rows}


def in_nbgrader(course, student):
    with gradebook(course) as book:
        grade = book.find_grade(WRITTEN, NAME, NAME, student)
        comment = book.find_comment(WRITTEN, NAME, NAME, student).manual_comment
        return grade.manual_score, grade.needs_manual_grade, comment


def hand_work(course):
    with closing(sqlite3.connect(course.root / "gradebook.db")) as db:
        grades = db.execute("select id, manual_score, needs_manual_grade from grade order by id")
        comments = db.execute("select id, manual_comment from comment order by id")
        return grades.fetchall(), comments.fetchall()


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    course = copy_course(tmp_path_factory.mktemp("corso"), NAME)
    work = {student: solved(risposta_scritta=text) for student, text in ANSWERS.items()}
    graded(course, hand_in(course.root / "consegne", work))
    return course


@pytest.fixture
def course(original, tmp_path):
    return Course(shutil.copytree(original.root, tmp_path / "corso"))


def hand_in_again(course, student, text):
    folder = hand_in(course.root / "consegne", {student: solved(risposta_scritta=text)})
    return graded(course, folder)


def test_identical_answers_are_one_like_ones_are_neighbours_and_blank_ones_come_last(course):
    groups = in_groups(Desk(course).answers.values(), {}, join_identical=True)
    order = ["+".join(sorted(answer.student for answer in group)) for group in groups]
    neighbours = {frozenset(order[:2]), frozenset(order[2:4])}
    assert neighbours == {frozenset({"anna+bruno", "fabio"}), frozenset({"carla", "gaia"})}
    assert order[4:] == ["dario+elena"]


def test_identical_answers_with_different_marks_stand_apart(course):
    mark_by_hand(course, "anna", 1)
    assert len(in_groups(Desk(course).answers.values(), {}, join_identical=True)) == 6


def test_a_mark_is_in_nbgrader_at_once_and_the_student_reads_what_was_missing_but_no_guide(course):
    desk = Desk(course)
    desk.do("anna+bruno", "tick", criterion="guida-2")
    lacking = f"Da rivedere (−1). {desk.rubric[0].if_missing}"
    assert in_nbgrader(course, "anna") == in_nbgrader(course, "bruno") == (1, False, lacking)
    report, rows = desk.results()
    assert rows["anna"].points == 9 and rows["carla"].to_mark == 1
    page = page_of(report, "anna")
    assert "una classe domina" in page and "collega il Gini" not in page


def test_a_comment_alone_gives_no_mark_and_can_be_reused(course):
    desk = Desk(course)
    desk.do("anna", "comment", text="Bene.")
    desk.do("carla", "comment", text=" Bene. ")
    assert len(desk.rubric) == 3
    assert in_nbgrader(course, "carla") == (None, True, "Bene.")


def test_changing_an_item_changes_all_who_have_it_and_nobody_else(course):
    desk = Desk(course)
    desk.do("anna+carla", "full")
    desk.do("fabio", "tick", criterion="guida-1")
    desk.do("anna+gaia", "comment", text="Prolisso.")
    assert desk.edit(2, text="Troppo lungo.", points="-0,5").rewritten == 2
    desk.edit(1, points="0,5")
    scores = {student: in_nbgrader(course, student)[0] for student in ANSWERS}
    assert scores == dict.fromkeys(ANSWERS) | {"anna": 1, "carla": 1.5, "fabio": 1}
    assert in_nbgrader(course, "gaia") == (None, True, "Troppo lungo. (−0,5)")


def test_a_mark_from_formgrader_is_shown_and_outlasts_a_change_of_rubric(course):
    Desk(course).do("anna", "tick", criterion="guida-1")
    mark_by_hand(course, "anna", 1.75, "Scritto in Formgrader.")
    desk = Desk(course)
    assert (desk.answers["anna"].mark.score, desk.answers["anna"].mark.ticks) == (1.75, {})
    desk.edit(0, points="0,5")
    assert in_nbgrader(course, "anna") == (1.75, False, "Scritto in Formgrader.")
    desk.do("anna", "full")
    assert in_nbgrader(course, "anna") == (2, False, "Scritto in Formgrader.")


@pytest.mark.parametrize("by_the_button", [True, False])
def test_a_score_changed_in_formgrader_loses_the_rubrics_reasons_for_the_old_one(
    course, by_the_button
):
    desk = Desk(course)
    desk.do("anna+carla", "tick", criterion="guida-1")
    desk.do("anna", "comment", text="Bene.")
    desk.do("anna", "note", text="Ne parliamo.")
    mark_by_hand(course, "anna", 2)
    report, _ = desk.results() if by_the_button else graded(course, course.root / "consegne")
    assert in_nbgrader(course, "anna") == (2, False, "Bene.\n\nNe parliamo.")
    assert "Da rivedere" not in page_of(report, "anna")
    assert "Da rivedere" in page_of(report, "carla")


def test_a_new_item_takes_nothing_from_those_who_had_them_all(course):
    desk = Desk(course)
    desk.do("anna", "full")
    desk.do("carla", "tick", criterion="guida-2")
    desk.edit(1, points="0,5")
    desk.change_rubric("edit", text="Un esempio", points="0,5", is_expected=True)
    assert (in_nbgrader(course, "anna")[0], in_nbgrader(course, "carla")[0]) == (2, 0.5)


def test_a_personal_comment_stays_while_the_rubrics_sentences_follow_the_mark(course):
    desk = Desk(course)
    desk.do("anna", "tick", criterion="guida-1")
    desk.do("anna", "note", text="Ne parliamo.")
    assert desk.answers["anna"].mark.comment.startswith("Da rivedere")
    desk.do("anna", "full")
    assert in_nbgrader(course, "anna") == (2, False, "Ne parliamo.")


def test_large_photographs_are_shown_and_not_taken_for_one_answer(course):
    work = {}
    for seed, student in enumerate(["anna", "bruno"]):
        noise = Image.frombytes("L", (2400, 1000), random.Random(seed).randbytes(2_400_000))
        noise.save(saved := io.BytesIO(), "png", compress_level=0)
        work[student] = solved(risposta_scritta="![](attachment:foto.png)")
        photo = {"image/png": base64.b64encode(saved.getvalue()).decode()}
        cell_of(work[student], WRITTEN).attachments = {"foto.png": photo}
    graded(course, hand_in(course.root / "consegne", work))
    answers = [Desk(course).answers[student] for student in work]
    assert all("<img" in safe_html(answer.texts[0][1]) for answer in answers)
    assert len(in_groups(answers, {}, join_identical=True)) == 2


def test_code_marked_by_hand_shows_its_output_and_joins_only_if_that_is_the_same(tmp_path):
    cells = [graded_cell("mio = 1", "dati", solution=True), graded_cell("1 / 1", "t", 1)]
    cells.append(graded_cell("print(mio)", "cell-0a1b", 2, solution=True))
    course = write_course(tmp_path / "corso", p1=new_notebook(cells=cells, metadata=KERNEL))
    (course.root / "mie_impostazioni.py").write_text("TEMPO = 20")
    configure(course, "from mie_impostazioni import TEMPO", "c.Execute.timeout = TEMPO")
    work = {}
    for student, value in {"anna": 4321, "bruno": 4321, "carla": 8765}.items():
        cells[0].source = f"mio = {value}"
        work[student] = as_bytes(new_notebook(cells=cells, metadata=KERNEL))
    graded(course, hand_in(tmp_path / "consegne", work, "p1.ipynb"), "ps1")
    opened = Exercises(course).opened("ps1")
    page = marking_page(opened, "", True, exercises=[], link=lambda path, **query: path)
    assert page.count("<article") == 2 and "2 risposte identiche" in page
    assert page.count('"printed">4321<') == page.count('"printed">8765<') == 1
    assert "domanda 2 <" in page


@pytest.mark.parametrize("seed", range(4))
def test_undoing_every_change_passes_back_through_the_same_states(course, seed):
    rng, desk, history = random.Random(seed), Desk(course), []
    mark_by_hand(course, "gaia", 0.25, "Da Formgrader.")
    desk.look()
    for step in range(40):
        before, who = (hand_work(course), desk.rubric), rng.choice([*ANSWERS, "anna+bruno"])
        place, action = (
            rng.randrange(len(desk.rubric)),
            rng.choice(
                ["tick"] * 5
                + ["edit"] * 2
                + ["full", "zero", "clear", "points", "comment", "note", "remove"]
            ),
        )
        if action == "edit" or (action == "remove" and place):
            done = desk.edit(
                place,
                action,
                text=f"Voce {step}",
                points=rng.choice(["0", "0,5", "2"] + ["-2"] * (place > 1)),
            )
        else:
            text = "1,5" if action == "points" else f"Commento {step % 3}"
            done = desk.do(
                who, action.replace("remove", "full"), criterion=desk.rubric[place].id, text=text
            )
        history.append((before, done))
    assert len({repr(before) for before, _ in history}) > 25
    for before, done in reversed(history):
        done.undo()
        assert (hand_work(course), desk.look().rubric) == before


def test_two_tabs_keep_each_others_work(course):
    first, second = Desk(course), Desk(course)
    done = first.do("anna", "full")
    with pytest.raises(Stale):
        second.do("anna+bruno", "zero")
    assert (in_nbgrader(course, "anna")[0], in_nbgrader(course, "bruno")[0]) == (2, None)
    first.edit(0, points="0,5")
    with pytest.raises(Stale):
        second.edit(0, points="2")
    with pytest.raises(Stale, match="la griglia"):
        second.do("carla", "tick", criterion="guida-1")
    second.look().do("carla", "tick", criterion="guida-1")
    assert in_nbgrader(course, "carla")[0] == 0.5
    second.do("anna", "zero")
    with pytest.raises(Stale):
        done.undo()


def test_undoing_a_new_comment_leaves_it_to_whoever_has_taken_it_since(course):
    first = Desk(course)
    second = Desk(course)
    done = first.do("anna", "comment", text="Bene.")
    second.do("carla", "comment", text="Bene.")
    done.undo()
    assert first.look().rubric[-1].text == in_nbgrader(course, "carla")[2] == "Bene."


def test_a_grading_run_keeps_the_marks_and_no_mark_goes_to_an_answer_that_was_not_seen(course):
    desk = Desk(course)
    desk.do("anna+carla", "full")
    for student in ("carla", "fabio"):
        _, rows = hand_in_again(course, student, "Ho cambiato del tutto idea.")
    assert standing(rows)["anna"] == ("valutato", 10)
    assert standing(rows)["carla"] == ("da_controllare", 8)
    with pytest.raises(Stale):
        desk.do("fabio", "full")
    desk.do("gaia", "zero")
    assert desk.overview().waiting[DOUBTS] == 1
    desk.do("carla", "comment", text="Un commento non conferma.")
    desk.edit(0, points="0,5")
    assert desk.results()[1]["carla"].state == "da_controllare"
    desk.do("carla", "confirm")
    assert standing(graded(course, course.root / "consegne")[1])["carla"] == ("valutato", 9.5)


def test_an_answer_with_no_score_cannot_be_confirmed(course):
    with pytest.raises(CourseError, match="punteggio da confermare"):
        Desk(course).do("anna", "confirm")


def test_no_mark_is_given_on_a_scale_that_the_submission_was_not_graded_on(course):
    exercises, solution = Exercises(course), read(course.solution(NAME))
    exercises.opened(NAME)
    cell_of(solution, WRITTEN).metadata.nbgrader.points = 4
    nbformat.write(solution, course.solution(NAME))
    assert exercises.opened(NAME).questions[f"{NAME}/{WRITTEN}"].cell.points == 4
    with pytest.raises(CourseError, match="i punti in palio sono cambiati"):
        Desk(course).do("anna", "full")


def test_an_automatic_score_can_be_overruled_and_given_back(course):
    desk = Desk(course, cell="controllo_gini")
    desk.do("anna", "points", text="0,5")
    assert standing(desk.results()[1])["anna"] == ("valutato", 6.5)
    desk.do("anna", "clear")
    assert standing(desk.results()[1])["anna"] == ("valutato", 8)


def test_the_button_writes_what_correggi_would_even_if_its_worksheet_is_gone(tmp_path):
    course = copy_course(tmp_path, GAIN)
    configure(course, 'c.LateSubmissionPlugin.penalty_method = "zero"')
    sheet, output = tmp_path / "foglio.csv", tmp_path / "altrove"
    shutil.copy(MOODLE / "individual/foglio.csv", sheet)
    graded(course, MOODLE / "individual/consegne.zip", GAIN, worksheet=sheet, output=output)
    sheet.rename(kept := tmp_path / "messo da parte.csv")
    desk = Desk(course, GAIN)
    desk.do("Rita Ritardo_11", "full")
    with gradebook(course) as book:
        late = book.find_submission_notebook(GAIN, GAIN, "Rita Ritardo_11")
        assert late.late_submission_penalty == late.score > 2
    [draft] = (key for question, key in desk.overview().doubts if question is None)
    with desk.store.book.engine.connect() as db:
        seen = {draft: tables.read_flag(db, draft).version}
    before, questions = hand_work(course), desk.opened.questions.values()
    refused = settle_flag(desk.store, questions, Request("zero", seen))
    assert standing(desk.results()[1])["Bice Bozza_17"] == ("valutato", 0)
    refused.undo()
    assert hand_work(course) == before
    done = settle_flag(desk.store, questions, Request("confirm", seen))
    report, rows = desk.results()
    assert report.folder == output and rows["Bice Bozza_17"].state == "valutato"
    assert uploaded(report)[11] == 0 and 17 in uploaded(report)
    written = (output / "foglio_moodle.csv").read_bytes()
    graded(course, MOODLE / "individual/consegne.zip", GAIN, worksheet=kept, output=output)
    assert (output / "foglio_moodle.csv").read_bytes() == written
    done.undo()
    assert desk.results()[1]["Bice Bozza_17"].state == "da_controllare"


def test_a_group_has_one_answer_and_its_members_all_get_the_mark(tmp_path):
    course = copy_course(tmp_path, GAIN)
    _, before = from_moodle(course, "groups")
    desk = Desk(course, GAIN)
    holder = next(row.holder for row in before.values() if row.points and row.receipt.members[1:])
    desk.do(holder, "full")
    rows = desk.results()[1]
    gained = {s: rows[s].points - row.points for s, row in before.items() if row.is_graded}
    assert gained == {s: 2 * (before[s].holder == holder) for s in gained}


def test_a_gradebook_of_format_1_shows_its_hand_marks(tmp_path):
    course = copy_course(tmp_path, GAIN)
    shutil.copy(ROOT / "tests/reference/format_1/gradebook.db", tmp_path)
    (tmp_path / SEED_FILE).write_text("il seme")
    answer = Desk(course, GAIN).answers["Niccolò DAngelo_20"]
    assert (answer.mark.score, answer.mark.comment) == (1.5, "Manca un esempio.") and answer.texts


@pytest.mark.parametrize("text", [None, "1"])
def test_with_no_submission_there_is_nothing_to_open_and_no_gradebook_is_made(tmp_path, text):
    with pytest.raises(CourseError, match="Non ci sono ancora consegne"):
        Exercises(copy_course(tmp_path, NAME)).meant_by(text)
    assert not (tmp_path / "gradebook.db").exists()
