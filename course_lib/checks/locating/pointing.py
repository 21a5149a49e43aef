"""Turns what the search found into findings: a line, a kind of slip, and never the mended code."""

import ast
from collections.abc import Sequence
from dataclasses import replace

from course_lib.checks.diagnosis import diagnose
from course_lib.checks.evidence import evidence_of
from course_lib.checks.locating import side_effects
from course_lib.checks.locating.edit import SURE, SUREST, Edit, applied
from course_lib.checks.locating.rules import BROAD_NOTE
from course_lib.checks.locating.search import Search
from course_lib.checks.locating.workbench import Workbench
from course_lib.checks.patterns import ENOUGH
from course_lib.checks.record import Reading
from course_lib.checks.trial import Result, Trial
from course_lib.checks.verdict import Finding

VAGUE = {"wrong", "constant", "constant-factor", "special-case", "not-finite", "differs"}
"""Findings that describe the results, and say nothing of their cause."""
OF_A_CALL = {"raised", "out-of-time", "wrong-kind", "no-return", "holds-none", "input-changed"}
"""Findings on how a call ends, which still lack their cause."""

ONE_FAULT = "C'è un solo errore da correggere."
UP_TO_HERE = "L'errore è nel punto segnato, o in uno dei valori che usa."
FIRST_FAULT = "Comincia da questo punto."
NEXT_FAULT = "Va corretto anche questo punto."
UNNAMED = Finding("wrong", "")
MOST_PLACES = 3


