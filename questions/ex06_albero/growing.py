"""The recursion that grows a tree."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from course_lib.checks.question import BlindSpot, Case, FunctionQuestion, Mistake, Symptom, no_steps
from course_lib.checks.tree_kind import DictionaryTree
from course_lib.trees.dictionaries import DictTree, is_leaf

from ..shared import cuts
from ..shared.cuts import NO_CUT, all_cuts, winners
from ..shared.nodes import Array
from .growth_rules import RIGHT, WRONG_RULES


def is_cut_short(got: DictTree, right: DictTree, on_left_edge: bool = True) -> bool:
    """Whether `got` is `right` with early leaves, none of them on the path that is grown first."""
    if is_leaf(got):
        return is_leaf(right) or not on_left_edge
    return (
        not is_leaf(right)
        and got["feature"] == right["feature"]
        and is_cut_short(got["sinistra"], right["sinistra"], on_left_edge)
        and is_cut_short(got["destra"], right["destra"], False)
    )


def shares_depth(got: DictTree, *case: Any) -> bool:
    right = RIGHT.grow(*case)
    return is_cut_short(got, right) and not is_cut_short(right, got)


def meets_equal_rows(X: Array, y: Array, limit: int | None, least: int) -> bool:
    """Whether some leaf is one only because its rows, of several classes, are all alike."""
    if len(np.unique(X, axis=0)) == len(X) or len(set(y.tolist())) == 1:
        return False
    if limit == 0 or len(y) < least:
        return False
    if (cut := winners(all_cuts(X, y))[0]) == NO_CUT:
        return True
    left, below = X[:, cut.feature] <= cut.threshold, limit and limit - 1
    return any(meets_equal_rows(X[rows], y[rows], below, least) for rows in (left, ~left))


def case(values: Sequence[Any], labels: str, limit: int | None, least: int = 2) -> Case:
    return cuts.labelled(np.reshape(values, (len(labels), -1)), labels, limit, least)


XOR = [[0, 0], [0, 1], [1, 0], [1, 1]]


def draw_tables(rng: np.random.Generator) -> Iterator[Case]:
    yield case([1], "A", 1)
    yield case([1, 2], "AA", 1)
    yield from (case([1, 2], "AB", limit) for limit in (1, None))
    yield case([-1, 1], "AB", 1)
    yield case([1, 2, 3], "ABB", 0)
    yield case([1, 2, 3], "BAA", 2, 4)
    yield from (case([1, 1, 1], "ABB", limit) for limit in (2, None))
    yield case([1, 1, 1, 2], "BAAC", 3)
    yield from (case(XOR, "ABBA", limit) for limit in (1, 2, None))
    yield from (case([1, 2, 3], "ABC", *rules) for rules in [(1,), (2,), (2, 3)])
    yield from (case(range(6), "AABCDD", *rules) for rules in [(2,), (3,), (3, 3)])
    yield case(range(8), "ABCCDDEF", 2)
    # Trees that want many more levels tell an ignored limit from one that is off by one.
    yield from (case(range(7), labels, 1) for labels in ("ABABABA", "ABCABCA", "ABBCDAE"))
    yield from (case(range(8), labels, 2) for labels in ("ABABABAB", "ABCABCAB"))
    # Each split peels off one row, so that a large number standing in for None is seen.
    yield case(range(13), "ABABABABABABA", None)
    shapes = [(7, 4, 3, 2), (10, 2, None, 4), (12, 3, 2, 2), (14, 1, 4, 5), (24, 2, 3, 3)]
    for rows, columns, limit, least in shapes:
        yield *cuts.draw_table(rng, rows, columns), limit, least


UNDIVIDED_IDEA = (
    "Le chiamate ricorsive non lavorano su un problema più piccolo: ciascuna deve ricevere "
    "soltanto le righe e le etichette del proprio figlio."
)
NO_LIMIT_IDEA = (
    "La funzione sbaglia quando `profondita_massima` è `None`, cioè senza limite: con `None` non "
    "si fanno sottrazioni né confronti d'ordine, e non equivale a 0."
)

BUILDER = FunctionQuestion(
    "costruisci",
    parameters=("X", "y", "profondita_massima", "min_divisione"),
    returns=DictionaryTree(),
    solve=RIGHT.grow,
    steps=no_steps,
    examples=[
        case([1, 2, 3, 4, 5, 6], "AAABBC", *rules) for rules in [(0, 2), (1, 2), (None, 2), (5, 4)]
    ],
    draw=draw_tables,
    mistakes=[Mistake(id, idea, rules.grow) for id, idea, rules in WRONG_RULES],
    blind_spots=[
        BlindSpot(
            "equal-rows",
            "Qui si arriva a un nodo in cui le righe sono tutte identiche, ma le etichette no: non "
            "è puro, e nessuna soglia può dividerlo. Deve diventare una foglia, con la classe di "
            "maggioranza.",
            meets_equal_rows,
        ),
        BlindSpot(
            "children-not-divided",
            UNDIVIDED_IDEA,
            lambda _X, y, limit, least: limit is None and len(set(y)) > 1 and len(y) >= least,
            sign=lambda got: str(got).startswith("RecursionError"),
        ),
        BlindSpot("no-limit", NO_LIMIT_IDEA, lambda _X, _y, limit, _least: limit is None),
        BlindSpot(
            "zero-as-no-limit",
            "Con `profondita_massima` uguale a 0 la radice deve essere una foglia. Solo `None` "
            "significa «senza limite», ma in un `if` Python li considera falsi tutti e due.",
            lambda _X, _y, limit, _least: limit == 0,
        ),
    ],
    symptoms=[
        *(Symptom(id, idea, rules.allows, is_a_method=True) for id, idea, rules in WRONG_RULES),
        Symptom(
            "depth-shared",
            "Un ramo si ferma prima del dovuto. Un nodo diventa foglia solo nei quattro casi del "
            "testo, e i due figli devono ricevere lo stesso limite di profondità.",
            shares_depth,
        ),
        Symptom(
            "children-not-divided",
            "I due sottoalberi della radice sono identici. Ciascuno deve nascere soltanto dalle "
            "righe e dalle etichette che vanno dalla sua parte.",
            lambda got, *_: not is_leaf(got) and got["sinistra"] == got["destra"],
        ),
    ],
    accepts=RIGHT.allows,
)
