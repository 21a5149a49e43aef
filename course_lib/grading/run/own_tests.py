"""The mark of a test cell that a teacher wrote in plain Python: nbgrader's, as a rule."""

import builtins
import re
from dataclasses import dataclass

from nbgrader.utils import get_partial_grade

from course_lib.grading.master import Test
from course_lib.grading.run.causes import outside_cause
from course_lib.grading.run.process import Reply
from course_lib.italian import number


@dataclass(frozen=True)
class Outcome:
    """`reason` is for the student, so it holds no hidden line and none of their code's text."""

    points: float
    reason: str = ""
    doubt: str = ""
    is_scored: bool = False
    """The test ended on `True` or on its full points."""
    error: str = ""


def outcome_of(reply: Reply, test: Test, maximum: float, is_scored: bool, harmless: str) -> Outcome:
    """`is_scored` as on the solution. Text on stderr that matches `harmless` fails no test."""
    if errors := reply["errors"]:
        error, cause = str(errors[0]["text"]).partition(":")[0], outside_cause(errors[0]["text"])
        reason = _explain(error, int(errors[0]["line"]), test)
        return Outcome(0, reason, cause and f"il codice {cause}", error=error)
    complaints = "".join(reply["complaints"])
    if complaints and not (harmless and re.search(harmless, complaints)):
        return Outcome(0, "Il controllo ha scritto su stderr, e per nbgrader è un errore.")
    value = reply["value"]
    if value is True or (value == maximum and value is not False):
        return Outcome(maximum, is_scored=True)
    if is_scored:
        return _as_score(
            value, maximum, may_be_only_shown=bool(re.search(r"\bassert", test.own_code))
        )
    return _partial(_as_nbgrader_reads_it(reply["result"], maximum), maximum)


def _as_nbgrader_reads_it(result: str | None, maximum: float) -> float:
    try:
        return float(get_partial_grade({"data": {"text/plain": result or "None"}}, maximum))
    except ValueError:  # a number above the maximum, on which nbgrader stops: it is only shown
        return maximum


def _as_score(value: bool | float | None, maximum: float, may_be_only_shown: bool) -> Outcome:
    """nbgrader gives full marks to any closing value that it cannot read as points."""
    if value is None or value is False:
        reason = (
            "Il controllo si aspettava un risultato, e non l'ha ricevuto."
            if value is None
            else "La condizione che chiude il controllo è falsa."
        )
        doubt = "gli assert sono superati, ma il valore finale non è quello della soluzione"
        return Outcome(0, reason, doubt if may_be_only_shown else "")
    if 0 <= value <= maximum:
        return _partial(float(value), maximum)
    doubt = f"il controllo termina con {value:g}, che non è un punteggio fra 0 e {number(maximum)}"
    return Outcome(0, "Il controllo non ha prodotto un punteggio valido.", doubt)


def _partial(points: float, maximum: float) -> Outcome:
    reason = f"Il controllo assegna {number(points)} punti su {number(maximum)}."
    return Outcome(points, reason if points < maximum else "")


def _explain(error: str, line: int, test: Test) -> str:
    if error == "NotImplementedError":
        return "La risposta non è stata scritta."
    known = isinstance(getattr(builtins, error, None), type)
    how = "non è superato" if error == "AssertionError" else "si ferma con un errore"
    how += f" (`{error}`)" if known and error != "AssertionError" else ""
    lines = test.own_code.split("\n")
    if test.own_code.lstrip().startswith("%%"):  # its lines ran as one
        return f"Il controllo {how}."
    line += len(lines) - len(test.own_code.lstrip("\n").split("\n"))  # IPython drops empty ones
    if line in test.hidden_lines or not 1 <= line <= len(lines) or not lines[line - 1].strip():
        return f"Un controllo nascosto {how}." if test.hidden_lines else f"Il controllo {how}."
    return f"Questo controllo {how}: `{lines[line - 1].strip()}`"
