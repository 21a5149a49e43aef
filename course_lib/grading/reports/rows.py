"""Each person's standing, from the gradebook as it is now."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from course_lib.checks.verdict import Evidence, Finding, Place, Status, Verdict
from course_lib.grading.assignment import Assignment
from course_lib.grading.intake.submission import Person, Receipt
from course_lib.grading.master import Master, MasterCell
from course_lib.grading.store.decisions import has_changed_scale, is_held
from course_lib.grading.store.gradebook import Book, Stored, StoredNotebook
from course_lib.grading.store.people import recipients
from course_lib.grading.store.records import NotebookResult
from course_lib.italian import duration, listing

DECIMALS = 2
"""Of a mark on another scale, wherever it is shown."""
IN_SEVERAL_GROUPS = "risulta in più di un gruppo"
NOT_RUN = "non è ancora stata corretta"
FLAGGED = "segnalata in Formgrader"
SCALE_CHANGED = "i punti in palio sono cambiati: passa di nuovo questa consegna"


class GradingState(StrEnum):
    GRADED = "valutato"
    TO_REVIEW = "da_controllare"
    NOT_GRADED = "non_valutato"


@dataclass(frozen=True)
class Item:
    """One cell that is worth points. `points` is None until someone has marked it."""

    title: str
    maximum: float
    is_manual: bool
    points: float | None = None
    verdicts: list[Verdict] = field(default_factory=list)
    answers: list[tuple[str, str]] = field(default_factory=list)
    """The cell type and the text of the answers that it marks."""
    comments: list[str] = field(default_factory=list)
    overridden: bool = False
    doubt: str = ""


@dataclass
class Row:
    """`holder` is the id under which the work is kept: the person's own, or their group's."""

    person: Person
    holder: str
    receipt: Receipt
    maximum: float
    items: list[Item] = field(default_factory=list)
    seconds_late: float | None = 0
    late_penalty: float = 0
    problems: list[str] = field(default_factory=list)
    repairs: list[str] = field(default_factory=list)
    is_graded: bool = True

    @property
    def state(self) -> GradingState:
        if not self.is_graded:
            return GradingState.NOT_GRADED
        return GradingState.TO_REVIEW if self.problems else GradingState.GRADED

    @property
    def group(self) -> str:
        return self.receipt.owner.name if self.receipt.members else ""

    @property
    def lateness(self) -> str:
        if self.seconds_late is None:
            return "in ritardo"
        return f"in ritardo di {duration(self.seconds_late)}" if self.seconds_late else ""

    @property
    def points(self) -> float | None:
        earned = sum(item.points or 0 for item in self.items)
        return round(max(earned - self.late_penalty, 0), 6) if self.is_graded else None

    def out_of(self, scale: float) -> float | None:
        return None if self.points is None else on_scale(self.points, self.maximum, scale)

    @property
    def thirtieths(self) -> float | None:
        return self.out_of(30)

    @property
    def to_mark(self) -> int:
        return sum(item.points is None for item in self.items)

    def in_brief(self) -> "Row":
        """Without the answers and the evidence, which a whole class's rows need not hold."""
        items = [
            replace(
                item,
                answers=[],
                verdicts=[v.without_evidence() for v in item.verdicts if not v.passed],
            )
            for item in self.items
        ]
        return replace(self, items=items)


def on_scale(points: float, maximum: float, scale: float) -> float:
    """Extra credit never takes a mark past the top of the scale."""
    return round(min(points / maximum, 1) * scale, DECIMALS) if maximum else 0


def rows_of(book: Book) -> Iterator[Row]:
    """A group's work gives a row to each member."""
    receipts = {student: receipt for student, (receipt, _) in book.receipts().items()}
    people = recipients(receipts)
    rows_for = Counter(person.student for group in people.values() for person in group)
    for stored, results in book.with_results():
        row = _row(book.assignment, stored, results)
        for person in people[stored.student]:
            twice = [IN_SEVERAL_GROUPS] if rows_for[person.student] > 1 else []
            has_own = person.student != stored.student and person.student in receipts
            instead = (
                ["conta questa consegna di gruppo, e non la sua precedente"] if has_own else []
            )
            yield replace(
                row, person=person, problems=row.problems + twice, repairs=row.repairs + instead
            )


