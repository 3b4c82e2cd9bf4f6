"""The kit starts whatever the user's settings are, and whatever lies beside solution.py."""

import sys
import zipfile
from importlib.util import find_spec

import pytest

from tests.conftest import OUR_TOOLS, TABLE, changed

pytestmark = pytest.mark.timeout(240)


@pytest.fixture
def one_pin(clone, write):
    """The tools are one empty package, which needs no network."""
    with zipfile.ZipFile(clone / "tool-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("tool.py", "")
        wheel.writestr("tool-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: tool\nVersion: 1")
        wheel.writestr("tool-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        wheel.writestr("tool-1.dist-info/RECORD", "")
    write("tools/requirements.txt", "--no-index\n./tool-1-py3-none-any.whl")


@pytest.mark.parametrize(
    "environment",
    [
        {"PIP_USER": "true", "PYTHONSAFEPATH": "1"},
        {"PIP_TARGET": "elsewhere", "PIP_PREFIX": "elsewhere", "PIP_ROOT": "elsewhere"},
    ],
    ids=" ".join,
)
def test_the_tools_go_into_their_environment(make, clone, one_pin, environment):
    code, out = make("tools", **environment)
    assert code == 0 and list(clone.glob(".venv/lib/*/site-packages/tool.py")), out
    assert not (clone / "elsewhere").exists()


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
        code, out = make(*arguments)
        assert code == 0 and ".py ran" not in out, out
    write("solution.py", changed(right, "max", "min"))
    assert "To see why: make judge" in make("test", *OUR_TOOLS, "CASE=003")[1]
    assert "the first wrong range is 1..3" in make("judge", "TIMEOUT=30")[1]


def test_the_command_beside_practice_files(guess375, write, clone):
    practise(write, ["bisect", "heapq", "math", "random", "string", "array", "copy", "re", "json"])
    write("attempt.py", changed(TABLE, "max", "min"))
    code, out, err = guess375("judge", "attempt.py", "--time-limit", "30", cwd=clone)
    assert (code, err) == (1, "") and "the first wrong range is 1..3" in out
