"""The predictions and the quiz of a lesson, read from the one form in which they are written."""

import re
from dataclasses import dataclass, field
from itertools import takewhile

from nbformat import NotebookNode

from course_lib.errors import CourseError

PREDICTION = "**Prima di eseguire.**"
QUIZ_HEADING = "## Mettiti alla prova"
RIGHT, WRONG = "**Sì.**", "No."

_FOLD = r"<details><summary>([^\n]+?)</summary>\n\n((?:(?!</?details>).)+?)\n\n</details>\s*"
_QUESTION = re.compile(rf"\*\*\d+\. ([^\n]+?)\*\*\n((?:(?!<details>).)*)((?:{_FOLD})+)", re.DOTALL)


@dataclass(frozen=True)
class Prediction:
    """`code` holds the cells whose output settles the question. Texts are Markdown."""

    question: str
    code: list[NotebookNode]
    answer: str


@dataclass(frozen=True)
class Option:
    text: str
    is_right: bool
    explanation: str


@dataclass(frozen=True)
class QuizQuestion:
    """`data` is what stands between the question and its options, often nothing."""

    question: str
    data: str
    options: list[Option]
    attachments: dict[str, dict[str, str]] = field(default_factory=dict)
    """The pictures pasted into its cell, as the notebook stores them."""


def cells_that_answer(notebook: NotebookNode) -> list[NotebookNode]:
    """The code cells right below a prediction. This asks nothing else of the lesson's form."""
    return [cell for _, code, _ in _runs(notebook) for cell in code]


def predictions(notebook: NotebookNode) -> list[Prediction]:
    found = []
    for box, code, after in _runs(notebook):
        lines = box.source.strip().splitlines()
        if not lines[0].startswith(f"> {PREDICTION}") or any(line[:1] != ">" for line in lines):
            raise _malformed(box, "la previsione deve stare da sola nella sua cella")
        answer = re.fullmatch(_FOLD, after.source if after else "", re.DOTALL)
        if not code or not answer or answer[1] != "Risposta":
            raise _malformed(box, "servono poi il codice e una cella con la sola «Risposta» chiusa")
        question = "\n".join(re.sub(r"^> ?", "", line) for line in lines).removeprefix(PREDICTION)
        found.append(Prediction(question.strip(), code, answer[2]))
    return found


def quiz(notebook: NotebookNode) -> list[QuizQuestion]:
    """The cells between the quiz's heading and the next one."""
    for place, cell in enumerate(notebook.cells):
        if cell.cell_type == "markdown" and QUIZ_HEADING in cell.source:
            if not cell.source.startswith(QUIZ_HEADING) or "<details>" in cell.source:
                raise _malformed(
                    cell, "il titolo del quiz e ogni domanda vogliono una cella propria"
                )
            below = takewhile(lambda c: not c.source.startswith("## "), notebook.cells[place + 1 :])
            return list(map(_quiz_question, below))
    return []


def _runs(
    notebook: NotebookNode,
) -> list[tuple[NotebookNode, list[NotebookNode], NotebookNode | None]]:
    """Each cell with a prediction, the code cells below it, and the cell after those."""
    runs = []
    for place, cell in enumerate(notebook.cells):
        if cell.cell_type == "markdown" and PREDICTION in cell.source:
            below = notebook.cells[place + 1 :]
            code = list(takewhile(lambda c: c.cell_type == "code", below))
            runs.append((cell, code, next(iter(below[len(code) :]), None)))
    return runs


def _quiz_question(cell: NotebookNode) -> QuizQuestion:
    if not (parts := _QUESTION.fullmatch(cell.source)):
        raise _malformed(cell, "servono la domanda numerata, in grassetto, e le sue opzioni chiuse")
    options = []
    for text, said in re.findall(_FOLD, parts[3], re.DOTALL):
        verdict = RIGHT if said.startswith(RIGHT) else WRONG
        if not said.startswith(verdict):
            raise _malformed(cell, f"ogni spiegazione comincia con «{RIGHT}» o con «{WRONG}»")
        options.append(Option(text, verdict == RIGHT, said.removeprefix(verdict).strip()))
    if len(options) < 2 or sum(option.is_right for option in options) != 1:
        raise _malformed(cell, "servono più opzioni, di cui una sola giusta")
    return QuizQuestion(parts[1], parts[2].strip(), options, cell.get("attachments", {}))


def _malformed(cell: NotebookNode, rule: str) -> CourseError:
    return CourseError(f"Nella cella che comincia con «{cell.source[:50]}» {rule}.")
