"""The right way to grow a tree, and the wrong ones."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from course_lib.trees.dictionaries import SIDES, DictTree, fork, is_leaf, leaf

from ..shared.cuts import NO_CUT, Cut, all_cuts, close, winners
from ..shared.nodes import Array
from .majority import FIRST_LABEL_IDEA, SMALLEST_LABEL_IDEA, majorities

Child = tuple[Array, Array, float]
"""A node's rows, its labels, and how many more questions it may ask."""


@dataclass(frozen=True)
class GrowthRules:
    """How to grow a tree. The defaults are the statement's; each other value is a mistake."""

    extra_depth: float = 0
    steps: tuple[int, int] = (1, 1)
    least_rows: Callable[[int], int] = lambda asked: asked
    splits_pure: bool = False
    refuses: Callable[[Cut], bool] = lambda _: False
    limits_children: bool = False
    labels: Callable[[Array], list[Any]] = majorities
    sides: Sequence[str] = SIDES

    def grow(self, X: Array, y: Array, limit: int | None, least: int) -> DictTree:
        return self._grow(X, y, self._depth_allowed(limit), least)

    def allows(self, tree: DictTree, X: Array, y: Array, limit: int | None, least: int) -> bool:
        """Whether some way of breaking the ties leads to `tree`."""
        return self._allows(tree, X, y, self._depth_allowed(limit), least)

    def _depth_allowed(self, limit: int | None) -> float:
        return np.inf if limit is None else limit + self.extra_depth

    def _best_cuts(self, X: Array, y: Array, depth_left: float, least: int) -> list[Cut]:
        is_done = len(set(y.tolist())) == 1 and not self.splits_pure
        if is_done or depth_left <= 0 or len(y) < self.least_rows(least):
            return []
        best = winners(all_cuts(X, y))
        if best[0] == NO_CUT or self.refuses(best[0]):
            return []
        return [] if self.limits_children and best[0] not in all_cuts(X, y, least) else best

    def _children(self, X: Array, y: Array, depth_left: float, cut: Cut) -> dict[str, Child]:
        left = X[:, cut.feature] <= cut.threshold
        parts = zip(self.sides, (left, ~left), self.steps, strict=True)
        return {side: (X[rows], y[rows], depth_left - step) for side, rows, step in parts}

    def _grow(self, X: Array, y: Array, depth_left: float, least: int) -> DictTree:
        if not (cuts := self._best_cuts(X, y, depth_left, least)):
            return leaf(self.labels(y)[0])
        children = self._children(X, y, depth_left, cuts[0])
        left, right = (self._grow(*children[side], least) for side in SIDES)
        return fork(cuts[0].feature, cuts[0].threshold, left, right)

    def _allows(self, tree: DictTree, X: Array, y: Array, depth_left: float, least: int) -> bool:
        cuts = self._best_cuts(X, y, depth_left, least)
        if is_leaf(tree):
            return not cuts and tree["classe"] in self.labels(y)
        for cut in cuts:
            if cut.feature == tree["feature"] and close(tree["soglia"], cut.threshold):
                children = self._children(X, y, depth_left, cut)
                return all(self._allows(tree[side], *children[side], least) for side in SIDES)
        return False


RIGHT = GrowthRules()

SHARED_DEPTH_IDEA = (
    "La profondità è contata in modo diverso nei due figli. Il limite, se c'è, vale per ogni "
    "cammino: a tutti e due deve restare una domanda in meno che al padre."
)
ZERO_THRESHOLD_IDEA = (
    "La crescita si ferma quando la soglia migliore è 0. È una soglia come le altre, anche se in "
    "un `if` lo 0 conta come falso: solo `None` significa «nessuna divisione»."
)
ZERO_FEATURE_IDEA = (
    "La crescita si ferma quando vince la colonna di indice 0. È una colonna come le altre, anche "
    "se in un `if` lo 0 conta come falso: solo `None` significa «nessuna divisione»."
)

# Few cases expose the first of these, and a later one would explain those few as well.
WRONG_RULES = [
    ("zero-is-false", ZERO_THRESHOLD_IDEA, GrowthRules(refuses=lambda cut: cut.threshold == 0)),
    ("depth-shared", SHARED_DEPTH_IDEA, GrowthRules(steps=(1, 2))),
    (
        "depth-off-by-one",
        "L'albero ha un livello di troppo. `profondita_massima` è il numero di domande concesse a "
        "un cammino: con 0 la radice deve già essere una foglia.",
        GrowthRules(extra_depth=1),
    ),
    (
        "depth-off-by-one",
        "L'albero si ferma un livello prima. `profondita_massima` è il numero di domande concesse "
        "a un cammino: con 1 la radice si può dividere.",
        GrowthRules(extra_depth=-1),
    ),
    (
        "depth-ignored",
        "L'albero supera `profondita_massima`. Scendendo di un livello, a ciascun figlio deve "
        "restare una domanda in meno.",
        GrowthRules(steps=(0, 0)),
    ),
    ("depth-ignored", "L'albero non tiene conto di `profondita_massima`.", GrowthRules(np.inf)),
    *(("depth-shared", SHARED_DEPTH_IDEA, GrowthRules(steps=steps)) for steps in [(1, 0), (0, 1)]),
    (
        "size-off-by-one",
        "La funzione si ferma troppo presto: un nodo con esattamente `min_divisione` esempi si "
        "può ancora dividere.",
        GrowthRules(least_rows=lambda asked: asked + 1),
    ),
    (
        "size-ignored",
        "Stai dividendo nodi che hanno meno di `min_divisione` esempi: devono diventare foglie.",
        GrowthRules(least_rows=lambda _: 2),
    ),
    (
        "pure-split",
        "Stai dividendo anche nodi già puri. Devono diventare foglie, anche se "
        "`migliore_divisione` una soglia la trova comunque.",
        GrowthRules(splits_pure=True),
    ),
    (
        "zero-gain-refused",
        "La crescita si ferma quando il guadagno è zero, che non è fra i motivi di arresto: come "
        "nello XOR, quella divisione può prepararne una utile.",
        GrowthRules(refuses=lambda cut: cut.gain == 0),
    ),
    ("zero-is-false", ZERO_FEATURE_IDEA, GrowthRules(refuses=lambda cut: cut.feature == 0)),
    (
        "size-of-children",
        "Stai applicando `min_divisione` ai figli. Riguarda il nodo da dividere: i suoi figli "
        "possono avere anche un esempio solo.",
        GrowthRules(limits_children=True),
    ),
    ("first-label", FIRST_LABEL_IDEA, GrowthRules(labels=lambda y: y[:1].tolist())),
    ("first-label", SMALLEST_LABEL_IDEA, GrowthRules(labels=lambda y: [min(y.tolist())])),
    (
        "sides-swapped",
        "I sottoalberi sono scambiati: a sinistra devono andare gli esempi minori o uguali alla "
        "soglia.",
        GrowthRules(sides=SIDES[::-1]),
    ),
]
