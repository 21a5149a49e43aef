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
ABOUT_THE_FILE = re.compile(r"(es|esercizio|compito|consegna)?\d{0,2}")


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
        for other in dict.fromkeys(owners[place] for _, _, place in alike):
            have_both_worked = student.works.keys() & other.works.keys()
            if not student.is_surely_not(other) and (student in reasons or not have_both_worked):
                candidates[student].append(other)
        spellings += own
        owners += [student] * len(own)
    return [
        Unmatched(student, reasons.get(student, Reason.NAME), candidates[student])
        for student in students
        if student in reasons or candidates[student]
    ]


def _spellings(student: Student) -> list[str]:
    """The name, then the forms that a file's name may give it."""
    words = [word for word in student.name_words if not ABOUT_THE_FILE.fullmatch(word)]
    login = words_of(student.person.email.partition("@")[0])
    forms = [" ".join(words), "".join(words), "".join(reversed(words)), " ".join(login)]
    return forms + [student.person.student.casefold()] * (NBGRADERS_LIST in student.listed_in)
