"""The environment for the test tools: which ones the kit uses, and which it leaves alone."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.conftest import old_python
from tools.environment import interpreter

pytestmark = pytest.mark.timeout(240)


@pytest.fixture(autouse=True)
def no_pins(clone, write):
    write("tools/requirements.txt", "")


def venv(folder, *options):
    subprocess.run([sys.executable, "-m", "venv", folder, *options], check=True)


def hand_to_another_python(folder):
    python = folder / "bin/python"
    python.unlink()
    python.write_text("#!/bin/sh\necho 3.9.6 /elsewhere")
    python.chmod(0o755)


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def assert_refused(make, folder, said, *settings, **environment):
    before = contents(folder)
    code, out = make("test", *settings, **environment)
    ours, makes = out.splitlines()
    assert code != 0 and said in ours and "VENV=" in ours and makes.startswith("make: ***")
    assert str(folder) in ours and contents(folder) == before


@pytest.mark.parametrize("version", ["2.7", "3.9"])
@pytest.mark.parametrize("target", ["test", "judge", "cases"])
def test_an_old_python_is_refused_before_anything_is_made(make, clone, version, target):
    code, out = make(target, f"PYTHON={old_python(version)}")
    assert code != 0 and f"needs Python 3.10 or later, and this is {version}" in out.splitlines()[0]
    assert not (clone / ".guess375-tools").exists()


def test_a_named_folder_gets_the_tools_even_after_a_failed_install(make, write, clone):
    def tools():
        return make("tools", "VENV=~/my tools", HOME=str(clone / "home"))

    folder = clone / "home/my tools"
    folder.mkdir(parents=True)
    write("tools/requirements.txt", "--no-such-option")
    _, out = tools()
    assert "no such option" in out and f"could not install the test tools in {folder}" in out
    write("tools/requirements.txt", "")
    assert tools()[1].startswith("Installing") and tools() == (0, "")
    assert "No module named ruff" in make("lint", f"VENV={folder}")[1]
    assert not (clone / "~").exists() and not (clone / ".guess375-tools").exists()


def test_a_users_venv_is_never_touched_and_each_python_has_its_own_folder(make, write, clone):
    others = Path.home().glob(".pyenv/versions/3.1[0-9]*/bin/python")
    other = next((one for one in others if one.resolve() != Path(sys.executable).resolve()), None)
    pythons = [sys.executable, other] if other else [sys.executable]
    venv(clone / ".venv", "--without-pip")
    before = contents(clone / ".venv")
    for python in pythons:
        assert make("tools", f"PYTHON={python}")[0] == 0
    assert contents(clone / ".venv") == before and make("tools") == (0, "")
    folders = list(clone.glob(".guess375-tools/*"))
    assert len(folders) == len(pythons)
    for folder in folders:
        interpreter(folder).unlink()
    ours = Path(make("tools")[1].removeprefix("make tools: ").partition(" has no working")[0])
    assert_refused(make, ours, "has no working Python")


def test_a_users_own_environment_gets_the_tools_and_loses_nothing(make, write, clone):
    folder = clone / ".venv"
    venv(folder, "--without-pip")
    write(folder / "installed", "mine")
    before = contents(folder)
    code, out = make("tools", "VENV=.venv")
    assert code == 0 and before.items() < contents(folder).items(), out


def test_half_of_pip_is_made_whole(make, clone):
    venv(clone / ".venv", "--without-pip")
    (packages,) = clone.glob(".venv/lib/*/site-packages")
    (packages / "pip").mkdir()
    (packages / "pip/__init__.py").touch()
    code, out = make("tools", "VENV=.venv")
    assert code == 0, out


def test_other_folders_are_left_alone(make, write, clone):
    folder = clone / "another project"
    write(folder / "notes.txt", "mine")
    assert_refused(make, folder, "not a virtual environment", VENV=str(folder))
    venv(folder, "--without-pip")
    hand_to_another_python(folder)
    assert_refused(make, folder, "another Python", VENV=str(folder))
    shutil.rmtree(folder / "bin")
    assert_refused(make, folder, "no working Python", VENV=str(folder))
    assert_refused(make, clone / "a:b", "has a ':'", VENV="a:b")


@pytest.mark.parametrize("name", ["bin", "Scripts"])
def test_the_interpreter_is_in_whichever_folder_exists(tmp_path, name):
    (tmp_path / name).mkdir()
    assert interpreter(tmp_path) == tmp_path / name / "python"
