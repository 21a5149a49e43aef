"""What the uploads to Moodle and to Canvas have in common."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from course_lib.italian import listing

MOST_NAMED = 15


@dataclass
class Upload:
    """A file of marks. `left_out` holds, under each reason, those whom it concerns."""

    file: str
    written: int = 0
    left_out: dict[str, list[str]] = field(default_factory=dict)
    advice: str = ""

    def leave_out(self, who: str, reason: str) -> None:
        self.left_out.setdefault(reason, []).append(who)

    def warnings(self) -> list[str]:
        lines = [f"{reason}: {_some_of(names)}." for reason, names in self.left_out.items()]
        return [*lines, self.advice] if self.advice else lines


def _some_of(names: Sequence[str]) -> str:
    others = [f"altri {len(names) - MOST_NAMED}"] if len(names) > MOST_NAMED else []
    return listing([*names[:MOST_NAMED], *others])


def typed_mark(text: str) -> float | None:
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return None


def is_one_we_sent(mark: float | None, sent: Sequence[float]) -> bool:
    return mark is not None and any(abs(mark - other) < 0.006 for other in sent)
