"""What the kinds that are a flat sequence of numbers have in common."""

from course_lib.checks.kinds import Kind


class NumberList(Kind):
    """Compared place by place. Each exercise has its own `read`, with its own complaint."""

    def show(self, value: list[float]) -> str:
        return super().show([round(item, 6) + 0.0 for item in value])
