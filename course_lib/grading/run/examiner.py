"""The course's checks, with the probe in the student's process and the judge in ours."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from course_lib.checks.catalogue import questions_of
from course_lib.checks.exercise import VISIBLE_SEED
from course_lib.checks.judge import judge_function, judge_value
from course_lib.checks.question import Case, FunctionQuestion, ValueQuestion
from course_lib.checks.record import Call, Record
from course_lib.checks.verdict import Finding, Status, Verdict
from course_lib.grading.run.causes import outside_cause
from course_lib.grading.run.process import Cause, Lost
from course_lib.grading.run.session import Session

LONGEST_REMEMBERED = 200_000

FAILS_ELSEWHERE = Finding(
    "hidden",
    "La funzione supera i casi che vedi nel notebook, ma sbaglia su altri dello stesso genere. "
    "Deve valere per tutti i casi descritti nel testo.",
)


def stopped(cause: Cause) -> Finding:
    return Finding(cause.name.lower(), f"Durante questo controllo il tuo codice {cause}.")


def examine(session: Session, exercise: str, name: str, seed: int) -> tuple[Verdict, str]:
    """The verdict and, if something other than a wrong answer may be behind it, what."""
    is_hidden, cases = seed != VISIBLE_SEED, _cases(exercise, name, seed)
    try:
        reply = session.look("probe", name=name, cases=cases, as_first_checked=is_hidden)
    except Lost as lost:
        return Verdict(name, Status.WRONG, (stopped(lost.cause),)), lost.cause
    overran, text = reply.pop("overran"), json.dumps(reply)
    judge = _judge if len(text) <= LONGEST_REMEMBERED else _judge.__wrapped__
    verdict, cause = judge(exercise, name, seed, text)
    if cause.startswith(Cause.MEMORY):  # it may still be held
        session.close()
    return verdict, cause or (Cause.TIME if overran and not verdict.passed else "")


def for_hidden_inputs(verdict: Verdict, exercise: str) -> Verdict:
    """Only sentences written in advance: any other text could carry a hidden input out."""
    question = questions_of(exercise)[verdict.name]
    written = {stopped(cause).idea for cause in Cause}
    if isinstance(question, FunctionQuestion):
        written |= {known.idea for known in question.mistakes}
        written |= {known.idea for known in question.blind_spots}
        written |= {known.idea for known in question.symptoms}
    named = [replace(f, evidence=None) for f in verdict.findings if f.idea in written]
    return Verdict(verdict.name, Status.WRONG, (FAILS_ELSEWHERE, *named))


@lru_cache(maxsize=64)
def _cases(exercise: str, name: str, seed: int) -> Sequence[Case] | None:
    question = questions_of(exercise)[name]
    return question.cases(seed) if isinstance(question, FunctionQuestion) else None


@lru_cache(maxsize=256)  # in a class, most answers behave in one of a few ways
def _judge(exercise: str, name: str, seed: int, reply: str) -> tuple[Verdict, str]:
    question = questions_of(exercise)[name]
    try:
        record = _record(json.loads(reply))
        causes = (outside_cause(call.error, seed == VISIBLE_SEED) for call in record.calls)
        cause = next(filter(None, causes), "")
        if isinstance(question, ValueQuestion):
            return judge_value(question, record), cause
        return judge_function(question, _cases(exercise, name, seed) or (), record), cause
    except Exception:  # a forged or monstrous record fails its own check, and nothing else
        unreadable = Finding("wrong-kind", "Il risultato non è del tipo che chiede il testo.")
        return Verdict(name, Status.WRONG, (unreadable,)), ""


def _record(reply: dict[str, Any]) -> Record:
    calls = [Call(**call) for call in reply.pop("calls")]
    for call in calls:
        call.error, call.line = str(call.error)[:300], str(call.line)[:300]
    return Record(calls, **reply)
