"""Whether the course is open: an editor would save the old notebooks over the new ones."""

import contextlib
import json
from pathlib import Path

import psutil
from jupyter_core.paths import jupyter_runtime_dir

from course_lib.errors import CourseError


def require_closed(root: Path) -> None:
    if any(folder.resolve().is_relative_to(root.resolve()) for folder in _folders_in_use()):
        raise CourseError(
            "Il corso è ancora aperto. Salva i notebook e chiudi JupyterLab, con due Ctrl+C nel "
            "suo terminale (oppure VS Code, se usi quello). Poi ripeti il comando."
        )


def _folders_in_use() -> list[Path]:
    """By Jupyter's servers, and by any editor's kernels."""
    folders = []
    for path in Path(jupyter_runtime_dir()).glob("jpserver-*.json"):
        with contextlib.suppress(OSError, ValueError, LookupError, psutil.Error):
            server = json.loads(path.read_bytes())
            # A server that crashed leaves its file, and its number goes to another process.
            if psutil.Process(server["pid"]).create_time() <= path.stat().st_mtime + 1:
                folders.append(Path(server["root_dir"]))
    for process in psutil.process_iter(["cmdline", "cwd"]):
        if "ipykernel_launcher" in (process.info["cmdline"] or ()) and process.info["cwd"]:
            folders.append(Path(process.info["cwd"]))
    return folders
