"""Each student's folders, where nbgrader keeps them: what was handed in, and what was graded."""

import hashlib
import itertools
import os
import secrets
from collections.abc import Mapping, Sequence
from pathlib import Path

from nbgrader.coursedir import CourseDirectory

from course_lib.grading.intake.files import Entry, Refused, entries_of
from course_lib.grading.intake.submission import (
    EXCHANGE_FILES,
    SECRET_FILE,
    TIMESTAMP_FILE,
    Receipt,
    safe_name,
)
from course_lib.grading.limits import Limits
from course_lib.grading.store.backups import BACKUPS

PLACEHOLDER = "vedi gli altri file.ipynb"


def digest_of(entries: Sequence[Entry], limits: Limits) -> str:
    """Of the files and, where there are several notebooks, of which is the newer.

    A lone file keeps its digest when it is renamed.
    """
    hashed = hashlib.sha256()
    dates = [entry.modified for entry in entries if entry.is_notebook and entry.modified]
    for entry in sorted(entries, key=lambda entry: entry.parts):
        later = entry.modified - min(dates) if entry.is_notebook and entry.modified else None
        try:
            content = entry.content(limits.notebook_mb)
        except Refused as reason:
            content = str(reason).encode()
        name = entry.name if entries[1:] else entry.name.rpartition(".")[2]
        minutes = later and later.total_seconds() // 60 or 0
        hashed.update(f"{name} {len(content)} {minutes}".encode() + content)
    return hashed.hexdigest()[:24]


class Folders:
    def __init__(self, directory: CourseDirectory, assignment: str, limits: Limits) -> None:
        self._directory, self._assignment, self._limits = directory, assignment, limits

    def _of(self, step: str, student: str) -> Path:
        return Path(self._directory.format_path(step, student, self._assignment))

    def submitted(self, student: str) -> Path:
        return self._of(self._directory.submitted_directory, student)

    def autograded(self, student: str) -> Path:
        return self._of(self._directory.autograded_directory, student)

    def file(self, student: str, entries: Sequence[Entry], receipt: Receipt) -> None:
        """Copy what was handed in. The earlier version, if any, goes among the backups."""
        folder = self.submitted(student)
        partial = folder.with_name(f".{folder.name}-{secrets.token_hex(4)}")
        partial.mkdir(parents=True)
        receipt.skipped, written = {}, []
        for entry in entries:
            if (
                not receipt.is_sent_apart and entry.name in EXCHANGE_FILES
            ):  # a student's, not nbgrader's
                continue
            try:
                content = entry.content(self._limits.notebook_mb)
                written.append(_write_new(partial, entry, content))
            except Refused as reason:
                receipt.skipped[entry.name] = str(reason)
        # Formgrader's button runs only on a folder that has a notebook at its top.
        if not any(path.parent == partial and path.suffix == ".ipynb" for path in written):
            (partial / PLACEHOLDER).touch()
        if folder.exists():
            self._set_aside(folder, student)
        partial.rename(folder)

    def _set_aside(self, folder: Path, student: str) -> None:
        place = self._set_aside_in(student)
        place.mkdir(parents=True, exist_ok=True)
        folder.rename(next(p for k in itertools.count(1) if not (p := place / str(k)).exists()))

    def _set_aside_in(self, student: str) -> Path:
        return Path(self._directory.root, BACKUPS, "consegne", self._assignment, student)

    def replaced(self, student: str) -> list[Entry]:
        """The files of the version before the present one."""
        versions = self._set_aside_in(student).glob("[0-9]*")
        last = max(versions, key=lambda path: (len(path.name), path.name), default=None)
        return self._files_in(last) if last else []

    def _files_in(self, folder: Path) -> list[Entry]:
        return [e for e in entries_of(folder, self._limits) if e.read and e.name != PLACEHOLDER]

    def set_time(self, student: str, receipt: Receipt) -> None:
        if moment := receipt.lateness.handed_in:
            write_whole(self.submitted(student) / TIMESTAMP_FILE, moment.encode())

    def entries(self, student: str, receipt: Receipt) -> list[Entry]:
        files = self._files_in(self.submitted(student))
        return files + [_unreadable(name, reason) for name, reason in receipt.skipped.items()]

    def write_graded(self, student: str, files: Mapping[str, bytes]) -> None:
        """The exchange needs a time and a secret in every folder, collected or not."""
        if not files:
            return
        folder = self.autograded(student)
        for name, content in {
            TIMESTAMP_FILE: b"",
            SECRET_FILE: secrets.token_hex(32).encode(),
            **files,
        }.items():
            write_whole(folder / name, content)

    def move(self, student: str, other: str) -> None:
        directory = self._directory
        for step in (
            directory.submitted_directory,
            directory.autograded_directory,
            directory.feedback_directory,
        ):
            if (folder := self._of(step, student)).exists():
                if (target := self._of(step, other)).exists():
                    self._set_aside(target, other)
                os.renames(folder, target)


def write_whole(path: Path, content: bytes) -> None:
    """The file is the old one or the new, even if the disk fills up."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.parziale")
    partial.write_bytes(content)
    partial.replace(path)


def _write_new(folder: Path, entry: Entry, content: bytes) -> Path:
    """Under another name if a file of the same download has taken its own."""
    first, *rest = map(_file_name, entry.parts)
    for copy in itertools.count():
        path = folder.joinpath(f"({copy}) {first}" if copy else first, *rest)
        if len(os.fsencode(path)) > 1000:
            raise Refused("ha un percorso troppo lungo")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                file.write(content)
            break
        except (FileExistsError, NotADirectoryError):
            continue
    if entry.modified:
        os.utime(path, (entry.modified.timestamp(),) * 2)
    return path


def _file_name(name: str) -> str:
    stem, dot, suffix = name.rpartition(".")
    is_plain = stem and suffix.isalnum() and len(suffix) < 10
    return f"{safe_name(stem)}{dot}{suffix}" if is_plain else safe_name(name)


def _unreadable(name: str, reason: str) -> Entry:
    def refuse() -> bytes:
        raise Refused(reason)

    return Entry(tuple(name.split("/")), read=refuse)
