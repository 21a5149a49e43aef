"""How long each check takes, beside the bare calls: `python -m benchmarks.check_speed`."""

import statistics
import time
from collections.abc import Callable
from functools import partial

from course_lib.checks.catalogue import questions_of
from course_lib.checks.exercise import VISIBLE_SEED
from course_lib.checks.judge import judge_function
from course_lib.checks.probe import probe_function
from course_lib.checks.question import Case, FunctionQuestion
from course_lib.checks.trial import expectations
from tests.support import COURSE

REPEATS = 7


def milliseconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(REPEATS):
        start = time.process_time()
        work()
        times.append(1000 * (time.process_time() - start))
    return statistics.median(times)


def check(question: FunctionQuestion, answer: Callable[..., object]) -> None:
    """Draw, probe and judge, as the first time. The answers come from the library: forgiven."""
    expectations.cache_clear()
    wanted = expectations(question, VISIBLE_SEED)
    record = probe_function({question.name: answer}, question.name, [one.case for one in wanted])
    record.used_library = False
    judge_function(wanted, record)


def call_only(question: FunctionQuestion, cases: list[Case]) -> None:
    for case in cases:
        question.solve(*case)


def main() -> None:
    print(f"{'median CPU time, ms':58} cases  calls alone  right  slowest wrong")
    for exercise in COURSE.solution_names():
        for name, question in questions_of(exercise).items():
            if isinstance(question, FunctionQuestion):
                cases = question.cases(VISIBLE_SEED)
                alone = milliseconds(partial(call_only, question, cases))
                right = milliseconds(partial(check, question, question.solve))
                wrong = (partial(check, question, m.behaves_like) for m in question.mistakes)
                slowest = max(map(milliseconds, wrong), default=float("nan"))
                print(
                    f"{exercise:26}{name:32}{len(cases):6}{alone:13.0f}{right:7.0f}{slowest:15.0f}"
                )


if __name__ == "__main__":
    main()
