"""What the invented students write, and how many of the guide's two points it earns."""

import random
import re
from dataclasses import dataclass
from typing import NamedTuple

from course_lib.grading.invented_class.people import GAIN, IMPURITY, RATIO


class Written(NamedTuple):
    text: str
    points: int


@dataclass(frozen=True)
class Phrases:
    """`[a|b]` stands for either. `first` and `second` each earn a point."""

    first: list[str]
    second: list[str]
    beside_the_point: list[str]
    with_a_formula: str


PHRASES = {
    IMPURITY: Phrases(
        [
            "Nel secondo nodo [due estrazioni|due esempi a caso] [coincidono|sono "
            "uguali] [spesso|quasi sempre].",
            "[La classe dominante|La classe da 80] [tiene basso|abbassa|fa scendere] Gini.",
            "Gini [guarda|premia] la classe [grande|più frequente], che [esce|capita] "
            "due volte di fila.",
            "Con [una classe all'80%|una maggioranza così] [è raro|è difficile] pescare "
            "due classi diverse.",
        ],
        [
            "L'entropia [sale|cresce] perché [ogni classe rara|ciascuna delle dieci] "
            "sorprende molto.",
            "Le classi [rare|piccole] [portano|valgono] [tanti|parecchi] bit di sorpresa ciascuna.",
            "La sorpresa di un evento raro è [enorme|grande], e qui [ce ne sono|ne abbiamo] dieci.",
            "La sorpresa [fa pesare|fa contare] [molto|di più] le classi poco frequenti.",
        ],
        ["Le scale sono diverse.", "Gini arriva [al massimo|solo] a 0,5, l'entropia no."],
        "Gini resta basso perché $0{,}8^2 = 0{,}64$; ogni classe rara sorprende per "
        "$-\\log_2 0{,}02 \\approx 5{,}6$ bit, e sono dieci.",
    ),
    GAIN: Phrases(
        [
            "I [due guadagni|due numeri|valori] hanno [unità|scale] diverse[| e non si "
            "confrontano].",
            "Già il padre vale [0,72|0,722] con l'entropia e [0,32|0,320] con Gini.",
            "[È come|Sarebbe come] confrontare [metri e piedi|euro e dollari|gradi "
            "Celsius e Fahrenheit].",
            "Un guadagno [ha senso|si confronta] solo [a parità di criterio|dentro lo "
            "stesso criterio].",
            "L'entropia è in bit, Gini [no|è una probabilità]: [il doppio|più del "
            "doppio] non dice niente.",
        ],
        [
            "[Proverei|Confronterei] i due alberi su [ticket nuovi|dati mai visti].",
            "Per [decidere|scegliere] [conterei|guarderei] gli errori su un [test "
            "set|insieme di prova].",
            "[Serve|Ci vuole] una misura comune, [come|per esempio] l'accuratezza in validazione.",
            "[Terrei da parte|Toglierei] [venti|trenta] ticket e [vedrei|controllerei] "
            "chi trova più bug.",
            "[Farei|Userei] una validazione incrociata, con [ciascuna radice|tutte e "
            "due le radici].",
        ],
        [
            "Ha ragione, perché 0,322 > 0,142.",
            "[Sbaglia|Non è vero]: Gini è [più veloce|più semplice] da calcolare.",
            "Dividerei ogni guadagno per l'impurità del padre.",
        ],
        "Le scale sono diverse: con due classi $H \\le 1$, mentre\n\n$$G = 2p(1-p) "
        "\\le \\tfrac12$$\n\n"
        "Confronterei gli **errori** dei due alberi su ticket nuovi.",
    ),
    RATIO: Phrases(
        [
            "Per l'id il numeratore [non cambia|è fisso], il denominatore [cresce|sale] "
            "con [le righe|n].",
            "[Sopra|Al numeratore] c'è [sempre|tutta] l'entropia del padre, [sotto|al "
            "denominatore] log n.",
            "I figli dell'id sono [puri|tutti puri], ma [più righe|più ticket] vuol "
            "dire più rami da pagare.",
        ],
        [
            "Con [pochi dati|poche righe] la penalità è [debole|piccola]: l'id [va "
            "tolto|lo toglierei].",
            "In un nodo [piccolo|profondo] l'id [vincerebbe|può vincere], "
            "[meglio|conviene] eliminarlo.",
            "Non mi fido: [batterebbe|supererebbe] una colonna [debole|modesta], va "
            "[escluso|scartato].",
        ],
        [
            "Mi fido, perché qui l'id è sempre ultimo.",
            "[Dipende|Cambia] perché l'id è [casuale|unico].",
        ],
        "Il rapporto dell'id è $\\frac{H(\\text{padre})}{\\log_2 n}$: con $n$ piccolo resta alto, "
        "quindi toglierei la colonna.",
    ),
}
GIVING_UP = ["", "", "Non lo so."]
COPIED = Written(
    "Secondo me il collega ha preso un abbaglio, un po' come mio nonno quando pesa le olive con la "
    "stadera e poi le rivende a litri: il numero più grosso non vuol dire affatto che il raccolto "
    "sia stato migliore. Per togliermi il dubbio lancerei una moneta cento "
    "volte e terrei la radice "
    "che esce più spesso, tanto alla lunga gli alberi si somigliano tutti quanti.",
    points=1,
)


def written(exercise: str, skill: float, rng: random.Random) -> Written:
    phrases = PHRASES[exercise]
    made = [
        rng.choice(ways) for ways in (phrases.first, phrases.second) if rng.random() < skill - 0.15
    ]
    if rng.random() < 0.12:
        return Written(rng.choice(GIVING_UP), 0)
    text = " ".join(made or [rng.choice(phrases.beside_the_point)])
    return Written(re.sub(r"\[(.*?)\]", lambda way: rng.choice(way[1].split("|")), text), len(made))
