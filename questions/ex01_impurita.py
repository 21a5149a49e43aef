"""Gini and entropy of one node."""

import itertools
import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from course_lib.checks.kinds import HandNumber, Number, WrongKind, describe, is_number
from course_lib.checks.question import (
    BlindSpot,
    Case,
    FunctionQuestion,
    Mistake,
    Slip,
    Steps,
    Symptom,
    ValueQuestion,
)
from course_lib.trees.impurity import shares

from .shared.nodes import (
    WORDS,
    Array,
    counts,
    draw_classes,
    draw_node,
    entropy,
    gini,
    misclassification,
    node,
)
from .shared.number_list import NumberList

BY_HAND = node(5, 2, 1)

EXAMPLES = [
    (node(7, 3),),
    (node(2, 1, 1, labels=WORDS),),
    (node(1, 0, 1),),
    (node(3, labels=[4]),),
    (node(0),),
]


def draw(rng: np.random.Generator) -> Iterator[Case]:
    for class_counts in [(1,), (1, 1), (2, 1), (1, 2), (3, 1), (2, 2), (1, 1, 1), (2, 1, 1)]:
        yield (node(*class_counts),)
    for labels in ([1, 2], [-1, 1], WORDS):
        yield (node(1, 1, labels=labels),)
        yield (node(1, 2, labels=labels),)
    yield (node(2, labels=WORDS),)
    yield (node(0, labels=WORDS),)
    yield (np.array([0, 1, 0]),)
    yield (node(1, 0, 2),)
    yield (node(*[1] * len(WORDS), labels=WORDS),)
    for _ in range(8):
        yield (rng.permutation(node(*rng.integers(1, 30, size=2))),)
    for classes in (3, 3, 4, 5, 9, 12):
        yield (rng.permutation(node(*rng.integers(1, 30, size=classes))),)
    for classes in (2, 2, 2, 2, 2, 2, 3, 3, 3, 4, 4, 5, 6, 8, 11, 17):
        yield (draw_node(rng, int(rng.integers(classes + 2, 120)), classes),)
    yield (node(*[int(rng.integers(2, 9))] * 5, labels=draw_classes(rng, 5)),)
    yield (draw_node(rng, 700, 300),)
    yield (rng.permutation(draw_classes(rng, 60)),)
    # Large enough for a class to be under one in a thousand, and small enough for an answer
    # that visits every pair of rows, like the lesson's grid, to finish in time.
    yield (node(int(rng.integers(1100, 1300)), 1),)
    yield (node(1000, *[1] * 15),)


def p(y: Array) -> Any:
    return shares(counts(y))


def share_steps(y: Array) -> Steps:
    yield "quanti esempi ha ogni classe", counts(y).astype(int)


def gini_steps(y: Array) -> Steps:
    if len(y):
        yield from share_steps(y)
        yield "la proporzione di ogni classe sul totale degli esempi", p(y)
        yield "il quadrato della proporzione di ogni classe", p(y) ** 2


def entropy_steps(y: Array) -> Steps:
    if len(y):
        yield from share_steps(y)
        yield "la proporzione di ogni classe sul totale degli esempi", p(y)
        yield "la sorpresa di ogni classe, in bit", -np.log2(p(y))
        yield "la sorpresa di ogni classe, pesata con la sua proporzione", -p(y) * np.log2(p(y))


def distinct_shares(y: Array) -> Any:
    return np.unique(p(y))


def run_shares(y: Array) -> list[float]:
    return [len(list(run)) / len(y) for _, run in itertools.groupby(y.tolist())]


def average_surprise(values: Any) -> float:
    positive = values[values > 0]
    return float(-positive @ np.log2(positive))


def is_numbered_from_zero(y: Array) -> bool:
    return y.dtype.kind == "i" and set(y.tolist()) == set(range(len(counts(y))))


def skips_a_class(y: Array) -> bool:
    return y.dtype.kind == "i" and len(y) > 0 and y.min() >= 0 and not is_numbered_from_zero(y)


def is_log_of_zero(got: Any) -> bool:
    if isinstance(got, str):
        return "math domain" in got or "positive input" in got
    return isinstance(got, float) and not math.isfinite(got)


