"""What the problems about splits share: random counts, their scores, and the slips in a gain."""

import math
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import pairwise
from random import Random
from typing import Any

from course_lib.checks.question import Slip
from course_lib.practice.arithmetic import Calculation, Counts
from course_lib.practice.problem import PrintedTable, Step
from course_lib.trees import impurity
from course_lib.trees.impurity import Impurity, entropy, gini

Children = tuple[Counts, ...]

LEAST_GAIN = 0.05
LEAST_GAP = 0.003
LEAD = 0.02
"""How far a winner stays ahead of the runner-up, so that no rounding can swap them."""

UNWEIGHTED = "Hai fatto la media semplice dei figli: ognuno va pesato con la sua quota di esempi."
NATURAL_LOG = "Hai usato il logaritmo naturale. Per avere dei bit dividi per ln 2."
DECIMAL_LOG = "Hai usato il tasto «log», che è in base 10. Per avere dei bit dividi per log 2."


def parts(rng: Random, total: int, how_many: int, least: int = 0) -> Counts:
    """Random whole numbers, each `least` or more, that add up to `total`."""
    places = total - how_many * (least - 1)
    cuts = [0, *sorted(rng.sample(range(1, places), how_many - 1)), places]
    return tuple(high - low + least - 1 for low, high in pairwise(cuts))


def mixed(rng: Random, sizes: Sequence[int]) -> Children:
    """Nodes of these sizes, in random order, each with both classes in unequal numbers."""
    while True:
        nodes = tuple(parts(rng, size, 2, least=1) for size in rng.sample(sizes, len(sizes)))
        if all(first != second for first, second in nodes):
            return nodes


def parent_of(children: Sequence[Counts]) -> Counts:
    return tuple(map(sum, zip(*children, strict=True)))


def pure_nodes(children: Children) -> int:
    return sum(0 in child for child in children)


@cache
def gain(children: Children, criterion: Impurity) -> float:
    """Remembered, since a draw scores the same few splits over and over."""
    return impurity.gain(children, criterion)


def unweighted_gain(children: Children, criterion: Impurity) -> float:
    return float(criterion(parent_of(children)) - criterion(children).mean())


def clear_winner(scores: Sequence[float], lead: float = LEAD) -> int | None:
    """The position of the highest score, unless another comes within `lead` of it."""
    *_, second, first = sorted(scores)
    return scores.index(first) if first - second >= lead else None


def best_split(candidates: Sequence[Children], criterion: Impurity) -> int | None:
    gains = [gain(children, criterion) for children in candidates]
    is_tied = any(high - low < LEAST_GAP for low, high in pairwise(sorted(gains)))
    return None if is_tied or max(gains) < LEAST_GAIN else clear_winner(gains)


def choice_slips(
    noun: str, candidates: Mapping[Any, Children], criterion: Impurity
) -> tuple[Slip, ...]:
    """The wrong winners that a misconception leads to, where it leads away from the right one."""
    best = max(candidates, key=lambda name: gain(candidates[name], criterion))
    worst = min(candidates, key=lambda name: gain(candidates[name], criterion))
    best_unweighted = max(
        candidates, key=lambda name: round(unweighted_gain(candidates[name], criterion), 9)
    )
    slips = (
        Slip(
            "worst",
            f"Nessuna {noun} lascia più impurità di questa. Cerca quella che ne toglie di più.",
            worst,
        ),
        Slip(
            "unweighted",
            f"Questa {noun} vince se fai la media semplice dei figli. Li hai pesati con le quote?",
            best_unweighted,
        ),
    )
    return tuple(slip for slip in slips if slip.value != best)


def gain_slips(children: Children, criterion: Impurity) -> tuple[Slip, ...]:
    right = gain(children, criterion)
    other, other_name = (entropy, "l'entropia") if criterion is gini else (gini, "Gini")
    return (
        Slip("unweighted", UNWEIGHTED, unweighted_gain(children, criterion)),
        Slip(
            "no_parent",
            "Questa è l'impurità che resta nei figli. Il guadagno è di quanto è scesa.",
            criterion(parent_of(children)) - right,
        ),
        Slip("reversed", "Il segno è rovesciato: dal padre si tolgono i figli.", -right),
        Slip(
            "other_criterion",
            f"Hai usato {other_name}: rileggi quale criterio serve qui.",
            gain(children, other),
        ),
    )


def counts_table(
    corner: str, names: Sequence[str], classes: Sequence[str], children: Children
) -> PrintedTable:
    rows = tuple(
        (name, first, second) for name, (first, second) in zip(names, children, strict=True)
    )
    return PrintedTable((corner, *classes[:2]), rows)


def examples_table(
    rng: Random, header: Sequence[str], rows: Sequence[tuple[str | int, ...]]
) -> PrintedTable:
    """The rows shuffled, then numbered."""
    shuffled = list(rows)
    rng.shuffle(shuffled)
    numbered = tuple((position, *row) for position, row in enumerate(shuffled, start=1))
    return PrintedTable(("n.", *header), numbered)


def logarithm_slips(right: float) -> tuple[Slip, Slip]:
    """What natural and what decimal logarithms give, in place of `right` bits."""
    return (
        Slip("natural_log", NATURAL_LOG, right * math.log(2)),
        Slip("decimal_log", DECIMAL_LOG, right * math.log10(2)),
    )


def parent_step(line: Calculation, counts: Counts, classes: Sequence[str]) -> Step:
    first, second = (f"{count} «{name}»" for count, name in zip(counts, classes, strict=False))
    return Step(f"Nel padre ci sono tutti gli esempi: {first} e {second}.", (line,))


def described(counts: Counts) -> str:
    return " e ".join(map(str, counts))
