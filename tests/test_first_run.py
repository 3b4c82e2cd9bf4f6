"""The kit starts whatever the user's settings are, and whatever lies beside solution.py."""

import shutil
import subprocess
import sys
from importlib.util import find_spec
from itertools import product

import pytest

from guess375 import KIT
from tests.conftest import OUR_TOOLS, TABLE, changed, make_wheel
from tools.environment import own_folder

pytestmark = pytest.mark.timeout(240)


@pytest.fixture
def one_pin(clone, write):
    """The tools are one tiny package that depends on another. They need no network."""
    make_wheel(clone, "tool", {"tool.py": "import part"}, needs="Requires-Dist: part")
    make_wheel(clone, "part", {"part.py": ""})
    write("tools/requirements.txt", "--no-index\n--find-links ..\ntool==1")


@pytest.fixture(scope="module")
def one_environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    return folder


@pytest.fixture
def only_pip(clone, one_pin, one_environment):
    """The kit's folder is made already, which takes seconds, and the tools are still to come."""
    shutil.copytree(one_environment, clone / own_folder().relative_to(KIT), symlinks=True)


def installed(folder):
    return sorted(path.stem for path in folder.glob("**/site-packages/*.py"))


@pytest.mark.parametrize(
    "environment",
    [
        {"PIP_USER": "true", "PYTHONSAFEPATH": "1"},
        {"PIP_TARGET": "elsewhere", "PIP_PREFIX": "elsewhere", "PIP_ROOT": "elsewhere"},
    ],
    ids=" ".join,
)
def test_the_tools_go_into_their_environment(make, clone, only_pip, environment):
    code, out = make("tools", **environment)
    assert code == 0 and installed(clone / ".guess375-tools") == ["part", "tool"], out
    assert not (clone / "elsewhere").exists()


@pytest.mark.parametrize("way", ["pip.conf", "variables"])
def test_nor_into_another_python_or_without_what_they_need(make, write, clone, only_pip, way):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", clone / "other"], check=True)
    other = str(clone / "other/bin/python")
    config = f"[global]\npython = {other}\n[install]\ntarget = elsewhere\nno-dependencies = yes"
    environment = {"PIP_CONFIG_FILE": str(write("pip.conf", config))}
    if way == "variables":
        environment = {"PIP_PYTHON": other, "PIP_NO_DEPS": "1"}
    code, out = make("tools", **environment)
    assert code == 0 and installed(clone / ".guess375-tools") == ["part", "tool"], out
    assert not installed(clone / "other") and not (clone / "elsewhere").exists()


def test_tools_that_have_gone_are_installed_again_or_one_line_says_why_not(
    make, write, clone, only_pip
):
    assert make("tools")[0] == 0 and make("tools") == (0, "")
    (part,) = clone.glob(".guess375-tools/*/lib/*/site-packages/part.py")
    part.unlink()
    assert make("tools")[1].startswith("Installing") and part.exists()
    part.unlink()
    config = write("pip.conf", "[install]\nprefix = elsewhere")
    code, out = make("test", PIP_CONFIG_FILE=str(config))
    assert code != 0 and "do not import" in out.splitlines()[-2] and "Traceback" not in out


def test_another_package_with_one_of_the_kits_names(make, write, clone):
    for name in ("guess375", "tools", "main"):
        write(f"theirs/{name}/__init__.py", "raise SystemExit('theirs')")
    code, out = make("test", *OUR_TOOLS, "CASE=010", PYTHONPATH=str(clone / "theirs"))
    assert code == 0, out


@pytest.mark.parametrize("target", ["test", "judge", "cases"])
def test_a_safe_path(make, target):
    picks = [] if target == "cases" else ["CASE=010"]
    code, out = make(target, *OUR_TOOLS, *picks, PYTHONSAFEPATH="1")
    assert code == 0, out


def practise(write, names):
    for name in names:
        write(f"{name}.py", f"print('my {name}.py ran')\nraise SystemExit(9)")


def test_a_practice_file_for_every_name_that_the_tools_import(make, python, write, clone, one_pin):
    names = [name for name in sys.stdlib_module_names if name[0] != "_" and find_spec(name)]
    practise(write, [*names, "pytest", "py", "mypy", "pip", "conftest", "tools"])
    right = changed(TABLE, "= inf", "= 999 + bisect_left([], 0)")
    write("solution.py", right)
    assert python("main.py", stdin="10", cwd=clone) == (0, "16\n", "")
    for arguments in (["tools"], ["cases"], ["test", *OUR_TOOLS, "CASE=example"]):
        code, out = make(*arguments, PIP_USER="true", PIP_TARGET="elsewhere")
        assert code == 0 and ".py ran" not in out, out
    write("solution.py", changed(right, "max", "min"))
    assert "To see why: make judge" in make("test", *OUR_TOOLS, "CASE=003")[1]
    assert "the first wrong range is 1..3" in make("judge", "TIMEOUT=30")[1]


def test_practice_files_on_the_pythonpath(make, write, one_pin):
    practise(write, ["queue", "bisect", "heapq"])
    targets = (["tools"], ["test", *OUR_TOOLS, "CASE=010"], ["judge"])
    for path, arguments in product([":/elsewhere", "."], targets):
        code, out = make(*arguments, PYTHONPATH=path)
        assert code == 0 and ".py ran" not in out, out


def test_the_command_beside_practice_files(guess375, write, clone):
    practise(write, ["bisect", "heapq", "math", "random", "string", "array", "copy", "re", "json"])
    write("attempt.py", changed(TABLE, "max", "min"))
    code, out, err = guess375("judge", "attempt.py", "--time-limit", "30", cwd=clone)
    assert (code, err) == (1, "") and "the first wrong range is 1..3" in out
