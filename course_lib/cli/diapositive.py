from pathlib import Path

import click

from course_lib.errors import CourseError
from course_lib.italian import counted
from course_lib.notebooks import libraries
from course_lib.notebooks.course import Course, meant_by


@click.command(options_metavar="[OPZIONI]")
@click.argument("wanted", nargs=-1, metavar="[LEZIONE…]")
@click.option(
    "--uscita",
    type=click.Path(path_type=Path, file_okay=False, readable=False),
    metavar="CARTELLA",
    help="Dove scrivere le diapositive; se non lo dici, in diapositive/.",
)
def diapositive(wanted: tuple[str, ...], uscita: Path | None) -> None:
    """Prepara le diapositive delle lezioni, da proiettare.

    LEZIONE è un numero, un nome o il percorso di un tuo notebook; se manca, le prepara tutte. Ogni
    lezione diventa un file che si apre nel browser, anche senza rete.
    """
    lessons = list(dict.fromkeys(map(_lesson, wanted))) or Course.find().lessons()
    if not lessons:
        raise CourseError("In lessons/ non ci sono lezioni: indica il percorso di un notebook.")
    names = [lesson.stem.casefold() for lesson in lessons]
    if repeated := [lesson.stem for lesson in lessons if names.count(lesson.stem.casefold()) > 1]:
        raise CourseError(f"Due lezioni si chiamano {repeated[0]}: cambia nome a una.")
    folder = uscita or Course.find().root / "diapositive"
    libraries.require("slides")
    from course_lib.slides.page import write_deck

    problems = []
    for lesson in lessons:
        try:
            count = write_deck(lesson, folder / f"{lesson.stem}.html")
            click.echo(f"{lesson.stem}.html: {counted(count, 'diapositiva', 'diapositive')}")
        except CourseError as error:
            problems.append(f"Lezione {lesson.stem}. {error}")
    if len(problems) < len(lessons):
        click.echo(f"Le trovi in {folder}. Nel browser S apre le note e Ctrl+P stampa in PDF.")
    if problems:
        raise CourseError("\n".join(problems))


def _lesson(text: str) -> Path:
    if text.lower().endswith(".ipynb") and Path(text).is_file():
        return Path(text).resolve()
    lessons = {path.stem: path.resolve() for path in Course.find().lessons()}
    return lessons[meant_by(text, list(lessons), "La lezione")]
