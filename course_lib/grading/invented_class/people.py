"""The invented students. Each is the same whatever the size of the class."""

import random
from dataclasses import dataclass
from enum import Enum, auto

from course_lib.grading.intake.submission import words_of

EXERCISES = IMPURITY, GAIN, RATIO = "01_impurita", "02_guadagno", "03_rapporto_di_guadagno"

FIRST_NAMES = (
    "Giulia, Marco, Sofia, Niccolò, Luca, Amina, Davide, Chiara, Wei, Elena, Matteo, Sara, Andrei, "
    "Irene, Tommaso, Noemi, Youssef, Marta, Pietro, Anna Maria, Simone, Greta, Enrico, Viola, Zoë"
)
LAST_NAMES = (
    "Rossi, D'Angelo, Esposito, Bianchi, De Santis, Greco, Calò, Ferri, Romano, Colombo, Marino, "
    "Bruno, Gallo, Conti, Mancini, Costa, Giordano, Lombardi, Moretti, Fontana, Serra, Hu, Pop, "
    "El Amrani, Dell'Acqua"
)


class Habit(Enum):
    """A misconception that comes back in every exercise that can show it."""

    NATURAL_LOG = auto()
    COUNTS = auto()
    TWO_CHILDREN = auto()


@dataclass(frozen=True)
class Student:
    place: int
    name: str
    skill: float
    habit: Habit | None
    skips: frozenset[str]
    late_in: frozenset[str]

    @property
    def matricola(self) -> str:
        return f"{90_101 + self.place:06}"

    @property
    def email(self) -> str:
        return f"{'.'.join(words_of(self.name))}{self.place + 1}@studenti.example"

    def participant(self, exercise: str) -> int:
        """Moodle numbers the participants anew in each assignment, and in another order."""
        step = EXERCISES.index(exercise)
        return 3101 + 1000 * step + self.place * 7**step % 997


# Places in the class. Those from 1 to 9 have a mishap with their file.
NAMESAKES, COPIED, COPIER, PASTES_THE_SOLUTION = (0, 10), 11, 12, 13
SKIPS = {14: {RATIO}, 15: {IMPURITY}}
LATE_IN = {16: {GAIN, RATIO}}
HABITS = {
    **dict.fromkeys([17, 20, 23, 26], Habit.NATURAL_LOG),
    **dict.fromkeys([15, 18, 24], Habit.TWO_CHILDREN),
    **dict.fromkeys([19, 22], Habit.COUNTS),
}
SCRIPTED = 30
"""The others are left to chance."""


def students(count: int) -> list[Student]:
    rng = random.Random(2)
    names = [
        f"{first} {last}" for first in FIRST_NAMES.split(", ") for last in LAST_NAMES.split(", ")
    ]
    rng.shuffle(names)
    names[NAMESAKES[1]] = names[NAMESAKES[0]]
    return [_student(place, names[place], rng) for place in range(count)]


def _student(place: int, name: str, rng: random.Random) -> Student:
    skill, habit = rng.uniform(0.65, 1.2), HABITS.get(place)
    skips, late_in = SKIPS.get(place, set()), LATE_IN.get(place, set())
    if place >= SCRIPTED:
        habit = rng.choice(list(Habit)) if rng.random() < 0.25 else None
        stops_at = rng.randrange(len(EXERCISES)) if rng.random() < 0.1 else len(EXERCISES)
        skips = set(EXERCISES[stops_at:])
        late_in = {exercise for exercise in EXERCISES if rng.random() < 0.05}
    return Student(place, name, skill, habit, frozenset(skips), frozenset(late_in))
