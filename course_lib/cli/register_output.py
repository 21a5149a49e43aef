"""A few lines on the register: what counts, what is final, and what awaits the teacher."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import click

from course_lib.cli.terminal import echo_plainly
from course_lib.grading.result_files import REGISTER_CSV, REGISTER_XLSX, TERM_PAGE
from course_lib.grading.term.register import TermRegister
from course_lib.grading.term.rulings import Kind
from course_lib.grading.term.standing import MarkState
from course_lib.grading.term.wording import command_of, notices, remedies
from course_lib.grading.term.work import WorkState
from course_lib.italian import listing, number

MOST_LISTED = 8
HEADINGS = {
    WorkState.MISSING: "Consegne mancanti, che valgono 0",
    WorkState.TO_MARK: "Con risposte da valutare",
    WorkState.TO_REVIEW: "Da controllare",
    WorkState.NOT_GRADED: "Illeggibili, o non ancora corrette",
}


def tell_register(register: TermRegister, page: Path) -> None:
    undone = (f"Annullato: {command_of(ruling)}" for ruling in register.undone)
    for line in [*undone, *_on_marks(register), *_on_people(register)]:
        echo_plainly(line)
    click.echo(f"\nApri {page}\nAccanto trovi: {REGISTER_XLSX}, {REGISTER_CSV}.")


def _on_marks(register: TermRegister) -> Iterator[str]:
    names = [
        exercise.name + ("" if exercise.weight == 1 else f" (peso {number(exercise.weight)})")
        for exercise in register.counted
    ]
    yield f"Nel voto: {listing(names) or 'nessun esercizio'}."
    yield from notices(register)
    final, provisional, unmatched, absent = (len(register.in_state(state)) for state in MarkState)
    yield (
        f"Studenti: {len(register.standings)}. Voti definitivi: {final}, provvisori: "
        f"{provisional}, da abbinare: {unmatched}, senza consegne: {absent}."
    )
    matched = [s for s in register.standings if s.state is not MarkState.UNMATCHED]
    for state, heading in HEADINGS.items():
        rows = matched if state is WorkState.MISSING else register.standings
        counts = {
            exercise.name: sum(row.works[exercise.name].state is state for row in rows)
            for exercise in register.counted
        }
        if where := listing(f"{count} in {name}" for name, count in counts.items() if count):
            yield f"  {heading}: {where}."
    works = (pair for standing in register.standings for pair in standing.owed(register.exercises))
    awaited = Counter((e.name, w.problems[0]) for e, w in works if w.state is WorkState.AWAITED)
    for (name, reason), count in awaited.items():
        yield f"  In attesa: {count} in {name} ({reason})."


def _on_people(register: TermRegister) -> Iterator[str]:
    if excluded := [r.subject for r in register.rulings if r.kind is Kind.EXCLUDED]:
        yield f"Esclusi da te: {len(excluded)}."
    if joined := register.joined_by_name:
        yield f"Riconosciuti solo dal nome: {len(joined)}. L'elenco è in fondo a {TERM_PAGE}."
    if register.to_match:
        yield "Non ho potuto abbinare:"
    for case in register.to_match[:MOST_LISTED]:
        where = listing(sorted(case.student.works)) or "nessuna consegna"
        yield f"  {case.student.person.student} ({where}): {case.reason}"
        yield from (f"    {condition}: {remedy}" for condition, remedy in remedies(case))
    if register.to_match[MOST_LISTED:]:
        yield f"  … gli altri sono in {TERM_PAGE}"
