"""What the spreadsheet, the page and the command all say of the register."""

import os
import re
import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from course_lib.grading.term.exercises import Role
from course_lib.grading.term.register import TermRegister
from course_lib.grading.term.rulings import Kind, Ruling
from course_lib.grading.term.unmatched import Reason, Unmatched
from course_lib.grading.term.work import WorkState
from course_lib.italian import counted, listing, number
from course_lib.notebooks.course import LAUNCHED_FROM

MOST_CANDIDATES = 3


class Sign(NamedTuple):
    sign: str
    meaning: str


SIGNS = {
    WorkState.MISSING: Sign("manca", "non consegnato: nel voto vale 0"),
    WorkState.NOT_GRADED: Sign("illeggibile", "consegnato, ma senza un notebook da correggere"),
    WorkState.TO_REVIEW: Sign("?", "da controllare: serve una tua decisione"),
    WorkState.TO_MARK: Sign("+", "ci sono risposte ancora da valutare"),
    WorkState.AWAITED: Sign("in attesa", "la consegna non c'è, ma può ancora arrivare"),
    WorkState.EXCUSED: Sign("esonero", "l'esercizio non entra nel suo voto"),
}
RULES = (
    "Il voto è la media pesata degli esercizi che contano, ciascuno in proporzione al suo massimo.",
    "I punti sono già al netto delle penalità per il ritardo; i punti extra contano solo fino al "
    "massimo del loro esercizio.",
    "Il voto ha due decimali: arrotondarlo e dare la lode spetta a te.",
    "Finché qualcosa è in sospeso «trentesimi» resta vuoto, e «provvisorio» conta i punti "
    "dati finora.",
)


def corso() -> str:
    """How the teacher starts a command from the present folder."""
    if not (folder := os.environ.get(LAUNCHED_FROM)):
        return "corso"
    is_here = Path(folder).resolve() == Path.cwd().resolve()
    return "python corso.py" if is_here else f"python {_quoted(str(Path(folder, 'corso.py')))}"


def command(kind: Kind, *arguments: str | float) -> str:
    """To paste into a terminal."""
    texts = (_quoted(a) if isinstance(a, str) else number(a) for a in arguments)
    return " ".join([corso(), "registro", f"--{kind}", *texts])


def command_of(ruling: Ruling) -> str:
    points = [ruling.points] * (ruling.kind is Kind.POINTS)
    return command(ruling.kind, *filter(None, [ruling.subject, ruling.other]), *points)


def _quoted(text: str) -> str:
    """Windows knows only double quotes, so they are used wherever they are safe."""
    if re.fullmatch(r"[\w./-]+", text):
        return text
    return f'"{text}"' if re.fullmatch(r"[\w @.,:'()/\\-]+", text) else shlex.quote(text)


def remedies(case: Unmatched) -> Iterator[tuple[str, str]]:
    """What may be true, each with the command that says so."""
    key = case.student.person.student
    for other in case.candidates[:MOST_CANDIDATES]:
        yield f"se è {other.person.student}", command(Kind.SAME, key, other.person.student)
        if case.reason is Reason.NAME:
            yield "se sono due persone", command(Kind.DISTINCT, key, other.person.student)
    if case.may_be_anyones:
        for name in (name for name, work in case.student.works.items() if work.is_on_platform):
            yield "se viene da Moodle", f"{corso()} correggi {name} CONSEGNE --foglio FOGLIO"
        yield "se sai di chi è", command(Kind.SAME, key, "MATRICOLA")
        yield "se è uno studente in più", command(Kind.CONFIRMED, key)
        yield "se non è della classe", command(Kind.EXCLUDED, key)


def notices(register: TermRegister) -> Iterator[str]:
    """On the exercises that are out of the mark, or that keep it from being final."""
    for name, count in register.anonymous.items():
        yield (
            f"{name} ha {counted(count, 'consegna anonima', 'consegne anonime')}: togli "
            "l'anonimato, scarica di nuovo zip e foglio e ripeti «corso correggi»."
        )
    for exercise in register.exercises:
        has_only = f"{exercise.name} ha solo {counted(exercise.handed_in, 'consegna', 'consegne')}"
        to_count = f"Se l'hai assegnato a tutti: {command(Kind.COUNTED, exercise.name)}"
        if exercise.role is Role.EARLY:
            yield f"{has_only}, e non conta. {to_count}"
        elif exercise.role is Role.UNDECIDED:
            yield (
                f"{has_only}: finché non decidi, i voti sono provvisori. Se è facoltativo dagli "
                f"peso 0 in course.toml. {to_count}"
            )
    if weightless := [e.name for e in register.exercises if e.role is Role.WEIGHTLESS]:
        yield f"Senza peso o senza punti, e quindi fuori dal voto: {listing(weightless)}."
