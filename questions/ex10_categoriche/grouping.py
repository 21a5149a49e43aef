"""Levels in order of rate, and the best cut through that order.

Ties leave several answers right, so mistakes are known by what their results satisfy.
"""

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from course_lib.checks.kinds import Kind, WrongKind, describe
from course_lib.checks.question import Case, FunctionQuestion, Symptom

from .columns import (
    MOST_LEVELS,
    Tally,
    column,
    draw_column,
)

Group = list[str]


class Levels(Kind):
    def read(self, value: Any) -> Group:
        if not isinstance(value, list):
            raise WrongKind(f"Serve una lista di categorie, e invece arriva {describe(value)}.")
        if not all(isinstance(item, str) for item in value):
            raise WrongKind("La lista deve contenere i nomi delle categorie, e nient'altro.")
        return value


def on_tally(test: Callable[[Group, Tally], bool]) -> Callable[..., bool]:
    return lambda got, values, y: test(got, Tally(values, y))


def ascending(got: Group, tally: Tally, key: Callable[[str], Any]) -> bool:
    return sorted(got) == tally.levels and all(key(a) <= key(b) for a, b in itertools.pairwise(got))


def rounded_rate(tally: Tally, decimals: int) -> Callable[[str], float]:
    return lambda level: round(tally.rate(level), decimals)


def order_by_rate(*case: Any) -> Group:
    tally = Tally(*case)
    return sorted(tally.levels, key=tally.rate)


def divides(got: Group, tally: Tally) -> bool:
    return 0 < len(got) == len(set(got)) and set(got) < set(tally.levels)


def ties_with(got: Group, rivals: Sequence[Group], cost: Callable[[Group], float]) -> bool:
    """Whether `got` costs as much as the cheapest of `rivals`."""
    return bool(rivals) and math.isclose(cost(got), min(map(cost, rivals)), abs_tol=1e-9)


def is_best(got: Group, tally: Tally) -> bool:
    return divides(got, tally) and ties_with(got, tally.cuts(), tally.remaining)


def best_group(*case: Any) -> Group:
    tally = Tally(*case)
    return min(tally.cuts(), key=tally.remaining)


def best_among(rivals: Callable[[Tally], Sequence[Group]]) -> Callable[..., bool]:
    return on_tally(lambda got, tally: ties_with(got, rivals(tally), tally.remaining))


def skips_an_end(got: Group, tally: Tally) -> bool:
    cuts = tally.cuts()
    return any(ties_with(got, part, tally.remaining) for part in (cuts[1:], cuts[:-1]))


def cuts_at_a_fixed_rate(got: Group, tally: Tally) -> bool:
    for limit in (0.5, tally.positives.total() / tally.rows.total()):
        below = {level for level in tally.levels if tally.rate(level) < limit}
        above = {level for level in tally.levels if tally.rate(level) > limit}
        if set(got) in (below, above, set(tally.levels) - below, set(tally.levels) - above):
            return True
    return False


def draw(rng: np.random.Generator) -> Iterator[Case]:
    yield column(a=(1, 1), b=(0, 1))
    yield column(a=(0, 1), b=(0, 1))
    yield column(a=(1, 2), b=(1, 2))
    yield column(a=(1, 1), b=(2, 3))
    yield column(a=(1, 1), b=(0, 1), c=(1, 1))
    yield column(a=(0, 1), b=(1, 1), c=(0, 1))
    yield column(a=(1, 1), b=(2, 5), c=(0, 1))
    yield column(a=(1, 1), b=(0, 1), c=(1, 1), d=(0, 1))
    yield column(a=(0, 1), b=(1, 3), c=(4, 5), d=(1, 1))
    yield column(a=(4, 4), b=(2, 3), c=(3, 3), d=(3, 5))
    yield column(a=(0, 4), b=(1, 3), c=(0, 3), d=(2, 5))
    yield column(a=(0, 1), b=(1, 2), c=(5, 5))
    # The best cut is at either end; then in the middle, but not at the overall rate.
    yield column(a=(3, 4), b=(0, 4), c=(4, 5), d=(2, 3))
    yield column(a=(1, 4), b=(4, 4), c=(1, 5), d=(1, 3))
    yield column(a=(0, 2), b=(6, 10), c=(0, 2), d=(9, 10))
    yield column(a=(2, 2), b=(4, 10), c=(2, 2), d=(1, 10))
    # The tickets on which Gini and entropy disagree, and rates that agree to three decimals.
    yield column(a=(10, 30), b=(0, 60), c=(10, 10))
    yield column(a=(35, 71), b=(34, 69), c=(36, 73))
    yield column(a=(36, 73), b=(35, 71), c=(34, 69))
    # Wrong weights choose another cut than no weights do.
    yield column(a=(0, 1), b=(1, 2), c=(1, 4), d=(4, 4))
    yield column(a=(1, 1), b=(1, 2), c=(0, 4), d=(3, 4))
    for levels in (2, 3, 4, 4, 5, 5, 6, 6, 7, 9, 12, MOST_LEVELS):
        yield draw_column(rng, levels)


def draw_with_single_level(rng: np.random.Generator) -> Iterator[Case]:
    yield column(a=(1, 2))
    yield from draw(rng)


EXAMPLES = [
    column(app=(1, 1), chat=(0, 2), email=(2, 3)),
    column(app=(0, 2), chat=(2, 2), email=(1, 4), fax=(2, 3)),
]