def _row(assignment: Assignment, stored: Stored, results: Mapping[str, NotebookResult]) -> Row:
    receipt, outcome = stored.receipt, stored.outcome
    row = Row(receipt.owner, stored.student, receipt, assignment.maximum)
    row.seconds_late, row.repairs = stored.seconds_late, [*receipt.notes, *outcome.notes]
    if outcome.refusals or not stored.notebooks:
        row.is_graded, row.problems = False, outcome.refusals or [NOT_RUN]
        if stored.notebooks:
            row.repairs.append("in gradebook.db restano i punti di una consegna precedente")
        return row
    for master in assignment.notebooks:
        notebook = stored.notebooks.get(master.name, StoredNotebook())
        prefix = f"{master.name}: " if len(assignment.notebooks) > 1 else ""
        _add_notebook(row, master, notebook, results.get(master.name, NotebookResult()), prefix)
    return row


def _add_notebook(
    row: Row, master: Master, notebook: StoredNotebook, result: NotebookResult, prefix: str
) -> None:
    items = [_item(master, cell, notebook, result, prefix) for cell in master.marked_with]
    row.items += items
    row.late_penalty += notebook.late_penalty
    row.repairs += result.notes
    if notebook.flagged:
        row.problems += result.doubts or [FLAGGED]
    else:
        row.repairs += result.doubts
    titles = defaultdict(list)
    for item in (item for item in items if item.doubt):
        titles[item.doubt].append(item.title)
    for doubt, where in titles.items():
        row.problems.append(doubt if len(where) == len(items) else f"{listing(where)}: {doubt}")


def _item(
    master: Master, cell: MasterCell, notebook: StoredNotebook, result: NotebookResult, prefix: str
) -> Item:
    name, covered = cell.grade_id, master.marked_with[cell]
    item = Item(prefix + title_of(master, cell), cell.points, is_manual=not cell.is_test)
    if (grade := notebook.grades.get(name)) is None:
        return replace(item, doubt=f"manca il notebook {master.name}")
    if result.maxima.get(name, cell.points) != cell.points:
        return replace(item, doubt=SCALE_CHANGED)
    answers = [(c.kind, result.answers.get(c.grade_id)) for c in covered]
    item = replace(
        item,
        points=grade.auto_score,
        verdicts=list(map(verdict_from, result.verdicts.get(name, []))),
        answers=[(kind, text) for kind, text in answers if text],
        doubt=doubt_on(name, grade, result),
    )
    if is_held(name, grade, result):
        return item
    points = grade.auto_score if grade.manual_score is None else grade.manual_score
    comments = (notebook.comments.get(c.grade_id) for c in covered if not notebook.flagged)
    return replace(
        item,
        points=(points or 0) + grade.extra_credit if grade.extra_credit else points,
        comments=list(filter(None, comments)),
        overridden=cell.is_test and grade.manual_score is not None,
    )


def doubt_on(name: str, grade: Any, result: NotebookResult) -> str:
    """What the teacher has still to decide about this grade, if anything."""
    doubts = [result.questions.get(name, "") if grade.needs_manual_grade else ""]
    if is_held(name, grade, result):
        is_scale = has_changed_scale(name, result)
        changed = "i punti in palio sono cambiati" if is_scale else "la risposta è cambiata"
        doubts.insert(0, f"{changed} dopo la tua valutazione, che va confermata")
    return "; ".join(filter(None, doubts))


def title_of(master: Master, cell: MasterCell) -> str:
    asked = master.tests[cell.grade_id].visible if cell.is_test else ()
    return listing(asked) or cell.grade_id.replace("risposta_scritta", "risposta scritta")


def verdict_from(data: dict[str, Any]) -> Verdict:
    findings = tuple(map(_finding, data["findings"]))
    return Verdict(data["name"], Status(data["status"]), findings, data["cases"])


def _finding(data: dict[str, Any]) -> Finding:
    shown, places = dict(data["evidence"] or {}), [Place(**p) for p in data.get("places", ())]
    if line := shown.pop("line", ""):  # where format 1 keeps it
        places.append(Place(line))
    return Finding(data["id"], data["idea"], Evidence(**shown) if shown else None, tuple(places))


def lesson_to_revisit(assignment: Assignment) -> str:
    """The words of the statement's first link to a lesson, such as "lezione 03"."""
    text = "\n".join(cell.released for master in assignment.notebooks for cell in master.cells)
    link = re.search(r"\[([^\]]+)\]\([^)]*lessons/[^)]*\)", text)
    return link[1] if link else ""
