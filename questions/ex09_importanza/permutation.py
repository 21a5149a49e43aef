"""The accuracy that a model loses when columns are shuffled."""

from collections.abc import Callable
from typing import Any

import numpy as np

from course_lib.checks.kinds import Number, WrongKind, as_list, describe, is_number
from course_lib.checks.question import (
    FunctionQuestion,
    Mistake,
    Steps,
    Symptom,
    Tool,
    no_steps,
)

from ..shared.nodes import Array
from ..shared.number_list import NumberList
from . import cases
from .shuffling import (
    WRONG_SHUFFLES,
    Indices,
    Shuffle,
    shuffled,
)

NUMBER = Number()


class MeanDrop(Number):
    def read(self, value: Any) -> float:
        if isinstance(value, list):
            raise WrongKind(f"Serve la media dei cali, e invece arriva {describe(value)}.")
        return super().read(value)


class Importances(NumberList):
    def read(self, value: Any) -> list[float]:
        if not all(map(is_number, as_list(value))):
            raise WrongKind("La sequenza deve contenere un solo numero per ogni colonna.")
        return [NUMBER.read(item) for item in value]


def accuracy(model: Tool, X: Array, y: Array) -> float:
    return float(np.mean(model(X) == y))


def drops(
    model: Tool,
    X: Array,
    y: Array,
    columns: Indices,
    orders: list[Indices],
    shuffle: Shuffle = shuffled,
) -> Array:
    after = [accuracy(model, shuffle(X, columns, order), y) for order in orders]
    return accuracy(model, X, y) - np.array(after)


def importance(*experiment: Any) -> float:
    return float(drops(*experiment).mean())


def importance_steps(model: Tool, X: Array, y: Array, columns: Indices, orders: Any) -> Steps:
    yield "l'accuratezza del modello sulla tabella intatta", accuracy(model, X, y)
    after = [accuracy(model, shuffled(X, columns, order), y) for order in orders]
    yield "per ogni ordine, l'accuratezza con le colonne mescolate", after


def importances(model: Tool, X: Array, y: Array, orders: list[Indices]) -> list[float]:
    return one_at_a_time(model, X, y, list(range(X.shape[1])), orders)


def never_reset(model: Tool, X: Array, y: Array, columns: Indices, orders: list[Indices]) -> float:
    before, after = accuracy(model, X, y), []
    for order in orders:
        X = shuffled(X, columns, order)
        after.append(accuracy(model, X, y))
    return before - float(np.mean(after))


def one_at_a_time(model: Tool, X: Array, y: Array, columns: Indices, orders: Any) -> list[float]:
    return [importance(model, X, y, [column], orders) for column in columns]


def with_shuffle(shuffle: Shuffle) -> Callable[..., float]:
    return lambda *experiment: importance(*experiment, shuffle)


SIGN_IDEA = (
    "La sottrazione è al contrario: se mescolando si peggiora, l'importanza deve essere positiva."
)
AFTER_IDEA = (
    "Questa è l'accuratezza dopo il rimescolamento. Serve il calo rispetto all'accuratezza di "
    "partenza."
)
PERFECT_IDEA = (
    "Questa è la quota di errori dopo il rimescolamento, ma il modello può sbagliare anche prima. "
    "Il calo va misurato dalla sua accuratezza sulla tabella intatta."
)
COUNT_IDEA = "Hai contato le risposte giuste perse. L'accuratezza è una quota delle righe."
ONE_ORDER_IDEA = "Stai usando uno solo degli ordini. Serve la media dei cali di tutti."
APART_IDEA = (
    "Stai mescolando le colonne del gruppo una alla volta, e così il modello può ricavare la "
    "stessa informazione dalle altre. Vanno mescolate insieme, nella stessa tabella."
)

