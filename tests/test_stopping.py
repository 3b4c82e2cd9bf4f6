"""A run can be stopped at any moment, and as often as the user likes, and leaves nothing behind."""

import os
import re
import signal
import subprocess
import sys
import time
from contextlib import suppress

import pytest

from guess375.judge.run import descendants
from tests.conftest import OUR_TOOLS, PYTHON, make_wheel
from tools.mutation.styles import HEAD

pytestmark = [
    pytest.mark.skipif(not descendants.SUPPORTED, reason="needs Linux's /proc"),
    pytest.mark.timeout(240),
]

SPINS = f"""import os, subprocess\n{HEAD}\
        daemon = subprocess.Popen(["sleep", "100"], start_new_session=True)
        print(os.getpid(), daemon.pid, file=open("pids", "a"), flush=True)
        while True: pass
"""
MAKE = ["make", f"PYTHON={PYTHON}"]
COMMANDS = {
    "judge": [sys.executable, "-m", "guess375", "judge", "solution.py", "--time-limit", "99"],
    "make judge": [*MAKE, "judge", "FILE=solution.py"],
    "make test": [*MAKE, "test", *OUR_TOOLS],
    "behind make test": [sys.executable, "-m", "tools.make_test"],
    "pytest": [sys.executable, "-m", "pytest"],
}


@pytest.fixture
def stopped(clone):
    """Start a command in a group of its own, and stop it when the moment has come."""

    def run(command, has_come, stop):
        (scratch := clone / "scratch").mkdir(exist_ok=True)
        with subprocess.Popen(
            command,
            cwd=clone,
            env={"PATH": os.environ["PATH"], "TMPDIR": str(scratch), "TIMEOUT": "99"},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        ) as process:
            while not has_come():
                assert process.poll() is None, process.communicate()
                time.sleep(0.001)
            stop(process)
            out, err = process.communicate(timeout=30)  # until all that share them have ended
        assert process.returncode and "Traceback" not in out and not any(scratch.iterdir()), out
        assert re.sub(r"make: \*\*\* .*\n", "", err) == ""  # but for make's own last word
        return process.returncode

    return run


@pytest.fixture
def stopped_while_it_spins(stopped, write):
    def run(name, stop):
        write("solution.py", SPINS)
        pids = write("pids", "")
        code = stopped(COMMANDS[name], pids.read_text, stop)
        assert not [pid for pid in pids.read_text().split() if os.path.exists(f"/proc/{pid}")]
        return code

    return run


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("name", COMMANDS)
def test_further_signals_do_not_cut_the_clean_up_short(stopped_while_it_spins, name, number):
    def again_and_again(process):
        with suppress(ProcessLookupError):
            while process.poll() is None:
                os.killpg(process.pid, number)
                time.sleep(0.0002)

    stopped_while_it_spins(name, again_and_again)


@pytest.mark.parametrize("name", ["make test", "make judge"])
def test_a_signal_to_make_alone(stopped_while_it_spins, name):
    stopped_while_it_spins(name, subprocess.Popen.terminate)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_the_exit_code_behind_make_test_names_the_signal(stopped_while_it_spins, number):
    code = stopped_while_it_spins("behind make test", lambda one: one.send_signal(number))
    assert code == 128 + number


def test_a_process_that_nothing_closed_is_ended(python):
    """As when the signal comes while a child is being started or closed."""
    program = """\
import signal
from subprocess import DEVNULL, Popen
from guess375.judge.run.stopping import stoppable
with stoppable():
    print(Popen(["sleep", "9"], stdout=DEVNULL, stderr=DEVNULL).pid)
    signal.raise_signal(signal.SIGTERM)
"""
    code, pid, _ = python("-c", program)
    assert code == 128 + signal.SIGTERM and not os.path.exists(f"/proc/{int(pid)}")


@pytest.mark.parametrize(
    ("begun", "done"),
    [("pyvenv.cfg", "bin/pip"), ("pip/_internal", "bin/pip"), ("tool/0.txt", "tool/last.py")],
    ids=["making the folder", "adding pip", "installing the tools"],
)
def test_ctrl_c_during_the_first_run(stopped, make, write, clone, begun, done):
    def is_there(path):
        return any(clone.glob(f".guess375-tools/*/{path}")) or any(
            clone.glob(f".guess375-tools/*/lib/*/site-packages/{path}")
        )

    many = {f"tool/{number}.txt": "" for number in range(5000)}  # so that unpacking takes a while
    files = {"tool/__init__.py": "import tool.last", **many, "tool/last.py": ""}
    make_wheel(clone, "tool", files)
    write("tools/requirements.txt", "--no-index\n--find-links ..\ntool==1")
    stopped([*MAKE, "test"], lambda: is_there(begun), lambda one: os.killpg(one.pid, signal.SIGINT))
    assert not is_there(done)
    code, out = make("tools")
    assert code == 0 and is_there("tool/last.py") and make("tools") == (0, ""), out