BY_COUNT_IDEA = (
    "Le categorie sono in fila per numero di bug, ma una categoria grande può averne molti e "
    "restare fra le più sane. Il tasso rapporta i bug alle righe di quella categoria."
)
ALPHABET_IDEA = (
    "Le categorie restano in ordine alfabetico, come nella codifica ordinale: non è la fila in cui "
    "sono vicine quelle che si somigliano. Vanno ordinate per tasso."
)

ORDERING = FunctionQuestion(
    "ordina_per_tasso",
    parameters=("valori", "y"),
    returns=Levels(),
    solve=order_by_rate,
    examples=EXAMPLES,
    draw=draw_with_single_level,
    accepts=on_tally(lambda got, tally: ascending(got, tally, tally.rate)),
    symptoms=[
        Symptom(id, idea, on_tally(shows))
        for id, idea, shows in [
            (
                "levels-repeated-or-lost",
                "Ogni categoria deve comparire una volta sola, comprese quelle senza alcun bug e "
                "quelle con lo stesso tasso di un'altra.",
                lambda got, t: sorted(got) != t.levels,
            ),
            (
                "rates-rounded",
                "Due tassi vicini ma diversi sono trattati come uguali: non arrotondarli.",
                lambda got, t: any(ascending(got, t, rounded_rate(t, d)) for d in (1, 2)),
            ),
            (
                "descending",
                "L'ordine è al contrario: si comincia dalla categoria con il tasso più basso.",
                lambda got, t: ascending(got[::-1], t, t.rate),
            ),
            (
                "by-impurity",
                "Le categorie sono in fila per impurità, che non distingue chi ha solo bug da chi "
                "non ne ha nessuno. Serve il tasso, cioè la quota di bug.",
                lambda got, t: ascending(got, t, lambda c: -round(abs(t.rate(c) - 0.5), 9)),
            ),
            ("by-count", BY_COUNT_IDEA, lambda got, t: ascending(got, t, t.positives.__getitem__)),
            (
                "by-frequency",
                "Le categorie sono in fila per numero di righe, e `y` non conta nulla. Il tasso è "
                "la quota di bug fra le righe della categoria.",
                lambda got, t: any(ascending(g, t, t.rows.__getitem__) for g in (got, got[::-1])),
            ),
            ("alphabetical", ALPHABET_IDEA, lambda got, t: got == t.levels),
        ]
    ],
)

BEST_GROUP = FunctionQuestion(
    "miglior_gruppo",
    parameters=("valori", "y"),
    returns=Levels(),
    solve=best_group,
    examples=EXAMPLES,
    draw=draw,
    accepts=on_tally(is_best),
    symptoms=[
        Symptom(
            "not-a-split",
            "Il gruppo deve contenere almeno una categoria e lasciarne fuori almeno una, senza "
            "ripetizioni. Vale anche quando nessuna divisione fa scendere l'impurità.",
            on_tally(lambda got, tally: not divides(got, tally)),
        ),
        Symptom(
            "entropy-used",
            "La divisione è la migliore secondo l'entropia, ma qui il criterio è Gini.",
            on_tally(lambda got, t: ties_with(got, t.cuts(), t.entropy)),
        ),
        Symptom(
            "unweighted-mean",
            "Confronti i tagli senza pesare i due figli, e così vince chi isola poche righe. Ogni "
            "figlio conta per la sua quota di righe.",
            on_tally(lambda got, t: ties_with(got, t.cuts(), t.unweighted)),
        ),
        Symptom(
            "weighted-by-levels",
            "Pesi i due figli per il numero delle loro categorie. Ogni figlio conta per la sua "
            "quota di righe.",
            on_tally(lambda got, t: ties_with(got, t.cuts(), t.weighted_by_levels)),
        ),
        Symptom(
            "end-cut-skipped",
            "Ti sfugge un taglio a un'estremità della fila: vanno provati anche quello che stacca "
            "solo la prima categoria e quello che stacca solo l'ultima.",
            on_tally(skips_an_end),
        ),
        Symptom(
            "one-against-rest",
            "Provi solo una categoria contro tutte le altre, come farebbe one-hot. La divisione "
            "migliore può averne più d'una da tutte e due le parti.",
            best_among(lambda t: [[level] for level in t.levels]),
        ),
        Symptom("alphabetical", ALPHABET_IDEA, best_among(lambda t: t.cuts(t.levels.index))),
        Symptom("by-count", BY_COUNT_IDEA, best_among(lambda t: t.cuts(t.positives.__getitem__))),
        Symptom(
            "weights-swapped",
            "I pesi dei due figli sono scambiati: l'indice di Gini di ciascuno va moltiplicato "
            "per la sua quota di righe.",
            on_tally(lambda got, t: ties_with(got, t.cuts(), t.weights_swapped)),
        ),
        Symptom(
            "worst-kept",
            "Tieni il taglio peggiore. L'impurità che resta deve essere la più bassa.",
            on_tally(lambda got, t: ties_with(got, t.cuts(), lambda g: -t.remaining(g))),
        ),
        Symptom(
            "fixed-rate",
            "Separi le categorie a un tasso stabilito prima, come un mezzo o il tasso generale. Il "
            "taglio migliore può cadere ovunque nella fila: vanno confrontati tutti.",
            on_tally(cuts_at_a_fixed_rate),
        ),
    ],
)
