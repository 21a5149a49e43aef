"""What a solution notebook keeps from students, in a form that can be found in any export.

Only letters and digits are compared, since formats differ in spacing, punctuation and line breaks.
"""

import re
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path

from course_lib.checks.catalogue import EXERCISE_NAMED
from course_lib.notebooks.withholding.file_text import as_notebook
from course_lib.notebooks.withholding.question_files import private_files

PIECE_LENGTH = 40
REGION = re.compile(
    r"^[^\w\n]*BEGIN (?P<kind>SOLUTION|HIDDEN TESTS|MARK SCHEME)[^\w\n]*$"
    r"(?P<body>.*?)^[^\w\n]*END (?P=kind)",
    re.MULTILINE | re.DOTALL,
)
NOT_ALPHANUMERIC = bytes(byte for byte in range(128) if not chr(byte).isalnum())

Passage = list[bytes]
"""Short pieces of a text, so that most are still found after someone has edited it."""


@dataclass
class AnswerKey:
    code: list[Passage] = field(default_factory=list)
    """Answers, hidden tests, and the questions of a private exercise."""
    prose: list[Passage] = field(default_factory=list)
    """Model answers and marking guides."""
    statement: Passage = field(default_factory=list)
    visible_tests: Passage = field(default_factory=list)
    references: str = ""
    """The text in which the exercise names the files that it needs."""


def read_answer_key(solution: Path) -> AnswerKey:
    key = AnswerKey()
    notebook = as_notebook(solution.read_text(encoding="utf-8-sig", errors="replace"))
    public: list[str] = []
    code: list[str] = []
    prose: list[str] = []
    for cell in notebook.cells if notebook else []:
        grading, is_code = cell.metadata["nbgrader"], cell.cell_type == "code"
        regions = [(region["kind"], region["body"]) for region in REGION.finditer(cell.source)]
        shown = REGION.sub("", cell.source)
        if grading.get("solution") and "SOLUTION" not in dict(regions):
            regions, shown = [*regions, ("SOLUTION", shown)], ""
        for kind, body in regions:
            (code if is_code and kind != "MARK SCHEME" else prose).append(body)
        public.append(shown)
        if is_code and grading.get("grade") and not grading.get("solution"):
            key.visible_tests += _pieces(shown)
    statement = "\n".join(public)
    given = squeezed(statement)
    key.statement = _pieces(statement)
    named = EXERCISE_NAMED.search(statement)
    private = private_files(named[1], solution.parent) if named else []
    secrets = [
        *code,
        *(path.read_text("utf-8", "replace") for path in private if path.suffix == ".py"),
    ]
    key.code = [[piece for piece in _pieces(text) if piece not in given] for text in secrets]
    key.prose = [[piece for piece in _pieces(text) if piece not in given] for text in prose]
    key.references = "\n".join([statement, *(re.sub("#.*", "", text) for text in code)])
    return key


def squeezed(text: str) -> bytes:
    plain = unicodedata.normalize("NFKD", text).encode("ascii", errors="ignore")
    return plain.translate(None, NOT_ALPHANUMERIC).lower()


def _pieces(text: str) -> Passage:
    pieces = []
    for line in filter(None, map(squeezed, text.splitlines())):
        count = max(1, len(line) // PIECE_LENGTH)
        pieces += [
            line[len(line) * k // count : len(line) * (k + 1) // count] for k in range(count)
        ]
    return list(dict.fromkeys(pieces))
