"""Ctrl-Z and SIGSTOP change no verdict, no time that is shown, and nothing said after a timeout."""

import os
import re
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest

from guess375.judge.run import descendants
from guess375.judge.run.attempts import Program
from guess375.judge.run.stopwatch import Stopwatch
from guess375.judge.verdicts import Limits
from tests.conftest import OUR_TOOLS, PYTHON, changed
from tools.mutation.styles import HEAD

if not descendants.SUPPORTED:
    pytest.skip("needs Linux's /proc", allow_module_level=True)
pytestmark = pytest.mark.timeout(240)

# `note()` tells the test that the moment has come, and which processes must stop.
PRELUDE = """\
import os, subprocess, time
def note(*more):
    with open("pids", "a") as pids:
        print(os.getpid(), *more, file=pids)
def work(seconds):
    until = time.process_time() + seconds
    while time.process_time() < until: pass
def daemon():
    return subprocess.Popen(["sleep", "100"], stdout=subprocess.DEVNULL, start_new_session=True).pid
"""
CLASS = f"{PRELUDE}{HEAD}        {{}}\n        return 16\n".format
SCRIPT = f"{PRELUDE}input()\n{{}}\nprint(16)\n".format
OPTIONS = ["--n", "10", "--time-limit", "1"]
JUDGE = [sys.executable, "-m", "guess375", "judge", *OPTIONS]
MAKE_TEST = ["make", f"PYTHON={PYTHON}", "test", *OUR_TOOLS, "CASE=010", "TIMEOUT=1"]
# As a shell starts a job: in a group of its own, but in our session, or Ctrl-Z would do nothing.
AS_A_JOB = """\
import os, signal, sys
os.setpgid(0, 0)
signal.signal(signal.SIGTSTP, signal.SIG_DFL)
os.execvp(sys.argv[1], sys.argv[1:])
"""


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.002)


def state(pid):
    return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0]


class Job(subprocess.Popen):
    def noted(self, count=1):
        """The processes of that note, once it is there."""
        wait_until(lambda: self.pids.read_text().count("\n") >= count)
        return self.pids.read_text().splitlines()[count - 1].split()

    def send(self, number):
        with suppress(ProcessLookupError):
            os.killpg(self.pid, number)

    def suspend(self, seconds, number=signal.SIGTSTP, stops=()):
        self.send(number)
        wait_until(lambda: all(state(pid) == "T" for pid in (self.pid, *stops)))
        time.sleep(seconds)
        self.send(signal.SIGCONT)

    def output(self):
        return self.communicate(timeout=90)[0]


@pytest.fixture
def start(clone, write):
    with ExitStack() as stack:

        def run(source, *command):
            write("solution.py", source)
            pids = write("pids", "")
            job = Job(
                [sys.executable, "-c", AS_A_JOB, *command],
                cwd=clone,
                env={"PATH": os.environ["PATH"]},
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
            )
            job.pids = pids
            stack.enter_context(job)
            stack.callback(job.send, signal.SIGCONT)
            stack.callback(job.send, signal.SIGTERM)
            return job

        yield run


def milliseconds(out):
    return float(re.search(r"([\d.]+) ms", out)[1])


BEHIND_A_SHELL = ["--command", f'sh -c "{PYTHON} solution.py | cat"']
KINDS = {
    "a class": (CLASS, [*JUDGE, "solution.py"]),
    "a script": (SCRIPT, [*JUDGE, "solution.py"]),
    "a command": (SCRIPT, [*JUDGE, *BEHIND_A_SHELL]),
    "make test": (CLASS, MAKE_TEST),
}


@pytest.mark.parametrize("name", KINDS)
def test_ctrl_z_stops_all_that_the_attempt_started_and_does_not_count(start, name):
    kind, command = KINDS[name]
    job = start(kind("note(daemon()); work(0.4)"), *command)
    job.suspend(1.2, stops=job.noted(2 if name == "a script" else 1))  # its first run is a probe
    out = job.output()
    assert job.returncode == 0 and 400 <= milliseconds(out) + 10 < 1000, out


def test_an_attempt_that_is_too_slow_still_gets_tle(start):
    job = start(CLASS("note(); work(1.5)"), *JUDGE, "solution.py")
    job.suspend(1.2, stops=job.noted())
    assert "TLE" in job.output()


@pytest.mark.parametrize("kind", [CLASS, SCRIPT], ids=["a class", "a command"])
@pytest.mark.parametrize(("seconds", "verdict"), [(0.4, "AC"), (1.2, "TLE")])
def test_after_sigstop_the_time_is_the_attempts_own(start, kind, seconds, verdict):
    target = ["solution.py"] if kind is CLASS else ["--command", f"{PYTHON} solution.py"]
    job = start(kind(f"note(); work({seconds}); note()"), *JUDGE, *target)
    job.noted()
    job.send(signal.SIGSTOP)
    job.noted(2)
    job.suspend(1, signal.SIGSTOP)
    out = job.output()
    assert f"\n{verdict} (" in out and (verdict == "TLE" or 390 <= milliseconds(out) < 1000), out


