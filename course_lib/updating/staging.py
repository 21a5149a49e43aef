"""Writing all that an update brings in a folder apart, so that a full disk changes nothing."""

import hashlib
import json
import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from course_lib.errors import CourseError
from course_lib.notebooks.edition import RECORD
from course_lib.updating import moves
from course_lib.updating.plan import Plan

PACKAGES = ("course_lib", "questions")
"""Each is replaced whole, since half of one would not run."""
FIRST = ("corso.py", "course_lib", "questions", "pyproject.toml", "requirements.txt")
"""The launcher leads: from then on it can finish the rest."""


def stage(plan: Plan, root: Path, summary: Sequence[str]) -> None:
    """Leave a journal for `moves.finish`, or nothing at all."""
    work = root / moves.WORK
    work.mkdir()
    try:
        journal = {"moves": _stage_moves(plan, root), "record": RECORD, "summary": list(summary)}
        _write(work / moves.SCRIPT, Path(moves.__file__).read_bytes())
        _write(work / "draft", json.dumps(journal).encode())
    except BaseException:
        shutil.rmtree(work, ignore_errors=True)
        raise
    (work / "draft").replace(work / moves.JOURNAL)


def _stage_moves(plan: Plan, root: Path) -> list[tuple[str, str, str]]:
    """Each move is a place, with its state before and after."""
    contents: dict[str, bytes | None] = {**plan.copies, **dict.fromkeys(plan.removals)}
    contents |= plan.writes
    for place in contents:
        _require_room(root, place, plan.removals)
    units = dict.fromkeys(_package_of(place) or place for place in contents)
    early = [*(place for place in plan.copies if place in units), *FIRST]
    order = list(dict.fromkeys([*(unit for unit in early if unit in units), *units]))
    if plan.record:
        order, contents = [*order, RECORD], {**contents, RECORD: plan.record}
    staged = []
    for number, unit in enumerate(order):
        path, before = root / moves.WORK / str(number), moves.state_of(root / unit)
        if unit in plan.before:  # as it was when it was read, which may be a while ago
            before = hashlib.sha256(plan.before[unit]).hexdigest()
        if unit in PACKAGES:
            inside = {p: c for p, c in contents.items() if _package_of(p) == unit and p != RECORD}
            _stage_package(root / unit, path, inside)
        elif (content := contents[unit]) is not None:
            _write(path, content)
        staged.append((unit, before, moves.state_of(path)))
    return staged


def _package_of(place: str) -> str:
    return top if (top := place.partition("/")[0]) in PACKAGES else ""


def _require_room(root: Path, place: str, removals: Sequence[str]) -> None:
    above = (folder.as_posix() for folder in Path(place).parents)
    in_the_way = [name for name in above if (root / name).is_file() and name not in removals]
    for name in [*in_the_way, *([place] if (root / place).is_dir() else [])]:
        raise CourseError(f"Al corso serve il nome {name}, che è occupato: spostalo e ripeti.")


def _stage_package(present: Path, staged: Path, changes: dict[str, bytes | None]) -> None:
    """A copy of the folder, with any files of the student's in it, and with the changes made."""
    if present.exists():
        shutil.copytree(
            present,
            staged,
            symlinks=True,
            ignore=shutil.ignore_patterns("__pycache__"),
            copy_function=lambda source, copy: _write(Path(copy), Path(source).read_bytes()),
        )
    for place, content in changes.items():
        (path := staged / place.partition("/")[2]).unlink(missing_ok=True)
        if content is not None:
            _write(path, content)
    for folder, _, _ in os.walk(staged, topdown=False):
        if not any(Path(folder).iterdir()):  # Python would import it as an empty package
            Path(folder).rmdir()


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())  # or a power cut after the move could leave an empty file
