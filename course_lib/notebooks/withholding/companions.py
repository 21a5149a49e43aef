"""The files that go with an exercise: handing them out, and taking back those that give it away."""

import filecmp
import itertools
import shutil
from dataclasses import dataclass
from pathlib import Path

from course_lib.notebooks.course import Course
from course_lib.notebooks.withholding import leaks
from course_lib.notebooks.withholding.file_text import read_text

SET_ASIDE = "ritirati"


@dataclass(frozen=True)
class Misplaced:
    """A file in `exercises/` that students must not get."""

    path: Path
    is_duplicate: bool
    """The same bytes lie beside the solution, so nobody has typed in it."""


def hand_out(solution: Path, exercise: Path) -> leaks.Withheld:
    """Copy the files beside a solution, and return those left out. Existing ones stay."""
    withheld = leaks.withheld_companions(solution)
    for path in leaks.companions(solution):
        target = exercise.parent / path.relative_to(solution.parent)
        if path not in withheld and not target.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, target)
    return withheld


def misplaced(course: Course, withheld: leaks.Withheld) -> list[Misplaced]:
    """A learner's own files are not among them, however right their answers."""
    keys, found = leaks.answer_keys(course), []
    exercises = set(map(course.exercise, course.exercise_names()))
    for path in leaks.files_in(course.root / "exercises"):
        if path in exercises:
            continue
        original = course.root / "solutions" / path.relative_to(course.root / "exercises")
        if original in withheld and filecmp.cmp(original, path, shallow=False):
            found.append(Misplaced(path, is_duplicate=True))
            continue
        text = read_text(path)
        is_earlier_version = (
            original in withheld
            and not text.notebooks
            and (not text.complete or leaks.holds_a_passage(text, keys))
        )
        if is_earlier_version or leaks.holds_teachers_text(text, keys):
            found.append(Misplaced(path, is_duplicate=False))
    return found


def take_back(course: Course, file: Misplaced) -> Path | None:
    """Delete a duplicate. Move any other file out of `exercises/`, and return where it now is."""
    if file.is_duplicate:
        file.path.unlink()
        return None
    place = course.root / SET_ASIDE / file.path.relative_to(course.root / "exercises")
    place.parent.mkdir(parents=True, exist_ok=True)
    numbered = (place.with_stem(f"{place.stem}-{n}") for n in itertools.count(2))
    return file.path.rename(next(p for p in itertools.chain([place], numbered) if not p.exists()))
