import re

from tests.checks.learners.tables import RIGHT, rewrites, whole
from tests.support import COURSE, read

(STATEMENT,) = (
    c.source for c in read(COURSE.solution("09_importanza")).cells if "## 4." in c.source
)
FAULTY = re.search(r"```python\n(.*?)```", STATEMENT, re.S)[1]
RESTORING, NORMALISING = "dopo, tabella = [], X.copy()", " / np.sum(cali)"
SHUFFLE = """
def mescola(X, colonne, ordine):
    Z = np.array(X, dtype=float)
    Z[:, colonne] = X[ordine][:, colonne]
    return Z
"""
IMPORTANCE = """
def importanza(prevedi, X, y, colonne, ordini):
    def calo(gruppo):
        dopo = [np.mean(prevedi(mescola(X, gruppo, ordine)) == y) for ordine in ordini]
        return np.mean(prevedi(X) == y) - np.mean(dopo)
    return calo(colonne)
"""
IMPORTANCES = FAULTY.replace("dopo = []", RESTORING).replace(NORMALISING, "")
BLOCK = "X[ordine][:, colonne]"

ANSWERS = [
    whole("normalised", FAULTY),
    *rewrites(
        SHUFFLE,
        (RIGHT, BLOCK, "X[np.ix_(ordine, colonne)]"),
        ("input-changed", "np.array(X, dtype=float)", "X"),
        ("other-columns-lost", "np.array(X, dtype=float)", "np.zeros(X.shape)"),
        ("raised", BLOCK, "X[ordine, colonne]"),
        ("raised", BLOCK, "X[ordine, colonne][:, None]"),
        ("order-ignored", "X[ordine]", "X[::-1]"),
        ("wrong-columns", "    Z = ", "    colonne = list(range(len(colonne)))\n    Z = "),
    ),
    *rewrites(
        IMPORTANCE,
        ("columns-apart", "calo(colonne)", "sum(calo([j]) for j in colonne)"),
        ("raised", "prevedi(X)", "prevedi.predict(X)"),
        ("raised", "gruppo, ordine)", "gruppo, ordine).tolist()"),
    ),
    *rewrites(
        IMPORTANCES,
        (RIGHT, "np.array", "tuple"),
        ("normalised", "np.array(cali)", f"np.array(cali){NORMALISING}"),
        ("column-not-restored", RESTORING, "dopo = []"),
        ("sorted-by-value", "np.array", "sorted"),
    ),
]
