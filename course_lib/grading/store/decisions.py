"""Which marks await the teacher once a notebook has been graded again.

Every doubt about one mark is nbgrader's own `needs_manual_grade`, which Formgrader clears when the
teacher saves that mark. So one decision settles all that is pending on it.
"""

from collections.abc import Mapping
from typing import Any

from course_lib.grading.store.records import NotebookResult

SCALE, COMMENTS = "/massimo", "/commenti"
UNKNOWN = "?"


def awaits_teacher(
    name: str,
    grade: Any,
    comments: Mapping[str, str],
    earlier: NotebookResult,
    result: NotebookResult,
) -> bool:
    """`comments` are the teacher's that go with this grade. Adds to `result.held` if need be."""
    was_pending, is_marked = bool(grade.needs_manual_grade), grade.manual_score is not None
    about = [*comments, *((name, SCALE) if is_marked or grade.extra_credit else ())]
    now = _state(name, comments, result)
    was_held = was_pending and name in earlier.held
    given_to = {
        key: _state(name, comments, earlier).get(key, UNKNOWN) for key in [*about, COMMENTS]
    }
    if was_held:  # if the comments have been rewritten since, they are about yet another answer
        given_to = earlier.held[name]
    if about and any(now.get(key, UNKNOWN) != value for key, value in given_to.items()):
        result.held[name] = given_to
        return True
    if is_marked:
        return was_pending and not was_held
    if result.points[name] is None:
        return True
    is_same_doubt = (earlier.questions.get(name), earlier.digests.get(name)) == (
        result.questions.get(name),
        result.digests.get(name),
    )
    return name in result.questions and (was_pending or not is_same_doubt)


def is_held(name: str, grade: Any, result: NotebookResult) -> bool:
    """Whether what the teacher gave to this grade must not reach the student yet."""
    return bool(grade.needs_manual_grade) and (
        name in result.held or grade.manual_score is not None
    )


def is_in_doubt(name: str, grade: Any, result: NotebookResult) -> bool:
    """A written answer that has only not been read yet is no doubt."""
    is_asked = bool(grade.needs_manual_grade) and name in result.questions
    return is_asked or is_held(name, grade, result)


def has_changed_scale(name: str, result: NotebookResult) -> bool:
    now = str(float(result.maxima.get(name, 0)))
    return result.held.get(name, {}).get(SCALE, now) != now


def is_flagged(was_flagged: bool, earlier: NotebookResult, result: NotebookResult) -> bool:
    """Our flag is raised once for each doubt, and the teacher's own is left alone."""
    if not result.doubts:
        return was_flagged and not earlier.doubts
    is_new = not {*result.doubts} <= {*earlier.doubts} or result.digests != earlier.digests
    return was_flagged or is_new


def _state(name: str, comments: Mapping[str, str], result: NotebookResult) -> dict[str, str]:
    scale = {SCALE: str(float(result.maxima[name]))} if name in result.maxima else {}
    return {**result.digests, **scale, COMMENTS: "\n".join(comments.values())}
