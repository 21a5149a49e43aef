"""Who is who, across exercises. A person keeps the gradebook id that they first got."""

import itertools
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from sqlalchemy import Connection, delete, insert, select, update

from course_lib.grading.intake.submission import Person, Receipt, may_be_one_name, safe_name
from course_lib.grading.store.records import ALIASES, PEOPLE, STUDENTS


def moodle_alias(assignment: str, owner: Person) -> str:
    return f"moodle/{assignment}/{owner.number or owner.name}"


def identifiers(person: Person) -> dict[str, str]:
    """A spreadsheet drops a matricola's leading zeros."""
    values = {
        "matricola": person.matricola.casefold().lstrip("0"),
        "email": person.email.casefold(),
    }
    return {kind: value for kind, value in values.items() if value}


def are_distinct(first: Person, second: Person, agreements: int = 0) -> bool:
    """`agreements` counts what else they have in common, such as a participant number."""
    ours, theirs = identifiers(first), identifiers(second)
    shared = {kind: ours[kind] == theirs[kind] for kind in ours.keys() & theirs.keys()}
    agreements += shared.get("email", False) + shared.get("matricola", False)
    if any(shared.values()) and may_be_one_name(first, second):
        return False
    return not all(shared.values()) and agreements < 2


def recipients(receipts: Mapping[str, Receipt]) -> dict[str, list[Person]]:
    """Who gets the mark of each submission. Between a person's own and their group's, the later."""
    current = {holder: receipt for holder, receipt in receipts.items() if not receipt.is_withdrawn}
    as_member: dict[str, str] = {}
    for receipt in sorted(current.values(), key=lambda receipt: receipt.filed):
        as_member |= {member.student: receipt.filed for member in receipt.members}

    def has_later_work(member: Person, group: Receipt) -> bool:
        return member.student in current and current[member.student].filed > group.filed

    return {
        holder: [member for member in receipt.members if not has_later_work(member, receipt)]
        if receipt.members or as_member.get(holder, "") > receipt.filed
        else [receipt.owner]
        for holder, receipt in current.items()
    }


class Register:
    """Read whole, changed in memory, and written by `save`."""

    def __init__(self, db: Connection) -> None:
        self._enrolled = {row.id: row for row in db.execute(select(STUDENTS))}
        self.people = {
            key: Person(_full_name(row) or key, email=row.email or "", student=key)
            for key, row in self._enrolled.items()
        }
        for row in db.execute(select(PEOPLE)):
            self.people[row.student_id] = Person(
                row.name, "", row.matricola, row.email, row.student_id
            )
        self._aliases = {row.alias: row.student_id for row in db.execute(select(ALIASES))}
        self._as_read = {key: replace(person) for key, person in self.people.items()}
        self._aliases_as_read = dict(self._aliases)
        self._taken = {key.casefold() for key in self.people}
        self._by_identifier: dict[str, str] = {}
        for key, person in self.people.items():
            # A class list imported into nbgrader may use the matricola as the id.
            self._index(
                replace(person, matricola=person.matricola or (key if key.isdigit() else ""))
            )

    def _index(self, person: Person) -> None:
        self._by_identifier.update(dict.fromkeys(identifiers(person).values(), person.student))

    def called(self, label: str, aliases: Iterable[str]) -> list[Person]:
        """Those who have gone by this label, or by one of the platform's numbers."""
        keys = [
            self._aliases.get(f"label/{label}"),
            safe_name(label),
            *map(self._aliases.get, aliases),
        ]
        return [self.people[key] for key in dict.fromkeys(keys) if key in self.people]

    def identified_as(self, claim: Person) -> Person | None:
        """By matricola or email."""
        keys = map(self._by_identifier.get, identifiers(claim).values())
        found = (self.people[key] for key in keys if key in self.people)
        return next((person for person in found if not are_distinct(person, claim)), None)

    def add(self, label: str) -> Person:
        names = itertools.chain([label], (f"{label} ({k})" for k in itertools.count(2)))
        key = next(key for key in map(safe_name, names) if key.casefold() not in self._taken)
        self._taken.add(key.casefold())  # some file systems take `Rossi` and `rossi` for one folder
        return self.people.setdefault(key, Person("", student=key))

    def learn(self, person: Person, claim: Person, label: str, aliases: Iterable[str]) -> None:
        if not person.name or not claim.is_anonymous:
            person.name = claim.name or label
        if identifiers(claim).get("matricola") != identifiers(person).get("matricola"):
            person.matricola = claim.matricola or person.matricola
        person.email = claim.email or person.email
        self._index(person)
        labels = [f"label/{label}"] if safe_name(label) != person.student else []
        self._aliases.update(dict.fromkeys([*labels, *aliases], person.student))

    def enrol(self, db: Connection, key: str) -> None:
        """Make them one of nbgrader's students at once."""
        if key not in self._enrolled:
            db.execute(insert(STUDENTS), {"id": key})
            self._enrolled[key] = db.execute(select(STUDENTS).filter_by(id=key)).one()

    def remove(self, db: Connection, key: str) -> None:
        db.execute(delete(STUDENTS).filter_by(id=key))
        db.execute(delete(PEOPLE).filter_by(student_id=key))
        del self.people[key], self._enrolled[key]

    def save(self, db: Connection, with_work: Iterable[str]) -> None:
        """Only those `with_work` become nbgrader's students: it would give the others a zero."""
        changed = [p for key, p in self.people.items() if p != self._as_read.get(key)]
        for person in (person for person in changed if person.student in self._as_read):
            db.execute(delete(PEOPLE).filter_by(student_id=person.student))
        rows = [
            {"student_id": p.student, "name": p.name, "matricola": p.matricola, "email": p.email}
            for p in changed
        ]
        aliases = [
            {"alias": alias, "student_id": student}
            for alias, student in self._aliases.items() - self._aliases_as_read.items()
        ]
        for alias in (row["alias"] for row in aliases if row["alias"] in self._aliases_as_read):
            db.execute(delete(ALIASES).filter_by(alias=alias))
        new = [{"id": k, **for_nbgrader(self.people[k])} for k in {*with_work} - {*self._enrolled}]
        for table, added in [(PEOPLE, rows), (ALIASES, aliases), (STUDENTS, new)]:
            if added:
                db.execute(insert(table), added)
        for key in self._enrolled.keys() & {*with_work, *(person.student for person in changed)}:
            row, now = self._enrolled[key], for_nbgrader(self.people[key])
            was = self._as_read.get(key, self.people[key])
            is_ours = not _full_name(row) or row.last_name == for_nbgrader(was)["last_name"]
            if is_ours and any(getattr(row, column) != value for column, value in now.items()):
                db.execute(update(STUDENTS).filter_by(id=key).values(now))


def _full_name(row: object) -> str:
    return " ".join(filter(None, (getattr(row, column) for column in ("first_name", "last_name"))))


def for_nbgrader(person: Person) -> dict[str, str | None]:
    """Formgrader shows these as HTML, and `nbgrader export` writes them with no quoting."""

    def plain(text: str) -> str:
        return " ".join(re.sub(r'[<>&",;=\x00-\x1f]', " ", text).split()).lstrip("+-@")[:128]

    first, _, last = plain(person.name).partition(" ")
    return {
        "first_name": first if last else "",
        "last_name": last or first,
        "email": plain(person.email) or None,
    }
