"""What an exercise's notebook supplies or says agrees with its checks."""

import numpy as np

from course_lib.trees import cost_complexity_path
from course_lib.trees.convert import as_tree
from questions.ex08_potatura import cases, reference
from tests.checks.answers import namespace_with
from tests.checks.learners.ex09_importanza import FAULTY, STATEMENT


def test_the_supplied_gain_of_a_useless_split_is_exactly_zero():
    """Otherwise `>=` against a record of 0 would pass or fail by the luck of the draw."""
    supplied = namespace_with("05_migliore_divisione", "")
    for copies in range(2, 12):
        y = np.array(list("AABBC") * copies)
        assert supplied["guadagno"](y, [y[:5], y[5:]], supplied["gini"]) == 0


def test_the_example_tree_of_the_pruning_checks_is_the_notebooks():
    assert namespace_with("08_potatura", "")["ESEMPIO"] == cases.EXAMPLE


def test_the_sequence_of_the_pruning_checks_is_the_librarys():
    for tree in cases.draw_trees(np.random.default_rng(0)):
        path = cost_complexity_path(as_tree(tree), "misclassification")
        expected = [(step.alpha * reference.rows(tree), step.n_leaves) for step in path]
        np.testing.assert_allclose(reference.sequence(tree), expected)


def test_the_faulty_importances_are_what_the_statement_says():
    namespace = namespace_with("09_importanza", FAULTY)
    X, orders = np.repeat([[1, 1, 1], [0, 0, 0]], 2, axis=0), [[2, 3, 0, 1], [1, 2, 3, 0]]
    found = namespace["importanze"](namespace["prima_colonna"], X, X[:, 0], orders)
    assert f"`{found.round(2).tolist()}`" in STATEMENT
