"""The slides that a cell's metadata describes. docs/diapositive.md gives their form."""

from dataclasses import dataclass
from typing import Any

from nbformat import NotebookNode

from course_lib.errors import CourseError
from course_lib.italian import listing
from course_lib.slides import markup

KEY = "diapositive"
FIELDS = ("titolo", "mostra", "righe", "note")
EXAMPLE = '[{"titolo": "…", "mostra": "figura", "righe": ["…", "…"]}]'


@dataclass(frozen=True)
class Entry:
    """Texts are Markdown. `notes_from` counts the cell's paragraphs from 0."""

    headline: str
    references: tuple[str, ...] = ()
    lines: tuple[str, ...] = ()
    notes_from: int = 0


def written_in(cell: NotebookNode) -> list[Entry]:
    stored = cell.metadata.get(KEY, [])
    if not isinstance(stored, list) or not all(isinstance(item, dict) for item in stored):
        raise CourseError(f"«{KEY}» deve essere un elenco come {EXAMPLE}")
    paragraphs = len(markup.paragraphs(cell.source)) if cell.cell_type == "markdown" else 0
    entries: list[Entry] = []
    for item in stored:
        entries.append(_entry(item, entries[-1].notes_from if entries else 0, paragraphs))
    return entries


def _entry(item: dict[str, Any], earliest: int, paragraphs: int) -> Entry:
    if unknown := [field for field in item if field not in FIELDS]:
        raise CourseError(f"non conosco «{unknown[0]}»: puoi scrivere {listing(FIELDS, 'o')}")
    if not isinstance(headline := item.get("titolo"), str) or not headline.strip():
        raise CourseError("ogni diapositiva vuole un «titolo», fra virgolette")
    first = item.get("note", earliest + 1)
    if "note" in item and not paragraphs:
        raise CourseError("«note» vale solo in una cella di testo")
    if "note" in item and not (type(first) is int and earliest < first <= paragraphs):
        raise CourseError(
            f"«note» è il numero di un paragrafo della cella, qui da {earliest + 1} a {paragraphs}"
        )
    return Entry(headline, _texts(item, "mostra"), _texts(item, "righe"), first - 1)


def _texts(item: dict[str, Any], field: str) -> tuple[str, ...]:
    value = item.get(field, [])
    texts = value if isinstance(value, list) else [value]
    if not all(isinstance(text, str) for text in texts):
        raise CourseError(f"«{field}» vuole un testo fra virgolette, o un elenco di testi")
    return tuple(texts)
