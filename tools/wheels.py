"""Check that every pin has a wheel on every supported system: `python -m tools.wheels`."""

import subprocess
import sys
import tomllib
from itertools import product
from pathlib import Path
from typing import Any

from packaging import tags
from packaging.markers import Marker
from packaging.utils import parse_wheel_filename

ROOT = Path(__file__).parents[1]
PYTHONS = [(3, minor) for minor in range(11, 16)]


def _manylinux(machine: str) -> list[str]:
    """The tags that glibc 2.28 accepts."""
    versions = (1, 2010, 2014, *(f"_2_{minor}" for minor in range(5, 29)))
    return [f"manylinux{version}_{machine}" for version in versions]


# The values of sys_platform, platform_system, os_name and platform_machine, then the wheels' tags.
SYSTEMS = {
    "Linux": (("linux", "Linux", "posix", "x86_64"), _manylinux("x86_64")),
    "Arm Linux": (("linux", "Linux", "posix", "aarch64"), _manylinux("aarch64")),
    "Windows": (("win32", "Windows", "nt", "AMD64"), ["win_amd64"]),
    "Intel Mac": (
        ("darwin", "Darwin", "posix", "x86_64"),
        [*tags.mac_platforms((13, 0), "x86_64")],
    ),
    "Apple Mac": (("darwin", "Darwin", "posix", "arm64"), [*tags.mac_platforms((13, 0), "arm64")]),
}
MARKERS = ("sys_platform", "platform_system", "os_name", "platform_machine")

Package = dict[str, Any]


def needed_packages() -> list[Package]:
    """What the project needs on any system, within its pins, as the entries of a pylock.toml."""
    command = """uv pip compile pyproject.toml --all-extras --constraints requirements.txt --quiet
        --universal --python-version 3.11 --fork-strategy fewest --format pylock.toml"""
    lock = subprocess.check_output([sys.executable, "-m", *command.split()], cwd=ROOT)
    return list(tomllib.loads(lock.decode())["packages"])


def without_wheel(packages: list[Package], python: tuple[int, int], system: str) -> list[str]:
    values, platforms = SYSTEMS[system]
    version, interpreter = "{}.{}".format(*python), "cp{}{}".format(*python)
    environment = dict(zip(MARKERS, values, strict=True))
    environment.update(python_version=version, python_full_version=f"{version}.0")
    accepted = {
        *tags.cpython_tags(python, [interpreter], platforms),
        *tags.compatible_tags(python, interpreter, platforms),
    }

    def fits(wheel: dict[str, str]) -> bool:
        name = wheel.get("name") or wheel["url"].rpartition("/")[2]
        return not accepted.isdisjoint(parse_wheel_filename(name)[3])

    return [
        _pin(package)
        for package in packages
        if "marker" not in package or Marker(package["marker"]).evaluate(environment)
        if not any(map(fits, package.get("wheels", ())))
    ]


def problems(packages: list[Package], pins: str) -> list[str]:
    found = [f"{pin} is not pinned" for pin in map(_pin, packages) if pin not in pins.split()]
    for python, system in product(PYTHONS, SYSTEMS):
        where = "{}, Python {}.{}".format(system, *python)
        found += [
            f"{pin} has no wheel for {where}" for pin in without_wheel(packages, python, system)
        ]
    return found


def _pin(package: Package) -> str:
    return f"{package['name']}=={package['version']}"


if __name__ == "__main__":
    needed = needed_packages()
    if found := problems(needed, (ROOT / "requirements.txt").read_text("utf-8")):
        sys.exit("\n".join(found))
    print(f"All {len(needed)} pins have wheels for {len(PYTHONS)} Pythons on {', '.join(SYSTEMS)}.")
