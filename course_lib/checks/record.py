"""What the probe hands to the judge. Every field is plain data, or a dataclass of such."""

from dataclasses import dataclass, field
from typing import Any

from course_lib.checks.verdict import Place


@dataclass
class Call:
    """One call of the learner's function: its frozen value, or its exception.

    An exception comes with the learner's line that it passed through last, and its meaning.
    """

    value: Any = None
    error: str = ""
    place: Place | None = None
    meaning: str = ""
    is_shadowed: bool = False
    """The exception comes of a variable that has taken the name of a function."""
    printed: bool = False
    changed_input: int | None = None
    """The position of the first argument that the call changed."""


@dataclass
class Reading:
    """What the text of a function says, together with that of the learner's helpers."""

    parameters: list[str] = field(default_factory=list)
    unused: list[int] = field(default_factory=list)
    """The positions of the parameters that are never read."""
    stand_ins: dict[str, Place | None] = field(default_factory=dict)
    """Notebook variables that it reads, and that could be taken for one of its arguments."""
    traps: list[Place] = field(default_factory=list)
    """Lines that cannot do what they seem to, each with the reason as its note."""
    heading: Place | None = None
    answers_used: list[str] = field(default_factory=list)
    literals: list[float] = field(default_factory=list)
    """The fractional numbers written out in it."""


@dataclass
class Record:
    """All that was seen of one answer. A variable's value is recorded as a single call.

    `calls` follows the order of the cases, and stops short if time ran out.
    """

    calls: list[Call] = field(default_factory=list)
    undefined: bool = False
    unwritten: str = ""
    """The name that is still a stub: the answer's own, or that of a function it calls."""
    failed_cell: Call | None = None
    """The error that kept the answer's cell from defining it."""
    out_of_time: bool = False
    stuck_at: Place | None = None
    used_library: bool = False
    reading: Reading = field(default_factory=Reading)
    typed: str = ""
    """A variable's value as written in its cell, where 0.530 is not 0.53."""
