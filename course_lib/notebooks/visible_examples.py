"""Writes into a private exercise the little that its checks may know: see `checks/visible.py`."""

import ast
import dataclasses
import re
import textwrap
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from course_lib.checks import visible
from course_lib.checks.catalogue import EXERCISE_NAMED, questions_of
from course_lib.checks.evidence import MOST_VALUES
from course_lib.checks.kinds import Kind
from course_lib.checks.plain import freeze, thaw
from course_lib.checks.question import FunctionQuestion, Question, Tool, copy_of
from course_lib.checks.snippets import literal
from course_lib.checks.trial import size
from course_lib.errors import CourseError
from course_lib.notebooks.withholding.question_files import is_private

NOTE = "Esercizio privato: in questo notebook i controlli provano solo gli esempi del testo."
IMPORTS = {
    r"\bnp\.": "import numpy as np",
    r"\bpd\.": "import pandas as pd",
    r"(?<!\.)\b(array|inf|nan)\b": "from numpy import array, inf, nan",
}
"""What the literals may need."""


def add_visible_examples(notebook: NotebookNode, folder: Path) -> None:
    """They go in the cell that makes the `Exercise`, which no student can skip."""
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    defined = set(re.findall(r"^def (\w+)", "\n".join(c.source for c in code), re.MULTILINE))
    for cell in code:
        if (named := EXERCISE_NAMED.search(cell.source)) and is_private(named[1], folder):
            questions = questions_of(named[1], folder).values()
            calls = [_call(question, defined) for question in questions]
            statements = re.finditer(r"^\w", cell.source[: named.end()], re.MULTILINE)
            start = max((statement.start() for statement in statements), default=0)
            definition = _definition(calls, [question.returns for question in questions])
            cell.source = f"{cell.source[:start]}\n{definition}\n\n\n{cell.source[start:]}"


def _definition(calls: list[str], kinds: list[Kind]) -> str:
    body = "\n".join(["return [", *(textwrap.indent(f"{call},", "    ") for call in calls), "]"])
    classes = {type(_shareable(kind)) for kind in kinds}
    lines = [
        f'"""{NOTE}"""',
        *_imports_for(body),
        "from course_lib.checks import visible",
        *sorted(f"from {kind.__module__} import {kind.__name__}" for kind in classes),
        "",
        body,
    ]
    return f"def {visible.NOTEBOOK_FUNCTION}():\n" + textwrap.indent("\n".join(lines), "    ")


def _call(question: Question, defined: set[str]) -> str:
    kind = _shareable(question.returns)
    returns = repr(kind) if dataclasses.is_dataclass(kind) else f"{type(kind).__name__}()"
    if not isinstance(question, FunctionQuestion):
        return f"visible.value({question.name!r}, {returns})"
    examples = [text for case in question.examples if (text := _example(question, case, defined))]
    if not examples:
        raise CourseError(
            f"In un esercizio privato «{question.name}» deve avere, in examples, almeno un caso "
            "piccolo, fatto di numeri, testi, liste, dizionari, array o tabelle."
        )
    can_compare = question.accepts is None and type(kind) is type(question.returns)
    return "\n".join(
        [
            f"visible.function({question.name!r}, {question.parameters!r}, {returns}, [",
            *(textwrap.indent(f"{example},", "    ") for example in examples),
            "])" if can_compare else "], compare=False)",
        ]
    )


def _shareable(kind: Kind) -> Kind:
    """A teacher's own kind is code, and the order of a question's options may be its answer."""
    if not type(kind).__module__.startswith("course_lib.checks."):
        return Kind()
    if not dataclasses.is_dataclass(kind):
        return kind
    try:
        ast.literal_eval(repr(list(vars(kind).values())))
    except (SyntaxError, ValueError):
        return Kind()
    if options := getattr(kind, "options", None):
        return dataclasses.replace(kind, options=tuple(sorted(options, key=str)))
    return kind


def _example(question: FunctionQuestion, case: tuple[Any, ...], defined: set[str]) -> str:
    """Source for the arguments and the result; empty if it would not give them back whole.

    A function among the arguments is written by name, and only if the notebook has its own.
    """
    result = question.solve(*copy_of(case))
    if size(case) + size(_plain(result)) > MOST_VALUES:
        return ""
    arguments = ", ".join(map(literal, case)) + ("," if len(case) == 1 else "")
    text = f"(({arguments}), {literal(_plain(result))})"
    names = {t.__name__: t for t in case if isinstance(t, Tool) and t.__name__ in defined}
    try:
        exec("\n".join(_imports_for(text)), names)
        is_whole = repr(freeze(eval(text, names))) == repr(freeze((case, result)))
    except (SyntaxError, NameError):
        return ""
    return text if is_whole else ""


def _plain(value: Any) -> Any:
    """Without the teacher's own types. Tables and series stay, since `literal` can write them."""
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    return value if hasattr(value, "to_numpy") else thaw(freeze(value))


def _imports_for(source: str) -> list[str]:
    return [statement for sign, statement in IMPORTS.items() if re.search(sign, source)]
