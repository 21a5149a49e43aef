"""Makes nbval compare pictures as well as text."""

import os
from collections.abc import Generator

import pytest

from tests.notebooks.guards import changed_figures

# Tests already run in parallel, and kernels inherit this.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, None, None]:
    yield
    # `cell` and `test_outputs` are not documented: if nbval drops one, every cell fails.
    if item.path.suffix == ".ipynb" and not item.config.getoption("nbval_lax"):
        assert not changed_figures(item.cell.outputs, item.test_outputs)
