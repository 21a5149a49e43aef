"""A folder with the solutions is updated only if its owner has not made them their own."""

from course_lib.errors import CourseError
from course_lib.italian import listing
from course_lib.notebooks.course import CONFIG_FILE
from course_lib.notebooks.manifest import MANIFEST_FILE
from course_lib.notebooks.reading import parse_or_none
from course_lib.updating.plan import Plan


def require_no_teachers_edits(plan: Plan) -> None:
    """The exercises are made from these files, and the origin's would not match them."""
    rescored = [place for place in plan.merged if _has_other_points(plan, place)]
    edited = {*plan.edited, *plan.set_aside, *plan.withdrawn, *rescored}
    found = [place for place in edited if place.startswith(("solutions/", "questions/"))]
    found += [place for place in plan.set_aside if place in (MANIFEST_FILE, CONFIG_FILE)]
    if found:
        raise CourseError(
            "Non cambio nulla: questa è una cartella da docente, e hai modificato "
            f"{listing(sorted(found))}. Unisci le due versioni con git, oppure riporta a mano le "
            "tue modifiche nella copia nuova."
        )


def _has_other_points(plan: Plan, place: str) -> bool:
    """Points and roles are not in a cell's text."""
    notebooks = filter(None, map(parse_or_none, (plan.before[place], plan.writes[place])))
    old, new = ({c.id: c.metadata.get("nbgrader") for c in found.cells} for found in notebooks)
    return any(old[name] != new[name] for name in old.keys() & new.keys())
