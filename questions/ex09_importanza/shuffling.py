"""Shuffling some columns of a table in a given order."""

from collections.abc import Callable
from typing import Any

import numpy as np

from course_lib.checks.kinds import Kind, WrongKind, is_number
from course_lib.checks.question import FunctionQuestion, Mistake, Symptom, no_steps

from ..shared.nodes import Array
from . import cases

Indices = list[int]
Shuffle = Callable[[Array, Indices, Any], Array]


class Matrix(Kind):
    def read(self, value: Any) -> list[list[float]]:
        if not isinstance(value, list) or not all(
            isinstance(row, list) and all(map(is_number, row)) for row in value
        ):
            raise WrongKind("Serve un array di numeri a due dimensioni, con la forma di `X`.")
        return value


def shuffled(X: Array, columns: Indices, order: Any) -> Array:
    return np.where(np.isin(np.arange(X.shape[1]), columns), X[order], X)


def overwritten_in_place(X: Array, columns: Indices, order: Indices) -> Array:
    result = X.copy()
    for row, source in enumerate(order):
        result[row, columns] = result[source, columns]
    return result


def paired_indices(X: Array, columns: Indices, order: Indices) -> Array:
    """What `X[ordine, colonne]` does when the two lists happen to be equally long."""
    result = X.copy()
    result[:, columns] = X[order, columns] if len(order) == len(columns) else X[order][:, columns]
    return result


def keeps_each_columns_values(got: list[list[float]], X: Array, *_: Any) -> bool:
    return [sorted(column) for column in zip(*got, strict=False)] == np.sort(X.T).tolist()


def moves_other_columns(got: list[list[float]], X: Array, columns: Indices, _: Indices) -> bool:
    return keeps_each_columns_values(got, X) and any(
        [row[j] for row in got] != X[:, j].tolist() for j in range(X.shape[1]) if j not in columns
    )


PAIRED_IDEA = (
    "Due liste nella stessa coppia di parentesi scelgono singole caselle, non un blocco: prendi "
    "prima le righe e poi le colonne, oppure sposta una colonna alla volta."
)

WRONG_SHUFFLES: list[tuple[str, str, Shuffle]] = [
    (
        "whole-rows",
        "Stai spostando le righe intere. Devono muoversi solo le colonne indicate, mentre le "
        "altre restano dove sono.",
        lambda X, _, order: X[order],
    ),
    (
        "order-inverted",
        "L'ordine è applicato al contrario: `ordine[i]` dice da quale riga arriva il valore che "
        "finisce nella riga `i`, non dove va quello della riga `i`.",
        lambda X, columns, order: shuffled(X, columns, np.argsort(order)),
    ),
    *(
        (
            "one-column-only",
            "Stai mescolando una sola delle colonne indicate. Vanno spostate tutte, con lo stesso "
            "ordine.",
            shuffle,
        )
        for shuffle in (
            lambda X, columns, order: shuffled(X, columns[:1], order),
            lambda X, columns, order: shuffled(X, columns[-1:], order),
        )
    ),
    (
        "overwritten",
        "Stai leggendo i valori dalla stessa tabella che riscrivi, e alcuni vanno persi. Vanno "
        "letti dall'originale e scritti nella copia.",
        overwritten_in_place,
    ),
]

SHUFFLE = FunctionQuestion(
    "mescola",
    parameters=("X", "colonne", "ordine"),
    returns=Matrix(),
    solve=shuffled,
    steps=no_steps,
    examples=[
        (np.array([[1, 10, 100], [2, 20, 200], [3, 30, 300]]), c, [2, 0, 1]) for c in ([1], [0, 2])
    ],
    draw=cases.draw_shuffles,
    mistakes=[
        *(Mistake(*wrong) for wrong in WRONG_SHUFFLES),
        Mistake(
            "nothing-moved",
            "La tabella esce com'è entrata. In quella restituita, le colonne indicate devono "
            "avere i valori disposti come dice `ordine`.",
            lambda X, *_: X,
        ),
        Mistake(
            "other-columns-lost",
            "Stai restituendo solo le colonne mescolate. Al modello serve la tabella intera.",
            lambda X, columns, order: X[order][:, columns],
        ),
        Mistake(
            "other-columns-lost",
            "Le colonne non indicate sono tutte a zero. Devono conservare i valori di `X`.",
            lambda X, columns, order: X[order] * np.isin(range(X.shape[1]), columns),
        ),
        Mistake("paired-indices", PAIRED_IDEA, paired_indices),
    ],
    symptoms=[
        Symptom(
            "wrong-columns",
            "Si muove anche una colonna che non è fra quelle indicate. Gli indici da usare sono "
            "gli elementi di `colonne`, che possono non essere né i primi né consecutivi.",
            moves_other_columns,
        ),
        Symptom(
            "order-ignored",
            "Ogni colonna ha ancora i suoi valori, ma non sono disposti come dice `ordine`.",
            keeps_each_columns_values,
        ),
    ],
)
