"""What wrong answers are told, and how soon: `python -m benchmarks.diagnosis_yield FILE…`.

Each line of a file is an answer, with its `exercise`, `question` and `source`. Those in `answers/`
are model-written, and their `right`, `bug` and `buggy_lines` are model-labelled. This counts what a
program can count; `--cards FILE` writes the cards out for a reading of whether they are true.
"""

import argparse
import json
import re
import statistics
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import matplotlib
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output

from course_lib.checks.cards import verdict_card
from course_lib.checks.catalogue import questions_of
from course_lib.checks.exercise import LOCATING_SECONDS, examine
from course_lib.checks.learner.cells import running_log
from course_lib.checks.locating.pointing import VAGUE
from course_lib.checks.question import Question, ValueQuestion
from course_lib.checks.verdict import Verdict
from tests.support import COURSE, read

Answer = dict[str, Any]
NEW_CELL = re.compile(r"^# %%.*\n", re.MULTILINE)


def without_catalogue(question: Question) -> Question:
    if isinstance(question, ValueQuestion):
        return replace(question, slips=())
    return replace(question, mistakes=(), blind_spots=(), symptoms=())


def judged(answers: Sequence[Answer], bare: bool) -> Iterator[tuple[Answer, Verdict, float]]:
    """Each answer is typed at the end of its solution notebook, in a real IPython shell."""
    shell = InteractiveShell.instance()
    matplotlib.use("agg")
    for exercise in sorted({answer["exercise"] for answer in answers}):
        shell.reset()
        questions = questions_of(exercise)
        questions = {k: without_catalogue(q) for k, q in questions.items()} if bare else questions
        cells = [c for c in read(COURSE.solution(exercise)).cells if c.cell_type == "code"]
        with capture_output():
            for cell in cells:
                shell.run_cell(cell.source)
        solved = dict(shell.user_ns)
        for answer in (answer for answer in answers if answer["exercise"] == exercise):
            shell.user_ns.clear()
            shell.user_ns.update(solved)
            right = [c.source for c in cells if c.metadata.get("nbgrader", {}).get("solution")]
            with capture_output():
                for source in [*right, *NEW_CELL.split(answer["source"])]:
                    shell.run_cell(source, store_history=True)
            start = time.thread_time()
            verdict = examine(
                questions[answer["question"]],
                shell.user_ns,
                questions=questions,
                cells=running_log(shell.user_ns),
                locating=LOCATING_SECONDS,
            )
            yield answer, verdict, time.thread_time() - start


def is_on_a_labelled_line(answer: Answer, verdict: Verdict) -> bool:
    lines = answer["source"].splitlines()
    labelled = {lines[number - 1].strip() for number in answer["buggy_lines"]}
    return any(place.text in labelled for f in verdict.findings for place in f.places)


def report(results: Sequence[tuple[Answer, Verdict, float]]) -> None:
    right = [verdict for answer, verdict, _ in results if answer["right"]]
    wrong = [result for result in results if not result[0]["right"]]
    told = [(answer, verdict) for answer, verdict, _ in wrong if not verdict.passed]
    pointed = [pair for pair in told if any(finding.places for finding in pair[1].findings)]
    vague = [v for _, v in told if all(f.id in VAGUE and not f.places for f in v.findings)]
    seconds = sorted(s for _, v, s in wrong if "out-of-time" not in (f.id for f in v.findings))
    print(f"right answers: {len(right)}, refused: {sum(not v.passed for v in right)}")
    print(f"wrong answers: {len(wrong)}, accepted: {len(wrong) - len(told)}")
    print(f"  told only how the result differs: {len(vague)}")
    on_label = sum(is_on_a_labelled_line(*pair) for pair in pointed)
    print(f"  shown a line: {len(pointed)}, a labelled one: {on_label}")
    print(f"  CPU seconds: median {statistics.median(seconds):.2f}, longest {seconds[-1]:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--no-catalogue", action="store_true", help="as a teacher's bare question")
    parser.add_argument("--cards", type=Path)
    options = parser.parse_args()
    texts = (file.read_text(encoding="utf-8") for file in options.files)
    answers = [json.loads(line) for text in texts for line in text.splitlines()]
    results = list(judged(answers, options.no_catalogue))
    report(results)
    if options.cards:
        cards = (json.dumps(a | {"card": verdict_card(v).text}) for a, v, _ in results)
        options.cards.write_text("\n".join(cards), encoding="utf-8")


if __name__ == "__main__":
    main()
