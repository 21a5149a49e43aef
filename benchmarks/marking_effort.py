"""Keys, page loads and seconds to give the same marks in `corso valuta` and in Formgrader.

Both are driven by their shortest keys, with no time for reading. No two answers are the same.
"""

import argparse
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import nbformat
from nbgrader.api import Gradebook
from playwright.sync_api import Page, sync_playwright

from benchmarks.grading_speed import ORIGINAL, timed
from course_lib.notebooks import build
from course_lib.notebooks.course import CONFIG_FILE, Course

NAME, WRITTEN = "01_impurita", "risposta_scritta"
SHARES = {"2": 40, "1.5": 10, "1": 25, "0.5": 5, "0": 20}
OUR_KEYS = {"2": "p", "1.5": "1 2 2 Enter", "1": "1 Enter", "0.5": "1 1 Enter", "0": "0"}


def make_course(root: Path, students: int) -> None:
    course, rng = Course(root), random.Random(0)
    shutil.copytree(ORIGINAL.solution(NAME).parent, course.solution(NAME).parent)
    shutil.copy(ORIGINAL.root / CONFIG_FILE, root)
    notebook = build.generate(course)[NAME]
    solved = {cell.id: cell.source for cell in nbformat.read(course.solution(NAME), 4).cells}
    (root / "consegne").mkdir()
    for number in range(students):
        for cell in (c for c in notebook.cells if c.metadata.get("nbgrader", {}).get("solution")):
            words = solved[cell.id].split()
            cell.source = " ".join(rng.sample(words, 60)) if cell.id == WRITTEN else solved[cell.id]
        nbformat.write(notebook, root / "consegne" / f"s{number:04}.ipynb")
    timed(root, "course_lib.cli", "correggi", NAME, "consegne")


@contextmanager
def serving(root: Path, command: str) -> Iterator[str]:
    """The address that the command prints."""
    environment = {**os.environ, "JUPYTER_RUNTIME_DIR": str(root / "runtime")}
    with (log := root / "server.log").open("w") as output:
        arguments = [sys.executable, "-m", "course_lib.cli", command, "--no-browser"]
        server = subprocess.Popen(
            arguments, cwd=root, env=environment, stdout=output, stderr=output
        )
    try:
        while not (found := re.search(r"(http://127\S+token=[\w-]+)\s", log.read_text())):
            if server.poll() is not None:
                raise SystemExit(log.read_text())
            time.sleep(0.02)
        yield found[1]
    finally:
        server.terminate()
        server.wait()


def by_question(page: Page, address: str, marks: list[str]) -> Iterator[list[str]]:
    """Yields no keys once the first answer is ready, then those of each answer."""
    page.goto(address)
    yield []
    for mark in marks:
        yield OUR_KEYS[mark].split()
        page.wait_for_function(
            "() => document.getElementById('saved').textContent === 'Tutto salvato'"
        )


def in_formgrader(page: Page, address: str, marks: list[str]) -> Iterator[list[str]]:
    server = "/".join(address.split("/")[:3])
    page.goto(address)
    page.goto(f"{server}/formgrader/gradebook/{NAME}/{NAME}")
    first = page.get_by_role("link", name="Submission #1", exact=True).get_attribute("href")
    page.goto(f"{server}{first}")
    yield []
    for mark in marks:
        page.wait_for_function("() => formgrader.grades?.loaded")
        page.locator(f"#{WRITTEN}").focus()  # not counted: online, once MathJax ends, it does this
        with page.expect_event("load"):
            yield [*mark, "Control+."]


def measure(
    page: Page, root: Path, command: str, marks: list[str], way: Callable[..., Iterator[list[str]]]
) -> float:
    loads, presses, started = [], 0, time.perf_counter()
    with serving(root, command) as address:
        steps = way(page, address, marks)
        next(steps)
        ready = time.perf_counter()
        page.on("load", lambda _: loads.append(1))
        for keys in steps:
            for key in keys:
                page.keyboard.press(key)
                presses += 1 + key.count("+")
        each = (time.perf_counter() - ready) / len(marks)
    with Gradebook(f"sqlite:///{root / 'gradebook.db'}", "alberi_di_decisione") as book:
        grades = (g for n in book.notebook_submissions(NAME, NAME) for g in n.grades)
        saved = Counter(g.manual_score for g in grades if g.manual_score is not None)
    if saved != Counter(map(float, marks)):
        raise SystemExit(f"{way.__name__} saved other marks: {saved}")
    print(
        f"  {way.__name__:14} first answer after {ready - started:.1f} s; for each answer "
        f"{presses / len(marks):.2f} keys, {len(loads) / len(marks):.2f} page loads, {each:.3f} s"
    )
    return each


def compare(students: int, marked: int, scratch: Path) -> None:
    make_course(scratch / "ours", students)
    shutil.copytree(scratch / "ours", scratch / "theirs")
    marks = random.Random(1).choices(list(SHARES), list(SHARES.values()), k=min(marked, students))
    print(f"{len(marks)} written answers of a class of {students}")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium") or shutil.which("google-chrome"),
            args=["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
        )
        ours = measure(browser.new_page(), scratch / "ours", "valuta", marks, by_question)
        theirs = measure(browser.new_page(), scratch / "theirs", "avvia", marks, in_formgrader)
    print(f"  {theirs / ours:.0f} times less waiting")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("students", nargs="?", type=int, default=150)
    parser.add_argument("--marked", type=int, default=150, help="how many answers to mark")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        compare(options.students, options.marked, Path(folder))
