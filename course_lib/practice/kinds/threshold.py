"""The best of five thresholds, on twelve unsorted rows; two of the ten children are pure."""

from itertools import pairwise
from random import Random

from course_lib.italian import listing
from course_lib.practice.answers import TypedQuantity, TypedQuestion, TypedThreshold
from course_lib.practice.arithmetic import Counts, gain_line, gini_line, written
from course_lib.practice.kinds import splits
from course_lib.practice.kinds.splits import Children
from course_lib.practice.problem import PrintedTable, Problem, Step
from course_lib.practice.stories import Story
from course_lib.trees.impurity import gini

ROWS, VALUES, PURE_CHILDREN = 12, 6, 2


def propose(rng: Random, story: Story) -> Problem:
    by_value, best = _draw_counts(rng)
    cuts, parent = _cuts(by_value), splits.parent_of(by_value)
    values = sorted(rng.sample(story.values, VALUES))
    gaps = list(pairwise(values))
    midpoints = [written((low + high) / 2) for low, high in gaps]
    before = gini_line("padre", parent)
    steps = [
        Step(
            f"Ordina i valori distinti: {listing(values)}. Le soglie da provare sono i punti medi: "
            f"{listing(midpoints)}."
        ),
        splits.parent_step(before, parent, story.classes),
    ]
    for midpoint, children in zip(midpoints, cuts, strict=True):
        left, right = map(splits.described, children)
        after = tuple(map(gini_line, ("sinistra", "destra"), children))
        text = f"Soglia {midpoint}: {left} a sinistra, {right} a destra."
        steps.append(Step(text, (*after, gain_line(before, children, after))))
    worked = steps[2 + best].calculations[-1].value
    steps.append(Step(f"Il guadagno più alto è quello della soglia {midpoints[best]}."))

    slips = splits.choice_slips("soglia", dict(zip(gaps, cuts, strict=True)), gini)
    nudge = "Ordina gli esempi e prova un taglio fra ogni coppia di valori distinti e consecutivi."
    gain_nudge = (
        "Riconta le classi ai due lati della soglia migliore: i valori uguali vanno insieme."
    )
    gain, gain_slips = splits.gain(cuts[best], gini), splits.gain_slips(cuts[best], gini)
    return Problem(
        f"La tabella descrive {ROWS} {story.examples}; il bersaglio è «{story.target}». Trova la "
        f"soglia t per cui la domanda «{story.measure} ≤ t» guadagna di più con l'indice di Gini, "
        "e calcola il guadagno con tre decimali. Va bene ogni soglia che dia gli stessi figli.",
        _table(rng, story, dict(zip(values, by_value, strict=True))),
        (
            TypedQuestion("soglia", TypedThreshold(), gaps[best], nudge, slips),
            TypedQuestion("guadagno", TypedQuantity(worked), gain, gain_nudge, gain_slips),
        ),
        tuple(steps),
        (*values, *by_value),
    )


def _draw_counts(rng: Random) -> tuple[Children, int]:
    """The class counts at each value, and the best cut. Every cut is as likely to be the best."""
    best = rng.randrange(VALUES - 1)
    while True:
        sizes = splits.parts(rng, ROWS, VALUES, least=1)
        firsts = [rng.randint(0, size) for size in sizes]
        by_value = tuple((first, size - first) for first, size in zip(firsts, sizes, strict=True))
        if abs(sum(firsts) - ROWS // 2) not in (1, 2):
            continue
        cuts = _cuts(by_value)
        if sum(map(splits.pure_nodes, cuts)) != PURE_CHILDREN:
            continue
        if splits.best_split(cuts, gini) == best:
            return by_value, best


def _cuts(by_value: Children) -> list[Children]:
    sides = ((by_value[:k], by_value[k:]) for k in range(1, len(by_value)))
    return [(splits.parent_of(left), splits.parent_of(right)) for left, right in sides]


def _table(rng: Random, story: Story, counts_at: dict[int, Counts]) -> PrintedTable:
    rows = [
        (value, story.classes[k])
        for value, counts in counts_at.items()
        for k, count in enumerate(counts)
        for _ in range(count)
    ]
    return splits.examples_table(rng, (story.measure, story.target), rows)
