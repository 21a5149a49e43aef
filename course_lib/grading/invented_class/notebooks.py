"""The files that an invented student hands in, mishaps included."""

import copy
import json
import random
from collections.abc import Callable
from typing import Any

from course_lib.grading.by_question.guide import read_guide
from course_lib.grading.invented_class import people, written_answers
from course_lib.grading.invented_class.code_answers import ANSWERS
from course_lib.grading.invented_class.people import GAIN, Habit, Student
from course_lib.grading.invented_class.written_answers import PHRASES, Written, written

WRITTEN = "risposta_scritta"
SCRIPTED_TEXTS = {14: "", 22: "", 25: "Non lo so.", 27: "Non lo so."}
WRITES_A_FORMULA = 0

Notebook = dict[str, Any]
Files = dict[str, bytes]


def as_bytes(notebook: Notebook) -> bytes:
    return json.dumps(notebook, indent=1).encode()


def answered(
    blank: Notebook, rng: random.Random, skill: float, text: str, habit: Habit | None = None
) -> Notebook:
    sources = {WRITTEN: text}
    for key in (cell["id"] for cell in blank["cells"] if cell["id"] in ANSWERS):
        forms = ANSWERS[key]
        by_chance = forms.right if rng.random() < skill else forms.wrong
        sources[key] = rng.choice(forms.by_habit.get(habit, by_chance) if habit else by_chance)
    trial = f"prova = np.array({rng.choices([0, 1], k=16)})\ngini(prova)"
    return _with_cell(_with_sources(blank, sources), trial)


def written_by(student: Student, exercise: str, solution: Notebook) -> Written:
    place = student.place
    if exercise == GAIN and place in (people.COPIED, people.COPIER):
        return written_answers.COPIED
    if exercise == GAIN and place == people.PASTES_THE_SOLUTION:
        return Written(read_guide(_solved(solution)[WRITTEN])[0], 2)
    if place == WRITES_A_FORMULA:
        return Written(PHRASES[exercise].with_a_formula, 2)
    if place in SCRIPTED_TEXTS:
        return Written(SCRIPTED_TEXTS[place], 0)
    return written(exercise, student.skill, random.Random(f"{exercise} {place} text"))


def files_of(student: Student, exercise: str, blank: Notebook, solution: Notebook) -> Files:
    rng, text = (
        random.Random(f"{exercise} {student.place}"),
        written_by(student, exercise, solution),
    )
    # Whoever has a habit gets the rest right, or another fault would hide it.
    notebook = answered(blank, rng, 1 if student.habit else student.skill, text.text, student.habit)
    if exercise == GAIN and student.place in (people.COPIED, people.COPIER):
        notebook = _with_sources(notebook, {k: f.copied for k, f in ANSWERS.items() if f.copied})
    if exercise == GAIN and student.place == people.PASTES_THE_SOLUTION:
        notebook = _with_sources(notebook, _solved(solution) | {WRITTEN: text.text})
    mishaps = _mishaps(blank, rng) if exercise == GAIN else []
    if 0 < student.place <= len(mishaps):
        return mishaps[student.place - 1](notebook)
    return {f"{exercise}.ipynb": as_bytes(notebook)}


def _solved(solution: Notebook) -> dict[str, str]:
    cells = (c for c in solution["cells"] if c["metadata"].get("nbgrader", {}).get("solution"))
    return {cell["id"]: "".join(cell["source"]) for cell in cells}


def _with_sources(notebook: Notebook, sources: dict[str, str]) -> Notebook:
    notebook = copy.deepcopy(notebook)
    for cell in notebook["cells"]:
        cell["source"] = sources.get(cell["id"], cell["source"])
    return notebook


def _with_cell(notebook: Notebook, source: str) -> Notebook:
    cell: dict[str, Any] = {
        "cell_type": "code",
        "metadata": {},
        "outputs": [],
        "execution_count": None,
    }
    extra = {**cell, "id": f"prova-{len(notebook['cells'])}", "source": source}
    return {**notebook, "cells": [*notebook["cells"][:-2], extra, *notebook["cells"][-2:]]}


def _mishaps(blank: Notebook, rng: random.Random) -> list[Callable[[Notebook], Files]]:
    file = f"{GAIN}.ipynb"

    def with_cells(notebook: Notebook, cells: list[Any]) -> Files:
        return {file: as_bytes({**notebook, "cells": cells})}

    def another_version() -> bytes:
        return as_bytes(answered(blank, rng, 1, "Ci ho ripensato: le unità sono diverse."))

    return [
        lambda nb: {file: as_bytes(nb)[:4000]},
        lambda nb: {f"{GAIN}.pdf": b"%PDF-1.7\n"},
        lambda nb: {f"{file}.txt": b"\xef\xbb\xbf" + as_bytes(nb)},
        lambda nb: {file: as_bytes(blank), f"{GAIN} (1).ipynb": as_bytes(nb)},
        lambda nb: {file: as_bytes(nb), "finale.ipynb": another_version()},
        lambda nb: with_cells(nb, [{**cell, "metadata": {}} for cell in nb["cells"]]),
        lambda nb: with_cells(nb, nb["cells"] + nb["cells"][6:8]),
        lambda nb: with_cells(nb, [c for c in nb["cells"] if c["id"] != "controllo_guadagno"]),
        lambda nb: {file: as_bytes(_with_cell(nb, "while True:\n    pass"))},
    ]
