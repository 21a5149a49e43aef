"""Turns what the search found into findings: a line, a kind of slip, and never the mended code."""

import ast
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from course_lib.checks.diagnosis import diagnose
from course_lib.checks.evidence import evidence_of
from course_lib.checks.locating import side_effects, steps
from course_lib.checks.locating.edit import Edit, applied
from course_lib.checks.locating.search import Search
from course_lib.checks.locating.workbench import OutOfBudget, Workbench
from course_lib.checks.record import Reading
from course_lib.checks.trial import Result, Trial
from course_lib.checks.verdict import Finding, Place

VAGUE = (
    "wrong",
    "constant",
    "constant-factor",
    "special-case",
    "not-finite",
    "holds-none",
    "differs",
)
"""Findings that describe the results, and say nothing of their cause."""

ONE_FAULT = "Basta correggere un punto perché tutti i casi tornino."
FIRST_FAULT = "I punti da correggere sono più d'uno. Il primo è questo."
NEXT_FAULT = "Va corretto anche questo punto."
UNNAMED = Finding("wrong", "")
MOST_PLACES = 3


class Pointer:
    """`trials` are those of the learner's own code, by size."""

    def __init__(self, bench: Workbench, trials: Sequence[Trial], reading: Reading) -> None:
        self._bench, self._trials, self._reading = bench, trials, reading
        self._question = trials[0].question

    def is_mistake(self, finding: Finding) -> bool:
        return any(finding.idea == known.idea for known in self._question.mistakes)

    def is_exact(self, finding: Finding) -> bool:
        """Whether the catalogue has an entry that accounts for every failure of this kind."""
        spots = self._question.blind_spots
        return self.is_mistake(finding) or any(finding.idea == spot.idea for spot in spots)

    def with_change(self, finding: Finding) -> Finding:
        """A change to an argument gets the line that makes it."""
        changing = [trial for trial in self._trials if trial.call.changed_input is not None]
        if finding.id != "input-changed" or not changing:
            return finding
        return replace(finding, places=side_effects.change_of_input(self._bench, changing[0]))

    def with_edits(self, findings: Sequence[Finding], search: Search) -> Sequence[Finding]:
        edits, first = sorted(search.mended, key=lambda edit: edit.shown.lineno), findings[0]
        if not edits:
            return self._in_part(findings, search)
        faults = [
            [e for e in edits if e.note == note] for note in dict.fromkeys(e.note for e in edits)
        ]
        if faults[1:] and (findings[1:] or not self.is_mistake(first)):
            return self._each_alone(faults, findings)
        finding = self._at_all(edits, first, ONE_FAULT)
        if finding.places != first.places:
            finding = self._also_at(search.alternatives[:1], finding, "Oppure qui.")
        return [finding]

    def _at_all(self, edits: Sequence[Edit], finding: Finding, unnamed: str) -> Finding:
        located = self._at(edits[0], finding, unnamed)
        others = [*edits[1:], *(twin for edit in edits for twin in edit.twins)]
        return self._also_at(others, located, "E anche qui.") if located.places else located

    def _also_at(self, edits: Sequence[Edit], finding: Finding, note: str) -> Finding:
        for edit in (edit for edit in edits if not isinstance(edit.shown, ast.FunctionDef)):
            if edit.shown.lineno not in (place.line for place in finding.places):
                places = (*finding.places, self._bench.place(edit.shown, note))
                finding = replace(finding, places=places[:MOST_PLACES])
        return finding

    def _at(self, edit: Edit, finding: Finding, unnamed: str) -> Finding:
        """`finding` with the place of the edit that mends it."""
        is_whole = isinstance(edit.shown, ast.FunctionDef)
        place = self._bench.place(edit.shown, edit.note)
        elsewhere = [other for other in finding.places if other.line != place.line]
        if finding.id in VAGUE or (finding.id == "global" and elsewhere):
            idea, places = (edit.note, ()) if is_whole else (unnamed, (place,))
            return replace(finding, id="located", idea=idea, places=places)
        if is_whole or (edit.is_broad and self.is_exact(finding)):
            return finding
        # An edit can undo a fault in a way of its own: the catalogue's name is the surer.
        is_moved = isinstance(edit.old[0], ast.stmt) and self.is_mistake(finding)
        if (self.is_exact(finding) and not is_moved) or finding.id == "global":
            place = replace(place, note="")
        if elsewhere:
            place = replace(place, note=f"La causa è qui. {place.note}".strip())
        return replace(finding, places=(*elsewhere, place))

    def _each_alone(self, faults: list[list[Edit]], findings: Sequence[Finding]) -> list[Finding]:
        """Each fault is named as it shows once the others are mended."""
        found: list[Finding] = []
        for fault in faults:
            left = [UNNAMED]
            with suppress(OutOfBudget):
                left = self._left_by([e for other in faults if other is not fault for e in other])
            if left:
                alone = self._as_told_of_own_code(left[0], findings)
                alone = UNNAMED if alone.idea in (other.idea for other in found) else alone
                found.append(self._at_all(fault, alone, NEXT_FAULT if found else FIRST_FAULT))
        return [*found[:-1], replace(found[-1], evidence=findings[0].evidence)]

    def _as_told_of_own_code(self, of_copy: Finding, findings: Sequence[Finding]) -> Finding:
        """A changed copy's evidence is not the learner's, and its error may not be."""
        if of_copy.id != "raised":
            return self.with_change(Finding(of_copy.id, of_copy.idea))
        lines = [place.line for place in of_copy.places]
        same = (f for f in findings if f.id == "raised" and [p.line for p in f.places] == lines)
        return replace(next(same, UNNAMED), evidence=None)

    def _in_part(self, findings: Sequence[Finding], search: Search) -> Sequence[Finding]:
        """An edit that mends most cases, or that leaves a fault with a name, is a fault too."""
        were = sum(not trial.passed for trial in self._trials)
        singles = [v for v in search.better if len(v.edits) == 1 and not v.edits[0].is_broad]
        for variant in (
            [] if self.is_exact(findings[0]) else sorted(singles, key=lambda v: v.cost)[:2]
        ):
            with applied(variant.edits):
                trials = self._bench.run_all()
            left, failing = diagnose(trials, Reading()), sum(not t.passed for t in trials)
            is_named = bool(left) and self.is_exact(left[0])
            is_mostly_mended = failing <= were / 2 and were - failing >= 4
            if is_mostly_mended or (is_named and findings[0].id in ("raised", "global")):
                first = self._at(variant.edits[0], findings[0], FIRST_FAULT)
                return [first, *([Finding(left[0].id, left[0].idea)] if is_named else findings[1:])]
        return findings

    def _left_by(self, edits: Sequence[Edit]) -> list[Finding]:
        with applied(edits):
            return diagnose(self._bench.run_all(), Reading())

    def with_steps(self, finding: Finding) -> Finding:
        """For a wrong value that nothing has explained, or only by how it looks."""
        is_vague = finding.id in (*VAGUE, "located")
        is_symptom = any(finding.idea == known.idea for known in self._question.symptoms)
        failing = [trial for trial in self._trials if trial.result is Result.WRONG_VALUE]
        if not (is_vague or (is_symptom and not self.is_exact(finding))) or not failing:
            return finding
        passing = [trial for trial in self._trials if trial.passed]
        if not (found := steps.compare(self._bench, failing, passing)):
            return finding
        agreed = [step.label for step in found.steps if step.agrees]
        missing = next((step.label for step in found.steps if not step.agrees), "")
        if not is_vague and not (missing and (agreed or found.departing)):
            return finding
        evidence = evidence_of(found.shown, self._reading.parameters)
        finding = replace(finding, evidence=evidence, steps=found.steps)
        if finding.places or not is_vague:
            return finding
        idea = _where_they_part(agreed[-1] if agreed else "", missing)
        if finding.id != "wrong":
            idea = f"{finding.idea} {idea}"
        return replace(finding, id="steps", idea=idea, places=self._parting(found))

    def _parting(self, found: steps.Comparison) -> tuple[Place, ...]:
        if found.departing:
            return (self._bench.place(found.departing, "Qui il valore è un altro."),)
        if found.last_agreed:
            return (self._bench.place(found.last_agreed, "Questo valore è giusto."),)
        return ()


def _where_they_part(agreed: str, missing: str) -> str:
    if not missing:
        return f"Fino a «{agreed}» i tuoi conti tornano: l'errore è in ciò che ne fai dopo."
    if agreed:
        return (
            f"L'ultimo passaggio che torna è «{agreed}». Quello dopo, «{missing}», nel tuo codice "
            "manca, oppure dà altri valori."
        )
    return f"Nel tuo codice manca già il primo passaggio, «{missing}», oppure dà altri valori."
