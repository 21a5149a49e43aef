"""The quiz that ends a lesson, as multiple-choice questions."""

import re
from collections.abc import Iterable
from html import escape
from pathlib import Path

from nbformat import NotebookNode

from course_lib.errors import CourseError
from course_lib.notebooks.lesson_form import RIGHT, WRONG, QuizQuestion, quiz
from course_lib.notebooks.reading import read_or_none
from course_lib.question_bank.lesson_text import LessonText
from course_lib.question_bank.moodle_xml import Choice, Question, unfiltered

DEPENDS_ON_ORDER = re.compile(r"\b(tutt|nessun|entramb)\w*( \w+){0,3} (precedenti|sopra)\b", re.I)
"""An option such as «Nessuna delle precedenti»."""


def lesson_questions(paths: Iterable[Path]) -> dict[str, list[Question]]:
    """By the lesson's title, or by its file's name where the title is missing or taken."""
    found: dict[str, list[Question]] = {}
    for path in paths:
        if (notebook := read_or_none(path)) is None:
            raise CourseError(f"Non riesco a leggere {path}: il file è danneggiato.")
        notebook.cells = [cell for cell in notebook.cells if cell.source.strip()]
        title = _title(notebook)
        title = title if title and title not in found else path.stem
        try:
            found[title] = [
                _question(f"{title}, domanda {number}", asked, title, path.parent)
                for number, asked in enumerate(quiz(notebook), start=1)
            ]
        except CourseError as error:
            raise CourseError(f"C'è da correggere il quiz di {path.name}. {error}") from None
    return found


def _title(notebook: NotebookNode) -> str:
    texts = (cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    heading = re.match(r"\s*# (.+)", next(texts, ""))
    return heading[1].strip() if heading else ""


def _question(name: str, asked: QuizQuestion, lesson: str, folder: Path) -> Question:
    """The lesson is named only afterwards: «Instabilità» above a question is half its answer."""
    text = LessonText(folder, asked.attachments)
    right = next(option for option in asked.options if option.is_right)
    choices = [
        Choice(
            text.option(option.text),
            option.is_right,
            text.blocks(RIGHT if option.is_right else f"{WRONG} {option.explanation}"),
        )
        for option in asked.options
    ]
    return Question(
        name,
        text.blocks(f"**{asked.question}**\n\n{asked.data}"),
        f"<p><b>{text.option(right.text)}</b></p>{text.blocks(right.explanation)}"
        + unfiltered(f"<p>Ne parla la lezione «{escape(lesson)}».</p>"),
        choices,
        is_shuffled=not any(DEPENDS_ON_ORDER.search(option.text) for option in asked.options),
        files=text.files,
    )
