"""The worked calculation of a case, set beside the values that the learner's code goes through."""

import ast
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from course_lib.checks.kinds import Kind, is_number
from course_lib.checks.locating.watching import Seen, learners_nodes, snapshot, watch
from course_lib.checks.locating.workbench import Workbench
from course_lib.checks.locating.worked import worked
from course_lib.checks.plain import Opaque
from course_lib.checks.trial import Trial, size
from course_lib.checks.verdict import Step

CASES = 8
DIFFERENT_VALUES = 3
"""An expression stands for a step only if it follows it through so many: one or two is chance."""
LARGEST_CASE = 150
LONGEST_CODE = 48
MOST_VARIABLES = 5

READINGS: list[Callable[[list[Any]], Any]] = [lambda v: v[0], lambda v: v[-1], lambda v: v]
"""Of an expression that runs many times: its first value, its last, or one item at each turn."""


@dataclass(frozen=True)
class Comparison:
    """`steps` are those that agree, then all those after the last of them.

    `variables` are the learner's own, from where the steps stop agreeing. The `sound` expressions
    stand for the steps that agree.
    """

    shown: Trial
    steps: tuple[Step, ...]
    variables: tuple[tuple[str, str], ...]
    sound: tuple[ast.AST, ...]


@dataclass(frozen=True)
class _Run:
    trial: Trial
    seen: Seen
    right: dict[str, Any]


def compare(bench: Workbench, trials: Sequence[Trial]) -> Comparison | None:
    """On the smallest failing case that has steps. `trials` are by size, and gave values."""
    failing, passing = (_runs(bench, [t for t in trials if t.passed is p]) for p in (False, True))
    if not failing:
        return None
    shown, labels = failing[0], list(failing[0].right)
    nodes = [
        node
        for definition in bench.definitions.values()
        for node, _ in learners_nodes(definition)
        if node in shown.seen and not isinstance(node, ast.Constant)
    ]
    agreeing = {}
    for label in labels:
        if found := _standing_for(label, nodes, failing + passing):
            nodes.remove(found[0])
            agreeing[label] = found
    if not agreeing and not shown.trial.question.steps:
        return None  # `solve` may well use another method
    later = labels[labels.index([*agreeing][-1]) + 1 :] if agreeing else labels
    # With two faults, a case can fail though the steps after these are right on it.
    parting = (r for r in failing if list(r.right) == labels and not _meets_any(later, r))
    shown = next(parting, shown)
    steps = [_step(label, shown, *found) for label, found in agreeing.items()]
    steps += [_counterpart(label, shown, nodes, passing) for label in later[:1]]
    steps += [Step(label, _shown(shown.right[label]), agrees=False) for label in later[1:]]
    sound = tuple(node for node, _ in agreeing.values())
    line = max((node.lineno for node in sound), default=0)
    return Comparison(shown.trial, tuple(steps), _variables(bench, shown.seen, line), sound)


def _meets_any(labels: Sequence[str], run: _Run) -> bool:
    values = [value for seen in run.seen.values() for value in seen]
    return any(_alike(value, run.right[label]) for label in labels for value in values)


def _counterpart(label: str, run: _Run, nodes: Sequence[Any], passing: Sequence[_Run]) -> Step:
    """What agrees whenever the result is right is the learner's version of the step.

    Of an expression that runs many times, that is sure only if it gives one value for each item.
    """
    right = run.right[label]
    turns = (1, len(right)) if isinstance(right, list | dict) else (1,)
    nodes = [n for n in nodes if len(run.seen[n]) in turns and not isinstance(n, ast.Name)]
    found = _standing_for(label, nodes, passing)
    if found and not (step := _step(label, run, *found)).agrees:
        return step
    return Step(label, _shown(right), agrees=False)


def _runs(bench: Workbench, by_size: Sequence[Trial]) -> list[_Run]:
    small = [trial for trial in by_size if size(trial.case) <= LARGEST_CASE]
    trials = small[:: -(-len(small) // CASES) or 1]
    runs = [
        _Run(t, seen, {k: snapshot(value) for k, value in worked(t.question, t.case).items()})
        for t, seen in zip(trials, watch(bench, trials, snapshot), strict=True)
    ]
    # A call that takes a short cut computes little, which says nothing of the method.
    longest = max((len(run.seen) for run in runs), default=0)
    return [run for run in runs if run.right and len(run.seen) > longest / 2]


def _standing_for(label: str, nodes: Sequence[Any], runs: Sequence[_Run]) -> tuple[Any, Any] | None:
    """The expression, and the way of reading it, that gives the step's value in every run."""
    pairs = [(run.seen, run.right[label]) for run in runs if label in run.right]
    if len({repr(right) for _, right in pairs}) < DIFFERENT_VALUES:
        return None
    for node in nodes:
        for read in READINGS:
            if all(_alike(read(seen[node]) if seen[node] else [], right) for seen, right in pairs):
                return node, read
    return None


def _step(label: str, run: _Run, node: ast.AST, read: Callable[[list[Any]], Any]) -> Step:
    code, got, right = ast.unparse(node), read(run.seen[node] or [[]]), run.right[label]
    code = code if len(code) <= LONGEST_CODE else f"{code[: LONGEST_CODE - 1]}…"
    agrees = _alike(got, right)
    # A list that agrees without its zeros would look wrong beside the whole one.
    is_partial = agrees and isinstance(got, list | dict) and len(got) != len(right)
    return Step(label, _shown(right), agrees, code, "" if is_partial else _shown(got))


def _variables(bench: Workbench, seen: Seen, after_line: int) -> tuple[tuple[str, str], ...]:
    values = {
        node.targets[0].id: seen[node.value]
        for node, _ in learners_nodes(bench.definitions[bench.name])
        if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name)
        if node.lineno > after_line and not isinstance(node.value, ast.Constant)
    }
    telling = {k: v for k, v in values.items() if v and v[0] != [] and not isinstance(v[0], Opaque)}
    telling = {
        k: v
        for k, v in telling.items()
        if len(_shown(v[0])) <= LONGEST_CODE and not isinstance(v[0], dict)
    }
    return tuple((k, ", poi ".join(map(_shown, v[:4]))) for k, v in telling.items())[
        :MOST_VARIABLES
    ]


def _alike(value: Any, right: Any) -> bool:
    """A list may come in another order, with the other sign, or without its zeros and empties."""
    if not (isinstance(right, list | dict) and isinstance(value, list | dict)):
        return Kind().same(value, right)

    def filled(items: list[Any]) -> list[Any]:
        return [item for item in items if (abs(item) > 1e-12 if is_number(item) else item != [])]

    got, items = _sorted(value), _sorted(right)
    opposite = _sorted([-item if is_number(item) else item for item in items])
    same = (Kind().same(filled(got), filled(form)) for form in (items, opposite))
    return len(got) <= len(items) and any(same)


def _sorted(values: list[Any] | dict[Any, Any]) -> list[Any]:
    items = values.values() if isinstance(values, dict) else values
    return sorted(items, key=lambda item: (0, item, "") if is_number(item) else (1, 0, repr(item)))


def _shown(value: Any) -> str:
    def rounded(item: Any) -> Any:
        if isinstance(item, dict):
            return {key: rounded(part) for key, part in item.items()}
        if isinstance(item, list):
            return list(map(rounded, item))
        return float(f"{item:z.4g}") if isinstance(item, float) and np.isfinite(item) else item

    return Kind().show(rounded(value))
