"""Which files of `questions/` students get: those that a public exercise needs, and no other."""

import ast
import re
from collections.abc import Iterable, Iterator
from importlib.util import resolve_name
from pathlib import Path

from course_lib.checks.catalogue import FOLDER, NoQuestions, source_of
from course_lib.errors import CourseError

# Read as text and loosely, so that a misspelling errs on the side of keeping the secret.
PRIVATE_MARK = re.compile(rb"^\W*privat[aeo]\s*(:[^=\n]*)?=(?!\s*False\b)", re.I | re.M)


def private_files(exercise: str, start: Path) -> list[Path]:
    """The exercise's own modules if it says `PRIVATE = True`; otherwise none."""
    try:
        return _if_private(source_of(exercise, start))
    except NoQuestions:
        return []


def public_files(exercises: Iterable[str], start: Path) -> dict[Path, Path]:
    """Each file to hand out, by its place in the students' copy."""
    files = {}
    for source in (source_of(name, start) for name in exercises):
        if _if_private(source):
            continue
        folder = source.parent
        secret = {path for other in folder.glob("ex*") for path in _if_private(other)}
        for path in _needed_by(source, folder):
            if path in secret:
                raise CourseError(
                    f"{FOLDER}/{source.name} usa {path.name}, che è di un esercizio privato: "
                    "sposta in un terzo file ciò che hanno in comune."
                )
            files[FOLDER / path.relative_to(folder)] = path
    return files


def _if_private(source: Path) -> list[Path]:
    modules = sorted(source.rglob("*.py")) if source.is_dir() else [source]
    return modules if any(PRIVATE_MARK.search(path.read_bytes()) for path in modules) else []


def _needed_by(source: Path, folder: Path) -> set[Path]:
    """The module, what it imports from `folder`, and the data files that any of those names."""
    data = [p for p in folder.rglob("*") if p.is_file() and p.suffix not in (".py", ".pyc")]
    needed: set[Path] = set()
    waiting = set(_files_of(f"{FOLDER}.{source.stem}", folder))
    while waiting:
        needed.add(path := waiting.pop())
        package = ".".join([FOLDER, *path.parent.relative_to(folder).parts])
        try:
            nodes = list(ast.walk(ast.parse(path.read_bytes())))
        except SyntaxError as error:
            raise CourseError(
                f"C'è un errore di sintassi in {path}, riga {error.lineno}."
            ) from None
        modules = (name for node in nodes for name in _imported_by(node, package))
        waiting |= {file for name in modules for file in _files_of(name, folder)} - needed
        named = {str(n.value).rpartition("/")[2] for n in nodes if isinstance(n, ast.Constant)}
        needed |= {file for file in data if file.name in named}
    return needed


def _imported_by(node: ast.AST, package: str) -> list[str]:
    if isinstance(node, ast.ImportFrom):
        module = resolve_name("." * node.level + (node.module or ""), package)
        return [f"{module}.{alias.name}" for alias in node.names]
    return [alias.name for alias in node.names] if isinstance(node, ast.Import) else []


def _files_of(dotted: str, folder: Path) -> Iterator[Path]:
    """What importing `dotted` runs: the module, and the packages above it."""
    top, *parts = dotted.split(".")
    for depth in range(len(parts) + 1 if top == FOLDER else 0):
        place = folder.joinpath(*parts[:depth])
        candidates = [place / "__init__.py", *([place.with_suffix(".py")] if depth else [])]
        yield from filter(Path.is_file, candidates)
