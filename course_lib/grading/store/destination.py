"""Where an assignment's results last went, and the platform's sheet that they were written for."""

import base64
import os
import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from course_lib.grading.result_files import RESULTS_FOLDER
from course_lib.grading.store.gradebook import Book
from course_lib.grading.store.records import DESTINATIONS, get_record, put_record


def remember(
    book: Book, root: Path, folder: Path, sheet: Path | None, students: Collection[str]
) -> None:
    """The sheet is copied, since the next exercise's may well be saved over it."""
    root = root.resolve()
    with book.engine.begin() as db:
        record = get_record(db, DESTINATIONS, book.assignment_id) or {}
        place = str(folder.relative_to(root) if folder.is_relative_to(root) else folder)
        if record.get("folder") != place:  # another class, perhaps
            record = {"folder": place}
        if sheet:
            content, saved = base64.b64encode(sheet.read_bytes()).decode(), sheet.stat().st_mtime
            record |= {"sheet": sheet.name, "content": content, "saved": saved, "students": []}
        record["students"] = sorted({*record.get("students", ()), *students})
        put_record(db, DESTINATIONS, book.assignment_id, record)


@contextmanager
def recalled(book: Book, root: Path) -> Iterator[tuple[Path, Path | None, set[str]]]:
    """The folder, the sheet as it was downloaded, and the students passed with it or since."""
    with book.engine.connect() as db:
        record = get_record(db, DESTINATIONS, book.assignment_id) or {}
    folder = root.resolve() / record.get("folder", Path(RESULTS_FOLDER, book.assignment.name))
    with tempfile.TemporaryDirectory() as scratch:
        sheet = Path(scratch, record["sheet"]) if "sheet" in record else None
        if sheet:
            sheet.write_bytes(base64.b64decode(record["content"]))
            os.utime(sheet, (record["saved"],) * 2)
        yield folder, sheet, set(record.get("students", ()))
