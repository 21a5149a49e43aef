"""Which students of a class list already have a sheet, however the list was saved this time."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from course_lib.errors import CourseError
from course_lib.practice.class_list import Student


def codes_of(students: Sequence[Student], holders: Mapping[str, Student]) -> dict[Student, str]:
    """`holders` has the student of each code. The surest evidence is used first."""
    by_name = [_same_name]
    if _names_were_turned(students, list(holders.values())):
        by_name.insert(0, _turned_name)
    # By name, so that «Rossi Maria» comes before «Rossi Maria (2)».
    free = dict(sorted(holders.items(), key=lambda item: item[1].name))
    codes: dict[Student, str] = {}
    for rule in (_same_number, _same_email, *by_name):
        for student in (student for student in students if student not in codes):
            if code := next((code for code, holder in free.items() if rule(student, holder)), None):
                _require_same_person(student, free.pop(code))
                codes[student] = code
    return codes


def as_printed(student: Student, holder: Student, newcomers: Sequence[Student]) -> Student:
    """A corrected name replaces the printed one; a turned one does not, unless it must."""
    is_taken = any(newcomer.words == holder.words for newcomer in newcomers)
    if _is_turned(student, holder) and not is_taken:
        return replace(student, name=holder.name)
    return student


def _names_were_turned(students: Sequence[Student], holders: Sequence[Student]) -> bool:
    """One turned name among unchanged ones may be another person: Marco Bruno for Bruno Marco."""
    counts = Counter(frozenset(student.words) for student in [*students, *holders])
    before = {frozenset(holder.words): holder for holder in holders}
    turned = [
        _is_turned(student, before[words])
        for student in students
        if (words := frozenset(student.words)) in before and counts[words] == 2
    ]
    return sum(turned) > 1 or turned == [True]


def _same_number(student: Student, holder: Student) -> bool:
    return bool(student.number and holder.number) and student.identity == holder.identity


def _same_email(student: Student, holder: Student) -> bool:
    """Siblings may share one, so beside two different numbers the names must agree too."""
    if student.number and holder.number and sorted(student.words) != sorted(holder.words):
        return False
    return bool(student.email) and student.email.casefold() == holder.email.casefold()


def _same_name(student: Student, holder: Student) -> bool:
    return bool(student.words) and student.words == holder.words and not _differ(student, holder)


def _turned_name(student: Student, holder: Student) -> bool:
    return _is_turned(student, holder) and not _differ(student, holder)


def _is_turned(student: Student, holder: Student) -> bool:
    return student.words != holder.words and sorted(student.words) == sorted(holder.words)


def _differ(student: Student, holder: Student) -> bool:
    """Both have a number, or both an email, and those did not match."""
    return bool(student.number and holder.number or student.email and holder.email)


def _require_same_person(student: Student, holder: Student) -> None:
    if student.words and holder.words and set(student.words).isdisjoint(holder.words):
        raise CourseError(
            f"«{student}» ha la matricola o l'email di «{holder}», che ha già un foglio. "
            "Non ho toccato niente: correggi l'elenco."
        )
