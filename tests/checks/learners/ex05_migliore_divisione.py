from tests.checks.learners.tables import rewrites, whole

SEARCH = """
def migliore_soglia(x, y, min_foglia):
    valori = sorted(set(x.tolist()))
    vincitrice, record = None, -1
    for t in [(a + b) / 2 for a, b in zip(valori, valori[1:])][::-1]:
        sx, dx = y[x <= t], y[x > t]
        if len(sx) >= min_foglia and len(dx) >= min_foglia:
            g = guadagno(y, [sx, dx], gini)
            if g > record:
                vincitrice, record = t, g
    return [vincitrice, max(record, 0)]
"""
TABLE = """
def migliore_divisione(X, y, min_foglia):
    record = None, None, 0
    for j in reversed(range(len(X[0]))):
        t, g = migliore_soglia(X[:, j], y, min_foglia)
        if t is not None and (record[0] is None or g > record[2]):
            record = np.int64(j), t, g
    return record
"""
CHECKED_AFTER = """
def migliore_soglia(x, y, min_foglia):
    voti = [(guadagno_della_soglia(x, y, t), t) for t in soglie_candidate(x)]
    if not voti:
        return None, 0
    g, t = max(voti)
    return (t, g) if min(sum(x <= t), sum(x > t)) >= min_foglia else (None, 0)
"""
GAIN = "def guadagno_della_soglia(x, y, t): return guadagno(y, [y[x <= t], y[x > t]], gini)"

ANSWERS = [
    whole("minimum-checked-after", CHECKED_AFTER),
    *rewrites(
        SEARCH,
        ("observed-values", "(a + b) / 2", "a"),
        ("cut-between-equals", "zip(valori, valori[1:])][::-1]", "zip(sorted(x), sorted(x)[1:])]"),
        ("assumed-sorted", "sorted(set(x.tolist()))", "list(x)"),
        ("labels-left-behind", "    valori =", "    x = np.sort(x); valori ="),
        ("worst-kept", "g > record", "record < 0 or g < record"),
        ("zero-gain-refused", "None, -1", "None, 0"),
        ("minimum-exclusive", ">= min_foglia", "> min_foglia"),
        ("minimum-ignored", ">= min_foglia", ">= 1"),
        ("minimum-on-one-side", " and len(dx)", " or len(dx)"),
        ("constant-column", "None, -1", "None, valori[1] * 0 - 1"),
        ("nothing-allowed", "max(record, 0)", "record if valori[1:] else 0"),
        ("nothing-allowed", "[vincitrice,", "[vincitrice + 0 if valori[1:] else None,"),
        ("wrong-gain", "max(record, 0)", "round(max(record, 0), 3)"),
        ("order", "vincitrice, max(record, 0)", "max(record, 0), vincitrice"),
        ("zero-is-a-threshold", "g > record", "not vincitrice or g > record"),
        (
            "gave-up",
            "in zip(valori, valori[1:])][::-1]:",
            "in zip(valori, valori[1:])]:\n        if sum(x <= t) < min_foglia: break",
        ),
        ("pure-node", "set(x.tolist())", "set(x.tolist()) if len(set(y)) > 1 else []"),
    ),
    *rewrites(
        TABLE,
        ("columns-missed", "range(len(X[0]))", "range(1)"),
        ("zero-gain-refused", "record[0] is None or ", ""),
        ("worst-kept", "g > record[2]", "g < record[2]"),
        ("minimum-ignored", "y, min_foglia)\n", "y, 1)\n"),
        ("zero-is-a-threshold", "t is not None and", "t and"),
        ("zero-is-a-threshold", "record[0] is None", "not record[1]"),
        ("zero-is-an-index", "reversed", "list", "record[0] is None", "not record[0]"),
        ("columns-missed", "reversed", "list", "g > record[2]", "j > record[0]"),
        (
            "minimum-checked-after",
            "y, min_foglia)\n",
            "y, 1)\n",
            "t is not None and",
            "t is not None and min_foglia <= sum(X[:, j] <= t) <= len(y) - min_foglia and",
        ),
        ("wrong-feature", "np.int64(j)", "j + 1"),
    ),
    *rewrites(
        GAIN,
        ("values-for-labels", "y[x <= t], y[x > t]", "x[x <= t], x[x > t]"),
        ("masks-for-labels", "y[x <= t], y[x > t]", "x <= t, x > t"),
    ),
]
