"""Finds an exercise's questions: those of `01_impurita` are in `questions/ex01_impurita.py`."""

import importlib
import re
import sys
import traceback
from collections.abc import Iterable
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path

from course_lib.checks.question import Question
from course_lib.errors import CourseError
from course_lib.installed import COURSE_FOLDER

FOLDER = "questions"
PREFIX = "ex"
MODULE_PREFIXES = (f"{FOLDER}@", f"{FOLDER}.")
"""How the modules of questions are named: loaded here, or imported from the course's folder."""
EXERCISE_NAMED = re.compile(r"""\bExercise\(\s*["'](\w+)["']""")
"""How a notebook says whose questions it asks."""


class NoQuestions(CourseError):
    """The exercise has no file in any `questions/`."""


def exercise_asked_by(code_cells: Iterable[str]) -> str:
    """Empty if the notebook does not use the course's checks."""
    code = "\n".join(code_cells)
    named = EXERCISE_NAMED.search(code)
    return named[1] if named and "course_lib" in code else ""


def names_checked_in(code_cells: Iterable[str]) -> list[str]:
    calls = re.findall(r"\.check\((.*?)\)", "\n".join(code_cells), re.DOTALL)
    return [name for call in calls for name in re.findall(r"""["'](\w+)["']""", call)]


def questions_of(exercise: str, start: Path | None = None) -> dict[str, Question]:
    """The exercise's questions by name, in the notebook's order."""
    source = source_of(exercise, start)
    try:
        module = importlib.import_module(f"{_package_for(source.parent)}.{PREFIX}{exercise}")
        questions = {question.name: question for question in module.QUESTIONS}
        if len(questions) < len(module.QUESTIONS):
            raise ValueError("due domande hanno lo stesso nome")
        return questions
    except Exception as error:
        where = place_of(error) or source
        raise CourseError(
            f"C'è un errore nelle domande di {exercise} ({where}). {type(error).__name__}: {error}"
        ) from error


def source_of(exercise: str, start: Path | None = None) -> Path:
    """The module or package: in the course that holds `start`, or else in the installed one."""
    start = (start or Path.cwd()).resolve()
    for course in (start, *start.parents, COURSE_FOLDER):
        package = course / FOLDER / f"{PREFIX}{exercise}"
        if (package / "__init__.py").is_file():
            return package
        if (module := package.with_name(f"{package.name}.py")).is_file():
            return module
    raise NoQuestions(
        f"Non trovo le domande di {exercise}: nella cartella del corso manca "
        f"{FOLDER}/{PREFIX}{exercise}.py."
    )


def place_of(error: BaseException) -> str:
    """The last line of a file of questions that the error passed through; empty if none."""
    places = (
        f"{Path(frame.f_code.co_filename).name}, riga {line}"
        for frame, line in reversed(list(traceback.walk_tb(error.__traceback__)))
        if str(frame.f_globals.get("__name__")).startswith(MODULE_PREFIXES)
    )
    return next(places, "")


def _package_for(folder: Path) -> str:
    """Its name changes with the folder and with any edit, so no stale module is ever reused."""
    versions = tuple((path, path.stat().st_mtime_ns) for path in folder.rglob("[!.]*.py"))
    name = f"{FOLDER}@{abs(hash(versions))}"
    if name not in sys.modules:
        spec = ModuleSpec(name, None, is_package=True)
        spec.submodule_search_locations = [str(folder)]
        sys.modules[name] = module_from_spec(spec)
        importlib.invalidate_caches()
    return name
