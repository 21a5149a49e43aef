"""What a copy of the course was given: whatever else it holds is its owner's."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cache
from pathlib import Path

from course_lib.notebooks.given_lines import marks_of
from course_lib.notebooks.reading import parse_or_none

RECORD = "course_lib/editions.json"
"""In a students' copy, or one that was updated: each edition received, the latest first."""
RELEASED = Path(__file__).with_name("released")
"""The project's own releases, for copies that keep no record: see `tools/record_release.py`."""

Files = Mapping[str, bytes]
"""By their place in the course, written with `/`."""


@dataclass(frozen=True)
class Edition:
    date: float
    files: dict[str, str]
    """A digest of each."""
    cells: dict[str, dict[str, str]]
    """For each notebook, the marks of its cells by id, in their order."""
    added: list[str] = field(default_factory=list)
    """Those of `files` that came into the copy after it was made, and so may be a student's."""

    @classmethod
    def of(cls, files: Files, date: float) -> "Edition":
        places = sorted(files.keys() - {RECORD})
        notebooks = {p: parse_or_none(files[p]) for p in places if p.endswith(".ipynb")}
        cells = {
            place: {cell.id: marks_of(cell.source) for cell in notebook.cells}
            for place, notebook in notebooks.items()
            if notebook
        }
        return cls(date, {place: digest(files[place]) for place in places}, cells)

    def without(self, later: "Edition") -> "Edition":
        """Only what `later` has changed or removed."""
        files = {p: found for p, found in self.files.items() if later.files.get(p) != found}
        cells = {place: self.cells[place] for place in self.cells if place in files}
        return replace(self, files=files, cells=cells)

    def as_made(self, made: "Edition") -> "Edition":
        """Without what was typed in its notebooks after it was `made`."""
        notebooks = [place for place in self.cells if place in made.cells]
        return Edition(
            self.date,
            self.files | {place: made.files[place] for place in notebooks},
            self.cells | {place: made.cells[place] for place in notebooks},
            [place for place in self.files if place not in made.files or place in made.added],
        )


def digest(content: bytes) -> str:
    """Git may have changed the line endings on the way."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]


def as_record(editions: Sequence[Edition]) -> bytes:
    return json.dumps(list(map(asdict, editions)), indent=0).encode() + b"\n"


def read_record(content: bytes) -> list[Edition]:
    """Empty if the record is damaged."""
    try:
        return [Edition(**fields) for fields in json.loads(content)]
    except (ValueError, TypeError):
        return []


@cache
def released() -> list[Edition]:
    """The latest first."""
    editions = (e for path in RELEASED.glob("*.json") for e in read_record(path.read_bytes()))
    return sorted(editions, key=lambda edition: -edition.date)
