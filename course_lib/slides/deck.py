"""A lesson's slides in their order: the cover, its points, its predictions and its quiz."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from string import ascii_uppercase
from textwrap import shorten
from typing import NamedTuple

from nbformat import NotebookNode

from course_lib.errors import CourseError
from course_lib.notebooks import lesson_form
from course_lib.slides import markup
from course_lib.slides.entries import KEY, Entry, written_in
from course_lib.slides.exhibits import exhibit
from course_lib.slides.notes import add_notes
from course_lib.slides.outline import outlined, verdict
from course_lib.slides.slide import Kind, Slide

GOALS = re.compile(r"\*\*Alla fine saprai\*\* (.+?)(?:<br>|$)", re.MULTILINE)


def slides_of(notebook: NotebookNode, path: Path) -> list[Slide]:
    """The first is the cover, whose label is the lesson's title."""
    lesson = _Lesson(notebook, path)
    slides = lesson.slides()
    add_notes(notebook, slides)
    return slides


class _Heading(NamedTuple):
    paragraph: int
    level: int
    text: str


class _Lesson:
    def __init__(self, notebook: NotebookNode, path: Path) -> None:
        self.notebook, self.cells, self.path = notebook, notebook.cells, path
        self.places = {id(cell): place for place, cell in enumerate(self.cells)}
        self.headings = [self._headings_in(cell) for cell in self.cells]
        self.predictions = {
            self.places[id(found.code[0])] - 1: found for found in lesson_form.predictions(notebook)
        }
        self.quiz = lesson_form.quiz(notebook)
        starts = [c.source.startswith(lesson_form.QUIZ_HEADING) for c in self.cells]
        self.quiz_start = starts.index(True) + 1 if self.quiz else 0

    def slides(self) -> list[Slide]:
        titles = [found.text for cell in self.headings for found in cell if found.level == 1]
        title = headline = titles[0] if titles else self.path.stem
        slides, place, written = [self._cover(title)], 0, self._in_written_sections()
        while place < len(self.cells):
            if place in self.predictions:
                slides += self._prediction(place)
                place += len(self.predictions[place].code) + 1
            elif 0 <= place - self.quiz_start < len(self.quiz):
                slides += self._quiz_question(place)
            elif written[place]:
                own = self._written(place, "point", "")
                for slide in own:
                    slide.label = self._section(place, slide.notes_from) or title
                slides += own[1:] if place == 0 else own
            elif place != self.quiz_start - 1:
                slides += self._outlined(place, headline)
            headline = self.headings[place][-1].text if self.headings[place] else headline
            place += 1
        return _without_idle_headings(slides)

    def _cover(self, title: str) -> Slide:
        if written := self._written(0, "cover", title):
            return written[0]
        goals = GOALS.findall(self.cells[0].source)
        return Slide("cover", self.cells[0], "", title, lines=tuple(goals), is_written=False)

    def _prediction(self, place: int) -> list[Slide]:
        """The first entry of the question's cell heads the question, and its lines replace it."""
        found, label = self.predictions[place], lesson_form.PREDICTION.strip("*.")
        asking = self._written(place, "prediction", label) or [
            Slide("prediction", self.cells[place], "Che cosa ti aspetti?", label, is_written=False)
        ]
        asking[0].question = "" if asking[0].lines else found.question
        below = range(place + 1, place + len(found.code) + 2)
        answering = [slide for p in below for slide in self._written(p, "verdict", "Risposta")]
        if not answering:
            entry = verdict(found, self.path.parent)
            answering = [self._slide(below[-2], entry, "verdict", "Risposta", is_written=False)]
        return asking + answering

    def _quiz_question(self, place: int) -> list[Slide]:
        """The cell's first entry heads the solution."""
        number = place - self.quiz_start
        found, cell = self.quiz[number], self.cells[place]
        label, count = lesson_form.QUIZ_HEADING[3:], f"Domanda {number + 1} di {len(self.quiz)}"
        asking = Slide("quiz", cell, count, label)
        letter = next(a for a, o in zip(ascii_uppercase, found.options, strict=False) if o.is_right)
        answering = self._written(place, "solution", count) or [
            Slide("solution", cell, f"La risposta giusta è la {letter}", count, is_written=False)
        ]
        for slide in asking, answering[0]:
            slide.question, slide.data, slide.options = found.question, found.data, found.options
        return [asking, *answering]

    def _written(self, place: int, kind: Kind, label: str) -> list[Slide]:
        with self._naming(place):
            entries = written_in(self.cells[place])
        return [self._slide(place, entry, kind, label) for entry in entries]

    def _outlined(self, place: int, headline: str) -> list[Slide]:
        entries = outlined(self.cells[place], headline, self.path.parent)
        return [self._slide(place, entry, "point", "", is_written=False) for entry in entries]

    def _slide(
        self, place: int, entry: Entry, kind: Kind, label: str, is_written: bool = True
    ) -> Slide:
        cell = self.cells[place]
        with self._naming(place):
            shown = [exhibit(r, cell, self.notebook, self.path.parent) for r in entry.references]
        return Slide(
            kind, cell, entry.headline, label, shown, entry.lines, entry.notes_from, is_written
        )

    def _section(self, place: int, paragraph: int) -> str:
        """The `##` heading in force at this paragraph of this cell, if any."""
        above = [found for cell in self.headings[:place] for found in cell]
        above += [found for found in self.headings[place] if found.paragraph <= paragraph]
        return next((found.text for found in reversed(above) if found.level == 2), "")

    def _in_written_sections(self) -> list[bool]:
        """For each cell, whether any cell of its section has the metadata."""
        sections, count = [], 0
        for found in self.headings:
            count += any(heading.level <= 2 for heading in found)
            sections.append(count)
        written = {s for s, cell in zip(sections, self.cells, strict=True) if KEY in cell.metadata}
        return [section in written for section in sections]

    @staticmethod
    def _headings_in(cell: NotebookNode) -> list[_Heading]:
        paragraphs = markup.paragraphs(cell.source) if cell.cell_type == "markdown" else []
        found = (_Heading(place, *markup.heading(text)) for place, text in enumerate(paragraphs))
        return [heading for heading in found if heading.level]

    @contextmanager
    def _naming(self, place: int) -> Iterator[None]:
        try:
            yield
        except CourseError as error:
            start = shorten(self.cells[place].source, 60, placeholder="…")
            raise CourseError(f"Nella cella {place + 1} («{start}») {error}.") from None


def _without_idle_headings(slides: list[Slide]) -> list[Slide]:
    """A heading needs no slide of its own if the cover or the next slide bears it."""
    following = [*(slide.headline for slide in slides[1:]), None]
    return [
        slide
        for slide, headline in zip(slides, following, strict=True)
        if slide.is_written
        or not slide.is_bare
        or slide.headline not in (headline, slides[0].label)
    ]
