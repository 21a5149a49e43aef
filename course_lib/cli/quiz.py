from pathlib import Path

import click

from course_lib.errors import CourseError, system_cause
from course_lib.grading.result_files import RESULTS_FOLDER
from course_lib.italian import counted, listing
from course_lib.notebooks.course import Course

USUAL_FILE = f"{RESULTS_FOLDER}/quiz.xml"
USUAL_VARIANTS, MOST_VARIANTS = 20, 100
"""The two smallest kinds of problem have about 180 variants each."""


@click.command(options_metavar="[OPZIONI]")
@click.option(
    "--varianti",
    default=USUAL_VARIANTS,
    metavar="N",
    help=f"Quante varianti di ogni problema, fino a {MOST_VARIANTS}. Di norma {USUAL_VARIANTS}.",
)
@click.option(
    "--uscita",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    metavar="FILE",
    help=f"Il file .xml da scrivere. Di norma {USUAL_FILE}.",
)
def quiz(varianti: int, uscita: Path | None) -> None:
    """Prepara un deposito di domande da importare in Moodle.

    Contiene i quiz delle lezioni e molte varianti di ogni problema su carta, con le diagnosi degli
    errori e le soluzioni svolte. Le varianti nascono dal tuo seme privato.
    """
    if not 1 <= varianti <= MOST_VARIANTS:
        raise CourseError(f"Dopo --varianti serve un numero da 1 a {MOST_VARIANTS}.")
    course = Course.find()
    destination = uscita or course.root / USUAL_FILE
    _require_private(destination, course)

    from course_lib.grading.store.backups import Backups
    from course_lib.grading.store.folders import write_whole
    from course_lib.notebooks.build import directory_of
    from course_lib.question_bank.bank import build_bank
    from course_lib.question_bank.lessons import lesson_questions

    directory = directory_of(course)
    try:
        lessons = lesson_questions(course.lessons())
        seed, warnings = Backups(Path(directory.root), directory.db_url).kept_seed()
        bank = build_bank(lessons, seed, varianti)
        write_whole(destination, bank.xml)
    except OSError as error:
        raise CourseError(f"Non riesco a preparare {destination}: {system_cause(error)}.") from None
    for warning in warnings:
        click.echo(warning)
    click.echo(f"Domande delle lezioni: {sum(map(len, lessons.values()))}.")
    if without := [f"«{title}»" for title, questions in lessons.items() if not questions]:
        click.echo(f"Lezioni senza quiz: {listing(without)}.")
    click.echo(
        f"Problemi: {counted(varianti, 'variante', 'varianti')} per ogni tipo.\n\n"
        f"Solo per te, perché contiene le risposte: {destination}\n"
        "Importalo in Moodle una volta sola, come «Formato Moodle XML»: troverai le domande in "
        f"«{bank.category}». Il resto è spiegato in docs/quiz.md."
    )


def _require_private(destination: Path, course: Course) -> None:
    """The course's other folders end up in git, in the students' copy or on the site."""
    if destination.suffix.lower() != ".xml":
        raise CourseError(f"Dopo --uscita serve il nome di un file .xml, come {USUAL_FILE}.")
    folder, root = destination.resolve().parent, course.root.resolve()
    if root in folder.parents and not folder.is_relative_to(root / RESULTS_FOLDER):
        raise CourseError(
            f"Il file contiene le risposte, e da {destination.parent} potrebbe arrivare agli "
            f"studenti. Mettilo in {RESULTS_FOLDER}/ o fuori dal corso."
        )
