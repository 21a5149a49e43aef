"""Gini and entropy of one node with three classes, whose shares have two decimals."""

import math
from fractions import Fraction
from random import Random

from course_lib.checks.question import Slip
from course_lib.practice.answers import TypedQuantity, TypedQuestion
from course_lib.practice.arithmetic import Calculation, Counts, quotient
from course_lib.practice.kinds.splits import logarithm_slips, parts
from course_lib.practice.problem import PrintedTable, Problem, Step
from course_lib.practice.stories import Story
from course_lib.trees.impurity import entropy, gini, misclassification

SIZES = (20, 25, 50, 100)


def propose(rng: Random, story: Story) -> Problem:
    n = rng.choice(SIZES)
    while len(set(counts := parts(rng, n, 3, least=n // 10))) < 3:
        pass
    named = zip(story.classes, counts, strict=True)
    shares = tuple(quotient(f"p({name})", count, n) for name, count in named)
    squares = " + ".join(f"{p.shown}²" for p in shares)
    index = Calculation("G", f"1 − ({squares})", 1 - sum(p.value**2 for p in shares))
    terms = tuple(
        Calculation(
            f"contributo di «{name}»",
            f"−{p.shown} · log₂({p.shown})",
            -p.value * math.log2(p.value),
        )
        for name, p in zip(story.classes, shares, strict=True)
    )
    bits = Calculation("H", " + ".join(t.shown for t in terms), sum(t.value for t in terms))
    return Problem(
        f"Un nodo contiene {n} {story.examples}, di tre classi. Calcola il suo indice di Gini e la "
        "sua entropia in bit, con tre decimali.",
        PrintedTable((story.target, *story.classes), (("esempi", *counts),)),
        (_gini_answer(counts, index.value), _entropy_answer(counts, bits.value)),
        (
            Step("Passa dai conteggi alle proporzioni.", shares),
            Step("Gini è ciò che manca alla somma dei quadrati per arrivare a 1.", (index,)),
            Step("Ogni classe porta all'entropia la sua quota per la sua sorpresa.", terms),
            Step("L'entropia è la somma dei contributi.", (bits,)),
        ),
        tuple(sorted(p.value for p in shares)),
    )


def _gini_answer(counts: Counts, worked: Fraction) -> TypedQuestion:
    right = float(gini(counts))
    slips = (
        Slip(
            "sum_of_squares",
            "Questa è la somma dei quadrati, cioè la probabilità che due estrazioni coincidano. "
            "Gini è la probabilità che siano diverse.",
            1 - right,
        ),
        Slip(
            "misclassification",
            "Questo è l'errore di chi risponde con la maggioranza. Gini guarda tutte le classi.",
            misclassification(counts),
        ),
        Slip("halved", "È la metà: ogni coppia di classi diverse esce in due ordini.", right / 2),
        Slip("entropy", "Questa è l'entropia: per Gini servono i quadrati.", entropy(counts)),
    )
    nudge = "Dividi ogni conteggio per il totale, poi controlla di aver sommato tre quadrati."
    return TypedQuestion("Gini", TypedQuantity(worked, is_share=True), right, nudge, slips)


def _entropy_answer(counts: Counts, worked: Fraction) -> TypedQuestion:
    right = float(entropy(counts))
    slips = (
        *logarithm_slips(right),
        Slip("sign", "Manca il meno davanti alla somma: l'entropia non è mai negativa.", -right),
        Slip(
            "unweighted",
            "Hai sommato le sorprese così come sono: ognuna va moltiplicata per la sua quota.",
            sum(math.log2(sum(counts) / count) for count in counts),
        ),
        Slip(
            "gini", "Questo è l'indice di Gini: per l'entropia servono i logaritmi.", gini(counts)
        ),
    )
    nudge = "Serve un termine −p · log₂ p per ogni classe. Con tre classi il totale può superare 1."
    return TypedQuestion("entropia", TypedQuantity(worked), right, nudge, slips)
