"""What the uploads to Moodle and to Canvas have in common."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from course_lib.grading.reports.rows import Row
from course_lib.italian import listing

MOST_NAMED = 15


@dataclass
class Upload:
    """A file of marks, and the rows that were left out of it."""

    file: str
    platform: str
    written: int = 0
    absent: list[Row] = field(default_factory=list)
    typed: list[Row] = field(default_factory=list)
    locked: list[Row] = field(default_factory=list)
    advice: str = ""

    def warnings(self, just_passed: Collection[str]) -> list[str]:
        """Other classes' rows are absent too, and that is no news."""
        absent = [row for row in self.absent if row.holder in just_passed]
        reasons = [
            (f"Non sono nel foglio di {self.platform}", absent),
            (f"In {self.platform} hanno un voto diverso, che non è mio e che lascio", self.typed),
            (f"In {self.platform} hanno un voto bloccato", self.locked),
        ]
        lines = [f"{reason}: {_names(rows)}." for reason, rows in reasons if rows]
        return lines + [self.advice] * bool(self.advice)


def _names(rows: Sequence[Row]) -> str:
    others = [f"altri {len(rows) - MOST_NAMED}"] * (len(rows) > MOST_NAMED)
    return listing([*(row.person.student for row in rows[:MOST_NAMED]), *others])


def typed_mark(text: str) -> float | None:
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return None


def is_one_we_sent(mark: float | None, sent: Sequence[float]) -> bool:
    return mark is not None and any(abs(mark - other) < 0.006 for other in sent)
