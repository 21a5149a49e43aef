"""Each module loads pandas or scikit-learn only if it has a use for them."""

import ast
import subprocess
import sys
from pathlib import Path

from course_lib import trees

FOLDER = Path(trees.__file__).parent
ESTIMATORS = {"c45", "cart", "compare", "estimator", "id3"}
READ_TABLES = {"c45_scores", "counts", "prediction", "reduced_error", "rules"}


def heavy_libraries_after_importing(paths):
    names = [".".join(path.relative_to(FOLDER.parents[1]).with_suffix("").parts) for path in paths]
    code = f"import sys, {', '.join(names)}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    return {"pandas", "scipy", "sklearn", "matplotlib"}.intersection(loaded)


def modules_except(names):
    paths = (path for path in FOLDER.rglob("*.py") if path.stem != "__init__")
    return [path for path in paths if names.isdisjoint({path.stem, path.parent.name})]


def test_only_what_reads_a_table_loads_pandas():
    paths = modules_except(ESTIMATORS | READ_TABLES | {"inputs"})
    assert FOLDER / "impurity.py" in paths
    assert heavy_libraries_after_importing(paths) == set()


def test_only_the_estimators_load_scikit_learn():
    assert heavy_libraries_after_importing(modules_except(ESTIMATORS)) == {"pandas"}


def test_the_stub_declares_each_lazy_name_where_it_is_defined():
    stub = ast.parse((FOLDER / "__init__.pyi").read_text("utf-8"))
    imports = (node for node in stub.body if isinstance(node, ast.ImportFrom))
    declared = {alias.asname: node.module for node in imports for alias in node.names}
    assert declared == {name: getattr(trees, name).__module__ for name in trees.__all__}
