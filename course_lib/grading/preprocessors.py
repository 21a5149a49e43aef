"""What `nbgrader_config.py` plugs into nbgrader's own commands. Courses name these classes."""

import contextlib
import re
from collections import defaultdict
from pathlib import Path
from typing import Any

from nbconvert.exporters import NotebookExporter
from nbconvert.preprocessors import Preprocessor
from nbformat import NotebookNode
from nbgrader.api import Gradebook
from nbgrader.converters import Autograde, NbGraderException
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import ClearHiddenTests, ClearMarkScheme
from traitlets import Bool, Dict
from traitlets.config import Config, LoggingConfigurable

from course_lib.errors import CourseError
from course_lib.grading.grader import Grader
from course_lib.grading.intake.collection import filed_submission
from course_lib.grading.job import opened, usual_jobs
from course_lib.grading.limits import Limits
from course_lib.grading.reports.rows import rows_of
from course_lib.grading.run.launchers import ForkServer, Launcher
from course_lib.grading.store.autograded import FOR_STUDENT, FOR_TEACHER
from course_lib.grading.store.decisions import is_held
from course_lib.grading.store.enrolment import enrol
from course_lib.grading.store.gradebook import stored_result

Resources = dict[str, Any]


class ForgivingExporter(NotebookExporter):
    """Hands all of `nbgrader autograde` to `Grade`, and leaves nbgrader's own loop nothing to do.

    That loop would refuse a damaged or renamed notebook, and zero its marks, before any
    preprocessor could see it. Making its exporter is the last thing that it does beforehand.
    """

    def __init__(self, parent: Autograde, **options: Any) -> None:
        super().__init__(parent=parent, **options)
        try:
            parent.run_pre_convert_hook()
            Grade(parent=parent).run(parent)
            parent.run_post_convert_hook()
        except CourseError as error:
            self.log.error("%s", error)
            raise NbGraderException(str(error)) from None
        parent.assignments = {}


class Grade(LoggingConfigurable):
    """Grades what is in `submitted/`, as `corso correggi` does."""

    isolate = Bool(True, help="Se False, il codice degli studenti non è isolato.").tag(config=True)
    limits = Dict(help="Limiti da cambiare, per esempio {'check_seconds': 30}.").tag(config=True)

    def run(self, command: Autograde) -> None:
        directory, students = command.coursedir, defaultdict[str, list[str]](list)
        step, excluded = directory.submitted_directory, directory.student_id_exclude.split(",")
        pattern = directory.format_path(step, "(?P<student>.*)", "(?P<name>.*)", escape=True)
        wanted = Path(directory.format_path(step, directory.student_id, directory.assignment_id))
        for path in Path(wanted.anchor).glob(str(wanted.relative_to(wanted.anchor))):
            found = re.match(pattern, str(path))
            if not (found and path.is_dir()) or any(part[0] == "." for part in found.groups()):
                continue
            if found["student"] not in excluded:
                students[found["name"]].append(found["student"])
        for name in sorted(students):
            self._grade(command, name, students[name])

    def _grade(self, command: Autograde, name: str, students: list[str]) -> None:
        # The command's own directory was made before the configuration was read.
        directory = CourseDirectory(config=command.config, root=command.coursedir.root)
        with (
            contextlib.closing(ForkServer() if self.isolate else Launcher()) as launcher,
            opened(directory, name, Limits(**self.limits), launcher, wait=True) as store,
        ):
            enrol(list(map(filed_submission, students)), Path(), store)
            grader = Grader(store, launcher, usual_jobs())
            grader.grade_all(set(students), force=command.force)
            for warning in store.warnings + grader.warnings:
                self.log.warning("%s", warning)
            for row in (row for row in rows_of(store.book) if row.holder in students):
                outcome = f"{row.state}, {row.points:g} punti" if row.is_graded else row.state
                remarks = "; ".join([outcome, *row.problems, *row.repairs])
                (self.log.warning if row.problems else self.log.info)(
                    "%s: %s", row.person.student, remarks
                )


class HideFromStudent(Preprocessor):
    """For feedback: no hidden test, no marking guide, and no output that could repeat either."""

    enabled = Bool(True)

    def preprocess(self, nb: NotebookNode, resources: Resources) -> tuple[NotebookNode, Resources]:
        delimiters = Config(
            {name: self.config[name] for name in ("ClearHiddenTests", "ClearMarkScheme")}
        )
        removers = ClearHiddenTests(config=delimiters), ClearMarkScheme(config=delimiters)
        nb.cells = [cell for cell in nb.cells if not cell.metadata.get(FOR_TEACHER)]
        for cell in nb.cells:
            if cell.cell_type == "code":
                cell.outputs = [o for o in cell.outputs if o.get("metadata", {}).get(FOR_STUDENT)]
            grading = cell.metadata.get("nbgrader", {})
            if grading and not grading.get("solution"):
                for remover in removers:
                    remover.preprocess_cell(cell, resources, 0)
        return nb, resources


class HideUnconfirmed(Preprocessor):
    """For feedback, after `GetGrades`: no hand mark or comment that awaits confirmation."""

    enabled = Bool(True)

    def preprocess(self, nb: NotebookNode, resources: Resources) -> tuple[NotebookNode, Resources]:
        where = resources["nbgrader"]
        with Gradebook(where["db_url"]) as book, book.engine.connect() as db:
            key = where["notebook"], where["assignment"], where["student"]
            notebook = book.find_submission_notebook(*key)
            result, is_flagged = stored_result(db, notebook.id), notebook.flagged
            held = {
                g.name: g.auto_score or 0 for g in notebook.grades if is_held(g.name, g, result)
            }
            last = next(reversed(result.maxima), None)
        is_hidden = last in held  # a comment goes with the next mark, or else with the last
        for grading in (cell.metadata.get("nbgrader", {}) for cell in reversed(nb.cells)):
            if "score" in grading:
                is_hidden = grading["grade_id"] in held
                where["score"] -= (grading["score"] - held[grading["grade_id"]]) if is_hidden else 0
                grading["score"] = held.get(grading["grade_id"], grading["score"])
            if "comment" in grading and (is_hidden or is_flagged):
                grading["comment"] = None
        return nb, resources
