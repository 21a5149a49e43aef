"""A check runs where nothing is installed but what its exercise's own answers use."""

import ast
import json
import subprocess
import sys

import pytest

from course_lib.checks.catalogue import questions_of
from tests.checks.answers import solution_definitions
from tests.support import COURSE, ROOT

HEAVY = {"pandas", "sklearn", "scipy", "matplotlib", "nbgrader", "psutil"}
USE_MODELS = ["04_colonna_id", "12_progetto"]
USE_NUMPY_ALONE = [name for name in COURSE.solution_names() if name not in USE_MODELS]

# Wrong answers too, so that the diagnosis and the cards run.
RUN_CHECKS = """
import json, sys
absent, sources = json.load(sys.stdin)
sys.modules.update(dict.fromkeys(absent))

from course_lib.checks import cards
from course_lib.checks.catalogue import questions_of
from course_lib.checks.exercise import examine

for exercise, source in sources.items():
    answers = {}
    exec(source, answers)
    for name, question in questions_of(exercise).items():
        verdicts = [examine(question, {name: None})]
        if name in answers:
            first = answers[name](*question.cases(0)[0])
            verdicts.append(examine(question, {name: lambda *arguments: first}, seconds=60))
            assert examine(question, answers, seconds=60).passed, name
        assert all(cards.verdict_card(verdict).text for verdict in verdicts), name
"""


def answers_alone(exercise):
    """The functions asked for, with only the definitions and imports that they reach."""
    wanted, kept = set(questions_of(exercise)), []
    for node in reversed(ast.parse(solution_definitions(exercise)).body):
        if isinstance(node, ast.Import | ast.ImportFrom):
            defined = {alias.asname or alias.name for alias in node.names}
        else:
            defined = {node.name if isinstance(node, ast.FunctionDef) else node.targets[0].id}
        if defined & wanted:
            wanted |= {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}
            kept.insert(0, node)
    return ast.unparse(ast.Module(kept, []))


@pytest.mark.parametrize(
    ("exercises", "present"),
    [(USE_NUMPY_ALONE, set()), (USE_MODELS, {"pandas", "sklearn", "scipy"})],
    ids=["NumPy alone", "pandas and scikit-learn"],
)
def test_the_checks_run_without_the_other_libraries(exercises, present):
    job = [sorted(HEAVY - present), {name: answers_alone(name) for name in exercises}]
    command = [sys.executable, "-c", RUN_CHECKS]
    done = subprocess.run(command, input=json.dumps(job), cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("exercise", USE_MODELS)
def test_only_answers_that_use_scikit_learn_are_allowed_it(exercise):
    assert "from sklearn" in answers_alone(exercise)
