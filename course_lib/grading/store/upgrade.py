"""Brings into today's tables what format 1, or plain nbgrader, left in a gradebook."""

import json
import re
from typing import Any

from nbgrader.api import Gradebook, SubmittedAssignment
from sqlalchemy import delete, exists, insert, select

from course_lib.grading.intake.submission import Person, Receipt
from course_lib.grading.store.people import moodle_alias
from course_lib.grading.store.records import (
    ALIASES,
    OUR_TABLES,
    RECEIPTS,
    RESULTS,
    NotebookResult,
    SubmissionOutcome,
    to_json,
)

NOT_RUN_AGAIN = (
    "corretta da nbgrader o da una versione precedente: per rieseguirla va passata di nuovo"
)


def upgrade(gradebook: Gradebook) -> None:
    """Comes before the assignment is generated again, while the gradebook has the old scale."""
    OUR_TABLES.create_all(gradebook.engine)
    has_receipt = exists().where(
        RECEIPTS.c.assignment_id == SubmittedAssignment.assignment_id,
        RECEIPTS.c.student_id == SubmittedAssignment.student_id,
    )
    for submission in gradebook.db.query(SubmittedAssignment).filter(~has_receipt).all():
        _upgrade_submission(gradebook.db, submission)
    gradebook.db.commit()


def _upgrade_submission(db: Any, submission: Any) -> None:
    student, was_ours = submission.student, False
    for notebook in submission.notebooks:
        same = RESULTS.c.submitted_notebook_id == notebook.id
        old = json.loads(db.scalar(select(RESULTS.c.result).where(same)) or "{}")
        was_ours |= bool(old)
        db.execute(delete(RESULTS).where(same))
        result = to_json(_upgraded(old, notebook))
        db.execute(insert(RESULTS), {"submitted_notebook_id": notebook.id, "result": result})
    owner = Person(student.id, student=student.id)
    # Format 1 kept the platform's number nowhere but in the id.
    if was_ours and (numbered := re.fullmatch(r"(.+)_(\d+|assignsubmission_file)", student.id)):
        owner.name, owner.number = numbered[1], numbered[2] if numbered[2].isdigit() else ""
        _add_alias(db, moodle_alias(submission.name, owner), student.id)
    if was_ours and student.id.endswith(f" - {submission.name}"):  # a file from Classroom
        _add_alias(db, f"label/{student.id.rpartition(' - ')[0]}", student.id)
    row = {"assignment_id": submission.assignment_id, "student_id": student.id}
    receipt, outcome = Receipt(owner, dates_decide=True), SubmissionOutcome(notes=[NOT_RUN_AGAIN])
    db.execute(insert(RECEIPTS), {**row, "receipt": to_json(receipt), "outcome": to_json(outcome)})


def _add_alias(db: Any, alias: str, student: str) -> None:
    db.execute(delete(ALIASES).filter_by(alias=alias))
    db.execute(insert(ALIASES), {"alias": alias, "student_id": student})


def _upgraded(old: dict[str, Any], notebook: Any) -> NotebookResult:
    grades = notebook.grades
    kept = {name: old[name] for name in ("verdicts", "answers", "digests", "notes") if name in old}
    result = NotebookResult(
        points={grade.name: grade.auto_score for grade in grades},
        maxima={grade.name: grade.max_score for grade in grades},
        **kept,
    )
    # There, a doubt was the whole notebook's, and a hand mark on any of its tests settled it.
    tests = [grade for grade in grades if grade.name in result.verdicts] or grades
    if old.get("doubts") and all(grade.manual_score is None for grade in tests):
        for grade in (grade for grade in tests if grade.auto_score != grade.max_score):
            result.questions[grade.name], grade.needs_manual_grade = "; ".join(old["doubts"]), True
    return result
