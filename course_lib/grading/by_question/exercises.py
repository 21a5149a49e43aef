"""The exercises that have submissions, each opened once and again when its source changes."""

import glob
import os
from dataclasses import dataclass
from pathlib import Path

from course_lib.errors import CourseError
from course_lib.grading.assignment import assignment_names, source_folder
from course_lib.grading.by_question.questions import Question, questions_in
from course_lib.grading.limits import Limits
from course_lib.grading.store.store import Store, open_store
from course_lib.notebooks.build import directory_of
from course_lib.notebooks.course import Course, meant_by


@dataclass(frozen=True)
class Opened:
    store: Store
    questions: dict[str, Question]
    """By key."""
    source_times: list[float]


class Exercises:
    def __init__(self, course: Course) -> None:
        self.course, self._directory = course, directory_of(course)
        self._opened: dict[str, Opened] = {}

    def last_filed(self) -> dict[str, float]:
        """By name, when the newest submission came."""
        directory, times = self._directory, {}
        for name in assignment_names(directory):
            pattern = directory.format_path(directory.submitted_directory, "*", glob.escape(name))
            root = Path(directory.root)
            if folders := list(root.glob(os.path.relpath(pattern, root))):
                times[name] = max(folder.stat().st_mtime for folder in folders)
        return times

    def meant_by(self, text: str | None) -> str:
        """With no text, the one that was handed in last."""
        times = self.last_filed()
        name = meant_by(text, assignment_names(self._directory)) if text else None
        if not times or (name and name not in times):
            of = f" di {name}" if name else ""
            raise CourseError(f"Non ci sono ancora consegne{of}: passale prima a «correggi».")
        return name or max(times, key=times.__getitem__)

    def opened(self, name: str) -> Opened:
        """The course's lock is held only meanwhile, so that grading can run beside the page."""
        name = meant_by(name, assignment_names(self._directory))
        notebooks = sorted(source_folder(self._directory, name).glob("*.ipynb"))
        times = [path.stat().st_mtime for path in notebooks]
        if name not in self._opened or self._opened[name].source_times != times:
            with open_store(self._directory, name, Limits()) as store:
                questions = {q.key: q for q in questions_in(store.assignment)}
            self._opened[name] = Opened(store, questions, times)
        return self._opened[name]

    def close(self) -> None:
        """A connection made to a read-only file, or to one since replaced, would never write."""
        while self._opened:
            self._opened.popitem()[1].store.book.engine.dispose()

    def back_up(self) -> None:
        if self._opened:
            with open_store(self._directory, next(iter(self._opened)), Limits()):
                pass
