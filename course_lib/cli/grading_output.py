"""A progress bar while a class is graded, and a few lines on the outcome."""

import signal

import click
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from course_lib.cli.terminal import echo_plainly
from course_lib.errors import memory_advice
from course_lib.grading.job import Job, grade
from course_lib.grading.reports.pages import answers_to_mark
from course_lib.grading.reports.rows import GradingState
from course_lib.grading.result_files import CLASS_PAGE

MOST_LISTED = 15


def grade_and_tell(job: Job) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # tidy up as for Ctrl+C
    columns = ("Correggo", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    with Progress(*columns, console=Console(stderr=True), refresh_per_second=4) as bar:
        task = bar.add_task("", total=None)
        report = grade(job, lambda done, total: bar.update(task, completed=done, total=total))
    counts = {state: sum(row.state is state for row in report.rows) for state in GradingState}
    click.echo(
        f"Consegne: {len(report.rows)} (eseguite ora: {report.run_now}). "
        f"Valutate: {counts[GradingState.GRADED]}, "
        f"da controllare: {counts[GradingState.TO_REVIEW]}, "
        f"non valutate: {counts[GradingState.NOT_GRADED]}."
    )
    troubled = [row for row in report.rows if row.problems]
    remarks = [f"  {row.person.student}: {'; '.join(row.problems)}" for row in troubled]
    if len(remarks) > MOST_LISTED:
        remarks[MOST_LISTED:] = [f"  … le altre sono in {CLASS_PAGE}"]
    if any("memoria" in remark for remark in remarks + report.warnings):
        remarks += filter(None, [memory_advice()])
    for remark in remarks + report.warnings:
        echo_plainly(remark)
    if waiting := answers_to_mark(report.rows):
        click.echo(
            f"Risposte da valutare a mano: {waiting}. I voti sono provvisori: valutale con "
            "il comando «valuta»."
        )
    click.echo(f"\nApri {report.folder / CLASS_PAGE}\nAccanto trovi: {', '.join(report.files)}.")
