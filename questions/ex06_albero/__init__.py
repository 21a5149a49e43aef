"""A whole tree as nested dictionaries: reading it, and growing it."""

from .growing import BUILDER
from .majority import MAJORITY
from .reading import BY_HAND, DEPTH, PREDICTOR

QUESTIONS = [BY_HAND, DEPTH, PREDICTOR, MAJORITY, BUILDER]
