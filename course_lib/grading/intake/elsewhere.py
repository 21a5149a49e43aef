"""Whether an answer that a person marks, and whose cell is blank, may be somewhere else."""

import ast
import re
from collections.abc import Iterator

from course_lib.grading.intake.edits import new_text
from course_lib.grading.intake.parts import Part
from course_lib.grading.intake.repair import Repaired
from course_lib.notebooks.written import Writing, writing_in

SHORTEST_ANSWER = 25
"""Fewer characters than this, of text outside the answer's cell, are not taken for an answer."""
SHORTEST_AMONG_CODE = 60
"""In an answer of code, a comment is most often about that code."""


def may_be_in_another_cell(blank: Part, repaired: Repaired) -> bool:
    added = [part for part in repaired.work if part.role == "added"]
    if any(part.pictures or part.kind == blank.kind == "code" for part in added):
        return True
    return any(
        len(text.strip()) >= (SHORTEST_AMONG_CODE if part.role == "answer" else SHORTEST_ANSWER)
        for part in repaired.parts
        for text in _own_prose(part)
        if writing_in(text) is not Writing.NOTHING
    )


def _own_prose(part: Part) -> Iterator[str]:
    if part.kind != "code":
        yield part.source if part.role == "added" else ""
        return
    given = f"{part.master.released}\n{part.master.solution}" if part.master else ""
    own = new_text(part.typed or part.source, given)
    yield " ".join(re.findall(r"#(.*)", own))
    if part.role == "added" and not part.code:  # prose typed in a code cell does not parse
        yield own
    for statement in part.changes if part.role == "course" else part.code:
        match statement.node:
            case ast.Expr(ast.Constant(str(text)) | ast.Call(args=[ast.Constant(str(text))])):
                yield text if text not in given else ""
