"""The Gini gain of a split into two mixed children of different sizes."""

from random import Random

from course_lib.checks.question import Slip
from course_lib.practice.answers import TypedQuantity, TypedQuestion
from course_lib.practice.arithmetic import gain_line, gini_line
from course_lib.practice.kinds import splits
from course_lib.practice.problem import Problem, Step
from course_lib.practice.stories import Story
from course_lib.trees.impurity import gini

SIZES = ((5, 15), (8, 12), (5, 20), (10, 15), (10, 30), (16, 24), (10, 40), (15, 35), (20, 30))


def propose(rng: Random, story: Story) -> Problem:
    while True:
        children = splits.mixed(rng, rng.choice(SIZES))
        parent, right = splits.parent_of(children), splits.gain(children, gini)
        if right >= splits.LEAST_GAIN and parent[0] != parent[1]:
            break
    feature = rng.choice(list(story.levels)[1:])
    levels = story.levels[feature]
    before = gini_line("padre", parent)
    after = tuple(map(gini_line, levels, children))
    gain = gain_line(before, children, after)
    first, second = children
    crossed = (sum(second) * gini(first) + sum(first) * gini(second)) / sum(parent)
    slips = (
        *splits.gain_slips(children, gini),
        Slip(
            "swapped_weights",
            "Hai scambiato i pesi: ogni figlio va pesato con la propria quota di esempi.",
            gini(parent) - crossed,
        ),
        Slip(
            "summed",
            "Hai tolto le impurità dei figli per intero: prima vanno pesate con le loro quote.",
            gini(parent) - gini(first) - gini(second),
        ),
    )
    nudge = "Ricava il padre sommando i figli. Dentro un figlio le quote sono sul suo totale."
    return Problem(
        f"La feature «{feature}» divide {sum(parent)} {story.examples} in due figli; la tabella ne "
        "conta le classi. Calcola il guadagno con l'indice di Gini, con tre decimali.",
        splits.counts_table(feature, levels, story.classes, children),
        (TypedQuestion("guadagno", TypedQuantity(gain.value), right, nudge, slips),),
        (
            splits.parent_step(before, parent, story.classes),
            Step("In ogni figlio le proporzioni si calcolano sul totale di quel figlio.", after),
            Step("Dal padre togli i figli, ciascuno pesato con la sua quota di esempi.", (gain,)),
        ),
        tuple(sorted(children)),
    )
