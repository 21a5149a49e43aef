"""From the candidate thresholds of one column to the best split of a table."""

import numpy as np

from course_lib.checks.kinds import HandNumber
from course_lib.checks.question import Slip, ValueQuestion

from ..shared.cuts import all_cuts, winners
from .best import BEST_SPLIT, BEST_THRESHOLD
from .thresholds import CANDIDATES, GAIN_AT

_CUTS = all_cuts(np.array([[7, 2, 4, 9, 1, 4, 12]]).T, np.array(list("BAABABB")))
_OBSERVED = (
    "Questo è un valore che compare nei dati. Una soglia candidata deve stare a metà strada fra "
    "due valori distinti consecutivi, e due valori uguali non si possono separare."
)

BY_HAND = ValueQuestion(
    "soglia_a_mano",
    returns=HandNumber(),
    right=winners(_CUTS)[0].threshold,
    nudge="Non torna. Metti in fila gli esempi, ciascuno con la sua classe, e segna i punti medi "
    "fra valori distinti; poi calcola l'impurità che resta con le soglie più promettenti.",
    slips=[
        Slip("observed-values", _OBSERVED, 4),
        Slip("observed-values", _OBSERVED, 7),
        Slip(
            "runner-up",
            "È una buona candidata, ma un'altra guadagna un po' di più. Fai il conto per tutte "
            "quelle che lasciano un figlio puro, pesando i figli.",
            3,
        ),
        Slip(
            "gain-for-threshold", "Questo è un guadagno: serve la soglia.", winners(_CUTS)[0].gain
        ),
        Slip(
            "worst-kept",
            "Questa è la soglia che lascia più impurità. Serve quella che ne lascia meno.",
            min(_CUTS, key=lambda cut: cut.gain).threshold,
        ),
    ],
)

QUESTIONS = [BY_HAND, CANDIDATES, GAIN_AT, BEST_THRESHOLD, BEST_SPLIT]
