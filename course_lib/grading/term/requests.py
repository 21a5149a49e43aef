"""From the names that the teacher types after an option to the rulings that they mean."""

import contextlib
import itertools
from collections.abc import Iterator, Mapping, Sequence

from course_lib.errors import CourseError
from course_lib.grading.intake.submission import Person, words_of
from course_lib.grading.reports.platforms import typed_mark
from course_lib.grading.store.people import identifiers
from course_lib.grading.term.facts import Facts
from course_lib.grading.term.matching import Student, students_among
from course_lib.grading.term.rulings import Kind, Ruling, revised
from course_lib.grading.term.work import MISSING
from course_lib.italian import listing, number
from course_lib.notebooks.course import meant_by
from course_lib.tables import tidy

Requests = Mapping[Kind, Sequence[Sequence[str]]]
"""The arguments of each use of each option."""


def rulings_undone(texts: Sequence[str], facts: Facts) -> list[Ruling]:
    """Those on the students and the exercises that `texts` name."""
    students, undone = students_among(facts.entries, facts.rulings), []
    for text in texts:
        names = {text}
        if not any(ruling.is_about(names) for ruling in facts.rulings):
            if found := _called(text, students):
                names = _one(text, found).ids
            else:
                with contextlib.suppress(CourseError):
                    names = {meant_by(text, sorted(facts.works))}
        if not (about := [ruling for ruling in facts.rulings if ruling.is_about(names)]):
            subjects = listing(sorted({ruling.subject for ruling in facts.rulings}))
            known = f" Ce ne sono su {subjects}." if subjects else ""
            raise CourseError(f"Su «{text}» non c'è nessuna decisione da annullare.{known}")
        undone += about
    return list(dict.fromkeys(undone))


def rulings_meant(requests: Requests, undone: Sequence[Ruling], facts: Facts) -> list[Ruling]:
    added: list[Ruling] = []
    for kind, uses in requests.items():
        for arguments in uses:
            students = students_among(facts.entries, revised(facts.rulings, undone, added))
            added.append(_ruling(kind, arguments, students, facts))
            if kind is Kind.SAME:
                _refuse_joining_a_group(added[-1], students)
            if kind is Kind.DISTINCT:
                _require_apart(added[-1], revised(facts.rulings, undone, added), facts)
    return added


def _ruling(kind: Kind, texts: Sequence[str], students: list[Student], facts: Facts) -> Ruling:
    if kind is Kind.COUNTED:
        return Ruling(kind, meant_by(texts[0], sorted(facts.works)))
    if kind is Kind.POINTS:
        return _points_ruling(texts, students, facts)
    if kind is Kind.EXCUSED:
        student = _one(texts[0], _called(texts[0], students))
        return Ruling(kind, student.person.student, meant_by(texts[1], facts.every_exercise))
    ids = [_id_of(text, students, facts) for text in texts]
    if len(set(ids)) < len(ids):
        raise CourseError(f"Dopo --{kind} servono due studenti, e hai indicato sempre {ids[0]}.")
    return Ruling(kind, ids[0], "".join(ids[1:]))


def _points_ruling(texts: Sequence[str], students: list[Student], facts: Facts) -> Ruling:
    student = _one(texts[0], _called(texts[0], students))
    name = meant_by(texts[1], sorted(facts.works))
    points, maximum = typed_mark(texts[2]), facts.maxima[name]
    if points is None or not 0 <= points <= maximum:
        raise CourseError(f"I punti di {name} vanno da 0 a {number(maximum)}, non «{texts[2]}».")
    if not student.works.get(name, MISSING).takes_given_points:
        raise CourseError(
            f"La consegna di {student.person.name} per {name} ha già un punteggio: cambialo con "
            "«corso valuta» o in Formgrader."
        )
    return Ruling(Kind.POINTS, student.person.student, name, points, maximum)


def _id_of(text: str, students: Sequence[Student], facts: Facts) -> str:
    """An id means its own entry, also where that is only a part of a row."""
    ids = (entry.id for entry in facts.entries if tidy(entry.id) == tidy(text))
    return next(ids, "") or _one(text, _called(text, students)).person.student


def _called(text: str, students: Sequence[Student]) -> list[Student]:
    codes = identifiers(Person("", matricola=text.strip(), email=text.strip())).items()
    words = sorted(words_of(text))

    def readings() -> Iterator[list[Student]]:
        yield [s for s in students if tidy(text) in map(tidy, s.ids)]
        yield [s for s in students if codes & identifiers(s.person).items()]
        yield [s for s in students if words and words == sorted(s.name_words)]

    return next(filter(None, readings()), [])


def _one(text: str, found: Sequence[Student]) -> Student:
    if not found:
        raise CourseError(
            f"Nel registro non c'è «{text}». Indica la matricola, l'email, il nome e cognome o il "
            "valore della colonna «studente», fra virgolette se ha degli spazi."
        )
    if len(found) > 1:
        options = listing((f"«{student.person.student}»" for student in found), "o")
        raise CourseError(f"«{text}» può voler dire più studenti: scrivi {options}.")
    return found[0]


def _refuse_joining_a_group(ruling: Ruling, students: Sequence[Student]) -> None:
    """A pair's file, given to each of the two, would make them one person with one mark."""
    rows = {key: student for student in students for key in student.ids}
    for key, other in itertools.permutations([ruling.subject, ruling.other]):
        file = next(entry for entry in rows[key].entries if entry.id == key)
        rest = [entry for entry in rows[key].entries if entry is not file]
        if file.is_enrolled or not rest or rows[key] is rows[other] or rows[key].is_joined_by_name:
            continue
        owner = Student(rest)
        if owner.worked_in & rows[other].worked_in or owner.is_surely_not(rows[other]):
            first = owner.person.student
            raise CourseError(
                f"«{key}» è già unito a «{first}», e «{other}» sembra un'altra persona. Se è un "
                f"lavoro di gruppo, dai i punti a «{other}» con --{Kind.POINTS}. Se invece sono "
                f"tutti la stessa persona, unisci «{first}» e «{other}»."
            )


def _require_apart(ruling: Ruling, rulings: Sequence[Ruling], facts: Facts) -> None:
    if any({ruling.subject, ruling.other} <= s.ids for s in students_among(facts.entries, rulings)):
        raise CourseError(
            f"«{ruling.subject}» e «{ruling.other}» restano uniti per altre tue decisioni: "
            "toglile con --annulla."
        )
