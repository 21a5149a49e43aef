"""What a slide takes from a cell by reference, as in `formula 2` or `codice righe 3-5`."""

import re
from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent
from typing import TypeVar

from markupsafe import Markup
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers.python import PythonLexer

from course_lib.errors import CourseError
from course_lib.italian import listing
from course_lib.slides import figures, markup

OPTIONS = {
    "figura": ("larghezza", "altezza"),
    "formula": (),
    "tabella": ("righe", "colonne"),
    "codice": ("righe", "funzione"),
    "stampa": ("righe",),
}
"""Every kind also takes `cella`, with the id of another cell."""

_REFERENCE = re.compile(r"(\w+)(?: (\d{1,4}))?((?: \w+ \S+)*)")
_SPANS = re.compile(r"\d{1,4}(-\d{1,4})?(,\d{1,4}(-\d{1,4})?)*")
_SHARE = re.compile(r"(\d{1,3}(?:\.\d+)?)-(\d{1,3}(?:\.\d+)?)")

Item = TypeVar("Item")


@dataclass(frozen=True)
class Exhibit:
    kind: str
    cell: NotebookNode
    html: Markup


def offered(kind: str, cell: NotebookNode, folder: Path) -> list:
    """The cell's figures, or the text of each of its formulas, tables, listings or printouts."""
    outputs = cell.get("outputs", ())
    data = [output.get("data", {}) for output in outputs]
    match kind, cell.cell_type:
        case "figura", "code":
            return figures.drawn_by(cell)
        case "figura", "markdown":
            return figures.placed_in(cell, folder)
        case "formula", "markdown":
            found = markup.nodes(cell.source, "math_block", "math_inline_double", "amsmath")
            return [node.content.strip() for node in found]
        case "tabella", "code":
            return _tables(markup.cleaned("".join(d.get("text/html", "") for d in data)))
        case "tabella", "markdown":
            return _tables(markup.html(cell.source))
        case "codice", "code":
            return [cell.source]
        case "codice", "markdown":
            return [node.content for node in markup.nodes(cell.source, "fence")]
        case "stampa", "code":
            texts = [output.text for output in outputs if output.get("name") == "stdout"]
            texts += [d["text/plain"] for d in data if set(d) == {"text/plain"}]
            lines = [line for text in texts for line in text.splitlines()]
            return [re.sub(r"\x1b\[[\d;]*m", "", "\n".join(lines))] if lines else []
    return []


def exhibit(reference: str, cell: NotebookNode, notebook: NotebookNode, folder: Path) -> Exhibit:
    kind, place, options = _parsed(reference)
    if wanted := options.get("cella"):
        if not (named := [other for other in notebook.cells if other.get("id") == wanted]):
            raise CourseError(f"nessuna cella ha l'id «{wanted}»")
        cell = named[0]
    found = offered(kind, cell, folder)
    if not 1 <= place <= len(found):
        advice = "; se mancano i risultati, esegui la lezione e salvala"
        raise CourseError(
            f"non trovo «{reference}»: la cella ne ha {len(found)}"
            + (advice if cell.get("outputs") == [] else "")
        )
    return Exhibit(kind, cell, _html(kind, found[place - 1], options))


def _parsed(reference: str) -> tuple[str, int, dict[str, str]]:
    parts = _REFERENCE.fullmatch(re.sub(r" ?([,-]) ?", r"\1", " ".join(reference.split())))
    if not parts or parts[1] not in OPTIONS:
        raise CourseError(
            f"non capisco «{reference}»: puoi mostrare {listing(OPTIONS, 'o')}, "
            "come in «figura 2» o «codice righe 3-5»"
        )
    options, known = dict(re.findall(r" (\w+) (\S+)", parts[3])), (*OPTIONS[parts[1]], "cella")
    if unknown := [name for name in options if name not in known]:
        raise CourseError(f"in «{reference}» al posto di «{unknown[0]}» va {listing(known, 'o')}")
    return parts[1], int(parts[2] or 1), options


def _html(kind: str, found: figures.Figure | str, options: dict[str, str]) -> Markup:
    if isinstance(found, figures.Figure):
        return found.html(_share(options.get("larghezza")), _share(options.get("altezza")))
    if kind == "formula":
        return Markup(r'<div class="math formula">\[{}\]</div>').format(found)
    if kind == "tabella":
        return _table(found, options.get("righe"), options.get("colonne"))
    if name := options.get("funzione"):
        found = _definition(found, name)
    text = dedent("\n".join(_chosen(found.splitlines(), options.get("righe")))).strip("\n")
    if kind == "stampa":
        return Markup('<pre class="printout">{}</pre>').format(text)
    formatter = HtmlFormatter(nowrap=True, noclasses=True, style="xcode")
    return Markup(f'<pre class="code">{highlight(text, PythonLexer(), formatter).rstrip()}</pre>')


def _definition(code: str, name: str) -> str:
    """From its `def` or `class` to the next line that is indented no further."""
    pattern = rf"^( *)(?:def|class) {re.escape(name)}\b.*(?:\n(?:\1[ )].*)?$)*"
    if not (found := re.search(pattern, code, re.MULTILINE)):
        raise CourseError(f"la cella non definisce «{name}»")
    return found[0]


def _tables(html: str) -> list[str]:
    return re.findall(r"<table>.*?</table>", html, re.DOTALL)


def _table(table: str, rows: str | None, columns: str | None) -> Markup:
    """The heading always stays, and rows are counted below it."""

    def cut(part: str, wanted: str | None) -> str:
        cells = (
            re.findall(r"<t[hd]\b.*?</t[hd]>", row, re.DOTALL)
            for row in _chosen(part.split("<tr>")[1:], wanted)
        )
        return "".join(f"<tr>{' '.join(_chosen(row, columns))}</tr>" for row in cells)

    head, _, body = table.rpartition("</thead>")
    return Markup(
        f"<table><thead>{cut(head, None)}</thead><tbody>{cut(body, rows)}</tbody></table>"
    )


def _chosen(items: list[Item], wanted: str | None) -> list[Item]:
    """Those that a text such as "1-3,5" names, counting from 1."""
    if wanted is None:
        return items
    if _SPANS.fullmatch(wanted):
        spans = [(int(p.split("-")[0]), int(p.split("-")[-1])) for p in wanted.split(",")]
        if all(1 <= first <= last <= len(items) for first, last in spans):
            return [item for first, last in spans for item in items[first - 1 : last]]
    raise CourseError(
        f"al posto di «{wanted}» servono numeri interi o intervalli da 1 a {len(items)}"
    )


def _share(wanted: str | None) -> figures.Span:
    """Decimals may follow a point or a comma."""
    if wanted is None:
        return figures.WHOLE
    found = _SHARE.fullmatch(wanted.replace(",", "."))
    if found and float(found[1]) < float(found[2]) <= 100:
        return float(found[1]), float(found[2])
    raise CourseError(
        f"al posto di «{wanted}» servono due percentuali crescenti da 0 a 100, come «0-44,5»"
    )
