"""A private exercise as students check it: on the statement's examples, and on a value's form.

Their notebooks call `value` and `function` by name, so those signatures stay as they are.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from course_lib.checks.kinds import Kind
from course_lib.checks.question import Case, FunctionQuestion, Question, ValueQuestion
from course_lib.checks.snippets import literal
from course_lib.checks.verdict import Finding, Status, Verdict

NOTEBOOK_FUNCTION = "_esempi_visibili"
"""Defined in the students' notebook. It returns the questions, made with this module."""


@dataclass(frozen=True)
class _AnyValueOf(Kind):
    form: Kind

    def read(self, value: Any) -> Any:
        return self.form.read(value)

    def same(self, got: Any, expected: Any) -> bool:
        return True


def value(name: str, returns: Kind) -> ValueQuestion:
    return ValueQuestion(name, _AnyValueOf(returns), right=None)


def function(
    name: str,
    parameters: tuple[str, ...],
    returns: Kind,
    examples: Sequence[tuple[Case, Any]],
    compare: bool = True,
) -> FunctionQuestion:
    """Each example comes with its result. Without `compare`, any other result will do as well."""
    results = {literal(case): result for case, result in examples}
    return FunctionQuestion(
        name,
        parameters,
        returns,
        solve=lambda *case: results[literal(case)],
        examples=[case for case, _ in examples],
        draw=lambda _: (),
        accepts=None if compare else lambda got, *_: got is not None,
    )


def provisional(verdict: Verdict, question: Question) -> Verdict:
    """A pass here is no mark, and says how little it proves."""
    if not verdict.passed:
        return verdict
    if isinstance(question, ValueQuestion):
        note = "La risposta ha la forma richiesta. Se è giusta lo saprai dopo la correzione."
    elif question.accepts:
        note = "Sugli esempi la funzione dà un risultato. Se è giusto lo saprai dopo la correzione."
    else:
        note = "Gli esempi tornano. Nella correzione la funzione sarà provata su molti altri casi."
    return replace(verdict, status=Status.READY, findings=(Finding("private", note),), cases=0)
