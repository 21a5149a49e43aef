import contextlib
import os
import sys
from pathlib import Path

import click

from course_lib.cli.valuta import serve_marking_page
from course_lib.errors import CourseError
from course_lib.grading.limits import Limits
from course_lib.grading.result_files import RESULTS_FOLDER
from course_lib.grading.run.launchers import ForkServer, Launcher, NoIsolation
from course_lib.notebooks.course import CONFIG_FILE, LAUNCHED_FROM, Course

FOLDER = "demo"
TO_MARK = "02_guadagno"
"""Its written answers are left to the teacher, and its results are at the top of `risultati/`."""
STUDENTS, MOST_STUDENTS = 30, 600
QUICK = Limits(check_seconds=3)  # one of them has written an endless loop


@click.command(options_metavar="[OPZIONI]")
@click.option(
    "--studenti",
    type=int,
    metavar="N",
    help=f"Fino a {MOST_STUDENTS}. Di norma {STUDENTS}, o quanti erano l'altra volta.",
)
def demo(studenti: int | None) -> None:
    """Inventa una classe, correggila e apri il registro e la pagina per valutare.

    Lavora in demo/: il tuo gradebook.db non viene toccato.
    """
    if studenti is not None and not 1 <= studenti <= MOST_STUDENTS:
        raise CourseError(f"Con --studenti serve un numero da 1 a {MOST_STUDENTS}.")
    course = Course.find()
    if course.root.name == FOLDER and (course.root.parent / CONFIG_FILE).exists():
        course = Course(course.root.parent)
    if not course.solution(TO_MARK).exists():
        raise CourseError(
            f"Per la demo serve la soluzione di {TO_MARK}, che in questa copia non c'è."
        )
    trial = Course(course.root / FOLDER)
    count, names = _invent(trial, course, studenti)
    try:
        _grade(trial, names, count, ForkServer)
    except NoIsolation:
        click.echo("Qui l'isolamento non c'è. Queste consegne sono innocue: proseguo senza.")
        _grade(trial, names, count, Launcher)
    page = _write_register(trial)
    if sys.stdin.isatty() and sys.stdout.isatty():  # a script must get its prompt back
        click.echo("\nOra apro il registro e le risposte da valutare.")
        serve_marking_page(trial, TO_MARK, port=0, open_browser=True, also_open=[page.as_uri()])
        _write_register(trial)
    corso = "python ../corso.py" if os.environ.get(LAUNCHED_FROM) else "corso"
    click.echo(
        f"\nPer continuare la prova spostati in {trial.root}: «{corso} valuta 2» apre le risposte "
        f"scritte, «{corso} registro» aggiorna il registro."
    )


def _write_register(trial: Course) -> Path:
    """Gives its page."""
    from course_lib.cli.register_output import tell_register
    from course_lib.grading.term.job import write_register

    click.echo("\nIl registro")
    with contextlib.chdir(trial.root):  # the commands that it suggests are to be run there
        register, page = write_register(trial)
        tell_register(register, page)
    return page.resolve()


def _invent(trial: Course, course: Course, asked: int | None) -> tuple[int, list[str]]:
    """Gives how many the students are, and the exercises that they have handed in."""
    from course_lib.grading.invented_class import people, trial_course

    before = trial_course.size_of(trial)
    count = asked or min(before, MOST_STUDENTS) or STUDENTS
    if count != before and (place := trial_course.set_aside(trial)):
        click.echo(f"Ho spostato la classe dell'altra volta in {place}.")
    names = trial_course.prepare(trial, course, people.students(count))
    click.echo(f"Studenti inventati: {count}. Consegne e fogli di Moodle sono in {trial.root}.")
    return count, names


def _grade(trial: Course, names: list[str], count: int, launcher: type[Launcher]) -> None:
    from course_lib.cli.grading_output import grade_and_tell
    from course_lib.grading.invented_class import people, trial_course
    from course_lib.grading.job import Job, grade, write_results_again

    def job(name: str) -> Job:
        archive, worksheet = trial_course.download_of(trial, name)
        output = trial.root / RESULTS_FOLDER if name == TO_MARK else None
        return Job(trial, name, archive, output, worksheet, QUICK, launcher())

    for name in (name for name in names if name != TO_MARK):
        click.echo(f"Correggo {name}, e ne valuto io le risposte scritte.")
        rows = grade(job(name)).rows
        trial_course.mark_written_answers(trial, name, people.students(count), rows)
        write_results_again(trial, name)
    click.echo(f"Correggo {TO_MARK}: le sue risposte scritte le lascio a te.")
    grade_and_tell(job(TO_MARK))
