"""Adding, editing and removing a criterion, with every mark that follows from it."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from course_lib.grading.by_question import actions, tables
from course_lib.grading.by_question.changes import Done, Request, Stale, writing
from course_lib.grading.by_question.questions import Question
from course_lib.grading.by_question.rubric import Criterion, Mark, Rubric, following
from course_lib.grading.store.store import Store

ITEM = "questa voce della griglia"


def edit_rubric(store: Store, question: Question, request: Request) -> Done:
    """A request that names no criterion adds one."""
    with store.book.engine.connect() as db:
        rubric = tables.read_rubric(db, store.book, question)
    old = next((c for c in rubric if c.id == request.criterion), None)
    if request.criterion and (
        not old or tables.criterion_version(old) != request.rubric.get(old.id)
    ):
        raise Stale(ITEM)
    new = None
    if request.action != "remove":
        blank = old or Criterion(actions.new_id(), "", is_expected=request.is_expected)
        fields = request.text, request.points, request.if_missing
        new = actions.filled_in(blank, *fields, most=question.cell.points)
    return _replace_criterion(store, question, old, new, len(rubric))


def _replace_criterion(
    store: Store,
    question: Question,
    old: Criterion | None,
    new: Criterion | None,
    place: int,
    undoing: Mapping[str, tuple[Mark, Mark]] | None = None,
) -> Done:
    """`new` takes the place of `old`, or else this `place`.

    `undoing` has marks before and after the opposite change. One untouched since goes back exactly.
    """
    with writing(store) as db:
        before = tables.read_rubric(db, store.book, question)
        if old and old not in before:
            raise Stale(ITEM)
        place, others = before.index(old) if old else place, [c for c in before if c != old]
        rubric, changed = (*others[:place], *filter(None, [new]), *others[place:]), {}
        for answer in tables.read_answers(db, store.book, question):
            mark = answer.mark
            if new and not old and undoing is None:
                mark = _still_full(mark, before, new)
            mark = following(mark, before, rubric, question.cell.points, answer.grade.auto_score)
            earlier, left = (undoing or {}).get(answer.id, (mark, None))
            if left == answer.mark and (earlier.score, earlier.said) == (mark.score, mark.said):
                mark = earlier
            if mark != answer.mark:
                tables.write_mark(db, answer, mark)
                changed[answer.id] = answer.mark, mark
        tables.write_rubric(db, store.book, question, rubric)
    undo = partial(_replace_criterion, store, question, new, old, place, changed)
    return Done({}, undo, len(changed))


def _still_full(mark: Mark, rubric: Rubric, added: Criterion) -> Mark:
    """An answer that met every criterion must not lose points on one that nobody has judged."""
    shares = {mark.ticks.get(c.id) for c in rubric if c.is_expected}
    is_full = added.is_expected and shares == {1}
    return replace(mark, ticks={**mark.ticks, added.id: 1}) if is_full else mark
