"""A class's library from Microsoft Teams: `Submitted files/STUDENT/ASSIGNMENT/Version 2/FILE`."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from course_lib.grading.intake.files import Entry
from course_lib.grading.intake.submission import Person, Receipt, Submission

SUBMITTED = ("submitted files", "file inviati", "file consegnati")
WORKING = ("working files", "file di lavoro")
VERSION = re.compile(r"Versione? (\d+)", re.IGNORECASE)


def submissions_in(entries: Sequence[Entry]) -> tuple[list[Submission], list[Entry]]:
    """Also gives the entries that are not of Teams."""
    work: dict[str, dict[bool, list[Entry]]] = defaultdict(lambda: {True: [], False: []})
    rest = []
    for entry in entries:
        folders = [part.casefold() for part in entry.parts[:-2]]
        place = next((k for k, name in enumerate(folders) if name in SUBMITTED + WORKING), None)
        if place is None:
            rest.append(entry)
        elif entry.read:
            student, *inner = entry.parts[place + 1 :]
            work[student][folders[place] in SUBMITTED].append(replace(entry, parts=tuple(inner)))
    found = []
    for student, files in work.items():
        handed_in = {entry.parts[0] for entry in files[True]}
        # A draft of another assignment is harmless: only this one's notebook will be chosen.
        drafts = [entry for entry in files[False] if entry.parts[0] not in handed_in]
        receipt = Receipt(Person(student), drafts=[entry.name for entry in drafts])
        found.append(Submission(student, receipt, last_version(files[True]) + drafts))
    return found, rest


def last_version(files: Sequence[Entry]) -> list[Entry]:
    def version(entry: Entry) -> tuple[tuple[str, ...], int]:
        numbered = ((k, VERSION.fullmatch(part)) for k, part in enumerate(entry.parts[:-1]))
        return next(((entry.parts[:k], int(found[1])) for k, found in numbered if found), ((), 0))

    last = dict(sorted(map(version, files)))
    return [entry for entry in files if version(entry)[1] in (0, last[version(entry)[0]])]
