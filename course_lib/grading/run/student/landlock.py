"""The paths that a process may reach, on Linux."""

from pathlib import Path

from py_landlock import AccessFs as Access
from py_landlock import Landlock, LandlockError

READING = Access.READ_FILE | Access.READ_DIR | Access.EXECUTE
WRITING = (
    Access.WRITE_FILE
    | Access.TRUNCATE
    | Access.MAKE_REG
    | Access.MAKE_DIR
    | Access.MAKE_SYM
    | Access.REMOVE_FILE
    | Access.REMOVE_DIR
    | Access.REFER
)
OF_A_FILE = Access.READ_FILE | Access.EXECUTE | Access.WRITE_FILE | Access.TRUNCATE
FIRST_VERSION_WITH_SIGNALS = 6


class Rights:
    def __init__(self) -> None:
        self._rules = Landlock(strict=False)  # seccomp closes what an older kernel cannot
        try:
            self.keeps_signals_in = self._rules.abi_version >= FIRST_VERSION_WITH_SIGNALS
        except LandlockError as error:
            raise OSError("Landlock non è attivo") from error

    def allow(self, path: Path, writing: bool) -> None:
        access = READING | WRITING if writing else READING
        self._rules.add_path_rule(path, access=access if path.is_dir() else access & OF_A_FILE)

    def apply(self) -> None:
        self._rules.apply()
