"""Canvas's two downloads: the zip of the submissions, and the gradebook's export.

A file is called `NAME_[LATE_]USER_ATTACHMENT_FILE` or, if anonymous,
`[LATE_]anon_CODE_ATTACHMENT_FILE`.
"""

import re
from collections.abc import Sequence, Set
from dataclasses import dataclass, replace
from pathlib import Path

from course_lib.errors import CourseError
from course_lib.grading.intake.files import Entry
from course_lib.grading.intake.submission import (
    CANVAS,
    Lateness,
    Person,
    Receipt,
    Submission,
    words_of,
)
from course_lib.italian import listing
from course_lib.tables import heading, plain_number, read_table

FILE = r"(?:(?P<attachment>[1-9]\d*)_(?P<file>.+)|(?P<page>(?:text|link)\.html))"
ANONYMOUS = re.compile(rf"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[A-Za-z0-9]{{5}})_{FILE}")
NAMED = rf"(?P<late>_LATE|_late)?_(?P<id>[1-9]\d*)_{FILE}"
READINGS = [re.compile(rf"(?P<name>\w+?{end}){NAMED}") for end in ("", r"_\d+")]
"""A group's name may end in a number."""
ABOUT_THE_STUDENT = (
    *("student", "lastname", "firstname", "id", "sis user id", "sis login id"),
    *("integration id", "root account", "section"),
)
"""In the order in which Canvas imports them."""
ASSIGNMENT = re.compile(r"(.+) \(\d+\)")


@dataclass(frozen=True)
class GradebookExport:
    """One assignment's column of the gradebook."""

    header: list[str]
    """The columns on the student, then that one."""
    lines: dict[str, list[str]]
    people: dict[str, Person]
    maximum: float


def submissions_in(
    entries: Sequence[Entry], known: Set[str]
) -> tuple[list[Submission], list[Entry]]:
    """Also gives the entries that are not of Canvas. `known` are the notebooks' own names."""
    loose = (entry for entry in entries if entry.read and not entry.parts[1:])
    read = {entry: match for entry in loose if (match := _reading(entry.name, known))}
    attachments = [match["attachment"] for match in read.values() if match["attachment"]]
    owners = {(match["id"], match["name"]) for match in read.values()}
    # Canvas numbers every file and every user apart; `es_2_2027_rossi.ipynb` only looks like it.
    if len({*attachments}) < len(attachments) or len(dict(owners)) < len(owners):
        return [], list(entries)
    found: dict[str, Submission] = {}
    for entry, match in read.items():
        receipt = Receipt(Person(match["name"], match["id"]), CANVAS, is_confirmed=True)
        receipt.lateness = Lateness(None if match["late"] else 0)
        label = f"{match['name']}_{match['id']}"
        submission = found.setdefault(label, Submission(label, receipt))
        submission.entries.append(replace(entry, parts=(match["file"] or match["page"],)))
        if match["attachment"] and (entry.is_notebook or not submission.receipt.attachment):
            submission.receipt.attachment = match["attachment"]
    return list(found.values()), [entry for entry in entries if entry not in read]


def _reading(name: str, known: Set[str]) -> re.Match[str] | None:
    def likelihood(match: re.Match[str]) -> tuple[bool, int]:
        is_known = (match["file"] or "").casefold().startswith(tuple(known))
        return is_known, len(match["attachment"] or "")  # there are more files than users

    matches = filter(None, (reading.fullmatch(name) for reading in READINGS))
    return ANONYMOUS.fullmatch(name) or max(matches, key=likelihood, default=None)


def read_export(path: Path, assignment: str, others: Sequence[str] = ()) -> GradebookExport | None:
    """None if it is some other table. `others` are the course's other assignments."""
    table = read_table(path, lambda names: {"id", "section"} <= set(names))
    if table is None:
        return None
    header, *rows = table
    names = list(map(heading, header))
    column = _column_of(assignment, others, header, path)
    kept = [*(names.index(name) for name in ABOUT_THE_STUDENT if name in names), column]
    possible = next((row[column] for row in rows if "points possible" in map(heading, row)), "")
    if not re.fullmatch(r"\d+([.,]\d{1,2})?", possible):
        raise CourseError(f"In {path.name} non trovo «Points Possible» per «{header[column]}».")
    lines, people = {}, {}
    for row in rows:
        row[names.index("id")] = user = plain_number(row[names.index("id")])
        cell = dict(zip(names, row, strict=True))
        name = cell.get("student") or f"{cell.get('lastname', '')}, {cell.get('firstname', '')}"
        login, matricola = cell.get("sis login id", ""), plain_number(cell.get("sis user id", ""))
        if user.isdigit():
            lines[user] = [row[k] for k in kept]
            email = login.casefold() if "@" in login else ""
            people[user] = Person(" ".join(reversed(name.split(", ", 1))), user, matricola, email)
    return GradebookExport(
        [header[k] for k in kept], lines, people, float(possible.replace(",", "."))
    )


def _column_of(assignment: str, others: Sequence[str], header: Sequence[str], path: Path) -> int:
    def words(text: str) -> set[str]:
        return {word.lstrip("0") for word in words_of(text)}

    titles = {k: match[1] for k, name in enumerate(header) if (match := ASSIGNMENT.fullmatch(name))}
    named = [k for k, title in titles.items() if words(assignment) <= words(title)]
    free = [k for k, title in titles.items() if not any(words(o) <= words(title) for o in others)]
    if len(named or titles) != 1 or not (named or free):
        raise CourseError(
            f"In {path.name} non so quale colonna sia di {assignment} "
            f"({listing(titles.values(), 'o') or 'non ci sono compiti'}). Dalle come titolo "
            f"«{assignment} (NUMERO)», con il numero che ha, oppure lascia solo quella."
        )
    return next(iter(named or titles))


def confirm(receipt: Receipt, export: GradebookExport) -> None:
    if not receipt.owner.is_anonymous and (person := export.people.get(receipt.owner.number)):
        receipt.owner = replace(person)
