"""`nbgrader export`, with a group's mark given to its members and no 0 for ungraded work."""

import csv
from pathlib import Path
from typing import Any

from nbgrader.api import Gradebook
from nbgrader.plugins import CsvExportPlugin
from sqlalchemy import inspect

from course_lib.grading.intake.submission import Receipt
from course_lib.grading.store.gradebook import stored_receipts
from course_lib.grading.store.people import for_nbgrader, recipients
from course_lib.grading.store.records import RECEIPTS, Outcome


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
                stored = stored_receipts(gradebook.db.connection(), assignment.id)
                writer.writerows(_by_person(own, stored))


def _by_person(
    lines: list[dict[str, Any]], stored: dict[str, tuple[Receipt, Outcome]]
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
    return kept
