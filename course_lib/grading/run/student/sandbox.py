"""Confines a process that has already forked, with no help from an administrator.

Landlock closes the file system on Linux, and Seatbelt on macOS. On Linux a seccomp filter closes
what Landlock leaves open.
"""

import ctypes
import errno
import os
import resource
import signal
import socket
import sys
from collections.abc import Sequence
from pathlib import Path

import psutil

if sys.platform == "linux":
    import fcntl

    import pyseccomp as seccomp

    from course_lib.grading.run.student.landlock import Rights

    _libc = ctypes.CDLL(None, use_errno=True)
else:
    from course_lib.grading.run.student.seatbelt import Rights

REFUSED = """socket connect truncate mknod mknodat keyctl add_key request_key unshare setns
    shmget shmat shmctl semget semop semtimedop semctl msgget msgsnd msgrcv msgctl mq_open mq_unlink
    inotify_add_watch ioprio_set setpriority sched_setparam sched_setscheduler sched_setattr"""
PRETENDED = """chmod fchmod fchmodat chown fchown lchown fchownat utime utimes futimesat
    setxattr lsetxattr fsetxattr removexattr lremovexattr fremovexattr"""
"""Landlock lets these change any file. `shutil.copy` calls them, so they succeed and do nothing."""
UNKNOWN = (425, 426, 427, 437, *range(451, 512))
"""io_uring, openat2, and every call newer than Linux 6.4: programs fall back on older ones."""
SIGNALLING = ("kill", "tkill", "tgkill", "rt_sigqueueinfo", "rt_tgsigqueueinfo")

SET_DEATH_SIGNAL, CAPABILITIES_VERSION_3 = 1, 0x20080522
SET_OWNER_EXTENDED, SOCKET_KIND = 15, 0xF
MORE_TASKS = 2048


class Sandbox:
    """Made in the fork server, which takes on itself the part that is the same for every fork."""

    def __init__(self, readable: Sequence[str], writable: Sequence[str], memory: int) -> None:
        self._rights = Rights()
        for paths, writing in ((readable, False), (writable, True)):
            for path in filter(Path.exists, map(Path, paths)):
                self._rights.allow(path, writing)
        _lower_limit(resource.RLIMIT_CORE, 0)
        _lower_limit(resource.RLIMIT_FSIZE, memory // 4)
        if sys.platform == "linux":
            tasks = int(Path("/proc/loadavg").read_text().split()[3].partition("/")[2])
            _lower_limit(resource.RLIMIT_NPROC, tasks + MORE_TASKS)
            _lower_limit(resource.RLIMIT_AS, psutil.Process().memory_info().vms + memory)
            _filter_for_all().load()

    def enter(self, scratch: str) -> None:
        """In a fork that leads its own process group. There is no way back."""
        self._rights.allow(Path(scratch), writing=True)
        if sys.platform == "linux":
            self._rights.allow(Path(f"/proc/{os.getpid()}"), writing=False)
        self._rights.apply()
        if sys.platform == "linux":
            _filter_for_one(self._rights.keeps_signals_in).load()
            _libc.prctl(SET_DEATH_SIGNAL, int(signal.SIGKILL), 0, 0, 0)
            header = (ctypes.c_uint32 * 2)(CAPABILITIES_VERSION_3, 0)
            if _libc.capset(header, (ctypes.c_uint32 * 6)()):  # for a teacher who is root
                raise OSError(f"capset: {os.strerror(ctypes.get_errno())}")


def _lower_limit(limit: int, value: int) -> None:
    now = resource.getrlimit(limit)[0]
    value = value if now == resource.RLIM_INFINITY else min(now, value)
    resource.setrlimit(limit, (value, value))


def _filter_for_all() -> "seccomp.SyscallFilter":
    rules, refuse = seccomp.SyscallFilter(seccomp.ALLOW), seccomp.ERRNO(errno.EACCES)
    for call in REFUSED.split():
        rules.add_rule(refuse, call)
    for call in PRETENDED.split():
        rules.add_rule(seccomp.ERRNO(0), call)
    # `Path.touch` creates a file only if it cannot set its time to now.
    path, times = seccomp.Arg(1, seccomp.NE, 0), seccomp.Arg(2, seccomp.NE, 0)
    rules.add_rule(refuse, "utimensat", path, seccomp.Arg(2, seccomp.EQ, 0))
    rules.add_rule(seccomp.ERRNO(0), "utimensat", path, times)
    rules.add_rule(seccomp.ERRNO(0), "utimensat", seccomp.Arg(1, seccomp.EQ, 0))
    for number in UNKNOWN:
        rules.add_rule(seccomp.ERRNO(errno.ENOSYS), number)
    for call in ("prlimit64", "sched_setaffinity"):  # of another process
        rules.add_rule(refuse, call, seccomp.Arg(0, seccomp.NE, 0))
    for kind in (socket.SOCK_DGRAM, socket.SOCK_RAW):  # these can write to any named socket
        rules.add_rule(refuse, "socketpair", seccomp.Arg(1, seccomp.MASKED_EQ, SOCKET_KIND, kind))
    # Before Linux 6.2, opening a file for reading can truncate it.
    for call, flags in [("open", 1), ("openat", 2)]:
        truncating = seccomp.Arg(flags, seccomp.MASKED_EQ, os.O_ACCMODE | os.O_TRUNC, os.O_TRUNC)
        rules.add_rule(refuse, call, truncating)
    return rules


def _filter_for_one(landlock_keeps_signals_in: bool) -> "seccomp.SyscallFilter":
    rules, refuse = seccomp.SyscallFilter(seccomp.ALLOW), seccomp.ERRNO(errno.EPERM)
    for call in ("setsid", "setpgid"):  # so that ending the group ends all that it started
        rules.add_rule(seccomp.ERRNO(0), call)
    if not landlock_keeps_signals_in:  # before Linux 6.12
        for call in SIGNALLING:
            rules.add_rule(refuse, call, seccomp.Arg(0, seccomp.NE, os.getpid()))
        rules.add_rule(refuse, "pidfd_send_signal")
        for command in (fcntl.F_SETOWN, SET_OWNER_EXTENDED):
            rules.add_rule(refuse, "fcntl", seccomp.Arg(1, seccomp.MASKED_EQ, 2**32 - 1, command))
    return rules
