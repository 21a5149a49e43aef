"""A page for each student, and one on the class. They hold no script and fetch nothing."""

import contextlib
import statistics
import zipfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from markupsafe import Markup

from course_lib.checks.cards import verdict_card, with_code
from course_lib.checks.verdict import Status
from course_lib.grading.assignment import Assignment
from course_lib.grading.markdown import safe_html
from course_lib.grading.reports.rows import GradingState, Row, lesson_to_revisit
from course_lib.grading.result_files import CLASS_PAGE, FEEDBACK_FOLDER, FEEDBACK_ZIP
from course_lib.grading.similarity.records import Sign
from course_lib.italian import number
from course_lib.templating import Templates

BAND = 3
"""Width, in thirtieths, of a bar of the histogram."""
GENERIC_FINDINGS = {
    *("wrong", "raised", "hidden", "wrong-kind", "own-test", "failed-cell", "wrong-helper"),
    *("unused-parameter", "special-case", "rearranged", "constant-factor", "input-changed"),
    *("differs", "trap", "global", "shadowed"),
}
"""These findings mean another thing on each question."""
OUR_PAGE = '<p class="quiet">Esercizio '

_templates = Templates(
    "course_lib.grading.reports",
    filters={
        "number": number,
        "with_code": with_code,
        "card": lambda verdict: Markup(verdict_card(verdict).html),
        "markdown": lambda text: Markup(safe_html(text)),
    },
    constants={"GradingState": GradingState, "feedback_folder": FEEDBACK_FOLDER},
)


@dataclass(frozen=True)
class Rate:
    title: str
    full: int
    partial: int
    none: int
    waiting: int


def write_student_pages(
    folder: Path,
    assignment: Assignment,
    rows: Iterable[Row],
    in_zip: Callable[[Row, str], tuple[str, str] | None],
) -> list[Row]:
    """`in_zip` gives a page's name and content in the zip. Returns the rows in brief, sorted."""
    common = {"assignment": assignment.name, "lesson": lesson_to_revisit(assignment)}
    pages, partial, done = folder / FEEDBACK_FOLDER, folder / ".feedback.parziale", []
    pages.mkdir(parents=True, exist_ok=True)
    outdated = set(pages.glob("*.html"))
    with zipfile.ZipFile(partial, "w", zipfile.ZIP_DEFLATED) as archive:
        for row in rows:
            page = _templates.page("student.html", row=row, **common)
            (path := pages / f"{row.person.student}.html").write_text(page, encoding="utf-8")
            if (member := in_zip(row, page)) and member[0] not in archive.NameToInfo:
                archive.writestr(*member)
            outdated.discard(path)
            done.append(row.in_brief())
    partial.replace(folder / FEEDBACK_ZIP)
    for path in outdated:  # under a name that its student no longer has
        with contextlib.suppress(UnicodeError):
            if f"{OUR_PAGE}{assignment.name}<" in path.read_text(encoding="utf-8"):
                path.unlink()
    return sorted(done, key=lambda row: row.person.student.casefold())


def write_class_page(
    folder: Path, assignment: Assignment, rows: Sequence[Row], signs: Sequence[Sign]
) -> None:
    authors = defaultdict(list)
    for row in rows:
        authors[row.holder].append(row)
    graded = [row for row in rows if row.is_graded]
    marks = [row.thirtieths or 0 for row in graded]
    bands = Counter(min(int(mark // BAND), 30 // BAND - 1) for mark in marks)
    page = _templates.page(
        "class.html",
        assignment=assignment.name,
        lesson=lesson_to_revisit(assignment),
        rows=rows,
        graded=graded,
        to_mark=answers_to_mark(rows),
        median=statistics.median(marks) if marks else None,
        bands=[(k * BAND, (k + 1) * BAND, bands[k]) for k in range(30 // BAND)],
        rates=_rates(graded),
        signs=signs,
        authors=authors,
        errors=_errors(graded),
    )
    (folder / CLASS_PAGE).write_text(page, encoding="utf-8")


def answers_to_mark(rows: Sequence[Row]) -> int:
    """A group's count once."""
    return sum({row.holder: row.to_mark for row in rows}.values())


def _rates(rows: Sequence[Row]) -> list[Rate]:
    rates = []
    for items in zip(*(row.items for row in rows), strict=True):
        points = [item.points for item in items if item.points is not None]
        full = sum(earned >= items[0].maximum for earned in points)
        partial = sum(0 < earned < items[0].maximum for earned in points)
        none = len(points) - full - partial
        rates.append(Rate(items[0].title, full, partial, none, len(items) - len(points)))
    return rates


def _errors(rows: Sequence[Row]) -> list[tuple[int, str, list[str]]]:
    """How many students were told each thing, and on which questions; the commonest first."""
    students: dict[tuple[str, ...], set[str]] = defaultdict(set)
    ideas: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    questions: dict[tuple[str, ...], dict[str, None]] = defaultdict(dict)
    for row in rows:
        for item in row.items:
            for verdict in (v for v in item.verdicts if v.status is Status.WRONG):
                for finding in verdict.findings:
                    detail = (item.title, finding.idea) if finding.id in GENERIC_FINDINGS else ()
                    key = finding.id, *detail
                    students[key].add(row.person.student)
                    ideas[key][finding.idea] += 1
                    questions[key][verdict.name] = None
    commonest = sorted(students, key=lambda key: -len(students[key]))
    return [
        (len(students[k]), ideas[k].most_common(1)[0][0], list(questions[k])) for k in commonest
    ]
