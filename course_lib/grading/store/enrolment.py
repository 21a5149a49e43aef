"""A download joins the store: its files find their place, and replace what they supersede."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from course_lib.grading.intake.submission import CANVAS, ONLINE_TEXT, Receipt, Submission
from course_lib.grading.store.folders import Folders, digest_of
from course_lib.grading.store.identity import Identities
from course_lib.grading.store.roster import save_roster
from course_lib.grading.store.store import Store

ZIP_IS_OLDER = "per il foglio di Moodle c'è una consegna più recente: scarica di nuovo lo zip"


def enrol(
    submissions: Sequence[Submission], origin: Path, store: Store, listed: Sequence[Receipt] = ()
) -> list[str]:
    """Gives the student of each submission. `listed` stand for a worksheet's lines."""
    for submission in (s for s in submissions if not s.is_in_place):
        submission.digest = digest_of(submission.entries, store.limits)
    stored = store.book.receipts()
    earlier = {student: receipt for student, (receipt, _) in stored.items()}
    refused = {student for student, (_, outcome) in stored.items() if outcome.refusals}
    with store.book.engine.begin() as db:
        identities = Identities(db, store, earlier, {s.label for s in submissions})
        incoming = {identities.of_submission(submission): submission for submission in submissions}
        receipts = _Filing(store.folders, origin, earlier, refused).file_all(incoming)
        # Those with no work are remembered too: it may come in a file named after their matricola.
        for line in listed:
            if line.platform == CANVAS or not (line.owner.matricola or line.owner.email):
                continue
            student = line.owner.student = identities.of_listed(line.owner)
            if (receipt := receipts.get(student) or earlier.get(student)) and receipt.is_sent_apart:
                receipts[student] = replace(receipt, lateness=line.lateness)
        identities.save()
        save_roster(db, store.book.assignment_id, listed)
        store.book.save_receipts(db, receipts)
    return list(incoming)


class _Filing:
    def __init__(
        self, folders: Folders, origin: Path, earlier: Mapping[str, Receipt], refused: set[str]
    ) -> None:
        self._folders, self._earlier, self._refused = folders, earlier, refused
        self._origin, self._is_one_file = str(origin), ".ipynb" in origin.name.lower()

    def file_all(self, incoming: Mapping[str, Submission]) -> dict[str, Receipt]:
        """The receipts that change."""
        known = {k: self._earlier[k] for k in incoming if k in self._earlier}
        is_repeat = any(incoming[k].digest in earlier.digests[-1:] for k, earlier in known.items())
        is_mostly_known, receipts = 2 * len(known) > len(incoming), {}
        for student, submission in incoming.items():
            is_same_place = student in known and known[student].origin == self._origin
            is_same_class = is_repeat or self._is_one_file or (is_same_place and is_mostly_known)
            receipts[student] = self._file(student, submission, is_same_class)
        for student, earlier in self._earlier.items():
            is_missing = student not in incoming and (is_repeat or is_mostly_known)
            if is_missing and self._was_taken_away(student, earlier, incoming):
                receipts[student] = replace(earlier, is_withdrawn=True)
        return receipts

    def _was_taken_away(
        self, student: str, earlier: Receipt, incoming: Mapping[str, Submission]
    ) -> bool:
        """A row that stood for nobody in particular, and whose file is no longer there."""
        if earlier.platform == CANVAS and earlier.owner.is_anonymous and not earlier.attachment:
            named = (s.receipt for s in incoming.values() if not s.receipt.owner.is_anonymous)
            return any(receipt.platform == CANVAS for receipt in named)
        is_stray = earlier.is_unsure or (student in self._refused and not earlier.platform)
        return is_stray and earlier.origin == self._origin

    def _file(self, student: str, submission: Submission, is_same_class: bool) -> Receipt:
        receipt, digest, earlier = submission.receipt, submission.digest, self._earlier.get(student)
        if submission.is_in_place:
            return earlier or receipt
        dates = (e.modified for e in submission.entries if e.modified and e.name not in ONLINE_TEXT)
        receipt.origin, receipt.newest_file = self._origin, str(max(dates, default=""))
        receipt.filed, receipt.is_sent_apart = str(datetime.now(UTC)), not receipt.platform
        is_filed = self._folders.submitted(student).is_dir()
        if earlier and is_filed and self._is_superseded(student, submission, earlier):
            return earlier
        is_same = earlier is not None and digest in earlier.digests[-1:]
        if earlier:
            self._keep_earlier_facts(earlier, receipt, is_same)
        if earlier and earlier.digests and not is_same:
            _note_replacement(earlier, receipt, is_same_class or student in self._refused)
        others = (other for other in (earlier.digests if earlier else ()) if other != digest)
        receipt.digests = [*others, digest]
        if not (is_same and is_filed):
            self._folders.file(student, submission.entries, receipt)
        self._folders.set_time(student, receipt)
        return receipt

    def _is_superseded(self, student: str, submission: Submission, earlier: Receipt) -> bool:
        """An old download, passed again, must not undo the good file that came after it."""
        was_replaced = submission.digest in earlier.digests[:-1] and student not in self._refused
        is_on_purpose = self._is_one_file or earlier.origin == self._origin or earlier.replaces
        return was_replaced and not is_on_purpose

    def _keep_earlier_facts(self, earlier: Receipt, receipt: Receipt, is_same: bool) -> None:
        """What the earlier receipt knew, and this download does not say."""
        receipt.sent = earlier.sent
        if earlier.is_confirmed and not receipt.is_confirmed and not receipt.doubts:
            receipt.platform, receipt.is_confirmed = earlier.platform, True
            receipt.members, receipt.attachment = earlier.members, earlier.attachment
            receipt.owner.number = earlier.owner.number
            receipt.folder_ending = earlier.folder_ending
            receipt.lateness = (
                earlier.lateness if is_same or receipt.is_sent_apart else receipt.lateness
            )
            receipt.doubts = earlier.doubts if is_same else []
        if is_same:
            receipt.skipped, receipt.filed = earlier.skipped, earlier.filed
            receipt.replaces, receipt.notes = earlier.replaces, earlier.notes
            before, now = earlier.lateness.handed_in, receipt.lateness.handed_in
            if receipt.newest_file == earlier.newest_file and "" < before < now:
                receipt.lateness = earlier.lateness
                receipt.doubts.append(ZIP_IS_OLDER)


def _note_replacement(earlier: Receipt, receipt: Receipt, is_same_class: bool) -> None:
    owner, source = receipt.owner, Path(earlier.origin).name
    receipt.notes.append(f"sostituisce la consegna venuta da «{source}»")
    # A zip that keeps no dates says 1980.
    is_older = "2000" < receipt.newest_file < earlier.newest_file
    if is_older and not (receipt.is_sent_apart or earlier.is_sent_apart):
        receipt.replaces = f"prende il posto di una consegna più recente, venuta da «{source}»"
    is_renamed = earlier.owner.name != owner.name and not earlier.owner.is_anonymous
    has_only_a_name = not (receipt.platform or is_same_class)
    if (has_only_a_name or is_renamed) and not (owner.matricola or owner.email):
        receipt.replaces = (
            f"prende il posto di un'altra consegna di «{earlier.owner.name}», venuta da "
            f"«{source}»: se sono due persone, cambia nome a questo file e passa di nuovo entrambi"
        )
