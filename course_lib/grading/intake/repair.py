"""The teacher's notebook again, cell for cell, with a student's work in it."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from course_lib.checks.catalogue import EXERCISE_NAMED
from course_lib.grading.intake.corrections import with_corrections
from course_lib.grading.intake.edits import additions, is_unedited, new_text
from course_lib.grading.intake.files import Refused
from course_lib.grading.intake.handed_in import as_handed_in
from course_lib.grading.intake.matching import is_blank, match, names_asked, names_in
from course_lib.grading.intake.parts import Part
from course_lib.grading.intake.reading import Cell
from course_lib.grading.master import Master, MasterCell
from course_lib.italian import listing
from course_lib.notebooks.written import Writing, writing_in

Copies = dict[MasterCell, list[Cell]]


@dataclass
class Repaired:
    """`parts` are in the teacher's order; `as_handed_in` is the code, in the student's.

    `likeness` is the share of this notebook's distinctive parts that were found.
    """

    master: Master
    parts: list[Part]
    as_handed_in: list[Part]
    notes: tuple[str, ...] = ()
    likeness: float = 1
    shown_as_passed: frozenset[str] = frozenset()
    """The answers that had passed their check when the notebook was saved."""
    python: tuple[int, ...] = ()
    """The version that it was saved from."""

    @classmethod
    def solved(cls, master: Master) -> "Repaired":
        parts = [
            Part("answer" if cell.is_answer else "course", cell.kind, cell.solution, cell)
            for cell in master.cells
        ]
        return cls(master, parts, parts)

    @property
    def looks_foreign(self) -> bool:
        return self.likeness < 1 / 3

    @cached_property
    def work(self) -> list[Part]:
        return [part for part in self.parts if part.role != "course" and not part.blank]

    @property
    def answered(self) -> int:
        return sum(part.role == "answer" and not part.is_scrap for part in self.work)

    def rebuilt(self, with_edits: bool) -> list[Part]:
        """What to run. Unless `with_edits`, only additions to the course's cells are kept."""
        defined = {name for part in self.work for name in part.defines}
        return [
            replace(part, source=part.typed) if with_edits and part.edited else part
            for part in self.parts
            if not (with_edits and part.is_from_free_cell)
            and not (part.blank and part.defines & defined)  # the stub would erase the answer
        ]

    def as_file(self) -> bytes:
        """For a test that reads its own notebook."""
        code: dict[str, object] = {"outputs": [], "execution_count": None}
        cells = [
            {
                "cell_type": part.kind,
                "source": (part.typed if part.blank and part.typed else part.source).splitlines(
                    True
                ),
                "metadata": {"nbgrader": part.master.nbgrader}
                if part.master and part.master.nbgrader
                else {},
                **(code if part.kind == "code" else {}),
            }
            for part in self.rebuilt(with_edits=True)
        ]
        notebook = {"cells": cells, "metadata": self.master.metadata}
        return json.dumps({**notebook, "nbformat": 4, "nbformat_minor": 4}, indent=1).encode()

    def digests(self) -> dict[str, str]:
        """By grade id, of the work that a mark or a comment on that cell is about."""
        cells = (cell for cell in self.master.cells if cell.grade_id)
        code, whole = self.digest(code_only=True), self.digest()
        return {
            cell.grade_id: self.digest(cell) if cell.is_answer else code if cell.is_test else whole
            for cell in cells
        }

    def digest(self, only: MasterCell | None = None, code_only: bool = False) -> str:
        """Of the student's work in one answer, or in the whole notebook.

        Gradebooks hold these: a change of recipe would put every hand mark in doubt.
        """
        parts = (
            p for p in self.work if only in (None, p.master) and (p.kind == "code" or not code_only)
        )
        work = [(part.source.strip(), part.pictures) for part in parts if not part.is_withdrawn]
        work += [(p.typed, ()) for p in self.parts if only is None and p.edited and p.undone]
        return hashlib.sha256(repr(work).encode()).hexdigest()[:16]


def repair(cells: Sequence[Cell], master: Master) -> Repaired:
    """Raises `Refused` if the cells are not of this notebook at all."""
    matched = match(cells, master)
    _refuse_if_foreign(cells, master, bool(matched))
    if (corrected := with_corrections(cells, master)) is not cells:
        cells, matched = corrected, match(corrected, master)
    copies: Copies = defaultdict(list)
    added: dict[MasterCell | None, list[Part]] = defaultdict(list)
    anchor = None
    for cell in cells:
        found = matched.get(cell)
        if found and not copies[found]:
            anchor = found
        if (own := _added_by(cell, found, copies)).strip() or (cell.pictures and not found):
            kind = found.kind if found else cell.kind
            is_free = bool(found and kind == "code" and not (found.is_answer or found.is_locked))
            part = Part("added", kind, own, pictures=cell.pictures, is_from_free_cell=is_free)
            added[anchor].append(replace(part, is_withdrawn=cell.is_withdrawn))
        if found:
            copies[found].append(cell)
    parts: list[Part] = []
    waiting = added[None]
    for slot in _in_order(master, cells, copies):
        # A lost cell goes above the student's own, one of which may be its rewritten form.
        if copies[slot] or slot.grade_id:
            parts, waiting = parts + waiting, added[slot]
        if slot.is_answer and slot.kind != "code":
            parts.append(_written_answer(slot, copies, master))
        else:
            parts.append((_code_answer if slot.is_answer else _course_part)(slot, copies[slot]))
    last_seen = dict(verdict for cell in cells for verdict in cell.verdicts)
    return Repaired(
        master,
        parts + waiting,
        as_handed_in(cells, master, matched),
        _notes(master, copies, parts),
        _likeness(master, cells, copies),
        frozenset(name for name, status in last_seen.items() if status == "superato"),
    )


