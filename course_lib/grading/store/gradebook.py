"""One assignment's part of the gradebook, written a whole submission at a time."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from nbgrader.api import Gradebook
from sqlalchemy import Connection, String, Table, bindparam, delete, insert, select, update

from course_lib.grading.assignment import Assignment
from course_lib.grading.intake.submission import Receipt
from course_lib.grading.master import Master
from course_lib.grading.store import decisions
from course_lib.grading.store.records import (
    COMMENTS,
    GRADES,
    NOTEBOOKS,
    RECEIPTS,
    RESULTS,
    STUDENTS,
    SUBMISSIONS,
    NotebookResult,
    SubmissionOutcome,
    receipt_from,
    to_json,
)

NO_ANSWER = "Nessuna risposta."


@dataclass
class Graded:
    """What grading one submission leaves to be written down."""

    outcome: SubmissionOutcome
    results: dict[str, NotebookResult] = field(default_factory=dict)
    timestamp: datetime | None = None
    inherited: dict[str, dict[str, str]] = field(default_factory=dict)
    """The digests of the version that plain nbgrader graded before us, if it did."""
    replaces: str = ""
    """Why the work that this one replaced may be another person's."""


@dataclass
class StoredNotebook:
    id: str = ""
    flagged: bool = False
    late_penalty: float = 0
    grades: dict[str, Any] = field(default_factory=dict)
    comments: dict[str, str] = field(default_factory=dict)


@dataclass
class Stored:
    """All that the gradebook holds on one submission, but for its bulky `NotebookResult`s."""

    student: str
    receipt: Receipt
    outcome: SubmissionOutcome
    seconds_late: float | None
    notebooks: dict[str, StoredNotebook] = field(default_factory=dict)


class Book:
    def __init__(self, gradebook: Gradebook, assignment: Assignment) -> None:
        self.engine, self.assignment = gradebook.engine, assignment
        recorded = gradebook.find_assignment(assignment.name)
        self.assignment_id, self._due = recorded.id, recorded.duedate
        self._masters = {master.name: master for master in assignment.notebooks}
        notebooks = [notebook for notebook in recorded.notebooks if notebook.name in self._masters]
        self._notebook_ids = {notebook.name: notebook.id for notebook in notebooks}
        self.graded = {n.name: _ids(n.grade_cells + n.task_cells) for n in notebooks}
        self.commented = {n.name: _ids(n.solution_cells + n.task_cells) for n in notebooks}

    def receipts(self) -> dict[str, tuple[Receipt, SubmissionOutcome]]:
        with self.engine.connect() as db:
            return stored_receipts(db, self.assignment_id)

    def save_receipts(self, db: Connection, receipts: Mapping[str, Receipt]) -> None:
        ours = RECEIPTS.c.assignment_id == self.assignment_id
        known = set(db.scalars(select(RECEIPTS.c.student_id).where(ours)))
        rows = [{"student": student, "text": to_json(r)} for student, r in receipts.items()]
        student, text = bindparam("student", type_=String), bindparam("text", type_=String)
        if new := [row for row in rows if row["student"] not in known]:
            columns = {"assignment_id": self.assignment_id, "student_id": student, "receipt": text}
            db.execute(insert(RECEIPTS).values(columns), new)
        if old := [row for row in rows if row["student"] in known]:
            changing = update(RECEIPTS).where(ours, RECEIPTS.c.student_id == student)
            db.execute(changing.values(receipt=text), old)

    def save(self, student: str, graded: Graded) -> None:
        with self.engine.begin() as db:
            # A write comes first, so that Formgrader cannot change what is read below.
            receipt = update(RECEIPTS).filter_by(
                assignment_id=self.assignment_id, student_id=student
            )
            db.execute(receipt.values(outcome=to_json(graded.outcome)))
            if not graded.results:
                return
            submission = _row(db, SUBMISSIONS, assignment_id=self.assignment_id, student_id=student)
            if submission.timestamp != graded.timestamp:
                _update(db, SUBMISSIONS, submission.id, timestamp=graded.timestamp)
            for name in graded.results:
                key = {"notebook_id": self._notebook_ids[name], "assignment_id": submission.id}
                self._save_notebook(db, self._masters[name], _row(db, NOTEBOOKS, **key), graded)

    def _save_notebook(self, db: Connection, master: Master, notebook: Any, graded: Graded) -> None:
        result, earlier = graded.results[master.name], stored_result(db, notebook.id)
        earlier = replace(earlier, digests=earlier.digests or graded.inherited.get(master.name, {}))
        grades = _rows_for(db, GRADES, notebook.id, self.graded[master.name])
        comments = _rows_for(db, COMMENTS, notebook.id, self.commented[master.name])
        scores = []
        for cell, covered in master.marked_with.items():
            name, ids = cell.grade_id, (c.grade_id for c in covered if c.grade_id in comments)
            said = {key: text for key in ids if (text := comments[key].manual_comment)}
            is_pending = decisions.awaits_teacher(name, grades[name], said, earlier, result)
            score = {"auto_score": result.points[name], "needs_manual_grade": is_pending}
            scores.append({"row": grades[name].id, **score})
        remarks = [
            {"row": row.id, "auto_comment": remark}
            for key, row in comments.items()
            if (remark := NO_ANSWER if result.answers.get(key) == "" else None) != row.auto_comment
        ]
        for table, changes in [(GRADES, scores), (COMMENTS, remarks)]:
            if changes:
                db.execute(update(table).where(table.c.id == bindparam("row")), changes)
        is_news = result.digests != earlier.digests or graded.replaces in earlier.doubts
        if graded.replaces and result.held:  # the decision on the held mark settles this too
            result.questions |= dict.fromkeys(result.held, graded.replaces)
        elif graded.replaces and is_news:
            result.doubts.append(graded.replaces)
        flagged = decisions.is_flagged(bool(notebook.flagged), earlier, result)
        if flagged != bool(notebook.flagged):
            _update(db, NOTEBOOKS, notebook.id, flagged=flagged)
        db.execute(delete(RESULTS).filter_by(submitted_notebook_id=notebook.id))
        db.execute(
            insert(RESULTS), {"submitted_notebook_id": notebook.id, "result": to_json(result)}
        )

    def save_penalties(self, penalties: Mapping[str, float]) -> None:
        """By the id of a stored notebook."""
        with self.engine.begin() as db:
            for notebook, penalty in penalties.items():
                _update(db, NOTEBOOKS, notebook, late_submission_penalty=penalty or None)

    def stored(self) -> list[Stored]:
        """Every submission that has not been withdrawn, by student."""
        found = {
            student: Stored(student, receipt, outcome, receipt.lateness.seconds)
            for student, (receipt, outcome) in self.receipts().items()
            if not receipt.is_withdrawn
        }
        names = {key: name for name, key in self._notebook_ids.items()}
        cells = (*self.graded.values(), *self.commented.values())
        cell_names = {key: grade_id for ids in cells for grade_id, key in ids.items()}
        ours, joined = (
            SUBMISSIONS.c.assignment_id == self.assignment_id,
            NOTEBOOKS.join(SUBMISSIONS),
        )
        by_id: dict[str, StoredNotebook] = defaultdict(StoredNotebook)
        with self.engine.connect() as db:
            columns = (SUBMISSIONS.c[name] for name in ("student_id", "timestamp", "extension"))
            for row in db.execute(select(NOTEBOOKS, *columns).select_from(joined).where(ours)):
                if (stored := found.get(row.student_id)) and row.notebook_id in names:
                    penalty = row.late_submission_penalty or 0
                    by_id[row.id] = StoredNotebook(row.id, bool(row.flagged), penalty)
                    stored.notebooks[names[row.notebook_id]] = by_id[row.id]
                    if self._due and row.timestamp and not stored.receipt.lateness.has_extension:
                        due = self._due + row.extension if row.extension else self._due
                        stored.seconds_late = max((row.timestamp - due).total_seconds(), 0)
            for row in db.execute(select(GRADES).select_from(joined.join(GRADES)).where(ours)):
                by_id[row.notebook_id].grades[cell_names.get(row.cell_id, "")] = row
            said = select(COMMENTS).select_from(joined.join(COMMENTS))
            for row in db.execute(said.where(ours, COMMENTS.c.manual_comment != "")):
                by_id[row.notebook_id].comments[cell_names.get(row.cell_id, "")] = (
                    row.manual_comment
                )
        return sorted(found.values(), key=lambda stored: stored.student.casefold())

    def with_results(self, only: str = "") -> Iterator[tuple[Stored, dict[str, NotebookResult]]]:
        """One submission's results at a time, so that memory does not grow with the class."""
        everyone = [stored for stored in self.stored() if only in ("", stored.student)]
        with self.engine.connect() as db:
            for stored in everyone:
                yield (
                    stored,
                    {name: stored_result(db, n.id) for name, n in stored.notebooks.items()},
                )


