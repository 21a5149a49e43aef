"""`corso correggi` and `nbgrader autograde` in this course, beside stock nbgrader."""

import argparse
import copy
import csv
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from course_lib.grading.invented_class.notebooks import Notebook, answered, as_bytes
from course_lib.grading.invented_class.people import GAIN
from course_lib.grading.invented_class.written_answers import written
from course_lib.grading.job import all_cores
from course_lib.notebooks import build
from course_lib.notebooks.course import CONFIG_FILE, Course

ORIGINAL = Course(Path(__file__).parents[1])
OUR_GRADING = "# `nbgrader autograde`"
"""Where the settings that stock nbgrader lacks begin, in the course's configuration."""

# For the exercises that the demo's class does not answer: a slip to make in each solution.
SLIPS = {
    "04_colonna_id": {
        "accuratezza_a_mano": ("0.25", "0.5"),
        "colonne_identificative": (" and (testo or fitti)", ""),
        "accuratezza": ("score(test[feature], test[", "score(train[feature], train["),
        "dividi_per_tempo": (".sort_values(colonna_tempo)", ""),
        "prevedi_senza_id": (", *colonne_identificative(train)", ""),
    },
    "12_progetto": {
        "costo_a_mano": ("0.46", "0.2"),
        "costo_medio": (" / len(veri)", ""),
        "colonna_da_escludere": ("solleciti", "reddito"),
        "impara_albero": (', "solleciti"]', "]"),
        "regole_di_rifiuto": ("[*altre, ", "[*condizioni, "),
    },
}


def submission(name: str, blank: Notebook, rng: random.Random) -> Notebook:
    """No two are the same, and about one answer in five is wrong."""
    if name == GAIN:
        skill = rng.uniform(0.45, 1.1)
        return answered(blank, rng, skill, written(name, skill, rng).text)
    solved = json.loads(ORIGINAL.solution(name).read_bytes())
    sources = {cell["id"]: "".join(cell["source"]) for cell in solved["cells"]}
    notebook = copy.deepcopy(blank)
    for cell in notebook["cells"]:
        if cell["metadata"].get("nbgrader", {}).get("solution"):
            slip = SLIPS[name].get(cell["id"], ("", "")) if rng.random() < 0.2 else ("", "")
            cell["source"] = f"{sources[cell['id']].replace(*slip)}\n# {rng.random()}"
    return notebook


def make_course(root: Path, name: str, students: int, stock: bool) -> None:
    course = Course(root)
    shutil.copytree(ORIGINAL.solution(name).parent, course.solution(name).parent)
    config = (ORIGINAL.root / CONFIG_FILE).read_text(encoding="utf-8")
    (root / CONFIG_FILE).write_text(
        config[: config.index(OUR_GRADING)] if stock else config, "utf-8"
    )
    blank, rng = build.generate(course)[name], random.Random(0)
    for number in range(students):
        folder = root / "consegne" / f"s{number:04}" / name
        folder.mkdir(parents=True)
        (folder / f"{name}.ipynb").write_bytes(as_bytes(submission(name, blank, rng)))


def timed(root: Path, *arguments: str) -> tuple[float, float]:
    """Wall seconds, and the peak memory in MB of the largest process that it waited for."""
    start = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, "-m", *arguments],
        cwd=root,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"failed: {arguments}")
    return time.perf_counter() - start, usage.ru_maxrss / 1000


def marks(path: Path, student: str, points: str) -> dict[str, float]:
    with path.open(encoding="utf-8") as file:
        return {row[student]: float(row[points]) for row in csv.DictReader(file)}


def compare(name: str, students: int, alone: bool, scratch: Path) -> None:
    print(f"{students} submissions of {name}, {all_cores()} cores")
    times = []
    for attempt in range(1 if alone else 3):
        make_course(ours := scratch / f"ours-{attempt}", name, students, stock=False)
        times.append(timed(ours, "course_lib.cli", "correggi", name, "consegne"))
    seconds, memory = sorted(times)[len(times) // 2]
    print(f"  corso correggi {seconds:.1f} s, {seconds / students:.3f} s each, {memory:.0f} MB")
    print(
        f"  the same again {timed(ours, 'course_lib.cli', 'correggi', name, 'consegne')[0]:.1f} s"
    )
    if alone:
        return
    print(f"  our autograde  {timed(ours, 'nbgrader', 'autograde', name, '--force')[0]:.1f} s")
    make_course(stock := scratch / "stock", name, students, stock=True)
    (stock / "consegne").rename(stock / "submitted")
    # Not counted for stock, though `corso correggi` has just done it within its own time.
    timed(stock, "nbgrader", "generate_assignment", name)
    grading, _ = timed(stock, "nbgrader", "autograde", name)
    feedback, _ = timed(stock, "nbgrader", "generate_feedback", name)
    timed(stock, "nbgrader", "export")
    print(f"  stock nbgrader {grading:.1f} s autograde + {feedback:.1f} s generate_feedback")
    theirs = marks(stock / "grades.csv", "student_id", "score")
    same = (
        marks(ours / "risultati" / name / "voti.csv", "studente", "punti").items() & theirs.items()
    )
    print(f"  {(grading + feedback) / seconds:.1f} times faster; {len(same)} marks are the same")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("students", nargs="?", type=int, default=60)
    parser.add_argument("--only", choices=[GAIN, *SLIPS])
    parser.add_argument("--alone", action="store_true", help="skip stock nbgrader")
    options = parser.parse_args()
    for exercise in [options.only] if options.only else [GAIN, *SLIPS]:
        with tempfile.TemporaryDirectory() as folder:
            compare(exercise, options.students, options.alone, Path(folder))
