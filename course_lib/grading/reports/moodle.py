"""The teacher's own grading worksheet, filled in: Moodle accepts only its own headers back."""

import re
from collections.abc import Collection, Sequence
from pathlib import Path

from course_lib.grading.intake.moodle import NOT_HANDED_IN, Line, Worksheet
from course_lib.grading.intake.submission import MOODLE, may_be_one_name
from course_lib.grading.reports.marks import as_text, write_csv
from course_lib.grading.reports.platforms import Upload, is_one_we_sent, typed_mark
from course_lib.grading.reports.rows import GradingState, Row, on_scale
from course_lib.grading.result_files import MOODLE_WORKSHEET
from course_lib.grading.store.people import are_distinct, identifiers
from course_lib.italian import number

OUR_COMMENT = re.compile(r"Punti: ([\d,]+) su ([\d,]+)\. (Voto provvisorio|Vedi il file)[^.]*\.")
NO_SUBMISSION = re.compile(r"nessuna consegna|no submission", re.IGNORECASE)
DOWNLOAD_AGAIN = (
    "Se hai già caricato in Moodle dei voti di questo esercizio, scarica di nuovo il foglio e "
    "ripeti «correggi»: con quello vecchio Moodle salterebbe le righe che ha già."
)


def line_of(row: Row, worksheet: Worksheet) -> Line | None:
    """By participant number or, for work that came by another road, by matricola or email."""
    person = row.person
    if row.receipt.platform != MOODLE:
        codes = identifiers(person).items()
        lines = (
            line for line in worksheet.lines.values() if codes & identifiers(line.person).items()
        )
        return next((line for line in lines if not are_distinct(person, line.person)), None)
    line = worksheet.lines.get(person.number) if row.receipt.is_confirmed else None
    if line is None or are_distinct(person, line.person, agreements=1):
        return None
    shares_a_code = identifiers(person).items() & identifiers(line.person).items()
    return line if shares_a_code or may_be_one_name(person, line.person) else None


def feedback_name(row: Row, worksheet: Worksheet | None) -> str:
    """Empty unless the number is surely this person's: Moodle delivers by the number alone."""
    if worksheet:
        participant = line.person.number if (line := line_of(row, worksheet)) else ""
    else:
        is_known = row.receipt.platform == MOODLE and row.receipt.is_confirmed
        participant = row.person.number if is_known else ""
    is_blind = worksheet is not None and "name" not in worksheet.columns
    name = re.sub(r"""[_<>&"`|':\\/\x00-\x1f]""", "", "" if is_blind else row.person.name)
    stem = f"{name.lstrip('.~') or 'Partecipante'}_{participant}_assignsubmission_file"
    return f"{stem}{row.receipt.folder_ending}feedback.html" if participant else ""


def write_worksheet(
    folder: Path, worksheet: Worksheet, rows: Sequence[Row], just_passed: Collection[str]
) -> Upload:
    """It holds only the lines that change, so nothing else in Moodle can be overwritten."""
    upload, unmatched = Upload(MOODLE_WORKSHEET), dict(worksheet.lines)
    changed: list[list[str]] = []
    for row in rows:
        if line := line_of(row, worksheet):
            unmatched.pop(line.person.number, None)
            changed += filter(None, [_filled(line, row, worksheet, upload)])
        elif row.holder in just_passed:  # another class's rows are absent too, and that is no news
            upload.leave_out(
                row.person.student, "Non corrispondono a una riga del foglio di Moodle"
            )
    for line in unmatched.values():
        if line.values["status"] and not NOT_HANDED_IN.match(line.values["status"]):
            who = line.person.name or line.values["id"]
            upload.leave_out(who, "Per il foglio hanno consegnato, ma la loro consegna non c'è")
    write_csv(folder / MOODLE_WORKSHEET, [list(map(as_text, worksheet.header)), *changed])
    upload.written = len(changed)
    return upload


def _reason_to_leave(line: Line, row: Row, is_ours: bool) -> str | None:
    """Empty if it is not worth telling; None if the line is to be written."""
    differs = typed_mark(line.values["grade"]) != row.out_of(line.maximum)
    if row.state is not GradingState.GRADED:
        return "Non sono valutati, ma in Moodle resta il voto già caricato" if is_ours else ""
    if NO_SUBMISSION.match(line.values["status"]) and not row.receipt.is_sent_apart:
        return "In Moodle la loro consegna non c'è più, e non ne scrivo il voto"
    if line.values["open"].casefold() == "no":
        return "In Moodle hanno un voto bloccato" if differs else ""
    if line.values["grade"] and not is_ours:
        return "In Moodle hanno già un voto scritto a mano, che resta" if differs else ""
    return None


def _filled(line: Line, row: Row, worksheet: Worksheet, upload: Upload) -> list[str]:
    there, mark = typed_mark(line.values["grade"]), row.out_of(line.maximum) or 0
    sent, comment = row.receipt.sent.setdefault(line.person.number, []), line.values["comment"]
    ours = OUR_COMMENT.fullmatch(comment)
    if (
        reason := _reason_to_leave(line, row, _is_our_mark(there, ours, line.maximum, sent))
    ) is not None:
        if reason:
            upload.leave_out(row.person.student, reason)
        return []
    new_comment = _comment(row) if ours or not comment else comment
    would_undo_a_final = row.to_mark and ours and ours[3] == "Vedi il file" and there is not None
    is_same_comment = new_comment == comment or "comment" not in worksheet.columns
    if would_undo_a_final or (there == mark and is_same_comment):
        return []
    if sent and there not in sent and sent[-1] != mark:
        upload.advice = DOWNLOAD_AGAIN
    sent[:] = [*(other for other in sent if other != mark), mark]
    cells = list(map(as_text, line.cells))
    # Moodle cannot read its own dates, and skips a row that was graded after the one written here.
    when = worksheet.downloaded.isoformat(timespec="seconds")
    for role, value in [("grade", f"{mark:.2f}"), ("comment", new_comment), ("graded", when)]:
        if role in worksheet.columns:
            cells[worksheet.columns[role]] = value
    return cells


def _is_our_mark(
    mark: float | None, comment: re.Match[str] | None, scale: float, sent: Sequence[float]
) -> bool:
    """Our comment says which mark went with it; the teacher may have changed the mark alone."""
    if comment is None or mark is None:
        return is_one_we_sent(mark, sent)
    points, maximum = (typed_mark(comment[k]) or 0 for k in (1, 2))
    # With a mark above the maximum Moodle takes the comment, and leaves the earlier mark.
    earlier = sent if points > maximum else []
    return is_one_we_sent(mark, [on_scale(points, maximum, scale), *earlier])


def _comment(row: Row) -> str:
    rest = "Voto provvisorio: manca la parte corretta a mano" if row.to_mark else "Vedi il file"
    rest += "; è compresa la penalità per il ritardo" if row.late_penalty else ""
    return f"Punti: {number(row.points or 0)} su {number(row.maximum)}. {rest}."
