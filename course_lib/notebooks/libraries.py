"""The libraries that `corso.py` installs only when they are first needed."""

import importlib
import json
import subprocess
import sys
from pathlib import Path
from typing import Literal

from course_lib.errors import CourseError


def require(group: Literal["sandbox", "site", "slides", "test"]) -> None:
    """Have the launcher add a group to its environment. In any other, pip has installed them."""
    environment = Path(sys.prefix)
    receipt = environment / "corso.json"
    if not receipt.exists() or group in json.loads(receipt.read_bytes())["groups"]:
        return
    command = [sys.executable, str(environment.with_name("corso.py")), "--installa", group]
    if subprocess.call(command):
        raise CourseError("Mancano delle librerie: la causa è scritta qui sopra.")
    importlib.invalidate_caches()
