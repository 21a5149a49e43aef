"""Every sign in one assignment, from what the store holds."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache

from course_lib.checks.catalogue import source_of
from course_lib.grading.assignment import Assignment
from course_lib.grading.markdown import PICTURE
from course_lib.grading.master import Master, MasterCell
from course_lib.grading.reports.rows import title_of
from course_lib.grading.similarity.between_students import signs_between
from course_lib.grading.similarity.from_reference import Function, functions_in, sign_of_pasting
from course_lib.grading.similarity.from_solution import signs_of_solution
from course_lib.grading.similarity.given import Given, shown_in
from course_lib.grading.similarity.imports import sign_of_imports
from course_lib.grading.similarity.records import ADDED, Cell, Kind, Sign, Work
from course_lib.grading.similarity.texts import Text
from course_lib.grading.store.gradebook import Book
from course_lib.grading.store.records import NotebookResult
from course_lib.installed import COURSE_FOLDER, PACKAGE
from course_lib.notebooks.course import Course

LONGEST_COMPARED = 20_000


def signs_in(book: Book, authors: Iterable[tuple[str, str]]) -> list[Sign]:
    """Among the submissions that count: `authors` pairs each holder with each of its people."""
    people = defaultdict(set)
    for holder, person in authors:
        people[holder].add(person)
    assignment, text = book.assignment, cache(Text)  # a text is read once, whoever repeats it
    works = [
        Work(
            stored.student,
            frozenset(people[stored.student]),
            [
                Cell(name, text(_readable(source), kind == "code"), is_wrong)
                for master in assignment.notebooks
                for name, kind, source, is_wrong in _written(assignment, master, results)
            ],
        )
        for stored, results in book.with_results()
        if stored.student in people
    ]
    return find_signs(works, *course_material(assignment))


def find_signs(
    works: Sequence[Work], solutions: Sequence[Cell], given: Given, functions: Sequence[Function]
) -> list[Sign]:
    """A cell that comes from the course's texts is not compared with other students' as well."""
    signs = signs_of_solution(works, solutions, given)
    if functions:
        signs.append(sign_of_pasting(works, functions, given))
        signs.append(sign_of_imports(works, solutions, functions, given))
    explained = {
        (holder, comparison.cell)
        for sign in signs
        for evidence, holders in sign.cases.items()
        for comparison in evidence
        for holder in holders
    }
    answers: dict[str, dict[Work, Cell]] = defaultdict(dict)
    for work in works:
        for cell in (cell for cell in work.cells if (work.holder, cell.name) not in explained):
            answers[cell.name][work] = cell
    for solution in (solution for solution in solutions if answers[solution.name]):
        signs += signs_between(answers[solution.name], solution.text, given)
    return sorted((sign for sign in signs if sign.cases), key=lambda s: list(Kind).index(s.kind))


def course_material(assignment: Assignment) -> tuple[list[Cell], Given, list[Function]]:
    """The teacher's answers and guides, what students were shown, and the reference code."""
    masters = assignment.notebooks
    solutions = [
        Cell(_name(assignment, master, cell), Text(cell.solution, cell.kind == "code"))
        for master in masters
        for cell in master.cells
        if cell.is_answer or (cell.kind != "code" and cell.solution != cell.released)
    ]
    statement = [Text(cell.released, cell.kind == "code") for m in masters for cell in m.cells]
    statement += [
        Text(content.decode(errors="replace"), is_code=True)
        for name, content in assignment.files.items()
        if name.endswith(".py")
    ]
    root = next((folder.parent for folder in sorted(assignment.questions_folders)), COURSE_FOLDER)
    functions: list[Function] = []
    for exercise in {master.exercise for master in masters} - {""}:
        source = source_of(exercise, root)
        own = source.rglob("*.py") if source.is_dir() else [source]
        functions += functions_in([*own, *source.parent.glob("shared/*.py")], source.parents[1])
    if functions:
        functions += functions_in(PACKAGE.glob("trees/**/*.py"), PACKAGE.parent)
    return solutions, Given(statement, shown_in(Course(root))), functions


def _written(
    assignment: Assignment, master: Master, results: Mapping[str, NotebookResult]
) -> Iterator[tuple[str, str, str, bool]]:
    """The name, type and text of each of the student's cells, and whether it is wrong."""
    result = results.get(master.name, NotebookResult())
    failed = (c for c in master.cells if c.is_test and result.points.get(c.grade_id) != c.points)
    wrong = {cell for test in failed for cell in master.answers_tested_by(test)}
    notes = [source for kind, source in result.added if kind != "code"]
    for cell in master.answers:
        source = result.answers.get(cell.grade_id)
        if not source and cell.kind != "code":  # the answer may be in a cell of the student's own
            source, notes = "\n\n".join(notes), []
        if source:
            yield _name(assignment, master, cell), cell.kind, source, cell in wrong
    for kind, source in result.added:
        if kind == "code" or notes:
            yield ADDED, kind, source, False


def _name(assignment: Assignment, master: Master, cell: MasterCell) -> str:
    name = title_of(master, cell)
    return f"{master.name}: {name}" if assignment.notebooks[1:] else name


def _readable(source: str) -> str:
    return re.sub(PICTURE, "immagine", source)[:LONGEST_COMPARED].strip("\n")
