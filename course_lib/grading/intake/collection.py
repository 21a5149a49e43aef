"""Who handed in what, from the names that platforms and teachers give to files."""

import contextlib
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from course_lib.errors import CourseError
from course_lib.grading.assignment import COPY_SUFFIX
from course_lib.grading.intake import canvas, moodle, teams
from course_lib.grading.intake.files import Entry, Refused, entries_of, entries_of_zip
from course_lib.grading.intake.submission import Person, Receipt, Submission, words_of
from course_lib.grading.limits import Limits
from course_lib.italian import listing

EXTENSIONS = re.compile(r"(\.ipynb.*|\.tar\.\w+|\.\w{1,5})?$", re.IGNORECASE)
COPY = re.compile(f"{COPY_SUFFIX}+$", re.IGNORECASE)
SPREADSHEETS = (".csv", ".xlsx", ".xls", ".ods")
ABOUT_THE_VERSION = re.compile(
    r"v?\d+|v|versione?|final[ei]?|def|definitiv[ao]|bozza|draft|copia|copy\d*|nuov[ao]|new|"
    r"vecchi[ao]|old|corrett[ao]|ultim[ao]|consegna|compito|es|esercizio|ipynb|txt|zip"
)
FEWEST_NAMELESS_REFUSED = 3


@dataclass(frozen=True)
class AssignmentNames:
    """What files and folders may be called after, other than their owner."""

    assignment: str
    notebooks: Sequence[str] = ()
    other_assignments: Sequence[str] = ()

    @property
    def own(self) -> set[str]:
        return {name.casefold() for name in (self.assignment, *self.notebooks)}


def collect(path: Path, names: AssignmentNames, limits: Limits, filed_in: Path) -> list[Submission]:
    """`filed_in` is nbgrader's own folder of submissions."""
    path = path.resolve()
    try:
        entries = entries_of(path, limits)
    except Refused as reason:
        raise CourseError(
            f"{path.name} {reason}. Serve una cartella, un file zip o un notebook."
        ) from None
    folder = path if path.is_dir() else path.parent
    in_place: list[Submission] = []
    if folder.is_relative_to(filed_in) and path.suffix.lower() != ".zip":
        entries = _under(folder.relative_to(filed_in).parts, entries)
        in_place, entries = _split_filed(entries, names)
    elif path.suffix.lower() != ".zip" and moodle.FOLDER.fullmatch(folder.name):
        entries = _under([folder.name], entries)
    elif [e.name for e in entries] == [path.name] and _stem(path.name).casefold() in names.own:
        return [_named_after_its_folder(folder, entries)]
    found = {s.label: s for s in [*in_place, *_by_owner(entries, names, limits)]}
    if not found:
        raise CourseError(f"In {path.name} non c'è nessuna consegna.")
    return sorted(found.values(), key=lambda submission: submission.label.casefold())


def filed_submission(student: str) -> Submission:
    return Submission(student, Receipt(Person(student), dates_decide=True), is_in_place=True)


def _under(parts: Sequence[str], entries: Sequence[Entry]) -> list[Entry]:
    return [replace(entry, parts=(*parts, *entry.parts)) for entry in entries]


def _split_filed(
    entries: Sequence[Entry], names: AssignmentNames
) -> tuple[list[Submission], list[Entry]]:
    students = {e.parts[0] for e in entries if e.parts[1:2] == (names.assignment,)}
    assignments = {names.assignment, *names.other_assignments}
    rest = [e for e in entries if e.read and not (e.parts[2:] and e.parts[1] in assignments)]
    return list(map(filed_submission, students)), rest


def _named_after_its_folder(folder: Path, entries: list[Entry]) -> Submission:
    doubt = f"il file non dice di chi è: il nome viene dalla sua cartella, «{folder.name}»"
    receipt = Receipt(Person(folder.name), is_unsure=True, doubts=[doubt])
    return Submission(folder.name, receipt, entries)


def _by_owner(entries: list[Entry], names: AssignmentNames, limits: Limits) -> list[Submission]:
    found, rest = moodle.submissions_in(list(_with_downloads_opened(entries, limits)))
    from_teams, rest = teams.submissions_in(rest)
    if found or from_teams:  # the folders that only wrapped them are nobody's
        rest = [entry for entry in rest if entry.read]
    rest = _unwrapped(rest, names)
    from_canvas, rest = canvas.submissions_in(rest, names.own)
    return [*found, *from_teams, *from_canvas, *_by_name(rest, names)]


def _with_downloads_opened(entries: Sequence[Entry], limits: Limits) -> Iterator[Entry]:
    """A platform's zip may lie in the folder, in place of its contents."""
    for entry in entries:
        inner: list[Entry] = []
        is_someones = any(map(moodle.FOLDER.fullmatch, entry.parts))
        if entry.name.lower().endswith(".zip") and len(entry.parts) <= 2 and not is_someones:
            with contextlib.suppress(Refused):
                inner = entries_of_zip(entry.content(limits.archive_mb), limits)
        yield from inner if inner and _is_a_download(inner) else [entry]


def _is_a_download(entries: Sequence[Entry]) -> bool:
    if moodle.submissions_in(entries)[0] or teams.submissions_in(entries)[0]:
        return True
    return len(canvas.submissions_in(entries, set())[0]) > 1


def _stem(file: str) -> str:
    return COPY.sub("", EXTENSIONS.sub("", file, count=1)) or file


