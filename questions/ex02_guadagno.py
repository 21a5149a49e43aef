"""The gain of a split, under any impurity."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from course_lib.checks.kinds import Choice, HandNumber, Number
from course_lib.checks.question import (
    BlindSpot,
    Case,
    FunctionQuestion,
    Mistake,
    Slip,
    Steps,
    Symptom,
    Tool,
    ValueQuestion,
)
from course_lib.trees.impurity import decrease

from .shared import nodes
from .shared.nodes import (
    Array,
    Measure,
    draw_splits,
    gain,
    has_empty,
    sizes,
    split,
    weighted_impurity,
)

Weights = Callable[[Any], Any]


# A Tool travels as bare code, so these three cannot call course_lib.trees.impurity.
def given_gini(y: Array) -> float:
    p = np.unique(y, return_counts=True)[1] / len(y)
    return float(p @ (1 - p))


def given_entropy(y: Array) -> float:
    p = np.unique(y, return_counts=True)[1] / len(y)
    return float(p @ np.log2(1 / p))


def given_error(y: Array) -> float:
    return float(1 - np.unique(y, return_counts=True)[1].max() / len(y)) if len(y) else 0.0


GINI, ENTROPY = Tool("gini", given_gini), Tool("entropia", given_entropy)
MISCLASSIFICATION = Tool("errore", given_error)

BY_HAND = split((6, 2), (0, 2))


def by_size(n: Any) -> Any:
    return n / n.sum()


def weighting_steps(children: Sequence[Array], measure: Measure) -> Steps:
    impurities, weights = np.array(list(map(measure, children))), by_size(sizes(children))
    yield "l'impurità di ogni figlio, misurata con il criterio ricevuto", impurities
    yield "la quota di esempi di ogni figlio sul totale", weights
    yield "l'impurità di ogni figlio, pesata con la sua quota di esempi", weights * impurities


def gain_steps(parent: Array, children: Sequence[Array], measure: Measure) -> Steps:
    yield "l'impurità del padre", measure(parent)
    yield from weighting_steps(children, measure)
    yield "la media pesata delle impurità dei figli", weighted_impurity(children, measure)


def draw(rng: np.random.Generator) -> Iterator[Case]:
    measures = itertools.cycle([GINI, ENTROPY, GINI, ENTROPY, MISCLASSIFICATION])
    for parent, children in draw_splits(rng):
        # The smallest splits come under both criteria, so that either can serve as evidence.
        for measure in (GINI, ENTROPY) if len(parent) < 4 else (next(measures),):
            yield parent, children, measure


UNWEIGHTED_IDEA = (
    "Hai fatto la media dei figli senza tenere conto di quanti esempi contengono. In una "
    "divisione 90/10 il figlio piccolo conterebbe quanto quello grande: ognuno deve pesare per "
    "la sua quota di esempi."
)
SUMMED_IDEA = (
    "Hai sommato le impurità dei figli senza pesarle. Serve una media in cui ogni figlio conta "
    "per la sua quota di esempi."
)
SWAPPED_IDEA = (
    "I pesi sono scambiati: il figlio piccolo conta molto e quello grande poco. Ogni figlio va "
    "pesato con la propria quota di esempi."
)
PARENT_IDEA = (
    "Qui entra solo l'impurità che resta nei figli. Il guadagno dice di quanto è scesa: manca "
    "il confronto con il padre: una divisione inutile deve dare 0."
)
SIGN_IDEA = (
    "La sottrazione è al contrario. Il guadagno è una riduzione dell'impurità: è positivo quando "
    "i figli sono, in media, più puri del padre."
)
TWO_CHILDREN_IDEA = (
    "La funzione sbaglia quando i figli non sono due. `figli` può contenerne un numero qualsiasi, "
    "e tutti devono entrare nella media."
)
ONE_CHILD_IDEA = "Nel risultato entra un figlio solo. Devono entrare i contributi di tutti."
EMPTY_CHILD_IDEA = (
    "Un figlio vuoto manda fuori strada il calcolo. Ha peso 0: non deve cambiare il risultato, "
    "né far saltare i figli che vengono dopo."
)

WRONG_WEIGHTS: list[tuple[str, str, Weights]] = [
    ("unweighted-mean", UNWEIGHTED_IDEA, lambda n: np.ones_like(n) / len(n)),
    ("unweighted-sum", SUMMED_IDEA, np.ones_like),
    ("weights-swapped", SWAPPED_IDEA, lambda n: by_size(n)[::-1]),
    (
        "weights-are-counts",
        "Ogni figlio è pesato con il numero dei suoi esempi. I pesi di una media devono essere "
        "quote, che sommano a 1.",
        lambda n: n,
    ),
    (
        "divided-by-children",
        "Stai dividendo per il numero dei figli, ma la quota di un figlio va misurata sul numero "
        "totale degli esempi.",
        lambda n: n / len(n),
    ),
    (
        "averaged-twice",
        "Dopo aver pesato i figli stai dividendo ancora per il loro numero. I pesi sommano già a "
        "1: la somma pesata è già la media.",
        lambda n: by_size(n) / len(n),
    ),
]


def only(kept: slice, n: Any) -> Any:
    """`n`, with zero for the children outside `kept`."""
    result = np.zeros_like(n)
    result[kept] = n[kept]
    return result


CHILDREN_LEFT_OUT: list[tuple[str, str, Weights]] = [
    ("two-children", TWO_CHILDREN_IDEA, lambda n: only(np.s_[:2], by_size(n))),
    ("two-children", TWO_CHILDREN_IDEA, lambda n: by_size(only(np.s_[:2], n))),
    ("one-child-only", ONE_CHILD_IDEA, lambda n: only(np.s_[:1], by_size(n))),
    ("one-child-only", ONE_CHILD_IDEA, lambda n: only(np.s_[-1:], by_size(n))),
]


def with_weights(weights: Weights) -> Callable[[Sequence[Array], Measure], float]:
    return lambda children, measure: float(weights(sizes(children)) @ list(map(measure, children)))


def gain_with_weights(weights: Weights) -> Callable[..., float]:
    return lambda parent, children, m: decrease(
        m(parent), weights(sizes(children)), map(m, children)
    )


def criterion_ignored(wrong: Callable[..., float]) -> Mistake:
    idea = (
        "La funzione usa un criterio fisso, qualunque sia `impurita`. Ogni nodo va misurato con "
        "la funzione ricevuta come argomento."
    )
    return Mistake("impurity-ignored", idea, wrong)


def blind_spots(children_of: Callable[..., Sequence[Array]]) -> list[BlindSpot]:
    return [
        BlindSpot("two-children", TWO_CHILDREN_IDEA, lambda *case: len(children_of(*case)) != 2),
        BlindSpot("two-children", TWO_CHILDREN_IDEA, lambda *case: len(children_of(*case)) == 1),
        BlindSpot(
            "two-children",
            TWO_CHILDREN_IDEA,
            lambda *case: any(map(len, children_of(*case)[2:])),
        ),
        BlindSpot("empty-child", EMPTY_CHILD_IDEA, lambda *case: has_empty(children_of(*case))),
        BlindSpot(
            "single-child",
            "La funzione sbaglia quando tutti gli esempi finiscono nello stesso figlio, che ha "
            "peso 1 ed è impuro quanto il padre.",
            lambda *case: nodes.separates_nothing(children_of(*case)),
        ),
    ]


# Skipping what follows an empty child spoils too few of those cases to count as a blind spot.
AFTER_EMPTY_CHILD = Symptom("empty-child", EMPTY_CHILD_IDEA, lambda *case: has_empty(case[-2]))

OTHER_CRITERION_IDEA = (
    "Con questo criterio guadagna di più l'altra domanda, e alla radice va quella che guadagna di "
    "più."
)


def root_by(measure: Measure) -> str:
    return max(nodes.TICKET_SPLITS, key=lambda key: gain(*nodes.TICKET_SPLITS[key], measure))


EXAMPLES = [
    (*split((5, 0), (1, 4)), GINI),
    (*split((3, 1), (0, 1)), ENTROPY),
    (*split((2, 0), (1, 1), (0, 0), (0, 1)), GINI),
]

QUESTIONS = [
    ValueQuestion(
        "guadagno_a_mano",
        returns=HandNumber(),
        right=gain(*BY_HAND, GINI),
        nudge="Non torna. Servono tre indici di Gini, quello del padre e quelli dei due figli, e "
        "i due pesi: scrivili uno per uno prima di combinarli.",
        slips=[
            *(
                Slip(id, idea, gain_with_weights(weights)(*BY_HAND, GINI))
                for id, idea, weights in WRONG_WEIGHTS
            ),
            Slip("parent-missing", PARENT_IDEA, weighted_impurity(BY_HAND[1], GINI)),
            Slip("sign-reversed", SIGN_IDEA, -gain(*BY_HAND, GINI)),
            Slip("other-measure", "Hai usato l'entropia: qui serve Gini.", gain(*BY_HAND, ENTROPY)),
        ],
    ),
    FunctionQuestion(
        "impurita_pesata",
        parameters=("figli", "impurita"),
        returns=Number(),
        solve=weighted_impurity,
        steps=weighting_steps,
        examples=[case[1:] for case in EXAMPLES],
        draw=lambda rng: (case[1:] for case in draw(rng)),
        mistakes=[
            *(
                Mistake(id, idea, with_weights(weights))
                for id, idea, weights in WRONG_WEIGHTS + CHILDREN_LEFT_OUT
            ),
            Mistake(
                "children-merged",
                "Questa è l'impurità dei figli rimessi insieme, cioè del padre. Ogni figlio va "
                "misurato da solo, e poi pesato con la sua quota di esempi.",
                lambda children, measure: measure(np.concatenate(children)),
            ),
            criterion_ignored(lambda children, _: weighted_impurity(children, GINI)),
            criterion_ignored(lambda children, _: weighted_impurity(children, ENTROPY)),
        ],
        blind_spots=blind_spots(lambda children, _: children),
        symptoms=[AFTER_EMPTY_CHILD],
    ),
    FunctionQuestion(
        "guadagno",
        parameters=("padre", "figli", "impurita"),
        returns=Number(),
        solve=gain,
        steps=gain_steps,
        examples=EXAMPLES,
        draw=draw,
        mistakes=[
            *(
                Mistake(id, idea, gain_with_weights(weights))
                for id, idea, weights in WRONG_WEIGHTS + CHILDREN_LEFT_OUT
            ),
            Mistake("parent-missing", PARENT_IDEA, lambda _, c, m: weighted_impurity(c, m)),
            Mistake("parent-missing", PARENT_IDEA, lambda _, c, m: -weighted_impurity(c, m)),
            Mistake(
                "parent-missing",
                "Stai togliendo l'impurità dei figli da 1. Il punto di partenza è l'impurità del "
                "padre: una divisione inutile deve dare 0.",
                lambda _, c, m: 1 - weighted_impurity(c, m),
            ),
            Mistake("sign-reversed", SIGN_IDEA, lambda *case: -gain(*case)),
            criterion_ignored(lambda p, c, _: gain(p, c, GINI)),
            criterion_ignored(lambda p, c, _: gain(p, c, ENTROPY)),
            criterion_ignored(lambda p, c, m: GINI(p) - weighted_impurity(c, m)),
            criterion_ignored(lambda p, c, m: ENTROPY(p) - weighted_impurity(c, m)),
            criterion_ignored(lambda p, c, m: m(p) - weighted_impurity(c, GINI)),
            criterion_ignored(lambda p, c, m: m(p) - weighted_impurity(c, ENTROPY)),
        ],
        blind_spots=blind_spots(lambda _parent, children, _measure: children),
        symptoms=[AFTER_EMPTY_CHILD],
    ),
    *(
        ValueQuestion(
            name,
            returns=Choice(("chat", "allegato")),
            right=root_by(measure),
            slips=[Slip("other-criterion", OTHER_CRITERION_IDEA, root_by(other))],
        )
        for name, measure, other in [
            ("radice_gini", GINI, ENTROPY),
            ("radice_entropia", ENTROPY, GINI),
        ]
    ),
]
