"""The course's checks, with the probe in the student's process and the judge in ours."""

import json
import pickle
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from course_lib.checks.catalogue import place_of
from course_lib.checks.exercise import VISIBLE_SEED
from course_lib.checks.judge import judge_function, judge_value, with_wrong_helpers
from course_lib.checks.question import Case, FunctionQuestion, Question, ValueQuestion
from course_lib.checks.record import Call, Reading, Record
from course_lib.checks.trial import expectations
from course_lib.checks.verdict import Finding, Place, Status, Verdict
from course_lib.grading.run.causes import outside_cause
from course_lib.grading.run.process import Cause, Lost
from course_lib.grading.run.session import Session

LONGEST_REMEMBERED = 200_000
LONGEST_TEXT = 400

NOT_JUDGED = Finding("not-run", "Il controllo non ha saputo valutare questa risposta.")
FAILS_ELSEWHERE = Finding(
    "hidden",
    "La funzione supera i casi che vedi nel notebook, ma sbaglia su altri dello stesso genere. "
    "Deve valere per tutti i casi descritti nel testo.",
)


def stopped(cause: Cause) -> Finding:
    return Finding(cause.name.lower(), f"Durante questo controllo il tuo codice {cause}.")


class Examiner:
    """The checks of one run. Each gives its verdict and any cause other than a wrong answer."""

    def __init__(
        self, session: Session, questions: Mapping[str, Question], hidden_seed: int
    ) -> None:
        self._session, self._questions, self._seed = session, questions, hidden_seed
        self._right_calls: dict[str, list[Any]] = {}
        self._checked: set[str] = set()

    def visible(self, name: str) -> tuple[Verdict, str]:
        self._right_calls.pop(name, None)
        self._checked.add(name)
        return self._examine(name, VISIBLE_SEED, {})

    def hidden(self, name: str) -> tuple[Verdict, str]:
        """A case that is also among the visible ones, and was right there, is not run again."""
        question = self._questions[name]
        calls, repeats = self._right_calls.get(name), _repeats(question, self._seed)
        known = {here: calls[there] for here, there in repeats.items()} if calls else {}
        verdict, cause = self._examine(name, self._seed, known)
        return verdict if verdict.passed else _for_hidden_inputs(verdict, question), cause

    def _examine(self, name: str, seed: int, known: dict[int, Any]) -> tuple[Verdict, str]:
        question = self._questions[name]
        cases, is_hidden = _pickled(question, seed, tuple(known)), seed != VISIBLE_SEED
        try:
            reply = self._session.look(
                "probe",
                name=name,
                cases=cases,
                answers=list(self._questions),
                as_first_checked=is_hidden,
            )
        except Lost as lost:
            return Verdict(name, Status.WRONG, (stopped(lost.cause),)), lost.cause
        overran = reply.pop("overran")
        if isinstance(calls := reply.get("calls"), list):
            for place, call in known.items():
                if place <= len(calls):  # or else time ran out before it
                    calls.insert(place, call)
        text = json.dumps(reply)
        judge = _judge if len(text) <= LONGEST_REMEMBERED else _judge.__wrapped__
        verdict, cause, used = judge(question, seed, text)
        helpers = [other for other in used if other in self._checked - self._right_calls.keys()]
        if helpers and verdict.status is Status.WRONG and not (is_hidden or cause):
            verdict = with_wrong_helpers(verdict, helpers)
        if verdict.passed and not is_hidden:
            self._right_calls[name] = reply["calls"]
        if cause.startswith(Cause.MEMORY):  # it may still be held
            self._session.close()
        return verdict, cause or (Cause.TIME if overran and not verdict.passed else "")


def _for_hidden_inputs(verdict: Verdict, question: Question) -> Verdict:
    """Only sentences written in advance: any other text could carry a hidden input out."""
    if NOT_JUDGED in verdict.findings:
        return verdict
    written = {stopped(cause).idea for cause in Cause}
    if isinstance(question, FunctionQuestion):
        written |= {known.idea for known in question.mistakes}
        written |= {known.idea for known in question.blind_spots}
        written |= {known.idea for known in question.symptoms}
    named = [Finding(f.id, f.idea) for f in verdict.findings if f.idea in written]
    return Verdict(verdict.name, Status.WRONG, (FAILS_ELSEWHERE, *named))


@lru_cache(maxsize=64)
def _cases(question: Question, seed: int) -> Sequence[Case] | None:
    return question.cases(seed) if isinstance(question, FunctionQuestion) else None


@lru_cache(maxsize=64)
def _repeats(question: Question, seed: int) -> dict[int, int]:
    """The places of the hidden cases that are visible ones too, each with its place there."""
    visible = _cases(question, VISIBLE_SEED) or ()
    places = {pickle.dumps(case): place for place, case in enumerate(visible)}
    hidden = enumerate(map(pickle.dumps, _cases(question, seed) or ()))
    return {place: places[case] for place, case in hidden if case in places}


@lru_cache(maxsize=64)
def _pickled(question: Question, seed: int, left_out: tuple[int, ...]) -> bytes:
    cases = _cases(question, seed)
    return pickle.dumps(cases and [case for k, case in enumerate(cases) if k not in left_out])


@lru_cache(maxsize=256)  # in a class, most answers behave in one of a few ways
def _judge(question: Question, seed: int, reply: str) -> tuple[Verdict, str, list[str]]:
    """The verdict, any cause other than a wrong answer, and the other answers that were used."""
    try:
        record = _record(json.loads(reply))
        causes = (outside_cause(call.error, seed == VISIBLE_SEED) for call in record.calls)
        cause = next(filter(None, causes), "")
        if isinstance(question, ValueQuestion):
            return judge_value(question, record), cause, []
        verdict = judge_function(expectations(question, seed), record)
        return verdict, cause, record.reading.answers_used
    except Exception as error:
        if place := place_of(error):
            cause = f"manda in errore le domande dell'esercizio ({place}: {type(error).__name__})"
            return Verdict(question.name, Status.WRONG, (NOT_JUDGED,)), cause, []
        # A forged or monstrous record fails its own check, and nothing else.
        unreadable = Finding("wrong-kind", "Il risultato non è del tipo che chiede il testo.")
        return Verdict(question.name, Status.WRONG, (unreadable,)), "", []


def _record(reply: dict[str, Any]) -> Record:
    """The student's process wrote it: whatever can reach a page is made short text again."""
    record, reading = Record(**reply), Reading(**reply["reading"])
    record.calls = list(map(_call, reply["calls"]))
    record.failed_cell = reply["failed_cell"] and _call(reply["failed_cell"])
    record.stuck_at = _place(reply["stuck_at"])
    reading.parameters, reading.answers_used = (
        list(map(_text, names)) for names in (reading.parameters, reading.answers_used)
    )
    reading.stand_ins = {_text(k): _place(at) for k, at in reply["reading"]["stand_ins"].items()}
    reading.traps = [*filter(None, map(_place, reply["reading"]["traps"]))]
    reading.heading = _place(reply["reading"]["heading"])
    record.reading = reading
    return record


def _call(fields: dict[str, Any]) -> Call:
    call = Call(**fields)
    call.error, call.meaning, call.place = (
        _text(call.error),
        _text(call.meaning),
        _place(fields["place"]),
    )
    return call


def _place(fields: dict[str, Any] | None) -> Place | None:
    """Without its number: a cell may have been run one statement at a time."""
    if not fields:
        return None
    return Place(
        _text(fields["text"]), 0, int(fields["start"]), int(fields["end"]), _text(fields["note"])
    )


def _text(value: Any) -> str:
    return str(value)[:LONGEST_TEXT]
