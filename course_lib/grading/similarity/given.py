"""What students were shown, and may therefore repeat."""

import json
import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path

from course_lib.grading.similarity.texts import Grams, Text
from course_lib.notebooks.course import Course
from course_lib.notebooks.written import STUBS

CODE_IN_PROSE = re.compile(r"```\w*(.*?)```|`([^`\n]+)`", re.DOTALL)


class Given:
    """`statement` is the assignment as it was handed out; `elsewhere`, the rest of the course."""

    def __init__(self, statement: Iterable[Text], elsewhere: Iterable[Text] = ()) -> None:
        self.statement = [*statement, *(Text(stub, is_code=False) for stub in STUBS)]
        self._elsewhere = elsewhere
        self._in_statement = _all_grams(self.statement)

    def own(self, text: Text) -> Grams:
        """Its grams, but for those that repeat the statement."""
        return text.grams - self._in_statement

    def shared(self, one: Text, other: Text) -> Grams:
        """The grams and the wording that both have, and the statement has not."""
        return (one.grams & other.grams | one.wording & other.wording) - self._in_statement

    def unseen(self, grams: Grams) -> Grams:
        """Those that the rest of the course does not show either."""
        return grams - self._in_course

    @cached_property
    def _in_course(self) -> Grams:
        return _all_grams(self._elsewhere)


def shown_in(course: Course) -> Iterator[Text]:
    """The lessons, and every exercise but for its answers."""
    lessons, solutions = map(course.own_or_installed, ("lessons", "solutions"))
    for path in (*lessons.glob("*.ipynb"), *solutions.glob("*/*.ipynb")):
        yield from _cells_shown(path)


def _cells_shown(path: Path) -> list[Text]:
    """None of a damaged notebook, which must not stop the marks of another."""
    try:
        return [
            Text("".join(cell["source"]), cell["cell_type"] == "code")
            for cell in json.loads(path.read_bytes())["cells"]
            if not {"solution", "task"} & _flags(cell["metadata"].get("nbgrader", {}))
        ]
    except (OSError, ValueError, KeyError, TypeError):
        return []


def _flags(grading: dict[str, object]) -> set[str]:
    return {name for name, value in grading.items() if value}


def _all_grams(texts: Iterable[Text]) -> Grams:
    found: set[int] = set()
    for text in texts:
        snippets = () if text.is_code else CODE_IN_PROSE.findall(text.source)
        for part in (text, *(Text(block or span, is_code=True) for block, span in snippets)):
            found.update(part.grams, part.wording)
    return frozenset(found)
