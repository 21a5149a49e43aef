from tests.checks.learners.tables import RIGHT, endings

NODE = """
etichette = np.repeat([0, 1], [7, 3])
def {}(y):
    if len(y) == 0:
        return 0
    n = np.unique(y, return_counts=True)[1]
    p = n / len(y)
"""
SHARES = NODE.format("proporzioni")
GINI = NODE.format("gini")
ENTROPY = NODE.format("entropia")
UNGUARDED_GINI = "def gini(y):\n    n = [*Counter(y).values()]"

ANSWERS = [
    *endings(
        SHARES,
        (RIGHT, "return [k / len(y) for k in Counter(y).values()]"),
        (RIGHT, "return pd.Series(y).value_counts(normalize=True)"),
        (RIGHT, "return tuple(np.mean(y == c) for c in set(y))"),
        ("counts", "return n"),
        ("constant-factor", "return 100 * p"),
        ("labels-from-zero", "return np.bincount(y) / len(y)"),
        ("two-classes", "q = np.mean(y == y[0]); return [q, 1 - q]"),
        ("one-per-example", "return [np.mean(y == c) for c in y]"),
        ("equal-shares-merged", "return list({np.mean(y == c) for c in y})"),
        ("runs-counted", "return [len([*run]) / len(y) for _, run in itertools.groupby(y)]"),
        ("rounded", "return p.round(2)"),
        ("wrong-kind", "return {c: np.mean(y == c) for c in set(y)}"),
        ("wrong", "return [k / len(y) for k in Counter(str(c)[0] for c in y).values()]"),
    ),
    *endings(
        GINI,
        (RIGHT, "return np.mean(y[:, None] != y[None, :])"),
        (RIGHT, "return 2 * sum(a * b for a, b in itertools.combinations(p, 2))"),
        (RIGHT, "return 1 - sum(Fraction(k, len(y)) ** 2 for k in Counter(y).values())"),
        (RIGHT, "print(p); return np.float32(1 - p @ p)"),
        ("wrong-kind", "return 1 - p**2"),
        ("input-changed", "y.sort(); return 1 - p @ p"),
        ("rounded", "return round(1 - p @ p, 4)"),
        ("typed-in", "return {10: 0.42, 4: 0.625, 2: 0.5}.get(len(y), 0.0)"),
        ("global", "p = proporzioni(etichette); return 1 - p @ p"),
        ("used-library", "from course_lib.trees import impurity; return impurity.gini(n)"),
        ("two-classes", "return 2 * np.mean(y == y[0]) * np.mean(y != y[0])"),
        ("two-classes", "return 2 * p.max() * (1 - p.max())"),
        ("pure-node two-classes", "return 1 - p[0] ** 2 - p[1] ** 2"),
        ("labels-from-zero", "return 1 - np.sum((np.bincount(y) / len(y)) ** 2)"),
        ("labels-from-zero", "return 1 - sum(np.mean(y == k) ** 2 for k in range(len(n)))"),
        ("labels-from-zero labels-as-shares", "return 1 - np.sum(y**2)"),
        ("counts", "return 1 - n @ n"),
        ("counts", "return 1 - n @ n / len(y)"),
        ("one-minus-forgotten", "return sum((k / len(y)) ** 2 for k in Counter(y).values())"),
        ("one-minus-inside", "return np.sum(1 - p**2)"),
        ("halved", "return sum(a * b for a, b in itertools.combinations(p, 2))"),
        ("halved", "return p[0] * (1 - p[0])"),
        ("misclassification", "return 1 - Counter(y).most_common(1)[0][1] / len(y)"),
        (
            "without-replacement",
            "return 1 - n @ (n - 1) / (len(y) ** 2 - len(y)) if len(y) > 1 else 0",
        ),
        ("one-class-only", "return 1 - p[0] ** 2"),
        ("mean-for-sum", "return 1 - np.mean(p**2)"),
        ("equal-shares-merged", "return 1 - sum(q * q for q in set(p))"),
        ("rare-classes", "return 1 - np.sum(p[p > 0.001] ** 2)"),
        ("wrong", "return 0 if len(y) <= 2 else 1 - p @ p"),
    ),
    *endings(
        UNGUARDED_GINI,
        (RIGHT, "return sum(k / len(y) * (1 - k / len(y)) for k in n)"),
        ("empty-node", "return 1 - sum((k / len(y)) ** 2 for k in n)"),
        ("empty-node", "return 1 - sum(k * k for k in n) / len(y) ** 2"),
        ("no-return", "g = sum(k / len(y) * (1 - k / len(y)) for k in n)"),
        ("printed", "print(sum(k / len(y) * (1 - k / len(y)) for k in n))"),
    ),
    *endings(
        ENTROPY,
        (RIGHT, "return scipy.stats.entropy(n, base=2)"),
        (RIGHT, "return -sum(k / len(y) * math.log(k / len(y), 2) for k in Counter(y).values())"),
        (RIGHT, "p = pd.Series(y).value_counts(normalize=True); return -(p * np.log2(p)).sum()"),
        (RIGHT, "p = np.append(p, 0); return -np.nansum(p * np.log2(p))"),
        (RIGHT, "return np.log2(len(y)) - n @ np.log2(n) / len(y)"),
        (RIGHT, "return -p @ np.log2(p + 1e-12)"),
        ("labels-from-zero zero-log-zero", "p = np.bincount(y) / len(y); return -p @ np.log2(p)"),
        (
            "zero-log-zero labels-from-zero",
            "return -sum(q * math.log2(q) for q in np.bincount(y) / len(y))",
        ),
        ("natural-log", "return scipy.stats.entropy(n)"),
        ("natural-log", "return -p @ np.log(p)"),
        ("decimal-log", "return -sum(q * math.log10(q) for q in p)"),
        ("sign-lost", "return p @ np.log2(p)"),
        ("sign-lost", "return -sum(q * math.log2(1 / q) for q in p)"),
        ("counts", "return -n @ np.log2(n)"),
        ("counts", "return -n @ np.log2(p)"),
        ("unweighted-surprise", "return -np.mean(np.log2(p))"),
        ("mean-for-sum", "return -np.mean(p * np.log2(p))"),
        ("normalised", "return scipy.stats.entropy(n, base=len(n)) if len(n) > 1 else 0"),
        ("one-class-only", "return -p[-1] * np.log2(p[-1])"),
        ("labels-from-zero labels-as-shares", "return scipy.stats.entropy(y, base=2)"),
        ("labels-from-zero labels-as-shares", "p = y[y > 0]; return np.sum(p * np.log2(1 / p))"),
        ("located", "return -p @ np.log2(p + 1e-6)"),
        ("rare-classes", "p = p[p > 0.001]; return -p @ np.log2(p)"),
    ),
]