class Pointer:
    """`trials` are those of the learner's own code, by size."""

    def __init__(self, bench: Workbench, trials: Sequence[Trial], reading: Reading) -> None:
        self._bench, self._trials, self._reading = bench, trials, reading
        self._question = trials[0].question
        self._descriptions = {s.id for s in self._question.symptoms if not s.is_a_method}

    def is_mistake(self, finding: Finding) -> bool:
        return any(finding.idea == known.idea for known in self._question.mistakes)

    def is_exact(self, finding: Finding) -> bool:
        """Whether the catalogue has an entry that accounts for every failure of this kind."""
        spots = self._question.blind_spots
        return self.is_mistake(finding) or any(finding.idea == spot.idea for spot in spots)

    def _is_spot(self, finding: Finding) -> bool:
        return self.is_exact(finding) and not self.is_mistake(finding)

    def with_change(self, finding: Finding) -> Finding:
        """A change to an argument gets the line that makes it."""
        changing = [trial for trial in self._trials if trial.call.changed_input is not None]
        if finding.id != "input-changed" or not changing:
            return finding
        return replace(finding, places=side_effects.change_of_input(self._bench, changing[0]))

    def with_edits(self, findings: Sequence[Finding], search: Search) -> Sequence[Finding]:
        edits, first = sorted(search.mended, key=lambda edit: edit.shown.lineno), findings[0]
        if not edits:
            return findings if self.is_exact(first) else self._in_part(findings, search)
        if any(edit.is_a_step for edit in edits):
            # What goes with the right value of a step may only be there to make room for it.
            edits = [edit for edit in edits if edit.is_a_step or self._changes_a_result(edit)]
        notes = dict.fromkeys(edit.note for edit in edits)
        if len(notes) > 1 and not any(edit.is_sure for edit in edits):
            return findings
        if len(notes) > 1:
            return self._each_alone([[e for e in edits if e.note == n] for n in notes], findings)
        edit = edits[0]
        has_rival = any(other.line and other.line != edit.line for other in search.alternatives)
        if has_rival and edit.line and first.id not in VAGUE:
            return [first]
        return [self._at(edits, first, UP_TO_HERE if edit.is_broad else ONE_FAULT)]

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
            if edit.note == BROAD_NOTE or (
                edit.is_broad and first.line not in [p.line for p in finding.places]
            ):
                return finding
            note = "" if first.note in finding.idea else first.note
            note = note or ("La causa è qui." if before else "")
            return replace(finding, places=(*before, replace(first, note=note), *places[1:]))
        if finding.id == "rearranged" and not edit.is_broad:
            return replace(finding, places=places)
        is_surest = edit.cost <= SUREST or isinstance(edit.old[0], ast.stmt)
        if fault[1:] or not edit.is_sure or (self.is_mistake(finding) and not is_surest):
            return finding
        if not self.is_exact(finding) and finding.id in self._descriptions:
            # Its advice was written with no knowledge of the cause, and may lead elsewhere.
            effect = finding.idea.partition(". ")[0].removesuffix(".")
            return replace(finding, idea=f"{effect}. La causa è qui.", places=places)
        # An edit can pass by accident, above all the few cases that show a blind spot.
        is_said = self._is_spot(finding) or finding.id in ("global", "trap") or not is_surest
        return replace(finding, places=(replace(first, note="") if is_said else first, *places[1:]))

    def _each_alone(
        self, faults: list[list[Edit]], findings: Sequence[Finding]
    ) -> Sequence[Finding]:
        """Each fault is named as it shows once the others are mended, on a case of its own."""
        alone = [self._with([e for o in faults if o is not fault for e in o]) for fault in faults]
        spoilt = [{trial.number for trial in trials if not trial.passed} for trials in alone]
        failing = [trial for trial in self._trials if not trial.passed]
        failed = {trial.number for trial in failing}
        does_harm = set().union(*spoilt) - failed
        diagnoses = [diagnose(trials, Reading()) for trials in alone]
        # Two faults can cancel out on some case, but not on a whole blind spot.
        is_spot = any(self._is_spot(left[0]) for left in diagnoses if left)
        if does_harm and (is_spot or self.is_exact(findings[0])):
            return findings
        # Edits that spoil most of what worked unless made together are a rewriting, not faults.
        if len(does_harm) > max(ENOUGH, (len(self._trials) - len(failed)) / 2):
            return findings
        found: list[Finding] = []
        said = set[str]()
        for fault, left, own in zip(faults, diagnoses, spoilt, strict=True):
            if not own & failed:
                continue  # it only repairs what another edit broke
            named = self._as_told_of_own_code(left[0], findings)
            if named.id in VAGUE and fault[0].is_broad and not fault[0].is_a_step:
                continue
            named = UNNAMED if named.idea in said else named
            said.add(named.idea)
            named = self._at(fault, named, NEXT_FAULT if found else FIRST_FAULT)
            only_its = own.difference(*(other for other in spoilt if other is not own))
            shown = (t for t in failing if t.number in only_its and t.result is not Result.RIGHT)
            evidence = (evidence_of(trial, self._reading.parameters) for trial in shown)
            told = (
                f.evidence for f in findings if f.id == named.id and f.id in OF_A_CALL - {"raised"}
            )
            found.append(replace(named, evidence=next(told, None) or next(evidence, None)))
        if found and not any(finding.evidence for finding in found):
            found[0] = replace(found[0], evidence=findings[0].evidence)
        if found and all(finding.id != "input-changed" for finding in found):
            found += [finding for finding in findings if finding.id == "input-changed"]
        return found or findings

    def _changes_a_result(self, edit: Edit) -> bool:
        before = {trial.number: repr(trial.call.value) for trial in self._trials}
        after = (trial for trial in self._with([edit]) if not trial.call.error)
        return any(repr(t.call.value) != before.get(t.number) for t in after)

    def _with(self, edits: Sequence[Edit]) -> list[Trial]:
        with applied(edits):
            return self._bench.run_all()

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
        passed = {trial.number for trial in self._trials if trial.passed}
        were = len(self._trials) - len(passed)
        singles = [v for v in search.better if len(v.edits) == 1 and v.edits[0].cost <= SURE]
        for variant in sorted(singles, key=lambda variant: variant.cost)[:2]:
            trials = self._with(variant.edits)
            left, failing = diagnose(trials, Reading()), sum(not t.passed for t in trials)
            # An edit can get past an error by putting in a fault of its own.
            does_harm = any(t.number in passed and not t.passed for t in trials)
            is_trusted = variant.edits[0].cost <= SUREST and not does_harm
            is_named = is_trusted and bool(left) and self.is_exact(left[0])
            is_gone = findings[0].id in VAGUE or findings[0].idea not in (f.idea for f in left)
            is_gone &= not (findings[0].id == "raised" and any(t.call.error for t in trials))
            is_mostly_mended = failing <= were / 2 and were - failing >= 4
            if is_mostly_mended or (is_named and findings[0].id in ("raised", "global")):
                first = self._at(variant.edits, findings[0] if is_gone else UNNAMED, FIRST_FAULT)
                if not is_gone:
                    return [findings[0], replace(first, idea=NEXT_FAULT)]
                return [first, *([Finding(left[0].id, left[0].idea)] if is_named else findings[1:])]
        return findings
