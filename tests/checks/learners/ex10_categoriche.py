from tests.checks.learners.tables import RIGHT, rewrites

ONE_HOT = """
def one_hot(train, valori):
    colonne = sorted(set(train))
    matrice = np.zeros((len(valori), len(colonne)))
    for riga, valore in enumerate(valori):
        if valore in colonne:
            matrice[riga, colonne.index(valore)] = 1
    return matrice
"""
BY_RATE = """
def ordina_per_tasso(valori, y):
    tassi = {c: y[valori == c].mean() for c in sorted(set(valori), reverse=True)}
    return sorted(tassi, key=tassi.get)
"""
BEST_GROUP = """
def miglior_gruppo(valori, y):
    fila = sorted(sorted(set(valori)), key=lambda c: y[valori == c].mean())
    gruppi = [fila[k:] for k in range(1, len(fila))]
    def costo(gruppo):
        lati = y[np.isin(valori, gruppo)], y[~np.isin(valori, gruppo)]
        return sum(len(lato) * gini(lato) for lato in lati)
    return min(gruppi[::-1], key=costo)
"""
RATE = "y[valori == c].mean()"
CUTS = "[fila[k:] for k in range(1, len(fila))]"
UNSEEN = "if valore in colonne:"

ANSWERS = [
    *rewrites(
        ONE_HOT,
        (RIGHT, "return matrice", "import pandas as pd; return pd.DataFrame(matrice == 1)"),
        ("levels-from-new-rows", "set(train)", "set(valori)"),
        ("levels-from-both", "set(train)", "set(train) | set(valori)"),
        ("column-order", "sorted(set(train))", "sorted(set(train), reverse=True)"),
        ("unseen-level", UNSEEN, "if True:"),
        ("unseen-level", UNSEEN, "if valore := valore if valore in colonne else colonne[0]:"),
        ("extra-column", "len(colonne)))", "len(colonne) + 1))"),
        (
            "distinct-values-only",
            "valori):\n    colonne",
            "valori):\n    valori = np.unique(valori)\n    colonne",
        ),
    ),
    *rewrites(
        BY_RATE,
        (RIGHT, "sorted(tassi, key=tassi.get)", "np.array(sorted(tassi, key=tassi.get))"),
        ("by-count", RATE, "y[valori == c].sum()"),
        ("by-frequency", RATE, "(valori == c).mean()"),
        ("rates-rounded", RATE, f"round({RATE}, 3)"),
        ("descending", RATE, f"-{RATE}"),
        ("alphabetical", ", key=tassi.get", ""),
        (
            "tied-levels-lost",
            "sorted(tassi, key=tassi.get)",
            "[c for _, c in sorted({t: c for c, t in tassi.items()}.items())]",
        ),
        ("levels-repeated-or-lost", "set(valori)", "set(valori[y == 1])"),
        ("rates-rounded", RATE, f"(round({RATE}, 2), c != 'b', c)"),
        ("by-impurity", RATE, "gini(y[valori == c])"),
        ("rates-rounded", RATE, f"round({RATE}, 1)"),
    ),
    *rewrites(
        BEST_GROUP,
        (RIGHT, "min(gruppi[::-1], key=costo)", "set(min(gruppi, key=costo))"),
        ("alphabetical", RATE, "c"),
        ("by-count", RATE, "y[valori == c].sum()"),
        ("unweighted-mean", "len(lato) * ", ""),
        ("worst-kept", "return min", "return max"),
        ("one-against-rest", CUTS, "[[c] for c in fila]"),
        ("end-cut-skipped", CUTS, f"{CUTS}[1:] or [fila[1:]]"),
        ("end-cut-skipped", CUTS, f"{CUTS}[:-1] or [fila[1:]]"),
        ("not-a-split", CUTS, f"{CUTS} + [fila]"),
        ("fixed-rate", CUTS, f"[[c for c in fila if {RATE} > y.mean()] or fila[:1]]"),
        (
            "entropy-used",
            "gini(lato)",
            "-sum(p * np.log2(p) for p in np.bincount(lato) / len(lato) if p)",
        ),
        (
            "weighted-by-levels",
            "len(lato) * gini(lato) for lato in lati",
            "n * gini(lato) for n, lato in zip([len(gruppo), len(fila) - len(gruppo)], lati)",
        ),
        ("weights-swapped", "len(lato) * ", "(len(y) - len(lato)) * "),
    ),
]
