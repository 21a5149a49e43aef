import os
import shutil
from functools import partial

import click

from course_lib.errors import CourseError
from course_lib.grading.limits import Limits
from course_lib.grading.result_files import RESULTS_FOLDER
from course_lib.notebooks.course import CONFIG_FILE, LAUNCHED_FROM, Course

FOLDER = "demo"
STUDENTS = 30
QUICK = Limits(check_seconds=3)  # one of them has written an endless loop


@click.command(options_metavar="")
def demo() -> None:
    """Inventa una classe e correggila.

    Lavora in demo/, che ha un registro tutto suo: il tuo gradebook.db non viene toccato.
    """
    from course_lib.cli.grading_output import grade_and_tell
    from course_lib.grading import invented_class
    from course_lib.grading.job import Job
    from course_lib.grading.run.launchers import Launcher, NoIsolation
    from course_lib.notebooks import build

    course, name = Course.find(), invented_class.EXERCISE
    if course.root.name == FOLDER and (course.root.parent / CONFIG_FILE).exists():
        course = Course(course.root.parent)
    if not course.solution(name).exists():
        raise CourseError(f"Per la demo serve la soluzione di {name}, che in questa copia non c'è.")
    trial = Course(course.root / FOLDER)
    trial.solution(name).parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(course.solution(name), trial.solution(name))
    shutil.copy(course.root / CONFIG_FILE, trial.root)
    archive, worksheet = trial.root / "consegne.zip", trial.root / "foglio.csv"
    invented_class.write_moodle_download(archive, worksheet, build.generate(trial)[name], STUDENTS)
    click.echo(f"Ho inventato {STUDENTS} studenti: le loro consegne di {name} sono in {archive}.")
    job = partial(Job, trial, name, archive, trial.root / RESULTS_FOLDER, worksheet, QUICK)
    try:
        grade_and_tell(job())
    except NoIsolation:
        click.echo("Qui l'isolamento non c'è. Queste consegne sono innocue: proseguo senza.")
        grade_and_tell(job(launcher=Launcher()))
    corso = "python ../corso.py" if os.environ.get(LAUNCHED_FROM) else "corso"
    click.echo(
        f"\nPer valutare le risposte scritte spostati in {trial.root} e scrivi «{corso}»: si apre "
        f"Formgrader. Poi aggiorna i risultati con «{corso} demo»."
    )
