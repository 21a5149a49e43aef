"""`course.toml`: the order of the lessons, the exercise that follows each, weights and calendar."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from course_lib.errors import CourseError
from course_lib.italian import listing

MANIFEST_FILE = "course.toml"

FORMAT: dict[str, Any] = {
    "parte": [{"titolo": str, "lezioni": [str]}],
    "esercizi": {str: {"lezione": str, "peso": float}},
    "incontro": [{"in_aula": [str], "a_casa": [str]}],
}
"""Every key is optional; `str` as a key stands for any name."""


@dataclass(frozen=True)
class Meeting:
    in_class: list[str]
    at_home: list[str]


@dataclass(frozen=True)
class Manifest:
    """Lessons and exercises go by the names of their files, without `.ipynb`."""

    parts: dict[str, list[str]]
    lesson_before: dict[str, str]
    weights: dict[str, float]
    calendar: list[Meeting]

    @property
    def order(self) -> list[str]:
        """Each lesson, followed by its exercises."""
        return [
            name
            for lessons in self.parts.values()
            for lesson in lessons
            for name in (lesson, *(e for e, after in self.lesson_before.items() if after == lesson))
        ]

    @property
    def names(self) -> set[str]:
        scheduled = (name for day in self.calendar for name in day.in_class + day.at_home)
        return {*self.order, *self.weights, *self.lesson_before.values(), *scheduled}

    def in_order(self, names: Iterable[str]) -> list[str]:
        """Those that the manifest does not place come last, by name."""
        places = {name: place for place, name in enumerate(self.order)}
        return sorted(names, key=lambda name: (places.get(name, len(self.order)), name))


def read_manifest(path: Path) -> Manifest:
    try:
        found = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        raise CourseError(f"Non riesco a leggere {path}: salvalo con la codifica UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"line (\d+)", str(error))
        raise CourseError(
            f"C'è un errore in {path}, {f'alla riga {line[1]}' if line else 'in fondo'}. Controlla "
            "virgolette e virgole, che i decimali abbiano il punto e che nessun nome sia ripetuto."
        ) from None
    _require_format(found, FORMAT, MANIFEST_FILE)
    parts: dict[str, list[str]] = {}
    for part in found.get("parte", ()):
        parts.setdefault(part.get("titolo", "Lezioni"), []).extend(part.get("lezioni", ()))
    lessons = [lesson for part in parts.values() for lesson in part]
    if repeated := sorted({lesson for lesson in lessons if lessons.count(lesson) > 1}):
        raise CourseError(
            f"In {MANIFEST_FILE} compare più volte fra le lezioni: {listing(repeated)}."
        )
    exercises = found.get("esercizi", {})
    return Manifest(
        parts,
        {name: entry["lezione"] for name, entry in exercises.items() if "lezione" in entry},
        {name: entry.get("peso", 1) for name, entry in exercises.items()},
        [Meeting(m.get("in_aula", []), m.get("a_casa", [])) for m in found.get("incontro", ())],
    )


def _require_format(value: Any, expected: Any, place: str) -> None:
    match expected, value:
        case dict(), dict():
            for key, item in value.items():
                if (inner := expected.get(key, expected.get(str))) is None:
                    known = listing(expected, "o")
                    raise CourseError(f"In {place} non conosco «{key}»: puoi scrivere {known}.")
                _require_format(item, inner, f"{place} → {key}")
        case list(), list():
            for item in value:
                _require_format(item, expected[0], place)
        case ((dict() | list()), _):
            wanted = "una tabella" if isinstance(expected, dict) else "un elenco"
            raise CourseError(f"In {place} serve {wanted}, e invece c'è «{value}».")
        case _ if expected is str and not isinstance(value, str):
            raise CourseError(f"In {place} serve un testo fra virgolette, e invece c'è «{value}».")
        case _ if expected is float and not (type(value) in (int, float) and 0 <= value < 1e9):
            raise CourseError(f"In {place} serve un numero da zero in su, senza virgolette.")
