"""Which entries are one person. A name joins them only where it can mean nobody else."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from course_lib.grading.intake.submission import Person, words_of
from course_lib.grading.store.people import are_distinct, identifiers
from course_lib.grading.term.entries import Entry
from course_lib.grading.term.rulings import Kind, Ruling
from course_lib.grading.term.work import Work


@dataclass(eq=False)
class Student:
    """The entries of one person, the one that says most about them first."""

    entries: list[Entry]
    is_joined_by_name: bool = False
    apart_from: set[str] = field(default_factory=set)
    """The entries that, by the teacher's word, are someone else."""

    @cached_property
    def person(self) -> Person:
        people = [entry.person for entry in self.entries]
        return Person(
            people[0].name,
            matricola=next(filter(None, (person.matricola for person in people)), ""),
            email=next(filter(None, (person.email for person in people)), ""),
            student=people[0].student,
        )

    @cached_property
    def ids(self) -> set[str]:
        return {entry.id for entry in self.entries}

    @cached_property
    def works(self) -> dict[str, Work]:
        """Of two for one exercise, the one that was passed last."""
        every = (pair for entry in self.entries for pair in entry.works.items())
        return dict(sorted(every, key=lambda pair: pair[1].filed))

    @cached_property
    def listed_in(self) -> set[str]:
        return {exercise for entry in self.entries for exercise in entry.listed_in}

    @cached_property
    def numbered_in(self) -> set[str]:
        return {name for e in self.entries for name, work in e.works.items() if work.is_numbered}

    @cached_property
    def worked_in(self) -> set[str]:
        """Without the stray files that the teacher has given to someone enrolled."""
        own = (entry for entry in self.entries if entry.is_enrolled == self.is_enrolled)
        return {exercise for entry in own for exercise in entry.works}

    @cached_property
    def is_enrolled(self) -> bool:
        return any(entry.is_enrolled for entry in self.entries)

    @cached_property
    def name_words(self) -> list[str]:
        """Without the exercise's name, as in `rossi_01_impurita`."""
        name = f" {' '.join(words_of(self.person.name))} "
        for exercise in self.works:
            name = name.replace(f" {' '.join(words_of(exercise))} ", " ")
        return name.split()

    def is_surely_not(self, other: "Student") -> bool:
        codes = {identifiers(s.person).get("matricola") for s in (self, other) if s.is_enrolled}
        return bool(
            len(codes - {None}) > 1
            or self.listed_in & other.listed_in
            or self.numbered_in & other.numbered_in
            or self.apart_from & other.ids
        )


def students_among(entries: Iterable[Entry], rulings: Sequence[Ruling]) -> list[Student]:
    alone = {entry.id: Student([entry]) for entry in entries}
    pairs = [r for r in rulings if r.subject in alone and r.other in alone]
    for ruling in (r for r in pairs if r.kind is Kind.DISTINCT):
        alone[ruling.subject].apart_from.add(ruling.other)
        alone[ruling.other].apart_from.add(ruling.subject)
    links = [(r.subject, r.other) for r in pairs if r.kind is Kind.SAME]
    whose = dict(alone)
    for first, second in [*links, *_with_one_code(alone.values())]:
        if whose[first] is not whose[second]:
            joined = _joined([whose[first], whose[second]])
            whose.update(dict.fromkeys(joined.ids, joined))
    namesakes = defaultdict(list)
    for student in dict.fromkeys(whose.values()):
        is_nameless = student.person.is_anonymous or not student.name_words
        namesakes[student if is_nameless else tuple(sorted(student.name_words))].append(student)
    return [student for group in namesakes.values() for student in _people_called_alike(group)]


def _with_one_code(students: Iterable[Student]) -> Iterable[tuple[str, str]]:
    holders = defaultdict(list)
    for student in students:
        for code in identifiers(student.person).items():
            holders[code].append(student)
    for sharing in holders.values():
        for first, second in itertools.combinations(sharing, 2):
            if not (are_distinct(first.person, second.person) or first.is_surely_not(second)):
                yield first.person.student, second.person.student


def _people_called_alike(group: list[Student]) -> list[Student]:
    if len(group) == 1:
        return group
    for some in (group, [student for student in group if student.is_enrolled]):
        if some[1:] and not any(itertools.starmap(_may_be_two, itertools.combinations(some, 2))):
            return [_joined(some, by_name=True), *(s for s in group if s not in some)]
    # Every worksheet repeats those who handed in nothing: the fullest one stands for them all.
    lines = Counter(exercise for student in group for exercise in sorted(student.listed_in))
    fullest = max(sorted(lines), key=lambda exercise: lines[exercise], default="")
    return [
        student
        for student in group
        if student.works
        or identifiers(student.person)
        or student.listed_in & {fullest}
        or not student.listed_in
    ]


def _may_be_two(first: Student, second: Student) -> bool:
    have_both_worked = bool(first.worked_in & second.worked_in)
    return (
        have_both_worked or first.is_surely_not(second) or are_distinct(first.person, second.person)
    )


def _joined(students: Sequence[Student], by_name: bool = False) -> Student:
    def rank(entry: Entry) -> tuple[bool, bool, bool, str, str]:
        has_no_code, first_work = not identifiers(entry.person), min(entry.works, default="~")
        return not entry.is_enrolled, entry.person.is_anonymous, has_no_code, first_work, entry.id

    entries = sorted((entry for student in students for entry in student.entries), key=rank)
    return Student(entries, by_name, {key for student in students for key in student.apart_from})
