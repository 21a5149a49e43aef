"""Identical answers as one group, and like ones next to each other."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import astuple
from functools import lru_cache

from rapidfuzz import fuzz, process, utils
from scipy.cluster.hierarchy import leaves_list, linkage
from scipy.spatial.distance import squareform

from course_lib.grading.by_question.tables import Answer, version_of

LONGEST_COMPARED = 400


def in_groups(
    answers: Iterable[Answer], outputs: Mapping[str, object], join_identical: bool
) -> list[list[Answer]]:
    """`outputs` are by id, where a card shows them.

    Blank answers come last. The order depends on the texts alone, so it survives a reload.
    """
    groups: dict[str, list[Answer]] = defaultdict(list)
    for answer in sorted(answers, key=lambda answer: answer.id):
        may_join = join_identical and not answer.needs_notebook
        groups[_likeness(answer, outputs.get(answer.id)) if may_join else answer.id].append(answer)
    place = _places(tuple(sorted({_compared(group[0]) for group in groups.values()})))
    return sorted(groups.values(), key=lambda g: (not g[0].texts, place[_compared(g[0])]))


def _likeness(answer: Answer, outputs: object) -> str:
    """The digests cover what the card may cut short: a long text, a large picture."""
    work = [answer.result.digests.get(c.grade_id) for c in answer.question.covered if c.is_answer]
    texts = [text.strip() for _, text in answer.texts]
    mark = astuple(answer.mark), answer.other_comments, answer.grade.extra_credit
    ideas = [finding.id for verdict in answer.verdicts for finding in verdict.findings]
    return version_of(repr((work, texts, outputs, mark, answer.grade.auto_score, ideas)))


def _compared(answer: Answer) -> str:
    text = " ".join(text for _, text in answer.texts).partition("](data:")[0]
    return utils.default_process(text[:LONGEST_COMPARED])


@lru_cache(maxsize=32)
def _places(texts: tuple[str, ...]) -> dict[str, int]:
    """The order of the leaves of a tree that joins the closest texts first."""
    if len(texts) < 3:
        return {text: place for place, text in enumerate(texts)}
    alike = process.cdist(texts, texts, scorer=fuzz.token_set_ratio, workers=-1)
    tree = linkage(squareform(100 - alike, checks=False), "average", optimal_ordering=True)
    return {texts[leaf]: place for place, leaf in enumerate(leaves_list(tree))}
