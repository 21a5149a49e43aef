"""`nbgrader export`: a group's mark goes to its members, and an undecided one to nobody."""

import csv
from collections import Counter
from pathlib import Path
from typing import Any

from nbgrader.api import Assignment, Gradebook
from nbgrader.plugins import CsvExportPlugin
from sqlalchemy import Connection, inspect

from course_lib.grading.intake.submission import Receipt
from course_lib.grading.store.decisions import is_in_doubt
from course_lib.grading.store.gradebook import stored_receipts, stored_result
from course_lib.grading.store.people import for_nbgrader, recipients
from course_lib.grading.store.records import RECEIPTS, SubmissionOutcome

NO_SCORE = {"score": ""}


class Export(CsvExportPlugin):
    def export(self, gradebook: Gradebook) -> None:
        super().export(gradebook)
        if not inspect(gradebook.engine).has_table(RECEIPTS.name):
            return
        path = Path(self.to or "grades.csv")
        with path.open(newline="") as file:
            table = csv.DictReader(file)
            header, lines = table.fieldnames or [], list(table)
        with path.open("w", newline="") as file:
            writer = csv.DictWriter(file, header, extrasaction="ignore", lineterminator="\n")
            writer.writeheader()
            for assignment in gradebook.assignments:
                own = [line for line in lines if line["assignment"] == assignment.name]
                db = gradebook.db.connection()
                settled = _students_with_nothing_pending(db, assignment)
                own = [line if line["student_id"] in settled else line | NO_SCORE for line in own]
                writer.writerows(_by_person(own, stored_receipts(db, assignment.id)))


def _students_with_nothing_pending(db: Connection, assignment: Assignment) -> set[str]:
    """Those who have handed in, and whose work awaits no decision."""

    def awaits(notebook: Any) -> bool:
        result = stored_result(db, notebook.id)
        return notebook.flagged or any(is_in_doubt(g.name, g, result) for g in notebook.grades)

    return {s.student_id for s in assignment.submissions if not any(map(awaits, s.notebooks))}


def _by_person(
    lines: list[dict[str, Any]], stored: dict[str, tuple[Receipt, SubmissionOutcome]]
) -> list[dict[str, Any]]:
    receipts = {student: receipt for student, (receipt, _) in stored.items()}
    refused = {student for student, (_, outcome) in stored.items() if outcome.refusals}
    people = recipients(receipts)
    members = {member.student for receipt in receipts.values() for member in receipt.members}
    kept = []
    for line in (line for line in lines if line["student_id"] not in refused):
        holder = line["student_id"]
        if holder not in receipts:
            kept += [] if holder in members else [line]
        for person in people.get(holder, ()):
            names = {"student_id": person.student, **for_nbgrader(person)}
            kept.append(line if person.student == holder else {**line, **names})
    lines_for = Counter(line["student_id"] for line in kept)  # two, for a member of two groups
    return [line | NO_SCORE if lines_for[line["student_id"]] > 1 else line for line in kept]
