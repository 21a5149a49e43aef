"""Whether the project's mark depends on the seed: `python -m benchmarks.project_marks [SEEDS]`.

For each way of answering: how often it passes, and what it saves on the bank's rule.
"""

import sys
import time

import pandas as pd

from questions.ex12_progetto import bank, model
from tests.checks.answers import namespace_with
from tests.checks.project_answers import FLAWED, SENSIBLE, source_of


def main(seeds: int) -> None:
    sources = {"the solution": ""} | {name: source_of(code) for name, code in SENSIBLE.items()}
    sources |= {name: source_of(code) for name, (code, _) in FLAWED.items()}
    answers = {n: namespace_with("12_progetto", s)[model.MODEL.name] for n, s in sources.items()}
    runs = []
    for seed in range(seeds):
        ((archive,),) = model.MODEL.cases(seed)
        new_rows = bank.applications_after(archive)
        for name, answer in answers.items():
            start = time.process_time()
            tree = model.MODEL.returns.read(answer(archive))
            seconds = time.process_time() - start
            passed = model.is_good_enough(tree, archive)
            runs.append((name, passed, 100 * model.saving(tree, new_rows), seconds))
    table = pd.DataFrame(runs, columns=["answer", "passed", "saving %", "CPU s"])
    summary = {"passed": "sum", "saving %": ["min", "mean", "max"], "CPU s": "median"}
    print(f"{seeds} seeds; a pass needs a saving of {model.LEAST_SAVING:.0%}")
    print(table.groupby("answer", sort=False).agg(summary).round(2).to_string())


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 300)
