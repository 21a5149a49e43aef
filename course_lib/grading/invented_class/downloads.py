"""The zip and the worksheet that Moodle would give for the invented class."""

import csv
import zipfile
from collections.abc import Sequence
from datetime import datetime, timedelta
from pathlib import Path

from course_lib.grading.intake.moodle import MONTHS
from course_lib.grading.invented_class.notebooks import Notebook, files_of
from course_lib.grading.invented_class.people import EXERCISES, Student

FIRST_DUE_DATE = datetime(2026, 10, 11, 23, 59)
HEADER = (
    *("Identificativo", "Nome", "Indirizzo email", "Codice identificativo", "Stato"),
    *("Valutazione", "Valutazione massima", "La valutazione può essere cambiata"),
    *("Ultima modifica (consegna)", "Ultima modifica (valutazione)", "Commenti"),
)
HOURS_LATE = 9


def write_moodle_download(
    archive: Path,
    worksheet: Path,
    exercise: str,
    students: Sequence[Student],
    blank: Notebook,
    solution: Notebook,
) -> None:
    with zipfile.ZipFile(archive, "w") as download:
        for student in (student for student in students if exercise not in student.skips):
            name, moment = student.name.replace("'", ""), _moment(student, exercise)
            folder = f"{name}_{student.participant(exercise)}_assignsubmission_file"
            for file, content in files_of(student, exercise, blank, solution).items():
                member = zipfile.ZipInfo(f"{folder}/{file}", moment.timetuple()[:6])
                download.writestr(member, content, zipfile.ZIP_DEFLATED)
    with worksheet.open("w", encoding="utf-8-sig", newline="") as sheet:
        csv.writer(sheet).writerows([HEADER, *(_line(student, exercise) for student in students)])


def _moment(student: Student, exercise: str) -> datetime:
    due = FIRST_DUE_DATE + timedelta(weeks=EXERCISES.index(exercise))
    is_late = exercise in student.late_in
    return due + timedelta(hours=HOURS_LATE if is_late else -1 - student.place % 60)


def _line(student: Student, exercise: str) -> list[str]:
    moment = _moment(student, exercise)
    status = "Consegnato per la valutazione"
    handed_in = f"{moment.day} {MONTHS.split()[moment.month - 1]} {moment:%Y, %H:%M}"
    if exercise in student.skips:
        status, handed_in = "Nessuna consegna - Consegna in ritardo da: 2 giorni", "-"
    elif exercise in student.late_in:
        status += f" - {HOURS_LATE} ore in ritardo"
    who = [f"Partecipante{student.participant(exercise)}", student.name, student.email]
    return [*who, student.matricola, f"{status} -  - ", "", "30,00", "Sì", handed_in, "-", ""]
