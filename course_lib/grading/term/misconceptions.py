"""The ideas that more than one exercise can find wrong.

A finding's id means something only within its exercise: `normalised` is one mistake in 01 and
another in 09, and `wrong` is any mistake. So the course's pairs that are one idea are listed.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Misconception:
    title: str
    lesson: str
    findings: dict[str, tuple[str, ...]]
    """The ids that show it, by exercise."""


MISCONCEPTIONS = [
    Misconception(
        "I conteggi al posto delle proporzioni",
        "02_gini_ed_entropia",
        {
            "01_impurita": ("counts",),
            "02_guadagno": ("weights-are-counts",),
            "03_rapporto_di_guadagno": ("counts",),
        },
    ),
    Misconception(
        "Un'entropia che non è in bit: il logaritmo non è in base 2",
        "02_gini_ed_entropia",
        dict.fromkeys(["01_impurita", "03_rapporto_di_guadagno"], ("natural-log", "decimal-log")),
    ),
    Misconception(
        "Un'entropia negativa: si perde il segno",
        "02_gini_ed_entropia",
        dict.fromkeys(["01_impurita", "03_rapporto_di_guadagno"], ("sign-lost",)),
    ),
    Misconception(
        "Dare per scontato che le classi siano due",
        "02_gini_ed_entropia",
        dict.fromkeys(["01_impurita", "08_potatura"], ("two-classes",)),
    ),
    Misconception(
        "Un nodo o un figlio vuoto manda fuori strada il calcolo",
        "03_riduzione_di_impurita",
        {
            "01_impurita": ("empty-node",),
            "02_guadagno": ("empty-child",),
            "03_rapporto_di_guadagno": ("empty-child",),
            "05_migliore_divisione": ("empty-child",),
            "07_regressione": ("empty-node", "empty-child"),
        },
    ),
    Misconception(
        "I nodi non sono pesati con la loro quota di esempi",
        "03_riduzione_di_impurita",
        {
            "02_guadagno": ("unweighted-mean", "unweighted-sum", "weights-swapped"),
            "05_migliore_divisione": ("unweighted-mean",),
            "07_regressione": ("unweighted-variances",),
            "09_importanza": ("nodes-unweighted",),
            "10_categoriche": ("unweighted-mean", "weights-swapped", "weighted-by-levels"),
        },
    ),
    Misconception(
        "Un'impurità presa per il guadagno, che è la differenza fra due",
        "03_riduzione_di_impurita",
        {
            "02_guadagno": ("parent-missing",),
            "03_rapporto_di_guadagno": ("not-the-gain",),
            "05_migliore_divisione": ("parent-missing",),
            "07_regressione": ("parent-missing",),
        },
    ),
    Misconception(
        "Una riduzione calcolata al contrario, figli meno padre",
        "03_riduzione_di_impurita",
        dict.fromkeys(["02_guadagno", "07_regressione", "08_potatura"], ("sign-reversed",)),
    ),
    Misconception(
        "Dare per scontato che i figli siano due",
        "03_riduzione_di_impurita",
        dict.fromkeys(["02_guadagno", "03_rapporto_di_guadagno"], ("two-children",)),
    ),
    Misconception(
        "Vince la divisione peggiore",
        "04_ricerca_golosa",
        dict.fromkeys(["05_migliore_divisione", "10_categoriche", "11_id3"], ("worst-kept",)),
    ),
    Misconception(
        "Chi vale esattamente quanto la soglia non va a sinistra, o non soltanto lì",
        "04_ricerca_golosa",
        {
            "05_migliore_divisione": (
                *("equal-goes-right", "equal-goes-nowhere", "equal-goes-both-ways"),
            ),
            "06_albero": ("equal-goes-right",),
            "07_regressione": ("strict-threshold", "threshold-rows-lost", "threshold-rows-twice"),
            "15_boosting": ("strict-threshold",),
        },
    ),
    Misconception(
        "Dimenticare che nessuna soglia può separare due valori uguali",
        "04_ricerca_golosa",
        dict.fromkeys(
            ["05_migliore_divisione", "07_regressione"], ("cut-between-equals", "constant-column")
        ),
    ),
    Misconception(
        "Guadagnare zero confuso con il non poter dividere",
        "04_ricerca_golosa",
        {
            "05_migliore_divisione": ("zero-gain-refused",),
            "06_albero": ("zero-gain-refused",),
            "11_id3": ("zero-gain",),
        },
    ),
    Misconception(
        "Dimenticare che anche una foglia da sola è un albero",
        "05_albero_scritto_a_mano",
        dict.fromkeys(["06_albero", "08_potatura", "12_progetto"], ("lone-leaf",)),
    ),
    Misconception(
        "Righe uguali con classi diverse: il nodo non diventa mai puro",
        "05_albero_scritto_a_mano",
        dict.fromkeys(["06_albero", "11_id3"], ("equal-rows",)),
    ),
    Misconception(
        "La ricorsione si ferma al primo livello",
        "05_albero_scritto_a_mano",
        dict.fromkeys(["08_potatura", "11_id3"], ("one-level",)),
    ),
    Misconception(
        "I costi dei due errori ignorati o scambiati",
        "19_segmentazione_credit_scoring",
        dict.fromkeys(["12_progetto", "13_soglie"], ("costs-ignored", "costs-swapped")),
    ),
]
