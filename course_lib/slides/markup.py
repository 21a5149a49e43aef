"""A lesson's Markdown as HTML that runs and fetches nothing. Formulas stay TeX, for MathJax."""

from functools import cache

import nh3
from markdown_it.tree import SyntaxTreeNode
from markupsafe import Markup

from course_lib.notebooks.lesson_markdown import parser

TAGS = """p br em strong b i s sub sup kbd code pre blockquote ul ol li span div
    table thead tbody tr th td h1 h2 h3 h4 h5 h6"""


def html(markdown: str) -> Markup:
    return cleaned(parser().render(markdown))


def inline(markdown: str) -> Markup:
    return cleaned(parser().renderInline(markdown))


def cleaned(fragment: str) -> Markup:
    """Links and folds leave their text, pictures and scripts nothing."""
    return Markup(_cleaner().clean(fragment).strip())


def nodes(markdown: str, *types: str) -> list[SyntaxTreeNode]:
    """The parts of these types, at any depth."""
    return [n for n in SyntaxTreeNode(parser().parse(markdown)).walk() if n.type in types]


def paragraphs(markdown: str) -> list[str]:
    """The source of each outermost block: a heading, a paragraph, a formula, a table, a list."""
    lines = markdown.split("\n")
    starts = [n.map[0] for n in SyntaxTreeNode(parser().parse(markdown)).children if n.map]
    ends = [*starts[1:], len(lines)]
    return ["\n".join(lines[a:b]).strip("\n") for a, b in zip(starts, ends, strict=False)]


def heading(markdown: str) -> tuple[int, str]:
    """The level and the text of the heading that opens `markdown`, or 0 and nothing."""
    tokens = parser().parse(markdown)
    if not tokens or tokens[0].type != "heading_open":
        return 0, ""
    return int(tokens[0].tag[1]), tokens[1].content


@cache
def _cleaner() -> nh3.Cleaner:
    spans = {"colspan", "rowspan"}
    return nh3.Cleaner(
        tags=set(TAGS.split()),
        attributes={"ol": {"start"}, "td": spans, "th": spans},
        allowed_classes={"span": {"math"}, "div": {"math"}},
    )
