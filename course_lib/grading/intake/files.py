"""The files in a folder or a zip. Archives are read in place, and never unpacked to disk."""

import io
import os
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path

from course_lib.grading.limits import MEGABYTE, Limits
from course_lib.italian import number
from course_lib.notebooks.archives import UNREADABLE, content_of, is_litter, name_of, safe_parts


class Refused(Exception):
    """Why a file cannot be used, in Italian, as a phrase that follows its name."""


@dataclass(frozen=True)
class Entry:
    """A file, or an empty folder if `read` is None. `parts` never lead outside their root."""

    parts: tuple[str, ...]
    size: int = 0
    modified: datetime | None = None
    read: Callable[[], bytes] | None = None

    @property
    def name(self) -> str:
        return "/".join(self.parts)

    @property
    def is_notebook(self) -> bool:
        return ".ipynb" in self.parts[-1].lower()

    def content(self, most_mb: float) -> bytes:
        if self.size > most_mb * MEGABYTE:
            raise Refused(f"supera {number(most_mb)} MB (limite --max-notebook)")
        try:
            return self.read() if self.read else b""
        except OSError:
            raise Refused("non si riesce a leggere") from None


def entries_of(path: Path, limits: Limits) -> list[Entry]:
    """Of a folder, of a zip, or of one notebook."""
    if path.is_dir():
        found = list(_in_folder(path))
    elif ".ipynb" in path.name.lower() and not zipfile.is_zipfile(path):
        found = [_on_disk(path, path.parent)]
    else:
        found = entries_of_zip(path, limits)
    return sorted((entry for entry in found if not _is_litter(entry)), key=lambda e: e.parts)


def entries_of_zip(file: Path | bytes, limits: Limits) -> list[Entry]:
    try:
        archive = zipfile.ZipFile(io.BytesIO(file) if isinstance(file, bytes) else file)
    except UNREADABLE:
        raise Refused("non è un archivio zip leggibile") from None
    members = archive.infolist()
    if len(members) > limits.archive_files:
        raise Refused(f"contiene più di {limits.archive_files} file (limite --max-file)")
    if sum(member.file_size for member in members) > limits.archive_mb * MEGABYTE:
        raise Refused(f"aperto supera {number(limits.archive_mb)} MB (limite --max-archivio)")
    entries = (
        Entry(
            safe_parts(name_of(m)),
            m.file_size,
            _date(m),
            None if m.filename.endswith(("/", "\\")) else partial(_unzip, archive, m),
        )
        for m in members
    )
    return [entry for entry in entries if not _is_litter(entry)]


def _unzip(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    try:
        return content_of(archive, member)
    except UNREADABLE:
        raise Refused("è danneggiato o protetto da password dentro l'archivio") from None


def _date(member: zipfile.ZipInfo) -> datetime | None:
    try:
        return datetime(*member.date_time)
    except ValueError:
        return None


def _in_folder(root: Path) -> Iterator[Entry]:
    for folder, subfolders, names in os.walk(root):
        subfolders[:] = [name for name in subfolders if not name.startswith(".")]
        if Path(folder) != root:
            yield Entry(safe_parts(Path(folder).relative_to(root).as_posix()))
        for path in (Path(folder, name) for name in names):
            # A link that came out of a student's archive could point at the solutions.
            if path.is_file() and not path.is_symlink():
                yield _on_disk(path, root)


def _on_disk(path: Path, root: Path) -> Entry:
    status, parts = path.stat(), safe_parts(path.relative_to(root).as_posix())
    return Entry(parts, status.st_size, datetime.fromtimestamp(status.st_mtime), path.read_bytes)


def _is_litter(entry: Entry) -> bool:
    return not entry.parts or any(map(is_litter, entry.parts))
