"""The right calculation of a case, step by step."""

import dis
import inspect
import sys
from types import CodeType, FrameType
from typing import Any

from course_lib.checks.locating.watching import snapshot
from course_lib.checks.plain import Opaque
from course_lib.checks.question import Case, FunctionQuestion, copy_of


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
