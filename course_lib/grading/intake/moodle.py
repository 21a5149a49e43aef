"""Moodle's two downloads: the zip of the submissions, and the worksheet with their owners."""

import contextlib
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from dateutil import parser

from course_lib.errors import CourseError
from course_lib.grading.intake.files import Entry
from course_lib.grading.intake.submission import (
    MOODLE,
    Lateness,
    Person,
    Receipt,
    Submission,
    may_be_one_name,
    words_of,
)
from course_lib.tables import heading, plain_number, read_table

FOLDER = re.compile(
    r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_(?:file|onlinetext)_?(?P<file>.*)"
)
HEADERS = {
    "id": ("identifier", "identificativo"),
    "name": ("full name", "nome", "nome completo"),
    "email": ("email address", "indirizzo email"),
    "matricola": ("id number", "codice identificativo", "matricola"),
    "status": ("status", "stato"),
    "group": ("group", "gruppo"),
    "grade": ("grade", "valutazione", "voto"),
    "maximum": ("maximum grade", "valutazione massima", "voto massimo"),
    "open": ("grade can be changed", "la valutazione può essere cambiata"),
    "handed in": ("last modified (submission)", "ultima modifica (consegna)"),
    "graded": ("last modified (grade)", "ultima modifica (valutazione)"),
    "comment": ("feedback comments", "commenti", "commenti di feedback", "commento di feedback"),
}
NOT_HANDED_IN = re.compile(r"bozza|draft|riapert|reopened|nessuna consegna|no submission", re.I)
EXTENSION = re.compile(r"proroga|extension", re.IGNORECASE)
OVERDUE = re.compile(r"in ritardo da|overdue", re.IGNORECASE)
LATE = re.compile(r"(?:^| - )((?:\d+ \w+\.? )+)(?:in ritardo|di ritardo|late)", re.IGNORECASE)
SECONDS = {"an": 31_536_000, "ye": 31_536_000, "gi": 86_400, "da": 86_400}
SECONDS |= {"or": 3600, "ho": 3600, "mi": 60, "se": 1}
MONTHS = (
    "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre"
)


class _Dates(parser.parserinfo):
    MONTHS = [
        (*names, name) for names, name in zip(parser.parserinfo.MONTHS, MONTHS.split(), strict=True)
    ]


@dataclass(frozen=True)
class Line:
    cells: list[str]
    values: dict[str, str]
    """By the keys of `HEADERS`; empty where the worksheet has no such column."""
    person: Person
    maximum: float


@dataclass(frozen=True)
class Worksheet:
    header: list[str]
    columns: dict[str, int]
    lines: dict[str, Line]
    """By participant number."""
    downloaded: datetime


def submissions_in(entries: Sequence[Entry]) -> tuple[list[Submission], list[Entry]]:
    """Also gives the entries that are not of Moodle."""
    found: dict[str, Submission] = {}
    rest = []
    for entry in entries:
        matches = ((k, FOLDER.fullmatch(part)) for k, part in enumerate(entry.parts))
        place, folder = next(((k, match) for k, match in matches if match), (0, None))
        if folder is None:
            rest.append(entry)
            continue
        owner = Person(folder["name"], folder["id"] or "")
        label = "_".join(filter(None, [owner.name, owner.number]))
        ending = "_" if folder["file"] else "_/" if folder[0].endswith("_") else "/"
        receipt = Receipt(owner, MOODLE, folder_ending=ending, dates_decide=True)
        submission = found.setdefault(label, Submission(label, receipt))
        if entry.read:
            parts = (*filter(None, [folder["file"]]), *entry.parts[place + 1 :])
            submission.entries.append(replace(entry, parts=parts or entry.parts[-1:]))
    return list(found.values()), rest


