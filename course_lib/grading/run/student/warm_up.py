"""Pays once, before forking, for what is imported or compiled on first use."""

import os
import sys
from pathlib import Path

import numpy as np

from course_lib.checks.probe import probe_function
from course_lib.grading.run.student import shell as shells


def shell(folder: Path) -> None:
    """Leaves the shell as new."""
    ipython, streams, errors = shells.shell(), (sys.stdout, sys.stderr), os.dup(2)
    ipython.connect(0, lambda _: False, folder)
    for source in ("import numpy\nnumpy.unique([0.5])", "%time 0", "[].pop()", "1 +"):
        ipython.run(source, lambda _: None)
    ipython.reset()
    sys.stdout, sys.stderr = streams
    os.dup2(errors, 2)
    os.close(errors)
    probe_function({"f": lambda x: x}, "f", [(np.random.default_rng(0).random(1),)], None)


def libraries() -> None:
    if pandas := sys.modules.get("pandas"):
        table = pandas.DataFrame({"x": [0, 1], "y": ["a", "b"]})
        repr(table), repr(pandas.get_dummies(table)["x"])
        if trees := sys.modules.get("sklearn.tree"):
            features, classes = table[["x"]], table["y"]
            trees.DecisionTreeClassifier().fit(features, classes).score(features, classes)
