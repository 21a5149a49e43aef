"""A sheet for each student, from a seed that only the teacher knows."""

import hmac
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from course_lib.errors import CourseError
from course_lib.practice.class_list import Student
from course_lib.practice.kinds import KINDS, draw
from course_lib.practice.pages import document
from course_lib.practice.problem import Problem
from course_lib.practice.typed import bare_name

USUAL_KINDS = ("impurita", "soglia", "guadagno", "id3")
SINGLE_TREE_KINDS = ("impurita", "guadagno", "soglia", "rapporto", "id3", "errore", "anello")
"""What «tutti» stands for. Sheets depend on the list of kinds, so this one can never grow."""

PROBLEMS_PER_PAGE = 2
CODE_LETTERS = "ACDEFHJKLMNPRTUVWXY34679"
"""No two of them look alike on a photocopy."""

CODE_LENGTH = 6
MOST_ATTEMPTS = 200

SHEETS_FILE = "fogli.html"
KEYS_FILE, SOLUTIONS_FILE = "docente/risposte.html", "docente/soluzioni.html"


@dataclass(frozen=True)
class Sheet:
    student: Student
    code: str
    problems: dict[str, Problem]


def kinds_in(text: str) -> tuple[str, ...]:
    """The kinds named in "impurità, ID3", in that order. "tutti" names those on single trees."""
    words = [name for word in re.split(r"[\s,;]+", text) if (name := bare_name(word))]
    names = [name for word in words for name in (SINGLE_TREE_KINDS if word == "tutti" else [word])]
    if not names or not set(names) <= KINDS.keys() or len(set(names)) < len(names):
        raise CourseError(
            f"Non capisco i tipi «{text}». Scegli, senza ripeterli, fra: {', '.join(KINDS)}. "
            "«tutti» sta per i primi sette."
        )
    return tuple(names)


def deal(
    students: Sequence[Student], kinds: Sequence[str], seed: str, issued: Iterable[Sheet] = ()
) -> list[Sheet]:
    """No two sheets have the same code or the same numbers.

    A sheet depends on its student alone, unless it would repeat another's. Then it is drawn again,
    and never at the expense of one already `issued`.
    """
    sheets: dict[Student, Sheet] = {}
    taken = {mark for sheet in issued for mark in _code_and_numbers(sheet)}
    for student in sorted(students, key=lambda s: (s.identity, s.words)):
        for attempt in range(MOST_ATTEMPTS):
            code = _code(seed, *kinds, student.identity, attempt)
            sheet = sheet_with_code(student, code, kinds, seed)
            if taken.isdisjoint(_code_and_numbers(sheet)):
                break
        else:
            raise CourseError(f"Non trovo per «{student}» un foglio diverso: aggiungi un tipo.")
        taken |= _code_and_numbers(sheet)
        sheets[student] = sheet
    return [sheets[student] for student in students]


def sheet_with_code(student: Student, code: str, kinds: Sequence[str], seed: str) -> Sheet:
    return Sheet(student, code, {kind: draw(kind, secret(seed, code).hex()) for kind in kinds})


def pages_of(kinds: Sequence[str]) -> list[Sequence[str]]:
    """One page or an even number, so that two students never share a leaf of paper."""
    starts = range(0, len(kinds), PROBLEMS_PER_PAGE)
    pages = [kinds[start : start + PROBLEMS_PER_PAGE] for start in starts]
    return [*pages, ()] if len(pages) > 1 and len(pages) % 2 else pages


def documents(sheets: Sequence[Sheet]) -> dict[str, str]:
    """The text of each file, by its path in the output folder."""
    pages = pages_of(list(sheets[0].problems))
    return {
        path: document(path.rpartition("/")[2], sheets=sheets, pages=pages)
        for path in (SHEETS_FILE, KEYS_FILE, SOLUTIONS_FILE)
    }


def _code_and_numbers(sheet: Sheet) -> set[object]:
    return {sheet.code, tuple(problem.numbers for problem in sheet.problems.values())}


def secret(seed: str, *message: object) -> bytes:
    """Bytes that tell nothing of the seed, nor of those for another message."""
    return hmac.digest(seed.encode(), "\n".join(map(str, message)).encode(), "sha256")


def _code(seed: str, *message: object) -> str:
    digest = secret(seed, *message)[:CODE_LENGTH]
    return "".join(CODE_LETTERS[byte % len(CODE_LETTERS)] for byte in digest)
