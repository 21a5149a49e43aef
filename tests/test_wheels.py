"""tools/wheels.py reports what is missing. `.ci/run` runs it on the real pins."""

import pytest

from tools.wheels import PYTHONS, SYSTEMS, problems

PLATFORMS = [
    "manylinux2014_x86_64",
    "manylinux_2_28_aarch64",
    "win_amd64",
    "macosx_10_13_x86_64",
    "macosx_11_0_arm64",
]


def package(*tags, **more):
    wheels = [{"url": f"files/a-1-{tag}.whl"} for tag in tags]
    return [{"name": "a", "version": "1", "wheels": wheels, **more}]


@pytest.mark.parametrize("tags", [["py3-none-any"], [f"cp39-abi3-{p}" for p in PLATFORMS]])
def test_wheels_for_everyone_pass(tags):
    assert problems(package(*tags), "a==1") == []


def test_a_missing_python_is_named_unless_a_marker_leaves_it_out():
    tags = [f"cp3{minor}-cp3{minor}-{p}" for minor in range(11, 15) for p in PLATFORMS]
    assert problems(package(*tags), "a==1") == [
        f"a==1 has no wheel for {system}, Python 3.15" for system in SYSTEMS
    ]
    assert problems(package(*tags, marker="python_full_version < '3.15'"), "a==1") == []


def test_a_missing_system_is_named():
    found = problems(package(*(f"py3-none-{p}" for p in PLATFORMS if "10_13" not in p)), "a==1")
    assert len(found) == len(PYTHONS) and all("Intel Mac" in line for line in found)


def test_a_dependency_with_no_pin_is_named():
    assert problems(package("py3-none-any"), "b==1") == ["a==1 is not pinned"]
