from pathlib import Path

import click

from course_lib.notebooks.course import Course


@click.command(options_metavar="")
@click.argument("origine", type=click.Path(path_type=Path))
def aggiorna(origine: Path) -> None:
    """Prendi una copia più nuova del corso, tenendo il tuo lavoro.

    ORIGINE è lo zip o la cartella che ti ha dato il docente. Prima chiudi JupyterLab. Se la tua
    copia non ha ancora questo comando, lancialo dalla cartella nuova e indica la vecchia.
    """
    from course_lib.updating.update import update

    for line in update(Course.find().root, origine):
        click.echo(line)
