"""A zip's files, with their names as Windows and macOS write them."""

import unicodedata
import zipfile
import zlib

LITTER = ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini")
UNREADABLE = (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError, ValueError)
"""What opening or reading a damaged or encrypted archive raises."""


def name_of(member: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 without saying so, and they are then read as DOS ones."""
    try:
        return member.filename.encode("cp437").decode()
    except UnicodeError:
        return member.filename


def safe_parts(name: str) -> tuple[str, ...]:
    text = unicodedata.normalize("NFC", name.encode(errors="replace").decode())
    return tuple(part for part in text.replace("\\", "/").split("/") if part not in ("", ".", ".."))


def is_litter(name: str) -> bool:
    return name.startswith((".", "~$")) or name in LITTER


def content_of(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """It unpacks no more than the size that the archive declares. Raises one of `UNREADABLE`."""
    with archive.open(member) as stream:
        return stream.read(member.file_size + 1)
