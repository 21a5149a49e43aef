"""The half of a check that touches the learner's code. It knows no right answer."""

import builtins
import copy
import dis
import io
import linecache
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from types import CodeType, FrameType
from typing import Any, NoReturn

import numpy as np

from course_lib.checks.catalogue import MODULE_PREFIXES
from course_lib.checks.deadline import Stopped, with_deadline
from course_lib.checks.plain import freeze
from course_lib.checks.question import Case, Tool
from course_lib.checks.record import Call, Record

TIME_LIMIT = 5.0
"""Seconds of CPU for all the calls of one check."""

_MODULES_WITH_ANSWERS = ("course_lib.trees", *MODULE_PREFIXES)
_LONGEST_ERROR = 300


def probe_value(namespace: Mapping[str, Any], name: str) -> Record:
    """Record the value of the variable `name`."""
    if name not in namespace:
        return Record(undefined=True)
    if namespace[name] is Ellipsis:
        return Record(unwritten=name)
    return Record(calls=[Call(freeze(namespace[name]))])


def probe_function(
    namespace: Mapping[str, Any],
    name: str,
    cases: Sequence[Case],
    seconds: float | None = TIME_LIMIT,
) -> Record:
    """Call the function `name` on a copy of each case, and record what happens.

    With no `seconds` nothing is traced: the caller keeps the time, ends the calls by having
    `Stopped` raised, and keeps the library's answers out of reach.
    """
    if name not in namespace:
        return Record(undefined=True)
    function = namespace[name]
    record = Record(outside_data=_outside_data(function, namespace))
    if seconds is not None:
        function = with_deadline(function, seconds, on_call=_library_watcher(record))
    with _no_terminal():
        try:
            for case in cases:
                record.calls.append(_call(function, case, namespace, record))
        except Stopped:
            record.out_of_time = True
    return record


def _call(
    function: Callable[..., Any], case: Case, namespace: Mapping[str, Any], record: Record
) -> Call:
    arguments = _copy(case)
    output = sys.stdout
    written_before = output.tell()
    call = Call()
    try:
        call.value = freeze(function(*arguments))
    except (Stopped, KeyboardInterrupt):
        raise
    except BaseException as error:  # exit() too is only a wrong answer
        function_name, call.line = _last_own_line(error, namespace)
        call.error = f"{type(error).__name__}: {error}"[:_LONGEST_ERROR]
        if isinstance(error, NotImplementedError) and function_name:
            record.unwritten = function_name
    call.printed = output.tell() > written_before
    call.changed_input = not _unchanged(case, arguments)
    return call


def _copy(value: Any) -> Any:
    if type(value) in (list, tuple):
        return type(value)(map(_copy, value))
    return value.copy() if isinstance(value, np.ndarray) else copy.deepcopy(value)


def _unchanged(before: Any, after: Any) -> bool:
    if isinstance(before, list | tuple):
        return len(before) == len(after) and all(map(_unchanged, before, after))
    if isinstance(before, dict):
        return before.keys() == after.keys() and all(
            _unchanged(item, after[key]) for key, item in before.items()
        )
    if isinstance(before, np.ndarray):
        return before.shape == np.shape(after) and before.tobytes() == np.asarray(after).tobytes()
    if hasattr(before, "equals"):
        return bool(before.equals(after))
    return not np.isscalar(before) or before is after or bool(np.array_equal(before, after))


def _last_own_line(error: BaseException, namespace: Mapping[str, Any]) -> tuple[str, str]:
    """The innermost function of the learner's that the error passed through, and its line."""
    for frame, number in reversed(list(traceback.walk_tb(error.__traceback__))):
        if frame.f_globals is namespace:
            return frame.f_code.co_name, linecache.getline(frame.f_code.co_filename, number).strip()
    return "", ""


def _library_watcher(record: Record) -> Callable[[FrameType], None]:
    def has_answers(frame: FrameType) -> bool:
        return str(frame.f_globals.get("__name__")).startswith(_MODULES_WITH_ANSWERS)

    def on_call(frame: FrameType) -> None:
        if has_answers(frame) and (caller := frame.f_back) and not has_answers(caller):
            is_drawing = str(caller.f_globals.get("__name__")).startswith("course_lib.display")
            record.used_library |= not is_drawing and caller.f_code is not Tool.__call__.__code__

    return on_call


def _outside_data(function: Any, namespace: Mapping[str, Any]) -> list[str]:
    def globals_read(code: CodeType) -> Iterator[str]:
        for instruction in dis.get_instructions(code):
            if instruction.opname == "LOAD_GLOBAL":
                yield instruction.argval
            elif isinstance(instruction.argval, CodeType):
                yield from globals_read(instruction.argval)

    def is_data(name: str) -> bool:
        value = namespace.get(name)
        is_variable = isinstance(value, list | int) and not name.isupper()
        return is_variable or hasattr(type(value), "ndim")

    code = getattr(function, "__code__", None)
    names = set(globals_read(code)) if isinstance(code, CodeType) else set()
    return sorted(filter(is_data, names))


class _Sink(io.TextIOBase):
    """Counts what is written and keeps none of it."""

    written = 0

    def write(self, text: str) -> int:
        self.written += len(text)
        return len(text)

    def tell(self) -> int:
        return self.written


@contextmanager
def _no_terminal() -> Iterator[None]:
    """nbgrader takes any text on stderr for a failure, and nobody is there to answer `input`."""

    def refuse_input(*_: object) -> NoReturn:
        raise EOFError("durante un controllo non si può usare input()")

    real_input, builtins.input = builtins.input, refuse_input
    try:
        with (
            redirect_stdout(_Sink()),
            redirect_stderr(_Sink()),
            warnings.catch_warnings(action="ignore"),
        ):
            yield
    finally:
        builtins.input = real_input
