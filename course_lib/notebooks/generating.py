"""Has nbgrader turn chosen solutions into the notebooks that students get."""

import logging
from collections.abc import Sequence
from pathlib import Path

from nbgrader.converters import GenerateAssignment, NbGraderException
from nbgrader.coursedir import CourseDirectory
from sqlalchemy.exc import DBAPIError
from traitlets.config import Config

from course_lib.errors import CourseError


class _GenerateChosen(GenerateAssignment):
    """nbgrader would also convert every stray copy of a notebook, and copy the files beside it."""

    chosen: set[tuple[str, ...]]
    failure: tuple[str, Exception] | None = None

    def init_notebooks(self) -> None:
        super().init_notebooks()
        self.assignments: dict[str, list[str]] = {
            folder: kept
            for folder, paths in self.assignments.items()
            if (kept := [path for path in paths if Path(path).parts[-2:] in self.chosen])
        }

    def init_assignment(self, assignment_id: str, student_id: str) -> None:
        pass

    def convert_single_notebook(self, notebook_filename: str) -> None:
        """nbgrader would log a traceback, and keep the error to itself."""
        try:
            super().convert_single_notebook(notebook_filename)
        except Exception as error:
            self.failure = self.failure or (Path(notebook_filename).parent.name, error)


def generate_into(scratch: str, chosen: Sequence[Path], config: Config, root: str) -> list[Path]:
    """The generated notebooks, in the order of `chosen`.

    Unless `config` turns `SaveCells` off, their assignments must be in the gradebook already.
    """
    settings = Config(config)
    settings.CourseDirectory = Config(config.CourseDirectory)
    settings.CourseDirectory.update(
        root=root, release_directory=scratch, assignment_id="*", notebook_id="*", student_id="*"
    )
    directory = CourseDirectory(config=settings)
    converter = _GenerateChosen(directory, config=settings)
    converter.log = logging.getLogger(__name__)
    converter.chosen = {path.parts[-2:] for path in chosen}
    try:
        converter.start()
    except NbGraderException as error:
        raise CourseError("nbgrader non riesce a generare gli esercizi: vedi sopra.") from error
    if converter.failure:
        raise _explained(*converter.failure)
    return [Path(directory.format_path(scratch, ".", p.parent.name), p.name) for p in chosen]


def _explained(name: str, failure: Exception) -> Exception:
    if isinstance(failure, CourseError | OSError | DBAPIError):
        return failure
    if "Cannot add or remove cells" in str(failure):
        return CourseError(
            f"In {name} sono state aggiunte o tolte celle di nbgrader. Dopo la prima correzione "
            "si possono cambiare solo il testo e i punti: rimettile com'erano."
        )
    return CourseError(f"nbgrader non riesce a generare {name}: {failure!r}")
