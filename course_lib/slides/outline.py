"""Slides for a part of a lesson that has none written: its headings, figures, formulas, tables."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from nbformat import NotebookNode

from course_lib.notebooks.lesson_form import Prediction
from course_lib.slides import markup
from course_lib.slides.entries import Entry
from course_lib.slides.exhibits import offered

MOST_ROWS, MOST_COLUMNS = 8, 7
LONGEST_CODE_LINE = 80
MOST_LINES, MOST_WORDS_IN_A_LINE = 5, 14


def outlined(cell: NotebookNode, headline: str, folder: Path) -> Iterator[Entry]:
    """`headline` is the last heading above the cell. A heading gives an entry with nothing else."""
    if cell.cell_type == "code":
        yield from _shown(cell, headline, folder, Counter(), 0) or _short_example(
            cell, headline, folder
        )
    if cell.cell_type != "markdown":
        return
    seen: Counter[str] = Counter()
    folds = start = 0
    for place, paragraph in enumerate(markup.paragraphs(cell.source)):
        if title := markup.heading(paragraph)[1]:
            headline, start = title, place
        part = NotebookNode({**cell, "source": paragraph})
        found = _shown(part, headline, folder, seen, start)
        if title or (lines := _short_list(paragraph)):
            found.insert(0, Entry(headline, lines=() if title else lines, notes_from=start))
        folds += paragraph.count("<details")
        if found and folds <= 0:  # what the lesson hides is not for projecting
            yield from found
            start = start if title else place + 1
        folds -= paragraph.count("</details>")


def verdict(prediction: Prediction, folder: Path) -> Entry:
    """For the prediction's last code cell: its result, and the first sentence of the answer."""
    cell, sentence = prediction.code[-1], re.split(r"(?<=[.!?])\s", prediction.answer)[0]
    result = next(iter(_shown(cell, "", folder, Counter(), 0)), Entry(""))
    printed = [_excerpt("stampa", 1, text)[0] for text in offered("stampa", cell, folder)]
    return Entry("Che cosa succede", result.references or tuple(printed), (*result.lines, sentence))


def _shown(
    cell: NotebookNode, headline: str, folder: Path, seen: Counter[str], notes_from: int
) -> list[Entry]:
    """`seen` counts each kind of exhibit so far, in a cell that is read a paragraph at a time."""
    entries = []
    for kind in ("figura", "formula", "tabella"):
        for found in offered(kind, cell, folder):
            seen[kind] += 1
            reference, is_cut = _excerpt(kind, seen[kind], found)
            lines = ("La tabella continua nel notebook",) * is_cut
            entries.append(Entry(headline, (reference,), lines, notes_from))
    return entries


def _excerpt(kind: str, place: int, found: str) -> tuple[str, bool]:
    """The reference to as much of an exhibit as can be read, and whether that leaves some out."""
    rows = columns = 0
    if kind == "stampa":
        rows = len(found.splitlines())
    if kind == "tabella":
        rows = found.rpartition("</thead>")[2].count("<tr>")
        columns = min(
            (row.count("</t") for row in re.findall(r"(?s)<tr>(.*?)</tr>", found)), default=0
        )
    options = f" righe 1-{MOST_ROWS}" * (rows > MOST_ROWS)
    options += f" colonne 1-{MOST_COLUMNS}" * (columns > MOST_COLUMNS)
    return f"{kind} {place}{options}", bool(options)


def _short_example(cell: NotebookNode, headline: str, folder: Path) -> list[Entry]:
    """A few lines of code, if they print a few."""
    printed = offered("stampa", cell, folder)
    lines = "\n".join([cell.source, *printed]).splitlines()
    fits = len(lines) <= MOST_ROWS + 2 and max(map(len, lines), default=0) <= LONGEST_CODE_LINE
    return [Entry(headline, ("codice", "stampa"))] if printed and fits else []


def _short_list(paragraph: str) -> tuple[str, ...]:
    if not markup.nodes(paragraph, "list_item"):
        return ()
    lines = tuple(node.content for node in markup.nodes(paragraph, "inline"))
    is_short = all(len(line.split()) <= MOST_WORDS_IN_A_LINE for line in lines)
    return lines if is_short and len(lines) <= MOST_LINES else ()
