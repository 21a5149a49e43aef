"""What was handed in, and all that is known of it before it is opened."""

import hashlib
import re
import unicodedata
from dataclasses import dataclass, field

from rapidfuzz import fuzz

from course_lib.grading.intake.files import Entry

TIMESTAMP_FILE, SECRET_FILE = EXCHANGE_FILES = ("timestamp.txt", "submission_secret.txt")
ONLINE_TEXT = ("onlinetext.html", "text.html", "link.html")
MOODLE, CANVAS = "moodle", "canvas"

ANONYMOUS = re.compile(r"(partecipante|participant|anon)[ _\d]*", re.IGNORECASE)
ALIKE = 75


@dataclass
class Person:
    """`number` is the platform's: on Moodle it holds for one assignment only."""

    name: str
    number: str = ""
    matricola: str = ""
    email: str = ""
    student: str = ""
    """The id in the gradebook, once it is known."""

    @property
    def is_anonymous(self) -> bool:
        return not self.name or bool(ANONYMOUS.fullmatch(self.name))


@dataclass(frozen=True)
class Lateness:
    """What the platform says of when the work came."""

    seconds: float | None = 0
    """None if it is late, by no one knows how much."""
    handed_in: str = ""
    has_extension: bool = False
    is_overdue: bool = False
    """The platform is still waiting for it, past the due date."""


@dataclass
class Receipt:
    """Kept in the gradebook, so a new field needs a default."""

    owner: Person
    """A student, or a group."""
    platform: str = ""
    members: list[Person] = field(default_factory=list)
    """Of a group."""
    is_confirmed: bool = False
    """A worksheet has said whose it is. Until then a Moodle number may be a group's."""
    folder_ending: str = "/"
    """What follows `_assignsubmission_file`, which differs between Moodle's versions."""
    attachment: str = ""
    """Canvas's number for a file of this submission."""
    lateness: Lateness = Lateness()
    dates_decide: bool = False
    is_unsure: bool = False
    """The name of the file does not tell whose it is."""
    drafts: list[str] = field(default_factory=list)
    """Files that the student was working on, and did not hand in."""
    doubts: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    origin: str = ""
    filed: str = ""
    is_sent_apart: bool = False
    """It did not come through a platform, though its owner may be on one."""
    digests: list[str] = field(default_factory=list)
    """Of every version that was filed, the present one last."""
    newest_file: str = ""
    skipped: dict[str, str] = field(default_factory=dict)
    """Files that could not be filed, and why."""
    replaces: str = ""
    """Why the work that this one replaced may be another person's, or the one that counts."""
    is_withdrawn: bool = False
    sent: dict[str, list[float]] = field(default_factory=dict)
    """By the platform's number: the marks that we have written for it."""


@dataclass
class Submission:
    """`label` tells namesakes apart within one download."""

    label: str
    receipt: Receipt
    entries: list[Entry] = field(default_factory=list)
    is_in_place: bool = False
    """It already lies in nbgrader's folder, under its student's id."""
    digest: str = ""


def safe_name(text: str) -> str:
    """Fit for a folder, and for Formgrader's pages. Different texts stay different."""
    safe = re.sub(r'[<>"\\/:*?|&%#\[\]\x00-\x1f\u2028\u2029]', "_", text)
    safe = safe.encode()[:120].decode(errors="ignore").strip(" .")
    return safe if safe == text else f"{safe}-{hashlib.sha256(text.encode()).hexdigest()[:6]}"


def words_of(name: str) -> list[str]:
    """Without case, accents and the apostrophes that platforms drop."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    bare = "".join(c for c in letters if not unicodedata.combining(c) and c not in "'’`")
    return re.findall(r"[^\W_]+", bare)


def may_be_one_name(first: Person, second: Person) -> bool:
    if first.is_anonymous or second.is_anonymous:
        return True
    ours, theirs = words_of(first.name), words_of(second.name)
    return bool({*ours} & {*theirs}) or fuzz.ratio("".join(ours), "".join(theirs)) >= ALIKE
