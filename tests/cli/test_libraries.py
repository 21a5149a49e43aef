"""What the launcher leaves out is imported only where it has been asked for."""

import ast
import json
import sys
import tomllib
from importlib import metadata

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from course_lib.errors import CourseError
from course_lib.notebooks import libraries
from tests.support import ROOT

SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
LATER = SETTINGS["tool"]["corso"]["on-first-use"]
USERS = {
    "site": "course_lib/site/",
    "slides": "course_lib/slides/",
    "sandbox": "course_lib/grading/run/student/",
}


def with_their_dependencies(requirements):
    names, waiting = set(), list(requirements)
    while waiting:
        requirement = Requirement(waiting.pop())
        name, marker = canonicalize_name(requirement.name), requirement.marker
        if name not in names and (not marker or marker.evaluate({"extra": ""})):
            names.add(name)
            waiting += metadata.requires(name) or []
    return names


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_the_rest_of_the_library_needs_only_what_a_learner_has():
    later = {name for names in LATER.values() for name in names}
    declared = SETTINGS["project"]["dependencies"]
    base = with_their_dependencies(r for r in declared if Requirement(r).name not in later)
    assert base.isdisjoint(later) and set(USERS) == set(LATER)
    providers = metadata.packages_distributions()
    missing = {
        (path.name, module)
        for path in (ROOT / "course_lib").rglob("*.py")
        if not path.relative_to(ROOT).as_posix().startswith(tuple(USERS.values()))
        for module in set(imported_by(path)) - {"course_lib"}
        if module in providers and base.isdisjoint(map(canonicalize_name, providers[module]))
    }
    assert missing == set()


@pytest.fixture
def course(tmp_path, monkeypatch):
    """Its launcher writes down what it is asked for."""
    (tmp_path / ".venv").mkdir()
    (tmp_path / "corso.py").write_text(
        "import pathlib, sys\n"
        "pathlib.Path(__file__).with_name('asked').write_text(' '.join(sys.argv[1:]))\n"
        "sys.exit('sandbox' in sys.argv)"
    )
    monkeypatch.setattr(sys, "prefix", str(tmp_path / ".venv"))
    return tmp_path


def test_the_launcher_is_asked_only_for_what_its_own_environment_lacks(course):
    libraries.require("site")
    (course / ".venv/corso.json").write_text(json.dumps({"groups": ["base", "test"]}))
    libraries.require("test")
    assert not (course / "asked").exists()
    libraries.require("site")
    assert (course / "asked").read_text() == "--installa site"
    with pytest.raises(CourseError, match="Mancano delle librerie"):
        libraries.require("sandbox")