@pytest.mark.parametrize("number", [signal.SIGTSTP, signal.SIGSTOP])
def test_the_backstop_does_not_run_down(start, clone, write, number):
    cases = (clone / "tools/make_test/test_cases.py").read_text()
    write("tools/make_test/test_cases.py", changed(cases, "min(latest, 10**8)", "4"))
    job = start(CLASS("note(); work(0.3)"), *MAKE_TEST)
    job.noted()
    job.suspend(4.5, number)
    assert "AC (accepted)" in (out := job.output()), out


@pytest.mark.parametrize("name", ["a class", "make test"])
def test_killing_the_stopped_job_leaves_no_process(start, name):
    job = start(CLASS("note(daemon()); work(99)"), *KINDS[name][1])
    pids = job.noted()
    job.send(signal.SIGTSTP)
    wait_until(lambda: all(state(pid) == "T" for pid in (job.pid, *pids)))
    job.send(signal.SIGTERM)
    job.send(signal.SIGCONT)
    assert "Traceback" not in job.output() and job.returncode
    assert not [pid for pid in pids if os.path.exists(f"/proc/{pid}")]


def test_the_job_stops_at_any_moment_among_quick_runs(start):
    """A child that stopped before its exec would keep the judge from stopping."""
    job = start("", *JUDGE[:4], "--command", "echo 0", "--n", "1..100000", "--keep-going")
    job.stdout.readline()
    for press in range(150):
        time.sleep(0.002 + press % 7 / 1000)
        job.suspend(0)
    assert job.poll() is None


def signalled(monkeypatch, members):
    """The pids that `send` signals. members(pids) says which exist once those have been."""
    pids = []
    started = descendants.Descendants()
    with monkeypatch.context() as patch:
        patch.setattr(started, "members", lambda: members(pids))
        patch.setattr(os, "kill", lambda pid, _number: pids.append(pid))
        started.send("SIGSTOP")
    return pids


def test_the_group_of_a_child_that_has_ended_gets_no_signal(monkeypatch):
    """Its number may be another program's by then."""
    monkeypatch.setattr(descendants, "GROUPS", groups := set())
    monkeypatch.setattr("guess375.judge.run.process.GROUPS", groups)
    assert Program(["echo", "16"], Limits(30)).ask(10).answer == "16"
    assert signalled(monkeypatch, lambda _: []) == []


def test_a_process_that_starts_while_the_others_are_stopped_is_stopped_too(monkeypatch):
    def each_forks_just_in_time(stopped):
        return [101, 102, 103][: len(stopped) + 1]

    monkeypatch.setattr(descendants, "GROUPS", set())
    assert signalled(monkeypatch, each_forks_just_in_time) == [101, 102, 103]


def test_the_clock_does_not_go_back_if_we_resume_while_it_is_read(monkeypatch):
    watch = Stopwatch()
    before = watch.wall_clock()
    monkeypatch.setattr(Stopwatch, "resumed_at", time.monotonic() + 60)
    assert watch.wall_clock() == before


def test_a_sleeper_is_not_told_that_it_ended(start):
    job = start(CLASS("note(); time.sleep(3.5)"), *JUDGE, "solution.py")
    job.suspend(3.5, stops=job.noted(3))  # after the case and an observed run comes the rerun
    out = job.output()
    assert "Run again to the limit, it was on line 12" in out and "it ended" not in out, out


def test_nor_that_its_state_leaks(start):
    source = CLASS("if n < 10: return 14\n        note(); time.sleep(4)")
    job = start(source, *JUDGE[:4], "solution.py", "--n", "9..10", "--time-limit", "3")
    job.suspend(4, stops=job.noted(2))  # when it is asked alone
    assert "TLE" in (out := job.output()) and "leaking" not in out, out


def test_without_proc_the_attempts_group_is_stopped(start):
    judge = "from guess375.judge.run import descendants as d; d._children = lambda pid: []\n"
    judge += "from guess375.__main__ import start; exit(start())"
    job = start(CLASS("note(); work(0.4)"), sys.executable, "-c", judge, *JUDGE[3:], "solution.py")
    job.suspend(1.2, stops=job.noted())
    assert "AC (accepted)" in job.output()


def test_the_judge_runs_where_there_are_no_such_signals(python):
    program = """\
import signal, sys
from guess375.__main__ import start
from guess375.judge.run import stopping
del signal.SIGTSTP, signal.SIGCONT, signal.SIGSTOP, signal.pthread_sigmask
stopping.sys = type("sys", (), {"platform": "win32"})
sys.exit(start())
"""
    assert python("-c", program, "judge", "solution.py", *OPTIONS)[::2] == (0, "")