ZERO_LOG_ZERO = BlindSpot(
    "zero-log-zero",
    "Una classe assente dal nodo ha proporzione 0, e il logaritmo di 0 non esiste. Per "
    "convenzione 0·log 0 vale 0: quella classe va lasciata fuori dalla somma.",
    skips_a_class,
    sign=is_log_of_zero,
)

BLIND_SPOTS = [
    BlindSpot(
        "two-classes",
        "La funzione sbaglia quando le classi sono più di due. Un nodo può contenerne un numero "
        "qualsiasi, e ognuna deve entrare nel conto.",
        lambda y: len(counts(y)) > 2,
    ),
    *(
        BlindSpot(
            "labels-from-zero",
            "La funzione sbaglia quando le etichette non sono 0, 1, 2… Sono soltanto nomi: "
            "possono essere parole o interi qualsiasi, e conta solo quante volte compare ciascuna.",
            covers,
        )
        for covers in (
            lambda y: y.dtype.kind != "i",
            lambda y: len(y) > 0 and y.dtype.kind == "i" and y.min() < 0,
            skips_a_class,
        )
    ),
    BlindSpot(
        "empty-node",
        "La funzione sbaglia quando il nodo è vuoto. Senza esempi le proporzioni non si possono "
        "calcolare (sarebbe una divisione per zero): rileggi nel testo che cosa restituire.",
        lambda y: len(y) == 0,
    ),
    BlindSpot(
        "pure-node",
        "La funzione sbaglia quando nel nodo c'è una classe sola. Non è un caso raro: un nodo "
        "puro è proprio ciò che l'albero cerca.",
        lambda y: len(counts(y)) == 1,
    ),
]

COUNTS_IDEA = (
    "Stai usando i conteggi delle classi al posto delle proporzioni. L'impurità dipende da come "
    "sono ripartiti gli esempi, non da quanti sono."
)
MAJORITY_IDEA = (
    "Questo è l'errore di classificazione, cioè la quota di esempi fuori dalla classe più "
    "frequente. L'indice di Gini è l'errore di chi tira a sorte, e usa tutte le proporzioni."
)
SAME_CLASS_IDEA = (
    "Hai calcolato la probabilità che due esempi estratti siano della stessa classe, che è "
    "massima in un nodo puro. L'indice di Gini è la probabilità dell'evento contrario."
)
NATURAL_LOG_IDEA = "Stai usando il logaritmo naturale. L'entropia in bit vuole la base 2."
DECIMAL_LOG_IDEA = "Stai usando il logaritmo in base 10. L'entropia in bit vuole la base 2."
SIGN_IDEA = (
    "Si è perso il segno. Il logaritmo di una proporzione è negativo o nullo, mentre l'entropia, "
    "che è una sorpresa media, non è mai negativa."
)
UNWEIGHTED_IDEA = (
    "Le sorprese delle classi sono sommate, o mediate, senza pesi. Ognuna deve contare in "
    "proporzione alla frequenza della sua classe."
)
HALVED_IDEA = (
    "Questa è la metà dell'indice di Gini. Due esempi di classi diverse possono uscire in due "
    "ordini, prima l'uno o prima l'altro, e vanno contati entrambi."
)
LABELS_IDEA = (
    "Stai applicando la formula direttamente alle etichette. Nella lezione la funzione riceveva "
    "le proporzioni; qui `y` contiene la classe di ogni esempio, e le proporzioni vanno ricavate."
)
MEAN_IDEA = (
    "Stai facendo la media dei contributi delle classi. Vanno sommati: le proporzioni fanno già "
    "da pesi."
)
MERGED_IDEA = (
    "Due classi con la stessa proporzione contano per una sola. Ognuna deve entrare nel conto, "
    "anche se ha tanti esempi quanti un'altra."
)


RARE_CLASSES = Symptom(
    "rare-classes",
    "La funzione sbaglia quando nel nodo ci sono classi rare. Anche una classe con un solo "
    "esempio deve dare il suo contributo: vanno lasciate fuori soltanto quelle assenti.",
    lambda _, y: len(y) > 0 and p(y).min() <= 0.02,
)


