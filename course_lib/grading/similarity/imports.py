"""Answers that rest on an import of the course's reference code."""

import re
from collections.abc import Iterator, Sequence

from course_lib.grading.similarity.from_reference import Function
from course_lib.grading.similarity.given import Given
from course_lib.grading.similarity.records import (
    ADDED,
    Cell,
    Comparison,
    Evidence,
    Kind,
    Sign,
    Work,
)
from course_lib.grading.similarity.texts import pieces
from course_lib.italian import listing
from course_lib.notebooks.statements import Dependencies, Statement, bound_in, statements

REFERENCE = r"(?:questions|course_lib[./](?:trees|checks[./](?:catalogue|exercises)))\b[\w./]*"
"""The first releases kept the questions in `course_lib.checks.exercises`."""
IMPORT = re.compile(
    rf"""
    \bfrom\ +(?P<module>{REFERENCE})\ +import\ +(?P<names>\([^)]*\)|[^\n#;`]+)
    | \bfrom\ +course_lib\ +import\ [^\n#;`]*\btrees\b
    | (?:\bimport\ +|%run\ +\S*?|(?:import_module|__import__|'run',\ )\(?["'][./]*|(?=course_lib))
      (?P<path>{REFERENCE})
    """,
    re.VERBOSE,
)


def sign_of_imports(
    works: Sequence[Work], solutions: Sequence[Cell], functions: Sequence[Function], given: Given
) -> Sign:
    """An import that only serves to compare one's results with the course's is no sign."""
    told = {name for text in given.statement for name in _names_imported(text.source)}
    handed = [s for text in given.statement if text.is_code for s in statements(text.source)]
    asked = bound_in(s for c in solutions if c.text.is_code for s in statements(c.text.source))

    def is_untold(source: str) -> bool:
        return not told.issuperset(_names_imported(source))

    def evidence(work: Work) -> Evidence:
        cells = [cell for cell in work.cells if cell.text.is_code]
        if not any(is_untold(cell.text.source) for cell in cells):
            return ()
        code = {cell: statements(cell.text.source) for cell in cells}
        own = [statement for cell in cells for statement in code[cell]]
        written = bound_in(s for c in cells if c.name != ADDED for s in code[c] if not s.is_import)
        dependencies = Dependencies([*(s for s in handed if not s.binds & asked), *own])
        needed = dependencies.needed_for(asked)

        def is_relied_on(statement: Statement) -> bool:
            namesakes = written if statement.is_import else frozenset()
            return bool(dependencies.changed_by(statement) - namesakes & needed)

        sources = [
            c for c in cells if any(is_relied_on(s) and is_untold(s.source) for s in code[c])
        ]
        return tuple(_comparison(cell, functions) for cell in sources)

    return Sign.of(Kind.REFERENCE_IMPORT, ((work.holder, evidence(work)) for work in works))


def _names_imported(source: str) -> Iterator[str]:
    """The last part of each: a statement may name a function by a shorter path."""
    if "questions" in source or "course_lib" in source:  # far quicker than the pattern
        for match in IMPORT.finditer(source):
            taken = re.sub(r"\bas \w+", "", match["names"] or "")
            yield from re.findall(r"\w+|\*", taken) or re.findall(r"\w+", match[0])[-1:]


def _comparison(cell: Cell, functions: Sequence[Function]) -> Comparison:
    """Beside the functions that it takes by name from their own module, if any."""
    source = cell.text.source
    imports = list(IMPORT.finditer(source))
    modules = tuple((m["module"] or m["path"] or "course_lib.trees") for m in imports)
    words = set(re.findall(r"\w+", source))
    taken = [
        function
        for function in functions
        if function.name in words and function.file.replace("/", ".").startswith(modules)
    ]
    original = "\n\n".join(function.text.source for function in taken)
    names = re.finditer(r"(?m)(?<=^def )\w+", original)
    return Comparison(
        cell.name,
        is_code=True,
        own=pieces(source, (match.span() for match in imports)),
        other=pieces(original, (match.span() for match in names)),
        source=listing(dict.fromkeys(function.file for function in taken)),
    )
