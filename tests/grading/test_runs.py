"""A whole run: its limits, its isolation, and being stopped halfway."""

import os
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from textwrap import indent

import nbformat
import psutil
import pytest

from course_lib.errors import CourseError
from course_lib.grading.job import Job, grade
from course_lib.grading.limits import Limits
from course_lib.grading.run import launchers
from course_lib.grading.store.backups import private_seed
from tests.grading.classroom import (
    FULL,
    NAME,
    blank,
    graded,
    hand_in,
    inserted,
    mark_by_hand,
    solved,
    standing,
    with_gini,
)
from tests.support import COURSE, cell_of, copy_course, needs, read


@pytest.fixture
def course(tmp_path):
    return copy_course(tmp_path, NAME)


def wait_until(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_a_killed_run_leaves_no_process_and_the_next_goes_on(course):
    stuck = inserted(solved(), "import os\nos.system('sleep 600')", "gini")
    folder = hand_in(course.root / "consegne", {"a": solved()})
    graded(course, folder)  # also skips, where there is no isolation
    hand_in(folder, {"b": solved(), "c": stuck})
    limits = ["--max-controllo", "60", "--processi", "1"]
    command = [sys.executable, "-m", "course_lib.cli", "correggi", "1", "consegne", *limits]
    grader = psutil.Popen(command, cwd=course.root, stderr=subprocess.DEVNULL)

    def saved():
        with closing(sqlite3.connect(course.root / "gradebook.db")) as db:
            assert db.execute("pragma integrity_check").fetchone() == ("ok",)
            return db.execute("select count(*) from corso_result").fetchone()[0]

    wait_until(lambda: is_stuck(grader) and saved() == 2)
    with pytest.raises(CourseError, match="già una correzione"):
        graded(course, folder)
    family = grader.children(recursive=True)
    grader.kill()
    grader.wait()
    wait_until(lambda: not any(map(is_alive, family)))
    assert saved() == 2
    hand_in(folder, {"c": solved()})
    again = subprocess.run(command, cwd=course.root, capture_output=True, encoding="utf-8")
    assert "Consegne: 3 (eseguite ora: 1). Valutate: 3" in again.stdout


def test_terminating_a_run_without_isolation_ends_them_promptly(course):
    stuck = inserted(solved(), "import os\nos.system('sleep 600')", "gini")
    hand_in(course.root / "consegne", dict.fromkeys("abc", stuck))
    options = ["--senza-isolamento", "--max-controllo", "600", "--max-secondi", "600"]
    command = [sys.executable, "-m", "course_lib.cli", "correggi", "1", "consegne", *options]
    grader = psutil.Popen(command, cwd=course.root, stderr=subprocess.DEVNULL)
    wait_until(lambda: is_stuck(grader))
    family = grader.children(recursive=True)
    grader.terminate()
    assert grader.wait(timeout=60) == 1
    wait_until(lambda: not any(map(is_alive, family)))


def is_stuck(grader):
    try:
        return "sleep" in [child.name() for child in grader.children(recursive=True)]
    except psutil.NoSuchProcess:
        return False


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_each_course_gets_a_seed_of_its_own_and_keeps_it(tmp_path):
    (tmp_path / "altro").mkdir()
    assert private_seed(tmp_path) == private_seed(tmp_path) != private_seed(tmp_path / "altro")


def test_a_mistyped_question_is_named(course):
    solution = read(course.solution(NAME))
    cell_of(solution, "controllo_gini").source = 'esercizio.check("gino")'
    nbformat.write(solution, course.solution(NAME))
    with pytest.raises(CourseError, match="controllo_gini controlla «gino»"):
        graded(course, hand_in(course.root / "consegne", {"a": solved()}))


def test_results_never_land_among_the_submissions(course):
    folder = hand_in(course.root / "consegne", {"a": solved()})
    with pytest.raises(CourseError, match="fra le consegne"):
        graded(course, folder, output=folder / "voti")


def test_a_submission_out_of_time_is_left_to_the_teacher(course):
    slow = inserted(solved(), "import time\ntime.sleep(600)", "gini")
    limits = Limits(check_seconds=60, submission_seconds=2)
    _, rows = graded(course, hand_in(course.root / "consegne", {"a": slow}), limits=limits)
    assert rows["a"].state == "da_controllare" and "--max-secondi" in rows["a"].problems[0]
    assert [item.points for item in rows["a"].items] == [1, 1, None, None, None, None]


def test_a_busy_machine_changes_no_mark(course):
    spin = "import time\nfine = time.process_time() + 0.6\nwhile time.process_time() < fine: pass"
    work = inserted(solved(gini_a_mano="gini_a_mano = G"), f"{spin}\nG = 0.531", "gini_a_mano")
    folder = hand_in(course.root / "consegne", dict.fromkeys("abcdef", work))
    cores = needs(getattr(os, "sched_getaffinity", None), "control of the cores")(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        _, rows = graded(course, folder, limits=Limits(check_seconds=1), jobs=6)
    finally:
        os.sched_setaffinity(0, cores)
    assert set(standing(rows).values()) == {("valutato", FULL)}
    assert [row.repairs for row in rows.values()] == [[]] * 6


def test_a_sandbox_that_lets_the_planted_file_be_read_stops_the_run(course, monkeypatch):
    readable = launchers.readable_paths
    monkeypatch.setattr(launchers, "readable_paths", lambda *a: [*readable(*a), str(course.root)])
    with pytest.raises(launchers.NoIsolation, match="riuscito a leggere un file"):
        grade(Job(course, NAME, hand_in(course.root / "consegne", {"a": solved()})))
    assert not (course.root / "autograded").exists()


def test_a_kernel_without_landlock_stops_the_run(course):
    needs(sys.platform == "linux", "Linux")
    hand_in(course.root / "consegne", {"a": solved()})
    code = """
import errno, pyseccomp, course_lib.cli
rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
rules.add_rule(pyseccomp.ERRNO(errno.ENOSYS), 444)  # landlock_create_ruleset
rules.load()
course_lib.cli.main()"""
    command = [sys.executable, "-c", code, "correggi", "1", "consegne"]
    done = subprocess.run(command, cwd=course.root, capture_output=True, encoding="utf-8")
    assert "Landlock non è attivo" in done.stderr and "--senza-isolamento" in done.stderr
    assert not (course.root / "risultati").exists()


def test_the_proof_tells_when_nothing_is_confined(tmp_path):
    (tmp_path / "file").touch()
    with (
        socket.create_server(("127.0.0.1", 0)) as ours,
        closing(launchers.Launcher().open()) as run,
    ):
        targets = {"file": str(tmp_path / "file"), "port": ours.getsockname()[1]}
        assert sum(run.ask("trespass", targets, 60).values()) == 3


def test_on_a_kernel_whose_landlock_lets_signals_out_the_filter_stops_them():
    needs(sys.platform == "linux", "Linux")
    code = """
import os
from course_lib.grading.run.student.sandbox import _filter_for_one
_filter_for_one(landlock_keeps_signals_in=False).load()
os.kill(os.getpid(), 0)
print("itself")
os.kill(os.getppid(), 0)"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stdout == "itself\n" and "PermissionError" in done.stderr


def test_a_private_folder_inside_an_open_one_stays_closed(tmp_path, monkeypatch):
    for folder in ("lib/corso/solutions", "lib/altro"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "lib/scorciatoia").symlink_to(tmp_path / "lib/corso")
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    paths = launchers.readable_paths([], [tmp_path / "lib/corso"])
    assert [path for path in paths if str(tmp_path) in path] == [str(tmp_path / "lib/altro")]


def test_without_isolation_the_marks_are_the_same(course):
    work = {
        "solved": inserted(solved(), "%pip install six\nabs = exit()", "gini"),
        "crashes": with_gini("import os\nos._exit(1)"),
        "loops": inserted(solved(), "while True: pass", "entropia"),
    }
    folder = hand_in(course.root / "consegne", work)
    _, rows = graded(course, folder, launcher=launchers.Launcher(), limits=Limits(check_seconds=1))
    assert standing(rows) == {
        "solved": ("valutato", FULL),
        "crashes": ("da_controllare", FULL - 2),
        "loops": ("valutato", FULL),
    }


def test_a_doubt_about_a_mark_ends_with_the_teachers_decision_or_with_its_cause(course):
    slow = "import time\nfine = time.process_time() + 1.5\nwhile time.process_time() < fine: pass"
    work = solved(
        gini_a_mano=f"def conta():\n{indent(slow, '    ')}\n    return 0.531\ngini_a_mano = conta()"
    )
    folder = hand_in(course.root / "consegne", {"a": work, "b": work})
    _, rows = graded(course, folder, limits=Limits(check_seconds=0.5))
    assert set(standing(rows).values()) == {("da_controllare", FULL - 1)}
    mark_by_hand(course, "a", None, cell="controllo_gini_a_mano")
    _, rows = graded(course, folder, limits=Limits(check_seconds=0.6))
    assert [row.state for row in rows.values()] == ["valutato", "da_controllare"]
    _, rows = graded(course, folder, limits=Limits())
    assert set(standing(rows).values()) == {("valutato", FULL)}


@pytest.mark.parametrize("name", COURSE.solution_names())
def test_every_exercise_solved_gets_all_its_automatic_points_and_blank_none(tmp_path, name):
    work = {"solved": solved(name), "blank": blank(name)}
    course = copy_course(tmp_path, name)
    report, rows = graded(course, hand_in(tmp_path / "consegne", work), name, limits=Limits())
    assert report.warnings == []
    assert all(item.points == item.maximum for item in rows["solved"].items if not item.is_manual)
    assert (rows["solved"].state, rows["solved"].to_mark) == ("valutato", 1)
    assert (rows["blank"].state, rows["blank"].points, rows["blank"].to_mark) == ("valutato", 0, 0)


def test_a_shells_limit_on_memory_is_named(course):
    needs(sys.platform == "linux", "Linux")
    hand_in(course.root / "consegne", {"a": solved()})
    command = f'ulimit -v 100000; "{sys.executable}" -m course_lib.cli correggi 1 consegne'
    done = subprocess.run(["sh", "-c", command], cwd=course.root, capture_output=True, text=True)
    assert "`ulimit -v`" in done.stderr and "isolare" not in done.stderr, done.stderr
