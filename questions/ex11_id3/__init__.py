"""ID3 on lists of dictionaries: growing, predicting and reduced-error pruning."""

from .by_hand import BY_HAND, PRUNING_ROWS
from .growth import CHOOSER, GROWER
from .prediction import PREDICTOR
from .pruning import PRUNER

QUESTIONS = [CHOOSER, GROWER, PREDICTOR, BY_HAND, PRUNER, PRUNING_ROWS]
