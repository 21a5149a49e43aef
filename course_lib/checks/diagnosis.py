"""From a function's trials to the ideas that went wrong, each with its smallest input."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from course_lib.checks import habits, patterns
from course_lib.checks.failures import Failures
from course_lib.checks.question import Symptom
from course_lib.checks.record import Reading
from course_lib.checks.trial import Result, Trial, size
from course_lib.checks.verdict import Finding

MOSTLY = 0.75
"""The share of a blind spot's cases that must fail before it is blamed."""
FEW = 0.08
"""The share of cases that may disagree with a wrong method, for a second fault's sake."""

UNNAMED = "Il risultato non è quello atteso. Rifai a mano questo caso e confronta i passaggi."


def diagnose(trials: Sequence[Trial], reading: Reading) -> list[Finding]:
    """Findings in the order in which to fix them. None if the function is right."""
    if all(trial.passed for trial in trials):
        return []
    question, by_size = trials[0].question, sorted(trials, key=lambda trial: size(trial.case))
    wrong = [trial for trial in by_size if trial.result is not Result.RIGHT]
    if wrong and (typed := habits.answers_typed_in(Failures(question, wrong, by_size, reading))):
        return [typed]
    findings: list[Finding] = []
    remaining = by_size
    for result in (Result.RAISED, Result.WRONG_KIND, Result.WRONG_VALUE):
        if failing := [trial for trial in remaining if trial.result is result]:
            seen = Failures(question, failing, remaining, reading)
            # A fault that has no name may well be what spoils the other cases too.
            is_unclear = any(
                f.id in ("raised", "shadowed", "wrong-kind", "global") for f in findings
            )
            named = _certain(seen) if is_unclear else _explain(seen)
            findings += [finding for finding in named if not findings or finding.id != "wrong"]
            remaining = [trial for trial in remaining if trial.result is not result]
            if len(remaining) < (1 - MOSTLY) * len(trials):
                break  # too few cases are left to tell a second fault by
    if changed := habits.input_changed(by_size, reading):
        findings.append(changed)
    # One idea can show both as an exception and as a wrong value.
    first = {
        finding.id if finding.id != "raised" else finding.idea: finding
        for finding in findings[::-1]
    }
    return sorted(first.values(), key=findings.index)


def _explain(seen: Failures) -> list[Finding]:
    """The cause of failures that are all of one kind, from the surest account to the vaguest."""
    result, stand_in = seen.failing[0].result, habits.notebook_variable(seen)
    spots = _blind_spots(seen)
    if result is Result.RAISED and spots and seen.failing != seen.trials:
        return spots
    if stand_in and (seen.reading.unused or patterns.constant(seen)):
        exact = result is Result.WRONG_VALUE and known_mistake(seen)
        return [replace(exact, places=stand_in.places) if exact else stand_in]
    if result is Result.RAISED:
        return spots or [*filter(None, [stand_in]), *habits.exceptions(seen)]
    if result is Result.WRONG_KIND:
        return spots or [habits.wrong_kind(seen)]
    unused, trap = habits.unused_parameter(seen), habits.trap(seen)
    if unused and len(seen.reading.unused) == len(seen.question.parameters):
        return [known_mistake(seen) or unused]
    first, *others = _wrong_values(seen, spots, stand_in, unused)
    if trap:
        return [trap] if first.id == "wrong" else [trap, replace(first, evidence=None)]
    if unused and first is not unused and (heading := seen.reading.heading) and not first.places:
        first = replace(first, places=(replace(heading, note=unused.idea),))
    return [first, *others]


def _wrong_values(
    seen: Failures, spots: list[Finding], stand_in: Finding | None, unused: Finding | None
) -> list[Finding]:
    if exact := known_mistake(seen):
        return [exact]
    if unchanging := patterns.constant(seen):
        return [unused or unchanging]
    return spots or [
        _mistake_elsewhere(seen)
        or stand_in
        or patterns.rounded(seen)
        or patterns.holds_none(seen)
        or _symptom(seen)
        or patterns.rearranged(seen)
        or unused
        or patterns.scaled_or_shifted(seen)
        or patterns.special_case(seen)
        or patterns.not_a_number(seen)
        or patterns.difference(seen)
        or seen.finding("wrong", habits.idle_parameters(seen) + UNNAMED)
    ]


