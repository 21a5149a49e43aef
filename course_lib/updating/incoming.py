"""The files that an update takes from its origin."""

import os
import re
import subprocess
import sys
import tempfile
from fnmatch import fnmatch
from pathlib import Path

from course_lib.errors import CourseError
from course_lib.notebooks.copying import COURSE_PLACES
from course_lib.notebooks.course import LAUNCHED_FROM
from course_lib.notebooks.edition import RECORD, Edition
from course_lib.notebooks.reading import parse_or_none
from course_lib.updating.copies import Copy, folder_copy


def incoming(origin: Copy, for_students: bool) -> tuple[dict[str, bytes], Edition]:
    """The files, and what to record of them."""
    files = _handed_out_from(origin, for_students) if origin.has_solutions else _files_of(origin)
    edition = Edition.of(files, origin.date)
    if origin.is_for_students:  # what a student did in it is not the course's
        edition = edition.as_made(origin.editions[0])
    if broken := [p for p in files if p.endswith(".ipynb") and not parse_or_none(files[p])]:
        raise CourseError(f"In {origin.path} è danneggiato {broken[0]}: riscarica il corso.")
    return files, edition


def _files_of(students: Copy) -> dict[str, bytes]:
    """With whatever the teacher added to it, unless its `.gitignore` says that is private."""
    ignored = students.content(".gitignore").decode(errors="replace")
    private = re.findall(r"^/([^/\s]+)/?\s*$", ignored, re.MULTILINE)

    def is_taken(top: str) -> bool:
        is_public = top in COURSE_PLACES or not any(fnmatch(top, name) for name in private)
        return is_public and top != "solutions"

    places = sorted(students.files.keys() - {RECORD})
    return {place: students.content(place) for place in places if is_taken(place.split("/")[0])}


def _handed_out_from(teachers: Copy, for_students: bool) -> dict[str, bytes]:
    """What its own `corso nuovo` makes, since only its engine knows what must be withheld."""
    with tempfile.TemporaryDirectory() as scratch:
        source, made = Path(scratch, "docente"), Path(scratch, "copia")
        for place, file in teachers.files.items():
            (source / place).parent.mkdir(parents=True, exist_ok=True)
            (source / place).write_bytes(file.read())
        command = [sys.executable, "-m", "course_lib.cli", "nuovo", str(made)]
        done = subprocess.run(
            [*command, *(["--studenti"] if for_students else [])],
            cwd=source,
            env={**os.environ, "PYTHONPATH": str(source), LAUNCHED_FROM: str(source)},
            capture_output=True,
        )
        if done.returncode:
            raise CourseError(
                f"{teachers.path} è una copia con le soluzioni, e non riesco a ricavarne gli "
                "esercizi. Chiedi al docente quella fatta con «corso nuovo --studenti»."
            )
        files = folder_copy(made).files
        return {place: files[place].read() for place in sorted(files.keys() - {RECORD})}
