"""Other programs change no verdict, no time that is shown, and nothing said after a timeout."""

import os
import re
import shlex
import subprocess
import sys
from contextlib import ExitStack, closing

import pytest

from guess375.judge.run import stopwatch
from guess375.judge.run.attempts import File, LeetCodeFile, Program
from guess375.judge.run.process import Child
from guess375.judge.verdicts import Limits, Verdict
from guess375.judge.why.reruns import rerun
from tests.conftest import FUNCTION, OUR_TOOLS, PYTHON
from tools.mutation.styles import HEAD

pytestmark = [
    pytest.mark.skipif(not os.path.exists("/proc/self/schedstat"), reason="needs Linux's /proc"),
    pytest.mark.timeout(240),
]

# Only the attempt and its rivals are kept to one processor, so other tests have the rest.
# Each of pytest's workers takes another, as one test's rivals would upset the next.
WORKER = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
PINNED = f"""import os, time
cores = sorted(os.sched_getaffinity(0))
os.sched_setaffinity(0, [cores[{WORKER} % len(cores)]])
"""
WORK = f"""{PINNED}\
def work(seconds):
    until = time.thread_time() + seconds
    while time.thread_time() < until: pass
"""
IN_A_THREAD = "one = threading.Thread(target=work, args=[0.3]); one.start(); one.join()"


@pytest.fixture
def rivals():
    """Start programs that spin. Linux may share a processor by session, so each has its own."""
    with ExitStack() as stack:

        def start(how_many):
            command = [sys.executable, "-Sc", f"{PINNED}print(flush=True)\nwhile True: pass"]
            for _ in range(how_many):
                rival = subprocess.Popen(command, stdout=subprocess.PIPE, start_new_session=True)
                stack.enter_context(rival)
                stack.callback(rival.kill)
                rival.stdout.readline()

        yield start


def a_class(statement):
    return f"import threading\n{WORK}{HEAD}        {statement}\n        return 16\n"


@pytest.mark.parametrize(
    ("source", "command"),
    [
        (a_class("work(0.3)"), None),
        (a_class(IN_A_THREAD), None),
        (a_class("pass") + "work(0.3)", None),
        (f"{WORK}input(); work(0.3); print(16)", None),
        (f"{WORK}work(0.3); print(16)", f"{PYTHON} a.py"),
        (f"{WORK}work(0.3); print(16)", f'sh -c "{PYTHON} a.py | cat"'),
    ],
    ids=["a class", "in a thread", "while loading", "a script", "a command", "behind a shell"],
)
def test_waiting_for_a_processor_does_not_count(rivals, guess375, write, clone, source, command):
    """With a quarter of a processor the work takes 1.2 s, and the run would be ended at 5 s."""
    write("a.py", source)
    rivals(3)
    target = ["--command", command] if command else ["a.py"]
    code, out, _ = guess375("judge", *target, "--n", 10, "--time-limit", 1, cwd=clone)
    assert code == 0 and 250 < float(re.search(r"Total: (\S+) ms", out)[1]) < 1000, out


def test_nor_in_make_test(rivals, make, write):
    write("solution.py", a_class("work(0.3)"))
    rivals(3)
    code, out = make("test", *OUR_TOOLS, "CASE=010", "TIMEOUT=1")
    assert code == 0 and 250 < int(re.search(r"AC +(\d+) ms", out)[1]) < 1000, out


def test_memoized_recursion_is_accepted_within_three_times_its_idle_time(rivals, write):
    file = File(write("a.py", PINNED + FUNCTION))
    idle = LeetCodeFile(file, Limits(30))
    allowed = 3 * idle.ask(140).seconds
    idle.close()
    rivals(4)
    busy = LeetCodeFile(file, Limits(30))
    outcome = busy.ask(140, Limits(allowed))
    busy.close()
    assert outcome.failure is None


@pytest.mark.parametrize("statement", ["work(1)", "time.sleep(1)", "work(0.35); time.sleep(0.35)"])
def test_work_and_sleep_count(rivals, guess375, write, statement):
    command = shlex.join([sys.executable, str(write("a.py", f"{WORK}{statement}; print(16)"))])
    rivals(1)
    _, out, _ = guess375("judge", "--command", command, "--n", 10, "--time-limit", 0.5)
    assert "TLE" in out and "It was still running after 0.5 s.\n" in out


