"""Where things are in a course folder."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from course_lib.errors import CourseError
from course_lib.installed import COURSE_FOLDER
from course_lib.notebooks.manifest import MANIFEST_FILE, Manifest, read_manifest

CONFIG_FILE = "nbgrader_config.py"
LAUNCHED_FROM = "CORSO_CARTELLA"
"""Set by `corso.py` to its own folder."""


@dataclass(frozen=True)
class Course:
    root: Path

    @classmethod
    def find(cls) -> "Course":
        """The course that holds the current folder or, failing that, the launcher's."""
        if any(Path.cwd().glob("source/*/*.ipynb")):  # nbgrader's defaults need no configuration
            return cls(Path.cwd())
        for folder in (Path.cwd(), *Path.cwd().parents, Path(os.environ.get(LAUNCHED_FROM, "."))):
            if (folder / CONFIG_FILE).is_file():
                return cls(folder)
        raise CourseError(f"Qui non c'è un corso: spostati nella cartella che ha {CONFIG_FILE}.")

    def own_or_installed(self, name: str) -> Path:
        """A course need not have its own manifest or questions."""
        return self.root / name if (self.root / name).exists() else COURSE_FOLDER / name

    def manifest(self) -> Manifest:
        return read_manifest(self.own_or_installed(MANIFEST_FILE))

    def unknown_in_manifest(self) -> list[str]:
        """The names in the course's own manifest that are no notebook's."""
        if not (self.root / MANIFEST_FILE).exists():
            return []
        read = (*self.lessons(), *self.root.glob("practice/*.ipynb"))
        return sorted(self.manifest().names - {*(p.stem for p in read), *self.solution_names()})

    def lessons(self) -> list[Path]:
        paths = {path.stem: path for path in self.root.glob("lessons/[0-9][0-9]_*.ipynb")}
        return [paths[name] for name in self.manifest().in_order(paths)]

    def solution(self, name: str) -> Path:
        return self.root / "solutions" / name / f"{name}.ipynb"

    def exercise(self, name: str) -> Path:
        return self.root / "exercises" / name / f"{name}.ipynb"

    def solution_names(self) -> list[str]:
        return self._folders_in("solutions")

    def exercise_names(self) -> list[str]:
        return self._folders_in("exercises")

    def _folders_in(self, folder: str) -> list[str]:
        notebooks = self.root.glob(f"{folder}/*/*.ipynb")
        return sorted(path.stem for path in notebooks if path.stem == path.parent.name)


def meant_by(text: str, names: Sequence[str], what: str = "L'esercizio") -> str:
    """The exercise or lesson that a user means by its name, its number or its path."""
    wanted = Path(text).name.removesuffix(".ipynb")
    if wanted in names:
        return wanted

    def spellings(name: str) -> tuple[str, ...]:
        number, _, title = name.casefold().partition("_")
        return name.casefold(), number, number.lstrip("0"), title

    found = [name for name in names if wanted and wanted.casefold() in spellings(name)]
    if len(found) != 1:
        problem = "può voler dire più cose" if found else "non esiste"
        raise CourseError(f"{what} «{text}» {problem}. Ci sono: {', '.join(found or names)}.")
    return found[0]
