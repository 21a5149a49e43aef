"""Problems as HTML that needs no script and no network, and as plain text."""

import re
from typing import Any

from markupsafe import Markup, escape

from course_lib.checks.cards import Card
from course_lib.practice.answers import TOLERANCE
from course_lib.practice.kinds import KINDS
from course_lib.practice.problem import Problem, node_names, whole_counts
from course_lib.templating import Templates


def with_subscripts(label: str) -> Markup:
    return Markup(re.sub(r"_(\w+)", r"<sub>\1</sub>", str(escape(label))))


_templates = Templates(
    "course_lib.practice",
    filters={
        "with_subscripts": with_subscripts,
        "node_names": node_names,
        "whole_counts": whole_counts,
    },
    constants={
        "titles": {name: kind.title for name, kind in KINDS.items()},
        "tolerance": TOLERANCE,
    },
)


def statement_card(problem: Problem) -> Card:
    return _card("statement", problem)


def solution_card(problem: Problem, folded: bool = False) -> Card:
    return _card("solution", problem, folded)


def document(name: str, **context: Any) -> str:
    return _templates.page(name, **context)


def _card(macro: str, *arguments: Any) -> Card:
    html = _templates.macro("problem.html", macro, *arguments)
    rows = re.split(r"<(?:div|li|tr)\b[^>]*>", re.sub(r"</t[dh]>|<br>", " ", html))
    lines = (Markup(row.replace("<sub>", "_")).striptags() for row in rows)
    return Card("\n".join(filter(None, lines)), html)