def read_worksheet(path: Path) -> Worksheet | None:
    """None if it is some other table."""
    table = read_table(path, lambda names: {"id", "grade"} <= _columns(names).keys())
    if table is None:
        return None
    header, *rows = table
    columns = _columns([heading(name) for name in header])
    if "maximum" not in columns:
        raise CourseError(f"In {path.name} manca «Valutazione massima»: serve un voto numerico.")
    lines: dict[str, Line] = {}
    for row in rows:
        values = dict.fromkeys(HEADERS, "") | {role: row[k] for role, k in columns.items()}
        identifier, maximum = values["id"], values["maximum"]
        if not (participant := re.fullmatch(r"[^\W\d][\w\s]*?\s*(\d+)", identifier)):
            continue  # a note or a total below the table
        if participant[1] in lines:
            raise CourseError(f"In {path.name} «{identifier}» compare due volte.")
        if not re.fullmatch(r"\d+([.,]\d{1,2}|[.,]\d{4,})?", maximum):
            raise CourseError(
                f"In {path.name} la valutazione massima di «{identifier}» è «{maximum}»: "
                "scrivila come 30 oppure 30,00."
            )
        email = values["email"].casefold() if "@" in values["email"] else ""
        name = " ".join(values["name"].split())
        person = Person(name, participant[1], plain_number(values["matricola"]), email)
        lines[participant[1]] = Line(row, values, person, float(maximum.replace(",", ".")))
    if not lines:
        raise CourseError(f"In {path.name} nessun identificativo è come «Partecipante 123».")
    _drop_shared_identifiers([line.person for line in lines.values()])
    downloaded = datetime.fromtimestamp(path.stat().st_mtime).astimezone()
    return Worksheet(header, columns, lines, downloaded)


def _columns(names: Sequence[str]) -> dict[str, int]:
    return {
        role: names.index(name)
        for role, spellings in HEADERS.items()
        for name in reversed(spellings)
        if name in names
    }


def _drop_shared_identifiers(people: Sequence[Person]) -> None:
    """A matricola or an address that two participants have tells neither apart."""
    for identifier in ("matricola", "email"):
        counts = Counter(getattr(person, identifier) for person in people)
        for person in people:
            if counts[getattr(person, identifier)] > 1:
                setattr(person, identifier, "")


def confirm(receipt: Receipt, worksheet: Worksheet) -> None:
    """Complete the receipt of a Moodle submission with what the worksheet says of it."""
    owner, lines = receipt.owner, worksheet.lines
    if members := _group_called(owner.name, worksheet):
        line, owner.name = members[0], members[0].values["group"]
        receipt.members = [replace(member.person) for member in members]
        if not owner.number:
            receipt.doubts.append(
                "è la consegna di chi in Moodle non ha un gruppo: controlla che sia di tutti"
            )
    elif owner.number not in lines:
        return
    elif may_be_one_name(owner, (line := lines[owner.number]).person):
        receipt.owner = replace(line.person, name=line.person.name or owner.name)
    else:
        receipt.doubts.append(
            f"nel foglio il numero {owner.number} è di «{line.person.name}»: scarica di nuovo, "
            "insieme, zip e foglio"
        )
        return
    receipt.is_confirmed, status = True, line.values["status"]
    if NOT_HANDED_IN.match(status):
        receipt.doubts.append(f"in Moodle lo stato è «{status.partition(' - ')[0]}»")
    receipt.lateness = lateness_of(line)


def lateness_of(line: Line) -> Lateness:
    status, moment = line.values["status"], _moment(line.values["handed in"])
    seconds: float | None = 0
    if late := LATE.search(status):
        spans = re.findall(r"(\d+) (\w\w)", late[1].casefold())
        seconds = sum(int(n) * SECONDS.get(unit, 0) for n, unit in spans) or None
    handed_in = f"{moment:%Y-%m-%d %H:%M:%S} UTC" if moment else ""
    return Lateness(
        seconds, handed_in, bool(EXTENSION.search(status)), bool(OVERDUE.search(status))
    )


def _group_called(name: str, worksheet: Worksheet) -> list[Line]:
    """A folder's name has lost the characters that a file's cannot hold."""
    grouped = [line for line in worksheet.lines.values() if line.values["group"]]
    if exact := [line for line in grouped if line.values["group"] == name]:
        return exact
    letters = "".join(words_of(name))
    alike = [line for line in grouped if "".join(words_of(line.values["group"])) == letters]
    return alike if len({line.values["group"] for line in alike}) == 1 else []


def _moment(text: str) -> datetime | None:
    """The worksheet names no time zone: it is taken to be this computer's."""
    if len(re.findall(r"\d+", text)) >= 4:
        with contextlib.suppress(ValueError, OverflowError):
            is_iso = bool(re.match(r"\d{4}-", text))
            return parser.parse(text, _Dates(dayfirst=not is_iso), fuzzy=True).astimezone(UTC)
    return None
