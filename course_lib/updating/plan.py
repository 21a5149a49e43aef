"""What an update will write and remove. Nothing is changed here."""

import itertools
import json
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date
from pathlib import PurePosixPath

from course_lib.notebooks.edition import RECORD, Edition, Files, as_record, digest
from course_lib.notebooks.given_lines import marks_of
from course_lib.notebooks.reading import parse_or_none
from course_lib.updating.copies import Copy
from course_lib.updating.history import History, known_as_given
from course_lib.updating.merging import Carried, carry_over
from course_lib.updating.verdicts import bear_on_checks, clear_verdicts, has_other_code

BACKUPS = ".prima_dell_aggiornamento"
"""Hidden, so that grading ignores it when a student hands in the whole folder."""
RENAMABLE = ("lessons/", "practice/")


@dataclass
class Plan:
    """Every list holds places in the course."""

    before: dict[str, bytes] = field(default_factory=dict)
    """What was read in each place that is to change."""
    copies: dict[str, bytes] = field(default_factory=dict)
    """Of the student's files, to be in place before anything else."""
    writes: dict[str, bytes] = field(default_factory=dict)
    removals: list[str] = field(default_factory=list)
    record: bytes = b""

    merged: list[str] = field(default_factory=list)
    carried: list[str] = field(default_factory=list)
    """Where something that the student had written now is."""
    with_notes: list[str] = field(default_factory=list)
    to_run_again: list[str] = field(default_factory=list)
    set_aside: dict[str, str] = field(default_factory=dict)
    edited: list[str] = field(default_factory=list)
    """Changed by the owner, whose changes stay."""
    withdrawn: list[str] = field(default_factory=list)
    """No longer in the course, and left because the owner has changed them."""
    left_behind: list[str] = field(default_factory=list)
    """The student's copies of notebooks that have changed."""


def make_plan(target: Copy, files: Files, edition: Edition) -> Plan:
    """For bringing `files`, which `edition` describes, into `target`."""
    plan, history = Plan(), History.of(target)
    was, now = history.latest.files, edition.files
    changed = {place for place in {*was, *now} if was.get(place) != now.get(place)}
    for place, new in files.items():
        if not (path := target.path / place).is_file():
            plan.writes[place] = new
        elif digest(old := path.read_bytes()) != digest(new):
            plan.before[place] = old
            _plan_file(plan, history, target, place, new, changed)
    # Where case does not count, a file renamed by case alone is the one just written.
    spelt = {place.casefold(): target.path / place for place in files}
    for place in sorted(history.places - files.keys()):
        path, twin = target.path / place, spelt.get(place.casefold())
        if path.is_file() and not (twin and twin.exists() and twin.samefile(path)):
            plan.before[place] = path.read_bytes()
            if renamed := _new_name(place, history, edition, plan):
                _plan_renaming(plan, history, place, renamed)
            else:
                _plan_removal(plan, history, target, place, is_news=place in was)
    plan.left_behind = _copies_of_changed(target, files, plan, history)
    earlier = (older.without(edition) for older in history.received)
    record = as_record([edition, *(older for older in earlier if older.files)])
    plan.record = record if record != target.content(RECORD) else b""
    return plan


def _plan_file(
    plan: Plan, history: History, target: Copy, place: str, new: bytes, changed: set[str]
) -> None:
    if history.is_untouched(place, plan.before[place]):
        plan.writes[place] = new
    elif not (place.endswith(".ipynb") or place in changed):
        plan.edited.append(place)
    elif not (place.endswith(".ipynb") and _plan_merge(plan, history, place, new, changed)):
        _set_aside(plan, target, place)
        plan.writes[place] = new


