"""A download joins the store: each submission finds its person, and its files their place."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from sqlalchemy import Connection, delete, select, update

from course_lib.grading.intake.submission import (
    CANVAS,
    MOODLE,
    ONLINE_TEXT,
    Person,
    Receipt,
    Submission,
    may_be_one_name,
)
from course_lib.grading.store.folders import Folders, digest_of
from course_lib.grading.store.gradebook import Book
from course_lib.grading.store.people import Register, are_distinct, moodle_alias
from course_lib.grading.store.records import RECEIPTS, SUBMISSIONS
from course_lib.grading.store.store import Store

ZIP_IS_OLDER = "per il foglio di Moodle c'è una consegna più recente: scarica di nuovo lo zip"


def enrol(
    submissions: Sequence[Submission], origin: Path, store: Store, others: Sequence[Person] = ()
) -> list[str]:
    """Gives the student of each submission. `others` are all those whom a worksheet lists."""
    for submission in (s for s in submissions if not s.is_in_place):
        submission.digest = digest_of(submission.entries, store.limits)
    with store.book.engine.begin() as db:
        return _Enrolment(db, store.book, store.folders, origin).run(submissions, others)


class _Enrolment:
    def __init__(self, db: Connection, book: Book, folders: Folders, origin: Path) -> None:
        self._db, self._book, self._folders = db, book, folders
        self._origin, self._is_one_file = str(origin), ".ipynb" in origin.name.lower()
        self._register, stored = Register(db), book.receipts()
        self._earlier = {student: receipt for student, (receipt, _) in stored.items()}
        self._refused = {student for student, (_, outcome) in stored.items() if outcome.refusals}
        self._receipts: dict[str, Receipt] = {}

    def run(self, submissions: Sequence[Submission], others: Sequence[Person]) -> list[str]:
        students = []
        self._labels = {submission.label for submission in submissions}
        for submission in submissions:
            students.append(self._identify(submission))
            self._receipts[students[-1]] = submission.receipt
        known = [
            (s, self._earlier[k])
            for k, s in zip(students, submissions, strict=True)
            if k in self._earlier
        ]
        is_repeat = any(s.digest in earlier.digests[-1:] for s, earlier in known)
        is_mostly_known = 2 * len(known) > len(submissions)
        for student, submission in zip(students, submissions, strict=True):
            earlier = self._earlier.get(student)
            is_same_place = bool(earlier and earlier.origin == self._origin)
            is_same_class = is_repeat or self._is_one_file or (is_same_place and is_mostly_known)
            self._receipts[student] = self._file(student, submission, earlier, is_same_class)
        if is_repeat or is_mostly_known:
            self._withdraw_what_was_removed()
        for person in others:  # their work may come later, in a file named after their matricola
            if person.matricola or person.email:
                self._listed(person)
        self._register.save(self._db, with_work=students)
        self._book.save_receipts(self._db, self._receipts)
        return students

    def _listed(self, claim: Person) -> str:
        label, register = f"{claim.name or 'Partecipante'}_{claim.number}", self._register
        called = (p for p in register.called(label, []) if not are_distinct(p, claim, agreements=1))
        person = register.identified_as(claim) or next(called, None) or register.add(label)
        register.learn(person, claim, label, [])
        return person.student

    def _identify(self, submission: Submission) -> str:
        receipt, label, register = submission.receipt, submission.label, self._register
        for member in receipt.members:
            member.student = self._listed(member)
        if submission.is_in_place:
            person = register.people.setdefault(label, Person(label, student=label))
            receipt.owner = replace(person)
            return label
        person, aliases = self._find(submission), self._aliases(receipt)
        if not receipt.platform and person.name:  # the name of a file adds nothing to a known one
            receipt.owner = replace(person)
        register.learn(person, receipt.owner, label, aliases)
        receipt.owner = replace(person, number=receipt.owner.number)
        return person.student

    def _aliases(self, receipt: Receipt) -> list[str]:
        if receipt.platform == MOODLE:
            return [moodle_alias(self._book.assignment.name, receipt.owner)]
        if receipt.platform != CANVAS:
            return []
        # A file's number is the same before and after anonymity is lifted.
        users = [] if receipt.owner.is_anonymous else [f"canvas/{receipt.owner.number}"]
        return [*users, *[f"canvas-file/{receipt.attachment}"] * bool(receipt.attachment)]

    def _find(self, submission: Submission) -> Person:
        receipt, label, register = submission.receipt, submission.label, self._register
        claim = receipt.owner
        if not receipt.platform:  # a file may be named after a matricola or an address
            claim = Person("", matricola=label * label.isdigit(), email=label * ("@" in label))
        called = [
            person
            for person in register.called(label, self._aliases(receipt))
            if person.student not in self._receipts and self._may_be(person, claim, submission)
        ]
        holder = next((p for p in called if p.student in self._earlier), self._renamed(submission))
        person = register.identified_as(claim)
        if person is None or person.student in self._receipts:
            named = (p for p in called if not p.is_anonymous or claim.is_anonymous)
            person = next(named, None) or register.add(label)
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
        db, assignment = self._db, self._book.assignment_id
        self._register.enrol(db, other)
        db.execute(delete(RECEIPTS).filter_by(assignment_id=assignment, student_id=other))
        for table in (SUBMISSIONS, RECEIPTS):
            theirs = update(table).filter_by(assignment_id=assignment, student_id=student)
            db.execute(theirs.values(student_id=other))
        if db.execute(select(RECEIPTS).filter_by(student_id=student)).first() is None:
            self._register.remove(db, student)
        self._folders.move(student, other)
        self._earlier[other] = self._earlier.pop(student)

    def _file(
        self, student: str, submission: Submission, earlier: Receipt | None, is_same_class: bool
    ) -> Receipt:
        receipt, digest = submission.receipt, submission.digest
        if submission.is_in_place:
            return earlier or receipt
        dates = (e.modified for e in submission.entries if e.modified and e.name not in ONLINE_TEXT)
        receipt.origin, receipt.newest_file = self._origin, str(max(dates, default=""))
        is_filed = self._folders.submitted(student).is_dir()
        if earlier and is_filed and self._is_superseded(submission, earlier):
            return earlier
        is_same = earlier is not None and digest in earlier.digests[-1:]
        if earlier:
            self._carry_over(earlier, receipt, is_same, is_same_class or student in self._refused)
        receipt.digests = [
            *(d for d in (earlier.digests if earlier else ()) if d != digest),
            digest,
        ]
        if not (is_same and is_filed):
            self._folders.file(student, submission.entries, receipt)
        self._folders.set_time(student, receipt)
        return receipt

    def _is_superseded(self, submission: Submission, earlier: Receipt) -> bool:
        """An old download, passed again, must not undo the newer file that came after it."""
        was_replaced = submission.digest in earlier.digests[:-1]
        is_on_purpose = self._is_one_file or earlier.origin == self._origin or earlier.replaces
        return was_replaced and not is_on_purpose

    def _carry_over(
        self, earlier: Receipt, receipt: Receipt, is_same: bool, is_same_person: bool
    ) -> None:
        """What the earlier receipt knew, and this download does not say."""
        receipt.sent = earlier.sent
        if earlier.is_confirmed and not receipt.is_confirmed and not receipt.doubts:
            receipt.platform, receipt.is_confirmed = earlier.platform, True
            receipt.members, receipt.attachment = earlier.members, earlier.attachment
            receipt.owner.number, receipt.folder_ending = (
                earlier.owner.number,
                earlier.folder_ending,
            )
            if is_same or self._is_one_file:
                receipt.seconds_late, receipt.handed_in = earlier.seconds_late, earlier.handed_in
                receipt.has_extension = earlier.has_extension
            if is_same:
                receipt.doubts = earlier.doubts
        if is_same:
            receipt.skipped = earlier.skipped
            receipt.replaces, receipt.notes = earlier.replaces, earlier.notes
            has_same_files = receipt.newest_file == earlier.newest_file
            if has_same_files and "" < earlier.handed_in < receipt.handed_in:
                receipt.handed_in = earlier.handed_in
                receipt.doubts.append(ZIP_IS_OLDER)
        elif earlier.digests:
            receipt.notes.append(f"sostituisce la consegna venuta da «{Path(earlier.origin).name}»")
            has_only_a_name = not (receipt.platform or receipt.owner.matricola)
            is_renamed = earlier.owner.name != receipt.owner.name and not earlier.owner.is_anonymous
            is_vouched = receipt.owner.matricola or receipt.owner.email
            if (has_only_a_name and not is_same_person) or (is_renamed and not is_vouched):
                receipt.replaces = (
                    f"prende il posto di un'altra consegna di «{earlier.owner.name}», venuta da "
                    f"«{Path(earlier.origin).name}»: se sono due persone, cambia nome a questo "
                    "file e ripassale tutte e due"
                )

    def _withdraw_what_was_removed(self) -> None:
        """A file that told no owner, or was no submission, and that the teacher has taken away."""
        for student, earlier in self._earlier.items():
            is_stray = earlier.is_unsure or (student in self._refused and not earlier.platform)
            if is_stray and earlier.origin == self._origin and student not in self._receipts:
                self._receipts[student] = replace(earlier, is_withdrawn=True)
