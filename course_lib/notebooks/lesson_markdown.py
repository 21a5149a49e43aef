"""Markdown as lessons write it. Formulas come out between `\\(…\\)` or `\\[…\\]`, for MathJax."""

from functools import cache
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin


@cache
def parser(emphasis: bool = True) -> MarkdownIt:
    """It lets HTML through, so what it renders has to be cleaned."""
    made = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    made.use(dollarmath_plugin, allow_labels=False, double_inline=True, renderer=_formula)
    made.use(amsmath_plugin, renderer=lambda tex: _formula(tex, {"display_mode": True}))
    return made if emphasis else made.disable("emphasis")


def _formula(tex: str, options: dict[str, Any]) -> str:
    return rf"\[{escape(tex)}\]" if options["display_mode"] else rf"\({escape(tex)}\)"
