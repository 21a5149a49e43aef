"""A correction must not take from a student's code the names that it uses."""

from collections.abc import Iterable, Sequence

from course_lib.notebooks.statements import (
    ANY_NAME,
    Dependencies,
    Statement,
    bound_in,
    read_in,
    statements,
)


def still_needed(replaced: Sequence[str], remaining: Iterable[str]) -> list[str]:
    """Of each `replaced` cell, the statements that define a name which `remaining` now lacks.

    They are to run just above that cell's corrected form, which then has the last word.
    """
    old, code = _statements_of(replaced), _statements_of(remaining)
    needed = set((read_in(code) | {ANY_NAME}) & bound_in(old) - bound_in(code))
    dependencies, kept = Dependencies(old), []
    for source in reversed(replaced):
        lines = []
        for statement in reversed(statements(source)):
            if dependencies.changed_by(statement) & needed:
                lines.append(statement.source)
                needed |= statement.reads
        kept.append("\n".join(reversed(lines)))
    return kept[::-1]


def places_among(own: Sequence[str], added: Sequence[str]) -> list[int]:
    """For each `added` cell, how many of `own` go above it: none that has one of its names."""
    mentioned = [read_in(code) | bound_in(code) for code in map(statements, own)]
    places, place = [], len(own)
    for names in (bound_in(statements(source)) for source in reversed(added)):
        place = next((k for k in range(place) if names & mentioned[k]), place)
        places.append(place)
    return places[::-1]


def _statements_of(cells: Iterable[str]) -> list[Statement]:
    return [statement for source in cells for statement in statements(source)]
