"""Which of two copies is brought up to date by the other, however they were given."""

import os
import time
from datetime import datetime
from pathlib import Path

from course_lib.errors import CourseError
from course_lib.installed import PACKAGE
from course_lib.notebooks.course import LAUNCHED_FROM, Course
from course_lib.updating.copies import Copy, folder_copy, open_origin, require_usable
from course_lib.updating.history import History


def target_and_origin(here: Path, named: Path) -> tuple[Copy, Copy]:
    """Raises `CourseError` if neither can safely be updated from the other."""
    target, origin = folder_copy(here), open_origin(named)
    if origin.path.samefile(here):
        launcher = Path(os.environ.get(LAUNCHED_FROM, here))
        if launcher.samefile(here):
            raise CourseError(
                f"{named} è la cartella in cui sei: indica lo zip o la cartella dell'altra copia."
            )
        origin = open_origin(launcher)
    if not any(place.startswith("lessons/") for place in target.files):
        raise CourseError(f"In {here} non ci sono le lezioni: spostati nella cartella del corso.")
    if _is_given_backwards(target, origin):
        target, origin = origin, target
    require_usable(origin)
    _require_fit(target, origin)
    return target, origin


def _is_running(copy: Copy) -> bool:
    """Whether this is the copy whose command was run, and so the user's own."""
    return copy.path.resolve() in (
        Course.find().root.resolve(),
        PACKAGE.resolve().parent,
    )


def _is_older(copy: Copy, other: Copy) -> bool:
    """A teacher's correction leaves the version as it is."""
    if (copy.version, copy.can_update) != (other.version, other.can_update):
        return (copy.version, copy.can_update) < (other.version, other.can_update)
    return not other.has_solutions and copy.date < other.date


def _is_superseded(origin: Copy, target: Copy) -> bool:
    """A date still to come is from a wrong clock, and would shut out every later copy."""
    if origin.version != target.version or target.has_solutions or not target.editions:
        return _is_older(origin, target)
    if origin.date in {edition.date for edition in target.editions} - {target.date}:
        return True
    return _is_older(origin, target) and not origin.date <= time.time() < target.date


def _is_given_backwards(target: Copy, origin: Copy) -> bool:
    """The new copy's command was given the folder that the student has worked in."""
    may_be = origin.path.is_dir() and (target.has_solutions or not origin.has_solutions)
    if not may_be or _answered_in(target):
        return False
    if _is_older(origin, target):
        return History.of(origin).shows_use(origin)
    return not _is_older(target, origin) and bool(_answered_in(origin))


def _require_fit(target: Copy, origin: Copy) -> None:
    if origin.can_update and not (origin.is_for_students or origin.has_solutions):
        raise CourseError(
            f"Non cambio nulla: {origin.path} non è stata fatta con «corso nuovo --studenti», "
            "oppure è incompleta. Chiedi al docente un'altra copia."
        )
    if _is_superseded(origin, target):
        advice = ""
        if origin.path.is_dir() and origin.has_solutions <= target.has_solutions:
            advice = (
                " Per aggiornare quella, entra nella sua cartella e scrivi: "
                f'python "{target.path / "corso.py"}" aggiorna .'
            )
        elif origin.version == target.version:
            advice = " Se la data è sbagliata, chiedi al docente di rifare la copia."
        raise CourseError(
            f"Non cambio nulla: {origin.path} ({_age(origin)}) è una copia più vecchia di questa "
            f"({_age(target)}).{advice}"
        )
    if target.has_solutions and not origin.has_solutions:
        raise CourseError(
            f"Non cambio nulla: {target.path} ha le soluzioni, e {origin.path} è una copia per "
            "gli studenti. Se segui il corso, sposta altrove la cartella solutions e ripeti il "
            "comando; se lo insegni, ti serve una copia completa."
        )
    if not (origin.has_solutions or _is_running(origin)) and (place := _answered_in(origin)):
        raise CourseError(
            f"Non cambio nulla: in {origin.path} qualcuno ha già risposto a {place}. Serve la "
            "copia così come l'ha data il docente: indica il suo zip."
        )


def _answered_in(copy: Copy) -> str:
    return History.of(copy).answered_in(copy)


def _age(copy: Copy) -> str:
    made = f", del {datetime.fromtimestamp(copy.date):%d/%m/%Y alle %H:%M:%S}" if copy.date else ""
    return f"versione {'.'.join(map(str, copy.version))}{made}"
