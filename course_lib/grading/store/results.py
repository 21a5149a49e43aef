"""From a marked notebook to the record that is kept of it."""

import base64
import io
from collections.abc import Sequence
from dataclasses import asdict

from PIL import Image, ImageOps

from course_lib.grading.intake.elsewhere import may_be_in_another_cell
from course_lib.grading.intake.parts import Part
from course_lib.grading.markdown import shortened
from course_lib.grading.master import Master
from course_lib.grading.run.marking import Marked
from course_lib.grading.store.records import NotebookResult
from course_lib.italian import listing

LONGEST_CODE_KEPT = 10_000
LONGEST_TEXT_KEPT = 3_000_000
"""With its pictures."""
LARGEST_PICTURE_KEPT, REDUCED_PIXELS = 1_000_000, 1600
MOST_ADDED_CELLS_KEPT = 100


def result_of(marked: Marked, unused_files: Sequence[str]) -> NotebookResult:
    repaired, master = marked.repaired, marked.repaired.master
    result = NotebookResult(maxima=_maxima(master), digests=repaired.digests())
    result.notes = [*repaired.notes, *marked.notes]
    added = [part for part in repaired.work if part.role == "added"][:MOST_ADDED_CELLS_KEPT]
    result.added = [[part.kind, part.source[:LONGEST_CODE_KEPT]] for part in added]
    blanks = {part.master for part in repaired.parts if part.blank}
    for part in repaired.parts:
        if (cell := part.master) is None or not (name := cell.grade_id):
            continue
        if part.role == "answer":
            result.answers[name] = "" if part.blank else text_of(part)
        if cell.is_test:
            mark = marked.marks[name]
            result.points[name] = mark.points
            result.verdicts[name] = list(map(asdict, mark.verdicts))
            lacks_answer = mark.points != cell.points and blanks & {*master.answers_tested_by(cell)}
            code = [
                file for file in unused_files if lacks_answer and file.endswith((".py", ".txt"))
            ]
            if doubt := mark.doubt or _may_be_in(code):
                result.questions[name] = doubt
        elif cell.has_points:
            is_elsewhere = part.blank and may_be_in_another_cell(part, repaired)
            files = [f for f in unused_files if part.kind == "code" or not f.endswith(".py")]
            result.points[name] = 0 if part.blank and not (is_elsewhere or files) else None
            if is_elsewhere:
                result.notes.append(f"{name} è vuota, ma la risposta può essere in un'altra cella")
            if part.blank and files:
                result.questions[name] = _may_be_in(files)
    return result


def result_of_missing(master: Master) -> NotebookResult:
    """For one notebook left out of several: no mark, until the teacher gives one."""
    maxima = _maxima(master)
    questions = dict.fromkeys(maxima, f"manca il notebook {master.name}")
    return NotebookResult(dict.fromkeys(maxima), maxima, questions=questions)


def text_of(part: Part) -> str:
    """Pasted pictures follow the text, as Markdown."""
    if part.kind == "code":
        return shortened(part.source, LONGEST_CODE_KEPT)
    text = shortened(part.source, LONGEST_TEXT_KEPT)
    for kind, data in part.pictures:
        if len(data) > LARGEST_PICTURE_KEPT:
            kind, data = "image/jpeg", _reduced(data)
        fits = data and len(text) + len(data) <= LONGEST_TEXT_KEPT
        text += f"\n\n![](data:{kind};base64,{data})" if fits else "\n\n(immagine troppo grande)"
    return text


def _reduced(data: str) -> str:
    """A photograph of a handwritten answer, still legible. Empty if it cannot be read."""
    try:
        picture = Image.open(io.BytesIO(base64.b64decode(data)), formats=["PNG", "JPEG"])
        picture.thumbnail((REDUCED_PIXELS, REDUCED_PIXELS))
        upright = ImageOps.exif_transpose(picture).convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return ""
    paper = Image.new("RGBA", upright.size, "white")
    Image.alpha_composite(paper, upright).convert("RGB").save(saved := io.BytesIO(), "jpeg")
    return base64.b64encode(saved.getvalue()).decode()


def _maxima(master: Master) -> dict[str, float]:
    return {cell.grade_id: cell.points for cell in master.marked_with}


def _may_be_in(files: Sequence[str]) -> str:
    names = listing((f"«{name}»" for name in files[:3]), "o")
    return names and f"la cella è vuota, ma la risposta può essere in {names}"
