"""A working copy of the course, complete or fit to hand to students."""

import contextlib
import shutil
import tempfile
import time
from pathlib import Path

from course_lib.errors import CourseError
from course_lib.installed import COURSE_FOLDER, PACKAGE, PACKAGED_COURSE
from course_lib.italian import listing
from course_lib.notebooks import build
from course_lib.notebooks.course import CONFIG_FILE, Course
from course_lib.notebooks.edition import RECORD, Edition, as_record
from course_lib.notebooks.manifest import MANIFEST_FILE
from course_lib.notebooks.withholding import companions, gitignore, leaks
from course_lib.notebooks.withholding.question_files import is_private, public_files

# Only what is listed is copied, so no gradebook, seed or submission can come along.
FILES = (
    ".gitignore",
    "CHANGELOG.md",
    "README.md",
    "corso.py",
    MANIFEST_FILE,
    "environment.yml",
    CONFIG_FILE,
    "pyproject.toml",
    "requirements.txt",
)
FOLDERS = ("docs", "lessons", "practice")
TEACHERS_FOLDERS = ("questions", "solutions")
"""Students get the exercises made from the solutions, and the questions of the public ones."""
COURSE_PLACES = (*FILES, *FOLDERS, *TEACHERS_FOLDERS, "course_lib", "exercises")
LITTER = (".*", "__pycache__", "*.risposte-*")
HOLDS_ANSWERS = "invented_class"
"""The demo's students answer real exercises, some of them rightly."""


def original() -> Course:
    """The course in use, with whatever its teacher changed; otherwise the installed one."""
    candidates = [Course(COURSE_FOLDER)]
    with contextlib.suppress(CourseError):
        candidates.insert(0, Course.find())
    course = next((course for course in candidates if course.lessons()), None)
    if course is None or not course.solution_names():
        raise CourseError(
            "Questa copia del corso non ha le soluzioni: parti da quella del docente."
        )
    return course


def copy_course(course: Course, target: Path, for_students: bool) -> list[str]:
    """The copy appears whole or not at all. Its exercises are generated afresh, with no answers.

    Return the lines that say what was left out.
    """
    if target.exists() and (not target.is_dir() or any(target.iterdir())):
        raise CourseError(f"{target} esiste già e non è vuota: scegli un altro nome.")
    folders = (*FOLDERS, *(() if for_students else TEACHERS_FOLDERS))
    sources = (*FOLDERS, *TEACHERS_FOLDERS, "course_lib")
    if any(target.resolve().is_relative_to(course.root / name) for name in sources):
        raise CourseError("La copia non può stare dentro una delle cartelle da copiare.")
    exercises = build.generate(course)
    if for_students and (faults := build.faults_in(course, exercises)):
        raise CourseError("\n".join(["La copia per gli studenti non è stata creata.", *faults]))
    checked = build.questions_asked(exercises).values()
    questions = public_files(checked, course.root) if for_students else {}
    library = course.root / "course_lib" if (course.root / "course_lib").is_dir() else PACKAGE
    left_out = [*LITTER, PACKAGED_COURSE, Path(RECORD).name]
    left_out += [HOLDS_ANSWERS] if for_students else []
    target.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target) as scratch:
        copy = Course(Path(scratch))
        shutil.copytree(library, copy.root / "course_lib", ignore=shutil.ignore_patterns(*left_out))
        for name in folders:
            source = course.own_or_installed(name)
            shutil.copytree(source, copy.root / name, ignore=shutil.ignore_patterns(*LITTER))
        for name in FILES:
            shutil.copy(course.own_or_installed(name), copy.root)
        withheld = _remove_leaks(copy, course) if for_students else {}
        for place, source in questions.items():
            (copy.root / place).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(source, copy.root / place)
        for name, notebook in exercises.items():
            build.replace(copy.exercise(name), notebook)
            withheld |= companions.hand_out(course.solution(name), copy.exercise(name))
        if for_students:
            gitignore.remove_section(copy)
            _write_record(copy)
        else:
            gitignore.update(copy)
        for path in copy.root.iterdir():
            path.rename(target / path.name)
    notices = leaks.notices(
        withheld, course.root, "Dalla copia" if for_students else "Da exercises/"
    )
    if for_students and (private := [name for name in checked if is_private(name, course.root)]):
        notices.append(f"Esercizi privati, con i soli testi ed esempi: {listing(private)}.")
    return notices


def _write_record(copy: Course) -> None:
    paths = filter(Path.is_file, copy.root.rglob("*"))
    files = {path.relative_to(copy.root).as_posix(): path.read_bytes() for path in paths}
    (copy.root / RECORD).write_bytes(as_record([Edition.of(files, time.time())]))


def _remove_leaks(copy: Course, course: Course) -> leaks.Withheld:
    """Return what was removed, by its place in `course`."""
    withheld = leaks.withheld_among(leaks.files_in(copy.root), course)
    for path in withheld:
        path.unlink()
    return {course.root / path.relative_to(copy.root): why for path, why in withheld.items()}
