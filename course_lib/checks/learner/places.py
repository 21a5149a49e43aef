"""From a position in compiled code or in a syntax tree to a line of the learner's cell."""

import ast
import contextlib
import dis
import itertools
import linecache
import traceback
from dataclasses import replace
from types import TracebackType

from course_lib.checks.verdict import Place
from course_lib.italian import listing

LONGEST_LINE = 300


def place_at(file: str, span: dis.Positions | ast.expr | ast.stmt | None) -> Place | None:
    """The first line of `span`. None if the file's text is not at hand."""
    if span is None or not span.lineno or not (line := linecache.getline(file, span.lineno)):
        return None
    encoded = line.rstrip().encode()  # Python counts these columns in bytes
    end = span.end_col_offset if span.end_lineno == span.lineno else None
    start, end = (len(encoded[:k].decode(errors="ignore")) for k in (span.col_offset or 0, end))
    return place_in(line, span.lineno, start, end)


def place_in(line: str, number: int, start: int, end: int) -> Place:
    indent = len(line) - len(line.lstrip())
    return Place(line.strip()[:LONGEST_LINE], number, max(start - indent, 0), max(end - indent, 0))


def last_step_in(file: str, error: BaseException) -> TracebackType | None:
    """The innermost frame of this file that the error passed through.

    For an endless recursion, the first that the error passed through twice: the recursive call.
    """
    step, found, met = error.__traceback__, None, set()
    while step:
        if (code := step.tb_frame.f_code).co_filename == file:
            if isinstance(error, RecursionError) and (code, step.tb_lasti) in met:
                return step
            found = step
            met.add((code, step.tb_lasti))
        step = step.tb_next
    return found


def place_of_step(step: TracebackType) -> Place | None:
    """The expression that was being evaluated."""
    code = step.tb_frame.f_code
    span = next(itertools.islice(code.co_positions(), step.tb_lasti // 2, None), None)
    return place_at(code.co_filename, span and dis.Positions(*span))


def loop_that_ran(file: str, stop: BaseException) -> Place | None:
    """The innermost `while` that was running in this file when `stop` was raised."""
    for frame, line in reversed(list(traceback.walk_tb(stop.__traceback__))):
        if frame.f_code.co_filename == file:
            with contextlib.suppress(SyntaxError):
                for node in reversed(list(ast.walk(cell_tree(file)))):
                    if isinstance(node, ast.While) and node.lineno <= line <= (
                        node.end_lineno or 0
                    ):
                        place = place_at(file, node.test)
                        return place and replace(place, note=_about(node))
    return None


def _about(loop: ast.While) -> str:
    tested = {node.id for node in ast.walk(loop.test) if isinstance(node, ast.Name)}
    tested -= {getattr(n.func, "id", "") for n in ast.walk(loop.test) if isinstance(n, ast.Call)}
    touched = {
        name.id
        for node in ast.walk(loop)
        if isinstance(node, ast.Attribute)
        or not isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
        for name in ast.walk(node)
        if isinstance(name, ast.Name)
    }
    if not tested or tested & touched:
        return "Quando l'ho interrotta era in questo ciclo."
    names = listing((f"`{name}`" for name in sorted(tested)), "né a")
    return f"Questo ciclo non dà mai un valore nuovo a {names}."


def cell_tree(file: str) -> ast.Module:
    return ast.parse("".join(linecache.getlines(file)))


def last_function_of(namespace: object, error: BaseException) -> str:
    """The innermost of the notebook's functions that the error passed through."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    return next((f.f_code.co_name for f in reversed(frames) if f.f_globals is namespace), "")
