"""The kinds of problem. Each one proposes random numbers until a proposal is fit to be set."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from course_lib.practice.kinds import (
    adaboost,
    auc,
    error_rate,
    gain,
    gain_ratio,
    id3_root,
    impurity,
    threshold,
    weakest_link,
)
from course_lib.practice.problem import Problem
from course_lib.practice.stories import STORIES, Story


@dataclass(frozen=True)
class ProblemType:
    title: str
    propose: Callable[[Random, Story], Problem]


KINDS = {
    "impurita": ProblemType("Impurità di un nodo", impurity.propose),
    "guadagno": ProblemType("Guadagno di una divisione", gain.propose),
    "soglia": ProblemType("Soglia migliore", threshold.propose),
    "rapporto": ProblemType("Rapporto di guadagno", gain_ratio.propose),
    "id3": ProblemType("Radice di ID3", id3_root.propose),
    "errore": ProblemType("Tasso di errata classificazione", error_rate.propose),
    "anello": ProblemType("Anello più debole", weakest_link.propose),
    "auc": ProblemType("AUC", auc.propose),
    "adaboost": ProblemType("Un passo di AdaBoost", adaboost.propose),
}


def draw(kind: str, seed: int | str, where: Callable[[Problem], bool] = lambda _: True) -> Problem:
    """The same problem for the same seed, with every slip told apart from the right answer."""
    if kind not in KINDS:
        raise ValueError(f"Il tipo «{kind}» non esiste. Ci sono: {', '.join(KINDS)}.")
    rng = Random(f"{kind} {seed}")
    story = rng.choice(STORIES)
    while True:
        problem = KINDS[kind].propose(rng, story)
        if where(problem) and all(answer.is_clear() for answer in problem.answers):
            return problem
