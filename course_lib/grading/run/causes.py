"""Errors that may be this machine's, and not the student's."""

from course_lib.grading.run.process import Cause

LONGEST_DETAIL = 120

ERRORS = {
    "usa una libreria che qui manca": "ModuleNotFoundError ImportError UsageError",
    "cerca un file che qui manca": "FileNotFoundError NotADirectoryError",
    "chiede al sistema qualcosa che qui non è permesso": "PermissionError OSError BlockingIOError",
    "usa la rete, che qui non c'è": "URLError gaierror ConnectionError ConnectError",
    "aspetta un dato da tastiera": "EOFError",
    Cause.MEMORY.value: "MemoryError",
}
CAUSE_OF = {name: cause for cause, names in ERRORS.items() for name in names.split()}
USES_THE_LIBRARY = "usa una parte di course_lib che durante la correzione non c'è"


def outside_cause(error: str, with_detail: bool = True) -> str:
    """A phrase that follows "il codice"; empty if `error` is an ordinary mistake."""
    name, _, detail = error.partition(": ")
    cause = Cause.MEMORY.value if "can't start new thread" in detail else CAUSE_OF.get(name, "")
    return f"{cause} ({detail[:LONGEST_DETAIL]})" if cause and detail and with_detail else cause
