"""An assignment as the course's own nbgrader settings generate it."""

import hashlib
import json
import re
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from nbgrader import api
from nbgrader.converters import Autograde
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import ClearHiddenTests, Execute, IgnorePattern
from nbgrader.utils import find_all_files
from sqlalchemy import Connection, NullPool, create_engine, inspect
from traitlets.config import Config

from course_lib.checks.catalogue import EXERCISE_NAMED, exercise_asked_by, questions_of, source_of
from course_lib.checks.question import Question
from course_lib.errors import CourseError
from course_lib.grading.limits import CHECK_SECONDS
from course_lib.grading.master import Master, MasterCell, Test, read_test
from course_lib.italian import listing
from course_lib.notebooks.generating import generate_into
from course_lib.notebooks.withholding.leaks import safe_companions

COPY_SUFFIX = r"(?: ?\(\d{1,3}\)| - copia| - copy| copia| copy|-Copy\d+)"
NO_TIMEOUT = 3600


@dataclass(frozen=True, eq=False)
class Assignment:
    name: str
    notebooks: tuple[Master, ...]
    files: dict[str, bytes]
    """The data and modules that come with the notebooks."""
    students_own: frozenset[str]
    """Those of `files` that students are meant to change, and hand in."""
    cell_seconds: float
    harmless_stderr: str
    strays: tuple[str, ...]
    """Notebooks in its folder that are no part of it."""
    questions_folders: frozenset[Path]

    @property
    def has_checks(self) -> bool:
        return any(master.exercise for master in self.notebooks)

    @property
    def maximum(self) -> float:
        return sum(cell.points for master in self.notebooks for cell in master.marked_with)

    @cached_property
    def digest(self) -> str:
        cells = [
            (cell.kind, cell.source, cell.solution, cell.nbgrader, cell.is_skipped)
            for master in self.notebooks
            for cell in master.cells
        ]
        settings = sorted(self.students_own), self.harmless_stderr
        return digest_of_files(self.files, prefix=json.dumps([cells, settings]))


def digest_of_files(files: Mapping[str, bytes], prefix: str = "") -> str:
    hashed = hashlib.sha256(prefix.encode())
    for name, content in sorted(files.items()):
        hashed.update(name.encode() + content)
    return hashed.hexdigest()


def source_folder(directory: CourseDirectory, name: str) -> Path:
    return Path(directory.format_path(directory.source_directory, ".", name))


def assignment_names(directory: CourseDirectory) -> list[str]:
    folder = source_folder(directory, "*").parent
    return sorted({path.parent.name for path in folder.glob("*/*.ipynb")})


def source_notebooks(folder: Path) -> list[Path]:
    """Without the copies and the untitled notebooks that JupyterLab leaves about."""
    paths = sorted(folder.glob("[!.]*.ipynb"))
    main = folder / f"{folder.name}.ipynb"
    exercise = _exercise_in(main) if main in paths else None

    def is_stray(path: Path) -> bool:
        original = path.with_stem(re.sub(f"{COPY_SUFFIX}+$", "", path.stem) or "_")
        is_copy = original != path and original in paths
        repeats_the_exercise = exercise and path != main and _exercise_in(path) == exercise
        return bool(is_copy or repeats_the_exercise or re.fullmatch(r"Untitled\d*", path.stem))

    return [path for path in paths if not is_stray(path)] or paths


def _exercise_in(path: Path) -> str | None:
    named = EXERCISE_NAMED.search(path.read_text("utf-8", "replace").replace('\\"', '"'))
    return named and named[1]


def open_gradebook(directory: CourseDirectory) -> api.Gradebook:
    with create_engine(directory.db_url, poolclass=NullPool).begin() as db:
        if not inspect(db).get_table_names():
            _record_schema_version(db)
    return api.Gradebook(directory.db_url, directory.course_id)


def _record_schema_version(db: Connection) -> None:
    """For an empty database nbgrader would start `alembic`: two seconds, if it is on the PATH."""
    from alembic.migration import MigrationContext
    from alembic.script import ScriptDirectory

    migrations = ScriptDirectory(str(Path(api.__file__).with_name("alembic")))
    MigrationContext.configure(db).stamp(migrations, "head")


