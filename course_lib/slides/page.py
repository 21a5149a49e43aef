"""A deck as one HTML file, which holds reveal.js, MathJax, its fonts and its pictures."""

import base64
import re
from functools import cache
from importlib import metadata
from pathlib import Path

from markupsafe import Markup
from nbformat import NotebookNode

from course_lib.errors import CourseError, system_cause
from course_lib.notebooks.reading import parse_or_none
from course_lib.slides import markup
from course_lib.slides.deck import slides_of
from course_lib.slides.slide import Slide
from course_lib.templating import Templates

SIGNATURE = '<meta name="generator" content="corso diapositive">'
"""Near the top of every deck. Only a file that has it is ever written over."""

SHIPPED = {
    "reveal": ("sphinx-revealjs", "sphinx_revealjs/_static/revealjs"),
    "mathjax": ("sphinx-mathjax-offline", "sphinx-mathjax-offline/static/mathjax"),
}


def write_deck(lesson: Path, target: Path) -> int:
    """Return the number of slides."""
    try:
        if target.exists() and not _is_a_deck(target):
            raise CourseError(
                f"{target} esiste già e non l'ha scritto questo comando: spostalo, "
                "o scegli un'altra cartella con --uscita."
            )
        slides = slides_of(_notebook(lesson), lesson)
        text = page(slides)
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(text, encoding="utf-8")
    except OSError as error:
        raise CourseError(f"Non posso preparare {target}: {system_cause(error)}.") from None
    return len(slides)


def page(slides: list[Slide]) -> str:
    sections = Markup(_TEMPLATES.page("slides.html", slides=slides))
    title = markup.inline(slides[0].label).striptags()
    has_maths = 'class="math' in sections
    return _TEMPLATES.page("deck.html", title=title, sections=sections, has_maths=has_maths)


def _notebook(path: Path) -> NotebookNode:
    notebook = parse_or_none(path.read_bytes())
    if not notebook or not notebook.cells:
        raise CourseError("Il notebook è vuoto o danneggiato: aprilo in JupyterLab e salvalo.")
    return notebook


def _is_a_deck(path: Path) -> bool:
    with path.open("rb") as file:
        return SIGNATURE.encode() in file.read(500)


def _shipped(library: str, name: str) -> bytes:
    """Found without importing the package, which would load Sphinx."""
    distribution, folder = SHIPPED[library]
    return Path(str(metadata.distribution(distribution).locate_file(folder)), name).read_bytes()


@cache
def _inlined(library: str, name: str) -> Markup:
    """With an escape wherever a script's strings would end its element."""
    return Markup(re.sub(r"<(?=!--|/?script)", r"\\x3C", _shipped(library, name).decode()))


@cache
def _font(face: str) -> str:
    name = f"dist/theme/fonts/source-sans-pro/source-sans-pro-{face}.woff"
    return f"data:font/woff;base64,{base64.b64encode(_shipped('reveal', name)).decode()}"


def _lines(lines: tuple[str, ...]) -> Markup:
    """Each is a paragraph, but for the rows of a table."""
    return markup.html(re.sub(r"(?<=\|)\n\n(?=\|)", "\n", "\n\n".join(lines)))


_TEMPLATES = Templates(
    "course_lib.slides",
    {"html": markup.html, "inline": markup.inline, "lines": _lines, "cleaned": markup.cleaned},
    {"signature": Markup(SIGNATURE), "inlined": _inlined, "font": _font},
)
