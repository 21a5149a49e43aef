"""Answers to one question that repeat each other."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from course_lib.grading.similarity.given import Given
from course_lib.grading.similarity.index import Index
from course_lib.grading.similarity.records import Cell, Comparison, Kind, Sign, Work
from course_lib.grading.similarity.texts import Text
from course_lib.grading.similarity.thresholds import (
    BRIEF_GRAMS,
    BRIEF_SHARE,
    CODE_SHARE,
    PROSE_GRAMS,
    PROSE_SHARE,
    UNUSUAL_GRAMS,
    USUAL_FROM,
)

Links = list[set[int]]
"""For each text, the places of those that it resembles: its own too, if it is long enough."""


def signs_between(answers: Mapping[Work, Cell], solution: Text, given: Given) -> list[Sign]:
    """Each shows like answers beside the one that most of them resemble, never pair by pair."""
    authors: dict[Cell, list[Work]] = defaultdict(list)
    for work, cell in answers.items():
        authors[cell].append(work)
    cells = list(authors)
    kind = Kind.SAME_WRONG_CODE if solution.is_code else Kind.SAME_TEXT
    links = (_wrong_code_links if solution.is_code else _prose_links)(cells, solution, given)
    signs: list[Sign] = []
    shown: set[Work] = set()
    reach = [sum(len(authors[cells[other]]) for other in linked) for linked in links]
    for place in sorted(range(len(cells)), key=lambda place: -reach[place]):
        centre, found = authors[cells[place]][0], []
        for cell in (cells[other] for other in sorted(links[place])):
            works = [w for w in authors[cell] if w not in shown and not w.people & centre.people]
            if works:
                evidence = (Comparison.of(cell, cells[place].text, given),)
                found += [(work.holder, evidence) for work in works]
                shown.update([centre, *works])
        signs += [Sign.of(kind, found, beside=centre.holder)] if found else []
    return signs


def _prose_links(cells: Sequence[Cell], solution: Text, given: Given) -> Links:
    own = [given.unseen(given.own(cell.text)) - solution.grams for cell in cells]
    index, links = Index(own), []
    for grams in own:
        shared = index.shared_with(grams)
        shorter, longer = np.minimum(index.sizes, len(grams)), np.maximum(index.sizes, len(grams))
        much = shared >= np.maximum(PROSE_GRAMS, PROSE_SHARE * shorter)
        whole = shared >= np.maximum(BRIEF_GRAMS, BRIEF_SHARE * longer)
        links.append(set(np.flatnonzero(much | whole).tolist()))
    return links


def _wrong_code_links(cells: Sequence[Cell], solution: Text, given: Given) -> Links:
    """Code that passed for someone else is not wrong: it failed for the sake of another cell."""
    if not any(cell.is_wrong for cell in cells):
        return [set() for _ in cells]
    own = [given.own(cell.text) for cell in cells]
    right = {given.own(solution), *(g for g, c in zip(own, cells, strict=True) if not c.is_wrong)}
    is_wrong = [grams not in right for grams in own]
    index = Index(own)
    alike = [
        index.shared_with(grams) >= CODE_SHARE * np.maximum(index.sizes, max(len(grams), 1))
        for grams in own
    ]
    everything = [given.shared(cell.text, cell.text) for cell in cells]
    worth = 1 / np.maximum(np.sum(alike, axis=1), 1)
    usual = Index(everything).grams_weighing(USUAL_FROM, worth) | solution.grams | solution.wording
    unusual = [
        given.unseen(grams) - usual if wrong else frozenset()
        for grams, wrong in zip(everything, is_wrong, strict=True)
    ]
    rare = Index(unusual)
    return [
        set(np.flatnonzero(near & (rare.shared_with(grams) >= UNUSUAL_GRAMS)).tolist())
        for grams, near in zip(unusual, alike, strict=True)
    ]
