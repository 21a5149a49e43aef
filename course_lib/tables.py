"""A table as a spreadsheet saved it: any separator, a title above the header, empty rows."""

import csv
import io
import re
import unicodedata
import zipfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import charset_normalizer

from course_lib.errors import CourseError

LARGEST_MB = 20
ENCODINGS = ["utf_8", "utf_16", "cp1252"]

Rows = list[list[str]]


def heading(text: str) -> str:
    """A column's name without its case, underscores and stray spaces."""
    return " ".join(unicodedata.normalize("NFKC", text).replace("_", " ").casefold().split())


def plain_number(text: str) -> str:
    """Undo what a spreadsheet does to a code that it takes for a quantity; "n.d." is none."""
    text = re.sub(r"[.,]00?$", "", unicodedata.normalize("NFKC", text))
    if re.fullmatch(r"\d{1,3}([ .,'’]\d{3})+", text):
        return re.sub(r"\D", "", text)
    return text if re.search("[1-9]", text) else ""


def read_table(path: Path, is_header: Callable[[Sequence[str]], bool]) -> Rows | None:
    """The header and the rows below it, all of one width. None if no row passes for a header."""
    for rows in readings(path):
        filled = [[cell.strip() for cell in row] for row in rows if "".join(row).strip()]
        for start, header in enumerate(filled):
            if is_header([heading(cell) for cell in header]):
                named = [k for k, cell in enumerate(header) if cell]
                table = [[row[k] if k < len(row) else "" for k in named] for row in filled[start:]]
                return [table[0], *(row for row in table[1:] if any(row) and row != table[0])]
    return None


def readings(path: Path) -> Iterator[Rows]:
    """The rows of each sheet of a workbook, or of a text file under each separator in turn."""
    if path.stat().st_size > LARGEST_MB * 1_000_000:
        raise CourseError(f"{path.name} supera {LARGEST_MB} MB: non sembra un elenco di studenti.")
    return _sheets(path) if zipfile.is_zipfile(path) else _splittings(path)


def _sheets(path: Path) -> Iterator[Rows]:
    from openpyxl import load_workbook  # slow to import, and most tables are text

    try:
        workbook = load_workbook(io.BytesIO(path.read_bytes()), read_only=True, data_only=True)
    except (KeyError, OSError, ValueError, zipfile.BadZipFile):
        raise CourseError(f"Non riesco a leggere {path.name}: salvalo come CSV o xlsx.") from None
    for sheet in workbook:
        yield [["" if cell is None else str(cell) for cell in row] for row in sheet.values]


def _splittings(path: Path) -> Iterator[Rows]:
    text = charset_normalizer.from_path(path, cp_isolation=ENCODINGS, threshold=1).best()
    if text is None:
        raise CourseError(f"Non riesco a leggere {path.name}: salvalo come CSV o xlsx.")
    for separator in ",;\t|":
        lines = io.StringIO(str(text).removeprefix("\ufeff"), newline="")
        try:
            yield list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
        except csv.Error:
            continue
