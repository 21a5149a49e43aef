"""Answers, flags and rubrics as the gradebook has them, and how a mark is written there."""

import hashlib
import json
from collections.abc import Collection, Iterator
from dataclasses import asdict, dataclass
from typing import Any

from sqlalchemy import Connection, delete, func, select, update

from course_lib.checks.verdict import Verdict
from course_lib.grading.by_question.questions import Question
from course_lib.grading.by_question.rubric import Criterion, Mark, Rubric, as_found
from course_lib.grading.reports.rows import doubt_on, verdict_from
from course_lib.grading.store.gradebook import Book, stored_result
from course_lib.grading.store.records import (
    COMMENTS,
    GRADES,
    HAND_MARKS,
    NOTEBOOKS,
    RUBRICS,
    SUBMISSIONS,
    NotebookResult,
    get_record,
    put_record,
)


def version_of(*facts: object) -> str:
    """A change names the version that the teacher saw, and is refused if that has changed."""
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:16]


def criterion_version(criterion: Criterion) -> str:
    return version_of(asdict(criterion))


@dataclass(frozen=True, eq=False)
class Answer:
    """One submission's part of one question. `grade` is nbgrader's row."""

    question: Question
    student: str
    grade: Any
    result: NotebookResult
    mark: Mark
    comment_id: str
    """Of nbgrader's row. Empty for a test with no answer cell of its own."""
    other_comments: list[str]
    """Those that Formgrader put on the earlier cells of a question with several."""

    @property
    def id(self) -> str:
        return str(self.grade.id)

    @property
    def texts(self) -> list[tuple[str, str]]:
        """The cell type and the text of each cell that is not blank."""
        answers = self.result.answers
        return [(c.kind, text) for c in self.question.covered if (text := answers.get(c.grade_id))]

    @property
    def is_blank(self) -> bool:
        """Not so for a task, nor where only plain nbgrader has read the notebook."""
        known = any(cell.grade_id in self.result.answers for cell in self.question.covered)
        return known and not self.texts

    @property
    def may_be_elsewhere(self) -> bool:
        return self.is_blank and self.grade.auto_score is None

    @property
    def may_be_in_a_file(self) -> bool:
        return self.is_blank and self.question.cell.grade_id in self.result.questions

    @property
    def needs_notebook(self) -> bool:
        """Its own text is not enough to mark it."""
        is_asked = self.doubt or self.question.cell.grade_id in self.result.questions
        is_task = not (self.question.cell.is_answer or self.question.cell.is_test)
        return bool(
            is_asked or is_task or self.may_be_elsewhere or not (self.texts or self.is_blank)
        )

    @property
    def doubt(self) -> str:
        return doubt_on(self.question.cell.grade_id, self.grade, self.result)

    @property
    def verdicts(self) -> list[Verdict]:
        return list(map(verdict_from, self.result.verdicts.get(self.question.cell.grade_id, [])))

    @property
    def version(self) -> str:
        name, result = self.question.cell.grade_id, self.result
        work = [result.digests.get(cell.grade_id) for cell in self.question.covered]
        graded = self.grade.auto_score, result.maxima.get(name), result.questions.get(name)
        return version_of(work, graded, asdict(self.mark), self.other_comments)


@dataclass(frozen=True, eq=False)
class Flag:
    """A doubt about a whole notebook."""

    id: str
    student: str
    is_raised: bool
    points: float
    result: NotebookResult

    @property
    def version(self) -> str:
        return version_of(self.is_raised, self.result.doubts, self.result.digests)


def lock_for_writing(db: Connection) -> None:
    """SQLite locks at the first write: so nobody can change what is read after this."""
    db.execute(delete(RUBRICS).filter_by(id=""))


def read_rubric(db: Connection, book: Book, question: Question) -> Rubric:
    stored = get_record(db, RUBRICS, _cell_id(book, question))
    return question.rubric if stored is None else tuple(Criterion(**c) for c in stored)


def write_rubric(db: Connection, book: Book, question: Question, rubric: Rubric) -> None:
    put_record(db, RUBRICS, _cell_id(book, question), list(map(asdict, rubric)))


def read_answers(
    db: Connection, book: Book, question: Question, ids: Collection[str] | None = None
) -> Iterator[Answer]:
    """Those of these grades or notebooks, or everyone's."""
    rubric, commented = read_rubric(db, book, question), book.commented[question.master.name]
    cells = [commented[c.grade_id] for c in question.covered if c.grade_id in commented]
    wanted = [GRADES.c.cell_id == _cell_id(book, question)]
    wanted += [] if ids is None else [GRADES.c.id.in_(ids) | GRADES.c.notebook_id.in_(ids)]
    theirs = COMMENTS.c.notebook_id.in_(select(GRADES.c.notebook_id).where(*wanted))
    comments = {
        (row.notebook_id, row.cell_id): row
        for row in db.execute(select(COMMENTS).where(theirs, COMMENTS.c.cell_id.in_(cells)))
    }
    joined = GRADES.join(NOTEBOOKS).join(SUBMISSIONS)
    joined = joined.outerjoin(HAND_MARKS, HAND_MARKS.c.id == GRADES.c.id)
    query = select(GRADES, SUBMISSIONS.c.student_id, HAND_MARKS.c.record).select_from(joined)
    for grade in db.execute(query.where(*wanted)).all():
        rows = [row for cell in cells if (row := comments.get((grade.notebook_id, cell)))]
        *others, comment = [row.manual_comment or "" for row in rows] or [""]
        mark = Mark(**json.loads(grade.record or "{}"))
        yield Answer(
            question,
            grade.student_id,
            grade,
            stored_result(db, grade.notebook_id),
            as_found(mark, rubric, grade.manual_score, comment, bool(grade.needs_manual_grade)),
            rows[-1].id if rows else "",
            list(filter(None, others)),
        )


def write_mark(db: Connection, answer: Answer, mark: Mark) -> None:
    """In nbgrader's tables it is what Formgrader would have written."""
    score = {"manual_score": mark.score, "needs_manual_grade": mark.is_pending}
    db.execute(update(GRADES).filter_by(id=answer.id), score)
    db.execute(
        update(COMMENTS).filter_by(id=answer.comment_id), {"manual_comment": mark.comment or None}
    )
    put_record(db, HAND_MARKS, answer.id, asdict(mark))


def read_flag(db: Connection, notebook: str) -> Flag | None:
    columns = NOTEBOOKS.c.flagged, SUBMISSIONS.c.student_id
    query = select(*columns).select_from(NOTEBOOKS.join(SUBMISSIONS))
    row = db.execute(query.where(NOTEBOOKS.c.id == notebook)).first()
    if row is None:
        return None
    score = func.sum(func.coalesce(GRADES.c.manual_score, GRADES.c.auto_score))
    points = db.scalar(select(score).where(GRADES.c.notebook_id == notebook)) or 0
    return Flag(notebook, row.student_id, bool(row.flagged), points, stored_result(db, notebook))


def student_of(db: Connection, key: str) -> str | None:
    """From the id of a grade or of a notebook."""
    notebook = db.scalar(select(GRADES.c.notebook_id).filter_by(id=key)) or key
    return flag.student if (flag := read_flag(db, notebook)) else None


def write_flag(db: Connection, notebook: str, is_raised: bool) -> None:
    db.execute(update(NOTEBOOKS).filter_by(id=notebook), {"flagged": is_raised})


def _cell_id(book: Book, question: Question) -> str:
    return book.graded[question.master.name][question.cell.grade_id]
