"""`docente/seme.json`: the seed, and who got which sheet."""

import hashlib
import html
import json
import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from course_lib.practice.class_list import ORDINAL, Student
from course_lib.practice.kinds import KINDS
from course_lib.practice.problem import PrintedTable, node_names, whole_counts
from course_lib.practice.sheets import KEYS_FILE, Sheet, sheet_with_code
from course_lib.trees.node import Node, Tree

RECORD_FILE = "docente/seme.json"
KEYS_ROW = re.compile(
    r"<tr><th>(?P<name>.*?)<br><small>(?:matricola (?P<number>.*?)|(?P<email>.*?))</small></th>"
    r'<td class="code">(?P<code>\w+)'
)


@dataclass(frozen=True)
class FolderRecord:
    """`students` is by code. The digests are of each sheet by its code, and of each file."""

    seed: str
    kinds: list[str]
    students: dict[str, Student] = field(default_factory=dict)
    digests: dict[str, str] = field(default_factory=dict)

    def sheet(self, student: Student, code: str) -> Sheet:
        return sheet_with_code(student, code, self.kinds, self.seed)

    def as_json(self) -> str:
        return json.dumps(asdict(self), indent=2, ensure_ascii=False)


def read_record(folder: Path, listed: Sequence[Student]) -> FolderRecord:
    """Raise ValueError if the file is damaged."""
    try:
        saved = json.loads((folder / RECORD_FILE).read_bytes())
        students = {code: Student(**fields) for code, fields in saved.get("students", {}).items()}
        record = FolderRecord(saved["seed"], saved["kinds"], students, {**saved["digests"]})
        if not (isinstance(record.seed, str) and record.kinds and {*record.kinds} <= KINDS.keys()):
            raise ValueError(RECORD_FILE)
        if "students" not in saved:
            _recover_names(record, saved["codes"], folder / KEYS_FILE, listed)
    except (AttributeError, KeyError, TypeError) as error:
        raise ValueError(RECORD_FILE) from error
    return record


def sheet_digest(sheet: Sheet) -> str:
    """Of the name, the data and the keys. Folders store it, so the text digested cannot change."""
    problems = (
        f"({_data_text(problem.data)}, {[answer.key for answer in problem.answers]})"
        for problem in sheet.problems.values()
    )
    return digest(f"({sheet.student.name!r}, [{', '.join(problems)}])")


def _data_text(data: PrintedTable | Tree) -> str:
    if isinstance(data, PrintedTable):
        return f"Table(header={data.header}, rows={data.rows})"
    names = node_names(data)

    def text(node: Node) -> str:
        children = ", ".join(map(text, node.children))
        return f"Branch(name={names[node]!r}, counts={whole_counts(node)}, children=({children}))"

    return text(data.root)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _recover_names(
    record: FolderRecord, codes: dict[str, str], keys: Path, listed: Sequence[Student]
) -> None:
    """Fill in a record that has only the code of each identity.

    The names are in the table of answers or in the list, and a sheet's digest tells the right one.
    """
    table = keys.read_text(encoding="utf-8", errors="replace") if keys.exists() else ""
    printed = {
        row["code"]: Student(*(html.unescape(row[k] or "") for k in ("name", "number", "email")))
        for row in KEYS_ROW.finditer(table)
    }
    for identity, code in codes.items():
        known = _known_from(identity)
        sheet = record.sheet(known, code)
        candidates = [printed[code]] if code in printed else _spellings_of(identity, listed)
        spellings = candidates or _turns(known, identity)
        for student in spellings:
            if sheet_digest(replace(sheet, student=student)) == record.digests[code]:
                break
        else:
            student = candidates[0] if candidates else known
            if not candidates:  # a name that is nowhere leaves nothing to compare with
                record.digests[code] = sheet_digest(sheet)
        record.students[code] = student


def _spellings_of(identity: str, listed: Sequence[Student]) -> list[Student]:
    """The listed students who may have had this identity, with or without their details."""
    students = [*listed, *(Student(student.name) for student in listed)]
    return [turn for student in students for turn in _turns(student, identity)]


def _turns(student: Student, identity: str) -> list[Student]:
    """The student with each word of the name first in turn, where that gives this identity."""
    words = ORDINAL.sub("", student.name).split()
    ordinal = [f"({number})" for number in re.findall(r"^(\d+) ", identity)]
    names = (" ".join([*words[k:], *words[:k], *ordinal]) for k in range(len(words) or 1))
    return [turn for name in names if (turn := replace(student, name=name)).identity == identity]


def _known_from(identity: str) -> Student:
    if "@" in identity:
        return Student("", email=identity)
    if " " not in identity and not identity.isalpha():
        return Student("", number=identity)
    return Student(re.sub(r"^(\d+) (.*)", r"\2 (\1)", identity).title())
