"""A run can be stopped at any moment, and as often as the user likes, and leaves nothing behind."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import pytest

from guess375.judge.run import descendants
from tests.conftest import OUR_TOOLS, PYTHON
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
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
        ) as process:
            while not has_come():
                assert process.poll() is None, process.stdout.read()
                time.sleep(0.001)
            stop(process)
            out, _ = process.communicate(timeout=30)  # until all that share its stdout have ended
        assert process.returncode and "Traceback" not in out and not any(scratch.iterdir()), out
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
@pytest.mark.parametrize("name", ["judge", "behind make test"])
def test_the_exit_code_names_the_signal(stopped_while_it_spins, name, number):
    assert stopped_while_it_spins(name, lambda one: one.send_signal(number)) == 128 + number


@pytest.mark.parametrize("moment", ["*", "lib/*/site-packages/pip/_internal"])
def test_ctrl_c_during_the_first_run(stopped, make, write, clone, moment):
    write("tools/requirements.txt", "")
    stopped(
        [*MAKE, "test"],
        lambda: any(clone.glob(f".guess375-tools/*/{moment}")),
        lambda process: os.killpg(process.pid, signal.SIGINT),
    )
    code, out = make("tools")
    assert code == 0 and make("tools") == (0, ""), out
