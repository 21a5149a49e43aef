"""The root that ID3 picks among three features, from twelve rows; two branches are pure."""

from functools import cache
from itertools import product
from random import Random

from course_lib.practice.answers import TypedName, TypedQuantity, TypedQuestion
from course_lib.practice.arithmetic import Counts, entropy_line, gain_line
from course_lib.practice.kinds import splits
from course_lib.practice.kinds.splits import Children
from course_lib.practice.problem import PrintedTable, Problem, Step
from course_lib.practice.stories import Story
from course_lib.trees.impurity import entropy

PARENTS = ((4, 8), (5, 7), (7, 5), (8, 4))
PURE_BRANCHES = 2
SMALLEST_BRANCH = 2


def propose(rng: Random, story: Story) -> Problem:
    parent, by_feature = _draw_splits(rng, story)
    best = max(by_feature, key=lambda name: splits.gain(by_feature[name], entropy))
    before = entropy_line("H(padre)", parent)
    steps = [splits.parent_step(before, parent, story.classes)]
    worked = {}
    for feature, children in by_feature.items():
        levels = story.levels[feature]
        after = tuple(map(entropy_line, (f"H({level})" for level in levels), children))
        worked[feature] = gain_line(before, children, after)
        branches = zip(levels, map(splits.described, children), strict=True)
        counted = "; ".join(f"{counts} in «{level}»" for level, counts in branches)
        steps.append(Step(f"Dividi per «{feature}»: {counted}.", (*after, worked[feature])))
    steps.append(Step(f"Il guadagno più alto è quello di «{best}», che va alla radice."))

    right = splits.gain(by_feature[best], entropy)
    natural_log, _ = splits.logarithm_slips(right)
    gain_slips = (*splits.gain_slips(by_feature[best], entropy), natural_log)
    root_slips = splits.choice_slips("feature", by_feature, entropy)
    nudge = "Per ogni valore della feature conta le due classi: i rami devono sommare al padre."
    return Problem(
        f"La tabella descrive {sum(parent)} {story.examples}; il bersaglio è «{story.target}». "
        "Quale feature mette ID3 alla radice? Calcola il suo guadagno di informazione, in bit e "
        "con tre decimali.",
        _table(rng, story, by_feature),
        (
            TypedQuestion("radice", TypedName(tuple(by_feature)), best, nudge, root_slips),
            TypedQuestion("guadagno", TypedQuantity(worked[best].value), right, nudge, gain_slips),
        ),
        tuple(steps),
        tuple(sorted(tuple(sorted(children)) for children in by_feature.values())),
    )


def _draw_splits(rng: Random, story: Story) -> tuple[Counts, dict[str, Children]]:
    """The winner's place is drawn first, or the feature with three levels would usually win."""
    winner = rng.randrange(len(story.levels))
    while True:
        parent = rng.choice(PARENTS)
        candidates = [
            rng.choice(_all_splits(parent, len(named))) for named in story.levels.values()
        ]
        if sum(map(splits.pure_nodes, candidates)) != PURE_BRANCHES:
            continue
        if splits.best_split(candidates, entropy) == winner:
            return parent, dict(zip(story.levels, candidates, strict=True))


@cache
def _all_splits(parent: Counts, branches: int) -> list[Children]:
    by_class = (
        [way for way in product(range(count + 1), repeat=branches) if sum(way) == count]
        for count in parent
    )
    found = (tuple(zip(*ways, strict=True)) for ways in product(*by_class))
    return [children for children in found if min(map(sum, children)) >= SMALLEST_BRANCH]


def _table(rng: Random, story: Story, by_feature: dict[str, Children]) -> PrintedTable:
    rows = []
    for k, label in enumerate(story.classes[:2]):
        columns = []
        for feature, children in by_feature.items():
            counts = [child[k] for child in children]
            columns.append(rng.sample(story.levels[feature], sum(counts), counts=counts))
        rows += [(*values, label) for values in zip(*columns, strict=True)]
    return splits.examples_table(rng, (*by_feature, story.target), rows)
