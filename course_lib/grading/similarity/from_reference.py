"""The course's own functions, pasted into a notebook under any names."""

import ast
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from textwrap import dedent

import numpy as np

from course_lib.grading.similarity.from_solution import code_shared
from course_lib.grading.similarity.given import Given
from course_lib.grading.similarity.index import Index
from course_lib.grading.similarity.records import Cell, Comparison, Evidence, Kind, Sign, Work
from course_lib.grading.similarity.texts import Text
from course_lib.grading.similarity.thresholds import CODE_SHARE, REFERENCE_GRAMS
from course_lib.italian import listing
from course_lib.notebooks.statements import statements

FEWEST_GRAMS = 6
"""Of a helper that counts as pasted along with the others."""


@dataclass(frozen=True)
class Function:
    name: str
    file: str
    text: Text


def functions_in(paths: Iterable[Path], root: Path) -> Iterator[Function]:
    """Methods too. Their files are named from `root`."""
    for path in sorted(paths):
        lines = (source := path.read_text("utf-8-sig", "replace")).split("\n")
        top = [statement.node for statement in statements(source)]
        methods = [node for owner in top if isinstance(owner, ast.ClassDef) for node in owner.body]
        for node in (*top, *methods):
            if isinstance(node, ast.FunctionDef):
                code = dedent("\n".join(lines[node.lineno - 1 : node.end_lineno]))
                yield Function(node.name, path.relative_to(root).as_posix(), Text(code, True))


def sign_of_pasting(works: Sequence[Work], functions: Sequence[Function], given: Given) -> Sign:
    index = Index([given.own(function.text) for function in functions])
    enough = np.maximum(CODE_SHARE * index.sizes, FEWEST_GRAMS)

    @cache
    def comparison(cell: Cell) -> Comparison | None:
        held = index.shared_with(cell.text.grams) >= enough
        found = [functions[place] for place in np.flatnonzero(held).tolist()]
        original = Text("\n\n".join(function.text.source for function in found), is_code=True)
        if not found or code_shared(cell.text, original, given) < REFERENCE_GRAMS:
            return None
        return Comparison.of(cell, original, given, listing(dict.fromkeys(f.file for f in found)))

    def evidence(work: Work) -> Evidence:
        return tuple(filter(None, (comparison(cell) for cell in work.cells if cell.text.is_code)))

    return Sign.of(Kind.REFERENCE_CODE, ((work.holder, evidence(work)) for work in works))
