from pathlib import Path

import click

from course_lib.notebooks import libraries
from course_lib.notebooks.course import Course


@click.command(options_metavar="[OPZIONI]")
@click.option(
    "--uscita",
    type=click.Path(path_type=Path, readable=False),
    metavar="CARTELLA",
    help="Dove scrivere il sito; se non lo dici, in sito/.",
)
def sito(uscita: Path | None) -> None:
    """Costruisci il sito del corso, senza le soluzioni.

    Contiene le lezioni con i risultati salvati, i testi degli esercizi e il manuale. Si legge anche
    senza rete.
    """
    libraries.require("site")
    from course_lib.site.build import build_site

    course = Course.find()
    destination = uscita or course.root / "sito"
    click.echo("Costruisco il sito…")
    for notice in build_site(course, destination):
        click.echo(notice)
    click.echo(f"Il sito è pronto: apri {destination / 'index.html'}")
