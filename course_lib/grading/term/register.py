"""One row for each person, with a mark in thirtieths once nothing can change it."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from course_lib.grading.intake.submission import words_of
from course_lib.grading.term.exercises import Exercise, exercises_of
from course_lib.grading.term.facts import Facts
from course_lib.grading.term.matching import Student, students_among
from course_lib.grading.term.rulings import Kind, Ruling
from course_lib.grading.term.standing import MarkState, Standing, standing_of
from course_lib.grading.term.unmatched import Reason, Unmatched, unmatched_among
from course_lib.grading.term.work import MISSING
from course_lib.italian import listing
from course_lib.notebooks.manifest import Manifest


@dataclass(frozen=True)
class TermRegister:
    exercises: list[Exercise]
    standings: list[Standing]
    unmatched: list[Unmatched]
    joined_by_name: list[Student]
    rulings: Sequence[Ruling]
    undone: Sequence[Ruling] = ()
    """The rulings that this very command has taken away."""

    @property
    def counted(self) -> list[Exercise]:
        return [exercise for exercise in self.exercises if exercise.counts]

    @property
    def anonymous(self) -> Counter[str]:
        """How many submissions of each exercise are still without a name."""
        cases = (case for case in self.unmatched if case.reason is Reason.ANONYMOUS)
        return Counter(name for case in cases for name in case.student.works)

    @property
    def to_match(self) -> list[Unmatched]:
        """The cases to settle one by one."""
        return [case for case in self.unmatched if case.reason is not Reason.ANONYMOUS]

    def in_state(self, state: MarkState) -> list[Standing]:
        return [standing for standing in self.standings if standing.state is state]


def register_of(facts: Facts, manifest: Manifest, rulings: Sequence[Ruling]) -> TermRegister:
    def ruled(kind: Kind) -> set[str]:
        return {ruling.subject for ruling in rulings if ruling.kind is kind}

    assigned, excluded = facts.overdue | ruled(Kind.COUNTED), ruled(Kind.EXCLUDED)
    students = [s for s in students_among(facts.entries, rulings) if not s.ids & excluded]
    students.sort(key=lambda student: (words_of(student.person.name), student.person.student))
    exercises = exercises_of(students, facts.maxima, manifest, assigned)
    unmatched = unmatched_among(students, ruled(Kind.CONFIRMED))
    given = {(r.subject, r.other): r for r in rulings if r.kind in (Kind.POINTS, Kind.EXCUSED)}
    lacking = _lacking_in_class(students, unmatched)
    may_wait = {exercise.name for exercise in exercises if exercise.counts} - ruled(Kind.COUNTED)
    standings = {s: standing_of(s, exercises, given, lacking[s] & may_wait) for s in students}
    _note_unlisted(standings, exercises)
    _hold_for_unowned_work(standings, unmatched, exercises)
    _hold_for_groups(standings, may_wait)
    for case in unmatched:
        standings[case.student].leave_unmatched(case.reason)
        for other in case.candidates:
            for one, two in [(case.student, other), (other, case.student)]:
                standings[one].leave_unmatched(f"forse è «{two.person.student}»")
    joined = [student for student in students if student.is_joined_by_name]
    return TermRegister(exercises, list(standings.values()), unmatched, joined, rulings)


def _lacking_in_class(
    students: Sequence[Student], unmatched: Sequence[Unmatched]
) -> dict[Student, set[str]]:
    """The exercises of which each one's class shows no trace: its download may be still to pass.

    Classmates are those whose work has come in one download.
    """
    downloads = defaultdict(list)
    for student in students:
        for name, work in student.works.items():
            downloads[name, work.origin].append(student)
    owned = {name for name, _ in downloads} - _unowned(unmatched)
    doubted = {student for case in unmatched for student in (case.student, *case.candidates)}
    lacking: dict[Student, set[str]] = {}
    for classmates in (group for group in downloads.values() if group[1:]):
        seen = {name for student in classmates for name in (*student.works, *student.listed_in)}
        for student in {*classmates} - doubted:
            lacking[student] = lacking.get(student, owned) - seen
    return defaultdict(set, lacking)


def _note_unlisted(standings: Mapping[Student, Standing], exercises: Sequence[Exercise]) -> None:
    """Whoever joined late, or left, gets zeros that the teacher may want to excuse."""
    with_a_list = {name for student in standings for name in student.listed_in}
    for student, standing in standings.items():
        missing = {exercise.name for exercise, work in standing.owed(exercises) if work is MISSING}
        if student.listed_in and (names := missing & with_a_list - student.listed_in):
            standing.notes.append(f"non risulta nel foglio di {listing(sorted(names))}")


def _hold_for_groups(standings: Mapping[Student, Standing], undecided: set[str]) -> None:
    """Whoever is missing from one of these exercises may be in the group of another."""
    works = (pair for student in standings for pair in student.works.items())
    unsure = undecided & {name for name, work in works if work.may_be_a_groups}
    for standing in (s for s in standings.values() if s.state is not MarkState.ABSENT):
        if names := listing(name for name in sorted(unsure) if standing.works[name] is MISSING):
            standing.leave_provisional(
                f"in Canvas può aver consegnato il suo gruppo ({names}): usa --{Kind.POINTS}, "
                f"oppure --{Kind.COUNTED} se chi manca ha davvero 0"
            )


def _unowned(unmatched: Sequence[Unmatched]) -> set[str]:
    """The exercises that have a submission which may be anyone's."""
    return {name for case in unmatched if case.may_be_anyones for name in case.student.works}


def _hold_for_unowned_work(
    standings: Mapping[Student, Standing],
    unmatched: Sequence[Unmatched],
    exercises: Sequence[Exercise],
) -> None:
    """Whoever has no points for an exercise may be the author of a file that has no owner."""
    unowned = _unowned(unmatched)
    strays = {case.student for case in unmatched if case.may_be_anyones}
    for standing in (standings[student] for student in standings if student not in strays):
        owed = standing.owed(exercises)
        if names := [e.name for e, work in owed if e.name in unowned and work.points is None]:
            standing.leave_provisional(f"una consegna da abbinare può essere sua: {listing(names)}")
