"""The teacher's side of a notebook: its cells, their roles, and what each test asks."""

import ast
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from course_lib.checks.question import Question
from course_lib.notebooks.statements import Names, Statement, bound_in, statements


@dataclass(frozen=True, eq=False)
class MasterCell:
    """`released` is what students received; `source` has the hidden tests back in."""

    id: str
    kind: str
    released: str
    source: str
    solution: str
    nbgrader: dict[str, Any]
    is_skipped: bool = False

    @property
    def grade_id(self) -> str:
        return str(self.nbgrader.get("grade_id", ""))

    @property
    def is_answer(self) -> bool:
        return bool(self.nbgrader.get("solution"))

    @property
    def is_test(self) -> bool:
        return self.kind == "code" and bool(self.nbgrader.get("grade")) and not self.is_answer

    @property
    def is_locked(self) -> bool:
        """Whether nbgrader puts the teacher's text back."""
        return not self.is_answer and bool(
            self.nbgrader.get("grade") or self.nbgrader.get("locked")
        )

    @property
    def has_points(self) -> bool:
        return bool(self.nbgrader.get("grade") or self.nbgrader.get("task"))

    @property
    def points(self) -> float:
        return float(self.nbgrader.get("points", 0))

    @cached_property
    def code(self) -> tuple[Statement, ...]:
        """Of the solution."""
        return statements(self.solution) if self.kind == "code" else ()

    @cached_property
    def assigns(self) -> Names:
        return bound_in(self.code)


@dataclass(frozen=True)
class Test:
    """A test cell: the course's checks that it calls, and whatever other code it holds."""

    visible: tuple[str, ...]
    hidden: tuple[str, ...]
    own_code: str
    hidden_lines: frozenset[int]


@dataclass(frozen=True, eq=False)
class Master:
    """One notebook. `exercise` names its `questions`, if it uses the course's checks."""

    name: str
    cells: tuple[MasterCell, ...]
    tests: dict[str, Test]
    metadata: dict[str, Any]
    exercise: str
    questions: dict[str, Question]

    @cached_property
    def answers(self) -> list[MasterCell]:
        return [cell for cell in self.cells if cell.is_answer]

    @cached_property
    def marked_with(self) -> dict[MasterCell, list[MasterCell]]:
        """For each cell with points, the cells whose answers and comments go with its mark."""
        groups: dict[MasterCell, list[MasterCell]] = {}
        waiting: list[MasterCell] = []
        for cell in self.cells:
            waiting += [cell] if cell.is_answer or cell.has_points else []
            if cell.has_points:
                groups[cell], waiting = waiting, []
        if groups:
            groups[list(groups)[-1]] += waiting
        return groups

    def answers_tested_by(self, test: MasterCell) -> list[MasterCell]:
        """The run of code answers that comes last above it."""
        found: list[MasterCell] = []
        for cell in reversed(self.cells[: self.cells.index(test)]):
            if cell.is_test and found:
                break
            found += [cell] if cell.is_answer and cell.kind == "code" else []
        return found


def read_test(source: str, has_checks: bool, begin_hidden: str, end_hidden: str) -> Test:
    lines = source.split("\n")
    hidden_lines, is_hidden = set(), False
    for number, line in enumerate(lines, start=1):
        is_hidden = begin_hidden in line or is_hidden
        hidden_lines |= {number} if is_hidden else set()
        is_hidden &= end_hidden not in line
    asked: dict[str, list[str]] = {"check": [], "check_hidden": []}
    for statement in statements(source) if has_checks else ():
        match node := statement.node:
            case ast.Expr(ast.Call(ast.Attribute(attr=method), args)) if method in asked and all(
                isinstance(argument, ast.Constant) for argument in args
            ):
                asked[method] += map(ast.literal_eval, args)
                for number in range(node.lineno, (node.end_lineno or 0) + 1):
                    lines[number - 1] = "#"
    only_checks = has_checks and all(line.strip()[:1] in ("", "#") for line in lines)
    own_code = "" if only_checks or not source.strip() else "\n".join(lines)
    return Test(
        tuple(asked["check"]), tuple(asked["check_hidden"]), own_code, frozenset(hidden_lines)
    )
