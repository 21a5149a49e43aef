"""Verdicts as a notebook shows them: in HTML, and in plain text for every other reader."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from markupsafe import Markup, escape

from course_lib.checks.verdict import Finding, Status, Verdict
from course_lib.italian import listing
from course_lib.templating import Templates

PROGRESS_KEY = "corso_progress"
"""In the summary's output metadata: the status of each answer, for `corso verifica`."""

MARKS = {Status.PASSED: "✓", Status.WRONG: "✗", Status.TO_DO: "○", Status.READY: "→"}
COLOURS = {
    Status.PASSED: "#009E73",
    Status.WRONG: "#D55E00",
    Status.TO_DO: "#767676",
    Status.READY: "#0072B2",
}


def with_code(sentence: str) -> Markup:
    """Escape a sentence, and set what stands between backticks as code."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(sentence))))


_templates = Templates(
    "course_lib.checks",
    filters={"with_code": with_code},
    constants={"marks": MARKS, "colours": COLOURS, "Status": Status},
)


@dataclass(frozen=True)
class Card:
    text: str
    html: str
    metadata: dict[str, Any] = field(default_factory=dict)

    def show(self) -> None:
        from IPython.display import display  # slow to import, and the judge has no use for it

        display({"text/plain": self.text, "text/html": self.html}, metadata=self.metadata, raw=True)


def verdict_card(verdict: Verdict) -> Card:
    lines = [_heading(verdict)]
    for finding in verdict.findings:
        lines += [finding.idea, textwrap.indent("\n".join(_details(finding)), "    ")]
    return Card("\n".join(filter(None, lines)), _render("verdict_card", verdict))


def _details(finding: Finding) -> Iterator[str]:
    for place in finding.places:
        label = f"riga {place.line}: " if place.line else "alla riga: "
        yield label + place.text
        if 0 < place.end - place.start < len(place.text):
            yield " " * (len(label) + place.start) + "^" * (place.end - place.start)
        yield from filter(None, [place.note])
    if evidence := finding.evidence:
        yield from (evidence.inputs, f"ottenuto: {evidence.got}", f"atteso: {evidence.expected}")
    yield from ["il conto giusto:"] if finding.steps else []
    for step in finding.steps:
        mark = "✓" if step.agrees else "✗" if step.code else "→"
        theirs = f" (il tuo {step.code}{step.got and ' dà '}{step.got})" if step.code else ""
        yield f"{mark} {step.label}: {step.right}{theirs}"
    for name, values in finding.variables:
        yield f"nel tuo codice {name} vale {values}"


def summary_card(verdicts: Sequence[Verdict]) -> Card:
    passed = sum(verdict.passed for verdict in verdicts)
    is_private = any(verdict.status is Status.READY for verdict in verdicts)
    counted = "Risposte pronte" if is_private else "Controlli superati"
    title = f"{counted}: {passed} su {len(verdicts)}"
    text = "\n".join([title, *map(_heading, verdicts)])
    progress = {verdict.name: verdict.status.value for verdict in verdicts}
    return Card(text, _render("summary_card", title, verdicts), {PROGRESS_KEY: progress})


def waiting_card(names: Sequence[str]) -> Card:
    quoted = listing(f"`{name}`" for name in names)
    sentence = f"Questa cella usa {quoted}: eseguila di nuovo quando avrai superato il controllo."
    return Card(sentence, _render("note_card", sentence))


def still_to_do(verdicts: Sequence[Verdict]) -> str:
    return f"Ancora da completare: {listing(v.name for v in verdicts if not v.passed)}."


def _heading(verdict: Verdict) -> str:
    return f"{MARKS[verdict.status]} {verdict.name}: {verdict.status}"


def _render(macro: str, *arguments: Any) -> str:
    return _templates.macro("cards.html", macro, *arguments)
