"""Turns what the search found into findings: a line, a kind of slip, and never the mended code."""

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
from course_lib.checks.verdict import Finding, Step

VAGUE = {"wrong", "constant", "constant-factor", "special-case", "not-finite", "differs"}
"""Findings that describe the results, and say nothing of their cause."""
OF_A_CALL = {"raised", "out-of-time", "wrong-kind", "no-return", "holds-none", "input-changed"}
"""Findings on how a call ends, which still lack their cause."""

ONE_FAULT = "Basta correggere un punto perché tutti i casi tornino."
EITHER = "C'è un solo errore, che si può correggere nell'uno o nell'altro di questi punti."
FIRST_FAULT = "Ci sono più errori. Ecco il primo."
NEXT_FAULT = "Va corretto anche questo punto."
UNNAMED = Finding("wrong", "")
MOST_PLACES = 3


class Pointer:
    """`trials` are those of the learner's own code, by size."""

    def __init__(self, bench: Workbench, trials: Sequence[Trial], reading: Reading) -> None:
        self._bench, self._trials, self._reading = bench, trials, reading
        self._question = trials[0].question
        self._comparison: steps.Comparison | None = None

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
        notes = dict.fromkeys(edit.note for edit in edits)
        if len(notes) > 1:
            return self._each_alone([[e for e in edits if e.note == n] for n in notes], findings)
        rivals = [e for e in search.alternatives if e.line and e.line != edits[0].line]
        if not rivals or edits[0].is_broad or not edits[0].line:
            return [self._at(edits, first, ONE_FAULT)]
        if first.id not in VAGUE:
            return [first]
        places = tuple(self._bench.place(edit.shown, "") for edit in (edits[0], rivals[0]))
        return [replace(first, id="located", idea=EITHER, places=places)]

    def _at(self, fault: Sequence[Edit], finding: Finding, unnamed: str) -> Finding:
        """`finding` with the places of the edits that mend it.

        An edit can undo a fault in a way of its own, on a line that is sound. So where the idea
        has a name already, only an edit that is nearly always the fault's opposite is shown.
        """
        edit = fault[0]
        if not edit.line:
            return (
                replace(finding, id="located", idea=edit.note) if finding.id in VAGUE else finding
            )
        first, *others = (self._bench.place(e.shown, e.note) for e in (*fault, *edit.twins))
        more = {o.line: replace(o, note="E anche qui.") for o in others if o.line != first.line}
        places = (first, *more.values())[:MOST_PLACES]
        before = tuple(p for p in finding.places if p.line not in (first.line, *more))
        if finding.id in VAGUE or (finding.id == "global" and before):
            return replace(finding, id="located", idea=unnamed, places=places)
        if finding.id in OF_A_CALL:
            note = "" if first.note in finding.idea else first.note
            note = f"La causa è qui. {note}".strip() if before else note
            return replace(finding, places=(*before, replace(first, note=note), *places[1:]))
        if fault[1:] or not edit.is_sure:
            return finding
        # Few cases show a blind spot, and an edit can pass them by accident.
        is_spot = self.is_exact(finding) and not self.is_mistake(finding)
        is_said = is_spot or finding.id in ("global", "trap")
        return replace(finding, places=(replace(first, note="") if is_said else first, *places[1:]))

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
                found.append(self._at(fault, alone, NEXT_FAULT if found else FIRST_FAULT))
        return [*found[:-1], replace(found[-1], evidence=findings[0].evidence)]

    def _as_told_of_own_code(self, of_copy: Finding, findings: Sequence[Finding]) -> Finding:
        """A changed copy's evidence is not the learner's, and its error may not be."""
        if of_copy.id in ("rounded", "rearranged"):  # these say that the rest is right
            return UNNAMED
        if of_copy.id != "raised":
            return self.with_change(Finding(of_copy.id, of_copy.idea))
        lines = [place.line for place in of_copy.places]
        same = (f for f in findings if f.id == "raised" and [p.line for p in f.places] == lines)
        return replace(next(same, UNNAMED), evidence=None)

    def _in_part(self, findings: Sequence[Finding], search: Search) -> Sequence[Finding]:
        """An edit that mends most cases, or that leaves a fault with a name, is a fault too."""
        were = sum(not trial.passed for trial in self._trials)
        singles = [v for v in search.better if len(v.edits) == 1 and v.edits[0].is_sure]
        for variant in (
            [] if self.is_exact(findings[0]) else sorted(singles, key=lambda v: v.cost)[:2]
        ):
            with applied(variant.edits):
                trials = self._bench.run_all()
            left, failing = diagnose(trials, Reading()), sum(not t.passed for t in trials)
            is_named = bool(left) and self.is_exact(left[0])
            is_gone = findings[0].id in VAGUE or findings[0].idea not in (f.idea for f in left)
            is_mostly_mended = failing <= were / 2 and were - failing >= 4
            if is_mostly_mended or (is_named and findings[0].id in ("raised", "global")):
                first = self._at(variant.edits, findings[0] if is_gone else UNNAMED, FIRST_FAULT)
                if not is_gone:
                    return [findings[0], replace(first, idea=NEXT_FAULT)]
                return [first, *([Finding(left[0].id, left[0].idea)] if is_named else findings[1:])]
        return findings

    def _left_by(self, edits: Sequence[Edit]) -> list[Finding]:
        with applied(edits):
            return diagnose(self._bench.run_all(), Reading())

    def compare_steps(self, finding: Finding) -> None:
        """Before the search, which may use up the time."""
        if self._wants_steps(finding):
            valued = [t for t in self._trials if t.passed or t.result is Result.WRONG_VALUE]
            self._comparison = steps.compare(self._bench, valued)

    def _wants_steps(self, finding: Finding) -> bool:
        descriptions = (known.idea for known in self._question.symptoms if not known.is_a_method)
        return finding.id in (*VAGUE, "located", "rearranged") or finding.idea in descriptions

    def with_steps(self, finding: Finding) -> Finding:
        """For a wrong value that nothing has explained, or only by how it looks."""
        is_vague = finding.id in VAGUE
        if not self._wants_steps(finding) or not (found := self._comparison):
            return finding
        following = next((step for step in found.steps if not step.agrees), None)
        if not following and not is_vague:
            return finding
        evidence = evidence_of(found.shown, self._reading.parameters)
        finding = replace(finding, evidence=evidence, steps=found.steps)
        if finding.id == "located":
            return finding
        idea = _where_they_part([step for step in found.steps if step.agrees], following)
        return replace(
            finding,
            id="steps" if is_vague else finding.id,
            idea=f"Il risultato non è quello atteso. {idea}"
            if finding.id == "wrong"
            else f"{finding.idea} {idea}",
            variables=() if following and following.code else found.variables,
        )


def _where_they_part(agreed: Sequence[Step], following: Step | None) -> str:
    """A step that was not recognised may be there in another form, so none is called missing."""
    if not following:
        return f"L'ultimo passaggio torna ({agreed[-1].label}): l'errore è in ciò che ne fai dopo."
    if agreed:
        last = agreed[-1].label
        return f"L'ultimo passaggio che vedo tornare: {last}. Ora serve: {following.label}."
    return f"Per prima cosa serve: {following.label}."
