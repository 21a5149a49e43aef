"""A student's or a teacher's Markdown as HTML that runs nothing and fetches nothing."""

import re
from functools import cache
from html import escape
from typing import Any

import nh3
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

PICTURE = r"data:image/(?:png|jpeg|gif);base64,[A-Za-z0-9+/=]+"
PICTURE_TAG = re.compile(rf"""<img\b[^<>]{{0,200}}?src=["']({PICTURE})["'][^<>]{{0,200}}>""")
ATTACHMENT = re.compile(r"!\[[^\]\n]{0,200}\]\(attachment:[^)\n]{0,200}\)")
LONGEST_TEXT = 50_000
LONGEST_FORMULA = 2000

TEXT_TAGS = """p br hr em strong b i s code pre blockquote ul ol li img table thead tbody tr th td
    h1 h2 h3 h4 h5 h6"""
MATH_TAGS = """math mrow mi mn mo mtext mspace mfrac msqrt mroot msub msup msubsup munder mover
    munderover mtable mtr mtd mstyle mpadded mphantom"""
MATH_ATTRIBUTES = "display displaystyle mathvariant stretchy fence accent linethickness columnalign"


def safe_html(text: str, with_tags: bool = False) -> str:
    """Links stay text, and so does HTML unless `with_tags`. Only inline pictures show."""
    text, pictures = ATTACHMENT.sub("", PICTURE_TAG.sub(r"![](\1)", text)), []

    def set_aside(picture: re.Match[str]) -> str:
        pictures.append(picture[0])
        return f"data:image/png;base64,{len(pictures) - 1}"

    short = shortened(re.sub(PICTURE, set_aside, text), LONGEST_TEXT)
    short = re.sub(r"\\\((.{1,500}?)\\\)", r"$\1$", short)
    return sanitized(_markdown(with_tags).render(short, {"pictures": pictures}))


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[:longest]}\n\n(continua nel file consegnato)"


def sanitized(html: str) -> str:
    """With only the tags of text, maths and inline pictures."""
    return _cleaner().clean(html).strip()


def _formula(tex: str, options: dict[str, Any]) -> str:
    from latex2mathml.converter import convert  # slow to import, and most answers have no maths

    try:
        if len(tex) <= LONGEST_FORMULA and not re.search(r"\\(?:def|(?:re)?new)", tex):
            return str(convert(tex, display="block" if options["display_mode"] else "inline"))
    except Exception:  # it has a kind of exception for each way of mistyping a formula
        pass
    return f"<code>{escape(tex)}</code>"


def _picture(_renderer: Any, tokens: Any, index: int, _options: Any, env: dict[str, Any]) -> str:
    token = tokens[index]
    number = re.fullmatch(r"data:image/png;base64,(\d{1,6})", token.attrs["src"])
    if number and int(number[1]) < len(env["pictures"]):
        return f'<img src="{env["pictures"][int(number[1])]}" alt="{escape(token.content)}">'
    return escape(f"[immagine: {token.attrs['src']}]")


def _link(_renderer: Any, tokens: Any, index: int, *_: Any) -> str:
    return escape(f"({tokens[index].attrs['href']}) ")


@cache
def _markdown(with_tags: bool) -> MarkdownIt:
    made = MarkdownIt("commonmark", {"html": with_tags, "breaks": True})
    made.enable(["table", "strikethrough"]).disable(["autolink", "reference"])
    made.use(dollarmath_plugin, allow_labels=False, double_inline=True, renderer=_formula)
    made.add_render_rule("image", _picture)
    made.add_render_rule("link_open", _link)
    return made


@cache
def _cleaner() -> nh3.Cleaner:
    maths = MATH_TAGS.split()
    attributes = {tag: set(MATH_ATTRIBUTES.split()) for tag in maths}
    return nh3.Cleaner(
        tags={*TEXT_TAGS.split(), *maths},
        attributes={**attributes, "img": {"src", "alt"}, "ol": {"start"}},
        attribute_filter=lambda _tag, name, value: (
            value if name != "src" or re.fullmatch(PICTURE, value) else None
        ),
        url_schemes={"data"},
    )
