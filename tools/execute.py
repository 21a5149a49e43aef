"""Run notebooks from a fresh kernel and store their outputs: `python -m tools.execute PATH…`."""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from course_lib.notebooks.saved_widgets import WIDGET_VIEW


def execute(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(
        notebook,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        extra_arguments=["--log-level=ERROR"],
        resources={"metadata": {"path": path.parent}},
    ).execute()
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            # A widget whose kernel is gone opens as an error; its picture or text shows instead.
            output.get("data", {}).pop(WIDGET_VIEW, None)
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        execute(Path(argument))
