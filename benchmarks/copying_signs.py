"""False alarms among independent answers, and the share of disguised copies that is found.

`python -m benchmarks.copying_signs`, with any of the sets of outside data that `--help` lists.
Odd-numbered exercises and questions, and Clough's tasks a and b, served to choose the thresholds;
the rest is held out. A file of `--answers` holds `{"written": [{"text": …}], "code": {CELL:
[{"source": …, "right": …}]}}`.
"""

import argparse
import csv
import json
import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from course_lib.checks.catalogue import questions_of
from course_lib.grading.similarity.given import Given, shown_in
from course_lib.grading.similarity.records import ADDED, Cell, Work
from course_lib.grading.similarity.signs import find_signs
from course_lib.notebooks.course import Course
from tests.grading.copies import (
    Material,
    code,
    material_of,
    padded,
    prose,
    renamed,
    retyped,
    reworded,
    translated,
    with_helpers,
)
from tests.support import COURSE

CODE_DISGUISES = (retyped, renamed, padded)
RATES = (0, 0.1, 0.2, 0.3)
ATTEMPTS = 8
"""Refactory files each student's attempts one after another, unnamed: one in so many is taken."""

Trials = Iterator[tuple[str, list[bool]]]
"""The name of a figure, and whether each submission got a sign."""


def signed(submissions: Iterable[list[Cell]], material: Material) -> list[bool]:
    works = [Work(str(k), frozenset([str(k)]), cells) for k, cells in enumerate(submissions)]
    holders = {holder for sign in find_signs(works, *material) for holder in sign.holders}
    return [work.holder in holders for work in works]


def planted(copy: Cell, among: Sequence[Cell], material: Material) -> list[bool]:
    return signed([[cell] for cell in (*among, copy)], material)[-1:]


def size(source: str) -> str:
    return "8+ lines" if sum(map(bool, map(str.strip, source.split("\n")))) >= 8 else "<8 lines"


def prose_copies(label: str, cells: Sequence[Cell], material: Material) -> Trials:
    rng, long = random.Random(0), [c for c in cells if len(c.text.source.split()) >= 40]
    for cell in rng.sample(long, min(len(long), 10)):
        for rate in RATES:
            copy = prose(reworded(cell.text.source, rate, rng))
            yield f"{label}: copy of 40+ words, {rate:.0%} changed", planted(copy, cells, material)


def code_copies(label: str, cells: Sequence[Cell], material: Material) -> Trials:
    wrong = [cell for cell in cells if cell.is_wrong]
    for cell in random.Random(0).sample(wrong, min(len(wrong), 20)):
        for disguise in CODE_DISGUISES:
            with suppress(SyntaxError):
                copy = code(cell.name, disguise(cell.text.source), is_wrong=True)
                name = f"{label}: copy of wrong code, {size(cell.text.source)}, {disguise.__name__}"
                yield name, planted(copy, cells, material)


def course_copies(material: Material, label: str, solutions: Sequence[Cell]) -> Trials:
    rng = random.Random(0)
    for disguise in CODE_DISGUISES:
        cells = [code(c.name, disguise(c.text.source)) for c in solutions if c.text.is_code]
        yield f"{label}: all the code, {disguise.__name__}", signed([cells], material)
    for text in (cell.text.source for cell in solutions if not cell.text.is_code):
        for part, piece in zip(("model answer", "guide"), text.split("**Guida"), strict=False):
            for rate in RATES:
                copies = [[prose(reworded(piece, rate, rng))] for _ in range(10)]
                found = [signed([copy], material)[0] for copy in copies]
                yield f"{label}: {part}, {rate:.0%} changed", found


def course_trials(name: str, options: argparse.Namespace) -> Trials:
    solutions, _, functions = material = material_of(name)
    yield from course_copies(material, "solution", solutions)
    for question in questions_of(name).values():
        solve = getattr(getattr(question, "solve", None), "__name__", "")
        if source := with_helpers(solve, [f for f in functions if f.file.startswith("questions")]):
            for disguise in (retyped, translated):
                found = signed([[code(ADDED, disguise(source))]], material)
                yield f"reference answer, {size(source)}, {disguise.__name__}", found
    if options.earlier and (path := Course(options.earlier).solution(name)).exists():
        earlier = [
            code(grading["grade_id"], text) if cell["cell_type"] == "code" else prose(text)
            for cell in json.loads(path.read_bytes())["cells"]
            if (grading := cell["metadata"].get("nbgrader", {})).get("solution")
            and (text := "".join(cell["source"]))
        ]
        yield from course_copies(material, "earlier solution", earlier)
    written, answers = [], defaultdict(list)
    for path in options.code:
        for line in map(json.loads, path.read_text("utf-8").splitlines()):
            if line["exercise"] == name:
                cell = line.get("cell") or line["question"]
                answers[cell].append(code(cell, line["source"], not line["right"]))
    if options.answers and (path := options.answers / f"{name}.json").exists():
        data = json.loads(path.read_bytes())
        written = [prose(answer["text"]) for answer in data["written"]]
        for cell, found in data["code"].items():
            answers[cell] += [code(cell, answer["source"], not answer["right"]) for answer in found]
    yield "course: FALSE ALARMS, written", signed([[cell] for cell in written], material)
    yield from prose_copies("course", written, material)
    functions_written = [cells for cells in answers.values() if "def " in cells[0].text.source]
    for cells in functions_written:
        yield "course: FALSE ALARMS, functions", signed([[cell] for cell in cells], material)
        yield from code_copies("course", cells, material)
    rng, right = random.Random(0), [[c for c in cs if not c.is_wrong] for cs in functions_written]
    notebooks = {tuple(rng.choice(cells) for cells in right if cells) for _ in range(200)} - {()}
    yield "course: FALSE ALARMS, mixes of right functions", signed(map(list, notebooks), material)


