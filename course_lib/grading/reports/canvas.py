"""Marks in the form that Canvas's gradebook imports, and the names of its feedback files."""

from collections.abc import Sequence
from pathlib import Path

from course_lib.grading.assignment import Assignment
from course_lib.grading.intake.canvas import Export
from course_lib.grading.intake.submission import CANVAS, words_of
from course_lib.grading.reports.marks import as_text, write_csv
from course_lib.grading.reports.platforms import Upload, is_one_we_sent, typed_mark
from course_lib.grading.reports.rows import Row, State

FILE = "voti_canvas.csv"
ANONYMOUS = (
    "Canvas non importa voti finché il compito è anonimo: togli l'anonimato, scarica di nuovo le "
    "consegne e ripeti il comando. I voti dati a mano restano."
)


def feedback_name(row: Row) -> str:
    """Canvas reads the first two numbers in it as the user's and the attachment's."""
    receipt = row.receipt
    if receipt.platform != CANVAS or not receipt.attachment:
        return ""
    name = "".join(filter(str.isalpha, "".join(words_of(row.person.name)))) or "studente"
    name = name if row.person.number.isdigit() and not row.person.is_anonymous else "anon"
    return f"{name}_{row.person.number}_{receipt.attachment}_feedback.html"


def write_marks(
    folder: Path, assignment: Assignment, export: Export | None, rows: Sequence[Row]
) -> Upload:
    """Canvas has no place for the word "provisional", so only final marks go in."""
    upload, lines = Upload(FILE, "Canvas"), []
    header = export.header if export else ["Student", "ID", "Section", assignment.name]
    scale = export.maximum if export else assignment.maximum
    for row in rows:
        user, mark = row.person.number, row.out_of(scale)
        line = export.lines.get(user) if export else [row.person.name, user, "", ""]
        if row.receipt.platform == CANVAS and row.person.is_anonymous:
            upload.advice = ANONYMOUS
        elif row.receipt.platform != CANVAS or line is None:
            upload.absent.append(row)
        elif row.state is State.GRADED and not row.to_mark and typed_mark(line[-1]) != mark:
            sent = row.receipt.sent.setdefault(user, [])
            if line[-1] and not is_one_we_sent(typed_mark(line[-1]), sent):
                upload.typed.append(row)
                continue
            sent += [] if mark in sent else [mark or 0]
            lines.append([*map(as_text, line[:-1]), as_text(mark)])
    possible = ["Points Possible", *[""] * (len(header) - 2), as_text(scale)]
    write_csv(folder / FILE, [list(map(as_text, header)), possible, *lines])
    upload.written = len(lines)
    return upload
