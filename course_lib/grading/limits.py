"""How much a submission may take."""

from dataclasses import dataclass, replace

MEGABYTE = 1_000_000

CHECK_SECONDS = 10
NOTEBOOK_SECONDS = 120


@dataclass(frozen=True)
class Limits:
    """Seconds are of CPU time. Those left at 0 follow the assignment."""

    notebook_mb: float = 50
    archive_mb: float = 2000
    archive_files: int = 20_000
    check_seconds: float = 0
    submission_seconds: float = 0
    memory_mb: float = 2000
    output_mb: float = 1

    def with_timeout(self, seconds: float) -> "Limits":
        """Completed for an assignment that allows `seconds` to a cell."""
        cell = self.check_seconds or seconds
        notebook = self.submission_seconds or max(NOTEBOOK_SECONDS, 4 * cell)
        return replace(self, check_seconds=cell, submission_seconds=notebook)
