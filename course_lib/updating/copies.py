"""A copy of the course, read from a folder or a zip."""

import os
import re
import stat
import zipfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property, partial
from pathlib import Path

from course_lib.errors import CourseError
from course_lib.notebooks.archives import UNREADABLE, content_of, is_litter, name_of, safe_parts
from course_lib.notebooks.copying import COURSE_PLACES
from course_lib.notebooks.course import CONFIG_FILE
from course_lib.notebooks.edition import RECORD, Edition, read_record

MOST_MEGABYTES, MOST_FILES = 500, 20_000
"""Of the course's own files, which are about 10 MB and 400."""
LARGEST_ZIP_MEGABYTES = 2000
"""Unpacked, with whatever else was zipped along: `.venv` takes 700."""
ESSENTIAL = ("corso.py", "pyproject.toml", "requirements.txt", CONFIG_FILE)
UNSAFE_NAME = re.compile(r"^[/\\]|^[A-Za-z]:|(^|[/\\])\.\.($|[/\\])")


@dataclass(frozen=True)
class File:
    size: int
    modified: float
    read: Callable[[], bytes]


@dataclass(frozen=True)
class Copy:
    path: Path
    files: dict[str, File]
    """By place. Only those in the course's own folders, unless it is a students' origin."""

    def content(self, place: str) -> bytes:
        return self.files[place].read() if place in self.files else b""

    @cached_property
    def editions(self) -> list[Edition]:
        return read_record(self.content(RECORD))

    @property
    def is_for_students(self) -> bool:
        """It stays so, whatever its owner has put in it."""
        return bool(self.editions) and not _has_solutions(self.editions[0].files)

    @property
    def has_solutions(self) -> bool:
        return not self.is_for_students and _has_solutions(self.files)

    @cached_property
    def version(self) -> tuple[int, ...]:
        found = re.search(rb'^version *= *"([\d.]+)', self.content("pyproject.toml"), re.MULTILINE)
        return tuple(map(int, re.findall(rb"\d+", found[1]))) if found else ()

    @property
    def can_update(self) -> bool:
        return "course_lib/updating/__init__.py" in self.files

    @cached_property
    def date(self) -> float:
        """When it was made for students or, if it has the solutions, last changed."""
        if self.has_solutions:
            return max(f.modified for p, f in self.files.items() if not p.startswith("exercises/"))
        return self.editions[0].date if self.editions else 0


def folder_copy(root: Path, tops: Iterable[str] = COURSE_PLACES) -> Copy:
    return Copy(root, dict(_in_folder(root, tops)))


def open_origin(path: Path) -> Copy:
    """The course in a folder or a zip, at its top or up to three folders down."""
    if not path.exists():
        raise CourseError(f"Non trovo {path}. Se il nome ha degli spazi, mettilo fra virgolette.")
    whole = None if path.is_dir() else _zip_copy(path)
    copy = _course_part(whole) if whole else folder_copy(_course_folder(path))
    if whole:  # before anything in it is unpacked
        _require_small(copy)
    if copy.is_for_students:
        return whole or folder_copy(copy.path, [top.name for top in copy.path.iterdir()])
    return copy


def require_usable(copy: Copy) -> None:
    """As an origin."""
    _require_small(copy)
    recorded = copy.editions[0].files if copy.is_for_students else {}
    needed = [*ESSENTIAL, *(place for place in recorded if place.startswith("course_lib/"))]
    if missing := [place for place in needed if place not in copy.files]:
        raise CourseError(f"In {copy.path} il corso è incompleto: manca {missing[0]}. Riscaricalo.")


def _has_solutions(places: Iterable[str]) -> bool:
    return any(place.startswith("solutions/") for place in places)


def _require_small(copy: Copy) -> None:
    size = sum(file.size for file in copy.files.values())
    if size > MOST_MEGABYTES * 1e6 or len(copy.files) > MOST_FILES:
        raise _too_large(copy.path, f"{MOST_MEGABYTES} MB o {MOST_FILES} file")


