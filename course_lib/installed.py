"""Where the engine is installed, and the course that came with it."""

from pathlib import Path

PACKAGE = Path(__file__).parent
PACKAGED_COURSE = "course"
"""The folder of a wheel's `course_lib` that holds the course: see `pyproject.toml`."""

_IN_WHEEL = PACKAGE / PACKAGED_COURSE
COURSE_FOLDER = _IN_WHEEL if _IN_WHEEL.is_dir() else PACKAGE.parent
