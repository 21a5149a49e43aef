from tests.checks.learners.tables import RIGHT, endings

SIZES = """
    n = np.array([len(f) for f in figli])
    quote = n / n.sum()
"""
SPLIT = "def informazione_di_split(figli):" + SIZES
RATIO = (
    f"def rapporto_di_guadagno(padre, figli):{SIZES}"
    "    g, costo = guadagno(padre, figli, entropia), informazione_di_split(figli)"
)

ANSWERS = [
    *endings(
        SPLIT,
        (RIGHT, "return scipy.stats.entropy(n, base=2)"),
        (RIGHT, "return entropia(np.repeat(range(len(figli)), n))"),
        (RIGHT, "return sum(q * math.log2(1 / q) for q in quote if q)"),
        (RIGHT, "return -np.nansum(quote * np.log2(quote))"),
        ("empty-child", "return -quote @ np.log2(quote)"),
        ("empty-child", "return -sum(q * math.log2(q) for q in quote)"),
        ("empty-child", "return -sum(q * np.log2(q) for q in itertools.takewhile(bool, quote))"),
        ("natural-log", "return scipy.stats.entropy(n)"),
        ("sign-lost", "return np.nansum(quote * np.log2(quote))"),
        ("sizes-as-labels", "return entropia(n)"),
        ("sizes-as-labels", "return entropia(quote[n > 0])"),
        ("class-entropy", "return entropia(np.concatenate(figli))"),
        ("children-entropy", "return quote @ [entropia(f) for f in figli]"),
        ("children-entropy", "return sum(map(entropia, figli))"),
        ("branches-counted", "return np.log2(len(figli))"),
        ("two-children", "return scipy.stats.entropy(n[:2], base=2)"),
        ("counts", "return -sum(k * np.log2(k) for k in n if k)"),
        ("wrong", "return -sum(q * np.log2(q) for q in set(quote) if q)"),
        ("wrong", "return -quote[n > 1] @ np.log2(quote[n > 1])"),
    ),
    *endings(
        RATIO,
        (RIGHT, "return 0 if np.isclose(costo, 0) else g / costo"),
        (RIGHT, "return np.nan_to_num(np.float64(g) / costo)"),
        (RIGHT, "return g / costo if np.count_nonzero(n) > 1 else 0"),
        (RIGHT, "return g / max(costo, 1e-9)"),
        ("zero-split-information", "return float(g) / float(costo)"),
        ("zero-split-information", "return np.float64(g) / costo"),
        ("zero-split-information", "return g / costo if costo else 1"),
        ("zero-split-information", "return g / costo if len(figli) > 1 else 0"),
        ("class-entropy", "return g / entropia(padre) if entropia(padre) else 0"),
        ("branches-counted", "return g / len(figli)"),
        ("branches-counted", "return g / np.log2(np.count_nonzero(n)) if costo else 0"),
        ("upside-down", "return costo / g if g else 0"),
        ("upside-down", "return costo / g if costo else 0"),
        ("gini-on-top", "return guadagno(padre, figli, gini) / costo if costo else 0"),
        ("natural-log", "return g / scipy.stats.entropy(n) if costo else 0"),
        ("not-divided", "return g"),
        ("empty-child", "return 0 if 0 in n or not costo else g / costo"),
        ("located", "h = entropia(padre); return h - (h - g) / costo if costo else 0"),
        ("not-the-gain", "return entropia(padre) / costo if costo else 0"),
        ("not-the-gain", "return (entropia(padre) - g) / costo if costo else 0"),
        ("sizes-as-labels", "return g / entropia(n) if entropia(n) else 0"),
        ("denominator-padded", "return g / (1 + costo)"),
        ("denominator-padded", "return g / max(1, costo)"),
        ("wrong", "return g / costo if costo > 0.01 else 0"),
        ("wrong", "return g / costo if np.sum(n >= 2) >= 2 else 0"),
    ),
]
