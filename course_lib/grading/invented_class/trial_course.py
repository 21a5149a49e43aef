"""The demo's own course: the invented class's downloads, and an invented teacher's marks."""

import itertools
import json
import shutil
from collections.abc import Sequence
from pathlib import Path

from course_lib.grading.assignment import open_gradebook
from course_lib.grading.invented_class.downloads import write_moodle_download
from course_lib.grading.invented_class.notebooks import WRITTEN, written_by
from course_lib.grading.invented_class.people import EXERCISES, GAIN, Student
from course_lib.grading.reports.rows import Row
from course_lib.notebooks import build
from course_lib.notebooks.build import directory_of
from course_lib.notebooks.course import CONFIG_FILE, Course

SIZE_FILE = "studenti.txt"
EARLIER = "classe_precedente"


def size_of(trial: Course) -> int:
    """Of the class that is there already; 0 if none is."""
    path = trial.root / SIZE_FILE
    text = path.read_text("ascii", "replace").strip() if path.exists() else ""
    return int(text) if text.isdigit() else 0


def set_aside(trial: Course) -> Path | None:
    """Gives where the class that was there has gone, with whatever marks it was given."""
    if not (trial.root / "gradebook.db").exists():
        return None
    contents = [path for path in trial.root.iterdir() if not path.name.startswith(EARLIER)]
    places = (trial.root / f"{EARLIER}_{k}" for k in itertools.count(1))
    (place := next(path for path in places if not path.exists())).mkdir()
    for path in contents:
        path.rename(place / path.name)
    return place


def download_of(trial: Course, exercise: str) -> tuple[Path, Path]:
    """The zip and the worksheet."""
    ending = "" if exercise == GAIN else f"_{exercise[:2]}"
    return trial.root / f"consegne{ending}.zip", trial.root / f"foglio{ending}.csv"


def prepare(trial: Course, course: Course, students: Sequence[Student]) -> list[str]:
    """Gives the exercises that the class has answered: those whose solution `course` has."""
    names = [name for name in EXERCISES if course.solution(name).exists()]
    for name in names:
        trial.solution(name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(course.solution(name), trial.solution(name))
    shutil.copy(course.root / CONFIG_FILE, trial.root)
    (trial.root / SIZE_FILE).write_text(f"{len(students)}\n", "ascii")
    blanks = build.generate(trial)
    for name in names:
        solution = json.loads(trial.solution(name).read_bytes())
        write_moodle_download(*download_of(trial, name), name, students, blanks[name], solution)
    return names


def mark_written_answers(
    trial: Course, exercise: str, students: Sequence[Student], rows: Sequence[Row]
) -> None:
    """Those that nobody has marked yet."""
    solution = json.loads(trial.solution(exercise).read_bytes())
    authors = {student.matricola: student for student in students}
    with open_gradebook(directory_of(trial)) as gradebook:
        for row in (row for row in rows if row.to_mark and row.person.matricola in authors):
            grade = gradebook.find_grade(WRITTEN, exercise, exercise, row.holder)
            answer = written_by(authors[row.person.matricola], exercise, solution)
            grade.manual_score, grade.needs_manual_grade = answer.points, False
        gradebook.db.commit()
