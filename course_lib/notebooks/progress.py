"""How far a learner has got, found by running a copy of their notebook from the top."""

from dataclasses import dataclass
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from nbgrader import utils

from course_lib.checks.cards import PROGRESS_KEY
from course_lib.checks.catalogue import NoQuestions, questions_of
from course_lib.checks.verdict import Status
from course_lib.notebooks.reading import read_or_none
from course_lib.notebooks.stamp import is_untouched

SECONDS_PER_CELL = 60


@dataclass(frozen=True)
class Progress:
    """`problem` says why nothing could be checked."""

    statuses: dict[str, Status]
    unwritten_answers: int = 0
    problem: str = ""

    def named(self, status: Status) -> list[str]:
        return [name for name, found in self.statuses.items() if found is status]

    @property
    def complete(self) -> bool:
        passed = len(self.named(Status.PASSED)) == len(self.statuses)
        return passed and not self.unwritten_answers and not self.problem


def progress_of(path: Path) -> Progress:
    try:
        questions = questions_of(path.stem, path.parent)
    except NoQuestions:
        return Progress({}, problem="non usa i controlli del corso: aprilo e premi Validate")
    if (notebook := read_or_none(path)) is None:
        return Progress({}, problem="il file è danneggiato e non si apre")
    unwritten = sum(map(_is_unwritten, notebook.cells))
    if is_untouched(notebook):
        return Progress(dict.fromkeys(questions, Status.TO_DO), unwritten)
    try:
        return Progress(_run(notebook, path), unwritten)
    except CellTimeoutError:
        return Progress({}, problem="una cella non termina e non si lascia interrompere")
    except (DeadKernelError, LookupError):
        return Progress({}, problem="il notebook non arriva in fondo: aprilo ed esegui tutto")


def _is_unwritten(cell: NotebookNode) -> bool:
    if cell.cell_type != "markdown" or not utils.is_solution(cell):
        return False
    unchanged = cell.metadata.nbgrader.get("checksum") == utils.compute_checksum(cell)
    return unchanged or not cell.source.strip()


def _run(notebook: NotebookNode, path: Path) -> dict[str, Status]:
    # The summary repeats every check, and works even if the learner's copy of it is gone.
    summary = nbformat.v4.new_code_cell(
        f"from course_lib.checks import Exercise\nExercise({path.stem!r}, globals()).summary()"
    )
    notebook.cells = [*(cell for cell in notebook.cells if not _only_checks(cell)), summary]
    NotebookClient(
        notebook,
        kernel_name="python3",
        allow_errors=True,
        timeout=SECONDS_PER_CELL,
        interrupt_on_timeout=True,
        shutdown_kernel="immediate",
        extra_arguments=["--log-level=ERROR"],
        resources={"metadata": {"path": path.parent}},
    ).execute()
    reports = [o.metadata[PROGRESS_KEY] for o in summary.outputs if o.output_type == "display_data"]
    return {name: Status(status) for name, status in reports[0].items()}


def _only_checks(cell: NotebookNode) -> bool:
    return utils.is_grade(cell) and not utils.is_solution(cell) or cell.get("id") == "riepilogo"
