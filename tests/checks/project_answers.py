"""Ways of writing the project's `impara_albero`, sensible and not, as a learner's source code."""

PRELUDE = """
from sklearn.metrics import make_scorer
from sklearn.model_selection import GridSearchCV
from course_lib.datasets import load_credit

PESI = {"buono": 1, "cattivo": 6}
ESCLUSE = ["esito", "solleciti"]
CATEGORICHE = ["abitazione", "stato_civile", "precedenti", "lavoro"]

def cresci(tabella, escluse=ESCLUSE, quota=0.5, **parametri):
    X = pd.get_dummies(tabella.drop(columns=escluse))
    modello = DecisionTreeClassifier(random_state=0, **parametri).fit(X, tabella["esito"])
    return come_dizionario(modello, X.columns, quota)

def cerca(tabella, griglia):
    X = pd.get_dummies(tabella.drop(columns=ESCLUSE))
    metro = make_scorer(costo_medio, greater_is_better=False, costo_insolvenza=6)
    modello = DecisionTreeClassifier(class_weight=PESI, random_state=0)
    ricerca = GridSearchCV(modello, griglia, scoring=metro, cv=3).fit(X, tabella["esito"])
    return come_dizionario(ricerca.best_estimator_, X.columns)
"""

SENSIBLE = {
    "6 leaves": "cresci(archivio, class_weight=PESI, max_leaf_nodes=6)",
    "16 leaves": "cresci(archivio, class_weight=PESI, max_leaf_nodes=16)",
    "depth 3": "cresci(archivio, class_weight=PESI, max_depth=3)",
    "depth 4, entropy": "cresci(archivio, class_weight=PESI, max_depth=4, criterion='entropy')",
    "balanced": "cresci(archivio, class_weight='balanced', max_leaf_nodes=10)",
    "leaves relabelled": "cresci(archivio, quota=1 / 7, max_leaf_nodes=12, min_samples_leaf=50)",
    "pruned": "cresci(archivio, class_weight=PESI, max_leaf_nodes=16, ccp_alpha=0.003)",
    "a quarter held out": "cresci(archivio[:4500], class_weight=PESI, max_leaf_nodes=12)",
    "grid search": "cerca(archivio, {'max_leaf_nodes': [6, 10, 16], 'min_samples_leaf': [1, 80]})",
}

# Each with the idea that it must be told.
FLAWED = {
    "lend to all": ("len(archivio) and {'classe': 'buono'}", "costs-ignored"),
    "refuse all": ("len(archivio) and {'classe': 'cattivo'}", "refuses-too-many"),
    "one question": ("cresci(archivio, class_weight=PESI, max_depth=1)", "too-simple"),
    "no costs": ("cresci(archivio, max_leaf_nodes=16)", "costs-ignored"),
    "costs twice": (
        "cresci(archivio, class_weight=PESI, quota=1 / 7, max_leaf_nodes=8)",
        "refuses-too-many",
    ),
    "numbers only": (
        "cresci(archivio, ESCLUSE + CATEGORICHE, class_weight=PESI, max_leaf_nodes=16)",
        "numbers-only",
    ),
    "unpruned": ("cresci(archivio, class_weight=PESI)", "unpruned"),
    "leaking": ("cresci(archivio, ['esito'], class_weight=PESI, max_leaf_nodes=16)", "leak-kept"),
    "real outcomes": (
        "len(archivio) and "
        "cresci(load_credit().dropna(), ['esito'], class_weight=PESI, max_leaf_nodes=16)",
        "other-table",
    ),
}


def source_of(expression):
    return f"{PRELUDE}\ndef impara_albero(archivio):\n    return {expression}"
