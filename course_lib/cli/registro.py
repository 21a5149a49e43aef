import gc
from collections.abc import Sequence
from typing import Any

import click

from course_lib.notebooks.course import Course

RULINGS = {
    "unisci": ("UNO ALTRO", "I due studenti sono la stessa persona."),
    "separa": ("UNO ALTRO", "I due studenti sono persone diverse."),
    "conferma": ("STUDENTE", "È della classe, anche se non è in nessun elenco."),
    "escludi": ("STUDENTE", "Toglilo dal registro. Le sue consegne restano."),
    "punti": ("STUDENTE ESERCIZIO N", "I punti di una consegna che manca o è illeggibile."),
    "esonera": ("STUDENTE ESERCIZIO", "Calcola il suo voto senza quell'esercizio."),
    "conta": ("ESERCIZIO", "Fallo contare, anche se l'hanno consegnato in pochi."),
}


def ruling_options(command: Any) -> Any:
    for name, (metavar, meaning) in reversed(RULINGS.items()):
        count = len(metavar.split())
        option = click.option(
            f"--{name}", nargs=count, multiple=True, metavar=metavar, help=meaning
        )
        command = option(command)
    return command


@click.command(options_metavar="[OPZIONI]")
@ruling_options
@click.option(
    "--annulla",
    multiple=True,
    metavar="NOME",
    help="Togli le decisioni su uno studente, o il --conta di un esercizio.",
)
def registro(annulla: Sequence[str], **rulings: Sequence[str | tuple[str, ...]]) -> None:
    """Scrivi il registro di tutti gli esercizi, con il voto in trentesimi.

    Legge i voti come sono adesso, senza correggere di nuovo. Ciò che decidi con le opzioni resta
    registrato. Indica uno studente con la matricola, l'email, il nome o il valore di «studente».
    """
    gc.set_threshold(200_000)  # most objects are the libraries', and stay
    from course_lib.cli.register_output import tell_register
    from course_lib.grading.term.job import write_register
    from course_lib.grading.term.rulings import Kind

    requests = {k: [use if isinstance(use, tuple) else (use,) for use in rulings[k]] for k in Kind}
    tell_register(*write_register(Course.find(), requests, annulla))
    gc.freeze()  # or Python would go through them all once more, to exit
