"""Copies of the gradebook and of the seed, and the check that neither has been lost."""

import filecmp
import hashlib
import secrets
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from course_lib.errors import CourseError
from course_lib.grading.result_files import MARKS_CSV, RESULTS_FOLDER

BACKUPS = "copie_di_sicurezza"
SEED_FILE = "seme_privato.txt"
MOST_KEPT = 20
FROM_THE_SEED = "i casi nascosti e le varianti dei quiz"


def private_seed(root: Path) -> int:
    """Made on first use. Any text in the file will do."""
    path = root / SEED_FILE
    if not _text_of(path):
        path.touch(mode=0o600)
        path.write_text(f"{secrets.token_hex(16)}\n", encoding="ascii")
    return int.from_bytes(hashlib.sha256(_text_of(path)).digest()[:16])


def _text_of(path: Path) -> bytes:
    return path.read_bytes().strip() if path.exists() else b""


def _has_our_tables(gradebook: Path) -> bool:
    with closing(sqlite3.connect(gradebook)) as db:
        return bool(
            db.execute("select 1 from sqlite_master where name = 'corso_result'").fetchone()
        )


class Backups:
    """Only a gradebook in a SQLite file is copied: a database server has backups of its own."""

    def __init__(self, root: Path, db_url: str) -> None:
        self._root, self._seed = root, root / SEED_FILE
        is_file = db_url.startswith("sqlite:///")
        self._gradebook = root / db_url.removeprefix("sqlite:///") if is_file else None

    def _copies(self, name: str) -> list[Path]:
        """The newest first."""
        return sorted((self._root / BACKUPS).glob(f"20*/{name}"), reverse=True)

    def require_nothing_lost(self) -> list[str]:
        """Gives what the teacher should know, if the run may go on."""
        return self._require_seed(self._was_graded())

    def kept_seed(self) -> tuple[int, list[str]]:
        """The seed, backed up, for a use that needs no gradebook; and what the teacher should know.

        The gradebook is read only to tell a lost seed from one that was never made.
        """
        warnings = self._require_seed(not _text_of(self._seed) and self._was_graded())
        seed = private_seed(self._root)
        if warnings or not self._copies(SEED_FILE):
            self._save(gradebook=None)
        return seed, warnings

    def _was_graded(self) -> bool:
        return self._gradebook is not None and self._require_gradebook(self._gradebook)

    def _require_seed(self, was_graded: bool) -> list[str]:
        copy = next(iter(self._copies(SEED_FILE)), None)
        seed, before = _text_of(self._seed), _text_of(copy) if copy else b""
        is_cut = seed != before and before.startswith(seed.rstrip(b"\0"))
        if is_cut or (was_graded and not seed):
            state = (
                "non c'è più" if not self._seed.exists() else "è troncato" if seed else "è vuoto"
            )
            raise CourseError(
                f"{SEED_FILE} {state}, e con un altro seme cambierebbero {FROM_THE_SEED}. "
                f"{self._how_to_restore(copy, self._seed)} "
                "Per usarne uno nuovo, scrivi in quel file una riga di testo a caso."
            )
        if copy and seed != before:
            return [f"{SEED_FILE} è cambiato, e con lui {FROM_THE_SEED}. Quello di prima è {copy}."]
        return []

    def _require_gradebook(self, path: Path) -> bool:
        """Whether it holds marks that came from hidden cases."""
        copy = next(iter(self._copies(path.name)), None)
        was_used = copy or any(self._root.glob(f"{RESULTS_FOLDER}/*/{MARKS_CSV}"))
        try:
            with closing(sqlite3.connect(f"{path.as_uri()}?mode=rw", uri=True)) as db:
                is_sound = db.execute("pragma quick_check").fetchone() == ("ok",)
                names = {name for (name,) in db.execute("select name from sqlite_master")}
                if is_sound and "corso_result" in names:
                    hidden = """select 1 from source_cell, submitted_notebook
                        where source like '%check_hidden%'
                        and source_cell.notebook_id = submitted_notebook.notebook_id"""
                    return db.execute(hidden).fetchone() is not None
            if is_sound and copy and names and not _has_our_tables(copy):  # plain nbgrader's so far
                return False
            problem = "è vuoto, o è stato rifatto da capo" if is_sound else "è danneggiato"
        except sqlite3.DatabaseError as error:
            if path.exists() and isinstance(error, sqlite3.OperationalError):
                raise
            problem = "è danneggiato" if path.exists() else "non c'è più"
        if was_used or "danneggiato" in problem:
            raise CourseError(
                f"{path.name} {problem}: mi fermo senza toccare i risultati. "
                f"{self._how_to_restore(copy, path)} Per ricominciare da zero, senza i voti dati "
                f"a mano, sposta altrove {path.name}, {BACKUPS}/ e {RESULTS_FOLDER}/."
            )
        return False

    def _how_to_restore(self, copy: Path | None, original: Path) -> str:
        if copy is None:
            return "Non ne ho una copia di sicurezza: se ne hai una tu, rimettila al suo posto."
        when = datetime.fromtimestamp(copy.stat().st_mtime)
        return (
            f"L'ultima copia di sicurezza è del {when:%d/%m/%Y} alle {when:%H:%M}: per riprendere "
            f"da lì copia {copy} al posto di {original}."
        )

    def save(self) -> None:
        """Unless the newest copy is the same."""
        self._save(self._gradebook)

    def _save(self, gradebook: Path | None) -> None:
        folder = self._root / BACKUPS
        partial = folder / ".parziale"
        shutil.rmtree(partial, ignore_errors=True)
        partial.mkdir(parents=True, mode=0o700)
        if gradebook and gradebook.exists():
            with (
                closing(sqlite3.connect(gradebook)) as db,
                closing(sqlite3.connect(partial / gradebook.name)) as copy,
            ):
                db.backup(copy)
        if _text_of(self._seed):
            shutil.copyfile(self._seed, partial / SEED_FILE)
        names, kept = [path.name for path in partial.iterdir()], sorted(folder.glob("20*"))
        if not names or (kept and filecmp.cmpfiles(partial, kept[-1], names, False)[0] == names):
            shutil.rmtree(partial)
            return
        partial.rename(folder / f"{datetime.now(UTC):%Y-%m-%d_%H.%M.%S.%f}")
        for old in kept[: 1 - MOST_KEPT]:
            shutil.rmtree(old)
