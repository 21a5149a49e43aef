"""The one exception that commands show as a message, and the causes that the system gives."""

import errno
import sys


class CourseError(Exception):
    """A problem that the user can put right. Its text says how, in Italian."""


SYSTEM_CAUSES = {
    errno.ENOSPC: "il disco è pieno",
    errno.EDQUOT: "lo spazio a tua disposizione è esaurito",
    errno.EROFS: "il disco è in sola lettura",
    errno.EFBIG: "il file supera la dimensione che il sistema permette",
    errno.EACCES: "manca il permesso, oppure il file è aperto in un altro programma",
    errno.ENOMEM: "la memoria è esaurita",
}


def system_cause(error: OSError) -> str:
    """What the operating system refused, as a clause in Italian."""
    cause = SYSTEM_CAUSES.get(error.errno or 0, error.strerror or str(error))
    return f"{cause} ({error.filename})" if error.filename else cause


def memory_advice() -> str:
    """A sentence on the shell's limit on memory, if there is one."""
    if sys.platform == "win32":
        return ""
    import resource

    if (limit := resource.getrlimit(resource.RLIMIT_AS)[0]) == resource.RLIM_INFINITY:
        return ""
    return f"Qui la memoria è limitata a {limit // 1_000_000} MB da `ulimit -v`: alza il limite."
