import numpy as np
import pytest
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from course_lib.datasets import load_iris, load_penguins, load_tickets, load_weather
from course_lib.trees import C45Classifier, CARTClassifier, CARTRegressor, ID3Classifier
from course_lib.trees.compare import compare_trees
from course_lib.trees.compare.differences import DifferenceKind
from tests.trees.handmade import IRIS, WEATHER, chain, fork, leaf, xy

# The second column is the first reversed.
X = np.array([[1, 4], [2, 3], [3, 2], [4, 1]])
A, B = leaf("a"), leaf("b")
HALVES = fork(0, 2.5, A, B)


@pytest.mark.parametrize(
    ("mine", "other", "y", "kind", "worse", "words"),
    [
        (
            fork(0, 2, A, B),
            HALVES,
            "aabb",
            DifferenceKind.SAME_PARTITION,
            None,
            "Tra le due soglie",
        ),
        (
            fork(1, 2.5, B, A),
            HALVES,
            "aabb",
            DifferenceKind.MIRRORED,
            None,
            "rami in ordine diverso",
        ),
        (
            fork(0, 2.5, B, A),
            HALVES,
            "aabb",
            DifferenceKind.SWAPPED,
            0,
            "il tuo albero ha i due sotto",
        ),
        (fork(0, 1.5, A, B), HALVES, "aabb", DifferenceKind.WORSE_SPLIT, 0, "0,1667 contro 0,5000"),
        (
            HALVES,
            fork(0, 9, A, B),
            "aabb",
            DifferenceKind.WORSE_SPLIT,
            1,
            "riferimento sceglie una",
        ),
        (
            fork(0, 1.5, A, B),
            fork(0, 3.5, B, A),
            "abba",
            DifferenceKind.TIE,
            None,
            "0,1667 per entrambi",
        ),
        (A, HALVES, "aabb", DifferenceKind.ONE_STOPS, None, "regole di arresto"),
        (A, HALVES, "abab", DifferenceKind.ONE_STOPS, None, "XOR"),
        (HALVES, A, "aaaa", DifferenceKind.ONE_STOPS, 0, "già puro"),
        (A, B, "aabb", DifferenceKind.MAJORITY_TIE, None, "(a: 2, b: 2)"),
        (
            fork(0, 2.5, B, A),
            HALVES,
            "abab",
            DifferenceKind.MAJORITY_TIE,
            None,
            "tutte dovute a pareggi",
        ),
        (A, B, "abbb", DifferenceKind.WRONG_LEAF, 0, "(a: 1, b: 3): qui sbaglia il tuo albero"),
    ],
)
def test_each_kind_of_difference(mine, other, y, kind, worse, words):
    result = compare_trees(mine, other, X, list(y))
    assert (result.first.kind, result.first.worse) == (kind, worse)
    assert words in result.message


def test_a_leaf_that_is_not_the_mean():
    result = compare_trees({"valore": 2.5}, {"valore": 4}, X, [1, 2, 3, 10])
    assert (result.first.kind, result.first.worse, result.first.evidence) == (
        DifferenceKind.WRONG_LEAF,
        0,
        4,
    )


def test_a_tie_does_not_hide_a_mistake_below_it():
    result = compare_trees(fork(1, 2.5, A, A), HALVES, X, list("aabb"))
    assert [found.kind for found in result.differences] == [
        DifferenceKind.MIRRORED,
        DifferenceKind.WRONG_LEAF,
    ]
    assert not result.only_ties and "Nel nodo con x1 ≤ 2,5 (2 esempi)" in result.message


def test_the_root_of_iris_is_a_tie():
    X, y = xy(load_iris())
    X, _, y, _ = train_test_split(X, y.cat.codes, test_size=0.3, stratify=y, random_state=0)
    theirs = DecisionTreeClassifier(max_depth=3, random_state=0).fit(X, y)
    result = compare_trees(IRIS, theirs, X.to_numpy(), y)
    assert result.only_ties and result.first.gains == pytest.approx((1 / 3, 1 / 3))
    assert (
        "«lunghezza_petalo ≤ 2,35»" in result.message
        and "«larghezza_petalo ≤ 0,8»" in result.message
    )


def test_which_ticket_split_is_worse_depends_on_the_criterion():
    X, y = xy(load_tickets())
    trees = CARTClassifier().fit(X, y), DecisionTreeClassifier(criterion="entropy").fit(X, y)
    by_entropy, by_gini = compare_trees(*trees, X, y), compare_trees(*trees, X, y, criterion="gini")
    assert (by_entropy.first.worse, by_gini.first.worse) == (0, 1)
    assert by_entropy.first.gains == pytest.approx((0.2690, 0.3219), abs=1e-4)
    assert by_gini.first.gains == pytest.approx((0.1422, 0.12), abs=1e-4)
    ratio = compare_trees(*trees, X, y, criterion="gain_ratio")
    assert ratio.first.gains == pytest.approx((0.5736, 0.3316), abs=1e-4)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(
    "kinds", [(CARTClassifier, DecisionTreeClassifier), (CARTRegressor, DecisionTreeRegressor)]
)
def test_cart_and_scikit_learn_differ_only_by_ties(kinds, seed):
    rng = np.random.default_rng(seed)
    X, y = rng.normal(size=(60, 3)).round(1), rng.integers(3, size=60)
    weights = rng.integers(1, 4, size=60)
    models = kinds[0]().fit(X, y, weights), kinds[1](random_state=0).fit(X, y, weights)
    assert compare_trees(*models, X, y, sample_weight=weights).only_ties


def test_float32_thresholds_are_no_difference():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(60, 1)) * 1000, rng.normal(size=60)
    result = compare_trees(CARTRegressor().fit(X, y), DecisionTreeRegressor().fit(X, y), X, y)
    assert result.first is None and "coincidono" in result.message


def test_the_order_of_named_branches_is_no_difference_but_an_empty_branch_can_be():
    X, y = xy(load_weather())
    reordered = {**WEATHER, "rami": dict(reversed(WEATHER["rami"].items()))}
    assert compare_trees(reordered, ID3Classifier().fit(X, y), X, y).first is None
    foggy = [{**WEATHER, "rami": {**WEATHER["rami"], "nebbia": leaf(c)}} for c in ("no", "sì")]
    found = compare_trees(*foggy, X, y).first
    assert (found.kind, found.worse, found.size) == (DifferenceKind.WRONG_LEAF, 0, 0)


def test_a_known_reason_to_stop_is_given_even_with_missing_values():
    X, y = xy(load_penguins())
    model = C45Classifier().fit(X, y)
    pruned = model.tree_.cut([model.tree_.root.children[1]])
    assert "perché i suoi rami sono stati potati" in compare_trees(pruned, model, X, y).message


def test_a_thousand_levels():
    X, y = np.arange(1001)[:, None], np.arange(1001) % 2
    (found,) = compare_trees(chain(1000, end=leaf(1)), chain(1000), X, y).differences
    assert (found.kind, str(found.path[0])) == (DifferenceKind.WRONG_LEAF, "x0 > 999,5")
