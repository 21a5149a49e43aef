"""The one kind for dictionary trees, in each shape that an exercise asks for."""

import re

import numpy as np
import pytest

from course_lib.checks.catalogue import questions_of
from course_lib.checks.exercise import examine
from course_lib.checks.kinds import WrongKind
from course_lib.checks.question import FunctionQuestion
from course_lib.checks.tree_kind import MOST_LINES, DictionaryTree
from tests.checks.answers import ideas, verdict_on
from tests.trees.handmade import WEATHER, chain, fork, leaf

BINARY = DictionaryTree()
REGRESSION = DictionaryTree(leaf_keys=("valore",))
COUNTED = DictionaryTree(
    leaf_keys=("classe", "conteggi"),
    inner_keys=("feature", "soglia", "conteggi", "sinistra", "destra"),
)
MULTIWAY = DictionaryTree(inner_keys=("feature", "classe", "rami"), features_by="name")
A, B = leaf("A"), leaf("B")
STUMP = fork(0, 1.5, A, B)
TIED = {"classe": "A", "conteggi": {"A": 2, "B": 2, "C": 1}}


def test_a_question_of_ones_own_needs_only_the_keys():
    def stump(y):
        return fork(0, 0.5, {"valore": y[0]}, {"valore": y[1:].mean()})

    def draw(rng):
        return (rng.normal(size=rows) for rows in (2, 3, 9))

    question = FunctionQuestion("ceppo", returns=REGRESSION, solve=stump, examples=[], draw=draw)
    for answer, found in [
        (lambda y: stump(y.astype(np.float32)) | {"nota": "mia"}, []),
        (lambda y: stump(y[::-1]), ["differs"]),
        (lambda y: stump(y) | {"destra": y[1:].mean()}, ["wrong-kind"]),
    ]:
        assert ideas(examine(question, {"ceppo": answer})) == found


@pytest.mark.parametrize(
    "wrong", [{"leaf_keys": "valore"}, {"inner_keys": ("feature", "left")}, {"features_by": str}]
)
def test_a_format_that_describes_no_tree_is_refused(wrong):
    with pytest.raises(ValueError, match=next(iter(wrong))):
        DictionaryTree(**wrong)


def test_the_kind_can_be_written_into_a_notebook():
    assert vars(eval(repr(MULTIWAY))) == vars(MULTIWAY)


@pytest.mark.parametrize(
    ("kind", "tree", "words"),
    [
        (BINARY, fork(0, 1, A, None), '`albero["destra"]`: serve un dizionario, ma c\'è `None`'),
        (BINARY, fork(0, 1, "A", B), "anche una foglia è un dizionario"),
        (BINARY, STUMP | A, 'ci sono sia `"classe"` sia le chiavi di un nodo interno'),
        (BINARY, A | {"soglia": 1}, 'ci sono sia `"classe"`'),
        (BINARY, {"feature": 0, "soglia": 1, "left": A}, 'mancano `"sinistra"` e `"destra"`'),
        (BINARY, fork(None, None, A, B), "Un nodo che non si può dividere è una foglia"),
        (BINARY, fork("eta", 1, A, B), "l'indice di una colonna, ma è un testo"),
        (BINARY, leaf(["A", "B"]), "una sola etichetta, ma è una sequenza di 2 valori"),
        (REGRESSION, STUMP, 'manca `"valore"`. Una foglia ha solo `"valore"`; un nodo interno'),
        (REGRESSION, {"valore": "2"}, "deve essere un numero, ma è un testo"),
        (COUNTED, fork(0, 1, TIED, TIED), 'radice dell\'albero: manca `"conteggi"`'),
        (COUNTED, A | {"conteggi": {"A": -1}}, "{classe: numero di esempi}"),
        (MULTIWAY, {"feature": "f", "rami": {"a": A}}, 'manca `"classe"`'),
        (MULTIWAY, WEATHER | {"rami": {}}, "ma è un dizionario vuoto"),
        (MULTIWAY, WEATHER | {"feature": 0}, "il nome di una colonna"),
        (DictionaryTree(text_labels=True), leaf(3), "il nome di una classe"),
    ],
)
def test_a_malformed_tree_is_told_what_and_where(kind, tree, words):
    with pytest.raises(WrongKind, match=re.escape(words)):
        kind.read(tree)


def test_a_complaint_repeats_nothing_of_a_hidden_case():
    with pytest.raises(WrongKind) as complaint:
        MULTIWAY.read(WEATHER | {"rami": {"segreto": "segreto"}})
    assert 'albero["rami"]' in str(complaint.value) and "segreto" not in str(complaint.value)


def test_tolerated_keys_are_dropped_but_never_hide_a_subtree():
    kind = DictionaryTree(tolerated_keys=("classe", "soglia", "sinistra", "destra"))
    assert kind.read(fork(0, 1.5, A | {"soglia": 2, "sinistra": None}, B) | A) == STUMP
    with pytest.raises(WrongKind, match="mancano"):
        kind.read(A | {"sinistra": B})


@pytest.mark.parametrize(
    ("kind", "first", "second", "same"),
    [
        (BINARY, STUMP, fork(0, 1.5 + 1e-7, A, B), True),
        (BINARY, STUMP, fork(0, 1.501, A, B), False),
        (BINARY, STUMP, fork(1, 1.5, A, B), False),
        (BINARY, STUMP, fork(0, 1.5, B, A), False),
        (BINARY, STUMP, A, False),
        (DictionaryTree(leaf_keys=("classe", "n")), A | {"n": 1}, A | {"n": 2}, False),
        (COUNTED, TIED, TIED | B, True),
        (COUNTED, TIED, TIED | leaf("C"), False),
        (COUNTED, TIED, TIED | {"conteggi": {"A": 2, "B": 2}}, False),
        (MULTIWAY, WEATHER, WEATHER | {"rami": dict(reversed(WEATHER["rami"].items()))}, True),
        (MULTIWAY, WEATHER, WEATHER | {"rami": WEATHER["rami"] | {"neve": A}}, False),
        (MULTIWAY, WEATHER, WEATHER | leaf("no"), False),
    ],
)
def test_which_trees_are_the_same(kind, first, second, same):
    first, second = kind.read(first), kind.read(second)
    assert kind.same(first, second) == kind.same(second, first) == same


def test_a_tree_is_shown_as_an_outline_of_limited_length():
    assert BINARY.show(STUMP) == "feature 0 <= 1.5\n  sinistra: classe 'A'\n  destra: classe 'B'"
    assert MULTIWAY.show(WEATHER).splitlines()[2] == "    'alta': classe 'no'"
    assert BINARY.show(BINARY.read(chain(2000))).splitlines()[MOST_LINES:] == ["..."]


@pytest.mark.parametrize(
    ("exercise", "name", "tree"),
    [
        ("07_regressione", "miglior_ceppo", {"feature": 0, "valore": 1.0}),
        ("08_potatura", "pota", TIED | {"feature": 0, "soglia": 1.5}),
        ("11_id3", "id3", A | {"feature": None}),
    ],
)
def test_the_leaves_that_an_exercise_forgives(exercise, name, tree):
    assert "feature" not in questions_of(exercise)[name].returns.read(tree)


def test_a_pruned_tree_that_asks_for_no_column_does_not_crash_the_judge():
    source = """
def pota(albero, validazione, bersaglio):
    return albero | {"feature": "?"} if "rami" in albero else albero
"""
    assert ideas(verdict_on("11_id3", "pota", source)) == ["unused-parameter"]
