"""Following one example down a multiway tree."""

from collections.abc import Iterator

import numpy as np

from course_lib.checks.question import BlindSpot, Case, FunctionQuestion, Mistake, no_steps
from course_lib.trees.dictionaries import DictTree, is_leaf, leaf, path, predict

from . import cases
from .cases import Row, node

TREE = node("colore", "A", bianco="A", nero=node("forma", "B", tondo="B", quadro="C", ovale="B"))

UNSEEN_IDEA = (
    "La funzione non gestisce bene un valore che non ha un ramo. L'esempio deve fermarsi al nodo "
    "che fa quella domanda, e ricevere la classe di quel nodo."
)


def finds_no_branch(tree: DictTree, row: Row) -> bool:
    return not is_leaf(path(tree, row)[-1])


def first_branch_if_unseen(tree: DictTree, row: Row) -> str:
    end = path(tree, row)[-1]
    if is_leaf(end):
        return end["classe"]
    return first_branch_if_unseen(next(iter(end["rami"].values())), row)


def draw(rng: np.random.Generator) -> Iterator[Case]:
    shallow = node("f", "A", a="B", b="C")
    deep = node("f", "A", a=node("g", "B", a="C", b="D"), b="E")
    yield leaf("A"), {"f": "a"}
    for level in "abz":
        yield shallow, {"f": level}
        yield deep, {"g": level, "f": "a"}
    yield deep, {"f": "z", "g": "a"}
    yield node("h", "F", a=deep, b="G"), {"f": "a", "g": "b", "h": "a"}
    yield node("h", "F", a=deep, b="G"), {"f": "a", "g": "z", "h": "a"}
    for depth in (2, 3, 4, 5):
        levels, target = cases.draw_levels(rng, 5)
        tree = cases.draw_tree(rng, levels, target, depth)
        del levels[target]
        for _ in range(4):
            yield tree, {name: cases.pick(rng, values) for name, values in levels.items()}


PREDICTOR = FunctionQuestion(
    "prevedi",
    parameters=("albero", "esempio"),
    returns=cases.Text("la classe prevista"),
    solve=predict,
    steps=no_steps,
    examples=[
        (TREE, {"colore": "nero", "forma": "quadro"}),
        (TREE, {"colore": "nero", "forma": "stella"}),
        (TREE, {"colore": "rosso", "forma": "tondo"}),
    ],
    draw=draw,
    mistakes=[
        Mistake(
            "stops-at-root",
            'La risposta è sempre quella della radice. Anche i nodi interni hanno una `"classe"`: '
            "una foglia si riconosce perché non ha rami.",
            lambda tree, _: tree["classe"],
        ),
        Mistake(
            "one-level",
            "La funzione scende di un solo livello. In fondo a un ramo può esserci un'altra "
            "domanda.",
            lambda tree, row: path(tree, row)[:2][-1]["classe"],
        ),
        Mistake(
            "unseen-to-root",
            "Per un valore senza ramo la funzione risponde con la classe della radice. Serve "
            "quella del nodo in cui l'esempio si è fermato.",
            lambda tree, row: tree["classe"] if finds_no_branch(tree, row) else predict(tree, row),
        ),
        Mistake("unseen-value", UNSEEN_IDEA, first_branch_if_unseen),
    ],
    blind_spots=[BlindSpot("unseen-value", UNSEEN_IDEA, finds_no_branch)],
)
