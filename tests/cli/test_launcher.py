"""The launcher, with the real uv, on a project of empty packages that lie in a local folder."""

import importlib.util
import os
import shutil
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbgrader
import pytest
from uv import find_uv_bin

from tests.support import ROOT

PROJECT = """
[build-system]
requires = []
build-backend = "backend"
backend-path = ["."]

[project]
name = "corso"
version = "1"
dependencies = ["lessons>=1", "builder>=1", "jail>=1; python_version >= '3'"]
optional-dependencies.test = ["runner"]

[tool.corso.on-first-use]
site = ["builder"]
sandbox = ["jail"]
"""
BACKEND = """
import shutil

def build_editable(folder, *_, **__):
    shutil.copy("wheels/corso-1-py3-none-any.whl", folder)
    return "corso-1-py3-none-any.whl"
"""
PINS = "lessons==1\nbuilder==1\njail==1\nrunner==1\n"


def write_wheel(folder, name, version=1, files=None, tag="py3-none-any"):
    about = f"{name}-{version}.dist-info"
    files = {
        **(files or {f"{name}.py": f"version = {version}"}),
        f"{about}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n",
        f"{about}/WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n",
    }
    files[f"{about}/RECORD"] = "".join(f"{path},,\n" for path in [*files, f"{about}/RECORD"])
    with zipfile.ZipFile(folder / f"{name}-{version}-{tag}.whl", "w") as wheel:
        for path, text in files.items():
            wheel.writestr(path, text)


def load(root):
    specification = importlib.util.spec_from_file_location("launcher", root / "corso.py")
    module = importlib.util.module_from_spec(specification)
    specification.loader.exec_module(module)
    module.UV, module.FIRST_IMPORTS, module.installs = find_uv_bin(), "lessons, backend", 0

    def fetch_uv():
        module.installs += 1

    def run_quickly(*command, original=module.run):
        if "ensurepip" not in command:  # seconds, for a pip that only fetches uv
            original(*command)

    module.fetch_uv, module.run = fetch_uv, run_quickly
    return module


@pytest.fixture
def launcher(tmp_path, monkeypatch):
    root = tmp_path / "Università"
    (wheels := root / "wheels").mkdir(parents=True)
    shutil.copy(ROOT / "corso.py", root)
    (root / "pyproject.toml").write_text(PROJECT)
    (root / "requirements.txt").write_text(PINS)
    (root / "backend.py").write_text(BACKEND)
    for name in ("lessons", "builder", "jail", "runner"):
        write_wheel(wheels, name)
    write_wheel(wheels, "lessons", 2)
    write_wheel(wheels, "corso", files={"_corso.pth": str(root)})
    (root / "uv.toml").write_text('no-index = true\nfind-links = ["wheels"]\n')
    monkeypatch.delenv("UV_CACHE_DIR", raising=False)
    return load(root)


def modules(launcher):
    return {path.stem for path in launcher.site_packages().glob("[!_]*.py")}


def version_of_lessons(launcher):
    """As seen from another folder, where only the editable install finds `backend`."""
    code = "import backend, lessons; print(lessons.version)"
    return int(subprocess.check_output([launcher.PYTHON, "-B", "-c", code], cwd=ROOT))


def failure(launcher, *groups):
    with pytest.raises(SystemExit) as stopped:
        launcher.prepare(set(groups))
    return str(stopped.value)


def test_a_learner_gets_the_base_once_and_no_second_copy(launcher):
    launcher.prepare(set())
    launcher.prepare(set())
    assert (modules(launcher), version_of_lessons(launcher)) == ({"lessons"}, 1)
    assert launcher.installs == 1 and len(list(launcher.ROOT.rglob("lessons.py"))) == 1


def test_a_group_is_added_without_touching_what_is_in_use(launcher):
    launcher.prepare(set())

    def files():
        paths = [launcher.PYTHON, launcher.site_packages() / "lessons.py"]
        return [(path.lstat().st_ino, path.lstat().st_ctime_ns) for path in paths]

    before = files()
    launcher.prepare({"site"})
    assert modules(launcher) == {"lessons", "builder"}
    launcher.prepare({"test"})
    assert modules(launcher) == {"lessons", "builder", "jail", "runner"}
    launcher.prepare({"sandbox"})
    assert files() == before and launcher.installs == 3


def test_launchers_started_together_take_turns(launcher):
    with ThreadPoolExecutor() as pool:
        list(pool.map(launcher.prepare, [{"site"}, {"site"}, {"sandbox"}]))
    assert modules(launcher) == {"lessons", "builder", "jail"} and launcher.installs == 2


