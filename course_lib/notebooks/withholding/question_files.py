"""Which files of `questions/` students get: those that a public exercise needs, and no other."""

import ast
import re
from collections.abc import Iterable, Iterator
from importlib.util import resolve_name
from pathlib import Path

from course_lib.checks.catalogue import FOLDER, PREFIX, NoQuestions, source_of
from course_lib.errors import CourseError
from course_lib.italian import listing

# Read as text and loosely, so that a misspelling errs on the side of keeping the secret.
PRIVATE_MARK = re.compile(rb"^\W*privat[aeo]\s*(:[^=\n]*)?=(?!\s*False\b)", re.I | re.M)


def is_private(exercise: str, start: Path) -> bool:
    try:
        return _is_marked(source_of(exercise, start))
    except NoQuestions:
        return False


def private_exercises(course_root: Path) -> list[str]:
    sources = filter(_is_marked, _sources_in(course_root / FOLDER))
    return [source.stem.removeprefix(PREFIX) for source in sources]


def private_files(exercise: str, start: Path) -> list[Path]:
    """Those of a private exercise, with the helpers and data that no public one uses; else none."""
    if not is_private(exercise, start):
        return []
    source = source_of(exercise, start)
    public = (other for other in _sources_in(source.parent) if not _is_marked(other))
    own = _needed_by([source]) - _needed_by(public)
    return sorted({*_modules_of(source), *own})


def public_files(exercises: Iterable[str], start: Path) -> dict[Path, Path]:
    """Each file to hand out, by its place in the students' copy."""
    sources = [s for name in exercises if not _is_marked(s := source_of(name, start))]
    files: dict[Path, Path] = {}
    for folder in {source.parent for source in sources}:
        needed = _needed_by(source for source in sources if source.parent == folder)
        for private in filter(_is_marked, _sources_in(folder)):
            _require_apart(private, needed)
        files |= {FOLDER / path.relative_to(folder): path for path in needed}
    return files


def _require_apart(private: Path, handed_out: set[Path]) -> None:
    """A file goes out whole, so it may hold nothing that only a private exercise uses."""
    if shared := handed_out.intersection(_modules_of(private)):
        raise CourseError(
            f"Un esercizio pubblico usa {min(shared).name}, che è di un esercizio privato: "
            "sposta in un terzo file solo ciò che serve a entrambi."
        )
    needed = _needed_by([private])
    only_private = _names_used(needed - handed_out) - _names_used(handed_out)
    for path in sorted(needed & handed_out):
        if secrets := sorted(only_private & _names_defined(path)):
            raise CourseError(
                f"{path.name} arriverebbe agli studenti con {listing(secrets)}, che serve solo a "
                f"un esercizio privato: sposta quel codice in {private.name}."
            )


def _sources_in(folder: Path) -> list[Path]:
    found = (path for path in folder.glob(f"{PREFIX}[0-9]*") if path.stem.isidentifier())
    return sorted(path for path in found if path.suffix == ".py" or path.is_dir())


def _modules_of(source: Path) -> list[Path]:
    return sorted(source.rglob("*.py")) if source.is_dir() else [source]


def _is_marked(source: Path) -> bool:
    return any(PRIVATE_MARK.search(path.read_bytes()) for path in _modules_of(source))


def _needed_by(sources: Iterable[Path]) -> set[Path]:
    """The modules, what they import from their folder, and the data files that those name."""
    needed: set[Path] = set()
    for source in sources:
        folder = source.parent
        data = [p for p in folder.rglob("*") if p.is_file() and p.suffix not in (".py", ".pyc")]
        waiting = set(_files_run_by(f"{FOLDER}.{source.stem}", folder)) - needed
        while waiting:
            needed.add(path := waiting.pop())
            package = ".".join([FOLDER, *path.parent.relative_to(folder).parts])
            nodes = list(ast.walk(_parsed(path)))
            modules = (name for node in nodes for name in _imported_by(node, package))
            waiting |= {file for name in modules for file in _files_run_by(name, folder)} - needed
            named = {str(n.value).rpartition("/")[2] for n in nodes if isinstance(n, ast.Constant)}
            needed |= {file for file in data if file.name in named}
    return needed


def _parsed(path: Path) -> ast.Module:
    """Empty for a data file."""
    try:
        return ast.parse(path.read_bytes() if path.suffix == ".py" else "")
    except SyntaxError as error:
        raise CourseError(f"C'è un errore di sintassi in {path}, riga {error.lineno}.") from None


def _imported_by(node: ast.AST, package: str) -> list[str]:
    if isinstance(node, ast.ImportFrom):
        module = resolve_name("." * node.level + (node.module or ""), package)
        return [f"{module}.{alias.name}" for alias in node.names]
    return [alias.name for alias in node.names] if isinstance(node, ast.Import) else []


def _files_run_by(dotted: str, folder: Path) -> Iterator[Path]:
    """The module, and the packages above it."""
    top, *parts = dotted.split(".")
    for depth in range(len(parts) + 1 if top == FOLDER else 0):
        place = folder.joinpath(*parts[:depth])
        candidates = [place / "__init__.py", *([place.with_suffix(".py")] if depth else [])]
        yield from filter(Path.is_file, candidates)


def _names_used(paths: Iterable[Path]) -> set[str]:
    names = set()
    for node in (node for path in paths for node in ast.walk(_parsed(path))):
        match node:
            case ast.Name(id=n, ctx=ast.Load()) | ast.Attribute(attr=n) | ast.alias(name=n):
                names.add(n)
    return names


def _names_defined(path: Path) -> set[str]:
    names = set()
    for node in _parsed(path).body:
        match node:
            case ast.FunctionDef(name=n) | ast.ClassDef(name=n) | ast.Assign(targets=[ast.Name(n)]):
                names.add(n)
    return names
