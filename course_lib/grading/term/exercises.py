"""The exercises that have submissions, and which of them count towards the mark."""

import itertools
import statistics
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from rapidfuzz import fuzz

from course_lib.errors import CourseError
from course_lib.grading.term.matching import Student
from course_lib.notebooks.manifest import MANIFEST_FILE, Manifest

ASSIGNED_FROM, EARLY_UP_TO = 1 / 3, 1 / 20
"""Of the submissions of the exercise that has most."""
MISSPELT = 85


class Role(StrEnum):
    COUNTS = "conta"
    WEIGHTLESS = "non conta: non ha peso o non ha punti"
    EARLY = "non conta: sembra consegnato in anticipo"
    UNDECIDED = "da decidere: l'hanno consegnato in pochi"


@dataclass(frozen=True)
class Exercise:
    name: str
    maximum: float
    weight: float
    handed_in: int
    role: Role

    @property
    def counts(self) -> bool:
        return self.role is Role.COUNTS

    def share(self, points: float) -> float:
        """Extra credit never takes an exercise past its maximum."""
        return min(points / self.maximum, 1) if self.maximum else 0


def exercises_of(
    students: Sequence[Student],
    maxima: Mapping[str, float],
    manifest: Manifest,
    assigned: Collection[str],
) -> list[Exercise]:
    """In the order in which they were set. `assigned` are known to have been due."""
    works = {name: [s.works[name] for s in students if name in s.works] for name in maxima}
    most = max(map(len, works.values()))

    def exercise(name: str) -> Exercise:
        weight, count = manifest.weights.get(name, 1), len(works[name])
        if not (weight and maxima[name]):
            role = Role.WEIGHTLESS
        elif name in assigned or count >= ASSIGNED_FROM * most:
            role = Role.COUNTS
        else:
            role = Role.EARLY if count <= EARLY_UP_TO * most else Role.UNDECIDED
        return Exercise(name, maxima[name], weight, count, role)

    names = manifest.in_order(name for name in works if works[name])
    dates = {name: [w.handed_in for w in works[name] if w.handed_in] for name in names}
    if all(dates.values()):
        names.sort(key=lambda name: statistics.median_low(dates[name]))
    return list(map(exercise, names))


def refuse_misspelt_weights(
    manifest: Manifest, graded: Collection[str], existing: Collection[str]
) -> None:
    """The exercise that was meant would weigh 1, with nothing to show for it."""
    unknown = (n for n, w in manifest.weights.items() if w != 1 and n not in existing)
    for name, meant in itertools.product(unknown, sorted({*graded} - manifest.weights.keys())):
        if fuzz.partial_ratio(name.casefold(), meant.casefold()) >= MISSPELT:
            raise CourseError(
                f"In {MANIFEST_FILE} c'è il peso di «{name}», che non è un esercizio: se intendi "
                f"{meant} correggi il nome, altrimenti togli la riga."
            )
