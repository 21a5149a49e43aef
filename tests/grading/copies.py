"""Answers to compare, and what a student might do to a text after copying it."""

import ast
import builtins
import random
import re
import tempfile
from collections.abc import Sequence

from nbgrader.coursedir import CourseDirectory

from course_lib.grading.assignment import load_assignment, open_gradebook
from course_lib.grading.similarity.from_reference import Function
from course_lib.grading.similarity.given import Given
from course_lib.grading.similarity.records import Cell
from course_lib.grading.similarity.signs import course_material
from course_lib.grading.similarity.texts import Text
from course_lib.notebooks.build import course_config
from tests.support import COURSE

FILLERS = ("quindi", "infatti", "cioè", "proprio", "anche", "però")


Material = tuple[list[Cell], Given, list[Function]]


def prose(text: str) -> Cell:
    return Cell("risposta scritta", Text(text, is_code=False))


def code(name: str, text: str, is_wrong: bool = False) -> Cell:
    return Cell(name, Text(text, is_code=True), is_wrong)


def material_of(name: str) -> Material:
    config = course_config(COURSE)
    with tempfile.TemporaryDirectory() as folder:
        config.CourseDirectory.db_url = f"sqlite:///{folder}/gradebook.db"
        directory = CourseDirectory(config=config)
        with open_gradebook(directory) as gradebook:
            return course_material(load_assignment(directory, gradebook, name))


def with_helpers(name: str, functions: Sequence[Function]) -> str:
    """The function, and all of these that it calls."""
    sources, names = {f.name: f.text.source for f in functions}, [name]
    for known in names:
        names += sorted({*re.findall(r"\w+", sources.get(known, ""))} & sources.keys() - {*names})
    return "\n\n".join(sources[known] for known in names if known in sources)


def reworded(text: str, rate: float, rng: random.Random) -> str:
    """Its sentences shuffled, and that share of its words dropped, replaced or given a filler."""
    sentences = re.split(r"(?<=[.;])\s+", text)
    rng.shuffle(sentences)
    words = []
    for word in " ".join(sentences).split():
        filler = rng.choice(FILLERS)
        words += rng.choice([[], [filler], [filler, word]]) if rng.random() < rate else [word]
    return " ".join(words)


def retyped(code: str) -> str:
    """Without its comments, and laid out afresh."""
    return ast.unparse(ast.parse(code))


def renamed(code: str) -> str:
    """Retyped, with another name for everything that it assigns."""
    tree = ast.parse(code)
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    assigned = sorted({name.id for name in names if isinstance(name.ctx, ast.Store)})
    for name in (name for name in names if name.id in assigned):
        name.id = f"v{assigned.index(name.id)}"
    return ast.unparse(tree)


def translated(code: str) -> str:
    """With another name for its parameters and helpers too, and no annotations."""
    tree = ast.parse(code)
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and node.id not in ("np", *dir(builtins)):
            node.id += "_mio"
        elif isinstance(node, ast.arg):
            node.arg, node.annotation = f"{node.arg}_mio", None
    return re.sub(r"(?m)^( +\w+): .+? = ", r"\1 = ", ast.unparse(tree))


def padded(code: str) -> str:
    """Renamed, with an idle statement in the middle of each function."""
    tree = ast.parse(renamed(code))
    for node in (node for node in tree.body if isinstance(node, ast.FunctionDef)):
        node.body.insert((len(node.body) + 1) // 2, ast.parse("passi = 0").body[0])
    return ast.unparse(tree)
