"""Whose each submission of a download is, among the people that the gradebook knows."""

from collections.abc import Collection
from dataclasses import replace

from sqlalchemy import Connection, delete, select, update

from course_lib.grading.intake.submission import (
    CANVAS,
    MOODLE,
    Person,
    Receipt,
    Submission,
    may_be_one_name,
)
from course_lib.grading.store.people import Register, are_distinct, moodle_alias
from course_lib.grading.store.records import RECEIPTS, SUBMISSIONS
from course_lib.grading.store.store import Store


class Identities:
    """`earlier` holds this assignment's receipts, and follows work that changes hands."""

    def __init__(
        self, db: Connection, store: Store, earlier: dict[str, Receipt], labels: Collection[str]
    ) -> None:
        self._db, self._store, self._earlier, self._labels = db, store, earlier, labels
        self._register = Register(db)
        self._with_work: set[str] = set()

    def save(self) -> None:
        self._register.save(self._db, self._with_work)

    def of_listed(self, claim: Person) -> str:
        """Of someone whom a worksheet names, whether or not they have handed in."""
        label, register = _label_of(claim), self._register
        called = (p for p in register.called(label, []) if not are_distinct(p, claim, agreements=1))
        person = register.identified_as(claim) or next(called, None) or register.add(label)
        register.learn(person, claim, label, [])
        return person.student

    def of_submission(self, submission: Submission) -> str:
        """Also completes its receipt. No two submissions get the same student."""
        receipt, label, register = submission.receipt, submission.label, self._register
        for member in receipt.members:
            member.student = self.of_listed(member)
        if submission.is_in_place:
            person = register.people.setdefault(label, Person(label, student=label))
        else:
            person, aliases = self._find(submission), self._aliases(receipt)
            adds_nothing = person.name and not receipt.platform  # as the name of a file does
            register.learn(person, person if adds_nothing else receipt.owner, label, aliases)
        receipt.owner = replace(person, number=receipt.owner.number)
        self._with_work.add(person.student)
        return person.student

    def _aliases(self, receipt: Receipt) -> list[str]:
        owner, assignment = receipt.owner, self._store.assignment.name
        as_group = f"group/{assignment}/{owner.name}"  # a file may be named after one
        if receipt.platform == MOODLE:
            return [moodle_alias(assignment, owner)] + ([as_group] if receipt.members else [])
        if receipt.platform != CANVAS:
            return [as_group] if self._register.called("", [as_group]) else []
        # A file's number is the same before and after anonymity is lifted.
        users = [] if owner.is_anonymous else [f"canvas/{owner.number}"]
        return users + ([f"canvas-file/{receipt.attachment}"] if receipt.attachment else [])

    def _find(self, submission: Submission) -> Person:
        receipt, label, register = submission.receipt, submission.label, self._register
        claim = receipt.owner
        if not receipt.platform:  # a file may be named after a matricola or an address
            claim = (
                Person("", email=label)
                if "@" in label
                else Person("", matricola=label if label.isdigit() else "")
            )
        called = [
            person
            for person in register.called(label, self._aliases(receipt))
            if person.student not in self._with_work and self._may_be(person, claim, submission)
        ]
        holder = next((p for p in called if p.student in self._earlier), self._renamed(submission))
        person = register.identified_as(claim)
        if person is None or person.student in self._with_work:
            named = (p for p in called if not p.is_anonymous or claim.is_anonymous)
            is_revealed = Person(label).is_anonymous and not claim.is_anonymous
            person = next(named, None) or register.add(_label_of(claim) if is_revealed else label)
        if holder and holder is not person:
            if person.student in self._earlier:  # two submissions of one person: both stay
                return holder
            self._move(holder.student, person.student)
        return person

    def _may_be(self, person: Person, claim: Person, submission: Submission) -> bool:
        if are_distinct(person, claim, agreements=1):
            return False
        earlier = self._earlier.get(person.student)
        is_same_work = earlier is not None and submission.digest in earlier.digests
        is_same_code = self._register.identified_as(claim) is person
        return is_same_work or is_same_code or may_be_one_name(person, claim)

    def _renamed(self, submission: Submission) -> Person | None:
        """The holder of this same file, back when its name did not tell whose it was."""
        for student, earlier in self._earlier.items():
            is_gone = earlier.is_unsure and student not in self._labels
            if is_gone and submission.digest in earlier.digests[-1:]:
                return self._register.people[student]
        return None

    def _move(self, student: str, other: str) -> None:
        db, assignment = self._db, self._store.book.assignment_id
        self._register.enrol(db, other)
        db.execute(delete(RECEIPTS).filter_by(assignment_id=assignment, student_id=other))
        for table in (SUBMISSIONS, RECEIPTS):
            theirs = update(table).filter_by(assignment_id=assignment, student_id=student)
            db.execute(theirs.values(student_id=other))
        if db.execute(select(RECEIPTS).filter_by(student_id=student)).first() is None:
            self._register.remove(db, student)
        self._store.folders.move(student, other)
        self._earlier[other] = self._earlier.pop(student)


def _label_of(participant: Person) -> str:
    return f"{participant.name or 'Partecipante'}_{participant.number}"
