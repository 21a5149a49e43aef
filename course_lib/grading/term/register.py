"""One row for each person, with a mark in thirtieths once nothing can change it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from course_lib.grading.intake.submission import Person, words_of
from course_lib.grading.reports.rows import on_scale
from course_lib.grading.term.exercises import Exercise, Role, exercises_of
from course_lib.grading.term.facts import Facts
from course_lib.grading.term.matching import Student, students_among
from course_lib.grading.term.rulings import Kind, Ruling
from course_lib.grading.term.unmatched import Reason, Unmatched, unmatched_among
from course_lib.grading.term.work import MISSING, Work, WorkState
from course_lib.italian import listing
from course_lib.notebooks.manifest import Manifest


class MarkState(StrEnum):
    FINAL = "definitivo"
    PROVISIONAL = "provvisorio"
    UNMATCHED = "da_abbinare"
    ABSENT = "nessuna_consegna"


@dataclass
class Standing:
    person: Person
    works: dict[str, Work]
    """One for each exercise of the register."""
    state: MarkState = MarkState.FINAL
    so_far: float | None = None
    """In thirtieths, with all that is pending at its present points."""
    notes: list[str] = field(default_factory=list)

    @property
    def thirtieths(self) -> float | None:
        return self.so_far if self.state is MarkState.FINAL else None

    def owed(self, exercises: Sequence[Exercise]) -> list[tuple[Exercise, Work]]:
        """The exercises that make up this person's mark, each with the work."""
        pairs = ((exercise, self.works[exercise.name]) for exercise in exercises if exercise.counts)
        return [pair for pair in pairs if pair[1].state is not WorkState.EXCUSED]

    @property
    def provisional(self) -> float | None:
        return None if self.state is MarkState.FINAL else self.so_far

    def leave_unmatched(self, reason: str) -> None:
        """It may hold only a part of someone's work, so it has no mark at all."""
        self.state, self.so_far = MarkState.UNMATCHED, None
        self.notes.append(reason)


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
    standings = {student: _standing(student, exercises, given) for student in students}
    _hold_for_unowned_work(standings, unmatched, exercises)
    for case in unmatched:
        standings[case.student].leave_unmatched(case.reason)
        for other in case.candidates:
            for one, two in [(case.student, other), (other, case.student)]:
                standings[one].leave_unmatched(f"forse è «{two.person.student}»")
    joined = [student for student in students if student.is_joined_by_name]
    return TermRegister(exercises, list(standings.values()), unmatched, joined, rulings)


def _standing(
    student: Student, exercises: Sequence[Exercise], given: Mapping[tuple[str, str], Ruling]
) -> Standing:
    standing = Standing(student.person, {})
    if student.entries[1:]:
        how = " in base al nome" if student.is_joined_by_name else ""
        standing.notes.append(f"uniti{how}: {listing(entry.id for entry in student.entries)}")
    for exercise in exercises:
        name, work = exercise.name, student.works.get(exercise.name, MISSING)
        if sum(name in entry.works for entry in student.entries) > 1:
            standing.notes.append(f"{name}: di più consegne conta quella passata per ultima")
        ruling = next(filter(None, (given.get((e.id, name)) for e in student.entries)), None)
        if ruling and ruling.kind is Kind.EXCUSED:
            work = Work(WorkState.EXCUSED, work.points)
        elif ruling and work.takes_given_points:
            work = Work(WorkState.GRADED, ruling.points_out_of(exercise.maximum))
            standing.notes.append(f"{name}: punti dati con --{Kind.POINTS}")
        standing.works[name] = work
    counted = standing.owed(exercises)
    extended = {name for entry in student.entries for name in entry.extended_in}
    if awaited := [e.name for e, work in counted if work is MISSING and e.name in extended]:
        standing.notes.append(f"ha una proroga per {listing(awaited)}")
    elif all(work is MISSING for _, work in counted):
        standing.state = MarkState.ABSENT
        return standing
    earned = sum(exercise.weight * exercise.share(work.points or 0) for exercise, work in counted)
    if any(work.points is not None for _, work in counted):
        standing.so_far = on_scale(earned, sum(exercise.weight for exercise, _ in counted), 30)
    undecided = [exercise.name for exercise in exercises if exercise.role is Role.UNDECIDED]
    if undecided:
        standing.notes.append(f"resta da decidere se far contare {listing(undecided)}")
    if awaited or undecided or any(work.is_pending for _, work in counted):
        standing.state = MarkState.PROVISIONAL
    return standing


def _hold_for_unowned_work(
    standings: Mapping[Student, Standing],
    unmatched: Sequence[Unmatched],
    exercises: Sequence[Exercise],
) -> None:
    """Whoever has no points for an exercise may be the author of a file that has no owner."""
    unowned = {name for case in unmatched if case.may_be_anyones for name in case.student.works}
    strays = {case.student for case in unmatched if case.may_be_anyones}
    for standing in (standings[student] for student in standings if student not in strays):
        owed = standing.owed(exercises)
        if lacking := [e.name for e, work in owed if e.name in unowned and work.points is None]:
            standing.state = MarkState.PROVISIONAL
            standing.notes.append(f"una consegna da abbinare può essere sua: {listing(lacking)}")
