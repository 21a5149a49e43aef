"""Facts that a function's code shows without being run."""

import ast
import contextlib
import dis
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from course_lib.checks.learner.places import cell_tree, place_at
from course_lib.checks.question import Case, Tool
from course_lib.checks.record import Reading
from course_lib.checks.verdict import Place

_ORDINARY = ("scalar", "function", "list", "tuple", "set", "dict")
_CARET = "In Python la potenza si scrive `**`, non `^`."
_NOT_KEPT = "Questa riga dà un risultato nuovo, che non viene conservato."
_NOT_CONTINUED = "Questa riga non continua la precedente: per andare a capo servono le parentesi."
_COPYING = re.compile(
    r".*\.(drop|dropna|fillna|rename|replace|astype|sort_values|reset_index)"
    r"|sorted|np\.(sort|append|delete|unique)"
)


def file_of(namespace: Mapping[str, Any], name: str) -> str:
    """The cell in which the function was written; empty if it is not the notebook's."""
    function = namespace[name]
    return function.__code__.co_filename if _is_written_in(namespace, function) else ""


def reached_from(namespace: Mapping[str, Any], name: str) -> dict[str, FunctionType]:
    """The notebook's function `name`, and those of the notebook that it may end up calling."""
    found: dict[str, FunctionType] = {}
    pending = [name]
    for next_name in pending:
        if next_name not in found and _is_written_in(namespace, namespace.get(next_name)):
            found[next_name] = namespace[next_name]
            pending += names_in(found[next_name])
    return found


def names_in(function: FunctionType) -> list[str]:
    """Its global names, and its attributes with them."""
    return [name for code in _nested(function.__code__) for name in code.co_names]


def read(
    namespace: Mapping[str, Any],
    name: str,
    cases: Sequence[Case],
    own_file: str,
    answers: Collection[str],
) -> Reading:
    reached = reached_from(namespace, name)
    if name not in reached:
        return Reading()
    main = reached[name].__code__
    reading = Reading(list(main.co_varnames[: main.co_argcount]))
    loaded = {
        variable
        for code in _nested(main)
        for instruction in dis.get_instructions(code)
        if "LOAD_FAST" in instruction.opname or instruction.opname == "LOAD_DEREF"
        for variable in instruction.argrepr.split(", ")  # Python 3.13 loads two at a time
    }
    line = main.co_firstlineno
    reading.heading = place_at(own_file, dis.Positions(line, line, 0, 0))
    if name in names_in(reached[name]):
        loaded -= _only_handed_down(own_file, name)
    given = reading.parameters[: len(cases[0])]
    reading.unused = [k for k, parameter in enumerate(given) if parameter not in loaded]
    reading.answers_used = [other for other in reached if other != name and other in answers]
    own = {other for other, f in reached.items() if f.__code__.co_filename == own_file}
    arguments = {(k, _sort_of(value)) for case in cases for k, value in enumerate(case)}
    # A constant or a function of the notebook is normal, unless an argument is left idle for it.
    sorts = {s for k, s in arguments if k in reading.unused or s not in ("scalar", "function")}

    def is_stand_in(other: str) -> bool:
        if other in own or other in answers or other not in namespace:
            return False
        value = namespace[other]
        if callable(value) and other not in reached or isinstance(value, ModuleType):
            return False
        is_object = bool(reading.unused) and _sort_of(value) not in _ORDINARY
        return _sort_of(value) in sorts or is_object or (type(value) is int and not other.isupper())

    for other in sorted(own - {*reading.answers_used}):
        _read_body(reached[other], is_stand_in, reading)
    return reading


def _only_handed_down(file: str, name: str) -> set[str]:
    """The parameters of a recursive function that it only passes on to itself, in their place."""
    with contextlib.suppress(SyntaxError):
        for node in cell_tree(file).body[::-1]:
            if isinstance(node, ast.FunctionDef) and node.name == name:
                parameters = [parameter.arg for parameter in node.args.args]
                handed = [
                    argument
                    for call in ast.walk(node)
                    if isinstance(call, ast.Call) and getattr(call.func, "id", "") == name
                    for argument, parameter in zip(call.args, parameters, strict=False)
                    if getattr(argument, "id", "") == parameter
                ]
                others = (
                    n.id for n in ast.walk(node) if isinstance(n, ast.Name) and n not in handed
                )
                return {*parameters} - {*others}
    return set()


def _read_body(function: FunctionType, is_stand_in: Callable[[str], bool], into: Reading) -> None:
    into.traps += _traps_in(function)
    for code in _nested(function.__code__):
        into.literals += _fractions_in(code.co_consts)
        for step in dis.get_instructions(code):
            if step.opname == "LOAD_GLOBAL" and is_stand_in(step.argval):
                into.stand_ins.setdefault(step.argval, place_at(code.co_filename, step.positions))


def _traps_in(function: FunctionType) -> Iterator[Place]:
    code = function.__code__
    lines = {line for inner in _nested(code) for _, _, line in inner.co_lines()}
    with contextlib.suppress(SyntaxError):
        for node in ast.walk(cell_tree(code.co_filename)):
            if isinstance(node, ast.BinOp | ast.Expr) and node.lineno in lines:
                place = place_at(code.co_filename, node)
                if place and (note := _trap(node)):
                    yield replace(place, note=note)


def _trap(node: ast.AST) -> str:
    match node:
        case ast.BinOp(op=ast.BitXor(), right=right) if ast.unparse(right).startswith("2"):
            return _CARET
        case ast.Expr(value=ast.Call(func=called, keywords=options)):
            is_in_place = any(option.arg == "inplace" for option in options)
            return _NOT_KEPT if _COPYING.fullmatch(ast.unparse(called)) and not is_in_place else ""
        case ast.Expr(value=value) if ast.unparse(value).startswith(("-", "+")):
            return _NOT_CONTINUED
    return ""


def _sort_of(value: Any) -> str:
    """Values of one sort can be mistaken for each other."""
    if isinstance(value, FunctionType | Tool):
        return "function"
    if value is None or np.isscalar(value):
        return "scalar"
    return "array" if hasattr(type(value), "ndim") else type(value).__name__


def _fractions_in(constants: Any) -> Iterator[float]:
    for constant in constants:
        if isinstance(constant, tuple):
            yield from _fractions_in(constant)
        elif isinstance(constant, float) and constant % 1:
            yield constant


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


def _is_written_in(namespace: Mapping[str, Any], value: Any) -> bool:
    return isinstance(value, FunctionType) and value.__globals__ is namespace
