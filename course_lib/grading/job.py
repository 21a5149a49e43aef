"""From a download to marks and reports."""

import contextlib
import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from nbgrader.coursedir import CourseDirectory

from course_lib.errors import CourseError
from course_lib.grading.assignment import assignment_names, source_folder, source_notebooks
from course_lib.grading.by_question.formgrader import drop_outdated_reasons
from course_lib.grading.grader import Grader
from course_lib.grading.intake import canvas, moodle
from course_lib.grading.intake.choosing import take_in
from course_lib.grading.intake.collection import AssignmentNames, collect
from course_lib.grading.intake.submission import CANVAS, MOODLE, Receipt, Submission
from course_lib.grading.limits import Limits
from course_lib.grading.reports.moodle import NO_SUBMISSION
from course_lib.grading.reports.results import PlatformSheet, write_results
from course_lib.grading.reports.rows import Row
from course_lib.grading.result_files import ALL_RESULTS, RESULTS_FOLDER
from course_lib.grading.run.launchers import ForkServer, Launcher
from course_lib.grading.store.destination import recalled, remember
from course_lib.grading.store.enrolment import enrol
from course_lib.grading.store.store import Store, open_store
from course_lib.notebooks.build import directory_of
from course_lib.notebooks.course import Course, meant_by


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def usual_jobs() -> int:
    """One more than the cores, since each waits now and then for the judge."""
    return all_cores() + 1


@dataclass(frozen=True)
class Job:
    course: Course
    assignment: str
    submissions: Path
    output: Path | None = None
    worksheet: Path | None = None
    limits: Limits = field(default_factory=Limits)
    launcher: Launcher = field(default_factory=ForkServer)
    jobs: int = field(default_factory=usual_jobs)


@dataclass(frozen=True)
class Report:
    folder: Path
    rows: list[Row]
    run_now: int
    files: list[str]
    warnings: list[str]


def grade(job: Job, progress: Callable[[int, int], None] = lambda done, total: None) -> Report:
    with contextlib.closing(job.launcher):
        directory = directory_of(job.course)
        name = meant_by(job.assignment, assignment_names(directory))
        folder = (job.output or job.course.root / RESULTS_FOLDER / name).resolve()
        _refuse_overwriting_inputs(
            job, folder, Path(directory.root, directory.autograded_directory)
        )
        names = _names_of(directory, name)
        filed_in = Path(directory.root, directory.submitted_directory).resolve()
        submissions = collect(job.submissions, names, job.limits, filed_in)
        sheet = read_sheet(job.worksheet, names) if job.worksheet else None
        listed = _confirm(submissions, sheet) if sheet else []
        private = [job.submissions, folder]
        with opened(directory, name, job.limits, job.launcher, private) as store:
            _refuse_another_exercise(submissions, store, job.submissions.suffix == ".ipynb")
            students = enrol(submissions, job.submissions.resolve(), store, listed)
            grader = Grader(store, job.launcher, job.jobs)
            run_now = grader.grade_all(progress=progress)
            drop_outdated_reasons(store.book)
            rows, files, warnings = write_results(folder, store.book, sheet, set(students))
            remember(store.book, job.course.root, folder, job.worksheet, students)
    return Report(folder, rows, run_now, files, [*store.warnings, *grader.warnings, *warnings])


def write_results_again(course: Course, name: str) -> Report:
    """With the marks as they are now, and the folder and the sheet of the last `grade`."""
    directory = directory_of(course)
    with (
        open_store(directory, name, Limits()) as store,
        recalled(store.book, course.root) as (folder, path, students),
    ):
        store.late_policy.apply(store.book)
        drop_outdated_reasons(store.book)
        sheet = read_sheet(path, _names_of(directory, name)) if path else None
        rows, files, warnings = write_results(folder, store.book, sheet, students)
    return Report(folder, rows, 0, files, [*store.warnings, *warnings])


