import contextlib
import signal
from collections.abc import Sequence

import click

from course_lib.errors import CourseError
from course_lib.notebooks.course import Course


@click.command(options_metavar="[OPZIONI]")
@click.argument("esercizio", required=False)
@click.option(
    "--porta", type=click.IntRange(0, 65535), default=0, metavar="N", help="Di norma una libera."
)
@click.option("--no-browser", is_flag=True, help="Scrivi l'indirizzo senza aprirlo.")
def valuta(esercizio: str | None, porta: int, no_browser: bool) -> None:
    """Valuta le risposte scritte, una domanda alla volta.

    Apre una pagina con le risposte di tutta la classe e le consegne da controllare. Senza
    ESERCIZIO comincia dall'ultimo che hai passato a «correggi».
    """
    serve_marking_page(Course.find(), esercizio, porta, open_browser=not no_browser)


def serve_marking_page(
    course: Course,
    exercise: str | None,
    port: int,
    open_browser: bool,
    also_open: Sequence[str] = (),
) -> None:
    """Until Ctrl+C."""
    import asyncio
    import threading
    import webbrowser

    from course_lib.grading.by_question import server
    from course_lib.grading.by_question.exercises import Exercises
    from course_lib.grading.store.store import Busy

    state = server.State(Exercises(course))
    name = state.exercises.meant_by(exercise)
    with contextlib.suppress(Busy):  # the page waits for it
        for warning in state.exercises.opened(name).store.warnings:
            click.echo(warning)
    listening = server.listen(port)
    address = f"http://{server.HOST}:{listening.getsockname()[1]}{state.link('/', esercizio=name)}"

    def show() -> None:
        for page in (*also_open, address):
            webbrowser.open(page)

    def announce() -> None:
        click.echo(f"La pagina per valutare è {address}")
        click.echo("Ogni voto si salva subito. Quando hai finito premi qui Ctrl+C.")
        if open_browser:  # a browser in the terminal would never return
            threading.Thread(target=show, daemon=True).start()

    for ending in (signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
        signal.signal(ending, signal.default_int_handler)
    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(server.serve(state, listening, announce))
    with contextlib.suppress(CourseError):  # a grading run makes a copy of its own
        state.exercises.back_up()
