"""Mistakes that can happen in any exercise, known by the code or by how a call ends."""

import contextlib
import itertools
from collections.abc import Sequence
from dataclasses import replace

from course_lib.checks.evidence import evidence_of_change
from course_lib.checks.failures import Failures
from course_lib.checks.patterns import failing_when, numbers_in
from course_lib.checks.question import Tool
from course_lib.checks.record import Reading
from course_lib.checks.trial import Trial, result_of
from course_lib.checks.verdict import Finding
from course_lib.italian import listing

MOST_PAIRED = 12


def exceptions(seen: Failures) -> list[Finding]:
    """One for each line that raises."""
    by_line = {t.call.place and t.call.place.text: t for t in reversed(seen.failing)}
    when = failing_when(seen) if len(by_line) == 1 else ""
    opening = f"La funzione si ferma con un errore{when and ' '}{when}."
    return [
        seen.finding(
            "shadowed" if t.call.is_shadowed else "raised", f"{opening} {t.call.meaning}".strip(), t
        )
        for t in sorted(by_line.values(), key=seen.failing.index)
    ]


def wrong_kind(seen: Failures) -> Finding:
    failing = seen.failing
    smallest = next((trial for trial in failing if trial.got is not None), failing[0])
    if smallest.got is not None:
        # A sequence of one value, or of none, does not show that a sum is missing.
        several = (trial for trial in failing if isinstance(trial.got, list) and trial.got[1:])
        clearest = next(several, smallest) if isinstance(smallest.got, list) else smallest
        return seen.finding("wrong-kind", clearest.complaint, clearest)
    if smallest.call.printed:
        idea = (
            "La funzione stampa qualcosa ma non restituisce nulla. `print` mostra un valore a te; "
            "per consegnarlo a chi ha chiamato la funzione serve `return`."
        )
        return seen.finding("printed", idea)
    cases = "La funzione" if len(failing) == len(seen.trials) else "In alcuni casi la funzione"
    idea = (
        f"{cases} restituisce `None`: arriva in fondo senza incontrare un `return`, oppure ciò "
        "che restituisce vale `None`."
    )
    return seen.finding("no-return", idea)


def answers_typed_in(seen: Failures) -> Finding | None:
    """The results of the statement's examples stand in the code, and little else is right."""
    examples = [t for t in seen.trials if t.number < len(seen.question.examples)]
    results = {round(n, 3) for trial in examples for n in numbers_in(trial.expected)}
    results = {n for n in results if 2 * n % 1}  # halves and whole numbers turn up in any code
    copied = results & {round(number, 3) for number in seen.reading.literals}
    is_memory = all(t.passed for t in examples) and len(seen.failing) > len(seen.trials) / 2
    if not (copied and is_memory):
        return None
    idea = (
        "Nel codice sono scritti i risultati degli esempi del testo. La funzione deve calcolare "
        "il risultato dai suoi argomenti, qualunque essi siano."
    )
    return seen.finding("typed-in", idea)


def notebook_variable(seen: Failures) -> Finding | None:
    reading = seen.reading
    if not reading.stand_ins:
        return None
    idle = _quoted([reading.parameters[k] for k in reading.unused])
    idea = (
        f"La funzione prende {_quoted(list(reading.stand_ins))} dal resto del notebook"
        f"{idle and f', e non usa mai {idle}'}. Deve lavorare su ciò che riceve nei parametri."
    )
    return seen.finding("global", idea, place=next(iter(reading.stand_ins.values())))


def trap(seen: Failures) -> Finding | None:
    places = seen.reading.traps[:1]
    return next((seen.finding("trap", p.note, place=replace(p, note="")) for p in places), None)


def unused_parameter(seen: Failures) -> Finding | None:
    """Only one that changes the right result: some can be worked out from the others."""
    unused = seen.reading.unused
    is_deaf = len(unused) == len(seen.question.parameters)
    needed = [seen.reading.parameters[k] for k in unused if is_deaf or _matters(k, seen.trials)]
    if not needed:
        return None
    idea = f"Nessun calcolo usa {_quoted(needed)}, da cui però il risultato deve dipendere."
    return seen.finding("unused-parameter", idea)


def idle_parameters(seen: Failures) -> str:
    """A plain fact, for when nothing shows whether it is the cause."""
    idle = [seen.reading.parameters[k] for k in seen.reading.unused]
    return (
        f"Nessun calcolo usa {_quoted(idle)}: guarda nel testo a che cosa serve. " if idle else ""
    )


def _matters(position: int, trials: Sequence[Trial]) -> bool:
    """Whether changing that argument alone changes the right result.

    A single value or a function suits any case. A table or a list may be tied to the other
    arguments, so only the question's own cases can show that it matters.
    """
    question, cases = trials[0].question, {repr(trial.case) for trial in trials[:MOST_PAIRED]}
    values = {repr(t.case[position]): t.case[position] for t in trials[:MOST_PAIRED]}.values()
    for trial, value in itertools.product(trials[:MOST_PAIRED], values):
        changed = (*trial.case[:position], value, *trial.case[position + 1 :])
        if isinstance(value, int | float | Tool) or repr(changed) in cases:
            with contextlib.suppress(ArithmeticError, LookupError, ValueError):
                other = result_of(question.solve, changed, question.returns)
                if not question.returns.same(other, trial.expected):
                    return True
    return False


def input_changed(trials: Sequence[Trial], reading: Reading) -> Finding | None:
    trial = next((trial for trial in trials if trial.call.changed_input is not None), None)
    if trial is None:
        return None
    name = trial.question.parameters[trial.call.changed_input or 0]
    idea = (
        f"La funzione modifica l'argomento `{name}`, e chi l'ha chiamata si ritrova i dati "
        "cambiati. Lavora su una copia."
    )
    return Finding("input-changed", idea, evidence_of_change(trial, reading.parameters))


def _quoted(names: Sequence[str]) -> str:
    return listing(f"`{name}`" for name in names)
