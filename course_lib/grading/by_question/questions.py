"""Each cell with points as a question to mark: its statement, model answer and guide."""

import re
from dataclasses import dataclass
from itertools import takewhile

from course_lib.grading.assignment import Assignment
from course_lib.grading.by_question.guide import read_guide
from course_lib.grading.by_question.rubric import Criterion, Rubric
from course_lib.grading.master import Master, MasterCell
from course_lib.grading.reports.rows import title_of

DELIMITER = re.compile(r"^.*(?:BEGIN|END) (?:SOLUTION|MARK SCHEME).*\n?", re.MULTILINE)
GENERATED_ID = re.compile(r"cell-[0-9a-f]+")
HINTS = re.compile(r"<details>.*</details>", re.DOTALL)
LINK = re.compile(r"(?<!!)\[([^\]\n]+)\]\([^)\n]*\)")


@dataclass(frozen=True, eq=False)
class Question:
    """The texts are Markdown. `rubric` holds until the teacher's first change is stored."""

    master: Master
    cell: MasterCell
    title: str
    statement: str
    model: str
    notes: str
    rubric: Rubric

    @property
    def key(self) -> str:
        return f"{self.master.name}/{self.cell.grade_id}"

    @property
    def covered(self) -> list[MasterCell]:
        """The cells whose answers and comments go with its mark."""
        return self.master.marked_with[self.cell]


def questions_in(assignment: Assignment) -> list[Question]:
    return [
        question_of(master, cell, f"{master.name}: " if assignment.notebooks[1:] else "")
        for master in assignment.notebooks
        for cell in master.marked_with
    ]


def question_of(master: Master, cell: MasterCell, prefix: str = "") -> Question:
    solutions = (_solution(c) for c in master.marked_with[cell] if not c.is_test)
    model, rubric, notes = read_guide("\n\n".join(solutions))
    whole = (Criterion("guida-1", "Punteggio pieno", cell.points, is_expected=True),)
    if not (cell.is_answer or cell.is_test):  # a task has no model answer, only a mark scheme
        model, notes = "", f"{model}\n\n{notes}"
    title = title_of(master, cell)
    if GENERATED_ID.fullmatch(title):
        title = f"domanda {list(master.marked_with).index(cell) + 1}"
    statement = _statement(master, cell)
    return Question(master, cell, prefix + title, statement, model, notes, rubric or whole)


def _solution(cell: MasterCell) -> str:
    """A task's is its mark scheme, which is all that students did not get of it."""
    text = DELIMITER.sub("", cell.solution)
    if not cell.is_answer:
        given = set(cell.released.splitlines())
        return "\n".join(line for line in text.splitlines() if line not in given)
    return f"````\n{text}\n````" if cell.kind == "code" else text


def _statement(master: Master, cell: MasterCell) -> str:
    """The texts from the last heading, or the last mark, down to this one."""
    above = master.cells[: master.cells.index(cell)]
    texts = [cell.released] if cell.kind != "code" and not cell.is_answer else []
    for other in takewhile(lambda c: not (c.has_points and texts), reversed(above)):
        if texts and texts[0].startswith("#"):
            break
        if other.kind == "markdown" and not other.is_answer:
            texts.insert(0, other.released)
    return LINK.sub(r"\1", "\n\n".join(HINTS.sub("", text) for text in texts)).strip()
