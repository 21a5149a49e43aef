"""Among the files that a student handed in, the notebook to grade."""

import contextlib
import html
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from nbgrader.utils import parse_utc

from course_lib.grading.assignment import Assignment
from course_lib.grading.intake.elsewhere import SHORTEST_ANSWER
from course_lib.grading.intake.files import Entry, Refused, entries_of_zip
from course_lib.grading.intake.reading import python_version, read_cells
from course_lib.grading.intake.repair import Repaired, repair
from course_lib.grading.intake.submission import EXCHANGE_FILES, ONLINE_TEXT, TIMESTAMP_FILE
from course_lib.grading.limits import MEGABYTE, Limits
from course_lib.italian import listing

CLEARLY_LATER = timedelta(minutes=5)
"""Closer dates may only tell the order in which the files were copied or downloaded."""

MOST_NOTEBOOKS = 100
MOST_REASONS = 5
ARCHIVES = (".rar", ".7z", ".tar", ".gz", ".tgz", ".bz2", ".xz", ".zip")

Candidate = tuple[Entry, Repaired]


class Unreadable(Refused):
    """A file that may well hold the notebook."""


@dataclass
class Intake:
    """`doubts` need the teacher's eye. With no `notebooks`, `refusals` say why."""

    notebooks: dict[str, Repaired] = field(default_factory=dict)
    chosen: dict[str, Entry] = field(default_factory=dict)
    files: dict[str, bytes] = field(default_factory=dict)
    """What lies beside the notebooks."""
    unused: list[str] = field(default_factory=list)
    """Those of the files that the student added and no code mentions: they may hold an answer."""
    exchange: dict[str, bytes] = field(default_factory=dict)
    timestamp: datetime | None = None
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)


def take_in(
    entries: Sequence[Entry], assignment: Assignment, limits: Limits, dates_decide: bool
) -> Intake:
    """`dates_decide` where the files are known to be one person's."""
    intake = Intake()
    files = list(_opened(entries, assignment, limits, intake))
    if any("exercises" in entry.parts for entry in files):  # a whole course folder
        files = [entry for entry in files if "solutions" not in entry.parts]
    if sum(entry.is_notebook for entry in files) > MOST_NOTEBOOKS:
        return Intake(refusals=[f"la consegna contiene più di {MOST_NOTEBOOKS} notebook"])
    candidates: dict[str, list[Candidate]] = defaultdict(list)
    others, damaged = [], list(intake.refusals)
    for entry in files:
        try:
            if entry.name in EXCHANGE_FILES:
                _read_exchange_file(entry, limits, intake)
            elif entry.name in assignment.files:
                others.append(entry)
            else:
                repaired = _as_notebook(entry, assignment, limits)
                candidates[repaired.master.name].append((entry, repaired))
        except Refused as reason:
            intake.refusals.append(f"«{entry.name}» {reason}")
            damaged += intake.refusals[-1:] if isinstance(reason, Unreadable) else []
            others += [] if entry.is_notebook else [entry]
    for name in (master.name for master in assignment.notebooks if master.name in candidates):
        intake.chosen[name], intake.notebooks[name] = _choose(
            candidates[name], intake, dates_decide
        )
        intake.files.update(_beside(intake.chosen[name], others, limits))
    code = "\n".join(p.source for r in intake.notebooks.values() for p in r.as_handed_in)
    intake.unused = [e.name for e in others if _is_unused(e, intake, assignment, code, limits)]
    # Beside a blank notebook, any other file may be the real work.
    if not any(repaired.answered for repaired in intake.notebooks.values()):
        damaged = intake.refusals
    used = tuple(f"«{entry.name}»" for entry in others if entry.name not in intake.unused)
    for refusal in [refusal for refusal in damaged if not refusal.startswith(used)][:MOST_REASONS]:
        intake.doubts.append(f"c'è anche un file che non è stato valutato: {refusal}")
    intake.refusals = intake.refusals[:MOST_REASONS] or ["la consegna non contiene file"]
    return intake


def _opened(
    entries: Sequence[Entry], assignment: Assignment, limits: Limits, intake: Intake
) -> Iterator[Entry]:
    """The entries, with those of each zip in its place."""
    for entry in entries:
        if not entry.name.lower().endswith(".zip") or entry.name in assignment.files:
            yield entry
            continue
        try:
            for inner in entries_of_zip(entry.content(limits.notebook_mb), limits):
                if inner.read:
                    yield replace(inner, parts=(*entry.parts, *inner.parts))
        except Refused as reason:
            intake.refusals.append(f"«{entry.name}» {reason}")


def _read_exchange_file(entry: Entry, limits: Limits, intake: Intake) -> None:
    content = intake.exchange[entry.name] = entry.content(limits.notebook_mb)
    try:
        if entry.name == TIMESTAMP_FILE and content.strip():
            intake.timestamp = parse_utc(content.decode().strip())
    except (ValueError, OverflowError):
        del intake.exchange[entry.name]
        raise Unreadable("non contiene una data") from None


