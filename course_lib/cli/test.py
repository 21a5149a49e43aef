import subprocess
import sys
from importlib.util import find_spec

import click

from course_lib.errors import CourseError
from course_lib.notebooks import libraries
from course_lib.notebooks.course import Course

FOLDERS = ("tests", "lessons", "practice", "solutions")
IN_PARALLEL = ("--numprocesses=auto", "--maxprocesses=4", "--dist=loadscope")


@click.command(context_settings={"ignore_unknown_options": True}, options_metavar="")
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED, metavar="[ARGOMENTI DI PYTEST]")
def test(arguments: tuple[str, ...]) -> None:
    """Esegui tutti i test del progetto, notebook compresi."""
    root = Course.find().root
    libraries.require("test")
    if not find_spec("nbval"):
        raise CourseError('Mancano gli strumenti per i test: pip install ".[test]"')
    paths = [name for name in FOLDERS if (root / name).is_dir()]
    names_a_path = any((root / text.partition("::")[0]).exists() for text in arguments)
    comparison = [] if "--nbval-lax" in arguments else ["--nbval"]
    options = [
        *comparison,
        "--nbval-current-env",
        *([] if names_a_path else [*IN_PARALLEL, *paths]),
    ]
    raise SystemExit(
        subprocess.call([sys.executable, "-m", "pytest", *options, *arguments], cwd=root)
    )