def _plan_merge(plan: Plan, history: History, place: str, new: bytes, changed: set[str]) -> bool:
    """Return False if what is there is damaged, or is no version of that notebook."""
    old = plan.before[place]
    if not ((own := parse_or_none(old)) and (theirs := parse_or_none(new))):
        return False
    given = history.cells_given(place, own) | known_as_given(own, theirs)
    latest = {cell.id: marks_of(cell.source) for cell in theirs.cells}
    if not (given or any(cell.id in latest for cell in own.cells)):
        return False
    is_worked = not history.is_as_given(place, old)
    plan.edited += [place] if is_worked else []
    is_stale = has_other_code(given, theirs) or bear_on_checks(changed, place)
    if place.startswith("exercises/") and is_stale and clear_verdicts(own):
        plan.to_run_again.append(place)
    elif given == latest and place not in changed and latest.keys() <= {c.id for c in own.cells}:
        return True
    carried = carry_over(own, given, theirs)
    if carried.notebook != parse_or_none(old):
        plan.writes[place] = new
        plan.merged.append(place)
        _plan_carried(plan, carried, place, place, is_worked)
    return True


def _new_name(place: str, history: History, edition: Edition, plan: Plan) -> str:
    """Of a lesson that the student has written in. An exercise under another name is another."""
    if not place.startswith(RENAMABLE) or history.is_as_given(place, plan.before[place]):
        return ""
    cells = history.latest.cells.get(place, {}).items()
    arrived = (p for p in edition.cells if p.startswith(RENAMABLE) and p not in history.places)
    free = (p for p in arrived if p in plan.writes and p not in (*plan.before, *plan.carried))
    return next((p for p in free if _has_most_of(cells, edition.cells[p].items())), "")


def _plan_renaming(plan: Plan, history: History, former: str, place: str) -> None:
    own, theirs = parse_or_none(plan.before[former]), parse_or_none(plan.writes[place])
    if own and theirs:
        carried = carry_over(own, history.cells_given(former, own), theirs)
        _plan_carried(plan, carried, former, place, is_worked=True)
        plan.removals.append(former)
    else:
        plan.withdrawn.append(former)


def _plan_carried(plan: Plan, carried: Carried, former: str, place: str, is_worked: bool) -> None:
    """The merged notebook takes the place of the teacher's, and the old one is backed up."""
    if carried.notebook != parse_or_none(plan.writes[place]):
        text = json.dumps(carried.notebook, indent=1, sort_keys=True, ensure_ascii=False) + "\n"
        plan.writes[place] = text.encode(errors="backslashreplace")
    old = plan.before[former]
    name = f"{former.removesuffix('.ipynb')}.{digest(old)[:6]}.ipynb"
    plan.copies[f"{BACKUPS}/{date.today()}/{name}"] = old
    plan.carried += [place] if is_worked else []
    plan.with_notes += [place] if carried.added_notes else []


def _plan_removal(plan: Plan, history: History, target: Copy, place: str, is_news: bool) -> None:
    if history.is_as_given(place, plan.before[place]):
        plan.removals.append(place)
    elif is_news and place.startswith(("course_lib/", "questions/")):  # it could be imported
        _set_aside(plan, target, place)
        plan.removals.append(place)
    elif is_news:
        plan.withdrawn.append(place)


def _set_aside(plan: Plan, target: Copy, place: str) -> None:
    path, old = PurePosixPath(place), plan.before[place]
    word = "risposte" if path.suffix == ".ipynb" else "tuo"
    names = (str(path.with_stem(f"{path.stem}.{word}-{n}")) for n in itertools.count(1))
    taken = (target.path / name for name in names)
    free = next(p for p in taken if not p.exists() or p.read_bytes() == old)
    plan.set_aside[place] = free.relative_to(target.path).as_posix()
    plan.copies[plan.set_aside[place]] = old


def _copies_of_changed(target: Copy, files: Files, plan: Plan, history: History) -> list[str]:
    """Known by their cells' ids, since they may have any name."""
    versions = [history.latest.cells.get(place, {}).keys() for place in plan.writes]
    own = sorted(target.files.keys() - files.keys() - history.places)
    notebooks = {p: parse_or_none(target.content(p)) for p in own if p.endswith(".ipynb")}
    return [
        place
        for place, notebook in notebooks.items()
        if notebook and ".risposte-" not in place
        if any(_has_most_of(ids, [cell.id for cell in notebook.cells]) for ids in versions)
    ]


def _has_most_of(cells: Collection[object], others: Collection[object]) -> bool:
    return 2 * len({*cells} & {*others}) > len(cells)
