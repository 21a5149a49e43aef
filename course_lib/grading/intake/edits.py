"""What is the student's own in a cell of the course's that they have edited."""

import ast

from course_lib.grading.intake.matching import is_as_released, squeezed
from course_lib.grading.intake.reading import Cell
from course_lib.grading.master import MasterCell
from course_lib.notebooks.statements import Statement, statements


def is_unedited(cell: Cell, original: MasterCell) -> bool:
    return is_as_released(cell, original) or squeezed(cell.source) == squeezed(original.source)


def new_text(typed: str, given: str) -> str:
    known = {squeezed(line) for line in given.splitlines()}
    return "\n".join(line for line in typed.splitlines() if squeezed(line) not in known)


def changes(typed: str, original: MasterCell) -> list[Statement]:
    theirs = {ast.dump(statement.node) for statement in original.code}
    return [statement for statement in statements(typed) if ast.dump(statement.node) not in theirs]


def additions(typed: str, original: MasterCell) -> list[Statement]:
    """New imports and definitions of new names, which can stand beside the teacher's code."""
    return [
        statement
        for statement in changes(typed, original)
        if statement.is_import or (statement.binds and statement.binds.isdisjoint(original.assigns))
    ]
