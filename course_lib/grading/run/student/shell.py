"""IPython's own shell, with what a cell shows collected as a kernel would send it."""

import io
import os
import re
import subprocess
import sys
import traceback
from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

SHOWN_TYPES = ["text/plain", "image/png"]
INSTALLERS = ("pip", "conda", "mamba", "micromamba", "uv")
ASKS_FOR_THE_LOOP = re.compile(r"^(?!\s).*\b(create_task|ensure_future|get_running_loop)\(", re.M)
LONGEST_NOTE = 300
MOST_NOTES = 20


@dataclass
class Shown:
    """What one cell showed. `outputs` are [kind, text…] lists."""

    outputs: list[list[str]] = field(default_factory=list)
    errors: list[dict[str, Any]] = field(default_factory=list)
    complaints: list[str] = field(default_factory=list)
    """What the teacher's code wrote to stderr, which is one way for a test to fail."""
    result: str | None = None


class _Results(DisplayHook):
    def write_output_prompt(self) -> None:
        """A notebook's front end draws the prompt."""

    def write_format_data(self, format_dict: dict[str, Any], md_dict: Any = None) -> None:
        if shell().shown.result is None:
            shell().shown.result = str(format_dict.get("text/plain", ""))[:LONGEST_NOTE]
        shell().show(format_dict)

    def finish_displayhook(self) -> None:
        self._is_active = False


class _Displays(DisplayPublisher):
    def publish(self, data: dict[str, Any], *_: Any, **__: Any) -> None:
        shell().show(data)

    def clear_output(self, wait: bool = False) -> None:
        """As in a notebook, an error that is cleared from the page no longer fails a test."""
        shell().shown.errors.clear()
        shell().shown.complaints.clear()


class _Stream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, name: str, descriptor: int) -> None:
        self.name, self._descriptor = name, descriptor

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        shell().add(self.name, text)
        return len(text)

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._descriptor


class Shell(InteractiveShell):
    displayhook_class = _Results
    display_pub_class = _Displays

    def connect(self, room: int, is_students: Callable[[str], bool], folder: Path) -> None:
        """Keep `room` bytes of output. `is_students` tells whose a code file is."""
        self.room, self.shown, self._is_students = room, Shown(), is_students
        self._cell_files: set[str] = set()
        self._descriptors = {}
        self.db = type(self.db)(str(folder / "db"))  # where %cd and %store write
        for name, number in [("stdout", 1), ("stderr", 2)]:
            os.dup2(os.open(folder / name, os.O_WRONLY | os.O_CREAT | os.O_APPEND), number)
            self._descriptors[name] = (folder / name).open(encoding="utf-8", errors="replace")
            setattr(sys, name, _Stream(name, number))

    def run(self, source: str, on_compile: Callable[[str], None]) -> tuple[Shown, Any]:
        """Run a whole cell; `on_compile` gets the name of its file. Also gives its value."""
        self.shown, self._file = Shown(), ""
        remember = self.compile.cache

        def cache_and_tell(*arguments: Any, **options: Any) -> str:
            name = remember(*arguments, **options)
            self._file = self._file or name
            self._cell_files.add(name)
            on_compile(name)
            return name

        self.compile.cache = cache_and_tell
        try:
            outcome = self.run_cell(source, store_history=True)
        finally:
            del self.compile.cache
        error = outcome.error_before_exec or outcome.error_in_exec
        if error is not None and not self.shown.errors:
            self._note(error)
        for name, file in self._descriptors.items():
            if text := file.read(max(self.room, 0) + LONGEST_NOTE):
                self.add(name, text, is_from_python=False)
                file.seek(0, os.SEEK_END)
        return self.shown, outcome.result

    def add(self, kind: str, text: str, is_from_python: bool = True) -> None:
        shown = self.shown
        if kind == "stderr" and text and len(shown.complaints) < MOST_NOTES:
            is_harmless = (
                self._is_a_warning_or_the_students() if is_from_python else "Warning" in text
            )
            shown.complaints += [] if is_harmless else [text[:LONGEST_NOTE]]
        if self.room < 0:
            return
        # One byte too many, so that the grader sees that something was cut.
        kept = text[: self.room + 1]
        self.room -= len(kept.encode(errors="replace"))
        if kind.startswith("std") and shown.outputs and shown.outputs[-1][0] == kind:
            shown.outputs[-1].append(kept)
        else:
            shown.outputs.append([kind, kept])

    def _is_a_warning_or_the_students(self) -> bool:
        files = (frame.f_code.co_filename for frame, _ in traceback.walk_stack(None))
        return any(file.endswith("warnings.py") or self._is_students(file) for file in files)

    def format_only_what_is_kept(self) -> None:
        """Quicker, where no test can look at a table's HTML."""
        self.display_formatter.active_types = SHOWN_TYPES  # type: ignore[union-attr]

    def show(self, data: dict[str, Any]) -> None:
        if picture := data.get("image/png"):
            self.add("png", picture if isinstance(picture, str) else b64encode(picture).decode())
        elif "text/plain" in data:
            self.add("text", str(data["text/plain"]))

    def showtraceback(self, exc_tuple: Any = None, *_: Any, **__: Any) -> None:
        if (error := exc_tuple[1] if exc_tuple else sys.exception()) is not None:
            sys.last_type, sys.last_value = type(error), error
            sys.last_traceback = error.__traceback__
            self._note(error)

    def showsyntaxerror(self, *_: Any, **__: Any) -> None:
        self.showtraceback()

    def _note(self, error: BaseException) -> None:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f"riga {f.lineno}: {f.line}\n" for f in frames if f.filename in self._cell_files]
        self.add("error", "".join([*lines[-5:], *traceback.format_exception_only(error)]))
        if len(self.shown.errors) < MOST_NOTES:
            line = next((frame.lineno for frame in frames if frame.filename == self._file), 0)
            text = f"{type(error).__name__}: {error}"[:LONGEST_NOTE]
            self.shown.errors.append({"text": text, "line": line})

    def system(self, cmd: str) -> None:
        """`!command`, with no terminal. Installing packages does nothing."""
        if "install" not in cmd.split():
            done = subprocess.run(
                self.var_expand(cmd, depth=1),
                shell=True,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
            )
            print(done.stdout.decode(errors="replace"), end="")
            self.user_ns["_exit_code"] = done.returncode

    def should_run_async(self, raw_cell: str, **options: Any) -> bool:
        """In a kernel an event loop is always running; here, only for the cells that ask for it."""
        return bool(ASKS_FOR_THE_LOOP.search(raw_cell)) or super().should_run_async(
            raw_cell, **options
        )

    def enable_gui(self, gui: object = None) -> None:
        """There is no event loop to join."""


@cache
def shell() -> Shell:
    config = Config(HistoryManager={"enabled": False}, InteractiveShell={"xmode": "Minimal"})
    made: Shell = Shell.instance(config=config)
    made.extension_manager.load_extension("storemagic")  # type: ignore[union-attr]
    for installer in INSTALLERS:
        made.register_magic_function(lambda _line: None, "line", installer)
    return made
