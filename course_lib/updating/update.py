"""An update from start to end."""

import hashlib
import os
import shutil
import tempfile
from pathlib import Path

from filelock import FileLock, Timeout

from course_lib.errors import CourseError, system_cause
from course_lib.updating import moves
from course_lib.updating.copies import Copy, folder_copy
from course_lib.updating.direction import target_and_origin
from course_lib.updating.in_use import require_closed
from course_lib.updating.incoming import incoming
from course_lib.updating.plan import make_plan
from course_lib.updating.staging import stage
from course_lib.updating.summary import summary_of
from course_lib.updating.teachers import require_no_teachers_edits


def update(here: Path, named: Path) -> list[str]:
    """Return the lines to show. The engine on disk changes meanwhile: import nothing afterwards."""
    try:
        target, origin = target_and_origin(here, named)
        require_closed(target.path)
        with _lock_for(target.path):
            lines = _update(target.path, origin)
    except Timeout:
        raise CourseError("Un altro aggiornamento è in corso: aspetta che finisca.") from None
    except OSError as error:
        raise CourseError(
            f"L'aggiornamento si è fermato: {system_cause(error)}. Non hai perso nulla: quando "
            "hai rimediato, ripeti il comando."
        ) from error
    if not Path.cwd().resolve().is_relative_to(target.path.resolve()):
        lines.append(f"Il tuo lavoro è in {target.path.resolve()}: apri il corso da lì.")
    return lines


def _lock_for(root: Path) -> FileLock:
    name = hashlib.sha256(os.fsencode(root.resolve())).hexdigest()[:16]
    return FileLock(Path(tempfile.gettempdir(), f"corso-aggiorna-{name}.lock"), timeout=0)


def _update(root: Path, origin: Copy) -> list[str]:
    earlier = moves.finish(root) if (root / moves.WORK / moves.JOURNAL).exists() else []
    shutil.rmtree(root / moves.WORK, ignore_errors=True)
    target = folder_copy(root)
    plan = make_plan(target, *incoming(origin, for_students=not target.has_solutions))
    if target.has_solutions:
        require_no_teachers_edits(plan)
    if plan.writes or plan.removals or plan.record:
        stage(plan, root, summary_of(plan))
        return [*earlier, *moves.finish(root)]
    return earlier or summary_of(plan)