def _course_part(slot: MasterCell, copies: Sequence[Cell]) -> Part:
    edited = (
        c.source for c in copies if c.kind == slot.kind == "code" and not is_unedited(c, slot)
    )
    return Part("course", slot.kind, slot.source, slot, typed=next(edited, ""))


def _refuse_if_foreign(cells: Sequence[Cell], master: Master, has_matches: bool) -> None:
    named = {name for cell in cells for name in EXERCISE_NAMED.findall(cell.source)}
    if named and master.exercise not in named and any("course_lib" in c.source for c in cells):
        raise Refused(f"è il notebook di un altro esercizio ({min(named)})")
    ids = {cell.grade_id for cell in cells if cell.grade_id}
    known = ids & {cell.grade_id for cell in master.cells}
    if not named and (2 * len(known) < len(ids) or not has_matches):
        raise Refused(f"è un altro notebook: non ha le celle di {master.name}")


def _likeness(master: Master, cells: Sequence[Cell], copies: Copies) -> float:
    """Ids such as q1 and headers are shared by many assignments; tests and names are not."""

    def is_there(original: MasterCell) -> bool:
        # Not by checksum: another assignment's cells match theirs too.
        return any(is_unedited(Cell(c.kind, c.source), original) for c in copies[original])

    defined = {name for cell in cells for name in names_in(cell)}
    signs = [is_there(cell) for cell in master.cells if cell.is_test and cell.released.strip()]
    signs += [bool(names & defined) for names in map(names_asked, master.answers) if names]
    signs = signs or [is_there(cell) for cell in master.cells if not cell.is_answer] or [True]
    return sum(signs) / len(signs)


def _in_order(master: Master, cells: Sequence[Cell], copies: Copies) -> list[MasterCell]:
    """The teacher's order, except that an answer moved above another runs before it."""
    place = {
        slot: cells.index(copies[slot][0]) for slot in master.answers if len(copies[slot]) == 1
    }
    order: dict[MasterCell, None] = {}
    for slot in master.cells:
        moved_up = [other for other in place if place[other] < place.get(slot, 0)]
        order.update(dict.fromkeys([*sorted(moved_up, key=place.__getitem__), slot]))
    return list(order)


def _with_work(slot: MasterCell, copies: Sequence[Cell]) -> list[Cell]:
    """A copy of another type is one that the student switched off, unless it is the only one."""
    worked = [cell for cell in copies if not is_blank(cell, slot)]
    return [cell for cell in worked if cell.kind == slot.kind] or worked


def _code_answer(slot: MasterCell, copies: Sequence[Cell]) -> Part:
    """The first copy stays here, and the others where they were."""
    if worked := _with_work(slot, copies):
        return Part("answer", "code", worked[0].source, slot)
    comments = (cell.source for cell in copies if not is_unedited(cell, slot))
    return Part("answer", "code", slot.released, slot, blank=True, typed=next(comments, ""))


def _written_answer(slot: MasterCell, copies: Copies, master: Master) -> Part:
    """Its copies are joined, whatever their type, since they may be the pieces of one text."""
    place = master.cells.index(slot)
    neighbours = master.cells[max(place - 1, 0) : place + 2]
    merged_in = [cell.released for cell in neighbours if not copies[cell]]
    writing = writing_in("\n".join(c.source for c in copies[slot]), [slot.released, *merged_in])
    worked = [cell for cell in copies[slot] if not is_blank(cell, slot)]
    pictures = sum((cell.pictures for cell in worked), ())
    if not worked or (writing is Writing.NOTHING and not pictures):
        return Part("answer", slot.kind, slot.released, slot, blank=True)
    text = "\n\n".join(dict.fromkeys(cell.source for cell in worked))
    # Other courses' questions may well ask for one letter or one number.
    is_scrap = writing is Writing.SCRAP and not pictures and bool(master.exercise)
    return Part("answer", slot.kind, text, slot, pictures=pictures, is_scrap=is_scrap)


def _added_by(cell: Cell, found: MasterCell | None, earlier: Copies) -> str:
    """What the cell holds that has no place in one of the teacher's."""
    if cell.is_given_text:
        return ""
    if found is None:
        return cell.source
    if not found.is_answer:
        if is_unedited(cell, found):
            return ""
        if found.kind != "code":
            return new_text(cell.source, found.released)
        return "\n".join(statement.source for statement in additions(cell.source, found))
    before = [other for other in _with_work(found, earlier[found]) if other.kind == "code"]
    is_new_version = before and cell.source != before[-1].source and not is_blank(cell, found)
    return cell.source if is_new_version and found.kind == cell.kind == "code" else ""


def _notes(master: Master, copies: Copies, parts: Sequence[Part]) -> tuple[str, ...]:
    graded = [cell for cell in master.cells if cell.grade_id]
    faults = {
        "celle copiate più volte": [cell for cell in graded if len(copies[cell]) > 1],
        "celle mancanti, rimesse": [cell for cell in graded if not copies[cell]],
        "controlli modificati, ripristinati": [
            cell
            for cell in graded
            if cell.is_test and not all(is_unedited(copy, cell) for copy in copies[cell])
        ],
        "celle di tipo cambiato": [c for c in graded if any(x.kind != c.kind for x in copies[c])],
        "risposte non scritte, se non per poche lettere": [
            part.master for part in parts if part.master and part.is_scrap
        ],
        "risposte ritrovate senza i metadati di nbgrader": [
            cell
            for cell in master.answers
            if any(copy.grade_id != cell.grade_id for copy in _with_work(cell, copies[cell]))
        ],
    }
    return tuple(
        f"{fault}: {listing(cell.grade_id for cell in cells)}"
        for fault, cells in faults.items()
        if cells
    )
