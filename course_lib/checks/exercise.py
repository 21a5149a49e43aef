"""The checker as a notebook sees it."""

import os
from collections.abc import Mapping, Sequence
from typing import Any

from course_lib.checks import cards, visible
from course_lib.checks.catalogue import questions_of
from course_lib.checks.judge import judge_function, judge_value
from course_lib.checks.probe import TIME_LIMIT, probe_function, probe_value
from course_lib.checks.question import Question, ValueQuestion
from course_lib.checks.verdict import Verdict
from course_lib.errors import CourseError
from course_lib.italian import listing

VISIBLE_SEED, HIDDEN_SEED = 0, 1


class NotPassed(AssertionError):
    """Fails the cell under any runner, with one line in place of a traceback."""

    def __init__(self, line: str, details: str) -> None:
        super().__init__(details)
        self.line = line

    def _render_traceback_(self) -> list[str]:
        # `nbgrader validate` shows errors alone, without the card that stands above them.
        return [str(self) if os.environ.get("NBGRADER_VALIDATING") else self.line]


def examine(
    question: Question,
    namespace: Mapping[str, Any],
    seed: int = VISIBLE_SEED,
    seconds: float = TIME_LIMIT,
) -> Verdict:
    """Probe and judge in one process."""
    if isinstance(question, ValueQuestion):
        return judge_value(question, probe_value(namespace, question.name))
    cases = question.cases(seed)
    return judge_function(question, cases, probe_function(namespace, question.name, cases, seconds))


class Exercise:
    """The checks of one exercise, on the answers in `namespace` (a notebook's `globals()`)."""

    def __init__(self, name: str, namespace: Mapping[str, Any]) -> None:
        self._namespace = namespace
        self._is_private = visible.NOTEBOOK_FUNCTION in namespace
        self._public_questions = {} if self._is_private else questions_of(name)

    @property
    def _questions(self) -> dict[str, Question]:
        if not self._is_private:
            return self._public_questions
        # Made anew each time: an example may use a function that the notebook defines later.
        return {q.name: q for q in self._namespace[visible.NOTEBOOK_FUNCTION]()}

    def check(self, *names: str) -> None:
        """Show the verdict on each answer, and raise unless all have passed."""
        verdicts = self._examine(names, VISIBLE_SEED)
        for verdict in verdicts:
            cards.verdict_card(verdict).show()
        _require(verdicts, "Controllo non ancora superato.")

    def check_hidden(self, *names: str) -> None:
        """Like `check`, on other inputs, which it never shows."""
        verdicts = [verdict.without_evidence() for verdict in self._examine(names, HIDDEN_SEED)]
        for verdict in verdicts:
            if not verdict.passed:
                cards.verdict_card(verdict).show()
        _require(verdicts, "Controllo nascosto non superato.")

    def ready(self, *names: str) -> bool:
        """Whether a cell that uses these answers can run. If not, say what it is waiting for."""
        waiting = [v.name for v in self._examine(names, VISIBLE_SEED) if not v.passed]
        if waiting:
            cards.waiting_card(waiting).show()
        return not waiting

    def summary(self) -> None:
        """Check every answer again, show what is left to do, and raise if anything is."""
        verdicts = self._examine(list(self._questions), VISIBLE_SEED)
        cards.summary_card(verdicts).show()
        _require(verdicts, cards.still_to_do(verdicts))

    def _examine(self, names: Sequence[str], seed: int) -> list[Verdict]:
        if not names:
            raise TypeError("Indica il nome di almeno una risposta da controllare.")
        known = self._questions
        if unknown := [name for name in names if name not in known]:
            raise CourseError(f"«{unknown[0]}» non è fra le domande, che sono {listing(known)}.")
        verdicts = [examine(known[name], self._namespace, seed) for name in names]
        if self._is_private:
            return [visible.provisional(verdict, known[verdict.name]) for verdict in verdicts]
        return verdicts


def _require(verdicts: Sequence[Verdict], line: str) -> None:
    if failed := [verdict for verdict in verdicts if not verdict.passed]:
        raise NotPassed(line, "\n\n".join(cards.verdict_card(v).text for v in failed))
