"""A conversation with one student process, held to its limits of CPU time and memory."""

import contextlib
import json
import os
import pickle
import secrets
import signal
import socket
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from time import monotonic
from typing import Any

import psutil

from course_lib.grading.limits import MEGABYTE, Limits

MOST_PROCESSES = 64
MOST_FILES = 100_000
SECONDS_BETWEEN_LOOKS = 0.1
IDLE_COUNTS_FOR = 1 / 3
"""A second spent asleep counts this much; one spent waiting for a core counts nothing."""
GRACE_SECONDS = 0.5
"""To answer after an interruption."""
LONGEST_RECORD = 8 * MEGABYTE

Reply = dict[str, Any]


class Cause(StrEnum):
    TIME = "ha superato il limite di tempo"
    MEMORY = "ha superato il limite di memoria"
    PROCESSES = "ha avviato troppi processi"
    DISK = "ha scritto troppo su disco"
    CRASH = "ha fatto chiudere Python"


class Lost(Exception):
    """The process is of no further use."""

    def __init__(self, cause: Cause) -> None:
        self.cause = cause


def _decoded(line: bytearray) -> Any:
    """JSON can spell half a character, which no page or table could then be written with."""
    data = json.loads(line.decode())
    if b"\\ud" in line.lower():
        return json.loads(json.dumps(data, ensure_ascii=False).encode(errors="replace"))
    return data


@dataclass
class Process:
    """`end` stops it with all that it started. `spent` counts only the slow requests."""

    channel: socket.socket
    pid: int
    scratch: Path
    limits: Limits
    cancelled: threading.Event
    end: Callable[[], None]
    spent: float = 0

    def ask(self, method: str, arguments: dict[str, Any], seconds: float) -> Reply:
        """Plain data, otherwise untrusted; "overran" is set if it had to be interrupted."""
        ticket = secrets.token_hex(8)
        try:
            self.channel.settimeout(600)
            self.channel.sendall(pickle.dumps((ticket, method, arguments)))
            line, overran = self._wait(seconds)
            echoed, reply = _decoded(line)
        except (OSError, ValueError, TypeError, RecursionError):
            raise Lost(Cause.CRASH) from None
        if echoed != ticket or not isinstance(reply, dict):
            raise Lost(Cause.CRASH)
        return {**reply, "overran": overran}

    def _wait(self, seconds: float) -> tuple[bytearray, bool]:
        received, deadline, overran = bytearray(), self.spent + seconds, False
        next_look, cpu = monotonic() + SECONDS_BETWEEN_LOOKS, None
        self.channel.settimeout(SECONDS_BETWEEN_LOOKS)
        while not received.endswith(b"\n"):
            with contextlib.suppress(TimeoutError):
                if not (chunk := self.channel.recv(1 << 16)):
                    raise Lost(Cause.CRASH)
                received += chunk
            # JSON can spell one byte of output with ten.
            if len(received) > LONGEST_RECORD + 10 * self.limits.output_mb * MEGABYTE:
                raise Lost(Cause.MEMORY)
            if self.cancelled.is_set():
                raise CancelledError
            if monotonic() < next_look or received.endswith(b"\n"):
                continue
            cpu, next_look = self._measure_usage(cpu), monotonic() + SECONDS_BETWEEN_LOOKS
            if self.spent > deadline:
                if overran or os.name == "nt":
                    raise Lost(Cause.TIME)
                os.kill(self.pid, signal.SIGINT)
                overran, deadline = True, self.spent + GRACE_SECONDS
        return received, overran

    def _measure_usage(self, before: dict[int, float] | None) -> dict[int, float]:
        """Add to `spent` what was used since the look that returned `before`."""
        family, cpu, memory, is_busy = self._process_ids(), {}, 0, False
        if len(family) > MOST_PROCESSES:
            raise Lost(Cause.PROCESSES)
        for pid in family:
            with contextlib.suppress(psutil.Error):  # it has just ended
                member = psutil.Process(pid)
                with member.oneshot():
                    cpu[pid] = sum(member.cpu_times()[:2])
                    is_busy |= member.status() in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
                    # A fork shares most of its pages with the first process; Windows has none.
                    is_fork = pid != self.pid and os.name != "nt"
                    memory += member.memory_full_info().uss if is_fork else member.memory_info().rss
        if memory > self.limits.memory_mb * MEGABYTE:
            raise Lost(Cause.MEMORY)
        self._check_disk_usage()
        if before is not None:
            used = sum(max(total - before.get(pid, 0), 0) for pid, total in cpu.items())
            is_waiting_for_a_core = is_busy and cpu.keys() == before.keys()
            idle = 0 if is_waiting_for_a_core else SECONDS_BETWEEN_LOOKS * IDLE_COUNTS_FOR
            self.spent += used or idle
        return cpu

    def _process_ids(self) -> list[int]:
        if os.name == "nt":
            with contextlib.suppress(psutil.Error):
                return [self.pid, *(p.pid for p in psutil.Process(self.pid).children(True))]
            return []
        members = []
        for pid in psutil.pids():
            with contextlib.suppress(OSError):
                members += [pid] if pid and os.getpgid(pid) == self.pid else []
        return members

    def _check_disk_usage(self) -> None:
        size = count = 0
        with contextlib.suppress(OSError, RecursionError):
            for folder, _, names in os.walk(self.scratch):
                size += sum(Path(folder, name).lstat().st_size for name in names)
                count += 1 + len(names)
                if size > self.limits.memory_mb * MEGABYTE or count > MOST_FILES:
                    raise Lost(Cause.DISK)

    def close(self) -> None:
        self.channel.close()
        self.end()
