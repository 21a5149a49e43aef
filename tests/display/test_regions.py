import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier

from course_lib.datasets import load_iris, load_olive_oils, load_weather
from course_lib.display.drawing.maps import on_plane
from course_lib.display.regions import plot_regions, plot_regions_grid
from course_lib.trees import CARTClassifier, CARTRegressor
from tests.display.extents import assert_legible
from tests.trees.handmade import WEATHER, chain, xy


def test_regions_tile_the_plane_and_answer_as_the_model_does():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(80, 2)), rng.integers(3, size=80)
    model = DecisionTreeClassifier(random_state=0).fit(X, y)
    tree, plane = on_plane(model, X, y, ["x1", "x0"])
    leaves = [cell for cell in plane.regions(tree) if cell.node.is_leaf]
    ranges = np.array([cell.ranges for cell in leaves])
    assert np.ptp(ranges, axis=2).prod(axis=1).sum() == pytest.approx(
        np.ptp(plane.limits(), axis=1).prod()
    )
    centres = ranges.mean(axis=2)[:, ::-1]
    assert model.predict(centres).tolist() == [cell.node.prediction for cell in leaves]


def test_the_two_features_in_use_become_the_axes():
    X, y = xy(load_olive_oils())
    model = CARTClassifier().fit(X, y)
    picture = plot_regions(model, X, y)
    (ax,) = picture.figure.axes
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("linoleico", "eicosenoico")
    assert "Sud" in [text.get_text() for text in ax.texts]
    assert "3 regioni" in picture.alt and "Se eicosenoico > 0,065: «Sud»" in picture.alt
    assert_legible(plot_regions(model, X, y, with_tree=True))


def test_regression_on_one_feature_is_a_staircase():
    X, y = [[0], [1], [2], [3]], [1, 3, 8, 8]
    picture = plot_regions(CARTRegressor(max_depth=1).fit(X, y), X, y)
    steps = picture.figure.axes[0].patches[0].get_data()
    assert (steps.values.tolist(), steps.edges[1]) == ([2, 8], 1.5)
    assert picture.alt.endswith("Errore quadratico medio sui punti: 0,5.")


def test_a_grid_describes_each_tree():
    X, y = xy(load_iris())
    X = X.iloc[:, 2:]
    models = {f"profondità {d}": CARTClassifier(max_depth=d).fit(X, y) for d in (1, 2)}
    alt = plot_regions_grid(models, X, y).alt
    assert "classificati male: 50. profondità 2." in alt and alt.endswith("classificati male: 6.")


def test_what_the_plane_cannot_show_is_refused():
    X, y = xy(load_iris())
    for arguments in ((CARTClassifier().fit(X, y), X, y), (WEATHER, *xy(load_weather()))):
        with pytest.raises(ValueError, match="due feature numeriche"):
            plot_regions(*arguments)


def test_a_thousand_levels():
    x = np.arange(1001)
    assert "1001 regioni" in plot_regions(chain(1000), np.c_[x, x], x % 2).alt
