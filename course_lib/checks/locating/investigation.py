"""Adds to a wrong function's verdict what only running changed copies of it can show."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from course_lib.checks.deadline import cpu_time
from course_lib.checks.diagnosis import diagnose
from course_lib.checks.locating import side_effects, steps
from course_lib.checks.locating.guard import Refused, no_traces
from course_lib.checks.locating.parting import wants_steps, with_steps
from course_lib.checks.locating.pointing import NEXT_FAULT, VAGUE, Pointer
from course_lib.checks.locating.search import Search
from course_lib.checks.locating.workbench import TOO_SLOW, CannotCopy, OutOfBudget, Workbench
from course_lib.checks.question import FunctionQuestion, Question
from course_lib.checks.record import Call, Reading, Record
from course_lib.checks.trial import Expectation, Result, Trial, size
from course_lib.checks.verdict import Finding, Verdict
from course_lib.italian import listing

SEARCH_SHARE = 0.8
"""Of the time. The rest goes to naming what was found."""
LEAST_CASES = 5
"""With fewer, an edit that passes them all proves nothing."""


def investigate(
    verdict: Verdict,
    wanted: Sequence[Expectation],
    record: Record,
    namespace: Mapping[str, Any],
    questions: Mapping[str, Question],
    wrong_helpers: Sequence[str],
    ends_at: float,
) -> Verdict:
    """Stops when `cpu_time` reaches `ends_at`. The learner's names and files stay as they are."""
    if len(wanted) < LEAST_CASES or verdict.findings[0].id == "shadowed":
        return verdict
    with suppress(CannotCopy, OutOfBudget), no_traces():
        bench = Workbench(namespace, verdict.name, questions, wanted, ends_at)
        for name in wrong_helpers:
            if isinstance(helper := questions[name], FunctionQuestion):
                bench.replace(name, helper.solve, len(helper.parameters))
        if wrong_helpers:
            findings = _apart_from(wrong_helpers, verdict.findings[0], bench, record.reading)
        else:
            calls = [*record.calls, Call(error=TOO_SLOW)]
            trials = [one.met_by(call) for one, call in zip(wanted, calls, strict=False)]
            findings = _located(verdict.findings, bench, trials, record.reading)
        return replace(verdict, findings=tuple(findings))
    return verdict


def _apart_from(
    helpers: Sequence[str], blame: Finding, bench: Workbench, reading: Reading
) -> Sequence[Finding]:
    """The bench has the right version of each wrong helper in its place."""
    trials = bench.run_all()
    if not (findings := diagnose(trials, reading)):
        names = listing(f"`{name}`" for name in helpers)
        idea = (
            f"Questa funzione è giusta: sbaglia solo perché usa {names}. Correggi lì, esegui "
            "la cella che hai corretto e poi di nuovo questo controllo."
        )
        return [Finding(blame.id, idea)]
    own = _located(findings[:1], bench, trials, reading)[0]
    # The stand-ins may take other types than the learner's do, and give results of their own.
    is_sure = own.id not in (*VAGUE, "steps", "raised") and (own.places or own.id != "wrong-kind")
    own = replace(own, idea=NEXT_FAULT) if own.id == "located" and own.places else own
    return [blame, replace(own, evidence=None, steps=(), variables=())] if is_sure else [blame]


def _located(
    findings: Sequence[Finding], bench: Workbench, trials: Sequence[Trial], reading: Reading
) -> Sequence[Finding]:
    by_size = sorted(trials, key=lambda trial: size(trial.case))
    failing = next(trial for trial in by_size if not trial.passed)
    if bench.run(bench.load(), failing).call.error.startswith(Refused.__name__):
        return findings  # it writes a file or the like, so no copy behaves as it does
    if unstable := side_effects.instability(bench, by_size):
        return [replace(unstable, evidence=findings[0].evidence)]
    pointer = Pointer(bench, by_size, reading)
    findings = [pointer.with_change(finding) for finding in findings]
    # Before the search, which may use up the time.
    valued = [trial for trial in by_size if trial.passed or trial.result is Result.WRONG_VALUE]
    compared = wants_steps(findings[0], failing.question) and steps.compare(bench, valued)
    seconds = SEARCH_SHARE * (bench.ends_at - cpu_time())
    with bench.for_at_most(seconds):
        is_thorough = not pointer.is_mistake(findings[0])
        search = Search(bench, by_size, is_thorough, compared.sound if compared else ())
        search.run()
    with suppress(OutOfBudget):
        findings = pointer.with_edits(findings, search)
    is_pointed = search.mended and findings[0].id not in VAGUE
    if compared and (not is_pointed or any(edit.is_a_step for edit in search.mended)):
        return [with_steps(findings[0], compared, reading.parameters), *findings[1:]]
    return findings
