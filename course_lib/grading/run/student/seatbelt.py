"""The paths that a process may reach, on macOS. The network is closed."""

from pathlib import Path

try:
    import nono_py as nono
except ModuleNotFoundError as error:
    raise OSError("su macOS serve Python 3.14 o precedente") from error


class Rights:
    def __init__(self) -> None:
        if not nono.is_supported():
            raise OSError("manca Seatbelt")
        self._rules = nono.CapabilitySet()
        self._rules.block_network()

    def allow(self, path: Path, writing: bool) -> None:
        mode = nono.AccessMode.READ_WRITE if writing else nono.AccessMode.READ
        (self._rules.allow_path if path.is_dir() else self._rules.allow_file)(str(path), mode)

    def apply(self) -> None:
        nono.apply(self._rules)
