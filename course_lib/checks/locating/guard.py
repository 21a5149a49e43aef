"""Keeps changed copies of a learner's code from leaving any trace outside themselves."""

import gc
import os
import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any

import numpy as np

from course_lib.checks.probe import no_terminal

_ACTING = ("os.", "shutil.", "subprocess.", "socket.", "sqlite3.", "tempfile.", "webbrowser.")
_READING = ("os.listdir", "os.scandir", "os.walk")
_WRITE_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC

_is_guarded = ContextVar("is_guarded", default=False)
"""False for the kernel's other threads, which go on writing its history."""


class Refused(PermissionError):
    """An `OSError`, which the import system forgives when it cannot cache a module."""


@contextmanager
def no_traces() -> Iterator[None]:
    """Nothing is printed, written, started or sent, and the random generators are put back."""
    _install()
    states: Any = random.getstate(), np.random.get_state()  # noqa: NPY002
    guarding = _is_guarded.set(True)
    was_collecting = gc.isenabled()
    gc.disable()  # one collection takes longer than a copy is given to run
    try:
        with no_terminal(), np.errstate(all="ignore"):
            yield
    finally:
        if was_collecting:
            gc.enable()
        _is_guarded.reset(guarding)
        random.setstate(states[0])
        np.random.set_state(states[1])  # noqa: NPY002


@cache
def _install() -> None:
    """Python never removes an audit hook, so it is added when first needed."""
    sys.addaudithook(_refuse)


def _refuse(event: str, arguments: tuple[Any, ...]) -> None:
    if not _is_guarded.get():
        return
    if arguments[2] & _WRITE_FLAGS if event == "open" else _acts(event):
        raise Refused(event)


def _acts(event: str) -> bool:
    return event.startswith(_ACTING) and event not in _READING
