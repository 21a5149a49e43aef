"""Grades the submissions in the store: what `corso correggi` and `nbgrader autograde` share."""

import hashlib
import json
import logging
import sysconfig
from collections.abc import Callable, Collection, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, ThreadPoolExecutor, wait
from dataclasses import replace
from functools import cached_property
from itertools import chain
from pathlib import Path

from course_lib.checks.cards import verdict_card
from course_lib.errors import CourseError, memory_advice
from course_lib.grading.intake.choosing import Intake, take_in
from course_lib.grading.intake.files import Entry, Refused
from course_lib.grading.intake.reading import read_cells
from course_lib.grading.intake.repair import Repaired, repair
from course_lib.grading.intake.submission import Receipt
from course_lib.grading.master import Master
from course_lib.grading.run.attempt import Mark, Terms
from course_lib.grading.run.launchers import Launcher
from course_lib.grading.run.marking import Marked, mark_notebook
from course_lib.grading.store.autograded import notebook_of
from course_lib.grading.store.folders import digest_of
from course_lib.grading.store.gradebook import Graded
from course_lib.grading.store.records import SubmissionOutcome
from course_lib.grading.store.results import result_of, result_of_missing
from course_lib.grading.store.store import Store
from course_lib.installed import PACKAGE
from course_lib.italian import listing
from course_lib.notebooks.withholding.leaks import files_in

PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".svg")
NOT_HANDED_IN = "in Teams il notebook è fra i file di lavoro: non risulta consegnato"
NOT_ALIKE = "il notebook non somiglia a quello di {} e non ne supera alcun controllo"

Files = dict[str, bytes]
Done = tuple[str, Graded | None, Files]


