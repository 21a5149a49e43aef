"""The class that a leaf answers with."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from course_lib.checks.kinds import Kind, WrongKind, describe, is_number
from course_lib.checks.question import BlindSpot, Case, FunctionQuestion, Mistake, Steps, Symptom

from ..shared import nodes
from ..shared.nodes import Array

FIRST_LABEL_IDEA = (
    "La risposta è l'etichetta del primo esempio. Va bene solo in un nodo puro: in uno misto "
    "serve la classe più frequente."
)
SMALLEST_LABEL_IDEA = (
    "La risposta è l'etichetta più piccola, o la prima in ordine alfabetico. Serve la classe più "
    "frequente."
)
TEXT_IDEA = (
    "Le etichette intere diventano stringhe, e `'0'` non è `0`: devono restare così come sono."
)


class Label(Kind):
    def read(self, value: Any) -> Any:
        if not (is_number(value) or isinstance(value, str)):
            raise WrongKind(f"Serve una sola etichetta, e invece arriva {describe(value)}.")
        return value


def majorities(y: Array) -> list[Any]:
    return sorted(nodes.most_frequent(y.tolist()))


def majority_steps(y: Array) -> Steps:
    counts = np.unique(y, return_counts=True)[1]
    yield "quanti esempi ha ogni classe", counts
    yield "il numero di esempi della classe più frequente", counts.max()


def draw_leaves(rng: np.random.Generator) -> Iterator[Case]:
    for y in (["A"], [5, 7, 7], [7, 5, 5], [5, 5, 7], [-1, 2, -1], [1, 1, 2, 3, 4]):
        yield (np.array(y),)
    for rows, classes in [(4, 2), (5, 3), (7, 2), (9, 4), (12, 3), (30, 6), (80, 12), (500, 3)]:
        yield (nodes.draw_node(rng, rows, classes),)


MAJORITY = FunctionQuestion(
    "maggioranza",
    parameters=("y",),
    returns=Label(),
    solve=lambda y: majorities(y)[0],
    steps=majority_steps,
    examples=[(np.array(y),) for y in (["B", "A", "C", "A"], [3, 8, 8], [0, 1])],
    draw=draw_leaves,
    mistakes=[
        Mistake("first-label", FIRST_LABEL_IDEA, lambda y: y[0]),
        Mistake("first-label", SMALLEST_LABEL_IDEA, lambda y: min(y)),
        Mistake(
            "largest-label",
            "Questa è l'etichetta più grande, o l'ultima in ordine alfabetico. Il confronto va "
            "fatto fra i conteggi.",
            lambda y: max(y),
        ),
        Mistake(
            "count-for-label",
            "Stai restituendo quante volte compare la classe più frequente. Serve la sua "
            "etichetta.",
            lambda y: nodes.counts(y).max(),
        ),
        Mistake(
            "position-for-label",
            "Stai restituendo la posizione della classe più frequente nell'elenco delle classi. "
            "Serve la sua etichetta.",
            lambda y: np.unique(y, return_counts=True)[1].argmax(),
        ),
        Mistake(
            "position-in-the-rows",
            "Hai trovato la posizione giusta nell'elenco delle classi, ma la stai usando in `y`, "
            "che è un altro array. Serve la classe che occupa quella posizione nell'elenco.",
            lambda y: y[np.unique(y, return_counts=True)[1].argmax()],
        ),
        Mistake(
            "rarest-label",
            "Questa è la classe meno frequente. Serve la più frequente.",
            lambda y: np.unique(y)[np.unique(y, return_counts=True)[1].argmin()],
        ),
    ],
    blind_spots=[
        BlindSpot(
            "labels-as-indices",
            "La funzione sbaglia quando le etichette sono stringhe o interi negativi. Sono "
            "soltanto nomi: conta solo quante volte compare ciascuna.",
            lambda y: y.dtype.kind != "i" or y.min() < 0,
        )
    ],
    symptoms=[Symptom("labels-as-text", TEXT_IDEA, lambda got, y: got in map(str, majorities(y)))],
    accepts=lambda got, y: got in majorities(y),
)
