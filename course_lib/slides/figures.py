"""A cell's stored pictures, cut to what is worth projecting."""

import ast
import base64
import io
import re
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import unquote

from markupsafe import Markup
from nbformat import NotebookNode
from PIL import Image, ImageChops

from course_lib.errors import CourseError
from course_lib.italian import listing, number
from course_lib.site.static_notebook import WIDGET_NOTICE
from course_lib.slides import markup

SVG = "image/svg+xml"
FORMATS = ("image/png", "image/jpeg", "image/gif", SVG)
NOTICE_HEIGHT = 50
"""The strip that `display.controls` adds above a control's still picture."""
MARGIN = 6

Span = tuple[float, float]
WHOLE = (0, 100)


@dataclass(frozen=True)
class Figure:
    content: bytes
    alt: str
    is_dense: bool = False
    """Stored with more pixels than the notebook shows, so that its lettering is already large."""
    has_notice: bool = False
    caption: str = ""

    def html(self, across: Span = WHOLE, down: Span = WHOLE) -> Markup:
        """The part between these percentages of the width and of the height."""
        if b"<svg" in self.content[:2000]:
            kind, content = SVG, self.content
        else:
            kind, content = "image/png", self._cut(across, down)
        caption = Markup("<figcaption>{}</figcaption>").format(self.caption) if self.caption else ""
        return Markup('<figure{}><img src="data:{};base64,{}" alt="{}">{}</figure>').format(
            " data-dense" * self.is_dense,
            kind,
            base64.b64encode(content).decode(),
            self.alt,
            caption,
        )

    def _cut(self, across: Span, down: Span) -> bytes:
        """Blank margins go too: the room that they leave makes the lettering larger."""
        try:
            image: Image.Image = Image.open(io.BytesIO(self.content))
            image = image.crop((0, NOTICE_HEIGHT if self.has_notice else 0, *image.size))
        except OSError:
            raise CourseError("una figura è danneggiata: esegui la cella e salva") from None
        image = _trimmed(image)
        if (across, down) != (WHOLE, WHOLE):
            left, right = (round(image.width * share / 100) for share in across)
            top, bottom = (round(image.height * share / 100) for share in down)
            image = _trimmed(image.crop((left, top, max(right, left + 1), max(bottom, top + 1))))
        if image.mode == "CMYK":
            image = image.convert("RGB")
        image.save(packed := io.BytesIO(), format="png")
        return packed.getvalue()


def drawn_by(cell: NotebookNode) -> list[Figure]:
    found = []
    for output in cell.get("outputs", ()):
        data = output.get("data", {})
        if kind := next((kind for kind in FORMATS if kind in data), None):
            text = data.get("text/plain", "")
            described = output.get("metadata", {}).get(kind, {})
            alt = WIDGET_NOTICE.sub("", described.get("alt") or re.sub(r"(?s)^<.*>$", "", text))
            figure = Figure(_decoded(kind, data[kind]), alt.strip(), is_dense="width" in described)
            if WIDGET_NOTICE.fullmatch(text):
                figure = replace(figure, has_notice=True, caption=_setting(cell.source))
            found.append(figure)
    return found


def placed_in(cell: NotebookNode, folder: Path) -> list[Figure]:
    """The pictures that a text attaches or keeps in a file. Those on the web are left out."""
    found = []
    for address, alt in _pictures_named(cell.source):
        attached = cell.get("attachments", {}).get(address.removeprefix("attachment:"), {})
        if kind := next((kind for kind in FORMATS if kind in attached), None):
            found.append(Figure(base64.b64decode(attached[kind]), alt))
        elif ":" not in address and (folder / address).is_file():
            found.append(Figure((folder / address).read_bytes(), alt))
    return found


def _pictures_named(markdown: str) -> list[tuple[str, str]]:
    named = [(str(node.attrs["src"]), node.content) for node in markup.nodes(markdown, "image")]
    named += [(src, "") for src in re.findall(r"""<img\b[^>]*\bsrc=["']([^"']+)""", markdown)]
    return [(unquote(address), alt) for address, alt in named]


def _decoded(kind: str, stored: str) -> bytes:
    return stored.encode() if kind == SVG else base64.b64decode(stored)


def _trimmed(image: Image.Image) -> Image.Image:
    white = Image.new("RGBA", image.size, "white")
    on_white = Image.alpha_composite(white, image.convert("RGBA"))
    difference = ImageChops.difference(on_white, white).convert("L")
    ink = difference.point(lambda level: level > 8).getbbox()
    left, top, right, bottom = ink or (0, 0, *image.size)
    start = max(left - MARGIN, 0), max(top - MARGIN, 0)
    return image.crop(
        (*start, min(right + MARGIN, image.width), min(bottom + MARGIN, image.height))
    )


def _setting(source: str) -> str:
    """Where the cell's sliders start, as far as its code spells it out."""
    try:
        calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    except SyntaxError:  # IPython's magics
        return ""
    settings = []
    for call in calls:
        if ast.unparse(call.func) == "slider":
            given = dict(zip(("label", "options", "start"), call.args, strict=False))
            given |= {keyword.arg or "": keyword.value for keyword in call.keywords}
            match given.get("label"), given.get("start"):
                case ast.Constant(str(label)), ast.Constant(int(start) | float(start)):
                    settings.append(f"{label} = {number(start)}")
    return listing(settings) if settings else ""