def mohler_trials(folder: Path, parity: int) -> Trials:
    def lines(name: str) -> list[list[str]]:
        text = (folder / name).read_text("utf-8", "replace").replace("<br>", " ")
        return [line.split(" ", 1) for line in text.strip().split("\n")]

    questions, models = dict(lines("questions")), dict(lines("answers"))
    for number in (n for n in questions if int(n.split(".")[0]) % 2 == parity):
        material: Material = [prose(models[number])], Given([prose(questions[number]).text]), []
        cells = [prose(text) for _, text in lines(number)]
        yield "Mohler: answers with a sign", signed([[cell] for cell in cells], material)
        yield from prose_copies("Mohler", cells, material)


def clough_trials(folder: Path, parity: int) -> Trials:
    rows = list(csv.DictReader((folder / "file_information.csv").read_text().splitlines()))
    for task in "ab" if parity else "cde":
        texts = defaultdict(list)
        for row in (row for row in rows if row["Task"] == task):
            text = (folder / row["File"]).read_text("utf-8", "replace")
            texts[row["Category"].strip()].append(prose(text))
        material: Material = texts.pop("orig"), Given([]), []
        yield "Clough: FALSE ALARMS", signed([[cell] for cell in texts.pop("non")], material)
        for category, cells in texts.items():
            yield f"Clough: {category}", [signed([[cell]], material)[0] for cell in cells]


def refactory_trials(folder: Path, parity: int) -> Trials:
    given = Given([], shown_in(COURSE))  # as for a teacher's own assignment
    for question in sorted(folder.glob("question_*/code")):
        if int(question.parent.name[-1]) % 2 == parity:
            right, wrong = (
                [code("f", path.read_text("utf-8"), kind == "wrong") for path in paths[::ATTEMPTS]]
                for kind in ("correct", "wrong")
                if (paths := sorted((question / kind).iterdir()))
            )
            solution = code("f", (question / "reference/reference.py").read_text("utf-8"))
            material: Material = [solution], given, []
            found = signed([[cell] for cell in right + wrong], material)
            yield "Refactory: right programs with a sign", found[: len(right)]
            yield "Refactory: wrong programs with a sign", found[len(right) :]
            yield from code_copies("Refactory", right + wrong, material)
            for place, cell in enumerate(right):
                others = [[other] for other in right[:place] + right[place + 1 :]]
                found = signed(others, ([cell], given, []))
                yield "Refactory: a right program against another as the solution", found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add, own = parser.add_argument, COURSE.root / "benchmarks/answers/answers.jsonl"
    add("--tuning", action="store_true", help="the part that the thresholds were chosen on")
    add("--code", type=Path, action="append", default=[own], help=f"a file like {own.name}")
    add("--answers", type=Path, help="a folder of EXERCISE.json, with `written` and `code`")
    add("--earlier", type=Path, help="a checkout of an earlier release")
    add("--mohler", type=Path, help="data/raw of Mohler's ShortAnswerGrading_v2.0")
    add("--clough", type=Path, help="Clough and Stevenson's corpus, with file_information.csv")
    add("--refactory", type=Path, help="the unpacked data.zip of githubhuyang/refactory")
    options = parser.parse_args()
    parity = int(options.tuning)
    results: dict[str, list[bool]] = defaultdict(list)
    trials = [
        course_trials(n, options) for n in COURSE.solution_names() if int(n[:2]) % 2 == parity
    ]
    outside = zip(
        (mohler_trials, clough_trials, refactory_trials),
        (options.mohler, options.clough, options.refactory),
        strict=True,
    )
    for trial in [*trials, *(run(folder, parity) for run, folder in outside if folder)]:
        for name, found in trial:
            results[name] += found
    for name, found in sorted(results.items()):
        if found:
            print(f"{name:64}{sum(found):5} of {len(found):<6}{sum(found) / len(found):7.1%}")


if __name__ == "__main__":
    main()
