"""The marking guide that follows a model answer, read as a rubric."""

import re

from course_lib.grading.by_question.rubric import Criterion, Rubric

HEADING = re.compile(r"^[#* ]*Guida alla correzione[*:. ]*$", re.MULTILINE | re.IGNORECASE)
BULLET = r"(?:[-*+]|\d+[.)]) +"
ITEM = re.compile(rf"^{BULLET}(.+(?:\n[ \t]+\S.*)*)\n?", re.MULTILINE)
"""With its indented lines."""
IF_MISSING = re.compile(rf"\n\s+(?:{BULLET})?\**Se manca\**:\**", re.IGNORECASE)
POINTS = r"\**\+?(?P<points>\d*[.,]?\d+|un|mezzo) ?(?:punt[oi]|points?|pts?)\b\**"
FORMS = (
    re.compile(rf"{POINTS}(?: ?[:–—-]\** *| (?=(?:for|if|per|se) ))(?P<text>.+)", re.IGNORECASE),
    re.compile(rf"(?P<text>.+?) *[(:] ?{POINTS}\)?[.;]?", re.IGNORECASE),
)
WORDS = {"un": "1", "mezzo": "0.5"}


def read_guide(solution: str) -> tuple[str, Rubric, str]:
    """The model answer, the list's items that are worth points, and the rest of the guide."""
    model, *guide = HEADING.split(solution.replace("\r\n", "\n"), maxsplit=1)
    rubric: list[Criterion] = []

    def taken(item: re.Match[str]) -> str:
        line, *if_missing = (" ".join(part.split()) for part in IF_MISSING.split(item[1], 1))
        if not (found := next(filter(None, (form.fullmatch(line) for form in FORMS)), None)):
            return item[0]
        points = float(WORDS.get(found["points"].lower(), found["points"]).replace(",", "."))
        key = f"guida-{len(rubric) + 1}"
        rubric.append(Criterion(key, found["text"], points, True, "".join(if_missing)))
        return ""

    rest = ITEM.sub(taken, guide[0] if guide else model).strip()
    return (model.strip(), tuple(rubric), rest) if guide else (rest, tuple(rubric), "")
