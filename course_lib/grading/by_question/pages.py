"""The marking page, and the pieces of it that change."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from markupsafe import Markup
from sqlalchemy import Connection

from course_lib.checks.cards import verdict_card
from course_lib.grading.by_question import evidence, tables
from course_lib.grading.by_question.exercises import Opened
from course_lib.grading.by_question.grouping import in_groups
from course_lib.grading.by_question.overview import DOUBTS, Overview, overview_of
from course_lib.grading.by_question.questions import Question
from course_lib.grading.by_question.tables import Answer, Flag, criterion_version
from course_lib.grading.job import Report
from course_lib.grading.markdown import safe_html
from course_lib.grading.reports.pages import answers_to_mark
from course_lib.grading.reports.rows import FLAGGED, GradingState
from course_lib.italian import number
from course_lib.templating import Templates

LONGEST_REMEMBERED = 5000
_remembered_html = lru_cache(maxsize=5000)(safe_html)


def _markdown(text: str) -> Markup:
    return Markup((_remembered_html if len(text) < LONGEST_REMEMBERED else safe_html)(text))


_templates = Templates(
    "course_lib.grading.by_question",
    filters={
        "number": number,
        "markdown": _markdown,
        "own_markdown": lambda text: Markup(safe_html(text, with_tags=True)),
        "card": lambda verdict: Markup(verdict_card(verdict).html),
        "version": criterion_version,
        "versions": lambda group: {member.id: member.version for member in group},
    },
    constants={"DOUBTS": DOUBTS, "FLAGGED": FLAGGED},
)


def marking_page(opened: Opened, tab: str, join_identical: bool, **context: Any) -> str:
    """With no known `tab`, the first that has work."""
    book, questions = opened.store.book, opened.questions
    overview = overview_of(book, list(questions.values()))
    tabs = [*(key for key, q in questions.items() if not q.cell.is_test), DOUBTS]
    if tab not in (*questions, DOUBTS):
        tab = next((key for key in tabs if overview.waiting[key]), tabs[0])
    with book.engine.connect() as db:
        found = list(_shown_under(tab, db, opened, overview))
        shown = {q for q, _ in overview.doubts if q} if tab == DOUBTS else {questions[tab]}
        rubrics = {question.key: tables.read_rubric(db, book, question) for question in shown}
    answers = [answer for answer in found if isinstance(answer, Answer)]
    cells = {answer.id: evidence.cells_to_mark(opened.store, answer) for answer in answers}
    groups = (
        [[one] for one in found] if tab == DOUBTS else in_groups(answers, cells, join_identical)
    )
    return _templates.page(
        "marking.html",
        assignment=book.assignment.name,
        questions=questions,
        tabs=tabs,
        tab=tab,
        overview=overview,
        groups=groups,
        cells=cells,
        flags={flag.id for flag in found if isinstance(flag, Flag)},
        rubrics=rubrics,
        join_identical=join_identical,
        **context,
    )


def _shown_under(
    tab: str, db: Connection, opened: Opened, overview: Overview
) -> Iterator[Answer | Flag]:
    book = opened.store.book
    if tab != DOUBTS:
        answers = tables.read_answers(db, book, opened.questions[tab])
        yield from (answer for answer in answers if answer.student in overview.names)
    for question, key in overview.doubts if tab == DOUBTS else ():
        if question:
            yield from tables.read_answers(db, book, question, [key])
        elif flag := tables.read_flag(db, key):
            yield flag


def changed_pieces(opened: Opened, question: Question | None, key: str) -> dict[str, Any]:
    """What the page puts in place of its own, once this answer or flag has changed."""
    book = opened.store.book
    with book.engine.connect() as db:
        if question is None:
            return {"state": _piece("flag_state", tables.read_flag(db, key))}
        rubric = tables.read_rubric(db, book, question)
        [answer] = tables.read_answers(db, book, question, [key])
    return {
        "state": _piece("state", answer, rubric),
        "rubric": _piece("rubric_of", question, rubric),
        "hasScore": answer.mark.score is not None,
    }


def evidence_piece(opened: Opened, student: str, question: Question | None, link: str) -> str:
    """`link` is the address of this student's files, but for a file's number."""
    store = opened.store
    masters = [question.master] if question else store.assignment.notebooks
    stored, results = next(store.book.with_results(student))
    return _templates.page(
        "evidence.html",
        notes=[
            *stored.receipt.notes,
            *stored.outcome.notes,
            *(n for r in results.values() for n in r.notes),
        ],
        files=evidence.files_of(store, student),
        cells=[
            cell for master in masters for cell in evidence.graded_cells(store, student, master)
        ],
        wanted=question.covered[0].grade_id if question else None,
        link=link,
    )


def notebook_piece(opened: Opened, student: str, content: bytes) -> str:
    return _piece("differences", evidence.cells_not_graded(opened.store, student, content))


def results_piece(report: Report, link: str) -> str:
    states = Counter(row.state for row in report.rows)
    counts = [states[state] for state in GradingState]
    return _piece("results", report, counts, answers_to_mark(report.rows), link)


def problem_page(problem: str) -> str:
    return _templates.page("problem.html", problem=problem)


def _piece(macro: str, *arguments: Any) -> str:
    return _templates.macro("pieces.html", macro, *arguments)
