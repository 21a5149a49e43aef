"""One-hot encoding with the levels of the training rows."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np

from course_lib.checks.kinds import Kind, WrongKind, describe
from course_lib.checks.plain import PlainTable
from course_lib.checks.question import BlindSpot, Case, FunctionQuestion, Mistake, Symptom

from ..shared.nodes import Array
from .columns import MOST_LEVELS, draw_levels

Rows = list[list[int]]


class Indicators(Kind):
    """A matrix of zeros and ones, of any numeric or boolean type."""

    def read(self, value: Any) -> Rows:
        rows = value.rows if isinstance(value, PlainTable) else value
        if not isinstance(rows, list) or not all(isinstance(row, list) for row in rows):
            raise WrongKind(
                "Serve una matrice, con una riga per ogni valore e una colonna per ogni "
                f"categoria, e invece arriva {describe(value)}."
            )
        if any(cell not in (0, 1) for row in rows for cell in row):
            raise WrongKind("La matrice deve contenere soltanto 0 e 1.")
        return [[int(cell) for cell in row] for row in rows]


def indicators(values: Array, levels: Iterable[str]) -> Rows:
    columns = list(levels)
    return [[int(value == level) for level in columns] for value in values.tolist()]


def one_hot(train: Array, values: Array) -> Rows:
    return indicators(values, sorted(set(train)))


def has_unseen(train: Array, values: Array) -> bool:
    return not set(values) <= set(train)


def case(train: str, values: str) -> Case:
    return np.array(train.split()), np.array(values.split())


def draw(rng: np.random.Generator) -> Iterator[Case]:
    yield case("a", "a")
    yield case("a", "b")
    yield case("a b", "b")
    yield case("b a", "b a")
    yield case("b c", "a")
    yield case("a c", "b c")
    yield case("a b", "a c")
    yield case("a a b", "b a")
    yield case("a b b", "b a a")
    yield case("app chat", "appunti app")
    yield case("appunti chat", "app chat")
    for known, unseen in [(2, 0), (3, 0), (3, 1), (4, 2), (6, 0), (8, 3), (MOST_LEVELS, 2)]:
        levels = draw_levels(rng, known + unseen)
        train = rng.permutation(np.concatenate([levels[:known], rng.choice(levels[:known], 12)]))
        yield train, rng.choice(levels, int(rng.integers(3, 25)))


def columns_from(levels_of: Callable[[Array, Array], Iterable[str]]) -> Callable[..., Rows]:
    return lambda train, values: indicators(values, levels_of(train, values))


UNSEEN_IDEA = (
    "Una categoria che non compare nel train non ha una colonna sua e non deve prendere quella di "
    "un'altra: la sua riga deve esserci, fatta di soli 0."
)
ORDER_IDEA = "Le colonne ci sono tutte, ma non in ordine alfabetico."

ONE_HOT = FunctionQuestion(
    "one_hot",
    parameters=("train", "valori"),
    returns=Indicators(),
    solve=one_hot,
    steps=lambda train, _: [
        ("le categorie distinte del train, una per colonna", sorted(set(train.tolist())))
    ],
    examples=[
        case("email chat email app", "chat app email"),
        case("email chat email app", "email email"),
        case("email chat", "fax chat"),
    ],
    draw=draw,
    mistakes=[
        Mistake(
            "levels-from-new-rows",
            "Stai ricavando le colonne dai valori da tradurre. Così cambiano a ogni chiamata, e "
            "il modello leggerebbe una categoria al posto di un'altra: deve deciderle soltanto il "
            "train.",
            columns_from(lambda _, values: sorted(set(values))),
        ),
        Mistake(
            "levels-from-both",
            "Le categorie nuove ricevono una colonna. Il modello è stato addestrato senza, e non "
            "saprebbe che farne: le colonne devono essere solo quelle del train.",
            columns_from(lambda train, values: sorted({*train, *values})),
        ),
        Mistake("column-order", ORDER_IDEA, columns_from(lambda train, _: dict.fromkeys(train))),
        *(
            Mistake(
                "repeated-levels",
                "C'è una colonna per ogni riga del train. Ne serve una per ogni categoria, anche "
                "se compare più volte.",
                columns_from(levels_of),
            )
            for levels_of in (lambda train, _: sorted(train), lambda train, _: train)
        ),
        Mistake(
            "first-level-dropped",
            "Manca la colonna della prima categoria. Con i modelli lineari si usa toglierla, ma "
            "qui non la distingueresti più da una categoria mai vista.",
            columns_from(lambda train, _: sorted(set(train))[1:]),
        ),
        Mistake(
            "train-encoded",
            "Stai traducendo il train, che serve solo a stabilire le colonne. Le righe della "
            "matrice devono venire da `valori`.",
            lambda train, _: one_hot(train, train),
        ),
        Mistake(
            "distinct-values-only",
            "C'è una riga per ogni categoria distinta di `valori`. Ne serve una per ogni suo "
            "elemento, ripetizioni comprese, nello stesso ordine.",
            lambda train, values: one_hot(train, np.unique(values)),
        ),
        Mistake(
            "rows-shared",
            "Le righe sono tutte uguali: ognuna ha gli 1 di tutti i valori. Ogni riga deve essere "
            "indipendente dalle altre, e segnare solo la categoria del proprio valore.",
            lambda train, values: [np.max(one_hot(train, values), axis=0)] * len(values),
        ),
        Mistake(
            "transposed",
            "Righe e colonne sono scambiate: ogni valore da tradurre deve occupare una riga.",
            lambda train, values: np.transpose(one_hot(train, values)),
        ),
    ],
    blind_spots=[BlindSpot("unseen-level", UNSEEN_IDEA, has_unseen)],
    symptoms=[
        Symptom(
            "column-order",
            ORDER_IDEA,
            lambda got, *case: (
                sorted(zip(*got, strict=False)) == sorted(zip(*one_hot(*case), strict=True))
            ),
        ),
        Symptom(
            "extra-column",
            "Ci sono più colonne che categorie nel train. Ne serve esattamente una per ciascuna: "
            "una categoria mai vista si riconosce dalla riga di soli 0.",
            lambda got, train, _: any(len(row) > len(set(train)) for row in got),
        ),
    ],
)
