"""A lesson's Markdown as HTML for Moodle, which has other marks for maths and its own files."""

import mimetypes
from base64 import b64decode
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote, urlsplit

import nh3

from course_lib.errors import CourseError
from course_lib.notebooks.lesson_markdown import parser
from course_lib.question_bank.moodle_xml import FILES, unfiltered

CELL_BORDER = "border: 1px solid #999; padding: 0.2em 0.6em"
STYLES = {"table": "border-collapse: collapse; margin-bottom: 1em", "td": CELL_BORDER}
STYLES["th"] = CELL_BORDER
"""Moodle's theme gives a table neither lines nor spacing."""


@dataclass
class LessonText:
    """Renders the texts of one cell, and gathers in `files` the pictures that they show."""

    folder: Path
    attachments: dict[str, dict[str, str]]
    files: dict[str, bytes] = field(default_factory=dict)

    def blocks(self, markdown: str) -> str:
        return self._for_moodle(parser().render(markdown))

    def option(self, text: str) -> str:
        """In a lesson it stands inside HTML, where `2*3*4` keeps its stars."""
        return self._for_moodle(parser(emphasis=False).renderInline(text))

    def _for_moodle(self, html: str) -> str:
        pictures: list[str] = []

        def rewritten(_tag: str, attribute: str, value: str) -> str | None:
            if attribute not in ("src", "href") or urlsplit(value).scheme in ("http", "https"):
                return value
            if attribute == "href":  # it leads into the course, and Moodle has no such page
                return None
            pictures.append(value)
            return f"{FILES}{len(pictures) - 1}"

        # nh3 swallows what its filter raises, so the pictures are read afterwards.
        html = nh3.clean(
            html,
            attribute_filter=rewritten,
            url_schemes={"http", "https", "attachment", "data"},
            set_tag_attribute_values={tag: {"style": style} for tag, style in STYLES.items()},
        )
        for place, source in enumerate(pictures):
            html = html.replace(f'"{FILES}{place}"', f'"{FILES}{self._added(source)}"')
        return unfiltered(html.strip())

    def _added(self, source: str) -> str:
        """The picture's name in Moodle. Its own, which students could read, may tell the answer."""
        try:
            media_type, content = self._picture(unquote(source))
        except (OSError, LookupError, ValueError):
            media_type = ""
        if not media_type.startswith("image/"):
            raise CourseError(
                f"Non riesco a leggere l'immagine «{source[:80]}»: correggi il percorso, o "
                "incollala nella cella della domanda."
            )
        name = f"figura{len(self.files) + 1}{mimetypes.guess_extension(media_type)}"
        self.files[name] = content
        return name

    def _picture(self, source: str) -> tuple[str, bytes]:
        """Its media type and its content."""
        match source.split(":", 1):
            case "attachment", name:
                media_type, encoded = list(self.attachments[name].items())[0]
            case "data", inline:
                media_type, encoded = inline.split(";base64,")
            case _:
                return mimetypes.guess_type(source)[0] or "", (self.folder / source).read_bytes()
        return media_type, b64decode(encoded)
