import contextlib
import gc
from pathlib import Path
from typing import Any

import click

from course_lib.errors import CourseError
from course_lib.grading.limits import CHECK_SECONDS, NOTEBOOK_SECONDS, Limits
from course_lib.grading.run.launchers import ForkServer, Launcher
from course_lib.notebooks.course import Course, meant_by

LIMITS = {
    "check_seconds": (
        "--max-controllo",
        f"Secondi di calcolo per un controllo o una cella. Di norma {CHECK_SECONDS}; "
        "in un compito tuo, il timeout di nbgrader.",
    ),
    "submission_seconds": (
        "--max-secondi",
        f"Secondi di calcolo per un notebook. Di norma {NOTEBOOK_SECONDS}.",
    ),
    "memory_mb": ("--max-memoria", "MB di memoria per una consegna."),
    "output_mb": ("--max-output", "MB di output conservati."),
    "notebook_mb": ("--max-notebook", "MB di un file consegnato."),
    "archive_mb": ("--max-archivio", "MB di un archivio, una volta aperto."),
    "archive_files": ("--max-file", "Numero di file in un archivio."),
}


def positive(_context: click.Context, _option: click.Parameter, value: float | None) -> Any:
    if value is not None and not 0 < value < 1e9:
        raise click.BadParameter("serve un numero maggiore di zero.")
    return value


def limit_options(command: Any) -> Any:
    for name, (flag, meaning) in reversed(LIMITS.items()):
        default = getattr(Limits, name)
        kind = int if name == "archive_files" else float
        text = f"{meaning} Di norma {default}." if default else meaning
        option = click.option(flag, name, type=kind, callback=positive, metavar="N", help=text)
        command = option(command)
    return command


@click.command(options_metavar="[OPZIONI]")
@click.argument("esercizio")
@click.argument("consegne", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--uscita",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="CARTELLA",
    help="Dove scrivere i risultati. Di norma risultati/ESERCIZIO.",
)
@click.option(
    "--foglio",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Il foglio di valutazione di Moodle, o il registro esportato da Canvas, da compilare.",
)
@click.option(
    "--senza-isolamento", is_flag=True, help="Lascia che il codice degli studenti veda i tuoi file."
)
@click.option(
    "--processi", type=int, callback=positive, metavar="N", help="Di norma uno più dei core."
)
@limit_options
def correggi(
    esercizio: str,
    consegne: Path,
    uscita: Path | None,
    foglio: Path | None,
    senza_isolamento: bool,
    processi: int | None,
    **limits: Any,
) -> None:
    """Correggi le consegne di una classe.

    CONSEGNE è una cartella, un notebook o uno zip, anche così come lo danno Moodle, Canvas e
    Teams. I risultati comprendono le consegne passate in precedenza. Se ripeti il comando,
    riesegue solo ciò che è cambiato e aggiorna i risultati con i voti dati a mano.
    """
    # The server imports its libraries on one core while we import ours on another.
    course, launcher = Course.find(), Launcher() if senza_isolamento else ForkServer()
    with contextlib.suppress(CourseError):
        launcher.preload([course.solution(meant_by(esercizio, course.solution_names()))])
    gc.set_threshold(200_000)  # most objects are the libraries', and stay
    from course_lib.cli.grading_output import grade_and_tell
    from course_lib.grading.job import Job, usual_jobs

    job = Job(
        course,
        esercizio,
        consegne,
        output=uscita,
        worksheet=foglio,
        limits=Limits(**{name: value for name, value in limits.items() if value}),
        launcher=launcher,
        jobs=processi or usual_jobs(),
    )
    grade_and_tell(job)
    gc.freeze()  # or Python would go through them all once more, to exit
