import os
import shutil
from pathlib import Path

import click

from course_lib.notebooks.course import Course

SETTINGS = Path(__file__).with_name("lab_settings")
PROGRAMS_TO_EXPORT = {
    "ASCIIDoc": ["pandoc"],
    "Latex": ["pandoc"],
    "PDF": ["pandoc", "xelatex"],
    "RST": ["pandoc"],
}
NEVER_EXPORTED = ("QtPDF", "QtPNG", "WebPDF")
"""Each needs a browser of its own, which the course does not install."""


@click.command(context_settings={"ignore_unknown_options": True}, options_metavar="")
@click.argument("options", nargs=-1, type=click.UNPROCESSED, metavar="[OPZIONI DI JUPYTERLAB]")
def avvia(options: tuple[str, ...] = ()) -> None:
    """Apri JupyterLab sulla prima lezione."""
    from jupyterlab.labapp import LabApp

    course = Course.find()
    lessons = [path.relative_to(course.root).as_posix() for path in course.lessons()]
    # The demo, or a teacher's own nbgrader course, has only marking to do.
    first_page = f"/lab/tree/{lessons[0]}" if lessons else "/formgrader/gradebook"
    role = "students" if lessons and not course.solution_names() else "teacher"
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    # Formgrader looks for nbgrader's configuration in the current folder.
    os.chdir(course.root)
    config_folders = filter(None, [os.environ.get("JUPYTER_CONFIG_PATH"), str(SETTINGS)])
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(config_folders)
    click.echo("Apro JupyterLab nel browser. Per chiuderlo premi qui due volte Ctrl+C.")
    LabApp.launch_instance(
        [
            f"--ServerApp.root_dir={course.root}",
            f"--LabApp.default_url={first_page}",
            f"--LabApp.app_settings_dir={SETTINGS / role}",
            f"--LabApp.extra_labextensions_path={Path(__file__).with_name('lab_extensions')}",
            "--ContentsManager.pre_save_hook=course_lib.notebooks.saved_widgets.set_widgets_aside",
            "--LabApp.extension_manager=readonly",
            *(f"--{name}Exporter.enabled=False" for name in _failing_exports()),
            *(["--allow-root"] if is_root and "--allow-root" not in options else []),
            *options,
        ]
    )


def _failing_exports() -> list[str]:
    """The formats that JupyterLab's File menu would offer, only to answer with an error."""
    needs = PROGRAMS_TO_EXPORT.items()
    return [*NEVER_EXPORTED, *(name for name, used in needs if not all(map(shutil.which, used)))]
