"""Links to a lesson that the site does not have, found before Sphinx reports each in English."""

from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from markdown_it import MarkdownIt

from course_lib.errors import CourseError
from course_lib.italian import listing
from course_lib.notebooks.course import Course
from course_lib.site.contents import Contents


def require_linked_lessons(course: Course, contents: Contents) -> None:
    pages = {
        path: path.read_text("utf-8", "replace")
        for path in (*contents.manual, *contents.assets)
        if path.suffix == ".md"
    }
    for path, notebook in contents.notebooks.items():
        pages[path] = "\n\n".join(c.source for c in notebook.cells if c.cell_type == "markdown")
    lessons = (course.root / "lessons").resolve()
    on_site = {path.resolve() for path in contents.notebooks}
    linked_from: dict[Path, set[str]] = {}
    for page, text in pages.items():
        for target in {(page.parent / link).resolve() for link in _notebooks_linked_in(text)}:
            if target.parent == lessons and target not in on_site:
                linked_from.setdefault(target, set()).add(_file_to_edit(course, page))
    if linked_from:
        lines = [
            f"Nel sito manca lessons/{lesson.name}, a cui si rimanda da {listing(sorted(names))}."
            for lesson, names in sorted(linked_from.items())
        ]
        remedy = "Rimetti al suo posto ciò che manca, oppure togli quei collegamenti."
        raise CourseError(
            "\n".join(["Il sito non è stato costruito.", *lines, *contents.notices, remedy])
        )


def _notebooks_linked_in(markdown: str) -> Iterator[str]:
    for block in MarkdownIt().parse(markdown):
        for token in block.children or ():
            if (file := unquote(str(token.attrGet("href")).partition("#")[0])).endswith(".ipynb"):
                yield file


def _file_to_edit(course: Course, page: Path) -> str:
    if page == course.exercise(page.stem) and course.solution(page.stem).exists():
        page = course.solution(page.stem)
    return page.relative_to(course.root).as_posix()