def test_an_earlier_wait_buys_no_time(rivals, write):
    source = a_class("work(0.4) if n == 1 else time.sleep(0.9)")
    attempt = LeetCodeFile(File(write("a.py", source)), Limits(30))
    rivals(3)
    outcomes = attempt.ask(1), attempt.ask(2, Limits(0.5))
    attempt.close()
    assert [outcome.failure for outcome in outcomes] == [None, Verdict.TLE]


def test_waits_at_the_same_moment_count_once():
    """Each of four workers waits for the other three."""
    source = f"{WORK}os.fork(); os.fork(); work(0.3)\nwhile True: os.wait()"
    assert Program([sys.executable, "-c", source], Limits(30)).ask(1).seconds > 0.15


def test_workers_that_wait_for_each_other_get_no_more_time():
    """Each has a quarter of the one core that they may use, and waits the rest of the time."""
    source = f"{WORK}os.fork(); os.fork(); work(0.4); time.sleep(0.1)\nwhile True: os.wait()"
    assert Program([sys.executable, "-c", source], Limits(1)).ask(1).failure is Verdict.TLE


@pytest.mark.parametrize(
    ("work", "wait", "seconds"),
    [([3, 3], 9, 3), ([3, 3, 2, 2], 9, 5), ([4, 1], 9, 4), ([1], 2, 6), ([0], 9, 0)],
    ids=["side by side", "more than cores", "one's work", "a sleep", "a wait from before"],
)
def test_the_time_of_eight_seconds_on_two_cores(monkeypatch, work, wait, seconds):
    watch = stopwatch.Stopwatch()
    watch._cores[1] = {0, 1}
    for thread, spent in enumerate(work):
        watch._work[thread], watch._wait[thread] = spent * 10**9, wait * 10**9
    monkeypatch.setattr(watch, "wall_clock", lambda: 8)
    assert watch.seconds() == seconds


def test_threads_that_are_each_pinned_to_a_core_have_them_all():
    """So the least time for their work is one's half second, and not the sum."""
    if len(os.sched_getaffinity(0)) < 2:
        pytest.skip("needs two cores")
    source = """\
import os, threading, time
def work(core):
    os.sched_setaffinity(0, [core])
    while time.thread_time() < 0.5: pass
first, second, *_ = os.sched_getaffinity(0)
threading.Thread(target=work, args=[second]).start()
work(first)
"""
    with closing(Child([sys.executable, "-c", source])) as child:
        assert child.watch(Limits(30), lambda: False) is None
        assert 0.45 < child.stopwatch.work() < 0.75


def test_a_run_ends_after_five_times_its_limit_and_the_report_says_why(rivals, guess375, write):
    command = shlex.join([sys.executable, "-S", str(write("a.py", f"{WORK}work(99)"))])
    rivals(12)
    _, out, _ = guess375("judge", "--command", command, "--time-limit", 0.4)
    assert "TLE" in out and "stopped after 2 s, most of them spent waiting" in out, out
    assert "still running" not in out


@pytest.mark.parametrize(
    ("seconds", "statement"),
    [(1, "work(1.5)"), (0.1, "work(0.7)"), (0.1, IN_A_THREAD.replace("0.3", "0.7"))],
    ids=["to the limit", "a second more", "in a thread"],
)
def test_the_run_after_a_timeout_gets_the_time_that_the_report_says(
    rivals, write, seconds, statement
):
    attempt = LeetCodeFile(File(write("a.py", a_class(statement))), Limits(30))
    rivals(3)
    assert rerun(attempt, 10, seconds).has_ended


def test_where_waits_cannot_be_read_they_count(rivals, monkeypatch):
    def missing(path, *_, **__):
        raise FileNotFoundError(path)

    monkeypatch.setattr(stopwatch, "open", missing, raising=False)
    rivals(3)
    outcome = Program([sys.executable, "-c", f"{WORK}work(0.5)"], Limits(1)).ask(1)
    assert outcome.failure is Verdict.TLE and outcome.seconds >= 1
