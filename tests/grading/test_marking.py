"""Marking by question, beside Formgrader, another tab and a grading run."""

import random
import shutil
import sqlite3
from contextlib import closing

import nbformat
import pytest

from course_lib.errors import CourseError
from course_lib.grading.by_question import tables
from course_lib.grading.by_question.changes import Request, Stale, carry_out, criterion_version
from course_lib.grading.by_question.exercises import Exercises
from course_lib.grading.by_question.grouping import in_groups
from course_lib.grading.by_question.overview import DOUBTS, overview_of
from course_lib.grading.job import write_results_again
from course_lib.grading.store.backups import SEED_FILE
from course_lib.notebooks.course import Course
from tests.grading.classroom import (
    GAIN,
    MOODLE,
    NAME,
    WRITTEN,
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
from tests.support import ROOT, cell_of, copy_course, read

ANSWERS = {
    "anna": "Le classi rare sorprendono molto, e l'entropia cresce.",
    "bruno": "Le classi rare  sorprendono molto,\ne l'entropia cresce. ",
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
        done = carry_out(self.store, self.question, Request(action, seen, **fields))
        self.look()
        return done

    def edit(self, place, action="edit", **fields):
        item = self.rubric[place]
        fields = {"text": item.text, "if_missing": item.if_missing, **fields}
        request = Request(action, {item.id: criterion_version(item)}, **fields)
        done = carry_out(self.store, self.question, request)
        self.look()
        return done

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
    groups = in_groups(Desk(course).answers.values(), join_identical=True)
    order = ["+".join(sorted(answer.student for answer in group)) for group in groups]
    neighbours = {frozenset(order[:2]), frozenset(order[2:4])}
    assert neighbours == {frozenset({"anna+bruno", "fabio"}), frozenset({"carla", "gaia"})}
    assert order[4:] == ["dario+elena"]


def test_identical_answers_with_different_marks_stand_apart(course):
    mark_by_hand(course, "anna", 1)
    assert len(in_groups(Desk(course).answers.values(), join_identical=True)) == 6


def test_a_mark_is_in_nbgrader_at_once_and_the_student_reads_what_was_missing_but_no_guide(course):
    desk = Desk(course)
    desk.do("anna+bruno", "tick", about="guida-2")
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
    desk.do("fabio", "tick", about="guida-1")
    desk.do("anna+gaia", "comment", text="Prolisso.")
    assert desk.edit(2, text="Troppo lungo.", points="-0,5").followed == 2
    desk.edit(1, points="0,5")
    scores = {student: in_nbgrader(course, student)[0] for student in ANSWERS}
    assert scores == dict.fromkeys(ANSWERS) | {"anna": 1, "carla": 1.5, "fabio": 1}
    assert in_nbgrader(course, "gaia") == (None, True, "Troppo lungo. (−0,5)")


def test_a_mark_from_formgrader_is_shown_and_outlasts_a_change_of_rubric(course):
    Desk(course).do("anna", "tick", about="guida-1")
    mark_by_hand(course, "anna", 1.75, "Scritto in Formgrader.")
    desk = Desk(course)
    assert (desk.answers["anna"].mark.score, desk.answers["anna"].mark.ticks) == (1.75, {})
    desk.edit(0, points="0,5")
    assert in_nbgrader(course, "anna") == (1.75, False, "Scritto in Formgrader.")
    desk.do("anna", "full")
    assert in_nbgrader(course, "anna") == (2, False, "Scritto in Formgrader.")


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
                + ["full", "zero", "clear", "points", "comment", "rewrite", "remove"]
            ),
        )
        if action == "edit" or (action == "remove" and place):
            done = desk.edit(
                place, action, text=f"Voce {step}", points=rng.choice(["0", "0,5", "2"])
            )
        else:
            text = "1,5" if action == "points" else f"Commento {step % 3}"
            done = desk.do(
                who, action.replace("remove", "full"), about=desk.rubric[place].id, text=text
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
    second.do("carla", "tick", about="guida-1")
    assert in_nbgrader(course, "carla")[0] == 0.5
    second.do("anna", "zero")
    with pytest.raises(Stale):
        done.undo()


def test_undoing_a_new_comment_leaves_it_to_whoever_has_taken_it_since(course):
    first = Desk(course)
    done = first.do("anna", "comment", text="Bene.")
    Desk(course).do("carla", "comment", text="Bene.")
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
    done = carry_out(desk.store, None, Request("confirm", seen))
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
