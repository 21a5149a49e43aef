"""Every small change to a solution that alters what it computes must fail its check."""

import ast
import copy
from pathlib import Path

import pytest

from course_lib.checks.catalogue import questions_of
from course_lib.checks.question import FunctionQuestion
from tests.checks.answers import solution_definitions, verdict_on
from tests.support import COURSE

EQUIVALENT = Path(__file__).with_name("equivalent_mutants")
"""One file for each exercise: mutants that are still right, each with the reason as a comment."""

OPERATORS = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Div,
    ast.Div: ast.Mult,
    ast.Pow: ast.Mult,
    ast.And: ast.Or,
    ast.Or: ast.And,
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.Lt: ast.LtE,
    ast.LtE: ast.Lt,
    ast.Gt: ast.GtE,
    ast.GtE: ast.Gt,
    ast.In: ast.NotIn,
    ast.NotIn: ast.In,
}
NAMES = {"log2": "log", "sum": "max", "mean": "sum", "min": "max", "max": "min", "train": "test"}


def mutate(node):
    """Change `node` in place. False if there is no mutation for it."""
    match node:
        case ast.BinOp(op=op) | ast.BoolOp(op=op) | ast.AugAssign(op=op) if type(op) in OPERATORS:
            node.op = OPERATORS[type(op)]()
        case ast.Compare(ops=[op]) if type(op) in OPERATORS:
            node.ops = [OPERATORS[type(op)]()]
        case ast.Constant(value=value) if type(value) in (int, float):
            node.value = value + 1
        case ast.Attribute(attr=name) if name in NAMES:
            node.attr = NAMES[name]
        case ast.Name(id=name) if name in NAMES:
            node.id = NAMES[name]
        case ast.If():
            node.test = ast.Constant(False)
        case _:
            return False
    return True


def mutants(function):
    """Each mutant's source, under the first line in which it differs."""
    original = ast.unparse(function).splitlines()
    for position in range(len(list(ast.walk(function)))):
        mutant = copy.deepcopy(function)
        if mutate(list(ast.walk(mutant))[position]):
            source = ast.unparse(mutant)
            pairs = enumerate(zip(source.splitlines(), original, strict=False), start=1)
            number, line = next((k, new) for k, (new, old) in pairs if new != old)
            yield f"{function.name}:{number}: {line.strip()}", source


@pytest.mark.parametrize("exercise", COURSE.solution_names())
def test_only_equivalent_mutants_survive(exercise):
    asked = {n for n, q in questions_of(exercise).items() if isinstance(q, FunctionQuestion)}
    functions = [
        node
        for node in ast.parse(solution_definitions(exercise)).body
        if isinstance(node, ast.FunctionDef) and node.name in asked
    ]
    tried = [(f.name, label, source) for f in functions for label, source in mutants(f)]
    survivors = {label for name, label, code in tried if verdict_on(exercise, name, code).passed}
    listed = EQUIVALENT / f"{exercise}.txt"
    lines = listed.read_text(encoding="utf-8").splitlines() if listed.exists() else []
    assert len(tried) >= len(functions) == len(asked)
    assert survivors == {line for line in lines if not line.startswith("#")}
