"""How much two texts must share. `benchmarks/copying_signs.py` measures what a change costs."""

PROSE_GRAMS, PROSE_SHARE = 20, 0.25
"""So many grams, which are this share of the shorter text."""
BRIEF_GRAMS, BRIEF_SHARE = 12, 0.9
"""Between students fewer will do, if they are nearly the whole of both texts."""

CODE_SHARE = 0.8
"""Of the original's grams; between students, of both."""
CODE_BY_CHANCE = 20
"""The grams of each function that count for nothing: short right functions are all alike."""
CODE_GRAMS = 30
"""Beyond those, over a whole submission."""
REFERENCE_GRAMS = 25
"""In all, between a cell and the reference code, which no hint leads students towards."""

UNUSUAL_GRAMS = 22
"""That two wrong answers share, and hardly any other answer has."""
USUAL_FROM = 2.5
"""A gram is usual once it is in so many unlike answers, a crowd of copies counting as one."""
