"""Every paragraph of a lesson goes to the notes of the slide that it speaks of."""

import re
from itertools import pairwise

from nbformat import NotebookNode

from course_lib.slides import markup
from course_lib.slides.slide import Slide


def add_notes(notebook: NotebookNode, slides: list[Slide]) -> None:
    """Text without a slide of its own stays with the last one, unless it follows a heading.

    Between two slides of one cell the author has drawn the line: there a heading leads on only
    if it opens a section or stands right above the second slide's text. A slide that no text
    speaks of keeps the notes of the one before.
    """
    last, waiting, leads_on = slides[0], list[str](), False
    for cell in notebook.cells:
        coming = [slide for slide in slides if slide.cell is cell]
        paragraphs = markup.paragraphs(cell.source) if cell.cell_type == "markdown" else []
        for place, paragraph in enumerate([*paragraphs, ""]):
            starting = [s for s in coming if min(s.notes_from, len(paragraphs)) == place]
            gap = min((s.notes_from - place for s in coming if s.notes_from > place), default=0)
            is_between = last.cell is cell and gap > 1
            opens = 0 < markup.heading(paragraph)[0] <= (2 if is_between else 6)
            leads_on = not starting and (leads_on or opens)
            if starting:
                last = starting[-1]
                last.notes, waiting = waiting, []
                for slide in starting:  # slides that start at one paragraph share their notes
                    slide.notes = last.notes
            if paragraph:
                (waiting if leads_on else last.notes).append(_unfolded(paragraph))
    last.notes += waiting
    for before, slide in pairwise(slides):
        slide.notes = slide.notes or before.notes


def _unfolded(paragraph: str) -> str:
    paragraph = re.sub(r"<summary>(.*?)</summary>", r"<b>\1</b>", paragraph)
    return re.sub(r"</?details>", "", paragraph)
