from pathlib import Path

import click

from course_lib.errors import CourseError


@click.command(options_metavar="[OPZIONI]")
@click.argument("cartella", type=click.Path(path_type=Path))
@click.option("--studenti", is_flag=True, help="Senza soluzioni né controlli nascosti.")
def nuovo(cartella: Path, studenti: bool) -> None:
    """Crea una copia del corso in una cartella nuova.

    Dentro un corso copia quello, con le tue modifiche. Voti, consegne e seme restano fuori.
    """
    from course_lib.notebooks import copying

    try:
        notices = copying.copy_course(copying.original(), cartella, studenti)
    except OSError as error:
        raise CourseError(f"Non riesco a creare la copia: {error}") from error
    for notice in notices:
        click.echo(notice)
    click.echo(f"Il corso è in {cartella}. Per aprirlo, da quella cartella: python corso.py")
