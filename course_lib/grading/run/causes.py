"""Errors, and code, whose outcome may be this machine's and not the student's."""

import re

from course_lib.grading.run.process import Cause

LONGEST_DETAIL = 120

USES_THE_LIBRARY = "usa una parte di course_lib o di questions/ che durante la correzione non c'è"
CAUSES = {
    USES_THE_LIBRARY: r"ModuleNotFoundError: No module named '(course_lib|questions)\b",
    Cause.MEMORY.value: r"MemoryError|.*can't start new thread",
    "usa una libreria che qui manca": r"ModuleNotFoundError|ImportError|UsageError.* not found",
    "è scritto per un'altra versione di una libreria": r".*(was|has been) (removed|deprecated)",
    "cerca un file che qui manca": r"FileNotFoundError|NotADirectoryError|.*File `.*` not found",
    "usa la rete, che qui non c'è": r"URLError|gaierror|Connect\w*Error",
    "aspetta un dato da tastiera": r"EOFError.*input\(\)",
    "chiede al sistema qualcosa che qui manca o non è permesso": r"(Permission|OS|BlockingIO)Error",
}
LOOKS_OUTSIDE = re.compile(
    r"\b(open|exec|exists|is_file|glob|listdir|getoutput|system)\(|\benviron\b"
    r"|_magic\('(run|load|store)'|\btry:\s+(import|from) "
)
"""Such code can miss what it looks for, and raise no error."""


def outside_cause(error: str, with_detail: bool = True) -> str:
    """A phrase that follows "il codice"; empty if `error` is an ordinary mistake."""
    cause = error and next((cause for cause, sign in CAUSES.items() if re.match(sign, error)), "")
    detail = error.partition(": ")[2].partition("\n")[0][:LONGEST_DETAIL]
    return f"{cause} ({detail})" if cause and detail and with_detail else cause