class Grader:
    def __init__(self, store: Store, launcher: Launcher, jobs: int) -> None:
        self._store, self._launcher, self._jobs = store, launcher, jobs
        self._assignment, self._limits = store.assignment, store.limits
        self.warnings: list[str] = []

    def grade_all(
        self,
        students: Collection[str] | None = None,
        force: bool = False,
        progress: Callable[[int, int], None] = lambda done, total: None,
    ) -> int:
        """A submission is run only if it, or what marks it, has changed. Gives how many were."""
        store, count = self._store, 0
        due = []
        for stored, is_altered, is_inherited in store.submissions():
            is_asked_for = students is None or stored.student in students
            if is_asked_for and store.folders.submitted(stored.student).is_dir():
                known = "" if force or is_altered else stored.outcome.fingerprint
                due.append((stored.student, stored.receipt, known, is_inherited))
        pool, beside = ThreadPoolExecutor(self._jobs), ThreadPoolExecutor(1)
        try:
            self._solved = beside.submit(self._try_solutions)
            tasks = (pool.submit(self._grade_if_changed, *arguments) for arguments in due)
            finished = _as_completed(tasks, ahead=2 * self._jobs)
            for done, (student, graded, files) in enumerate(finished, start=1):
                if graded:  # the gradebook comes last: what is cut short before it is done again
                    store.folders.write_graded(student, files)
                    store.book.save(student, graded)
                    count += bool(graded.results)
                progress(done, len(due))
            self._solved.result()
        except BaseException:
            self._launcher.cancelled.set()
            raise
        finally:
            for executor in (pool, beside):
                executor.shutdown(cancel_futures=True)
        store.late_policy.apply(store.book)
        return count

    def _grade_if_changed(
        self, student: str, receipt: Receipt, known: str, is_inherited: bool
    ) -> Done:
        entries = self._store.folders.entries(student, receipt)
        late = self._store.late_policy.doubts(receipt.lateness)
        facts = receipt.doubts, receipt.dates_decide, receipt.drafts, late
        content = self._conditions, digest_of(entries, self._limits), facts
        fingerprint = hashlib.sha256(repr(content).encode()).hexdigest()
        if fingerprint == known:
            return student, None, {}
        try:
            graded, files = self.grade(student, receipt, entries, is_inherited)
            graded.outcome.fingerprint = fingerprint
        except (CourseError, CancelledError, OSError, MemoryError):
            raise
        except Exception as error:  # whatever one student's files provoke, the others are graded
            logging.getLogger(__name__).debug("%s", student, exc_info=True)
            reason = f"la correzione si è fermata con un errore imprevisto ({type(error).__name__})"
            graded, files = Graded(SubmissionOutcome(refusals=[reason])), {}
        return student, graded, files

    def grade(
        self, student: str, receipt: Receipt, entries: list[Entry], is_inherited: bool
    ) -> tuple[Graded, Files]:
        """One submission's outcome, and the files of its autograded folder."""
        assignment = self._assignment
        intake = take_in(entries, assignment, self._limits, receipt.dates_decide)
        if not intake.notebooks:
            return Graded(SubmissionOutcome(refusals=intake.refusals)), {}
        graded = Graded(
            SubmissionOutcome(notes=intake.notes),
            timestamp=intake.timestamp,
            replaces=receipt.replaces,
        )
        doubts, shown = self._doubts(receipt, intake), {}
        terms, overwritten = self._terms(student, intake.files), self._overwritten(intake.files)
        for master in assignment.notebooks:
            graded.results[master.name] = result_of_missing(master)
            if (repaired := intake.notebooks.get(master.name)) is None:
                continue
            marked, terms = self._mark(repaired, terms, overwritten)
            if repaired.looks_foreign and not any(mark.points for mark in marked.marks.values()):
                continue
            result = graded.results[master.name] = result_of(marked, intake.unused)
            result.doubts, doubts = doubts, []
            if is_inherited:
                graded.inherited[master.name] = self._graded_by_nbgrader(student, master)
            questions = (f"{name}: {doubt}" for name, doubt in result.questions.items())
            remarks = [*result.doubts, *questions, *intake.notes, *result.notes]
            shown[f"{master.name}.ipynb"] = json.dumps(notebook_of(marked, remarks)).encode()
        if not shown:
            reason = NOT_ALIKE.format(assignment.name)
            return Graded(SubmissionOutcome(refusals=[reason])), {}
        pictures = {n: c for n, c in assignment.files.items() if n.lower().endswith(PICTURES)}
        return graded, {**pictures, **intake.exchange, **shown}

    def _doubts(self, receipt: Receipt, intake: Intake) -> list[str]:
        is_draft = any(entry.name in receipt.drafts for entry in intake.chosen.values())
        late = self._store.late_policy.doubts(receipt.lateness) if not receipt.doubts else []
        return receipt.doubts + ([NOT_HANDED_IN] if is_draft else []) + late + intake.doubts

    def _terms(self, student: str, own_files: Mapping[str, bytes]) -> Terms:
        assignment = self._assignment
        given = {n: c for n, c in assignment.files.items() if n not in assignment.students_own}
        return Terms(
            self._launcher,
            self._store.seed,
            solution=dict,
            folder=f"autograded/{student}/{assignment.name}",
            files=_joined(own_files, given),
            given=frozenset(given),
            harmless_stderr=assignment.harmless_stderr,
        )

    def _overwritten(self, own_files: Mapping[str, bytes]) -> list[str]:
        given = self._assignment.files
        shared = sorted(own_files.keys() & given.keys() - self._assignment.students_own)
        return [name for name in shared if own_files[name].split() != given[name].split()]

    def _mark(
        self, repaired: Repaired, terms: Terms, overwritten: list[str], is_solution: bool = False
    ) -> tuple[Marked, Terms]:
        """Also gives the terms for the next notebook, which finds the files that this one wrote."""
        master = repaired.master

        def solution() -> Mapping[str, Mark]:
            return {} if is_solution else self._solved.result()[master.name]

        itself = {} if master.exercise else {f"{master.name}.ipynb": repaired.as_file()}
        is_followed = master is not self._assignment.notebooks[-1]
        terms = replace(
            terms, solution=solution, files=_joined(terms.files, itself), is_followed=is_followed
        )
        marked = mark_notebook(repaired, terms, overwritten)
        return marked, replace(terms, files=_joined(terms.files, marked.files_written))

    def _graded_by_nbgrader(self, student: str, master: Master) -> dict[str, str]:
        """The digests of the work that plain nbgrader graded, and that may carry hand marks."""
        path = self._store.folders.autograded(student) / f"{master.name}.ipynb"
        try:
            return repair(read_cells(path.read_bytes()), master).digests()
        except (Refused, FileNotFoundError):
            return {}

    def _try_solutions(self) -> dict[str, dict[str, Mark]]:
        """Mark the teacher's own answers, and warn wherever they lose points."""
        marks, terms = {}, self._terms("soluzione", self._assignment.files)
        for master in self._assignment.notebooks:
            marked, terms = self._mark(Repaired.solved(master), terms, [], is_solution=True)
            marks[master.name] = marked.marks
            tests = (
                c for c in master.cells if c.is_test and not marked.marks[c.grade_id].is_suspect
            )
            if failed := [c.grade_id for c in tests if marked.marks[c.grade_id].points != c.points]:
                outputs = (output for cell in marked.outputs.values() for output in cell)
                cards = [verdict_card(verdict).text for verdict in marked.marks[failed[0]].verdicts]
                details = next((o["traceback"] for o in outputs if "traceback" in o), cards)
                self.warnings.append(
                    f"La soluzione di {master.name} non supera {listing(failed)}. Durante la "
                    "correzione ci sono solo i file dell'esercizio e le librerie del corso, senza "
                    f"rete. Il primo errore: {' '.join(' '.join(details).split())}"
                )
        return marks

    @cached_property
    def _conditions(self) -> str:
        """A digest of all that a mark depends on, apart from the submission."""
        terms = self._assignment.digest, self._store.seed, self._limits, type(self._launcher)
        hashed = hashlib.sha256(repr((*terms, installed_libraries(), memory_advice())).encode())
        engine = [
            PACKAGE / name for name in ("checks", "datasets", "grading", "notebooks", "trees")
        ]
        code = [path for folder in engine for path in sorted(folder.rglob("*.py"))]
        for path in [*code, *chain(*map(files_in, sorted(self._assignment.questions_folders)))]:
            hashed.update(path.read_bytes())
        return hashed.hexdigest()


def installed_libraries() -> list[str]:
    """A mark lost to a missing library is given again once the teacher installs it."""
    return sorted(path.name for path in Path(sysconfig.get_path("purelib")).glob("*.dist-info"))


def _joined(files: Mapping[str, bytes], overriding: Mapping[str, bytes]) -> Files:
    def clashes(name: str) -> bool:
        return any(name.startswith(f"{o}/") or o.startswith(f"{name}/") for o in overriding)

    return {**{name: c for name, c in files.items() if not clashes(name)}, **overriding}


def _as_completed(tasks: Iterator[Future[Done]], ahead: int) -> Iterator[Done]:
    """Keeps few results waiting, so that memory does not grow with the class."""
    running: set[Future[Done]] = set()
    while True:
        while len(running) < ahead and (task := next(tasks, None)):
            running.add(task)
        if not running:
            return
        done, running = wait(running, return_when=FIRST_COMPLETED)
        yield from (task.result() for task in done)
