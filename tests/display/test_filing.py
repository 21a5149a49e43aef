"""A module of figures is filed under the lesson that uses it, unless several do."""

import re
from importlib import import_module
from pathlib import Path

import pytest

from tests.support import COURSE, ROOT, read

DISPLAY = ROOT / "course_lib" / "display"
MODULES = sorted([*DISPLAY.glob("[!_]*.py"), *DISPLAY.glob("lessons/*/*.py")])


def modules_imported(notebook):
    code = "\n".join(cell.source for cell in read(notebook).cells if cell.cell_type == "code")
    listed = re.findall(r"from course_lib\.display import (\([^)]*|.*)", code)
    return {*re.findall(r"course_lib\.display\.(\w+)", code), *re.findall(r"\w+", " ".join(listed))}


@pytest.fixture(scope="module")
def imports():
    return {lesson.stem: modules_imported(lesson) for lesson in COURSE.lessons()}


@pytest.mark.parametrize("path", MODULES, ids=lambda path: path.stem)
def test_a_module_is_filed_by_its_users_and_imported_from_the_top(path, imports):
    users = [lesson for lesson, names in imports.items() if path.stem in names]
    assert users
    assert path.parent == (DISPLAY / "lessons" / users[0] if len(users) == 1 else DISPLAY)
    assert Path(import_module(f"course_lib.display.{path.stem}").__file__).samefile(path)
