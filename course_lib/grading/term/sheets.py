"""The register as CSV, for scripts, and as a spreadsheet, for people."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font, PatternFill

from course_lib.grading.reports.marks import Value, as_text, put, write_csv, write_workbook
from course_lib.grading.term.register import TermRegister
from course_lib.grading.term.standing import MarkState, Standing
from course_lib.grading.term.wording import RULES, SIGNS
from course_lib.grading.term.work import WorkState

WHO = {"nome": 26, "matricola": 11, "email": 32}
UNSETTLED = [state for state in WorkState if state is not WorkState.GRADED]
AFTER_THE_POINTS = {
    "trentesimi": 12,
    "stato": 17,
    "provvisorio": 13,
    **dict.fromkeys(map(str, UNSETTLED), 24),
    "in_ritardo": 24,
    "studente": 28,
    "note": 60,
}
"""With their widths. Those from `non_consegnato` to `in_ritardo` hold the names of exercises."""
COLOURS = {
    WorkState.MISSING: "E7E6E6",
    WorkState.NOT_GRADED: "F8D7CC",
    WorkState.TO_REVIEW: "FFF2CC",
    WorkState.TO_MARK: "DDEBF7",
    WorkState.AWAITED: "E9DDF3",
    WorkState.EXCUSED: "E2EFDA",
    MarkState.PROVISIONAL: "DDEBF7",
    MarkState.UNMATCHED: "FFF2CC",
    MarkState.ABSENT: "E7E6E6",
}
FILLS = {state: PatternFill("solid", fgColor=colour) for state, colour in COLOURS.items()}
BOLD, CENTRED = Font(name="Calibri", bold=True), Alignment(horizontal="center")
LEFT_OUT = Font(name="Calibri", italic=True, color="767676")


def _header(register: TermRegister) -> list[str]:
    return [*WHO, *(exercise.name for exercise in register.exercises), *AFTER_THE_POINTS]


def _values(standing: Standing) -> list[Value]:
    person, works = standing.person, standing.works
    return [
        person.name,
        person.matricola,
        person.email,
        *(work.points for work in works.values()),
        standing.thirtieths,
        standing.state.value,
        standing.provisional,
        *("; ".join(name for name in works if works[name].state is state) for state in UNSETTLED),
        "; ".join(name for name in works if works[name].is_late),
        person.student,
        "; ".join(standing.notes),
    ]


def write_register_csv(path: Path, register: TermRegister) -> None:
    lines: list[Sequence[Value]] = [_header(register), *map(_values, register.standings)]
    write_csv(path, ([as_text(value) for value in line] for line in lines))


def write_register_xlsx(path: Path, register: TermRegister) -> None:
    workbook = Workbook()
    workbook.active.title = "Registro"
    _fill_register(workbook.active, register)
    _fill_key(workbook.create_sheet("Come si legge"), register)
    write_workbook(path, workbook)


def _fill_register(sheet: Any, register: TermRegister) -> None:
    first, names = len(WHO), [exercise.name for exercise in register.exercises]
    mark = first + len(names)
    # A whole term's names would push the mark off the screen, unless they are set upright.
    is_upright = sum(map(len, names)) > 60
    widths = [10 if is_upright else max(len(name) + 4, 11) for name in names]
    _put_header(sheet, _header(register), [*WHO.values(), *widths, *AFTER_THE_POINTS.values()])
    for cell in sheet[1][first : mark + 3]:
        rotation = 90 if is_upright and cell.column <= mark else 0
        cell.alignment = Alignment(horizontal="center", text_rotation=rotation)
    for cell, exercise in zip(sheet[1][first:mark], register.exercises, strict=True):
        cell.font = BOLD if exercise.counts else LEFT_OUT
    if is_upright:
        sheet.row_dimensions[1].height = 7 * max(map(len, names)) + 10
    for number, standing in enumerate(register.standings, start=2):
        values = (None if value == "" else value for value in _values(standing))
        cells = [put(sheet, number, column, v) for column, v in enumerate(values, start=1)]
        for cell in cells[first : mark + 3]:
            cell.alignment = CENTRED
        for cell, work in zip(cells[first:mark], standing.works.values(), strict=True):
            if work.state in SIGNS:
                cell.fill = FILLS[work.state]
                if work.points is None:
                    cell.value = SIGNS[work.state].sign
                else:
                    cell.number_format = f'General" {SIGNS[work.state].sign}"'
        cells[mark].font = BOLD
        cells[mark].number_format = cells[mark + 2].number_format = "0.00"
        if standing.state in FILLS:
            cells[mark + 1].fill = FILLS[standing.state]
    sheet.freeze_panes, sheet.auto_filter.ref = "B2", sheet.dimensions
    sheet.print_title_rows = "1:1"
    sheet.print_area = f"A1:{sheet.cell(sheet.max_row, mark + 3).coordinate}"


def _fill_key(sheet: Any, register: TermRegister) -> None:
    _put_header(
        sheet, ["esercizio", "massimo", "peso", "consegne", "nel voto"], [28, 10, 8, 11, 44]
    )
    lines: list[Sequence[Value]] = [
        *((e.name, e.maximum, e.weight, e.handed_in, e.role.value) for e in register.exercises),
        (),
        *SIGNS.values(),
        (),
        *([rule] for rule in RULES),
    ]
    for number, line in enumerate(lines, start=2):
        for column, value in enumerate(line, start=1):
            put(sheet, number, column, value).alignment = Alignment(horizontal="left")
    for number, state in enumerate(SIGNS, start=len(register.exercises) + 3):
        sheet.cell(number, 1).fill = FILLS[state]


def _put_header(sheet: Any, names: Sequence[str], widths: Sequence[int]) -> None:
    for column, (name, width) in enumerate(zip(names, widths, strict=True), start=1):
        cell = put(sheet, 1, column, name)
        cell.font, sheet.column_dimensions[cell.column_letter].width = BOLD, width
    sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0
    sheet.sheet_properties.pageSetUpPr.fitToPage = True
