"""The teacher's changes: each is one transaction, is refused if stale, and can be undone."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace
from functools import partial

from sqlalchemy import Connection

from course_lib.errors import CourseError
from course_lib.grading.by_question import actions, tables
from course_lib.grading.by_question.questions import Question
from course_lib.grading.by_question.rubric import (
    Criterion,
    Mark,
    Rubric,
    paragraphs_of,
    score_of,
    worked_out,
)
from course_lib.grading.by_question.tables import Answer, version_of
from course_lib.grading.reports.rows import SCALE_CHANGED
from course_lib.grading.store.store import Store

Versions = Mapping[str, str]


class Stale(CourseError):
    def __init__(self, what: str = "questa risposta, o la sua valutazione,") -> None:
        super().__init__(
            f"Non ho salvato: nel frattempo {what} è cambiata, in un'altra finestra o con una "
            "nuova correzione. Ora vedi quella attuale."
        )


@dataclass(frozen=True)
class Request:
    """`seen` has the answers that it is about; `about` names a criterion, or another answer."""

    action: str
    seen: Versions = field(default_factory=dict)
    about: str = ""
    text: str = ""
    points: str = ""
    if_missing: str = ""


@dataclass(frozen=True)
class Done:
    question: Question | None
    """None for a flag."""
    versions: Versions
    """Of the answers, or the flag, as it left them. Empty for a change of rubric."""
    undo: Callable[[], "Done"] | None = None
    followed: int = 0
    """How many marks a change of rubric has rewritten."""


def criterion_version(criterion: Criterion) -> str:
    return version_of(asdict(criterion))


def carry_out(store: Store, question: Question | None, request: Request) -> Done:
    """With no question, the request is about a flag."""
    if question is None:
        if request.action not in ("confirm", "clear") or len(request.seen) != 1:
            raise CourseError("Questo dubbio riguarda l'intera consegna: puoi solo accettarla.")
        return _set_flag(store, request.seen, is_raised=request.action == "clear")
    if request.action in ("edit", "remove"):
        return _edit_rubric(store, question, request)
    return _mark_answers(store, question, request)


def _mark_answers(store: Store, question: Question, request: Request) -> Done:
    with _writing(store) as db:
        answers = _as_seen(db, store, question, request.seen)
        rubric, marks = tables.read_rubric(db, store.book, question), {}
        for answer in answers:
            if answer.result.maxima.get(question.cell.grade_id) != question.cell.points:
                raise CourseError(f"Non ho salvato: {SCALE_CHANGED}.")
            mark, rubric = _decided(db, store, answer, rubric, request)
            if mark.comment and not answer.comment_id:
                raise CourseError("nbgrader non ha dove tenere un commento per questo controllo.")
            marks[answer] = mark
        added = set(rubric) - set(tables.read_rubric(db, store.book, question))
        tables.write_rubric(db, store.book, question, rubric)
        for answer, mark in marks.items():
            tables.write_mark(db, answer, mark)
    left = {answer.id: replace(answer, mark=mark).version for answer, mark in marks.items()}
    before = {answer.id: answer.mark for answer in marks}
    return Done(question, left, partial(_put_back, store, question, left, before, rubric, added))


def _put_back(
    store: Store,
    question: Question,
    left: Versions,
    before: Mapping[str, Mark],
    rubric_then: Rubric,
    added: set[Criterion],
) -> Done:
    """A comment that the change had `added` goes too, unless another answer has it by now."""
    with _writing(store) as db:
        rubric, now = tables.read_rubric(db, store.book, question), {}
        for answer in _as_seen(db, store, question, left):
            mark = _following(answer, before[answer.id], rubric_then, rubric)
            tables.write_mark(db, answer, mark)
            now[answer.id] = replace(answer, mark=mark).version
        if added:
            answers = tables.read_answers(db, store.book, question)
            used = {key for answer in answers for key in answer.mark.ticks}
            kept = tuple(c for c in rubric if c not in added or c.id in used)
            tables.write_rubric(db, store.book, question, kept)
    return Done(question, now)


def _decided(
    db: Connection, store: Store, answer: Answer, rubric: Rubric, request: Request
) -> tuple[Mark, Rubric]:
    question, mark, automatic = answer.question, answer.mark, answer.grade.auto_score
    maximum, is_about_score = question.cell.points, True
    match request.action:
        case "tick":
            if (criterion := next((c for c in rubric if c.id == request.about), None)) is None:
                raise Stale("la griglia")
            mark = actions.ticked(mark, rubric, criterion, automatic)
            is_about_score = bool(criterion.points)
        case "full":
            mark = actions.full(mark, rubric, maximum)
        case "zero":
            mark = actions.zero(mark, rubric)
        case "points":
            mark = actions.with_points(mark, rubric, request.text, maximum)
        case "like":
            others = tables.read_answers(db, store.book, question, [request.about])
            if (other := next(others, None)) is None or other.mark.score is None:
                raise CourseError("Non c'è ancora un voto da ripetere per questa domanda.")
            mark = actions.like(mark, other.mark)
        case "clear":
            mark = actions.cleared(mark)
        case "confirm":
            if mark.score is None and automatic is None:
                raise CourseError("Qui non c'è ancora un punteggio da confermare.")
            return replace(mark, is_pending=False), rubric
        case "comment":
            criterion = actions.comment_saying(request.text, rubric)
            rubric += () if criterion in rubric else (criterion,)
            if criterion.id not in mark.ticks:
                mark = actions.ticked(mark, rubric, criterion, automatic)
            is_about_score = bool(criterion.points)
        case "rewrite":
            return replace(mark, comment=actions.text_in(request.text, may_be_empty=True)), rubric
        case _:
            raise CourseError("Non conosco questa operazione: ricarica la pagina.")
    mark = worked_out(mark, rubric, maximum, automatic)
    if is_about_score:
        is_asked = automatic is None or question.cell.grade_id in answer.result.questions
        mark = replace(mark, is_pending=mark.score is None and is_asked)
    return mark, rubric


def _edit_rubric(store: Store, question: Question, request: Request) -> Done:
    """Edits or deletes the criterion in `seen`. With none, adds one of the kind in `about`."""
    with store.book.engine.connect() as db:
        rubric = tables.read_rubric(db, store.book, question)
    old = next((c for c in rubric if request.seen == {c.id: criterion_version(c)}), None)
    if request.seen and old is None:
        raise Stale("questa voce della griglia")
    key, is_expected = (
        (old.id, old.is_expected) if old else (actions.new_id(), request.about == "expected")
    )
    fields = request.text, request.points, request.if_missing, question.cell.points
    new = None if request.action == "remove" else actions.criterion_from(key, is_expected, *fields)
    return _swap(store, question, old, new, len(rubric), {})


def _swap(
    store: Store,
    question: Question,
    old: Criterion | None,
    new: Criterion | None,
    place: int,
    undoing: Mapping[str, tuple[Mark, Mark]],
) -> Done:
    """`new` takes the place of `old`, or else this `place`; every mark follows.

    `undoing` has marks before and after the opposite swap. One untouched since goes back exactly.
    """
    with _writing(store) as db:
        before = tables.read_rubric(db, store.book, question)
        if old and old not in before:
            raise Stale("questa voce della griglia")
        place, others = before.index(old) if old else place, [c for c in before if c != old]
        rubric, changed = (*others[:place], *filter(None, [new]), *others[place:]), {}
        for answer in tables.read_answers(db, store.book, question):
            mark = _following(answer, answer.mark, before, rubric)
            earlier, left = undoing.get(answer.id, (mark, None))
            if left == answer.mark and (earlier.score, earlier.said) == (mark.score, mark.said):
                mark = earlier
            if mark != answer.mark:
                tables.write_mark(db, answer, mark)
                changed[answer.id] = answer.mark, mark
        tables.write_rubric(db, store.book, question, rubric)
    undo = partial(_swap, store, question, new, old, place, changed)
    return Done(question, {}, undo, len(changed))


def _following(answer: Answer, mark: Mark, before: Rubric, rubric: Rubric) -> Mark:
    """The mark under the new rubric: untouched, unless the change bears on it."""
    scale = answer.question.cell.points, answer.grade.auto_score
    was, now = ((score_of(mark, r, *scale), paragraphs_of(mark, r)) for r in (before, rubric))
    return mark if was == now else worked_out(mark, rubric, *scale)


def _set_flag(store: Store, seen: Versions, is_raised: bool) -> Done:
    with _writing(store) as db:
        [(notebook, version)] = seen.items()
        if (flag := tables.read_flag(db, notebook)) is None or flag.version != version:
            raise Stale("questa consegna")
        tables.write_flag(db, notebook, is_raised)
    now = {notebook: replace(flag, is_raised=is_raised).version}
    return Done(None, now, partial(_set_flag, store, now, flag.is_raised))


def _as_seen(db: Connection, store: Store, question: Question, seen: Versions) -> list[Answer]:
    answers = list(tables.read_answers(db, store.book, question, list(seen)))
    if {answer.id: answer.version for answer in answers} != seen:
        raise Stale
    return answers


@contextmanager
def _writing(store: Store) -> Iterator[Connection]:
    with store.book.engine.begin() as db:
        tables.lock_for_writing(db)
        yield db
    if store.late_policy.has_penalty:  # it depends on the score
        store.late_policy.apply(store.book)
