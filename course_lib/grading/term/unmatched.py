"""The rows that may be another row's person: their marks wait for the teacher."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum

from rapidfuzz import fuzz, process

from course_lib.grading.intake.submission import words_of
from course_lib.grading.term.entries import NBGRADERS_LIST
from course_lib.grading.term.matching import Student

ALIKE = 88
"""Out of 100: one letter apart in a name and surname, or one name within the other."""
ABOUT_THE_FILE = re.compile(r"(?:es|esercizio|compito|consegna)?0*(\d*)")


class Reason(StrEnum):
    ANONYMOUS = "la consegna è anonima"
    NOT_ENROLLED = "non è in nessun elenco della classe"
    NAME = "il nome non basta a dire chi è"


@dataclass(frozen=True)
class Unmatched:
    student: Student
    reason: Reason
    candidates: list[Student]

    @property
    def may_be_anyones(self) -> bool:
        return self.reason is not Reason.NAME


def unmatched_among(students: Sequence[Student], confirmed: Collection[str]) -> list[Unmatched]:
    """A doubt between two rows stands under the one that is less sure of who it is."""
    has_list = 2 * sum(student.is_enrolled for student in students) >= len(students)
    reasons = {
        student: Reason.ANONYMOUS if student.person.is_anonymous else Reason.NOT_ENROLLED
        for student in students
        if not student.is_enrolled
        and (has_list or student.person.is_anonymous)
        and student.ids.isdisjoint(confirmed)
    }
    named = [student for student in students if not student.person.is_anonymous]
    named.sort(key=lambda s: (s in reasons, not s.person.matricola, min(s.works, default="")))
    spellings: list[str] = []
    owners: list[Student] = []
    candidates: dict[Student, list[Student]] = defaultdict(list)
    for student in named:
        own = _spellings(student)
        alike = process.extract(
            own[0], spellings, scorer=fuzz.token_set_ratio, score_cutoff=ALIKE, limit=None
        )
        others = dict.fromkeys(owners[place] for _, _, place in alike)
        candidates[student] = [o for o in others if _may_be_one(student, o, student in reasons)]
        spellings += own
        owners += [student] * len(own)
    return [
        Unmatched(student, reasons.get(student, Reason.NAME), candidates[student])
        for student in students
        if student in reasons or candidates[student]
    ]


def _may_be_one(student: Student, other: Student, is_stray: bool) -> bool:
    """Of two with like names. If both handed in one exercise, the names must be the very same."""
    if student.is_surely_not(other) or _are_numbered(student, other):
        return False
    is_one_name = sorted(student.name_words) == sorted(other.name_words)
    return is_stray or is_one_name or student.worked_in.isdisjoint(other.worked_in)


def _spellings(student: Student) -> list[str]:
    """The name, then the forms that a file's name may give it."""
    words = _telling_words(student)
    login = words_of(student.person.email.partition("@")[0])
    forms = [" ".join(words), "".join(words), "".join(reversed(words)), " ".join(login)]
    return forms + [student.person.student.casefold()] * (NBGRADERS_LIST in student.listed_in)


def _telling_words(student: Student) -> list[str]:
    """Without those that say which exercise it is, as in `rossi_es2`."""
    numbers = {"", *(n.lstrip("0") for name in student.works for n in re.findall(r"\d+", name))}
    return [
        word
        for word in student.name_words
        if not ((about := ABOUT_THE_FILE.fullmatch(word)) and about[1] in numbers)
    ]


def _are_numbered(first: Student, second: Student) -> bool:
    """As `studente11` and `studente12` are: a number that differs is no slip of the pen."""
    ours, theirs = (re.findall(r"\d+", " ".join(_telling_words(s))) for s in (first, second))
    return bool(ours and theirs) and ours != theirs
