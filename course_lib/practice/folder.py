"""The output folder of `corso compito`. It remembers what it holds, and only ever gains sheets."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from course_lib.errors import CourseError
from course_lib.italian import listing
from course_lib.practice.class_list import Student
from course_lib.practice.record import RECORD_FILE, FolderRecord, digest, read_record, sheet_digest
from course_lib.practice.returning import as_printed, codes_of
from course_lib.practice.sheets import USUAL_KINDS, Sheet, deal, documents

ANOTHER_FOLDER = "scegli un'altra cartella con --uscita"


@dataclass(frozen=True)
class WrittenSheets:
    sheets: list[Sheet]
    """Those of the listed students, in their order."""
    added: list[Sheet]
    withdrawn: list[Sheet]
    renamed: dict[Student, Student]
    seed: str


def write_sheets(
    folder: Path,
    students: Sequence[Student],
    kinds: Sequence[str] | None = None,
    seed: str | None = None,
) -> WrittenSheets:
    """A seed or kinds left out are those of the folder or, in a new one, random and the usual."""
    new = FolderRecord(seed or secrets.token_hex(12), list(kinds or USUAL_KINDS))
    old = _record_in(folder, students) or new
    if seed and seed != old.seed:
        raise _refusal(folder, "un compito fatto con un altro seme")
    if kinds and list(kinds) != old.kinds:
        raise _refusal(folder, f"un compito con altri tipi ({', '.join(old.kinds)})")
    issued = {code: old.sheet(student, code) for code, student in old.students.items()}
    if changed := [s for code, s in issued.items() if sheet_digest(s) != old.digests.get(code)]:
        names = listing(f"«{sheet.student}»" for sheet in changed)
        raise _refusal(folder, f"un compito che non riesco a rifare uguale per {names}")

    outcome = _assign(students, issued, old)
    _write(folder, [*outcome.sheets, *outcome.withdrawn], old)
    return outcome


def _assign(
    students: Sequence[Student], issued: dict[str, Sheet], old: FolderRecord
) -> WrittenSheets:
    codes = codes_of(students, old.students)
    newcomers = [student for student in students if student not in codes]
    added = deal(newcomers, old.kinds, old.seed, issued.values())
    sheets, renamed = dict(zip(newcomers, added, strict=True)), {}
    for student, code in codes.items():
        holder = old.students[code]
        sheets[student] = replace(issued[code], student=as_printed(student, holder, newcomers))
        if holder.name and holder.name != sheets[student].student.name:
            renamed[holder] = student
    withdrawn = [sheet for code, sheet in issued.items() if code not in codes.values()]
    return WrittenSheets(
        [sheets[student] for student in students], added, withdrawn, renamed, old.seed
    )


def _write(folder: Path, sheets: Sequence[Sheet], old: FolderRecord) -> None:
    files = documents(sheets)
    digests = {sheet.code: sheet_digest(sheet) for sheet in sheets}
    digests |= {name: digest(text) for name, text in files.items()}
    for name in files:
        if (path := folder / name).exists():
            found = digest(path.read_text(encoding="utf-8", errors="replace"))
            if found not in (old.digests.get(name), digests[name]):
                remedy = "cambia nome a quel file e ripeti il comando"
                what = f"un file {name} diverso da quello che avevo scritto io"
                raise _refusal(folder, what, remedy if old.students else ANOTHER_FOLDER)

    record = FolderRecord(
        old.seed, old.kinds, {sheet.code: sheet.student for sheet in sheets}, digests
    )
    # The seed goes first: with it, whatever a failure interrupts can be written again.
    for name, text in {RECORD_FILE: record.as_json(), **files}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def _record_in(folder: Path, students: Sequence[Student]) -> FolderRecord | None:
    if not (folder / RECORD_FILE).exists():
        return None
    try:
        return read_record(folder, students)
    except ValueError:
        remedy = f"ripristinalo da una copia, oppure {ANOTHER_FOLDER}"
        raise _refusal(folder, f"un file {RECORD_FILE} che non riesco a leggere", remedy) from None


def _refusal(folder: Path, what: str, remedy: str = ANOTHER_FOLDER) -> CourseError:
    return CourseError(f"In {folder} c'è già {what}. Non ho toccato niente: {remedy}.")
