"""The marks as CSV, for scripts, and as a spreadsheet, for people."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font, PatternFill

from course_lib.grading.reports.rows import GradingState, Row
from course_lib.grading.result_files import MARKS_CSV, MARKS_XLSX
from course_lib.grading.store.folders import write_whole

Value = str | float | None

COLUMNS = {
    "studente": 28,
    "stato": 15,
    "punti": 8,
    "massimo": 10,
    "trentesimi": 11,
    "da_valutare_a_mano": 21,
    "nome": 24,
    "problemi": 50,
    "riparazioni": 50,
    "matricola": 11,
    "email": 28,
    "gruppo": 14,
    "ritardo": 24,
    "penalita": 10,
}
UNDER_ITS_HEADER = Alignment(horizontal="left", vertical="top", wrap_text=True)
FILLS = {GradingState.TO_REVIEW: "FFF2CC", GradingState.NOT_GRADED: "F8D7CC"}


def _values(row: Row) -> list[Value]:
    return [
        row.person.student,
        row.state.value,
        row.points,
        row.maximum,
        row.thirtieths,
        row.to_mark if row.is_graded else None,
        row.person.name,
        "; ".join(row.problems),
        "; ".join(row.repairs),
        row.person.matricola,
        row.person.email,
        row.group,
        row.lateness,
        row.late_penalty or None,
    ]


def write_csv(path: Path, lines: Iterable[Sequence[str]]) -> None:
    csv.writer(text := io.StringIO(newline="")).writerows(lines)
    write_whole(path, text.getvalue().encode())


def as_text(value: Value) -> str:
    """A spreadsheet that opens a CSV runs a cell that starts like a formula."""
    if not isinstance(value, str):
        return "" if value is None else f"{value:g}"
    is_formula = re.match(r"\s*[=+@-]", value) and not re.fullmatch(r"[+-][\d.,]*", value)
    return f"'{value}" if is_formula else value


def put(sheet: Any, row: int, column: int, value: Value) -> Any:
    """Gives the cell. Text stays text, even if it reads like a formula."""
    cell = sheet.cell(row, column)
    if isinstance(value, str):
        cell.value, cell.data_type = re.sub(r"[\x00-\x1f\ufffe\uffff]", " ", value), "s"
    else:
        cell.value = value
    return cell


def write_workbook(path: Path, workbook: Workbook) -> None:
    workbook.save(content := io.BytesIO())
    write_whole(path, content.getvalue())


def write_marks(folder: Path, rows: Sequence[Row]) -> None:
    lines = (list(map(as_text, _values(row))) for row in rows)
    write_csv(folder / MARKS_CSV, [list(COLUMNS), *lines])
    workbook = Workbook()
    sheet = workbook.active
    sheet.title = "Voti"
    titles = next(([item.title for item in row.items] for row in rows if row.items), [])
    sheet.append(
        [*(name.replace("_", " ").replace("penalita", "penalità") for name in COLUMNS), *titles]
    )
    for number, row in enumerate(rows, start=2):
        values = [*_values(row), *(item.points for item in row.items)]
        for column, value in enumerate(values, start=1):
            put(sheet, number, column, value).alignment = UNDER_ITS_HEADER
        if row.state in FILLS:
            sheet.cell(number, 2).fill = PatternFill("solid", fgColor=FILLS[row.state])
    widths = [*COLUMNS.values(), *(max(10, min(len(title) + 4, 30)) for title in titles)]
    for cell, width in zip(sheet[1], widths, strict=True):
        cell.font, cell.alignment = Font(name="Calibri", bold=True), UNDER_ITS_HEADER
        sheet.column_dimensions[cell.column_letter].width = width + 2
    sheet.freeze_panes, sheet.auto_filter.ref = "B2", sheet.dimensions
    write_workbook(folder / MARKS_XLSX, workbook)