def _names_of(directory: CourseDirectory, name: str) -> AssignmentNames:
    notebooks = [path.stem for path in source_notebooks(source_folder(directory, name))]
    return AssignmentNames(name, notebooks, [n for n in assignment_names(directory) if n != name])


@contextlib.contextmanager
def opened(
    directory: CourseDirectory,
    name: str,
    limits: Limits,
    launcher: Launcher,
    private: Sequence[Path] = (),
    wait: bool = False,
) -> Iterator[Store]:
    """The store, with the launcher ready for its assignment."""
    notebooks, root = source_notebooks(source_folder(directory, name)), Path(directory.root)
    steps = (
        directory.source_directory,
        directory.submitted_directory,
        directory.autograded_directory,
    )
    launcher.prepare(notebooks, [root, *(root / step for step in steps), *private], limits)
    with open_store(directory, name, limits, wait) as store:
        launcher.limits = store.limits
        yield store


def read_sheet(path: Path, names: AssignmentNames) -> PlatformSheet:
    if sheet := moodle.read_worksheet(path) or canvas.read_export(
        path, names.assignment, names.other_assignments
    ):
        return sheet
    raise CourseError(
        f"{path.name} non è un foglio di valutazione di Moodle: non trovo le colonne "
        "«Identificativo» e «Valutazione» (o «Identifier» e «Grade»). Non è nemmeno "
        "un'esportazione del registro di Canvas, che ha «ID» e «Section»."
    )


def _confirm(submissions: Sequence[Submission], sheet: PlatformSheet) -> list[Receipt]:
    """Gives what a worksheet says of everyone in it."""
    platform = MOODLE if isinstance(sheet, moodle.Worksheet) else CANVAS
    receipts = [s.receipt for s in submissions if s.receipt.platform == platform]
    if isinstance(sheet, canvas.GradebookExport):
        for receipt in receipts:
            canvas.confirm(receipt, sheet)
        return [Receipt(person, CANVAS) for person in sheet.people.values()]
    for receipt in receipts:
        moodle.confirm(receipt, sheet)
    if receipts and not any(receipt.is_confirmed for receipt in receipts):
        raise CourseError(
            "Nessuna consegna corrisponde a una riga del foglio. Scarica zip e foglio dallo "
            "stesso compito di Moodle, e non rinominare le cartelle."
        )
    return [
        Receipt(
            line.person,
            lateness=moodle.lateness_of(line),
            is_withdrawn=bool(NO_SUBMISSION.match(line.values["status"])),
        )
        for line in sheet.lines.values()
    ]


def _refuse_another_exercise(
    submissions: Sequence[Submission], store: Store, is_one_file: bool
) -> None:
    """The wrong download would take the place of every student's real work."""
    reasons = []
    for submission in submissions:
        intake = take_in(submission.entries, store.assignment, store.limits, dates_decide=False)
        if intake.notebooks or submission.is_in_place:
            return
        reasons += [reason for reason in intake.refusals if " altro " in reason][:1]
    if (is_one_file or len(reasons) > 1) and 2 * len(reasons) > len(submissions):
        raise CourseError(
            f"Qui non c'è nessuna consegna di {store.assignment.name}: {reasons[0]}. "
            "Non ho registrato niente."
        )


def _refuse_overwriting_inputs(job: Job, folder: Path, autograded: Path) -> None:
    submissions = job.submissions.resolve()
    written = [autograded.resolve(), *(folder / name for name in ALL_RESULTS)]
    if any(p.is_relative_to(submissions) or submissions.is_relative_to(p) for p in written):
        raise CourseError(
            "I risultati finirebbero fra le consegne. Tieni le consegne in una cartella a parte, "
            "o scegli un'altra --uscita."
        )
    if job.worksheet and job.worksheet.resolve() in written:
        raise CourseError("Con --foglio indica il file che hai scaricato, non quello compilato.")
