"""Imports go one way."""

import re
import subprocess
import sys

from tests.support import ROOT

DISPLAY = ROOT / "course_lib" / "display"
MAY_IMPORT = {
    "trees": set(),
    "datasets": set(),
    "display": {"trees"},
    "checks": {"trees", "datasets"},
    "notebooks": {"checks"},
    "practice": {"checks", "trees", "tables"},
    "site": {"notebooks", "display"},
    "grading": {"checks", "notebooks", "tables"},
    "cli": {"grading", "site", "practice", "notebooks", "checks"},
}


def test_each_package_imports_only_those_below_it():
    crossings = set()
    for path in (ROOT / "course_lib").rglob("*.py"):
        own = path.relative_to(ROOT / "course_lib").parts[0].removesuffix(".py")
        text = path.read_text("utf-8")
        imported = set(re.findall(r"^\s*(?:from|import) course_lib\.(\w+)", text, re.MULTILINE))
        crossings |= {
            (own, other)
            for other in imported
            - {own, "errors", "installed", "italian", "templating"}
            - MAY_IMPORT.get(own, set())
        }
    assert crossings == set()


def test_the_machinery_of_display_imports_no_topic():
    for folder, allowed in [("common", {"common"}), ("drawing", {"common", "drawing"})]:
        text = "".join(p.read_text("utf-8") for p in (DISPLAY / folder).glob("*.py"))
        assert set(re.findall(r"course_lib\.display(?:\.| import )(\w+)", text)) == allowed


def test_the_package_and_the_command_line_load_no_heavy_library():
    code = (
        "import sys, course_lib.cli; print(*{'nbgrader', 'sklearn', 'matplotlib'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""