IMPORTANCE = FunctionQuestion(
    "importanza",
    parameters=("prevedi", "X", "y", "colonne", "ordini"),
    returns=MeanDrop(),
    solve=importance,
    steps=importance_steps,
    examples=cases.EXAMPLES,
    draw=cases.draw_experiments,
    mistakes=[
        Mistake("sign-reversed", SIGN_IDEA, lambda *case: -importance(*case)),
        Mistake("baseline-missing", AFTER_IDEA, lambda *c: accuracy(*c[:3]) - importance(*c)),
        Mistake("perfect-baseline", PERFECT_IDEA, lambda *c: 1 - accuracy(*c[:3]) + importance(*c)),
        Mistake("counts-not-shares", COUNT_IDEA, lambda *case: len(case[2]) * importance(*case)),
        Mistake("one-order", ONE_ORDER_IDEA, lambda *case: drops(*case)[0]),
        Mistake("one-order", ONE_ORDER_IDEA, lambda *case: drops(*case)[-1]),
        Mistake(
            "summed-not-averaged",
            "Stai sommando i cali, e così l'importanza cresce con il numero degli ordini. Serve "
            "la media.",
            lambda *case: drops(*case).sum(),
        ),
        *(
            Mistake(
                "negative-hidden",
                "Un calo può essere negativo, se il rimescolamento è fortunato, e va tenuto così: "
                "altrimenti anche una colonna inutile sembrerebbe contare qualcosa.",
                wrong,
            )
            for wrong in (
                lambda *case: abs(importance(*case)),
                lambda *case: max(importance(*case), 0),
                lambda *case: np.abs(drops(*case)).mean(),
                lambda *case: drops(*case).clip(0).mean(),
            )
        ),
        Mistake(
            "shuffles-pile-up",
            "Ogni ordine è applicato alla tabella già mescolata. Deve ripartire dall'originale.",
            never_reset,
        ),
        Mistake(
            "labels-ignored",
            "Stai misurando quante previsioni cambiano, senza guardare `y`. Una previsione può "
            "cambiare anche in meglio: l'accuratezza va calcolata sulle etichette vere.",
            lambda model, X, _, *rest: importance(model, X, model(X), *rest),
        ),
        Mistake(
            "labels-shuffled",
            "Stai mescolando anche le etichette, che invece devono restare ferme.",
            lambda model, X, y, columns, orders: (
                accuracy(model, X, y)
                - np.mean([accuracy(model, shuffled(X, columns, o), y[o]) for o in orders])
            ),
        ),
        Mistake("columns-apart", APART_IDEA, lambda *case: sum(one_at_a_time(*case))),
        Mistake("columns-apart", APART_IDEA, lambda *case: np.mean(one_at_a_time(*case))),
        *(Mistake(id, idea, with_shuffle(shuffle)) for id, idea, shuffle in WRONG_SHUFFLES),
    ],
)


def never_restored(model: Tool, X: Array, y: Array, orders: list[Indices]) -> list[float]:
    before, found = accuracy(model, X, y), []
    for column in range(X.shape[1]):
        tables = [shuffled(X, [column], order) for order in orders]
        found.append(before - float(np.mean([accuracy(model, each, y) for each in tables])))
        X = tables[-1]
    return found


NOT_RESTORED = (
    "Dalla seconda colonna in poi i cali si accumulano: quando ne mescoli una, le precedenti sono "
    "ancora mescolate. Ogni colonna va misurata a partire dalla tabella intatta."
)
NORMALISED = (
    "I risultati sommano a 1, oppure non sono numeri finiti. Dividere per il totale va bene per "
    "l'importanza per impurità; qui ogni numero deve restare un calo di accuratezza."
)
SORTED = (
    "Le importanze sono ordinate per valore, e non si sa più di chi siano. Lasciale nell'ordine "
    "delle colonne."
)


def is_normalised(got: list[float], *_: Any) -> bool:
    return not np.isfinite(got).all() or NUMBER.same(sum(got), 1)


ALL_COLUMNS = FunctionQuestion(
    "importanze",
    parameters=("prevedi", "X", "y", "ordini"),
    returns=Importances(),
    solve=importances,
    steps=no_steps,
    examples=[cases.without_columns(case) for case in cases.EXAMPLES[:2]],
    draw=lambda rng: map(cases.without_columns, cases.draw_experiments(rng)),
    mistakes=[
        Mistake("column-not-restored", NOT_RESTORED, never_restored),
        Mistake(
            "normalised",
            NORMALISED,
            lambda *case: np.divide(importances(*case), sum(importances(*case))),
        ),
        Mistake("sign-reversed", SIGN_IDEA, lambda *case: -np.array(importances(*case))),
        Mistake("sorted-by-value", SORTED, lambda *case: sorted(importances(*case))),
        Mistake("sorted-by-value", SORTED, lambda *case: sorted(importances(*case))[::-1]),
    ],
    symptoms=[Symptom("normalised", NORMALISED, is_normalised)],
)
