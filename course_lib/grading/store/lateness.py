"""The course's own nbgrader policy on late work, applied to the marks as they now stand."""

import logging

from nbgrader.plugins import LateSubmissionPlugin
from nbgrader.preprocessors import AssignLatePenalties
from traitlets.config import Config

from course_lib.grading.intake.submission import Lateness
from course_lib.grading.store.gradebook import Book, StoredNotebook

UNKNOWN_DELAY = "è in ritardo, ma Canvas non dice di quanto: la penalità non è stata applicata"
OVERDUE = "in Moodle la scadenza è passata senza una consegna: la penalità non è stata applicata"


class LatePolicy:
    def __init__(self, config: Config) -> None:
        settings = AssignLatePenalties(config=config)
        self._plugin = settings.plugin_class(parent=settings)
        self._plugin.log = logging.getLogger(__name__)
        self._needs_the_delay = settings.plugin_class is not LateSubmissionPlugin
        """nbgrader's own policies ask only whether the work is late."""
        self.has_penalty = self._needs_the_delay or self._plugin.penalty_method != "none"

    def doubts(self, lateness: Lateness) -> list[str]:
        """Where a penalty may be due, and cannot be worked out."""
        if lateness.seconds is None and self._needs_the_delay:
            return [UNKNOWN_DELAY]
        return [OVERDUE] if lateness.is_overdue and self.has_penalty else []

    def apply(self, book: Book) -> None:
        changes = {}
        for stored in book.stored():
            seconds = stored.seconds_late
            seconds = (0 if self._needs_the_delay else 1) if seconds is None else seconds
            for notebook in stored.notebooks.values():
                penalty = self._penalty(stored.student, notebook, seconds) if seconds else 0
                if penalty != notebook.late_penalty:
                    changes[notebook.id] = penalty
        book.save_penalties(changes)

    def _penalty(self, student: str, notebook: StoredNotebook, seconds: float) -> float:
        score = sum(
            (grade.auto_score or 0 if grade.manual_score is None else grade.manual_score)
            + (grade.extra_credit or 0)
            for grade in notebook.grades.values()
        )
        penalty = self._plugin.late_submission_penalty(student, score, seconds)
        return float(min(max(penalty or 0, 0), score))
