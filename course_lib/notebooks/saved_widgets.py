"""Keep live widgets out of saved notebooks: without their kernel they would open as errors."""

from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
SET_ASIDE = "corso_widget"
"""In an output's metadata. The course's JupyterLab extension shows it again if it is alive."""


def set_widgets_aside(model: dict[str, Any], **_: Any) -> None:
    """A `pre_save_hook` of Jupyter's server. The output keeps its picture or its text."""
    notebook = model.get("content")
    if model.get("type") != "notebook" or not notebook or "widgets" in notebook["metadata"]:
        return  # a notebook that stores its widgets' state can show them
    for cell in notebook["cells"]:
        for output in cell.get("outputs", ()):
            if view := output.get("data", {}).pop(WIDGET_VIEW, None):
                output["metadata"][SET_ASIDE] = view
