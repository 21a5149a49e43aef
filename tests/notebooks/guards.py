"""What nbval lets through. Each guard returns the problems that it finds in a notebook."""

import base64
import io
import re
from urllib.parse import unquote

import numpy as np
from PIL import Image

HIDDEN_MARKS = (
    "BEGIN SOLUTION",
    "HIDDEN TESTS",
    "check_hidden",
    "MARK SCHEME",
    "Guida alla correzione",
)
GIVEN_NUMBERS = "numeri_dati"
"""Cell metadata: numbers in its prose that are a problem's data or a quiz's wrong options."""

LARGEST_ORDINAL = 23
"""Whole numbers up to here number lessons and steps, unless they count leaves or nodes."""


def cells(notebook, kind):
    return [cell for cell in notebook.cells if cell.cell_type == kind and cell.source.strip()]


def unexecuted(notebook):
    code = cells(notebook, "code")
    problems = [f"never run: {c.source[:60]!r}" for c in code if c.execution_count is None]
    problems += [f"error in {c.source[:60]!r}" for c in code if _has_failed(c)]
    return problems + ([] if any(cell.outputs for cell in code) else ["no outputs at all"])


def _has_failed(cell):
    return any(o.output_type == "error" or o.get("name") == "stderr" for o in cell.outputs)


def figures(outputs):
    pngs = (
        output["data"]["image/png"] for output in outputs if "image/png" in output.get("data", {})
    )
    return [Image.open(io.BytesIO(base64.b64decode(png))).convert("L") for png in pngs]


def missing_figures(notebook):
    """Cells that end on a drawing call but store no picture, or a blank one."""
    problems = []
    for cell in cells(notebook, "code"):
        stored = figures(cell.outputs)
        if re.search(r"^plot_\w+\(", cell.source, re.MULTILINE) and not stored:
            problems.append(f"no figure under {cell.source[-60:]!r}")
        problems += [f"blank figure in cell {cell.id}" for f in stored if np.ptp(f) == 0]
    return problems


def changed_figures(stored_outputs, fresh_outputs):
    """Compares at half size, which forgives anti-aliasing but not a moved line or label."""
    stored, fresh = figures(stored_outputs), figures(fresh_outputs)
    if [figure.size for figure in stored] != [figure.size for figure in fresh]:
        return [f"stored figures {[f.size for f in stored]}, drawn {[f.size for f in fresh]}"]
    differences = (
        np.abs(np.asarray(old.reduce(2), dtype=int) - np.asarray(new.reduce(2), dtype=int))
        for old, new in zip(stored, fresh, strict=True)
    )
    return [
        "the figure drawn differs from the stored one" for d in differences if (d > 48).sum() > 20
    ]


def leaks(exercise):
    """Parts of a solution that must not reach learners."""
    text = "\n".join(cell.source for cell in exercise.cells)
    problems = [f"contains {mark!r}" for mark in HIDDEN_MARKS if mark in text]
    return problems + [f"output in cell {c.id}" for c in cells(exercise, "code") if c.outputs]


def solutions_left_in(exercise, solution):
    """Answer cells that hold the solution's own answer."""

    def answers(notebook):
        return {
            cell.metadata.nbgrader.grade_id: re.sub(r"#.*|\s", "", cell.source)
            for cell in notebook.cells
            if cell.metadata.get("nbgrader", {}).get("solution")
        }

    return [name for name, _ in answers(exercise).items() & answers(solution).items()]


def broken_links(markdown, folder):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", markdown, flags=re.DOTALL)
    targets = re.findall(r"\]\(([^)\s]+)\)", prose) + re.findall(r'(?:src|href)="([^"]+)"', prose)
    local = (t for t in targets if not re.match(r"https?:|mailto:", t))
    return [target for target in local if not _resolves(target, markdown, folder)]


def _resolves(target, markdown, folder):
    path, _, anchor = unquote(target).partition("#")
    if path and not (folder / path).exists():
        return False
    if not anchor:
        return True
    text = (folder / path).read_text(encoding="utf-8") if path else markdown

    def slug(words):
        return re.sub(r"[^\w-]", "", words.strip().lower().replace(" ", "-"))

    return slug(anchor) in map(slug, re.findall(r"#+ ([^\n\\\"]+)", text))


def unsupported_numbers(notebook):
    """Numbers in the prose that no output rounds to, and that the code does not set."""
    known = printed_numbers(notebook)
    problems = []
    for cell in cells(notebook, "markdown"):
        for written in _figures_quoted(cell.source):
            if written not in cell.metadata.get(GIVEN_NUMBERS, []) and not rounds(written, known):
                problems.append(f"{written} in cell {cell.id}")
    return list(dict.fromkeys(problems))


def printed_numbers(notebook):
    return np.abs([*_numbers_in(_printed(notebook)), np.inf])


def _printed(notebook):
    for cell in cells(notebook, "code"):
        yield re.sub(r"(?<=\d)_(?=\d)", "", re.sub(r"#.*", "", cell.source)).replace(",", " ")
        for output in cell.outputs:
            data = output.get("data", {})
            text = output.get("text") or data.get("text/plain", "")
            yield text
            yield re.sub(r"(?<=\d),(?=\d)", ".", text)


def _numbers_in(texts):
    for text in texts:
        for digits, percent in re.findall(r"(\d+(?:\.\d+)?(?:e-?\d+)?)(%?)", text):
            yield float(digits) / (100 if percent else 1)


def _figures_quoted(markdown):
    prose = re.sub(r"```.*?```|`[^`\n]*`|\]\([^)]*\)", " ", markdown, flags=re.DOTALL)
    prose = prose.replace("{,}", ",").replace("\\%", "%")
    yield from re.findall(r"(?<![\w.,])\d+(?:,\d+%?|%)", prose)
    # Whole numbers inside formulas are the steps of a hand calculation.
    words = re.sub(r"\$\$.*?\$\$|\$[^$\n]*\$|\d+ minuti", " ", prose, flags=re.DOTALL)
    for digits, counted in re.findall(r"(?<![\w.,])(\d+)(?![\w%]|[.,]\d)( foglie| nodi)?", words):
        if counted or int(digits) > LARGEST_ORDINAL:
            yield digits


def rounds(written, known):
    digits = written.removesuffix("%")
    values = known * 100 if written.endswith("%") else known
    decimals = len(digits.partition(",")[2])
    is_count = digits == written and not decimals
    slack = 0 if is_count else 0.5 * 10**-decimals
    return bool(np.any(np.abs(values - float(digits.replace(",", "."))) <= slack + 1e-9))
