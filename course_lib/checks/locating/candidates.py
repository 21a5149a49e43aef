"""Every edit worth trying on the code as it stands, the likeliest first."""

import ast
import itertools
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from course_lib.checks.locating import expression_edits
from course_lib.checks.locating.edit import Edit
from course_lib.checks.locating.rewriting import written
from course_lib.checks.locating.scope import Scope
from course_lib.checks.locating.sorts import sorts_of
from course_lib.checks.locating.statement_edits import StatementEdits
from course_lib.checks.locating.watching import Seen, is_a_value, watch
from course_lib.checks.locating.workbench import RECEIVED, Workbench
from course_lib.checks.locating.worked import worked
from course_lib.checks.question import Case
from course_lib.checks.trial import Trial

SUSPECT_DISCOUNT = 0.4
REPEATED_EXTRA = 0.3
STEP_COST = 2.8
PAIRED, NEAR_LINES = 1.0, 3
"""The dearest edit that is also tried in pairs, and how far apart the two may be."""


def candidates(
    bench: Workbench, failing: Sequence[Trial], passing: Sequence[Trial], seconds: float
) -> list[Edit]:
    """A line that raises, or that only failing cases run, is tried sooner."""
    seen = watch(bench, [*failing, *passing], sorts_of, seconds)
    on_failing, on_passing = seen[: len(failing)], seen[len(failing) :]
    raising = {trial.call.place.line for trial in failing if trial.call.place}
    run, innocent = _lines(on_failing) | raising, _lines(on_passing)
    suspect = raising | (run - innocent if passing else set())
    edits = []
    for name, definition in bench.definitions.items():
        scope = Scope(definition, on_failing)
        found = [*_edits_in(scope, run, bench.notebook)]
        found += _steps_put_in(bench, scope, failing[-1]) if name == bench.name else []
        found += [*_everywhere(found, scope), *_in_pairs(found)]
        for edit in found:
            edit.discount += SUSPECT_DISCOUNT * (edit.shown.lineno in suspect)
        edits += found
    return sorted(edits, key=lambda edit: edit.cost - edit.discount)


def _everywhere(edits: Sequence[Edit], scope: Scope) -> list[Edit]:
    """A slip is often repeated, and mending it in one place alone changes nothing."""
    alike: dict[str, list[Any]] = defaultdict(list)
    for node in filter(is_a_value, scope.parents):
        # Mending every use of a parameter that was overwritten would miss the line that did it.
        if getattr(node, "id", "") not in scope.assigned & {*scope.parameters}:
            alike[ast.dump(node)].append(node)
    others = {node: same[k:] for same in alike.values() for k, node in enumerate(same[:-1], 1)}
    repeated = []
    for edit in (edit for edit in edits if edit.old[0] in others and not edit.is_broad):
        rest = others[edit.old[0]]
        same_line = [node for node in rest if node.lineno == edit.shown.lineno]
        same_role = [node for node in rest if _role(node, scope) == _role(edit.old[0], scope)]
        for nodes in filter(None, dict.fromkeys(map(tuple, (same_line, same_role, rest)))):
            twins = [
                replace(edit, parent=scope.parents[node], old=[node], shown=node) for node in nodes
            ]
            repeated.append(replace(edit, discount=-REPEATED_EXTRA, twins=twins))
    return repeated


def _role(node: ast.AST, scope: Scope) -> tuple[type, ...]:
    parent = scope.parents[node]
    return type(parent), type(scope.parents.get(parent))


def _in_pairs(edits: Sequence[Edit]) -> Iterator[Edit]:
    """The same slip in two expressions that go together, such as the two sides of a threshold."""
    by_note: dict[str, list[Edit]] = defaultdict(list)
    for edit in edits:
        if edit.cost <= PAIRED and isinstance(edit.old[0], ast.expr):
            by_note[edit.note].append(edit)
    for alike in by_note.values():
        for first, second in itertools.combinations(alike, 2):
            is_apart = first.old[0] is not second.old[0] and first.cost == second.cost
            if is_apart and abs(first.line - second.line) <= NEAR_LINES:
                yield replace(first, discount=-2 * REPEATED_EXTRA, twins=[second])


def _lines(seen: Sequence[Seen]) -> set[int]:
    return {node.lineno for values in seen for node in values}


def _edits_in(scope: Scope, run: set[int], notebook: Mapping[str, Any]) -> Iterator[Edit]:
    for node in scope.parents:
        if isinstance(node, ast.stmt):
            yield from StatementEdits(node, scope)
        if isinstance(node, ast.stmt | ast.comprehension) or getattr(node, "lineno", 0) in run:
            yield from expression_edits.edits_of(node, scope, notebook)


def _steps_put_in(bench: Workbench, scope: Scope, trial: Trial) -> Iterator[Edit]:
    """An expression gives way to the right value of a step, which shows that the rest is sound."""
    turns: dict[int, tuple[Case, Iterator[Any]]] = {}

    def whole(label: str, received: Case) -> Any:
        return worked(trial.question, received[: len(trial.case)])[label]

    def next_item(label: str, received: Case, skips_zeros: bool) -> Any:
        if id(received) not in turns:
            items = [item for item in whole(label, received) if item or not skips_zeros]
            turns[id(received)] = received, iter(items)
        return next(turns[id(received)][1])

    bench.extras.update(_step=whole, _step_item=next_item)
    for position, (label, value) in enumerate(worked(trial.question, trial.case).items()):
        sorts = sorts_of(value)
        ways = [(f"_step({label!r}, {RECEIVED})", sorts & {"NUMBER", "SEQUENCE", "DICT"})]
        if "SEQUENCE" in sorts and len(value) and "NUMBER" in sorts_of(value[0]):
            ways += [
                (f"_step_item({label!r}, {RECEIVED}, {skips})", frozenset({"NUMBER"}))
                for skips in (0, 1)
            ]
        note = f"Questa espressione dovrebbe dare «{label}», ma dà un altro valore."
        for (node, parent), (code, wanted) in itertools.product(scope.parents.items(), ways):
            is_result = isinstance(parent, ast.Return | ast.Expr)
            is_fit = is_a_value(node) and wanted & scope.sorts(node) and not is_result
            if is_fit and (code.startswith("_step(") or scope.is_repeated(node)):
                # The smaller the expression the more it says, but a bare name says least.
                parts = 30 if isinstance(node, ast.Name) else len(list(ast.walk(node)))
                cost = STEP_COST + position / 50 + min(parts, 30) / 200
                yield Edit(cost, note, parent, [node], partial(written, code, node), is_a_step=True)