def _online_text(entry: Entry, limits: Limits) -> str:
    page = entry.content(limits.notebook_mb).decode(errors="replace").rpartition("<body")[2]
    return " ".join(html.unescape(re.sub(r"^[^<]*>|<[^<>]*>", " ", page)).split())


def _as_notebook(entry: Entry, assignment: Assignment, limits: Limits) -> Repaired:
    """Repaired as the one notebook of the assignment that it is named for, or most resembles."""
    if entry.name in ONLINE_TEXT:
        raise Refused(f"è testo scritto sulla piattaforma: «{_online_text(entry, limits)[:150]}»")
    if entry.name.lower().endswith(ARCHIVES):
        raise Unreadable("è un archivio che non posso aprire: leggo solo gli zip, non annidati")
    try:
        cells = read_cells(content := entry.content(limits.notebook_mb))
    except Refused as reason:
        raise Unreadable(reason) if entry.is_notebook else reason from None
    readings, reasons = [], []
    for master in assignment.notebooks:
        try:
            readings.append(replace(repair(cells, master), python=python_version(content)))
        except Refused as reason:
            reasons.append(reason)
    if not readings:
        raise reasons[0]
    stem = entry.parts[-1].partition(".ipynb")[0]
    named = [r for r in readings if r.master.name == stem and not r.looks_foreign]
    return max(named or readings, key=lambda r: (r.likeness, stem.startswith(r.master.name)))


def _beside(notebook: Entry, others: Sequence[Entry], limits: Limits) -> dict[str, bytes]:
    """The modules and tables in the notebook's folder, as far as they fit."""
    folder, room, files = notebook.parts[:-1], limits.notebook_mb * MEGABYTE, {}
    for entry in sorted(others, key=lambda entry: entry.size):
        is_beside = entry.parts[: len(folder)] == folder and len(entry.name.encode()) < 255
        if is_beside and (room := room - entry.size) >= 0:
            with contextlib.suppress(Refused):
                files["/".join(entry.parts[len(folder) :])] = entry.content(limits.notebook_mb)
    return files


def _is_unused(
    entry: Entry, intake: Intake, assignment: Assignment, code: str, limits: Limits
) -> bool:
    name, folders = entry.parts[-1], [chosen.parts[:-1] for chosen in intake.chosen.values()]
    if entry.name in ONLINE_TEXT:
        with contextlib.suppress(Refused):
            return len(_online_text(entry, limits)) >= SHORTEST_ANSWER
    if any(f"/{entry.name}".endswith(f"/{given}") for given in assignment.files):
        return False
    is_of_the_course = any("exercises" in folder for folder in folders) and entry.parts[1:]
    if is_of_the_course and entry.parts[:-1] not in folders:
        return False
    imported = rf"\b(?:import|from) {re.escape(name.removesuffix('.py'))}\b"
    return name not in code and not re.search(imported, code)


def _choose(candidates: list[Candidate], intake: Intake, dates_decide: bool) -> Candidate:
    if len(candidates) > 1:
        alike = [pair for pair in candidates if not pair[1].looks_foreign] or candidates
        worked = [pair for pair in alike if pair[1].answered] or alike[:1]
        by_work: dict[str, Candidate] = {}
        for pair in sorted(worked, key=lambda pair: pair[0].modified or datetime.min, reverse=True):
            by_work.setdefault(pair[1].digest(), pair)
        if len(by_work) > 1:
            return _choose_version(list(by_work.values()), intake, dates_decide)
        candidates = list(by_work.values())
        if len(alike) > 1:
            intake.notes.append(
                f"scelto «{candidates[0][0].name}»: le altre copie sono vuote o uguali"
            )
            return candidates[0]
    entry = candidates[0][0]
    if len(entry.parts) > 1 or not entry.name.endswith(".ipynb"):
        intake.notes.append(f"notebook trovato in «{entry.name}»")
    return candidates[0]


def _choose_version(newest_first: list[Candidate], intake: Intake, dates_decide: bool) -> Candidate:
    names = listing(f"«{other.name}»" for other, _ in newest_first)
    entry, chosen = newest_first[0]
    newest, second = entry.modified, newest_first[1][0].modified
    is_fullest = all(
        chosen.answered >= other.answered and 2 * chosen.likeness > other.likeness
        for _, other in newest_first
    )
    if dates_decide and is_fullest and newest and second and newest - second >= CLEARLY_LATER:
        intake.notes.append(f"fra {names} è stato scelto il più recente, «{entry.name}»")
        return entry, chosen
    entry, chosen = max(newest_first, key=lambda pair: pair[1].answered)
    why = "le date non decidono" if dates_decide else "possono essere di persone diverse"
    intake.doubts.append(
        f"{names} contengono risposte diverse e {why}: i punti sono quelli di «{entry.name}»"
    )
    return entry, chosen