def _certain(seen: Failures) -> list[Finding]:
    if len(seen.failing) < patterns.ENOUGH:
        return []
    if seen.failing[0].result is Result.WRONG_KIND:
        return [habits.wrong_kind(seen)]
    return [*filter(None, [known_mistake(seen)])]


def known_mistake(seen: Failures) -> Finding | None:
    """The mistake that gives the learner's results on all the trials."""
    exposing = [trial for trial in seen.trials if trial.result is Result.WRONG_VALUE]
    for mistake in seen.question.mistakes if exposing else ():
        if all(trial.agrees_with(mistake.behaves_like) for trial in exposing + seen.right):
            return seen.finding(mistake.id, mistake.idea, min(exposing, key=_spots_covering))
    return None


def _mistake_elsewhere(seen: Failures) -> Finding | None:
    """Each way of writing a mistake treats the blind spots differently."""
    return known_mistake(replace(seen, trials=[t for t in seen.trials if not _spots_covering(t)]))


def _blind_spots(seen: Failures) -> list[Finding]:
    """The blind spots that between them account for every failure, if there are such."""
    findings, unexplained, is_signed = [], set(seen.failing), True
    for spot in seen.question.blind_spots:
        inside = [trial for trial in seen.trials if spot.covers(*trial.case)]
        blamed = [t for t in inside if t in seen.failing and (not spot.sign or spot.sign(t.got))]
        fresh = [trial for trial in blamed if trial in unexplained]
        if fresh and len(blamed) >= MOSTLY * len(inside):
            findings.append(seen.finding(spot.id, spot.idea, min(fresh, key=_spots_covering)))
            unexplained -= set(blamed)
            is_signed &= spot.sign is not None
    return findings if not unexplained and (is_signed or _works_elsewhere(seen)) else []


def _works_elsewhere(seen: Failures) -> bool:
    """A function that is wrong on every kind of input has not overlooked one kind."""
    others = [trial for trial in seen.trials if trial not in seen.failing]
    if others and len(seen.right) >= len(others) / 2:
        return True
    wrong = [trial for trial in others if trial.result is not Result.RIGHT]
    if not wrong or any(trial.result is not Result.WRONG_VALUE for trial in wrong):
        return False
    rest = replace(seen, failing=wrong, trials=others)
    return bool(
        known_mistake(rest)
        or _mistake_elsewhere(rest)
        or habits.notebook_variable(rest)
        or patterns.rounded(rest)
    )


def _spots_covering(trial: Trial) -> int:
    """The fewer special features a case has, the more clearly it shows one fault."""
    return sum(spot.covers(*trial.case) for spot in trial.question.blind_spots)


def _symptom(seen: Failures) -> Finding | None:
    for symptom in seen.question.symptoms:
        showing = [trial for trial in seen.failing if _shows(symptom, trial, trial.got)]
        if len(showing) < MOSTLY * len(seen.failing):
            continue
        fitting = seen.right if symptom.is_a_method else []
        misfits = (
            len(seen.failing) - len(showing) + sum(not _shows(symptom, t, t.got) for t in fitting)
        )
        if not symptom.is_a_method or misfits <= FEW * len(seen.trials):
            return seen.finding(symptom.id, symptom.idea, _clearest(symptom, showing))
    return None


def _clearest(symptom: Symptom, showing: Sequence[Trial]) -> Trial:
    """A symptom's sentence assumes that those before it do not hold, and that it is what fails."""
    symptoms = showing[0].question.symptoms
    earlier = [other for other in symptoms[: symptoms.index(symptom)] if not other.is_a_method]

    def doubts(trial: Trial) -> tuple[bool, bool]:
        has_other = any(_shows(other, trial, trial.got) for other in earlier)
        return has_other, _shows(symptom, trial, trial.expected)

    return min(showing, key=doubts)


def _shows(symptom: Symptom, trial: Trial, result: Any) -> bool:
    try:
        return bool(symptom.shows(result, *trial.case))
    except (ArithmeticError, LookupError, ValueError):  # it was not written for such a result
        return False
