"""The environment for the test tools: which ones the kit uses, rebuilds and leaves alone."""

import shutil
import subprocess
import sys

import pytest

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


def assert_refused(make, folder, said, *settings, **environment):
    before = sorted(folder.rglob("*"))
    code, out = make("test", *settings, **environment)
    ours, makes = out.splitlines()
    assert code != 0 and said in ours and "VENV=" in ours and makes.startswith("make: ***")
    assert sorted(folder.rglob("*")) == before


def test_an_old_python_is_refused_before_anything_is_made(make, clone, old_python):
    code, out = make("test", f"PYTHON={old_python}")
    assert code != 0 and "needs Python 3.10" in out.splitlines()[0]
    assert not (clone / ".venv").exists()


def test_our_own_is_rebuilt_unless_it_holds_someones_files(make, write, clone):
    def tools():
        code, out = make("tools", *settings, HOME=str(clone / "home"))
        assert code == 0 and subprocess.run([interpreter(folder), "-m", "pip"]).returncode == 0
        return [line.split()[0] for line in out.splitlines()]

    folder, settings = clone / "home/my tools", ["VENV=~/my tools"]
    write("tools/requirements.txt", "--no-such-option")
    assert make("tools", *settings, HOME=str(clone / "home"))[0] != 0
    write("tools/requirements.txt", "")
    assert tools() == ["Installing"] and tools() == [] and not (clone / "~").exists()
    assert "No module named ruff" in make("lint", f"VENV={folder}")[1]
    interpreter(folder).unlink()
    assert tools() == ["Deleting", "Installing"]
    hand_to_another_python(folder)
    assert tools() == ["Deleting", "Installing"]
    hand_to_another_python(folder)
    write(folder / "clone/solution.py", "mine")
    assert_refused(make, folder, "another Python", f"VENV={folder}")


def test_installing_into_a_users_own_does_not_make_it_ours(make, clone):
    folder = clone / ".venv"
    venv(folder, "--system-site-packages")
    config = (folder / "pyvenv.cfg").read_text()
    assert make("tools")[0] == 0 and (folder / "pyvenv.cfg").read_text() == config
    hand_to_another_python(folder)
    assert_refused(make, folder, "another Python")


def test_other_peoples_folders_are_left_alone(make, write, clone):
    folder = clone / "another project"
    write(folder / "notes.txt", "mine")
    assert_refused(make, folder, "not a virtual environment", VENV=str(folder))
    venv(folder, "--without-pip")
    assert_refused(make, folder, "no pip", VENV=str(folder))
    shutil.rmtree(folder / "bin")
    assert_refused(make, folder, "no working Python", VENV=str(folder))


@pytest.mark.parametrize("name", ["bin", "Scripts"])
def test_the_interpreter_is_in_whichever_folder_exists(tmp_path, name):
    (tmp_path / name).mkdir()
    assert interpreter(tmp_path) == tmp_path / name / "python"
