"""The cells that an update adds to a notebook, to show what it could not put in place."""

import re
from collections.abc import Sequence

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from course_lib.notebooks import given_texts
from course_lib.notebooks.given_lines import marks_of

TITLE = "Nota dell'aggiornamento"
HEADING, CODE_HEADING = f"**{TITLE}.**", f"# {TITLE}."
HOLDS_PROSE = "testo_dello_studente"
"""In a note's metadata: grading must still read it, since an answer may have been typed there."""


def on_clash(cell: NotebookNode, lost: Sequence[str]) -> NotebookNode:
    said = "Il docente ha corretto la cella qui sopra, che avevi modificato. La tua versione"
    if cell.cell_type == "code":
        return _note(f"{said} era:", _fenced(cell.source))
    note = _note(f"{said} diceva:", "\n\n".join(lost))
    note.metadata[HOLDS_PROSE] = True
    if cell.get("attachments"):
        note.attachments = cell.attachments
    return note


def on_new_stub(stub: NotebookNode) -> NotebookNode:
    said = "La tua risposta, qui sopra, è rimasta com'era. Nella copia nuova quella cella è così:"
    return _note(said, _fenced(stub.source) if stub.cell_type == "code" else stub.source)


def on_withdrawn() -> NotebookNode:
    return _note("La cella qui sopra non fa più parte del corso: resta perché ci avevi scritto.")


def with_withdrawn(code: str) -> NotebookNode:
    text = f"{CODE_HEADING} Il tuo codice usa queste righe, che il docente ha cambiato.\n{code}"
    return new_code_cell(text, id=f"nota-{given_texts.fingerprint(text)}")


def record_as_given(new: NotebookNode, old: NotebookNode, added: Sequence[NotebookNode]) -> None:
    """So that grading does not take a note for the student's work, unless they write in it."""
    if given_texts.KEY not in new.metadata:
        return
    texts, code = given_texts.given_texts(old.metadata), given_texts.given_code(old.metadata)
    for cell in new.cells:
        mark, marks = given_texts.fingerprint(cell.source), marks_of(cell.source)
        if cell.source.startswith(CODE_HEADING) and (cell in added or code.get(cell.id) == marks):
            new.metadata.setdefault(given_texts.CODE_KEY, {})[cell.id] = marks
        elif cell.source.startswith(HEADING) and HOLDS_PROSE not in cell.metadata:
            new.metadata[given_texts.KEY] += [mark] if cell in added or mark in texts else []


def _note(said: str, quoted: str = "") -> NotebookNode:
    # With `editable`, `written_answers` does not take it for a part of the answer beside it.
    text = f"{HEADING} {said}\n\n{quoted}".strip()
    name = f"nota-{given_texts.fingerprint(text)}"
    return new_markdown_cell(text, id=name, metadata={"editable": True})


def _fenced(code: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return f"{fence}python\n{code}\n{fence}"
