"""Keeps changed copies of a learner's code from leaving any trace outside themselves."""

import gc
import os
import random
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import numpy as np

from course_lib.checks.probe import no_terminal

_ACTING = ("os.", "shutil.", "subprocess.", "socket.", "sqlite3.", "tempfile.", "webbrowser.")
_READING = ("os.listdir", "os.scandir", "os.walk")
_WRITE_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC

_guarded_threads: set[int] = set()


class Refused(PermissionError):
    """An `OSError`, which the import system forgives when it cannot cache a module."""


@contextmanager
def no_traces() -> Iterator[None]:
    """Nothing is printed, written, started or sent, and the random generators are put back."""
    _install()
    states: Any = random.getstate(), np.random.get_state()  # noqa: NPY002
    _guarded_threads.add(threading.get_ident())
    was_collecting = gc.isenabled()
    gc.disable()  # one collection takes longer than a copy is given to run
    try:
        with no_terminal(), np.errstate(all="ignore"):
            yield
    finally:
        if was_collecting:
            gc.enable()
        _guarded_threads.discard(threading.get_ident())
        random.setstate(states[0])
        np.random.set_state(states[1])  # noqa: NPY002


@cache
def _install() -> None:
    """Python never removes an audit hook, so it is added when first needed."""
    sys.addaudithook(_refuse)


def _refuse(event: str, arguments: tuple[Any, ...]) -> None:
    if _guarded_threads and (event == "open" or event.startswith(_ACTING)):
        acts = arguments[2] & _WRITE_FLAGS if event == "open" else event not in _READING
        if acts and threading.get_ident() in _guarded_threads:
            raise Refused(event)
