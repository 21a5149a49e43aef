"""What the invented students put in each code cell."""

from dataclasses import dataclass, field

from course_lib.grading.invented_class.people import Habit


@dataclass(frozen=True)
class Forms:
    right: list[str]
    wrong: list[str]
    """The commonest are repeated."""
    by_habit: dict[Habit, list[str]] = field(default_factory=dict)
    copied: str = ""
    """Wrong in a way that two people would not both think of."""


def _function(heading: str, *lines: str) -> str:
    return "\n    ".join([f"def {heading}:", *lines])


def _of_a_node(name: str, formula: str) -> str:
    guard = ("if len(y) == 0:", "    return 0.0")
    return _function(f"{name}(y)", *guard, "p = np.array(proporzioni(y))", f"return {formula}")


def _split_information(last_line: str) -> str:
    sizes = "n = np.array([len(f) for f in figli if len(f)])"
    return _function("informazione_di_split(figli)", sizes, "q = n / n.sum()", last_line)


SHARES, MEAN = "proporzioni(y)", "impurita_pesata(figli, impurita)"
GAIN, RATIO = "guadagno(padre, figli, impurita)", "rapporto_di_guadagno(padre, figli)"
COUNTS, SIZES = "np.unique(y, return_counts=True)[1]", "n = np.array([len(f) for f in figli])"
BITS = "bit = informazione_di_split(figli)"
ROOTS = 'radice_gini = "{}"\nradice_entropia = "{}"'
RANKINGS = 'classifica_guadagno = ["id", "chat", "allegato"]\nclassifica_rapporto = {}'

# By the id of the cell, which no two of the exercises share.
ANSWERS = {
    "gini_a_mano": Forms(
        ["gini_a_mano = 0.531", "gini_a_mano = 1 - (25 + 4 + 1) / 64"],
        ["gini_a_mano = 0.469", "gini_a_mano = 0.375"],
    ),
    "entropia_a_mano": Forms(
        ["entropia_a_mano = 1.299", "entropia_a_mano = 1.2988"],
        ["entropia_a_mano = -1.299", "entropia_a_mano = 0.924"],
        {Habit.NATURAL_LOG: ["entropia_a_mano = 0.900"]},
    ),
    "proporzioni": Forms(
        [
            _function(SHARES, f"return {COUNTS} / y.size"),
            _function(SHARES, "return [np.mean(y == classe) for classe in set(y)]"),
        ],
        [_function(SHARES, "return np.bincount(y) / len(y)")],
        {Habit.COUNTS: [_function(SHARES, f"return {COUNTS}")]},
    ),
    "gini": Forms(
        [_of_a_node("gini", "1 - p @ p"), _of_a_node("gini", "sum(p * (1 - p))")],
        [
            _of_a_node("gini", "sum(p**2)"),
            _function("gini(y)", "return 1 - sum(p**2 for p in proporzioni(y))"),
        ],
    ),
    "entropia": Forms(
        [_of_a_node("entropia", "-p @ np.log2(p)"), _of_a_node("entropia", "-sum(p * np.log2(p))")],
        [_of_a_node("entropia", "sum(p * np.log2(p))"), _of_a_node("entropia", "-sum(np.log2(p))")],
        {Habit.NATURAL_LOG: [_of_a_node("entropia", "-sum(p * np.log(p))")]},
    ),
    "guadagno_a_mano": Forms(
        ["guadagno_a_mano = 0.18", "guadagno_a_mano = 0.48 - 0.8 * 0.375"],
        ["guadagno_a_mano = 0.2925"] * 2 + ["guadagno_a_mano = 0.3", "guadagno_a_mano = 0,18"],
    ),
    "impurita_pesata": Forms(
        [
            _function(MEAN, SIZES, "return np.average([impurita(f) for f in figli], weights=n)"),
            _function(
                MEAN, "return sum(len(f) * impurita(f) for f in figli) / sum(map(len, figli))"
            ),
        ],
        [_function(MEAN, "return np.mean([impurita(f) for f in figli])")] * 3
        + [_function(MEAN, SIZES, "return n @ [gini(f) for f in figli] / n.sum()")],
        {
            Habit.COUNTS: [_function(MEAN, "return sum(len(f) * impurita(f) for f in figli)")],
            Habit.TWO_CHILDREN: [
                _function(
                    MEAN, SIZES, "return n[:2] @ [impurita(f) for f in figli[:2]] / sum(n[:2])"
                ),
                _function(
                    MEAN,
                    "a, b = figli",
                    "p = len(a) / (len(a) + len(b))",
                    "return p * impurita(a) + (1 - p) * impurita(b)",
                ),
                _function(
                    MEAN,
                    "sx, dx = figli[0], figli[1]",
                    "somma = impurita(sx) * sx.size + impurita(dx) * dx.size",
                    "return somma / (sx.size + dx.size)",
                ),
            ],
        },
        copied=_function(
            MEAN,
            "coppie = sorted(((len(ramo), impurita(ramo)) for ramo in figli), reverse=True)",
            "accumulo, visti, k = 0.0, 0, 0",
            "while k < len(coppie) and coppie[k][0] > 0:",
            "    visti = visti + coppie[k][0]",
            "    accumulo = accumulo + coppie[k][1] * coppie[k][0] / visti  # media mobile",
            "    k = k + 1",
            "return float(min(accumulo, max(coppia[1] for coppia in coppie)))",
        ),
    ),
    "guadagno": Forms(
        [_function(GAIN, "return impurita(padre) - impurita_pesata(figli, impurita)")],
        [
            _function(GAIN, "return impurita_pesata(figli, impurita) - impurita(padre)"),
            _function(GAIN, "print(impurita(padre) - impurita_pesata(figli, impurita))"),
            _function(GAIN, "raise NotImplementedError"),
        ],
    ),
    "radici": Forms([ROOTS.format("allegato", "chat")], [ROOTS.format("chat", "chat")]),
    "informazione_a_mano": Forms(
        ["informazione_a_mano = 1.5"],
        ["informazione_a_mano = 0.954", "informazione_a_mano = 1.585"],
        {Habit.NATURAL_LOG: ["informazione_a_mano = 1.040"]},
    ),
    "rapporto_a_mano": Forms(
        ["rapporto_a_mano = 0.47", "rapporto_a_mano = 0.7044 / 1.5"],
        ["rapporto_a_mano = 0.704", "rapporto_a_mano = 2.129"],
    ),
    "informazione_di_split": Forms(
        [
            _split_information("return -q @ np.log2(q)"),
            _split_information("return -sum(q * np.log2(q))"),
        ],
        [_split_information("return entropia(n)"), _split_information("return q @ np.log2(q)")],
        {
            Habit.NATURAL_LOG: [_split_information("return -sum(q * np.log(q))")],
            Habit.COUNTS: [_split_information("return -sum(n * np.log2(n))")],
            Habit.TWO_CHILDREN: [_split_information("return -sum(q[:2] * np.log2(q[:2]))")],
        },
    ),
    "rapporto_di_guadagno": Forms(
        [_function(RATIO, BITS, "return guadagno(padre, figli, entropia) / bit if bit else 0")],
        [
            _function(RATIO, BITS, "return guadagno(padre, figli, entropia) / bit"),
            _function(RATIO, BITS, "return guadagno(padre, figli, gini) / bit if bit else 0"),
        ],
    ),
    "classifiche": Forms(
        [RANKINGS.format('["allegato", "chat", "id"]')],
        [RANKINGS.format('["chat", "allegato", "id"]')],
    ),
}