def one_class_only(term: Callable[[Any], Any]) -> Symptom:
    return Symptom(
        "one-class-only",
        "Nel risultato entra una classe sola. Devono entrare i contributi di tutte.",
        lambda got, y: not len(y) or bool(np.isclose(got, term(p(y))).any()),
        is_a_method=True,
    )


class Proportions(NumberList):
    """The shares of the classes, in any order. Zeros for absent classes are harmless."""

    def read(self, value: Any) -> list[float]:
        if not isinstance(value, list) or not all(map(is_number, value)):
            raise WrongKind(
                f"Serve un array con un numero per classe, e invece arriva {describe(value)}"
                + (" che non sono numeri." if isinstance(value, list) else ".")
            )
        return sorted((Number().read(share) for share in value if share != 0), reverse=True)


QUESTIONS = [
    ValueQuestion(
        "gini_a_mano",
        returns=HandNumber(),
        right=gini(BY_HAND),
        nudge="Non torna. Scrivi le tre proporzioni, controlla che sommino a 1 e riparti dalla "
        "formula; tieni almeno tre decimali.",
        slips=[
            Slip("one-minus-forgotten", SAME_CLASS_IDEA, 1 - gini(BY_HAND)),
            Slip("misclassification", MAJORITY_IDEA, misclassification(BY_HAND)),
            Slip("halved", HALVED_IDEA, gini(BY_HAND) / 2),
            Slip("counts", COUNTS_IDEA, 1 - (counts(BY_HAND) ** 2).sum()),
        ],
    ),
    ValueQuestion(
        "entropia_a_mano",
        returns=HandNumber(),
        right=entropy(BY_HAND),
        nudge="Non torna. Calcola la sorpresa di ciascuna delle tre classi, poi fanne la media "
        "pesata con le proporzioni; tieni almeno tre decimali.",
        slips=[
            Slip("natural-log", NATURAL_LOG_IDEA, entropy(BY_HAND) * math.log(2)),
            Slip(
                "rare-classes",
                "Manca il contributo della classe che ha un solo esempio: nel logaritmo va la sua "
                "proporzione, che non è 1.",
                average_surprise(p(BY_HAND)[:2]),
            ),
            Slip("decimal-log", DECIMAL_LOG_IDEA, entropy(BY_HAND) * math.log10(2)),
            Slip("sign-lost", SIGN_IDEA, -entropy(BY_HAND)),
            Slip("unweighted-surprise", UNWEIGHTED_IDEA, -np.log2(p(BY_HAND)).sum()),
            Slip("unweighted-surprise", UNWEIGHTED_IDEA, -np.log2(p(BY_HAND)).mean()),
        ],
    ),
    FunctionQuestion(
        "proporzioni",
        parameters=("y",),
        returns=Proportions(),
        solve=p,
        steps=share_steps,
        examples=EXAMPLES[:2],
        draw=lambda rng: (case for case in draw(rng) if len(case[0])),
        mistakes=[
            Mistake(
                "counts", "Questi sono i conteggi. Servono le proporzioni, che sommano a 1.", counts
            ),
            Mistake(
                "divided-by-classes",
                "Stai dividendo per il numero delle classi. Serve il numero degli esempi.",
                lambda y: counts(y) / len(counts(y)),
            ),
            Mistake(
                "one-per-example",
                "C'è un numero per ogni esempio, quindi le classi si ripetono. Ne serve uno per "
                "ogni classe.",
                lambda y: np.repeat(p(y), counts(y).astype(int)),
            ),
            Mistake("equal-shares-merged", MERGED_IDEA, distinct_shares),
            Mistake(
                "runs-counted",
                "Stai contando insieme solo le etichette uguali che stanno una accanto all'altra, "
                "ma in `y` possono essere in qualunque ordine.",
                run_shares,
            ),
        ],
        blind_spots=BLIND_SPOTS,
    ),
    FunctionQuestion(
        "gini",
        parameters=("y",),
        returns=Number(),
        solve=gini,
        steps=gini_steps,
        examples=EXAMPLES,
        draw=draw,
        mistakes=[
            Mistake("one-minus-forgotten", SAME_CLASS_IDEA, lambda y: (p(y) ** 2).sum()),
            Mistake("counts", COUNTS_IDEA, lambda y: 1 - (counts(y) ** 2).sum()),
            Mistake("counts", COUNTS_IDEA, lambda y: (counts(y) * (1 - counts(y))).sum()),
            Mistake("misclassification", MAJORITY_IDEA, misclassification),
            Mistake("halved", HALVED_IDEA, lambda y: gini(y) / 2),
            Mistake("counts", COUNTS_IDEA, lambda y: 1 - counts(y) @ p(y)),
            Mistake("labels-as-shares", LABELS_IDEA, lambda y: 1 - (y.astype(float) ** 2).sum()),
            Mistake("mean-for-sum", MEAN_IDEA, lambda y: 1 - (p(y) ** 2).mean()),
            Mistake(
                "equal-shares-merged",
                MERGED_IDEA,
                lambda y: 1 - (distinct_shares(y) ** 2).sum() if len(y) else 0.0,
            ),
            Mistake(
                "one-minus-inside",
                "Stai togliendo da 1 ogni quadrato, uno per uno. Da 1 va tolta una volta sola la "
                "loro somma, cioè la probabilità che le due estrazioni coincidano.",
                lambda y: (1 - p(y) ** 2).sum(),
            ),
            Mistake(
                "square-forgotten",
                "Il risultato è 0 anche in nodi che non sono puri. Serve la "
                "probabilità che due esempi estratti a caso siano di classi diverse.",
                lambda y: 0.0,
            ),
            Mistake(
                "without-replacement",
                "Stai estraendo i due esempi senza rimettere dentro il primo. Nell'indice di Gini "
                "le due estrazioni devono essere indipendenti.",
                lambda y: gini(y) * len(y) / max(len(y) - 1, 1),
            ),
            Mistake("other-measure", "Questa è l'entropia, non l'indice di Gini.", entropy),
        ],
        blind_spots=BLIND_SPOTS,
        symptoms=[RARE_CLASSES, one_class_only(lambda share: 1 - share**2)],
    ),
    FunctionQuestion(
        "entropia",
        parameters=("y",),
        returns=Number(),
        solve=entropy,
        steps=entropy_steps,
        examples=EXAMPLES,
        draw=draw,
        mistakes=[
            Mistake("natural-log", NATURAL_LOG_IDEA, lambda y: entropy(y) * math.log(2)),
            Mistake("decimal-log", DECIMAL_LOG_IDEA, lambda y: entropy(y) * math.log10(2)),
            Mistake("sign-lost", SIGN_IDEA, lambda y: -entropy(y)),
            Mistake("counts", COUNTS_IDEA, lambda y: -(counts(y) * np.log2(counts(y))).sum()),
            Mistake("counts", COUNTS_IDEA, lambda y: entropy(y) * len(y)),
            Mistake("counts", COUNTS_IDEA, lambda y: -(p(y) * np.log2(counts(y))).sum()),
            Mistake("unweighted-surprise", UNWEIGHTED_IDEA, lambda y: -np.log2(p(y)).sum()),
            Mistake("unweighted-surprise", UNWEIGHTED_IDEA, lambda y: -np.log2(p(y)).mean()),
            Mistake("labels-as-shares", LABELS_IDEA, lambda y: average_surprise(y.astype(float))),
            Mistake(
                "labels-as-shares",
                LABELS_IDEA,
                lambda y: average_surprise(y.astype(float) / y.astype(float).sum()),
            ),
            Mistake("mean-for-sum", MEAN_IDEA, lambda y: entropy(y) / max(len(counts(y)), 1)),
            Mistake(
                "equal-shares-merged", MERGED_IDEA, lambda y: average_surprise(distinct_shares(y))
            ),
            Mistake(
                "normalised",
                "Stai riportando l'entropia fra 0 e 1. In bit non ha questo tetto: con più di due "
                "classi può superare 1.",
                lambda y: entropy(y) / math.log2(max(len(counts(y)), 2)),
            ),
            Mistake("other-measure", "Questo è l'indice di Gini, non l'entropia.", gini),
        ],
        blind_spots=[ZERO_LOG_ZERO, *BLIND_SPOTS],
        symptoms=[RARE_CLASSES, one_class_only(lambda share: -share * np.log2(share))],
    ),
]
