"""What a student's code may reach: the system, Python, its libraries and the course's data."""

import re
import site
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import course_lib

SYSTEM = """/usr /bin /lib /lib64 /dev/zero /dev/random /dev/urandom
    /etc/ld.so.cache /etc/alternatives /etc/fonts /etc/localtime /etc/mime.types /etc/os-release
    /etc/ssl/openssl.cnf /proc/cpuinfo /proc/meminfo /proc/stat /sys/devices/system/cpu
    /sys/fs/cgroup /System/Library /Library/Fonts /opt/homebrew/Cellar /opt/homebrew/lib"""
OF_PYTHON = ("bin", "lib", "lib64", "share", "ssl", "pyvenv.cfg", "Python", "Resources")
WITHHELD = ("course_lib.trees", "course_lib.display")
"""They know the answers to the course's exercises."""

IMPORT = re.compile(r'(?:^|"|\\n)\s*(?:from ([\w.]+) import|import ([\w.]+))', re.MULTILINE)


def _text(notebooks: Iterable[Path]) -> str:
    return "\n".join(path.read_text("utf-8", "replace") for path in notebooks)


def _uses_the_checks(text: str) -> bool:
    return "course_lib" in text and bool(re.search(r"\bExercise\(", text))


def modules_imported(notebooks: Iterable[Path]) -> set[str]:
    """The libraries that the teacher's notebooks import. Read as text, to be known at once."""
    text = _text(notebooks := list(notebooks))
    local = {path.stem for notebook in notebooks for path in notebook.parent.iterdir()}
    withheld = WITHHELD if _uses_the_checks(text) else ()
    names = {"".join(match) for match in IMPORT.findall(text)}
    names |= {"numpy.testing"} if "assert" in text else set()  # watched for tampering
    return {n for n in names if n.partition(".")[0] not in local and not n.startswith(withheld)}


def readable_paths(notebooks: Sequence[Path], private: Iterable[Path]) -> list[str]:
    """The `private` folders stay closed even where they lie inside an open one."""
    package = Path(course_lib.__file__).parent.resolve()
    roots = [Path(prefix, part) for prefix in (sys.prefix, sys.base_prefix) for part in OF_PYTHON]
    roots += map(Path, SYSTEM.split())
    if site.ENABLE_USER_SITE:
        roots.append(Path(site.getusersitepackages()))
    closed = [package, *(folder.resolve() for folder in (*private, Path.home()))]
    parts = ["datasets", "italian.py"]
    parts += [] if _uses_the_checks(_text(notebooks)) else ["trees", "display"]
    found = {
        path for root in roots if root.exists() for path in _without_closed(root.resolve(), closed)
    }
    return sorted(map(str, [*found, *(package / part for part in parts)]))


def _without_closed(path: Path, closed: Sequence[Path]) -> Iterator[Path]:
    if path in closed:
        return
    if not any(folder.is_relative_to(path) for folder in closed):
        yield path
        return
    for child in path.iterdir():
        if not child.is_symlink():
            yield from _without_closed(child, closed)


def writable_paths(notebooks: Sequence[Path]) -> list[str]:
    """Shared memory is the whole machine's, so it opens only for an assignment on processes."""
    uses_processes = re.search(r"\bmultiprocessing\b|ProcessPoolExecutor", _text(notebooks))
    return ["/dev/null", *(["/dev/shm"] if uses_processes else [])]