def _unwrapped(entries: list[Entry], names: AssignmentNames) -> list[Entry]:
    """Step inside a folder that holds the whole class, as zipping that folder produces."""
    entries = [e for e in entries if e.parts[1:] or not e.name.lower().endswith(SPREADSHEETS)]
    if len({entry.parts[0] for entry in entries}) != 1:
        return entries
    inside = [replace(entry, parts=entry.parts[1:]) for entry in entries if entry.parts[1:]]
    children = {entry.parts[0].casefold() for entry in inside}
    stems = [_stem(child) for child in children]
    other_notebooks = sum(f"{stem}.ipynb" in children for stem in {*stems} - names.own)
    most_copies = max(map(stems.count, names.own))
    is_one_persons = 0 < most_copies < FEWEST_NAMELESS_REFUSED and other_notebooks < 2
    is_one_file = len(inside) <= 1 and all(len(entry.parts) == 1 for entry in inside)
    return entries if is_one_persons or is_one_file else _unwrapped(inside, names)


def _by_name(entries: Sequence[Entry], names: AssignmentNames) -> list[Submission]:
    """A folder or a file for each student."""
    folders: dict[str, list[Entry]] = defaultdict(list)
    loose: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        if entry.read and not entry.parts[1:]:
            loose[_stem(entry.name)].append(entry)
        else:
            folders[entry.parts[0]] += [replace(entry, parts=entry.parts[1:])] if entry.read else []
    folders = _of_this_assignment(folders, names)
    most = max(len(names.notebooks), 1)
    ordinary = sum(sum(e.is_notebook for e in files) <= most for files in folders.values())
    are_people = 2 * ordinary >= len(folders) > 1
    found = {}
    for name, files in folders.items():
        files = teams.last_version(files)
        dates_decide = are_people and _differ_only_by_version(files, name, names)
        found[name] = Submission(name, Receipt(Person(name), dates_decide=dates_decide), files)
    _refuse_nameless(loose, names)
    for stem, files in loose.items():
        for submission in _loose_files(stem, files, names):
            if earlier := found.get(submission.label):
                submission.entries += earlier.entries
            found[submission.label] = submission
    return list(found.values())


def _of_this_assignment(
    folders: dict[str, list[Entry]], names: AssignmentNames
) -> dict[str, list[Entry]]:
    """In nbgrader's layout, STUDENT/ASSIGNMENT/, the other assignments are left out."""

    def inside(files: list[Entry], assignments: Sequence[str]) -> list[Entry]:
        return [
            replace(e, parts=e.parts[1:])
            for e in files
            if e.parts[1:] and e.parts[0] in assignments
        ]

    own = {student: inside(files, [names.assignment]) for student, files in folders.items()}
    return {
        student: own[student] or files
        for student, files in folders.items()
        if own[student]
        or not any(own.values())
        or not 0 < len(files) == len(inside(files, names.other_assignments))
    }


def _differ_only_by_version(files: Sequence[Entry], owner: str, names: AssignmentNames) -> bool:
    """As `bozza.ipynb` and `finale.ipynb` do, and `Rossi.ipynb` and `Verdi.ipynb` do not."""
    known = set(words_of(" ".join([owner, *names.own])))

    def telling_words(entry: Entry) -> frozenset[str]:
        words = (word for word in words_of(entry.name) if word not in known)
        return frozenset(
            w for w in words if len(w) > 3 and w.isdigit() or not ABOUT_THE_VERSION.fullmatch(w)
        )

    is_one_archive = len(files) == 1
    notebooks = [entry for entry in files if entry.is_notebook or entry.name.endswith(".zip")]
    return is_one_archive or len(set(map(telling_words, notebooks))) <= 1


def _refuse_nameless(loose: dict[str, list[Entry]], names: AssignmentNames) -> None:
    nameless = [files for stem, files in loose.items() if stem.casefold() in names.own]
    if (
        len(nameless) == len(loose)
        and max(map(len, nameless), default=0) >= FEWEST_NAMELESS_REFUSED
    ):
        raise CourseError(
            f"I file si chiamano «{nameless[0][0].name}», «{nameless[0][1].name}» e così via, "
            "come quando vengono da Google Classroom: non dicono di chi sono. Dai a ogni file il "
            "nome del suo studente, oppure mettilo in una cartella con quel nome."
        )


def _loose_files(stem: str, files: list[Entry], names: AssignmentNames) -> Iterator[Submission]:
    """`anna.ipynb` and `anna (1).ipynb` may be two versions, or two people."""
    name, _, rest = stem.rpartition(" - ")  # Classroom's "Student - file"
    name = name if name and rest.casefold() in names.own else stem
    notebooks, is_nameless = [e for e in files if e.is_notebook], stem.casefold() in names.own
    if not is_nameless and (len(notebooks) < 2 or _are_identical(notebooks)):
        yield Submission(name, Receipt(Person(name)), files)
        return
    labels = {EXTENSIONS.sub("", entry.name, count=1) for entry in files}
    for label in labels:
        doubt = (
            "il nome del file non dice di chi è: rinominalo"
            if is_nameless
            else f"{listing(sorted(f'«{other}»' for other in labels))} possono essere due versioni "
            "o due persone: rinomina i file, oppure togli quello che non vale"
        )
        own = [entry for entry in files if EXTENSIONS.sub("", entry.name, count=1) == label]
        receipt = Receipt(Person(name), is_unsure=True, doubts=[doubt])
        yield Submission(
            label, receipt if len(labels) > 1 or is_nameless else Receipt(Person(name)), own
        )


def _are_identical(files: Sequence[Entry]) -> bool:
    try:
        return len({entry.content(Limits.notebook_mb) for entry in files}) == 1
    except Refused:
        return False
