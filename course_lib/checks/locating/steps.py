"""The worked calculation of a case, set beside the values that the learner's code goes through."""

import ast
import dis
import inspect
import itertools
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from types import CodeType, FrameType
from typing import Any

import numpy as np

from course_lib.checks.kinds import Kind, is_number
from course_lib.checks.locating.watching import Seen, learners_nodes, snapshot, watch
from course_lib.checks.locating.workbench import Workbench
from course_lib.checks.plain import Opaque
from course_lib.checks.question import Case, FunctionQuestion, copy_of
from course_lib.checks.trial import Trial, size
from course_lib.checks.verdict import Step

CASES = 6
"""An expression stands for a step only if it agrees on so many cases: on one, much does."""
LARGEST_CASE = 150
LONGEST_CODE = 48


@dataclass(frozen=True)
class Comparison:
    """`steps` stop at the first that the learner lacks. `last_agreed` is their expression."""

    shown: Trial
    steps: tuple[Step, ...]
    last_agreed: ast.AST | None
    departing: ast.AST | None


def worked(question: FunctionQuestion, case: Case) -> dict[str, Any]:
    arguments = copy_of(case)
    return dict(question.steps(*arguments)) if question.steps else _variables(question, arguments)


def _variables(question: FunctionQuestion, arguments: Case) -> dict[str, Any]:
    """Those of `solve` when it returns, without its parameters and what its loops make."""
    if not (code := getattr(question.solve, "__code__", None)):
        return {}
    found: dict[str, Any] = {}

    def on_event(frame: FrameType, event: str, _result: Any) -> None:
        if event == "return" and frame.f_code is code:
            found.clear()
            found.update(frame.f_locals)

    previous = sys.getprofile()
    sys.setprofile(on_event)
    try:
        result = question.solve(*arguments)
    finally:
        sys.setprofile(previous)
    names = _set_outside_loops(code) - {*inspect.signature(question.solve).parameters, "_"}
    return {
        f"`{name}`": found[name]
        for name in dict.fromkeys([*code.co_varnames, *code.co_cellvars])
        if name in found and name in names and found[name] is not result
        if not isinstance(snapshot(found[name]), Opaque)
    }


def _set_outside_loops(code: CodeType) -> set[str]:
    steps = list(dis.get_instructions(code))
    loops = [range(step.argval, step.offset) for step in steps if "BACKWARD" in step.opname]
    return {
        name
        for step in steps
        if step.opname.startswith("STORE_") and not any(step.offset in loop for loop in loops)
        for name in step.argrepr.split(", ")  # Python 3.13 stores two at a time
    }


def compare(
    bench: Workbench, failing: Sequence[Trial], passing: Sequence[Trial]
) -> Comparison | None:
    """On the smallest failing case that has steps. Both lists are by size."""
    failing = _spread([t for t in failing if size(t.case) <= LARGEST_CASE], has_steps=True)
    trials = [*failing, *_spread([t for t in passing if size(t.case) <= LARGEST_CASE])]
    if not failing:
        return None
    runs = dict(zip(trials, watch(bench, trials, snapshot), strict=True))
    # A call that takes a short cut computes little, which says nothing of the method.
    longest = max(len(runs[trial]) for trial in failing)
    trials = [trial for trial in trials if len(runs[trial]) > longest / 2]
    seen, wrong = [runs[trial] for trial in trials], len(set(failing) & set(trials))
    right = [{k: snapshot(v) for k, v in worked(t.question, t.case).items()} for t in trials]
    nodes = [
        node
        for definition in bench.definitions.values()
        for node, _ in learners_nodes(definition)
        if node in seen[0] and not isinstance(node, ast.Constant)
    ]

    def standing_for(label: str, among: slice) -> ast.AST | None:
        runs = [(s, r[label]) for s, r in zip(seen[among], right[among], strict=True) if label in r]
        return next((n for n in nodes if all(_agrees(s.get(n), v) for s, v in runs)), None)

    agreeing = {label: standing_for(label, slice(wrong)) for label in right[0]}
    labels = list(agreeing)
    last = max((k for k, label in enumerate(labels) if agreeing[label]), default=-1)
    steps = [_step(k, right[0][k], node, seen[0]) for k, node in agreeing.items() if node]
    if last < 0 and not trials[0].question.steps:
        return None  # `solve` may well use another method
    departing = None
    if last + 1 < len(labels):
        label = labels[last + 1]
        # What agrees whenever the result is right is the learner's version of this step.
        if len({repr(r[label]) for r in right[wrong:] if label in r}) > 1:
            departing = standing_for(label, slice(wrong, None))
        if departing and _agrees(seen[0][departing], right[0][label]):
            departing = None
        steps.append(_step(label, right[0][label], departing, seen[0], agrees=False))
    return Comparison(
        trials[0], tuple(steps), agreeing[labels[last]] if last >= 0 else None, departing
    )


def _spread(by_size: Sequence[Trial], has_steps: bool = False) -> list[Trial]:
    if has_steps:
        by_size = list(itertools.dropwhile(lambda t: not worked(t.question, t.case), by_size))
    return list(by_size[:: -(-len(by_size) // CASES) or 1])


def _step(label: str, right: Any, node: ast.AST | None, seen: Seen, agrees: bool = True) -> Step:
    if not node:
        return Step(label, _shown(right), agrees)
    code, values = ast.unparse(node), seen[node]
    code = code if len(code) <= LONGEST_CODE else f"{code[: LONGEST_CODE - 1]}…"
    same = [value for value in values if _alike(value, right)][:1]
    return Step(
        label, _shown(right), agrees, code, ", poi ".join(map(_shown, (same or values)[:6]))
    )


def _agrees(values: list[Any] | None, right: Any) -> bool:
    """A list can be met whole, or one item at each turn of a loop."""
    return _alike(values or [], right) or any(_alike(value, right) for value in values or ())


def _alike(value: Any, right: Any) -> bool:
    """The order of a list, its sign, and its zeros and empty items are the learner's choice."""
    if isinstance(right, list | dict) and isinstance(value, list | dict):
        if isinstance(right, dict) and isinstance(value, dict) and Kind().same(value, right):
            return True
        opposite = [-item if is_number(item) else item for item in _items(right)]
        return any(Kind().same(_items(value), _items(items)) for items in (right, opposite))
    return (
        not isinstance(right, list | dict) and type(value) is not list and Kind().same(value, right)
    )


def _items(values: list[Any] | dict[Any, Any]) -> list[Any]:
    items = values.values() if isinstance(values, dict) else values
    kept = [
        item
        for item in items
        if item not in (0, []) and not (is_number(item) and abs(item) < 1e-12)
    ]
    return sorted(kept, key=lambda item: (0, item, "") if is_number(item) else (1, 0, repr(item)))


def _shown(value: Any) -> str:
    def rounded(item: Any) -> Any:
        if isinstance(item, dict):
            return {key: rounded(part) for key, part in item.items()}
        if isinstance(item, list):
            return list(map(rounded, item))
        return float(f"{item:z.4g}") if isinstance(item, float) and np.isfinite(item) else item

    return Kind().show(rounded(value))
