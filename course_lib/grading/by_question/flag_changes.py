"""Settling a doubt about a whole notebook: it stands as graded, or it earns nothing."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial

from sqlalchemy import Connection

from course_lib.errors import CourseError
from course_lib.grading.by_question import tables
from course_lib.grading.by_question.changes import Done, Request, Stale, Versions, writing
from course_lib.grading.by_question.mark_changes import as_seen, write_marks
from course_lib.grading.by_question.questions import Question
from course_lib.grading.by_question.rubric import Mark, Rubric, following, worked_out
from course_lib.grading.by_question.tables import Flag
from course_lib.grading.store.store import Store

Zeroed = Mapping[Question, tuple[Versions, Mark, Rubric]]
"""For each question, the answer's version with the zero, and its mark and rubric before."""


def settle_flag(store: Store, questions: Iterable[Question], request: Request) -> Done:
    if request.action not in ("confirm", "zero", "clear") or len(request.answers) != 1:
        raise CourseError("Questo dubbio riguarda l'intera consegna: accettala, o dalle zero.")
    with writing(store) as db:
        flag, zeroed = _as_seen(db, request.answers), {}
        for question in questions if request.action == "zero" else ():
            rubric = tables.read_rubric(db, store.book, question)
            for answer in tables.read_answers(db, store.book, question, [flag.id]):
                mark = replace(answer.mark, ticks={}, typed=0, is_given=True, is_pending=False)
                mark = worked_out(mark, rubric, question.cell.points, answer.grade.auto_score)
                zeroed[question] = write_marks(db, {answer: mark}), answer.mark, rubric
        left = _write(db, flag, is_raised=request.action == "clear")
    return Done(left, partial(_put_back, store, left, flag.is_raised, zeroed))


def _put_back(store: Store, left: Versions, was_raised: bool, zeroed: Zeroed) -> Done:
    with writing(store) as db:
        for question, (versions, mark, rubric_then) in zeroed.items():
            [answer] = as_seen(db, store, question, versions)
            rubrics = rubric_then, tables.read_rubric(db, store.book, question)
            scale = question.cell.points, answer.grade.auto_score
            write_marks(db, {answer: following(mark, *rubrics, *scale)})
        return Done(_write(db, _as_seen(db, left), was_raised))


def _as_seen(db: Connection, seen: Versions) -> Flag:
    [(notebook, version)] = seen.items()
    if (flag := tables.read_flag(db, notebook)) is None or flag.version != version:
        raise Stale("questa consegna")
    return flag


def _write(db: Connection, flag: Flag, is_raised: bool) -> Versions:
    tables.write_flag(db, flag.id, is_raised)
    return {flag.id: replace(flag, is_raised=is_raised).version}
