"""Marking answers, and taking a mark back."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from sqlalchemy import Connection

from course_lib.errors import CourseError
from course_lib.grading.by_question import actions, tables
from course_lib.grading.by_question.changes import Done, Request, Stale, Versions, writing
from course_lib.grading.by_question.questions import Question
from course_lib.grading.by_question.rubric import Criterion, Mark, Rubric, following, worked_out
from course_lib.grading.by_question.tables import Answer, criterion_version
from course_lib.grading.store.store import Store


def mark_answers(store: Store, question: Question, request: Request) -> Done:
    with writing(store) as db:
        answers = as_seen(db, store, question, request.answers)
        rubric = tables.read_rubric(db, store.book, question)
        # A comment that another window has added is no reason to refuse.
        now = {
            c.id: criterion_version(c) for c in rubric if c.is_expected or c.id in request.rubric
        }
        if now != request.rubric:
            raise Stale("la griglia")
        criterion = _criterion_meant(request, rubric)
        added = criterion if criterion not in rubric else None
        rubric += (added,) if added else ()
        models = tables.read_answers(db, store.book, question, [request.like])
        model = next(models, None) if request.like else None
        tables.write_rubric(db, store.book, question, rubric)
        marks = {a: _mark_asked_for(request, a, rubric, criterion, model) for a in answers}
        left = write_marks(db, marks)
    before = {answer.id: answer.mark for answer in answers}
    return Done(left, partial(_put_back, store, question, left, before, rubric, added))


def _criterion_meant(request: Request, rubric: Rubric) -> Criterion | None:
    if request.action == "comment":
        return actions.comment_saying(request.text, rubric)
    return next((c for c in rubric if c.id == request.criterion), None)


def _mark_asked_for(
    request: Request,
    answer: Answer,
    rubric: Rubric,
    criterion: Criterion | None,
    model: Answer | None,
) -> Mark:
    cell, mark, automatic = answer.question.cell, answer.mark, answer.grade.auto_score
    if answer.result.maxima.get(cell.grade_id) != cell.points:
        raise CourseError(
            "Non ho salvato, perché i punti in palio sono cambiati: ripeti «correggi»."
        )
    match request.action:
        case "comment" if criterion and criterion.id in mark.ticks:
            return mark
        case "tick" | "comment" if criterion:
            mark = actions.ticked(mark, rubric, criterion, automatic)
        case "full":
            mark = actions.full(mark, rubric, cell.points)
        case "zero":
            mark = actions.zero(mark, rubric)
        case "points":
            mark = actions.with_points(mark, rubric, request.text, cell.points)
        case "like" if model and model.mark.score is not None:
            mark = actions.like(mark, model.mark)
        case "like":
            raise CourseError("Non c'è ancora un voto da ripetere per questa domanda.")
        case "clear":
            mark = actions.like(mark, Mark())
        case "confirm" if mark.score is not None or automatic is not None:
            return replace(mark, is_pending=False)
        case "confirm":
            raise CourseError("Qui non c'è ancora un punteggio da confermare.")
        case "note":
            return actions.with_note(mark, request.text)
        case _:
            raise CourseError("Non conosco questa operazione: ricarica la pagina.")
    mark = worked_out(mark, rubric, cell.points, automatic)
    if criterion and not (criterion.points or criterion.is_expected):  # a comment decides nothing
        return mark
    is_asked = automatic is None or cell.grade_id in answer.result.questions
    return replace(mark, is_pending=mark.score is None and is_asked)


def _put_back(
    store: Store,
    question: Question,
    left: Versions,
    before: Mapping[str, Mark],
    rubric_then: Rubric,
    added: Criterion | None,
) -> Done:
    """A comment that the change had `added` goes too, unless another answer has it by now."""
    with writing(store) as db:
        rubric, maximum = tables.read_rubric(db, store.book, question), question.cell.points
        marks = {
            a: following(before[a.id], rubric_then, rubric, maximum, a.grade.auto_score)
            for a in as_seen(db, store, question, left)
        }
        now, everyone = write_marks(db, marks), tables.read_answers(db, store.book, question)
        if added and not any(added.id in answer.mark.ticks for answer in everyone):
            tables.write_rubric(db, store.book, question, tuple(c for c in rubric if c != added))
    return Done(now)


def as_seen(db: Connection, store: Store, question: Question, seen: Versions) -> list[Answer]:
    answers = list(tables.read_answers(db, store.book, question, list(seen)))
    if {answer.id: answer.version for answer in answers} != seen:
        raise Stale("questa risposta, o la sua valutazione,")
    return answers


def write_marks(db: Connection, marks: Mapping[Answer, Mark]) -> Versions:
    for answer, mark in marks.items():
        if mark.comment and not answer.comment_id:
            raise CourseError("nbgrader non ha dove tenere un commento per questo controllo.")
        tables.write_mark(db, answer, mark)
    return {answer.id: replace(answer, mark=mark).version for answer, mark in marks.items()}
