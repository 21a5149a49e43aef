from tests.checks.learners.tables import RIGHT, rewrites, whole

PRUNE_BY_COST = """
def pota(albero, alfa):
    if e_foglia(albero):
        return dict(albero)
    c = albero["conteggi"]
    leaf = {"classe": sorted(c, key=c.get)[-1], "conteggi": dict(c)}
    node = {**albero, **{side: pota(albero[side], alfa) for side in ("sinistra", "destra")}}
    return leaf if errori(leaf) + alfa <= errori(node) + alfa * conta_foglie(node) else node
"""
SEQUENCE = """
def sequenza(albero):
    steps, alfa = [], 0
    for _ in range(99):
        albero = pota(albero, alfa)
        steps.append([alfa, conta_foglie(albero)])
        if e_foglia(albero):
            return np.array(steps)
        alfa = min(map(forza, nodi_interni(albero)))
"""
STRENGTH = """
def forza(nodo):
    c = sorted(nodo["conteggi"].values())
    return (sum(c[:-1]) - errori(nodo)) / len(nodi_interni(nodo))
"""
RULE = """
def scegli_alfa(prezzi, quote):
    riga = min(quote, key=sum)
    margine = np.sqrt(np.var(riga, ddof=1) / len(riga))
    return max(p for p, q in zip(prezzi, quote) if q.mean() <= riga.mean() + margine)
"""

ANSWERS = [
    *rewrites(
        PRUNE_BY_COST,
        ("tie-kept", "<=", "<"),
        ("leaves-not-minus-one", "errori(leaf) + alfa", "errori(leaf)"),
        ("input-changed", "    return leaf", "    albero.clear()\n    return leaf"),
        ("root-only", "else node", "else albero"),
    ),
    whole(RIGHT, PRUNE_BY_COST + SEQUENCE),
    *rewrites(
        STRENGTH,
        ("global", "errori(nodo)", "errori(ESEMPIO)"),
        ("same-errors-twice", "sum(c[:-1])", "errori(nodo)"),
        ("rounded", "return (", "return round((", "(nodo))\n", "(nodo)), 3)\n"),
    ),
    *rewrites(
        RULE,
        ("limit-excluded", "<=", "<"),
        ("wrong-margin", "/ len(riga))", ") / len(riga)"),
    ),
    *rewrites(
        SEQUENCE,
        ("useless-branch", "= pota(albero, alfa)", "= pota(albero, alfa) if steps else albero"),
        ("strongest-link", "min(", "max("),
        ("rounded", "[alfa,", "[round(alfa, 3),"),
    ),
]
