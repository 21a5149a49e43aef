"""What awaits the teacher in one assignment, and under which of the page's tabs."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from course_lib.grading.by_question.questions import Question
from course_lib.grading.reports.rows import IN_SEVERAL_GROUPS, NOT_RUN, SCALE_CHANGED, doubt_on
from course_lib.grading.store.gradebook import Book, Stored
from course_lib.grading.store.people import recipients
from course_lib.grading.store.records import NotebookResult

DOUBTS = "dubbi"
"""The key of the tab that is no question's."""


@dataclass
class Overview:
    names: dict[str, str] = field(default_factory=dict)
    """By student, of those whose work counts."""
    waiting: Counter[str] = field(default_factory=Counter)
    """By tab."""
    doubts: list[tuple[Question | None, str]] = field(default_factory=list)
    """Settled ones too: a question with the id of a grade, or None with that of a notebook."""
    notices: list[tuple[str, str]] = field(default_factory=list)
    """A name, and a problem that no mark can settle."""


def overview_of(book: Book, questions: Sequence[Question]) -> Overview:
    overview = Overview()
    people = recipients({student: receipt for student, (receipt, _) in book.receipts().items()})
    counts = Counter(person.student for group in people.values() for person in group)
    twice = {p.student: p for group in people.values() for p in group if counts[p.student] > 1}
    overview.notices += [(person.name, IN_SEVERAL_GROUPS) for person in twice.values()]
    for stored, results in book.with_results():
        if not people.get(stored.student):
            continue
        owner = stored.receipt.owner
        name = owner.name or stored.student
        name += f" ({code})" if (code := owner.matricola or owner.number) else ""
        if stored.outcome.refusals or not stored.notebooks:
            overview.notices.append((name, "; ".join(stored.outcome.refusals or [NOT_RUN])))
        else:
            overview.names[stored.student] = name
            _add(overview, stored, results, questions)
    return overview


def _add(
    overview: Overview,
    stored: Stored,
    results: dict[str, NotebookResult],
    questions: Sequence[Question],
) -> None:
    for name, notebook in stored.notebooks.items():
        if notebook.flagged or results[name].doubts:
            overview.doubts.append((None, notebook.id))
            overview.waiting[DOUBTS] += notebook.flagged
    problems: dict[str, None] = {}
    for question in questions:
        name, cell = question.master.name, question.cell
        if name not in results or cell.grade_id not in stored.notebooks[name].grades:
            problems[f"manca il notebook {name}: passa di nuovo questa consegna"] = None
            continue
        grade, result = stored.notebooks[name].grades[cell.grade_id], results[name]
        if result.maxima.get(cell.grade_id) != cell.points:
            problems[SCALE_CHANGED] = None
        doubt = doubt_on(cell.grade_id, grade, result)
        if doubt or cell.grade_id in result.questions:
            overview.doubts.append((question, grade.id))
        overview.waiting[DOUBTS] += bool(doubt)
        overview.waiting[question.key] += bool(grade.needs_manual_grade)
    overview.notices += [(overview.names[stored.student], problem) for problem in problems]