def test_new_pins_keep_the_groups_and_what_the_user_added(launcher):
    launcher.prepare({"site"})
    (launcher.site_packages() / "mine.py").touch()
    launcher.PINS.write_text(PINS.replace("lessons==1", "lessons==2"))
    launcher.prepare(set())
    assert (modules(launcher), version_of_lessons(launcher)) == ({"lessons", "builder", "mine"}, 2)


def test_an_environment_with_no_receipt_is_made_afresh(launcher):
    launcher.prepare({"test"})
    launcher.RECEIPT.unlink()
    launcher.prepare(set())
    assert modules(launcher) == {"lessons"}


def test_a_moved_folder_or_a_lost_interpreter_installs_again(launcher):
    launcher.prepare(set())
    moved = load(launcher.ROOT.rename(launcher.ROOT.with_name("altrove")))
    moved.prepare(set())
    moved.PYTHON.unlink()
    moved.prepare(set())
    assert moved.installs == 2 and version_of_lessons(moved) == 1


def test_a_package_copied_halfway_is_installed_again(launcher, monkeypatch):
    launcher.prepare(set())

    def interrupted(*arguments, original=launcher.uv_install):
        original(*arguments)
        (launcher.site_packages() / "builder.py").unlink()
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(launcher, "uv_install", interrupted)
        assert "è stata interrotta" in failure(launcher, "site")
    assert launcher.is_ready({"base"})
    launcher.prepare({"site"})
    assert modules(launcher) == {"lessons", "builder"}


def test_a_missing_wheel_is_named_and_leaves_the_course_working(launcher):
    launcher.prepare(set())
    (launcher.ROOT / "wheels/builder-1-py3-none-any.whl").unlink()
    write_wheel(launcher.ROOT / "wheels", "builder", tag="cp38-cp38-win32")
    message = failure(launcher, "site")
    assert "builder==1" in message and "una libreria non esiste per Python 3." in message
    assert launcher.is_ready({"base"}) and version_of_lessons(launcher) == 1


def test_an_accent_in_the_path_survives_a_locale_that_is_not_utf_8(launcher, monkeypatch):
    """As on Windows, where UTF-8 mode leaves .pth files and alembic.ini to the locale."""
    launcher.prepare(set())
    installed = Path(nbgrader.__file__).parent
    (launcher.ROOT / "nbgrader").symlink_to(installed, target_is_directory=True)
    monkeypatch.setenv("LC_ALL", "C")
    monkeypatch.setenv("PYTHONUTF8", "1")
    assert version_of_lessons(launcher) == 1
    monkeypatch.setenv("PYTHONPATH", str(installed.parent))
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    command = [launcher.PYTHON, "-m", "nbgrader", "db", "assignment", "list"]
    done = subprocess.run(command, cwd=launcher.ROOT, capture_output=True, encoding="utf-8")
    assert "There are 0 assignments" in done.stdout, done.stderr


@pytest.mark.skipif(os.name == "nt", reason="its limit depends on a setting")
def test_a_path_with_no_room_for_long_names_is_refused(launcher):
    launcher.LONGEST_NAME = 300
    assert "è troppo lungo" in failure(launcher)


@pytest.mark.parametrize(
    ("printed", "cause"),
    [
        ("Failed to download `a==1`\n cause: No space left on\n device (os error 28)", "è pieno"),
        ("Spazio su disco insufficiente. (os error 112)", "è pieno"),
        ("[Errno 30] Read-only file system: '/corso/.venv'", "non posso scrivere"),
        ("[WinError 32] Impossibile accedere al file", "un altro programma"),
        ("/corso/.venv/bin/python: No module named ensurepip", "python3-venv"),
        ("Failed to fetch\n cause: invalid peer certificate: UnknownIssuer", "certificato"),
        ("ProxyError('Cannot connect to proxy.')\nNo matching distribution found", "il proxy non"),
        ("NewConnectionError('…')\nERROR: No matching distribution found", "Controlla la rete"),
        ("ERROR: No matching distribution found for uv==0.14.0", "non esiste per Python"),
        ("something new", "qui sopra"),
    ],
)
def test_the_first_cause_is_named_and_not_its_consequences(printed, cause):
    explanation = load(ROOT).explanation(printed)
    assert explanation.startswith(printed) and cause in explanation.removeprefix(printed)


def test_run_from_inside_a_zip_it_says_to_extract_it(tmp_path):
    shutil.copy(ROOT / "corso.py", tmp_path)
    done = subprocess.run([sys.executable, tmp_path / "corso.py"], capture_output=True)
    assert done.returncode == 1 and b"estrai tutta la cartella" in done.stderr
