"""The thresholds worth trying on a column, and the gain of any one threshold."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from course_lib.checks.kinds import Number, WrongKind, as_list
from course_lib.checks.question import BlindSpot, Case, FunctionQuestion, Mistake, Steps

from ..shared import cuts, nodes
from ..shared.cuts import between_neighbours, midpoints
from ..shared.nodes import Array
from ..shared.number_list import NumberList

OBSERVED_IDEA = (
    "Come soglie stai usando i valori osservati. Una candidata deve stare a metà strada fra due "
    "valori vicini, così lascia lo stesso margine alle due parti."
)
EQUAL_VALUES_IDEA = (
    "C'è una soglia fra due valori uguali, che nessuna domanda può separare. I punti medi vanno "
    "presi fra valori distinti."
)
UNSORTED_IDEA = (
    "Stai prendendo i punti medi fra elementi vicini nell'array, che però non è ordinato. Devono "
    "essere vicini per valore."
)
CONSTANT_IDEA = (
    "La funzione sbaglia su una colonna in cui tutti i valori sono uguali: lì non c'è nessuna "
    "soglia da provare. Rileggi nel testo che cosa deve succedere."
)


class Thresholds(NumberList):
    """Numbers, in order."""

    def read(self, value: Any) -> list[float]:
        if any(isinstance(item, list) for item in as_list(value)):
            raise WrongKind("Serve una sequenza piatta, con un solo numero per ogni soglia.")
        return [Number().read(item) for item in value]

    def same(self, got: list[float], expected: list[float]) -> bool:
        return len(got) == len(expected) and all(map(cuts.close, got, expected))


def with_repeats(x: Array) -> Array:
    return between_neighbours(np.sort(x))


def candidate_steps(x: Array) -> Steps:
    yield "i valori distinti", np.unique(x)
    yield "i punti medi fra valori distinti vicini", midpoints(x)


def draw_columns(rng: np.random.Generator) -> Iterator[Case]:
    for x in ([5], [2, 1], [1, 2], [2, 2, 1], [4, 1, 2], [-0.5, -0.5], [0.0002, 0.0001], [9, 8, 1]):
        yield (np.array(x),)
    for rows in (3, 4, 5, 6, 8, 10, 15, 20, 40, 300):
        yield (cuts.draw_column(rng, rows),)


CANDIDATES = FunctionQuestion(
    "soglie_candidate",
    parameters=("x",),
    returns=Thresholds(),
    solve=midpoints,
    steps=candidate_steps,
    examples=[(np.array([1, 3, 8]),), (np.array([6.0, 1.5, 6.0, -0.5]),), (np.array([7, 7, 7]),)],
    draw=draw_columns,
    mistakes=[
        Mistake("observed-values", OBSERVED_IDEA, np.unique),
        Mistake("observed-values", OBSERVED_IDEA, np.sort),
        Mistake("observed-values", OBSERVED_IDEA, lambda x: np.unique(x)[:-1]),
        Mistake("observed-values", OBSERVED_IDEA, lambda x: np.unique(x)[1:]),
        Mistake("cut-between-equals", EQUAL_VALUES_IDEA, with_repeats),
        Mistake("cut-between-equals", EQUAL_VALUES_IDEA, lambda x: np.unique(with_repeats(x))),
        Mistake("assumed-sorted", UNSORTED_IDEA, between_neighbours),
        Mistake("assumed-sorted", UNSORTED_IDEA, lambda x: np.sort(between_neighbours(x))),
        Mistake("assumed-sorted", UNSORTED_IDEA, lambda x: np.unique(between_neighbours(x))),
        Mistake("assumed-sorted", UNSORTED_IDEA, lambda x: between_neighbours(x)[x[1:] != x[:-1]]),
        Mistake(
            "assumed-sorted",
            UNSORTED_IDEA,
            lambda x: between_neighbours(np.array(list(dict.fromkeys(x)))),
        ),
        Mistake(
            "assumed-sorted",
            "I valori distinti non sono in ordine quando ne prendi i punti medi: un `set` toglie "
            "i doppioni, ma non ordina.",
            lambda x: between_neighbours(np.array(list(set(x.tolist())))),
        ),
        Mistake(
            "half-gap",
            "Questa è metà della distanza fra due valori, mentre serve il punto che sta in mezzo.",
            lambda x: np.diff(np.unique(x)) / 2,
        ),
    ],
    blind_spots=[BlindSpot("constant-column", CONSTANT_IDEA, lambda x: np.ptp(x) == 0)],
)


def gain_with(
    left: Callable[..., Any] = np.less_equal, right: Callable[..., Any] = np.greater
) -> Callable[[Array, Array, float], float]:
    return lambda x, y, t: nodes.gain(y, [y[left(x, t)], y[right(x, t)]], nodes.gini)


gain_at = gain_with()


def draw_questions(rng: np.random.Generator) -> Iterator[Case]:
    yield cuts.labelled([1, 2], "AB", 1)
    yield cuts.labelled([1, 2], "AB", 2)
    yield cuts.labelled([1, 2], "AB", 0)
    yield cuts.labelled([1, 1, 2], "ABB", 1)
    yield cuts.labelled([3, 1, 2], "ABB", 2.5)
    for rows in (1, 4, 5, 6, 8, 12, 20, 30, 50, 200):
        X, y = cuts.draw_table(rng, rows, 1)
        x = X[:, 0]
        yield x, y, rng.choice(x).item()
        yield x, y, round(float(rng.uniform(x.min(), x.max())), 5)


MIXED_IDEA = (
    "La funzione sbaglia con gli esempi che valgono esattamente quanto la soglia: devono andare a "
    "sinistra, e soltanto lì."
)
VALUES_IDEA = (
    "Stai misurando l'impurità dei valori di `x`. La feature decide da che parte va ogni esempio, "
    "ma nei figli devono finire le etichette."
)

GAIN_AT = FunctionQuestion(
    "guadagno_della_soglia",
    parameters=("x", "y", "soglia"),
    returns=Number(),
    solve=gain_at,
    steps=cuts.children_steps,
    examples=[cuts.labelled([5, 1, 8, 3], "BABA", threshold) for threshold in (4, 5, 10)],
    draw=draw_questions,
    mistakes=[
        Mistake("equal-goes-right", MIXED_IDEA, gain_with(np.less, np.greater_equal)),
        Mistake("equal-goes-nowhere", MIXED_IDEA, gain_with(left=np.less)),
        Mistake("equal-goes-both-ways", MIXED_IDEA, gain_with(right=np.greater_equal)),
        Mistake("values-for-labels", VALUES_IDEA, lambda x, _, t: gain_at(x, x, t)),
        Mistake(
            "values-for-labels",
            VALUES_IDEA,
            lambda x, y, t: nodes.gini(y) - nodes.gini(x) + gain_at(x, x, t),
        ),
        Mistake(
            "masks-for-labels",
            "Stai usando come figli le maschere. Servono le etichette che ciascuna maschera "
            "seleziona.",
            lambda x, y, t: nodes.gini(y) - 2 * nodes.gini(x <= t),
        ),
        Mistake(
            "unweighted-mean",
            "Stai dando ai figli lo stesso peso. Ognuno va pesato con la sua quota di esempi.",
            lambda x, y, t: nodes.gini(y) - (nodes.gini(y[x <= t]) + nodes.gini(y[x > t])) / 2,
        ),
        Mistake(
            "labels-left-behind",
            "Le etichette vengono divise per posizione, le prime a sinistra e le altre a destra. "
            "Ognuna deve seguire il suo valore di `x`, anche se `x` viene ordinato.",
            lambda x, y, threshold: gain_at(np.sort(x), y, threshold),
        ),
        Mistake(
            "parent-missing",
            "Questa è l'impurità che resta nei figli. Il guadagno dice di quanto è scesa rispetto "
            "al padre.",
            lambda x, y, threshold: nodes.gini(y) - gain_at(x, y, threshold),
        ),
    ],
    blind_spots=[
        BlindSpot(
            "empty-child",
            "La funzione sbaglia quando tutti gli esempi vanno dalla stessa parte. Una domanda "
            "che non separa niente non guadagna niente.",
            lambda x, _, threshold: not x.min() <= threshold < x.max(),
        )
    ],
)
