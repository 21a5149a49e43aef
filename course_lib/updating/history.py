"""What the course has ever put in a folder."""

import contextlib
from dataclasses import dataclass, replace

from nbformat import NotebookNode
from nbgrader.utils import compute_checksum

from course_lib.notebooks import stamp
from course_lib.notebooks.edition import Edition, digest, released
from course_lib.notebooks.given_lines import marks_of
from course_lib.notebooks.given_texts import fingerprint, given_texts
from course_lib.notebooks.reading import parse_or_none
from course_lib.notebooks.withholding.gitignore import GITIGNORE, SECTION
from course_lib.updating.copies import Copy
from course_lib.updating.identifying import grading_of, is_answer


def known_as_given(notebook: NotebookNode, new: NotebookNode) -> dict[str, str]:
    """The marks of the cells that an exercise itself shows to be untouched, by id.

    No release knows a teacher's own texts, in a copy that was made before the record.
    """
    ids, texts = {cell.id for cell in new.cells}, given_texts(notebook.metadata)
    is_blank = stamp.is_untouched(notebook)

    def is_given(cell: NotebookNode) -> bool:
        if grading_of(cell).get("checksum"):
            return _has_its_checksum(cell)
        return is_blank or fingerprint(cell.source) in texts

    return {c.id: marks_of(c.source) for c in notebook.cells if c.id in ids and is_given(c)}


def _has_its_checksum(cell: NotebookNode) -> bool:
    with contextlib.suppress(KeyError, TypeError, ValueError):  # damaged metadata
        return bool(grading_of(cell).get("checksum") == compute_checksum(cell))
    return False


@dataclass(frozen=True)
class History:
    received: list[Edition]
    """The latest first. With no record, the release that the folder is most like."""

    @classmethod
    def of(cls, copy: Copy) -> "History":
        def likeness(edition: Edition) -> int:
            return sum(
                digest(copy.content(place)) == found
                for place, found in edition.files.items()
                if place.startswith("course_lib/")
            )

        if copy.editions:
            return cls(copy.editions)
        release = max(released(), key=likeness)
        files = {place: found for place, found in release.files.items() if place in copy.files}
        return cls([replace(release, files=files)])

    @property
    def latest(self) -> Edition:
        return self.received[0]

    def is_untouched(self, place: str, content: bytes) -> bool:
        forms = {digest(content)}
        if place == GITIGNORE:  # a release is recorded as students have it
            forms.add(digest(SECTION.sub("", content.decode(errors="replace")).encode()))
        return any(edition.files.get(place) in forms for edition in self._editions)

    def is_as_given(self, place: str, content: bytes) -> bool:
        """Running a notebook does not count as changing it."""
        if self.is_untouched(place, content):
            return True
        notebook = parse_or_none(content) if place.endswith(".ipynb") else None
        typed = notebook and [marks_of(c.source) for c in notebook.cells if c.source.strip()]
        return any(
            typed == [marks for marks in cells.values() if marks != marks_of("")]
            for cells in self._versions(place)
        )

    def cells_given(self, place: str, notebook: NotebookNode) -> dict[str, str]:
        """Of the version that `notebook` comes from: an open editor may have saved an old one."""
        present = {marks_of(cell.source) for cell in notebook.cells if not is_answer(cell)}
        named = {cell.id: marks_of(cell.source) for cell in notebook.cells if not is_answer(cell)}

        def likeness(cells: dict[str, str]) -> int:
            return sum(
                named[name] == marks if name in named else marks in present
                for name, marks in cells.items()
            )

        return max(self._versions(place), key=likeness, default={})

    def answered_in(self, copy: Copy) -> str:
        """A notebook among the exercises that has an answer in it; empty if there is none."""
        for place in copy.files:
            is_exercise = place.startswith("exercises/") and place.endswith(".ipynb")
            notebook = parse_or_none(copy.content(place)) if is_exercise else None
            blank = {marks_of(""), *(m for cells in self._versions(place) for m in cells.values())}
            answers = filter(is_answer, notebook.cells if notebook else ())
            if any(marks_of(c.source) not in blank and not _has_its_checksum(c) for c in answers):
                return place
        return ""

    def shows_use(self, copy: Copy) -> bool:
        """Whether anyone has run or changed a notebook in it."""
        notebooks = (place for place in copy.files if place.endswith(".ipynb"))
        return any(digest(copy.content(p)) != self.latest.files.get(p) for p in notebooks)

    @property
    def places(self) -> set[str]:
        """Of the course's own files."""
        return {p for edition in self.received for p in edition.files if p not in edition.added}

    @property
    def _editions(self) -> list[Edition]:
        return [*self.received, *released()]

    def _versions(self, place: str) -> list[dict[str, str]]:
        return [edition.cells[place] for edition in self._editions if place in edition.cells]
