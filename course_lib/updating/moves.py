"""The last step of an update: files that are already written are moved into place.

It uses only the standard library, and is copied beside its journal. `corso.py` runs that copy if it
finds a journal, so a course starts even when an update was killed with no engine in place.
"""

import hashlib
import json
import shutil
import sys
from pathlib import Path

WORK = ".aggiornamento"
JOURNAL, SCRIPT = "journal.json", "moves.py"


def state_of(path: Path) -> str:
    """A digest of a file or a folder; empty if there is none."""
    if not path.is_dir():
        return hashlib.sha256(path.read_bytes()).hexdigest() if path.exists() else ""
    inside = (p for p in sorted(path.iterdir()) if p.name not in ("__pycache__", ".DS_Store"))
    return hashlib.sha256(repr([(p.name, state_of(p)) for p in inside]).encode()).hexdigest()


def finish(root: Path) -> list[str]:
    """Make the moves that remain, and return the lines to show. It can be repeated at any point."""
    work = root / WORK
    journal = json.loads((work / JOURNAL).read_bytes())
    skipped: list[str] = []
    for number, (place, before, after) in enumerate(journal["moves"]):
        if place == journal["record"] and skipped:
            continue  # the next update must still see what is new
        if not _move(work / str(number), root / place, before, after):
            skipped.append(place)
    (work / JOURNAL).unlink()
    shutil.rmtree(work, ignore_errors=True)
    if skipped:
        changed = ", ".join(skipped)
        return [
            *journal["summary"],
            f"Nel frattempo hai cambiato {changed}: ripeti l'aggiornamento.",
        ]
    return list(journal["summary"])


def _move(staged: Path, target: Path, before: str, after: str) -> bool:
    """Return False, and leave `target`, if it has changed since it was read."""
    if after and not staged.exists():
        return True
    state = state_of(target)
    if state not in (before, after, ""):
        return False
    if not after:
        target.unlink(missing_ok=True)
    elif staged.is_dir() and state:
        _swap(staged, target)
    else:
        target.parent.mkdir(parents=True, exist_ok=True)
        staged.replace(target)
    return True


def _swap(staged: Path, target: Path) -> None:
    old = target.rename(staged.with_suffix(".old"))
    try:
        staged.rename(target)
    except BaseException:
        old.rename(target)
        raise


if __name__ == "__main__":
    try:
        print("Finisco l'aggiornamento che era stato interrotto.", file=sys.stderr)
        print(*finish(Path(__file__).parents[1]), sep="\n", file=sys.stderr)
    except OSError as error:
        print(f"Non ci riesco ({error}): chiudi ciò che usa quel file.", file=sys.stderr)
