"""The `corso` command. Each subcommand is one file, and imports what it needs only when it runs."""

import re
import sys
from typing import Any

import click

from course_lib.cli import (
    aggiorna,
    avvia,
    compito,
    correggi,
    costruisci,
    demo,
    diapositive,
    nuovo,
    quiz,
    registro,
    sito,
    test,
    valuta,
    verifica,
)
from course_lib.cli.italian import translate_click
from course_lib.errors import CourseError, memory_advice

LACK_OF_MEMORY = re.compile("MemoryError|new thread|failed to map|allocate")


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except CourseError as error:
            raise click.ClickException(str(error)) from error
        except (MemoryError, ImportError, RuntimeError) as error:
            # Under a limit on memory, libraries fail to load and threads to start.
            if not (memory_advice() and LACK_OF_MEMORY.search(repr(error))):
                raise
            raise click.ClickException(f"La memoria non basta. {memory_advice()}") from error


@click.group(
    cls=Commands,
    commands=[
        avvia.avvia,
        verifica.verifica,
        aggiorna.aggiorna,
        correggi.correggi,
        valuta.valuta,
        registro.registro,
        quiz.quiz,
        diapositive.diapositive,
        compito.compito,
        demo.demo,
        costruisci.costruisci,
        nuovo.nuovo,
        sito.sito,
        test.test,
    ],
    invoke_without_command=True,
    options_metavar="",
    subcommand_metavar="[COMANDO]",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.pass_context
def corso(ctx: click.Context) -> None:
    """Il corso sugli alberi di decisione. Senza un comando apre la prima lezione."""
    if ctx.invoked_subcommand is None:
        ctx.invoke(avvia.avvia)


def main() -> None:
    # pip, unlike corso.py, installs this option of jsonschema, which takes a second to import.
    sys.modules["rfc3987_syntax"] = None  # type: ignore[assignment]
    translate_click()
    corso(prog_name="corso")
