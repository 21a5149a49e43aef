"""What makes a deck fit to project. Each guard returns the problems that it finds."""

import re
from collections import Counter

from course_lib.notebooks import lesson_form
from course_lib.slides import markup
from tests.notebooks import guards
from tests.notebooks.spelling import misspelt

MOST_WORDS_IN_A_HEADLINE = 12
MOST_LINES, MOST_WORDS_IN_A_LINE, MOST_WORDS = 4, 16, 45
"""For what the author wrote. Questions and options come from the lesson as they are."""
SMALLEST_FONT = 34
"""In pixels of a slide 1080 high, which is 17 points in PowerPoint."""
LEAST_ENLARGEMENT = 1.1
"""Of a stored figure, whose usual lettering is 21 pixels high."""

MEASURE = r"""(slides) => slides.map((slide) => {
  const body = slide.querySelector(".body"), frame = slide.getBoundingClientRect();
  const shown = [...slide.querySelectorAll("header, header *, .body, .body *")]
    .filter((e) => !e.closest("svg, mjx-assistive-mml") && e.checkVisibility());
  const sticksOut = (e) => {
    const box = e.getBoundingClientRect();
    return box.left < frame.left || box.right > frame.right
      || box.top < frame.top || box.bottom > frame.bottom;
  };
  const withText = shown.filter((e) => e.matches(".formula")
    || !e.matches("header .label, header .label *, sub, sup")
    && [...e.childNodes].some((n) => n.nodeType == 3 && n.data.trim()));
  const prose = slide.cloneNode(true);
  prose.querySelectorAll("pre, code").forEach((e) => e.remove());
  return {
    overflows: shown.some(sticksOut) || body.scrollHeight > body.clientHeight + 1
      || body.scrollWidth > body.clientWidth + 1,
    font: Math.min(...withText.map((e) => parseFloat(getComputedStyle(e).fontSize))),
    enlargement: Math.min(9, ...[...body.querySelectorAll("img")]
      .map((image) => image.width / image.naturalWidth || 0)),
    raw: prose.textContent.match(/\$|\\[a-zA-Z(\[]+|\*\*|`|\]\(|\|-|<\/?[a-z]+>/)?.[0]
      ?? slide.querySelector("[data-mjx-error], [data-mml-node=mtext][fill=red]")?.outerHTML,
    notesShow: slide.querySelector(".notes").checkVisibility(),
  };
})"""


def open_deck(page, path):
    page.goto(path.as_uri())
    page.wait_for_selector(".reveal.ready")


def measured(page):
    """For each slide of the open deck. In print, all of them are laid out at once."""
    page.emulate_media(media="print")
    return page.eval_on_selector_all(".slides > section", MEASURE)


def illegible(slides, measures):
    problems = []
    for slide, found in zip(slides, measures, strict=True):
        faults = {
            "overflows": found["overflows"],
            f"has text of {found['font']:.0f} px": found["font"] < SMALLEST_FONT,
            f"enlarges a figure {found['enlargement']:.2f} times": (
                found["enlargement"] < LEAST_ENLARGEMENT
            ),
            f"has raw {found['raw']!r:.80}": found["raw"],
            "projects its notes": found["notesShow"],
        }
        problems += [f"«{slide.headline}» {fault}" for fault, holds in faults.items() if holds]
    return problems


def unwritten(slides):
    return [f"cell {s.cell.id} has no headline of its own" for s in slides if not s.is_written]


def empty(slides):
    return [f"«{slide.headline}» shows nothing" for slide in slides if slide.is_bare]


def wordy(slides):
    def words(text):
        return len(re.findall(r"[^\s|]*\w[^\s|]*", re.sub(r"\$[^$]*\$", "x", text)))

    problems = []
    for slide in slides:
        lines = [line for line in slide.lines if not line.startswith("|")]
        longest = MOST_WORDS if slide.kind == "prediction" else MOST_WORDS_IN_A_LINE
        counts = {
            "words in the headline": (words(slide.headline), MOST_WORDS_IN_A_HEADLINE),
            "lines": (len(lines), MOST_LINES),
            "words in a line": (max(map(words, lines), default=0), longest),
            "words": (sum(map(words, slide.lines)), MOST_WORDS),
        }
        problems += [
            f"«{slide.headline}» has {count} {what}, over {most}"
            for what, (count, most) in counts.items()
            if count > most
        ]
    return problems


def repeated_headlines(slides):
    counts = Counter(slide.headline.casefold() for slide in slides)
    return [f"«{headline}» heads {count} slides" for headline, count in counts.items() if count > 1]


def answers_too_early(slides, notebook):
    problems = []
    for found in lesson_form.predictions(notebook):
        box = notebook.cells[notebook.cells.index(found.code[0]) - 1]
        asked = next(place for place, slide in enumerate(slides) if slide.cell is box)
        for slide in slides[: asked + 1]:
            results = (shown.cell for shown in slide.exhibits if shown.kind != "codice")
            is_in_notes = markup.paragraphs(found.answer)[0] in slide.notes
            if is_in_notes or any(cell in found.code for cell in results):
                problems.append(f"«{slide.headline}» gives away «{slides[asked].headline}»")
        if next(s.kind for s in slides[asked:] if s.cell is not box) != "verdict":
            problems.append(f"«{slides[asked].headline}» is not answered")
    return problems


def invented_numbers(slides, notebook):
    """Those that the lesson neither writes nor prints."""
    number = r"(?<![\w.])(?<!\d,)\d+(?:,\d+)?"
    prose = "\n".join(cell.source for cell in guards.cells(notebook, "markdown"))
    written = set(re.findall(number, prose.replace("{,}", ",")))
    known = guards.printed_numbers(notebook)
    return [
        f"«{slide.headline}» has {found}, which is not in the lesson"
        for slide in slides
        if slide.kind != "quiz"
        for found in re.findall(rf"{number}%?", _own_text(slide).replace("{,}", ","))
        if found.removesuffix("%") not in written and not guards.rounds(found, known)
    ]


def lost_prose(slides, notebook):
    notes = "\n".join(paragraph for slide in slides for paragraph in slide.notes)
    lines = (line for c in guards.cells(notebook, "markdown") for line in c.source.split("\n"))
    return [f"not in the notes: {x}" for x in lines if "details>" not in x and x not in notes]


def misspelt_words(slides):
    return [f"spelling: {word}" for word in misspelt("\n\n".join(map(_own_text, slides)))]


def faults(slides, notebook):
    """All that can be told without a browser."""
    return [
        *unwritten(slides),
        *empty(slides),
        *wordy(slides),
        *repeated_headlines(slides),
        *answers_too_early(slides, notebook),
        *invented_numbers(slides, notebook),
        *lost_prose(slides, notebook),
        *misspelt_words(slides),
    ]


def _own_text(slide):
    return "\n".join([slide.headline, *slide.lines]).replace("\\%", "%")
