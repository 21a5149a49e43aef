from tests.checks.learners.tables import rewrites, whole

BUILD = """
from collections import Counter
def costruisci(X, y, profondita_massima, min_divisione, piano=0):
    classe = Counter(y[::-1]).most_common(1)[0][0]
    if profondita_massima is not None and piano >= profondita_massima:
        return dict(classe=classe)
    j, t, g = migliore_divisione(X[:, ::-1], y)
    if len(set(y)) == 1 or len(y) < min_divisione or j is None:
        return dict(classe=classe)
    j = X.shape[1] - 1 - j
    m = X[:, j] <= t
    sx = costruisci(X[m], y[m], profondita_massima, min_divisione, piano + 1)
    dx = costruisci(X[~m], y[~m], profondita_massima, min_divisione, piano + 1)
    return dict(feature=j, soglia=t, sinistra=sx, destra=dx, conteggi=Counter(y))
"""
PREDICT = """
def prevedi(albero, X):
    if "classe" in albero:
        return np.full(len(X), albero["classe"], dtype=object)
    m = X[:, albero["feature"]] <= albero["soglia"]
    return np.where(m, prevedi(albero["sinistra"], X), prevedi(albero["destra"], X))
"""
SHARED_BUDGET = """
def costruisci(X, y, profondita_massima, min_divisione):
    fatte = 0
    def nodo(X, y):
        nonlocal fatte
        j, t, _ = migliore_divisione(X, y)
        if fatte == profondita_massima or len(set(y)) == 1 or len(y) < min_divisione or j is None:
            return {"classe": maggioranza(y)}
        fatte += 1
        m = X[:, j] <= t
        sx, dx = nodo(X[m], y[m]), nodo(X[~m], y[~m])
        return {"feature": j, "soglia": t, "sinistra": sx, "destra": dx}
    return nodo(X, y)
"""
MAJORITY = """
def maggioranza(y):
    classi, conteggi = np.unique(y, return_counts=True)
    return classi[conteggi.argmax()].item()
"""

ANSWERS = [
    whole("depth-shared", SHARED_BUDGET),
    *rewrites(
        BUILD,
        ("depth-off-by-one", "piano >=", "piano >"),
        ("depth-off-by-one", "piano=0", "piano=1"),
        ("depth-ignored", "piano + 1", "piano"),
        ("depth-shared", "piano + 1)", "(piano := piano + 1))"),
        ("no-limit", "profondita_massima is not None and ", ""),
        ("zero-as-no-limit", " is not None and", " and"),
        ("equal-rows", " or j is None", ""),
        (
            "equal-rows",
            " or j is None:",
            ":\n        return dict(classe=classe)\n"
            "    j, t = (0, np.inf) if j is None else (j, t)\n    if not len(y):",
        ),
        ("zero-gain-refused", "j is None", "g == 0"),
        ("pure-split", "len(set(y)) == 1 or ", ""),
        ("size-off-by-one", "< min_divisione", "<= min_divisione"),
        ("size-ignored", "min_divisione, piano + 1", "2, piano + 1"),
        ("first-label", "Counter(y[::-1]).most_common(1)[0][0]", "y[0]"),
        ("sides-swapped", "sinistra=sx, destra=dx", "sinistra=dx, destra=sx"),
        ("children-not-divided", "X[m], y[m]", "X, y"),
        ("zero-is-false", "j is None", "not t"),
        ("zero-is-false", "[:, ::-1]", "", "X.shape[1] - 1 - j", "j", "j is None", "not j"),
        ("wrong-kind", "conteggi=Counter(y)", "classe=classe"),
    ),
    *rewrites(
        PREDICT,
        ("equal-goes-right", "<=", "<"),
        ("labels-as-text", 'albero["classe"]', 'str(albero["classe"])'),
    ),
    *rewrites(
        MAJORITY,
        ("position-in-the-rows", "return classi", "return y"),
        ("labels-as-text", ".item()", ".astype(str)"),
    ),
]
