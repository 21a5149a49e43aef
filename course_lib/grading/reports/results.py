"""The folder of results: every file in it, for all that is stored of one assignment."""

from collections.abc import Collection
from pathlib import Path

from course_lib.grading.intake.canvas import GradebookExport
from course_lib.grading.intake.moodle import Worksheet
from course_lib.grading.intake.submission import CANVAS, MOODLE
from course_lib.grading.reports import canvas, moodle
from course_lib.grading.reports.marks import write_marks
from course_lib.grading.reports.pages import write_class_page, write_student_pages
from course_lib.grading.reports.rows import Row, rows_of
from course_lib.grading.result_files import (
    ALWAYS_BESIDE_CLASS_PAGE,
    FEEDBACK_ZIP,
    MOODLE_WORKSHEET,
)
from course_lib.grading.similarity.signs import signs_in
from course_lib.grading.store.gradebook import Book

NEEDS_THE_WORKSHEET = (
    f"Per caricare {FEEDBACK_ZIP} in Moodle ripeti il comando con --foglio: senza, non so se i "
    "numeri delle cartelle sono di persone o di gruppi."
)

PlatformSheet = Worksheet | GradebookExport


def write_results(
    folder: Path, book: Book, sheet: PlatformSheet | None, just_passed: Collection[str]
) -> tuple[list[Row], list[str], list[str]]:
    """Gives the rows, the files beside the class page, and what the teacher should know."""
    assignment = book.assignment
    worksheet = sheet if isinstance(sheet, Worksheet) else None
    export = sheet if isinstance(sheet, GradebookExport) else None

    def in_zip(row: Row, page: str) -> tuple[str, str] | None:
        if name := canvas.feedback_name(row):
            return name, canvas.as_notebook(page)
        if name := moodle.feedback_name(row, worksheet):
            return name, page
        return None if sheet else (f"{row.person.student}.html", page)  # not another class's

    rows = write_student_pages(folder, assignment, rows_of(book), in_zip)
    write_marks(folder, rows)
    people = [(row.holder, row.person.student) for row in rows if row.is_graded]
    write_class_page(folder, assignment, rows, signs_in(book, people))
    uploads = [moodle.write_worksheet(folder, worksheet, rows, just_passed)] if worksheet else []
    if export or any(row.receipt.platform == CANVAS for row in rows):
        uploads.append(canvas.write_marks(folder, assignment, export, rows, just_passed))
    if uploads:
        with book.engine.begin() as db:  # the receipts now say which marks were sent
            book.save_receipts(db, {row.holder: row.receipt for row in rows})
    warnings = [warning for upload in uploads for warning in upload.warnings()]
    if not worksheet and (folder / MOODLE_WORKSHEET).exists():
        warnings.append(f"{MOODLE_WORKSHEET} non è stato aggiornato: per rifarlo serve --foglio.")
    if not worksheet and any(
        r.receipt.platform == MOODLE and not r.receipt.is_confirmed for r in rows
    ):
        warnings.append(NEEDS_THE_WORKSHEET)
    written = (f"{upload.file} (voti da caricare: {upload.written})" for upload in uploads)
    return rows, [*ALWAYS_BESIDE_CLASS_PAGE, *written], warnings
