"""One person's row: what counts for each exercise, and the mark that it comes to."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from course_lib.grading.intake.submission import Person
from course_lib.grading.reports.rows import on_scale
from course_lib.grading.term.exercises import Exercise, Role
from course_lib.grading.term.matching import Student
from course_lib.grading.term.rulings import Kind, Ruling
from course_lib.grading.term.work import CLASS_MISSING, EXTENDED, MISSING, Work, WorkState
from course_lib.italian import listing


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
    notes: list[str]
    state: MarkState = MarkState.FINAL
    so_far: float | None = None
    """In thirtieths, with all that is pending at its present points."""

    @property
    def thirtieths(self) -> float | None:
        return self.so_far if self.state is MarkState.FINAL else None

    @property
    def provisional(self) -> float | None:
        return None if self.state is MarkState.FINAL else self.so_far

    def owed(self, exercises: Sequence[Exercise]) -> list[tuple[Exercise, Work]]:
        """The exercises that make up this person's mark, each with the work."""
        pairs = ((exercise, self.works[exercise.name]) for exercise in exercises if exercise.counts)
        return [pair for pair in pairs if pair[1].state is not WorkState.EXCUSED]

    def leave_provisional(self, reason: str) -> None:
        self.state = MarkState.PROVISIONAL
        self.notes.append(reason)

    def leave_unmatched(self, reason: str) -> None:
        """It may hold only a part of someone's work, so it has no mark at all."""
        self.state, self.so_far = MarkState.UNMATCHED, None
        self.notes.append(reason)


def standing_of(
    student: Student,
    exercises: Sequence[Exercise],
    rulings: Mapping[tuple[str, str], Ruling],
    class_lacks: Collection[str],
) -> Standing:
    """`rulings` are by student and exercise; `class_lacks` are exercises."""
    works = {}
    for exercise in exercises:
        found = (rulings.get((entry.id, exercise.name)) for entry in student.entries)
        ruling = next(filter(None, found), None)
        works[exercise.name] = _work(student, exercise, ruling, exercise.name in class_lacks)
    standing = Standing(student.person, works, list(_notes(student, works)))
    owed = standing.owed(exercises)
    if all(work is MISSING for _, work in owed):
        standing.state = MarkState.ABSENT
        return standing
    if any(work.points is not None for _, work in owed):
        earned = sum(exercise.weight * exercise.share(work.points or 0) for exercise, work in owed)
        standing.so_far = on_scale(earned, sum(exercise.weight for exercise, _ in owed), 30)
    if any(work.is_pending for _, work in owed):
        standing.state = MarkState.PROVISIONAL
    if undecided := [exercise.name for exercise in exercises if exercise.role is Role.UNDECIDED]:
        standing.leave_provisional(f"resta da decidere se far contare {listing(undecided)}")
    return standing


def _work(student: Student, exercise: Exercise, ruling: Ruling | None, class_lacks: bool) -> Work:
    work = student.works.get(exercise.name, MISSING)
    if ruling and ruling.kind is Kind.EXCUSED:
        return Work(WorkState.EXCUSED, work.points)
    if ruling and work.takes_given_points:
        return Work(WorkState.GRADED, ruling.points_out_of(exercise.maximum), is_given=True)
    if work is MISSING and any(exercise.name in entry.extended_in for entry in student.entries):
        return Work(WorkState.AWAITED, problems=[EXTENDED])
    return Work(WorkState.AWAITED, problems=[CLASS_MISSING]) if class_lacks else work


def _notes(student: Student, works: Mapping[str, Work]) -> Iterator[str]:
    if student.entries[1:]:
        how = " in base al nome" if student.is_joined_by_name else ""
        yield f"uniti{how}: {listing(entry.id for entry in student.entries)}"
    for name, work in works.items():
        if sum(name in entry.works for entry in student.entries) > 1:
            yield f"{name}: di più consegne conta quella passata per ultima"
        if work.is_given:
            yield f"{name}: punti dati con --{Kind.POINTS}"
        if work.state is WorkState.AWAITED:
            yield f"{name}: {work.problems[0]}"
