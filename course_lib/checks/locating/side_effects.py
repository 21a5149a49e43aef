"""Where a function changes its arguments, or gives another result when called again."""

import ast
import sys
from collections.abc import Sequence
from contextlib import suppress
from types import FrameType
from typing import Any

from course_lib.checks.locating.watching import learners_nodes, snapshot, watch
from course_lib.checks.locating.workbench import Workbench
from course_lib.checks.probe import unchanged
from course_lib.checks.question import copy_of
from course_lib.checks.trial import Trial
from course_lib.checks.verdict import Finding, Place

CALLS = 3
DIFFERENT = "Chiamata due volte con gli stessi dati, la funzione dà risultati diversi"


def change_of_input(bench: Workbench, trial: Trial) -> tuple[Place, ...]:
    """The line after which an argument is first found changed."""
    arguments, lines, culprits = copy_of(trial.case), list[int](), list[int]()

    def trace(frame: FrameType, event: str, _argument: Any) -> Any:
        if culprits or frame.f_code.co_filename != bench.file:
            return None
        if lines and not unchanged(trial.case, arguments):
            culprits.append(lines[-1])
        lines.append(
            frame.f_back.f_lineno if event == "return" and frame.f_back else frame.f_lineno
        )
        return trace

    function, previous = bench.load()[bench.name], sys.gettrace()
    sys.settrace(trace)
    try:
        with suppress(Exception):
            function(*arguments)
    finally:
        sys.settrace(previous)
    statements = [node for node in _nodes(bench) if isinstance(node, ast.stmt)]
    inside = [s for s in statements if culprits and s.lineno <= culprits[0] <= (s.end_lineno or 0)]
    return tuple(bench.place(node, "La modifica avviene qui.") for node in inside[-1:])


def instability(bench: Workbench, trials: Sequence[Trial]) -> Finding | None:
    """`trials` are by size. Where several results are right, chance may choose among them."""
    finished = [trial for trial in trials if not trial.call.error]
    space = bench.load()
    for trial in finished[len(finished) // 2 :][:2]:
        calls = [bench.run(space, trial).call for _ in range(CALLS)]
        if len({repr(call.value) for call in calls if not call.error}) < 2:
            continue
        seen = watch(bench, [trial] * CALLS, snapshot)
        varying = [node for node in seen[0] if len({repr(one[node][:1]) for one in seen}) > 1]
        culprit = next((node for node in varying if node in _nodes(bench)), None)
        if isinstance(culprit, ast.Call) and trial.question.accepts:
            return None
        if isinstance(culprit, ast.Call):
            place = bench.place(culprit, "Questo valore cambia ogni volta.")
            return Finding(
                "unstable", f"{DIFFERENT}: dipende da numeri estratti a caso.", places=(place,)
            )
        idea = (
            f"{DIFFERENT}: si porta dietro qualcosa dalle chiamate precedenti. Succede con una "
            "variabile creata fuori dalla funzione, o con una lista come valore predefinito di un "
            "parametro, che nasce una volta sola."
        )
        return Finding("unstable", idea, places=_source_of_state(bench, culprit))
    return None


def _source_of_state(bench: Workbench, culprit: ast.AST | None) -> tuple[Place, ...]:
    if not isinstance(culprit, ast.Name):
        return ()
    for definition in bench.definitions.values():
        arguments = definition.args
        for parameter, default in zip(arguments.args[::-1], arguments.defaults[::-1], strict=False):
            if parameter.arg == culprit.id and culprit in ast.walk(definition):
                return (bench.place(default, "Questo valore è lo stesso in tutte le chiamate."),)
    return (bench.place(culprit, f"`{culprit.id}` non riparte mai da capo."),)


def _nodes(bench: Workbench) -> list[ast.AST]:
    return [node for one in bench.definitions.values() for node, _ in learners_nodes(one)]
