import pytest

from course_lib.trees import as_tree
from course_lib.trees.dictionaries import depth, inner_nodes, leaves, predict, walk
from tests.trees.handmade import IRIS, WEATHER, chain, fork, leaf


@pytest.mark.parametrize("tree", [IRIS, WEATHER, leaf(0), chain(2000)], ids=range(4))
def test_a_dictionary_is_walked_as_its_tree_is(tree):
    root = as_tree(tree).root
    assert [level for _, level in walk(tree)] == [level for _, level in root.walk()]
    assert [node["classe"] for node in leaves(tree)] == [node.prediction for node in root.leaves()]
    assert (depth(tree), len(inner_nodes(tree))) == (root.depth(), len(as_tree(tree).splits()))


def test_a_row_on_the_threshold_goes_left_and_an_unseen_level_stops():
    steps = fork(0, 1, {"valore": 0.0}, {"valore": 9.0})
    assert [predict(steps, [x]) for x in (1, 1.1)] == [0, 9]
    rows = [{"cielo": "sereno", "umidita": level} for level in ("normale", "bassa")]
    assert [predict(WEATHER, row) for row in rows] == ["sì", "no"]
