"""Marks in the form that Canvas's gradebook imports, and the names of its feedback files."""

import json
from collections.abc import Collection, Sequence
from pathlib import Path

from course_lib.grading.assignment import Assignment
from course_lib.grading.intake.canvas import GradebookExport
from course_lib.grading.intake.submission import CANVAS, words_of
from course_lib.grading.reports.marks import as_text, write_csv
from course_lib.grading.reports.platforms import Upload, is_one_we_sent, typed_mark
from course_lib.grading.reports.rows import GradingState, Row
from course_lib.grading.result_files import CANVAS_MARKS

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
    return f"{name}_{row.person.number}_{receipt.attachment}_feedback.ipynb"


def as_notebook(page: str) -> str:
    """Canvas hands a comment back under the name of the student's own file."""
    shown = {"output_type": "display_data", "metadata": {}, "data": {"text/html": _body(page)}}
    cell = {"cell_type": "code", "source": "# La correzione della tua consegna", "outputs": [shown]}
    cells: list[object] = [{**cell, "metadata": {}, "execution_count": None}]
    notebook = {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    return json.dumps(notebook, ensure_ascii=False)


def _body(page: str) -> str:
    return page.partition("<body>")[2].rpartition("</body>")[0]


def write_marks(
    folder: Path,
    assignment: Assignment,
    export: GradebookExport | None,
    rows: Sequence[Row],
    just_passed: Collection[str],
) -> Upload:
    """Canvas has no place for the word "provisional", so only final marks go in."""
    upload, lines = Upload(CANVAS_MARKS), []
    header = export.header if export else ["Student", "ID", "Section", assignment.name]
    scale = export.maximum if export else assignment.maximum
    for row in rows:
        user, mark = row.person.number, row.out_of(scale)
        line = export.lines.get(user) if export else [row.person.name, user, "", ""]
        if row.receipt.platform == CANVAS and row.person.is_anonymous:
            upload.advice = ANONYMOUS
        elif row.receipt.platform != CANVAS or line is None:
            if row.holder in just_passed:
                upload.leave_out(row.person.student, "Non corrispondono a uno studente di Canvas")
        elif row.state is GradingState.GRADED and not row.to_mark and typed_mark(line[-1]) != mark:
            sent = row.receipt.sent.setdefault(user, [])
            if line[-1] and not is_one_we_sent(typed_mark(line[-1]), sent):
                upload.leave_out(
                    row.person.student, "In Canvas hanno già un voto scritto a mano, che resta"
                )
                continue
            sent += [] if mark in sent else [mark or 0]
            lines.append([*map(as_text, line[:-1]), as_text(mark)])
    for row in (r for r in rows if r.receipt.platform == CANVAS and not r.receipt.attachment):
        upload.leave_out(
            row.person.student, "Senza un file consegnato Canvas non dà loro il commento"
        )
    upload.file += f", colonna «{header[-1]}»"
    possible = ["Points Possible", *[""] * (len(header) - 2), as_text(scale)]
    write_csv(folder / CANVAS_MARKS, [list(map(as_text, header)), possible, *lines])
    upload.written = len(lines)
    return upload
