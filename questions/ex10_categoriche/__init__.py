"""Categorical columns: one-hot encoding, and the best split into two groups of levels."""

from course_lib.checks.kinds import HandNumber
from course_lib.checks.question import Slip, ValueQuestion

from .columns import LevelCounts, column
from .grouping import BEST_GROUP, ORDERING
from .one_hot import ONE_HOT

CHANNELS = LevelCounts(*column(app=(8, 10), chat=(10, 50), email=(12, 20), telefono=(2, 20)))
BEST = ["chat", "telefono"]

BY_HAND = ValueQuestion(
    "impurita_a_mano",
    returns=HandNumber(),
    right=CHANNELS.remaining(BEST),
    nudge="Non torna. Metti i canali in fila per tasso di bug; per ognuno dei tre tagli somma "
    "ticket e bug di ciascun lato, e solo dopo calcola i due indici di Gini.",
    slips=[
        *(
            Slip(
                "one-against-rest",
                "Questa divisione stacca un canale solo, come farebbe one-hot. Ce n'è una "
                "migliore: i canali si possono anche raggruppare.",
                CHANNELS.remaining([channel]),
            )
            for channel in CHANNELS.levels
        ),
        Slip(
            "nothing-gained",
            "È più o meno l'impurità del nodo intero: per farla scendere vanno messi insieme "
            "canali che si somigliano. La fila va ordinata per tasso, cioè bug diviso ticket.",
            CHANNELS.remaining([]),
        ),
        Slip(
            "unweighted-mean",
            "La divisione è quella giusta, ma i due figli hanno dimensioni diverse: ognuno deve "
            "pesare per la sua quota di ticket.",
            CHANNELS.unweighted(BEST),
        ),
        Slip(
            "gain-instead",
            "Questo è il guadagno della divisione migliore. Qui serve l'impurità che resta.",
            CHANNELS.remaining([]) - CHANNELS.remaining(BEST),
        ),
    ],
)

QUESTIONS = [ONE_HOT, BY_HAND, ORDERING, BEST_GROUP]
