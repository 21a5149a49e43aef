"""Real beginners' programs as a teacher's questions with no catalogue.

`python -m benchmarks.against_refactory DATA`, where DATA is the unpacked `data.zip` of
github.com/githubhuyang/refactory: five exercises, each with its tests and its students' programs.
"""

import argparse
import ast
import statistics
import time
from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import Path
from typing import Any

from course_lib.checks import FunctionQuestion
from course_lib.checks.cards import verdict_card
from course_lib.checks.exercise import LOCATING_SECONDS, examine
from course_lib.checks.kinds import Kind
from course_lib.checks.learner.errors import STOPS_HERE
from course_lib.checks.locating.pointing import VAGUE
from course_lib.checks.probe import no_terminal
from course_lib.checks.verdict import Verdict
from tests.checks.answers import run_as_cell

SECONDS = 0.5
"""For the calls themselves: an endless loop would otherwise take most of the run."""


def loaded(folder: Path, program: Path) -> dict[str, Any]:
    namespace: dict[str, Any] = {"__name__": "__main__"}
    with no_terminal(), suppress(Exception):  # as in a cell, what was defined by then stays
        for file in filter(Path.exists, [folder / "code" / "global.py", program]):
            run_as_cell(file.read_text(encoding="utf-8"), namespace)
    return namespace


def questions_in(folder: Path) -> dict[str, FunctionQuestion]:
    reference = loaded(folder, folder / "code" / "reference" / "reference.py")
    cases = defaultdict(list)
    for file in sorted((folder / "ans").glob("input_*")):
        call: Any = ast.parse(file.read_text(encoding="utf-8").strip(), mode="eval").body
        cases[call.func.id].append(tuple(eval(ast.unparse(a), reference) for a in call.args))
    return {
        name: FunctionQuestion(
            name, returns=Kind(), solve=reference[name], examples=tests, draw=lambda _: ()
        )
        for name, tests in cases.items()
    }


def outcome_of(verdict: Verdict) -> str:
    notes = {place.note for finding in verdict.findings for place in finding.places}
    if notes - {"", STOPS_HERE}:
        return "line and kind of slip"
    if notes:
        return "line of an error or a name"
    return "only how the result differs" if verdict.findings[0].id in VAGUE else "idea, no line"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--every", type=int, default=1, help="take one program in so many")
    parser.add_argument("--show", action="store_true", help="print each program and its card")
    options = parser.parse_args()
    outcomes, seconds = Counter[str](), []
    for folder in sorted(options.data.glob("question_*")):
        questions = questions_in(folder)
        for program in sorted((folder / "code" / "wrong").iterdir())[:: options.every]:
            namespace, start = loaded(folder, program), time.thread_time()
            verdicts = (
                examine(q, namespace, 0, SECONDS, questions=questions, locating=LOCATING_SECONDS)
                for q in questions.values()
            )
            verdict = next((verdict for verdict in verdicts if not verdict.passed), None)
            seconds.append(time.thread_time() - start)
            outcomes[outcome_of(verdict) if verdict else "accepted"] += 1
            if options.show and verdict:
                print(
                    f"## {program.name}",
                    program.read_text().strip(),
                    verdict_card(verdict).text,
                    sep="\n",
                )
    for outcome, count in outcomes.most_common():
        print(f"{outcome:30}{count:6}{count / outcomes.total():7.0%}")
    median, mean = statistics.median(seconds), statistics.mean(seconds)
    print(f"CPU seconds: median {median:.2f}, mean {mean:.2f}, longest {max(seconds):.2f}")


if __name__ == "__main__":
    main()
