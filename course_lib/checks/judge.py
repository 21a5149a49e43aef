"""The half of a check that knows the right answers. It sees a record, never the learner's code."""

import contextlib
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from course_lib.checks.diagnosis import diagnose
from course_lib.checks.kinds import WrongKind
from course_lib.checks.plain import freeze, thaw
from course_lib.checks.question import Case, FunctionQuestion, ValueQuestion
from course_lib.checks.record import Record
from course_lib.checks.snippets import assignments
from course_lib.checks.trial import result_of, try_case
from course_lib.checks.verdict import Evidence, Finding, Status, Verdict

MOST_FINDINGS = 2

USED_LIBRARY = Finding(
    "used-library",
    "La funzione si fa dare il risultato da `course_lib`. Qui il calcolo devi scriverlo tu: "
    "puoi usare NumPy, pandas e le funzioni definite in questo notebook.",
)


def judge_function(question: FunctionQuestion, cases: Sequence[Case], record: Record) -> Verdict:
    """Passed only if every case has a recorded call, and every call is right."""
    name = question.name
    if not_attempted := _not_attempted(name, record, "di `raise NotImplementedError`"):
        return Verdict(name, Status.TO_DO, (not_attempted,))
    if record.out_of_time or len(record.calls) != len(cases):
        stuck_on = cases[min(len(record.calls), len(cases) - 1)]
        return Verdict(name, Status.WRONG, (_out_of_time(question, stuck_on),))
    if record.used_library:
        return Verdict(name, Status.WRONG, (USED_LIBRARY,))
    trials = [try_case(question, *pair) for pair in zip(cases, record.calls, strict=True)]
    findings = diagnose(question, trials, record.outside_data)[:MOST_FINDINGS]
    return Verdict(name, Status.WRONG if findings else Status.PASSED, tuple(findings), len(cases))


def judge_value(question: ValueQuestion, record: Record) -> Verdict:
    """A wrong value is never told the right one: there would be nothing left to work out."""
    name, kind = question.name, question.returns
    if not_attempted := _not_attempted(name, record, "dei tre puntini"):
        return Verdict(name, Status.TO_DO, (not_attempted,))
    try:
        got = kind.read(thaw(record.calls[0].value))
    except WrongKind as complaint:
        return Verdict(name, Status.WRONG, (Finding("wrong-kind", str(complaint)),))

    def as_read(value: Any) -> Any:
        """The teacher may write a value in any form that a learner may."""
        with contextlib.suppress(WrongKind):
            return kind.read(thaw(freeze(value)))
        return value

    slips = [replace(slip, value=as_read(slip.value)) for slip in question.slips]
    return judge_reading(replace(question, right=as_read(question.right), slips=slips), got)


def judge_reading(question: ValueQuestion, got: Any, near_miss: Finding | None = None) -> Verdict:
    """`got` has been read by the question's kind. A slip comes before a `near_miss`."""
    name, kind = question.name, question.returns
    if kind.same(got, question.right):
        return Verdict(name, Status.PASSED)
    slips = (Finding(slip.id, slip.idea) for slip in question.slips if kind.same(got, slip.value))
    finding = next(slips, near_miss or Finding("wrong", question.nudge))
    return Verdict(name, Status.WRONG, (finding,))


def _not_attempted(name: str, record: Record, of_placeholder: str) -> Finding | None:
    if record.undefined:
        return Finding(
            "undefined",
            f"Non trovo `{name}`. Esegui la cella della risposta (Maiusc+Invio), verifica che non "
            "dia errori e che il nome sia rimasto quello.",
        )
    if record.unwritten == name:
        return Finding(
            "not-attempted",
            f"Scrivi la tua risposta al posto {of_placeholder}, esegui quella cella e poi "
            "di nuovo questa.",
        )
    if record.unwritten:
        return Finding("needs-other", f"Prima completa `{record.unwritten}`, che qui viene usata.")
    return None


def _out_of_time(question: FunctionQuestion, case: Case) -> Finding:
    idea = (
        "La funzione non ha finito in tempo e l'ho interrotta. Di solito è un ciclo che non "
        "termina, perché nulla lo avvicina alla fine, oppure un metodo che prova troppi casi."
    )
    expected = question.returns.show(result_of(question.solve, case, question.returns))
    inputs = assignments(question.parameters, case)
    return Finding("out-of-time", idea, Evidence(inputs, "nessuna risposta", expected))
