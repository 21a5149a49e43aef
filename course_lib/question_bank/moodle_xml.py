"""Questions as plain data, and the file in which Moodle imports them."""

import re
from base64 import b64encode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from markupsafe import Markup

from course_lib.templating import Templates

FILES = "@@PLUGINFILE@@/"
"""How a text refers to a file of its own question."""

_TAG = re.compile(r"""(<(?:[^>"]|"[^"]*")*>)""")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@dataclass(frozen=True)
class Choice:
    text: str
    is_right: bool
    feedback: str


@dataclass(frozen=True)
class Question:
    """Texts are HTML. Without `choices` it is a cloze, whose text holds its own fields."""

    name: str
    text: str
    general_feedback: str
    choices: Sequence[Choice] = ()
    is_shuffled: bool = True
    files: Mapping[str, bytes] = field(default_factory=dict)


Categories = Mapping[tuple[str, ...], Sequence[Question]]
"""The questions, by the path of their category."""


def unfiltered(html: str) -> str:
    """The same HTML, closed to the filters that make `(y)` a smiley and a glossary's word a link.

    Those filters respect only a span, which may hold neither blocks nor other spans.
    """
    pieces = _TAG.split(html)
    pieces[::2] = [
        f'<span class="nolink">{text}</span>' if re.search(r"[^\d\s,]", text) else text
        for text in pieces[::2]
    ]
    return "".join(pieces)


def document(top: str, categories: Categories) -> bytes:
    """The whole file, with every category under the one named `top`."""
    return _NOT_IN_XML.sub("", _templates.page("bank.xml", top=top, categories=categories)).encode()


def _cdata(html: str) -> Markup:
    return Markup(f"<![CDATA[{html.replace(']]>', ']]&gt;')}]]>")


_templates = Templates(
    "course_lib.question_bank",
    filters={"cdata": _cdata, "base64": lambda content: b64encode(content).decode()},
    constants={"files": FILES},
)
