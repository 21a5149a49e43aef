"""Walking a given tree: by hand, to measure its depth, and to predict."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from course_lib.checks.kinds import Choice, Labels, Number
from course_lib.checks.question import (
    BlindSpot,
    Case,
    FunctionQuestion,
    Mistake,
    Slip,
    Steps,
    Symptom,
    ValueQuestion,
    no_steps,
)
from course_lib.trees import dictionaries
from course_lib.trees.dictionaries import (
    SIDES,
    DictTree,
    depth,
    fork,
    inner_nodes,
    is_leaf,
    leaf,
    leaves,
    nodes,
    walk,
)

from ..shared.nodes import Array, draw_classes
from .majority import TEXT_IDEA

SAMPLE = fork(1, 2.5, leaf("A"), fork(0, 6.0, fork(1, 4.0, leaf("B"), leaf("C")), leaf("D")))
STUMP = fork(0, 1.5, leaf(0), leaf(1))


class Count(Number):
    def show(self, value: float) -> str:
        return f"{value:g}"


def predict(tree: DictTree, X: Array) -> list[Any]:
    return [dictionaries.predict(tree, row) for row in X]


def depth_steps(tree: DictTree) -> Steps:
    if not is_leaf(tree):
        yield "la più grande fra le profondità dei due sottoalberi", depth(tree) - 1


def depth_along(side: str, tree: DictTree) -> int:
    return 0 if is_leaf(tree) else 1 + depth_along(side, tree[side])


def with_sides_swapped(tree: DictTree) -> DictTree:
    if is_leaf(tree):
        return tree
    left, right = (with_sides_swapped(tree[side]) for side in SIDES)
    return fork(tree["feature"], tree["soglia"], right, left)


def predict_with_equal_on_the_right(tree: DictTree, X: Array) -> list[Any]:
    return predict(tree, np.nextafter(X, np.inf))


def draw_tree(rng: np.random.Generator, levels: int, columns: int, labels: list[Any]) -> DictTree:
    """One branch, on either side, is `levels` deep; its siblings are shorter."""
    if levels == 0:
        return leaf(labels[rng.integers(len(labels))])
    heights = rng.permutation([levels - 1, int(rng.integers(min(levels, 4)))])
    left, right = (draw_tree(rng, int(height), columns, labels) for height in heights)
    return fork(int(rng.integers(columns)), int(rng.integers(-6, 7)) / 2, left, right)


def chain(length: int) -> DictTree:
    """A tree as deep as it has questions, which answers k to the value k."""
    tree = leaf(length)
    for k in reversed(range(length)):
        tree = fork(0, k + 0.5, leaf(k), tree)
    return tree


def draw_trees(rng: np.random.Generator) -> Iterator[Case]:
    deep_left = fork(0, 2.5, STUMP, leaf(2))
    for tree in (leaf(0), chain(2), deep_left, fork(1, 0.5, STUMP, STUMP), chain(25)):
        yield (tree,)
    for levels in (2, 3, 4, 4, 5, 6, 7, 9):
        yield (draw_tree(rng, levels, 3, draw_classes(rng, 3).tolist()),)


def draw_rows(rng: np.random.Generator) -> Iterator[Case]:
    yield leaf(0), np.array([[1.0]])
    yield leaf("no"), np.array([[1.0], [2.0]])
    for value in (1.0, 1.5, 2.0):
        yield STUMP, np.array([[value]])
    yield STUMP, np.array([[2.0], [1.0]])
    yield fork(1, 1.5, leaf("no"), leaf("forse")), np.array([[2, 1], [1, 2]])
    yield chain(2), np.array([[2]])
    yield fork(1, 0.5, STUMP, leaf(2)), np.array([[2, 0]])
    yield chain(25), np.array([[25], [0], [24]])
    for levels, rows, columns in [
        (1, 4, 2),
        (2, 6, 1),
        (3, 9, 3),
        (4, 20, 6),
        (6, 40, 2),
        (8, 90, 4),
    ]:
        tree = draw_tree(rng, levels, columns, draw_classes(rng, 5).tolist())
        yield tree, rng.integers(-8, 9, (rows, columns)) / 2


EQUAL_IDEA = "Un valore uguale alla soglia deve andare a sinistra: la domanda è «minore o uguale?»."
SWAPPED_IDEA = "I lati sono scambiati: a sinistra deve andare chi è minore o uguale alla soglia."
ONE_SIDE_IDEA = (
    "Stai misurando l'albero lungo un lato solo, ma la foglia più lontana può stare sia a "
    "sinistra sia a destra."
)
LONE_LEAF = BlindSpot(
    "lone-leaf",
    "La funzione sbaglia quando la radice non fa nessuna domanda. Anche una foglia da sola è un "
    "albero.",
    lambda tree, *_: is_leaf(tree),
)

BY_HAND = ValueQuestion(
    "classe_a_mano",
    returns=Choice(("A", "B", "C", "D")),
    right=predict(SAMPLE, np.array([[6.0, 4.5]]))[0],
    nudge="Non torna. In ogni nodo leggi quale colonna viene guardata, e confronta con la soglia "
    "il valore che la riga ha in quella colonna.",
    slips=[
        Slip("equal-goes-right", EQUAL_IDEA, "D"),
        Slip(
            "sides-swapped",
            "Ad «A» si arriva andando a sinistra della radice, e lì deve andare solo chi, nella "
            "colonna indicata, ha un valore minore o uguale alla soglia.",
            "A",
        ),
    ],
)

DEPTH = FunctionQuestion(
    "profondita",
    parameters=("albero",),
    returns=Count(),
    solve=depth,
    steps=depth_steps,
    examples=[(leaf("A"),), (fork(0, 1.5, leaf("A"), leaf("B")),), (SAMPLE,)],
    draw=draw_trees,
    mistakes=[
        Mistake(
            "depth-off-by-one",
            "Stai contando i livelli del disegno. La profondità conta le domande del "
            "cammino più lungo: una foglia da sola ha profondità 0.",
            lambda tree: depth(tree) + 1,
        ),
        Mistake(
            "depth-shared",
            "Stai contando tutte le domande dell'albero. Un esempio scende da un lato solo: le "
            "profondità dei due fratelli non si sommano.",
            lambda tree: len(inner_nodes(tree)),
        ),
        Mistake(
            "nodes-counted",
            "Stai contando tutti i nodi, come la funzione di partenza. Quante domande fa una "
            "foglia? E quanti dei due sottoalberi attraversa un esempio?",
            lambda tree: len(nodes(tree)),
        ),
        Mistake(
            "leaves-counted",
            "Queste sono le foglie. La profondità conta le domande del cammino più lungo.",
            lambda tree: len(leaves(tree)),
        ),
        Mistake(
            "nearest-leaf",
            "Questa è la profondità della foglia più vicina; serve quella della più lontana.",
            lambda tree: min(level for node, level in walk(tree) if is_leaf(node)),
        ),
        *(Mistake("one-side", ONE_SIDE_IDEA, partial(depth_along, side)) for side in SIDES),
    ],
    blind_spots=[LONE_LEAF],
)


def is_truncated(got: list[Any], tree: DictTree, X: Array) -> bool:
    pairs = zip(got, predict(tree, X), strict=False)
    return len(got) == len(X) and all(isinstance(a, str) and str(b).startswith(a) for a, b in pairs)


PREDICTOR = FunctionQuestion(
    "prevedi",
    parameters=("albero", "X"),
    returns=Labels(),
    solve=predict,
    steps=no_steps,
    examples=[
        (SAMPLE, np.array([[9.0, 1.0], [2.0, 3.0], [7.0, 8.0]])),
        (leaf("A"), np.zeros((2, 2))),
    ],
    draw=draw_rows,
    mistakes=[
        Mistake("equal-goes-right", EQUAL_IDEA, predict_with_equal_on_the_right),
        Mistake(
            "sides-swapped", SWAPPED_IDEA, lambda tree, X: predict(with_sides_swapped(tree), X)
        ),
        Mistake(
            "sides-swapped",
            SWAPPED_IDEA,
            lambda tree, X: predict_with_equal_on_the_right(with_sides_swapped(tree), X),
        ),
        Mistake(
            "root-forgotten",
            "Tutte le righe ricevono la risposta della prima. Ogni riga deve ripartire dalla "
            "radice e fare il proprio cammino.",
            lambda tree, X: predict(tree, X[:1]) * len(X),
        ),
        Mistake(
            "feature-ignored",
            "Stai guardando sempre la prima colonna. Va confrontata quella che il nodo indica "
            'in `"feature"`.',
            lambda tree, X: predict(tree, X[:, [0] * X.shape[1]]),
        ),
    ],
    blind_spots=[LONE_LEAF],
    symptoms=[
        Symptom(
            "wrong-length",
            "Serve esattamente una previsione per ogni riga di `X`.",
            lambda got, _, X: len(got) != len(X),
        ),
        Symptom(
            "rows-reordered",
            "Le previsioni ci sono tutte, ma non seguono l'ordine delle righe: quella in posizione "
            "`i` deve essere la classe della riga `i` di `X`, in qualunque foglia finisca.",
            lambda got, *case: sorted(map(repr, got)) == sorted(map(repr, predict(*case))),
        ),
        Symptom(
            "labels-as-text",
            TEXT_IDEA,
            lambda got, *case: got == list(map(str, predict(*case))),
        ),
        Symptom(
            "labels-truncated",
            "Le etichette escono cambiate: un array NumPy di stringhe ne fa dei testi di lunghezza "
            "fissa, e tronca le più lunghe. Raccogli le risposte in una lista.",
            is_truncated,
        ),
    ],
)
