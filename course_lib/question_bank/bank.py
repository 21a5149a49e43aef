"""The whole bank: a category for each lesson, and one for each kind of problem."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from course_lib.practice.kinds import KINDS
from course_lib.question_bank.moodle_xml import Question, document
from course_lib.question_bank.problems import problem_questions

TITLE = "Alberi di decisione"


@dataclass(frozen=True)
class Bank:
    category: str
    xml: bytes


def build_bank(lessons: Mapping[str, Sequence[Question]], seed: int, variants: int) -> Bank:
    """The top category is named after the content.

    An import never replaces a question. So a changed bank must land beside the earlier one: mixed
    with it, a random draw would give a question twice, or the version that was since corrected.
    """
    categories: dict[tuple[str, ...], Sequence[Question]] = {
        ("Lezioni", title): questions for title, questions in lessons.items() if questions
    }
    for name, kind in KINDS.items():
        categories["Problemi", kind.title] = problem_questions(name, seed, variants)
    edition = hashlib.sha256(document(TITLE, categories)).hexdigest()[:6].upper()
    top = f"{TITLE}, edizione {edition}"
    return Bank(top, document(top, categories))