def load_assignment(directory: CourseDirectory, gradebook: api.Gradebook, name: str) -> Assignment:
    """Have nbgrader generate the assignment, which also brings the gradebook up to date with it."""
    config, source = directory.config, source_folder(directory, name)
    chosen = source_notebooks(source)
    gradebook.update_or_create_assignment(name)
    with tempfile.TemporaryDirectory() as scratch:
        released = generate_into(scratch, chosen, config, directory.root)
        _forget_other_notebooks(gradebook, name, {path.stem for path in chosen})
        notebooks = tuple(
            _master(generated, path, gradebook.find_notebook(path.stem, name), config)
            for generated, path in zip(released, chosen, strict=True)
        )
    has_checks = any(master.exercise for master in notebooks)
    paths = set(map(Path, find_all_files(str(source), [*directory.ignore, "*.ipynb"])))
    paths &= set(safe_companions(chosen[0])) if has_checks and paths else paths
    files = {path.relative_to(source).as_posix(): path.read_bytes() for path in sorted(paths)}
    is_timeout_set = "timeout" in config.Execute or "timeout" in config.ExecutePreprocessor
    timeout = Execute(config=config).timeout if is_timeout_set or not has_checks else CHECK_SECONDS
    ignoring = IgnorePattern(config=config)
    return Assignment(
        name,
        notebooks,
        files,
        frozenset(Autograde(directory, config=config).exclude_overwriting.get(name, ())),
        timeout if timeout and timeout > 0 else NO_TIMEOUT,
        ignoring.pattern if ignoring.enabled else "",
        tuple(path.name for path in sorted(source.glob("[!.]*.ipynb")) if path not in chosen),
        frozenset(source_of(m.exercise, source).parent for m in notebooks if m.exercise),
    )


def _forget_other_notebooks(gradebook: api.Gradebook, name: str, kept: set[str]) -> None:
    """Unless they hold something of the teacher's: those stay, and are left out of the marks."""
    for notebook in list(gradebook.find_assignment(name).notebooks):
        if notebook.name not in kept and not any(
            any(g.manual_score is not None or g.extra_credit for g in submitted.grades)
            or any(comment.manual_comment for comment in submitted.comments)
            for submitted in notebook.submissions
        ):
            gradebook.remove_notebook(notebook.name, name)


def _master(released: Path, source: Path, recorded: Any, config: Config) -> Master:
    notebook = json.loads(released.read_bytes())
    if notebook["metadata"].get("kernelspec", {}).get("language", "python").lower() != "python":
        raise CourseError(f"{source.name} non è un notebook Python: correggilo con nbgrader.")
    solutions = {
        grading["grade_id"]: "".join(cell["source"])
        for cell in json.loads(source.read_bytes()).get("cells", ())
        if (grading := cell["metadata"].get("nbgrader", {})).get("solution")
    }
    complete = {cell.name: cell.source for cell in recorded.source_cells}
    skipping = config.Execute.get("skip_cells_with_tag", "skip-execution")

    def master_cell(position: int, cell: dict[str, Any]) -> MasterCell:
        grading, text = cell["metadata"].get("nbgrader", {}), "".join(cell["source"])
        full = complete.get(grading.get("grade_id"), text)
        return MasterCell(
            cell.get("id", f"cella-{position}"),
            cell["cell_type"],
            text,
            full,
            solutions.get(grading.get("grade_id"), full),
            grading,
            skipping in cell["metadata"].get("tags", ()),
        )

    cells = tuple(master_cell(*pair) for pair in enumerate(notebook["cells"]))
    exercise = exercise_asked_by(cell.source for cell in cells if cell.kind == "code")
    marks = ClearHiddenTests(config=config)
    delimiters = marks.begin_test_delimeter, marks.end_test_delimeter
    tests = {
        c.grade_id: read_test(c.source, bool(exercise), *delimiters) for c in cells if c.is_test
    }
    questions = _questions_asked(exercise, source.parent, tests) if exercise else {}
    return Master(released.stem, cells, tests, notebook["metadata"], exercise, questions)


def _questions_asked(exercise: str, folder: Path, tests: dict[str, Test]) -> dict[str, Question]:
    known = questions_of(exercise, folder)
    for grade_id, test in tests.items():
        if unknown := [name for name in test.visible + test.hidden if name not in known]:
            raise CourseError(
                f"{grade_id} controlla «{unknown[0]}», ma {exercise} ha solo {listing(known)}."
            )
    return known
