"""A teacher's correction and a student's edit to the same cell, put together line by line.

The text that both started from is gone by then. Only its marks are kept: a digest of each line.
"""

import hashlib
import unicodedata
from dataclasses import dataclass

from rapidfuzz.distance import LCSseq

from course_lib.notebooks.statements import statements

MOST_LINES = 2000
"""Longer cells are not compared."""


@dataclass(frozen=True)
class Merged:
    text: str
    lost: tuple[str, ...] = ()
    """The student's lines that gave way to the teacher's."""


@dataclass(frozen=True)
class _Change:
    start: int
    end: int
    lines: tuple[str, ...]

    def overlaps(self, other: "_Change") -> bool:
        return self.start < other.end and other.start < self.end


def marks_of(text: str) -> str:
    return " ".join(map(_mark, _lines(text)))


def merge(given: str, typed: str, corrected: str, is_code: bool) -> Merged:
    """`given` holds the marks of the text that became both `typed` and `corrected`."""
    if marks_of(typed) in (given, marks_of(corrected)):
        return Merged(corrected)
    if marks_of(corrected) == given:
        return Merged(typed)
    base, own, new = given.split(), _lines(typed), _lines(corrected)
    known = {*base, *map(_mark, new)}
    text = corrected
    if base and max(len(base), len(own)) <= MOST_LINES:
        text = _with_both(base, own, new)
    if is_code and not statements(text):
        text = corrected
    known.update(marks_of(text).split())
    return Merged(text, tuple(line for line in own if line.strip() and _mark(line) not in known))


def _with_both(base: list[str], own: list[str], new: list[str]) -> str:
    teachers = _changes(base, new)
    # Where both have inserted lines, the student's may repeat the teacher's.
    inserted = {(change.start, change.end): change.lines for change in teachers}
    students = [
        _Change(
            c.start, c.end, tuple(x for x in c.lines if x not in inserted.get((c.start, c.end), ()))
        )
        for c in _changes(base, own)
        if not any(map(c.overlaps, teachers))
    ]
    # A line that neither side's change covers is still there on the teacher's side.
    text_of = {_mark(line): line for line in new}
    lines, done = [], 0
    for change in sorted([*teachers, *students], key=lambda change: (change.start, change.end)):
        lines += [*(text_of[mark] for mark in base[done : change.start]), *change.lines]
        done = change.end
    return "\n".join([*lines, *(text_of[mark] for mark in base[done:])])


def _changes(base: list[str], lines: list[str]) -> list[_Change]:
    changes, start, first = [], 0, 0
    for same in LCSseq.editops(base, list(map(_mark, lines))).as_matching_blocks():
        if (start, first) != (same.a, same.b):
            changes.append(_Change(start, same.a, tuple(lines[first : same.b])))
        start, first = same.a + same.size, same.b + same.size
    return changes


def _lines(text: str) -> list[str]:
    return text.replace("\r\n", "\n").rstrip().lstrip("\n").split("\n")


def _mark(line: str) -> str:
    text = unicodedata.normalize("NFC", line.rstrip())
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:8]
