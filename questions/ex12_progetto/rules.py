"""From a tree to the rules for refusing a loan, with no condition to spare."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np

from course_lib.checks.kinds import Kind, WrongKind, describe, is_number
from course_lib.checks.question import BlindSpot, Case, FunctionQuestion, Mistake, Symptom, no_steps
from course_lib.trees.dictionaries import DictTree, fork, is_leaf, leaf

from .bank import BAD, GOOD
from .paths import Condition, paths_of

Rule = list[Condition]

FEATURES = ("eta", "reddito", "durata")
OTHER_SIGN = {"<=": ">", ">": "<="}


class Rules(Kind):
    """Lists of conditions. The order of the rules, and of the conditions in each, is free."""

    def read(self, value: Any) -> list[Rule]:
        if not isinstance(value, list):
            raise WrongKind(f"Serve una lista di regole, e invece arriva {describe(value)}.")
        if not all(isinstance(rule, list) and all(map(_is_triple, rule)) for rule in value):
            raise WrongKind(
                "Ogni regola deve essere una lista di condizioni, e ogni condizione una terna "
                "`(feature, segno, soglia)`. Controlla i livelli di parentesi."
            )
        if any(sign not in OTHER_SIGN for rule in value for _, sign, _ in rule):
            raise WrongKind('Il segno è `"<="` per il ramo sinistro e `">"` per il destro.')
        return sorted(sorted(map(tuple, rule)) for rule in value)

    def show(self, value: list[Rule]) -> str:
        return "[" + ",\n ".join(map(str, value)) + "]"


def _is_triple(item: Any) -> bool:
    return (
        isinstance(item, list)
        and list(map(type, item[:2])) == [str, str]
        and (len(item) == 3 and is_number(item[2]))
    )


def tightest(path: Iterable[Condition]) -> Rule:
    """Of the conditions with one feature and sign, the last: a deeper one is always tighter."""
    return list({condition[:2]: condition for condition in path}.values())


def rules_by(
    tidy: Callable[[Rule], Rule], labels: tuple[str, ...] = (BAD,)
) -> Callable[[DictTree], list[Rule]]:
    return lambda tree: [tidy(list(path)) for path, label in paths_of(tree) if label in labels]


refusal_rules = rules_by(tightest)

EXAMPLES = [
    (
        fork(
            "reddito",
            100,
            fork("reddito", 60, leaf(BAD), fork("eta", 25, leaf(BAD), leaf(GOOD))),
            leaf(GOOD),
        ),
    ),
    (leaf(GOOD),),
    (leaf(BAD),),
]


def random_tree(
    rng: np.random.Generator, leaves: int, spans: dict[str, tuple[int, int]]
) -> DictTree:
    """Each threshold falls inside the span that the questions above leave to its feature."""
    open_features = [name for name, (low, high) in spans.items() if high > low]
    if leaves == 1 or not open_features:
        return leaf(BAD if rng.random() < 0.6 else GOOD)
    name = open_features[rng.integers(len(open_features))]
    low, high = spans[name]
    cut, on_left = int(rng.integers(low, high)), int(rng.integers(1, leaves))
    left = random_tree(rng, on_left, spans | {name: (low, cut)})
    right = random_tree(rng, leaves - on_left, spans | {name: (cut + 1, high)})
    return fork(name, cut + 0.5, left, right)


def draw_trees(rng: np.random.Generator) -> Iterator[Case]:
    for left, right in [(BAD, GOOD), (GOOD, BAD), (GOOD, GOOD), (BAD, BAD)]:
        yield (fork("eta", 30, leaf(left), leaf(right)),)
    for left, right in [(BAD, GOOD), (GOOD, BAD)]:
        yield (fork("eta", 50, fork("eta", 30, leaf(left), leaf(right)), leaf(GOOD)),)
        yield (fork("eta", 30, leaf(GOOD), fork("eta", 50, leaf(left), leaf(right))),)
        yield (fork("eta", 30, fork("durata", 24, leaf(left), leaf(right)), leaf(GOOD)),)
    yield (fork("debiti", 0, fork("eta", 30, leaf(GOOD), leaf(GOOD)), leaf(BAD)),)
    for leaves in (4, 5, 6, 8, 10, 12, 16, 16, 30):
        names = FEATURES[: rng.integers(1, len(FEATURES) + 1)]
        yield (random_tree(rng, leaves, dict.fromkeys(names, (-20, 200))),)


def mixes_paths(got: list[Rule], tree: DictTree) -> bool:
    """Whether some rule holds conditions that no single path holds together."""
    paths = [set(path) for path, _ in paths_of(tree)]
    asked = set().union(*paths)
    return any(set(r) <= asked and not any(set(r) <= path for path in paths) for r in got)


def has_feature_not_in_tree(got: list[Rule], tree: DictTree) -> bool:
    asked = {feature for path, _ in paths_of(tree) for feature, _, _ in path}
    return any(feature not in asked for rule in got for feature, _, _ in rule)


RULES = FunctionQuestion(
    "regole_di_rifiuto",
    parameters=("albero",),
    returns=Rules(),
    solve=refusal_rules,
    steps=no_steps,
    examples=EXAMPLES,
    draw=draw_trees,
    mistakes=[
        Mistake(
            "not-simplified",
            "I cammini sono giusti, ma restano condizioni superflue: fra quelle con la stessa "
            "feature e lo stesso segno basta la più stretta.",
            rules_by(list),
        ),
        Mistake(
            "loosest-kept",
            "Fra due condizioni con la stessa feature e lo stesso segno stai tenendo la più "
            "larga, e la regola copre anche pratiche di altre foglie. Serve la più stretta.",
            rules_by(lambda path: tightest(path[::-1])),
        ),
        *(
            Mistake(
                "one-direction",
                "Quale soglia sia la più stretta dipende dal segno: con «<=» e con «>» non è la "
                "stessa.",
                rules_by(tidy),
            )
            for tidy in (
                lambda path: tightest(sorted(path)),
                lambda path: tightest(sorted(path, reverse=True)),
            )
        ),
        Mistake(
            "interval-lost",
            "Stai tenendo una sola condizione per feature. Due condizioni di segno opposto "
            "delimitano un intervallo, e servono entrambe.",
            rules_by(lambda path: list({condition[0]: condition for condition in path}.values())),
        ),
        Mistake(
            "features-merged",
            "Stai tenendo una sola condizione per segno. Una ne rende superflua un'altra solo se "
            "riguardano anche la stessa feature.",
            rules_by(lambda path: list({condition[1]: condition for condition in path}.values())),
        ),
        Mistake(
            "signs-swapped",
            "I segni sono scambiati: a sinistra deve andare chi ha un valore minore o uguale alla "
            "soglia.",
            rules_by(lambda path: [(f, OTHER_SIGN[sign], t) for f, sign, t in tightest(path)]),
        ),
        Mistake(
            "last-condition-only",
            "Ogni regola ha solo l'ultima condizione. Per arrivare a una foglia devono valere "
            "tutte quelle incontrate dalla radice in giù.",
            rules_by(lambda path: path[-1:]),
        ),
        Mistake(
            "wrong-class",
            "Queste sono le regole per concedere il prestito. Servono quelle delle foglie di "
            "classe «cattivo».",
            rules_by(tightest, (GOOD,)),
        ),
        Mistake(
            "every-leaf",
            "C'è una regola per ogni foglia, anche per quelle che concedono il prestito. Servono "
            "solo quelle delle foglie che rifiutano.",
            rules_by(tightest, (GOOD, BAD)),
        ),
    ],
    blind_spots=[
        BlindSpot(
            "lone-leaf",
            "L'albero può essere una sola foglia. Se concede non serve nessuna regola; se rifiuta "
            "ne serve una, senza condizioni.",
            is_leaf,
        ),
        BlindSpot(
            "lone-leaf",
            "Un albero fatto della sola foglia «cattivo» rifiuta tutti: deve dare una regola, "
            "senza condizioni.",
            lambda tree: tree == leaf(BAD),
        ),
    ],
    symptoms=[
        Symptom(
            "earlier-calls-kept",
            "Una regola nomina una feature che non sta in quest'albero. Se viene da una chiamata "
            "precedente, serve ogni volta un elenco nuovo: una lista creata fuori dalla funzione, "
            "o come valore predefinito di un parametro, resta la stessa da una chiamata "
            "all'altra.",
            has_feature_not_in_tree,
        ),
        Symptom(
            "empty-rule",
            "Fra le regole ce n'è una vuota, che senza condizioni rifiuterebbe tutti. Serve una "
            "regola solo per le foglie che rifiutano, ciascuna con le condizioni del suo cammino.",
            lambda got, tree: [] in got and tree != leaf(BAD),
        ),
        Symptom(
            "shared-path",
            "Una regola mette insieme condizioni che non stanno sullo stesso cammino. Deve "
            "contenere solo quelle incontrate dalla radice alla sua foglia, senza nulla degli "
            "altri rami.",
            mixes_paths,
        ),
    ],
)
