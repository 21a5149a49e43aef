"""A teacher's slips in an exercise's questions, found before a student meets them."""

import re
from collections.abc import Iterator
from pathlib import Path

from nbformat import NotebookNode

from course_lib.checks.catalogue import exercise_asked_by, names_checked_in, place_of, questions_of
from course_lib.checks.exercise import VISIBLE_SEED, examine
from course_lib.checks.kinds import Kind, WrongKind
from course_lib.checks.question import FunctionQuestion, Question, ValueQuestion
from course_lib.checks.trial import result_of
from course_lib.errors import CourseError
from course_lib.italian import listing


def faults_of(notebook: NotebookNode, folder: Path) -> list[str]:
    """One sentence for each. `folder` is the solution's."""
    code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    if not (exercise := exercise_asked_by(code)):
        is_unnamed = re.search(r"course_lib\.checks.*\bExercise\(", "\n".join(code), re.DOTALL)
        return ["in Exercise(…) il nome va scritto per esteso, fra virgolette."] * bool(is_unnamed)
    try:
        questions = questions_of(exercise, folder)
    except CourseError as error:
        return [str(error)]
    if unknown := [name for name in names_checked_in(code) if name not in questions]:
        return [f"il notebook controlla «{unknown[0]}», ma {exercise} ha {listing(questions)}."]
    return [f"in «{name}» {fault}" for name, q in questions.items() if (fault := _fault_of(q))]


def _fault_of(question: Question) -> str:
    if not isinstance(question.returns, Kind):
        return "returns vuole un tipo di risposta con le sue parentesi, come Number()."
    try:
        if isinstance(question, ValueQuestion):
            return next(_value_faults(question), "")
        return next(_function_faults(question), "")
    except WrongKind as complaint:
        return f"ciò che dà solve non va d'accordo con returns. {complaint}"
    except Exception as error:
        place = place_of(error) or "in right o in slips"
        return f"c'è un errore ({place}). {type(error).__name__}: {error}"


def _value_faults(question: ValueQuestion) -> Iterator[str]:
    if findings := examine(question, {question.name: question.right}).findings:
        yield f"il valore di right verrebbe rifiutato. {findings[0].idea}"
    for slip in question.slips:
        if examine(question, {question.name: slip.value}).passed:
            yield f"lo sbaglio «{slip.id}» passerebbe per giusto: è troppo vicino a right."


def _function_faults(question: FunctionQuestion) -> Iterator[str]:
    kind, cases = question.returns, question.cases(VISIBLE_SEED)
    if not cases:
        yield "non c'è nessun caso di prova."
    for case in cases:
        result = result_of(question.solve, case, kind)
        if question.accepts and not question.accepts(result, *case):
            yield "accepts rifiuta un risultato di solve."
        if type(kind) is Kind and _has_own_labels(question.solve(*case)):
            yield (
                "Kind() non guarda le etichette delle righe: se contano usa ByLabel(), "
                "altrimenti in solve toglile con reset_index(drop=True)."
            )
        for spot in question.blind_spots:
            spot.covers(*case)
    for mistake in question.mistakes:
        try:
            mistake.behaves_like(*cases[0])
        except (ArithmeticError, LookupError, ValueError):
            continue  # a wrong function may fail in the ways that the judge expects


def _has_own_labels(value: object) -> bool:
    index = getattr(value, "index", None) if hasattr(value, "to_numpy") else None
    return index is not None and type(index).__name__ != "RangeIndex"