def _too_large(path: Path, limit: str) -> CourseError:
    return CourseError(
        f"{path} è troppo grande per essere il corso: supera {limit}. Controlla che sia la copia "
        "che ti ha dato il docente."
    )


def _only_course(path: Path, roots: list[str]) -> str:
    if len(roots) > 1:
        raise CourseError(
            f"In {path} ci sono più copie del corso, come {min(roots)} e {max(roots)}: "
            "indica la cartella di quella nuova."
        )
    if not roots:
        raise CourseError(
            f"{path} non è una copia del corso: indica lo zip che ti ha dato il docente, oppure "
            "la cartella che contiene corso.py."
        )
    return roots[0]


def _course_folder(path: Path) -> Path:
    levels = (list(path.glob("[!._]*/" * depth + "corso.py")) for depth in range(4))
    found = next(filter(None, levels), [])
    return Path(_only_course(path, [str(launcher.parent) for launcher in found]))


def _course_part(copy: Copy) -> Copy:
    files = {p: file for p, file in copy.files.items() if p.split("/")[0] in COURSE_PLACES}
    return replace(copy, files=files)


def _is_wanted(parts: tuple[str, ...]) -> bool:
    return parts == (".gitignore",) or not any(map(is_litter, parts))


def _in_folder(root: Path, tops: Iterable[str]) -> Iterator[tuple[str, File]]:
    paths = [root / name for name in tops if _is_wanted((name,))]
    for top in list(filter(Path.is_dir, paths)):
        for folder, subfolders, names in os.walk(top):
            subfolders[:] = [name for name in subfolders if not is_litter(name)]
            paths += [Path(folder, name) for name in names]
    for path in filter(Path.is_file, paths):
        if _is_wanted(parts := safe_parts(path.relative_to(root).as_posix())):
            status = path.stat()
            yield "/".join(parts), File(status.st_size, status.st_mtime, path.read_bytes)


def _zip_copy(path: Path) -> Copy:
    try:
        archive = zipfile.ZipFile(path)
    except UNREADABLE:
        raise CourseError(
            f"{path} non è né una cartella né uno zip leggibile. Se l'hai scaricato, riscaricalo."
        ) from None
    members = [m for m in archive.infolist() if not m.filename.endswith(("/", "\\"))]
    if sum(member.file_size for member in members) > LARGEST_ZIP_MEGABYTES * 1e6:
        raise _too_large(path, f"{LARGEST_ZIP_MEGABYTES} MB, una volta estratto")
    named = {safe_parts(name_of(member)): member for member in members}
    roots = [p[:-1] for p in named if p[-1:] == ("corso.py",) and not any(map(is_litter, p))]
    depth = min([3, *map(len, roots)])
    root = safe_parts(_only_course(path, ["/".join(r) for r in roots if len(r) == depth]))
    taken = {
        "/".join(parts[depth:]): member
        for parts, member in named.items()
        if parts[:depth] == root and _is_wanted(parts[depth:])
    }
    unsafe = [m for m in members if UNSAFE_NAME.search(m.filename)]
    unsafe += [m for p, m in taken.items() if ":" in p or stat.S_ISLNK(m.external_attr >> 16)]
    if unsafe:
        raise CourseError(
            f"Non uso {path}: {unsafe[0].filename!r} porta fuori dalla cartella del corso. "
            "Chiedi al docente un altro zip."
        )
    files = {p: File(m.file_size, _date(m), partial(_unzip, archive, m)) for p, m in taken.items()}
    return Copy(path, files)


def _date(member: zipfile.ZipInfo) -> float:
    """A zip rounds times down to an even second."""
    try:
        return datetime(*member.date_time).timestamp() + 2
    except ValueError:
        return 0


def _unzip(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    try:
        return content_of(archive, member)
    except UNREADABLE:
        raise CourseError(
            f"{archive.filename} è danneggiato, o protetto da password: riscaricalo, oppure "
            "estrailo e indica la cartella."
        ) from None
