"""Everyone whom the gradebook or a worksheet names. One person may be several entries."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from sqlalchemy import Connection, select

from course_lib.grading.intake.submission import CANVAS, Person, safe_name
from course_lib.grading.store.people import Register, identifiers
from course_lib.grading.store.records import ALIASES, PEOPLE, RECEIPTS, STUDENTS
from course_lib.grading.store.roster import ROSTER
from course_lib.grading.term.work import REMOVED, Work, WorkState

Works = Mapping[str, Sequence[tuple[Person, Work]]]
"""By exercise."""
NBGRADERS_LIST, CANVAS_USERS = "/nbgrader", "/canvas"
"""Two lists that hold for the whole term. No exercise can have these names."""


@dataclass(eq=False)
class Entry:
    person: Person
    is_enrolled: bool = False
    """A list of the class names them, and not just a file."""
    works: dict[str, Work] = field(default_factory=dict)
    listed_in: set[str] = field(default_factory=set)
    """The exercises whose worksheet has a line for them. Two lines of one list are two people."""
    extended_in: set[str] = field(default_factory=set)
    """Those for which, by the worksheet, they have an extension that is still running."""

    @property
    def id(self) -> str:
        return self.person.student


def entries_in(db: Connection, works: Works, exercises: Mapping[str, str]) -> list[Entry]:
    """`exercises` are the names of the assignments, by id."""
    register, described = Register(db), set(db.scalars(select(PEOPLE.c.student_id)))
    imported = {
        row.id
        for row in db.execute(select(STUDENTS))
        if row.id not in described and (row.last_name or row.email)
    }
    # Groups, and files that have been withdrawn, are among nbgrader's students too.
    idle = select(STUDENTS.c.id).where(STUDENTS.c.id.not_in(select(RECEIPTS.c.student_id)))
    enrolled = {
        *imported,
        *db.scalars(idle),
        *(k for k, p in register.people.items() if identifiers(p)),
    }
    entries = {key: Entry(register.people[key], is_enrolled=True) for key in sorted(enrolled)}
    for key in imported:
        entries[key].listed_in.add(NBGRADERS_LIST)
    holders: dict[str, dict[str, str]] = defaultdict(dict)
    for exercise, handed_in in works.items():
        for person, work in handed_in:
            known = register.people[person.student] if person.student in described else person
            entry = entries.setdefault(person.student, Entry(known))
            entry.works[exercise] = work
            entry.is_enrolled |= work.is_under_an_id
            holders[exercise][person.number] = person.student
    users = select(ALIASES).where(ALIASES.c.alias.startswith(f"{CANVAS}/"))
    on_canvas = {row.alias: row.student_id for row in db.execute(users)}
    for line in db.execute(select(ROSTER)):
        claim = Person(line.name, "", line.matricola, line.email)
        if claim.is_anonymous or not (exercise := exercises.get(line.assignment_id, "")):
            continue
        key = (
            holders[exercise].get(line.number)
            or on_canvas.get(f"{line.platform}/{line.number}")
            or line.student_id
            or safe_name(f"{line.name}_{line.number}")
        )
        entry = entries.setdefault(key, Entry(replace(claim, student=key)))
        if not identifiers(entry.person):
            entry.person = replace(claim, student=key)
        entry.is_enrolled = True
        entry.listed_in.add(exercise)
        if line.has_extension and not line.is_overdue:
            entry.extended_in.add(exercise)
        is_gone = line.has_no_work and line.number in holders[exercise]
        if is_gone and (held := entry.works[exercise]).is_on_platform:
            entry.works[exercise] = replace(held, state=WorkState.AWAITED, problems=[REMOVED])
    for key in entries.keys() & on_canvas.values():
        entries[key].listed_in.add(CANVAS_USERS)
    for entry in entries.values():
        entry.person = _with_codes_of_its_id(entry.person)
    return list(entries.values())


def _with_codes_of_its_id(person: Person) -> Person:
    """A file, or one of nbgrader's students, may be named after a matricola or an address."""
    key = person.student
    return replace(
        person,
        matricola=person.matricola or (key if key.isdigit() else ""),
        email=person.email or (key if "@" in key else ""),
    )
