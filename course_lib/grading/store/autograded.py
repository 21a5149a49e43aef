"""The notebook that Formgrader shows. Nothing that a student wrote in it can act as HTML."""

from collections.abc import Sequence
from html import escape
from typing import Any

from course_lib.checks.cards import verdict_card
from course_lib.checks.verdict import Verdict
from course_lib.grading.intake.edits import new_text
from course_lib.grading.intake.parts import Part
from course_lib.grading.markdown import safe_html
from course_lib.grading.run.attempt import Mark
from course_lib.grading.run.marking import Marked
from course_lib.grading.run.outputs import Output, error_output
from course_lib.grading.store.results import text_of

FOR_STUDENT = "corso_per_lo_studente"
"""On an output: it may appear in feedback."""
FOR_TEACHER = "corso_per_il_docente"
"""On a cell: it may not."""

INERT_START = '<div class="tex2jax_ignore mathjax_ignore">'
INERT = str.maketrans({sign: f"&#{ord(sign)};" for sign in "\n$\\`"})
"""Formgrader passes a cell through Markdown and MathJax, which must find nothing to act on."""


def notebook_of(marked: Marked, remarks: Sequence[str]) -> dict[str, Any]:
    """`remarks` are for the teacher, at the top."""
    master = marked.repaired.master
    cells: list[dict[str, Any]] = []
    # Other courses' feedback would not know to leave the teacher's cells out.
    if master.exercise and remarks:
        items = "".join(f"<li>{escape(remark)}</li>" for remark in remarks)
        cells.append(
            _for_teacher(_inert(f"<b>Da sapere (solo per il docente)</b><ul>{items}</ul>"))
        )
    for part in (part for part in marked.repaired.parts if not part.is_from_free_cell):
        cells.append(_cell(part, marked))
        if part.typed and not part.edited:
            typed = new_text(part.typed, part.source)
            source = f"# Scritto dallo studente nella cella qui sopra:\n{typed}"
            cells += [_cell(Part("added", "code", source), marked)] if typed.strip() else []
        if master.exercise and part.role == "answer" and part.kind == "markdown" and part.master:
            guide = f"**Risposta modello (solo per il docente)**\n\n{part.master.solution}"
            cells.append(_for_teacher(guide))
    for number, cell in enumerate(cells):
        cell["id"] = f"cella-{number}"
    return {"cells": cells, "metadata": master.metadata, "nbformat": 4, "nbformat_minor": 5}


def _for_teacher(source: str) -> dict[str, Any]:
    return {"cell_type": "markdown", "metadata": {FOR_TEACHER: True}, "source": source}


def _inert(html: str) -> str:
    return f"{INERT_START}{html.translate(INERT)}</div>"


def _cell(part: Part, marked: Marked) -> dict[str, Any]:
    grading = part.master.nbgrader if part.master else {}
    metadata = {"nbgrader": grading} if grading else {}
    source = part.typed if part.edited else part.source
    cell: dict[str, Any] = {"cell_type": part.kind, "metadata": metadata, "source": source}
    if part.kind == "code":
        mark = marked.marks.get(grading.get("grade_id", ""))
        outputs = marked.outputs.get(source) or marked.outputs.get(part.source, [])
        cell.update(outputs=(_verdicts(mark) if mark else []) + outputs, execution_count=None)
    elif part.role != "course":
        cell.update(cell_type="markdown", source=_inert(safe_html(text_of(part))))
    return cell


def _verdicts(mark: Mark) -> list[Output]:
    outputs = list(map(_card, mark.verdicts))
    failed = not all(verdict.passed for verdict in mark.verdicts) and not mark.points
    return [*outputs, error_output("Controllo non superato.")] if failed else outputs


def _card(verdict: Verdict) -> Output:
    card = verdict_card(verdict)
    data = {"text/plain": card.text, "text/html": card.html}
    return {"output_type": "display_data", "data": data, "metadata": {FOR_STUDENT: True}}
