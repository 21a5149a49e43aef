"""The text that a file holds, whatever its name and whichever program wrote it."""

import bz2
import gzip
import html
import io
import json
import logging
import lzma
import re
import tarfile
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

import charset_normalizer
import nbformat
from nbformat import NotebookNode

LARGEST_UNPACKED = 200_000_000
DEEPEST_NESTING = 4
COMPRESSIONS = {b"\x1f\x8b": gzip, b"BZh9": bz2, b"\xfd7zXZ": lzma}
DATA_FORMATS = (b"\x93NUMPY", b"PAR1", b"ARROW1", b"\x89HDF", b"SQLite format", b"MATLAB")
PICKLES = (b"\x80\x02", b"\x80\x03", b"\x80\x04", b"\x80\x05")
OFFICE_PARTS = {"[Content_Types].xml", "META-INF/manifest.xml"}

TAG = re.compile(r"<(style|script)\b.*?</\1>|</?[a-zA-Z][^<>]*>", re.DOTALL)
TEX_COMMAND = re.compile(r"\\PY\{[^}]*\}|\\[a-zA-Z]+")
JSON_ESCAPE = re.compile(r'\\(?:u[0-9a-fA-F]{4}|[nrt"\\])')


@dataclass
class FileText:
    """`texts` has an entry for each member of an archive, and for each way to undo its markup."""

    texts: list[str] = field(default_factory=list)
    notebooks: list[NotebookNode] = field(default_factory=list)
    complete: bool = True
    """False if the file may show something that is not in `texts`, as a picture does."""


def read_text(path: Path) -> FileText:
    found = FileText()
    try:
        _read(path.read_bytes(), found, depth=0)
    except Exception:  # each format's reader has its own errors for a damaged file
        found.complete = False
    return found


def as_notebook(text: str) -> NotebookNode | None:
    """Without validation, which is slow and would reject notebooks that are still legible."""
    if not text.lstrip().startswith("{"):
        return None
    try:
        notebook = nbformat.from_dict(json.loads(text))
        for cell in notebook.cells:
            cell.source = "".join(cell.source)
            cell.setdefault("cell_type", "raw")
            cell.metadata = {"nbgrader": {**cell.get("metadata", {}).get("nbgrader", {})}}
    except (AttributeError, TypeError, ValueError):
        return None
    notebook.setdefault("metadata", {})
    return notebook


def _read(data: bytes, found: FileText, depth: int) -> None:
    if depth > DEEPEST_NESTING:
        found.complete = False
    elif (members := _members(data)) is not None:
        for member in members:
            _read(member, found, depth + 1)
    elif data.startswith(b"%PDF"):
        found.complete = False
        if (text := _pdf_text(data)).strip():
            found.texts.append(text)
    elif data.startswith(DATA_FORMATS + PICKLES):
        found.texts.append(data.decode(errors="ignore"))
    elif (decoded := _decoded(data)) is None:
        found.complete = False
    elif notebook := as_notebook(decoded):
        found.notebooks.append(notebook)
        found.texts.append("\n".join(_shown_in(notebook)))
    else:
        found.texts += _without_markup(decoded)


def _members(data: bytes) -> Iterator[bytes] | None:
    if data.startswith(b"PK\x03\x04"):
        archive = zipfile.ZipFile(io.BytesIO(data))
        names = archive.namelist()
        if not OFFICE_PARTS.isdisjoint(names):  # the rest is previews and printer settings
            names = [n for n in names if re.search(r"\.xml$|(media|Pictures|embeddings)/", n)]
        return (_unpacked(archive.open(name)) for name in names)
    if data[257:262] == b"ustar":
        return _tar_members(data)
    for signature, module in COMPRESSIONS.items():
        if data.startswith(signature):
            return iter([_unpacked(module.open(io.BytesIO(data)))])
    return None


def _tar_members(data: bytes) -> Iterator[bytes]:
    with tarfile.open(fileobj=io.BytesIO(data)) as archive:
        yield from map(_unpacked, filter(None, map(archive.extractfile, archive)))


def _unpacked(stream: IO[bytes]) -> bytes:
    data = stream.read(LARGEST_UNPACKED)
    if stream.read(1):
        raise ValueError("too large to unpack")
    return data


def _pdf_text(data: bytes) -> str:
    from pypdf import PdfReader

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    return "\n".join(page.extract_text() for page in PdfReader(io.BytesIO(data)).pages)


def _decoded(data: bytes) -> str | None:
    encodings = ["utf_8", "utf_16", "cp1252"]
    match = charset_normalizer.from_bytes(data, cp_isolation=encodings, threshold=1).best()
    # Almost any bytes pass for UTF-16, so it counts only when the file declares it.
    if match is None or (match.encoding == "utf_16" and not match.bom) or "\0" in str(match):
        return None
    return str(match)


def _shown_in(notebook: NotebookNode) -> Iterator[str]:
    for cell in notebook.cells:
        yield cell.source
        for output in cell.get("outputs", []):
            yield "".join(output.get("text", ""))
            for kind, value in output.get("data", {}).items():
                if kind.startswith("text/"):
                    yield from _without_markup("".join(value))


def _without_markup(text: str) -> list[str]:
    readings = [text]
    if "</" in text:
        readings.append(html.unescape(TAG.sub("", re.sub(r"</(?:\w+:)?p>|<br ?/?>", "\n", text))))
    if "\\" in text:
        readings.append(TEX_COMMAND.sub("", text))
        readings.append(JSON_ESCAPE.sub(lambda escape: json.loads(f'"{escape[0]}"'), text))
    return list(dict.fromkeys(readings))
