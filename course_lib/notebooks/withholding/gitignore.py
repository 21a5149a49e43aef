"""Keeps private exercises out of git, since a fork of the course is as public as the course."""

import re
import shutil
import subprocess

from course_lib.checks.catalogue import FOLDER, PREFIX
from course_lib.italian import listing
from course_lib.notebooks.course import Course
from course_lib.notebooks.withholding.question_files import private_exercises, private_files

GITIGNORE = ".gitignore"
BEGIN = "# Esercizi privati: `corso costruisci` riscrive da qui"
END = "# fino a qui"
SECTION = re.compile(rf"^\n?{re.escape(BEGIN)}\n.*?^{re.escape(END)}$\n?", re.DOTALL | re.MULTILINE)


def ignore_private_exercises(course: Course, asked: dict[str, str]) -> list[str]:
    """Return what the teacher should know. `asked` says whose questions each solution asks."""
    private = private_exercises(course.root)
    solutions = [name for name, questions in asked.items() if questions in private]
    patterns = [f"/{folder}/{name}/" for name in solutions for folder in ("solutions", "exercises")]
    patterns += [pattern for name in private for pattern in _question_patterns(course, name)]
    if not (private or (course.root / GITIGNORE).exists()):
        return []
    source = course.own_or_installed(GITIGNORE)
    before = source.read_text("utf-8", "surrogateescape")
    section = "\n".join(["", BEGIN, *patterns, END, ""]) if patterns else ""
    after = SECTION.sub("", before) + section
    notices = []
    if sorted(after.split()) != sorted(before.split()):
        (course.root / GITIGNORE).write_text(after, "utf-8", "surrogateescape", newline="\n")
        if private:
            notices.append(
                f"Esercizi privati, che {GITIGNORE} tiene fuori da git: {listing(private)}."
            )
    if tracked := private and _tracked_though_ignored(course):
        notices.append(
            f"Attenzione: git contiene già file di esercizi privati: {listing(tracked)}. Se il "
            "repository è pubblico, come ogni fork, chiunque può leggerli, anche nella cronologia."
        )
    return notices


def _question_patterns(course: Course, exercise: str) -> list[str]:
    """With the copies that editors leave beside the questions, such as `…-Copy1.py`."""
    root, module = course.root.resolve(), f"/{FOLDER}/{PREFIX}{exercise}"
    helpers = (f"/{path.relative_to(root).as_posix()}" for path in private_files(exercise, root))
    return [
        f"{module}/",
        f"{module}[-. ]*",
        *(
            re.sub(r"[*?[]", r"\\\g<0>", helper)
            for helper in helpers
            if not helper.startswith((f"{module}/", f"{module}."))
        ),
    ]


def _tracked_though_ignored(course: Course) -> list[str]:
    if not (git := shutil.which("git")):
        return []
    options = ["-z", "--cached", "--ignored", f"--exclude-per-directory={GITIGNORE}"]
    command = [git, "ls-files", *options, FOLDER, "solutions"]
    listed = subprocess.run(command, cwd=course.root, capture_output=True).stdout
    return [name for name in listed.decode(errors="replace").split("\0") if name]
