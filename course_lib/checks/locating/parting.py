"""Says where the learner's sums part from the worked calculation."""

from collections.abc import Sequence
from dataclasses import replace

from course_lib.checks.evidence import evidence_of
from course_lib.checks.locating.pointing import VAGUE
from course_lib.checks.locating.steps import Comparison
from course_lib.checks.question import FunctionQuestion
from course_lib.checks.verdict import Finding, Step


def wants_steps(finding: Finding, question: FunctionQuestion) -> bool:
    """Whether a wrong value has been explained only by how it looks, or not at all."""
    descriptions = (known.idea for known in question.symptoms if not known.is_a_method)
    return finding.id in (*VAGUE, "located", "rearranged") or finding.idea in descriptions


def with_steps(finding: Finding, found: Comparison, parameters: Sequence[str]) -> Finding:
    following = next((step for step in found.steps if not step.agrees), None)
    is_seen_to_differ = bool(following and following.code)
    if not (finding.id in (*VAGUE, "located") or is_seen_to_differ):
        return finding  # a step that was merely not recognised would lead away from the symptom
    finding = replace(finding, evidence=evidence_of(found.shown, parameters), steps=found.steps)
    if finding.id == "located":
        return finding
    opening = "Il risultato non è quello atteso." if finding.id == "wrong" else finding.idea
    return replace(
        finding,
        id="steps" if finding.id in VAGUE else finding.id,
        idea=" ".join([opening, *_where_they_part(found.steps)]),
        variables=() if is_seen_to_differ else found.variables,
    )


def _where_they_part(steps: Sequence[Step]) -> list[str]:
    """A step that was not recognised may be there in another form, so none is singled out."""
    agreed, rest = ([step for step in steps if step.agrees is flag] for flag in (True, False))
    said = [f"L'ultimo passaggio giusto: {step.label}." for step in agreed[-1:]]
    if not rest:
        return [*said, "L'errore è in ciò che viene dopo."]
    if rest[0].code:
        return [*said, f"Il primo passaggio in cui ottieni un altro valore: {rest[0].label}."]
    return [
        *said,
        "Qui sotto c'è il conto giusto: cerca il primo passaggio che nel tuo manca o è diverso.",
    ]