_RESULT = select(RESULTS.c.result).where(RESULTS.c.submitted_notebook_id == bindparam("notebook"))


def stored_result(db: Connection, notebook: str) -> NotebookResult:
    return NotebookResult(**json.loads(db.scalar(_RESULT, {"notebook": notebook}) or "{}"))


def stored_receipts(
    db: Connection, assignment: str
) -> dict[str, tuple[Receipt, SubmissionOutcome]]:
    """By student. One whom `nbgrader db student remove` has taken out has none."""
    query = select(RECEIPTS).join(STUDENTS, STUDENTS.c.id == RECEIPTS.c.student_id)
    return {
        row.student_id: (receipt_from(row.receipt), SubmissionOutcome(**json.loads(row.outcome)))
        for row in db.execute(query.where(RECEIPTS.c.assignment_id == assignment))
    }


def _ids(cells: list[Any]) -> dict[str, str]:
    return {cell.name: cell.id for cell in cells}


def _row(db: Connection, table: Table, **key: str) -> Any:
    """Found, or added."""
    query = select(table).filter_by(**key)
    if (row := db.execute(query).first()) is None:
        db.execute(insert(table), key)
        row = db.execute(query).one()
    return row


def _rows_for(db: Connection, table: Table, notebook: str, cells: dict[str, str]) -> dict[str, Any]:
    """The notebook's row for each of these cells, by grade id; missing ones are added."""
    query = select(table).where(
        table.c.notebook_id == notebook, table.c.cell_id.in_(cells.values())
    )
    rows = {row.cell_id: row for row in db.execute(query)}
    if missing := [cell for cell in cells.values() if cell not in rows]:
        db.execute(insert(table), [{"cell_id": cell, "notebook_id": notebook} for cell in missing])
        rows = {row.cell_id: row for row in db.execute(query)}
    return {grade_id: rows[cell] for grade_id, cell in cells.items()}


def _update(db: Connection, table: Table, row_id: str, **values: Any) -> None:
    db.execute(update(table).where(table.c.id == row_id).values(**values))
