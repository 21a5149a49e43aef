"""What stands between a teacher's own exercise and the students, or the public."""

import pytest

from course_lib.errors import CourseError
from course_lib.notebooks import copying
from tests.end_to_end.test_own_exercise import NAME, QUESTIONS, course_with


def test_students_get_no_copy_while_a_wrong_answer_would_pass(tmp_path):
    course = course_with(tmp_path, QUESTIONS.replace("value=0.7", "value=0.301"))
    with pytest.raises(CourseError, match=f"{NAME} è da sistemare.*passerebbe per giusto"):
        copying.copy_course(course, tmp_path / "studenti", for_students=True)
    assert not (tmp_path / "studenti").exists()
    copying.copy_course(course, tmp_path / "collega", for_students=False)
