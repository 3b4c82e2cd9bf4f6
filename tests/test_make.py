"""The Makefile's targets, in a copy of the kit with a user's own solution.py."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time

import pytest

from guess375.judge.header import import_line

pytestmark = pytest.mark.skipif(os.name == "nt" or not shutil.which("make"), reason="needs make")

HEAD = "class Solution:\n    def getMoneyAmount(self, n: int) -> int:\n"
UNTYPED_HELPER = f"""{HEAD}\
        memo = {{}}
        def f(lo, hi):
            if lo < hi and (lo, hi) not in memo:
                memo[lo, hi] = min(k + max(f(lo, k - 1), f(k + 1, hi)) for k in range(lo, hi))
            return memo.get((lo, hi), 0)
        print("a stray print")
        return f(1, n)
"""
HANG = f"""import os, time\n{HEAD}\
        print(os.getpid(), file=open("pids", "a"), flush=True)
        time.sleep(100)
        return 0
"""
OUR_TOOLS = ("-o", "tools", f"TOOLS={sys.executable}")  # in place of a new environment


@pytest.fixture
def make_test(make, write):
    def run(source, *settings):
        write("solution.py", source)
        return make("test", *OUR_TOOLS, *settings)

    return run


def verdicts(out):
    return re.findall(r"^(\d+)\w* +([A-Z]+) +\d+ ms$", out, re.M)


def test_anyones_right_solution_passes(make_test):
    code, out = make_test(UNTYPED_HELPER, "CASE=example")
    assert code == 0 and verdicts(out) == [("001", "AC"), ("002", "AC"), ("010", "AC")]
    assert out.splitlines()[3:] == ["Passed 3 of 3 cases. The type check passed."]


def test_wrong_answers_stop_the_run_and_types_are_still_checked(make_test):
    code, out = make_test(f"{HEAD}        return n - 1")
    assert code != 0 and [verdict for _, verdict in verdicts(out)] == ["AC"] * 3 + ["WA"] * 3
    assert "  input     4\n  expected  4\n  actual    3\n" in out and "Stopped after 3" in out
    assert re.search(r"Passed 3 of \d+ cases. The type check passed.\n.*make judge", out)


def test_a_type_error_in_an_untyped_helper_fails_alone(make_test):
    helper = "from math import inf\ndef spare():\n    row = [0]\n    row[0] = inf\n"
    code, out = make_test(helper + UNTYPED_HELPER, "CASE=010")
    assert code != 0 and "solution.py:4: error" in out and "inf is a float" in out
    assert "Passed 1 of 1 cases. The type check failed." in out and "make judge" not in out


def test_leetcodes_names_get_their_imports_once(make_test):
    _, out = make_test(f"{HEAD}        row: List[int] = [cache, inf, typo]\n        return 0")
    for line in ("from functools import cache", "from math import inf", "from typing import List"):
        assert out.count(f"  {line}\n") == 1
    assert out.count("NameError") == 1 and "import typo" not in out and 'main.py", line' not in out


@pytest.mark.parametrize(
    ("name", "line"),
    [("Counter", "from collections import Counter"), ("bisect", "import bisect"), ("dp", None)],
)
def test_import_lines(name, line):
    assert import_line(name) == line


def assert_none_left(pids):
    for pid in map(int, pids.read_text().split()):
        with pytest.raises(ProcessLookupError):
            os.kill(pid, 0)


def test_a_hang_is_tle_and_leaves_no_process(make_test, clone):
    code, out = make_test(HANG, "CASE=010", "TIMEOUT=1.5")
    assert code != 0 and verdicts(out) == [("010", "TLE")] and "after 1.5 s" in out
    assert_none_left(clone / "pids")


def test_timeout_reaches_pytest_timeout(python):
    probe = "from tests.test_cases import test_case as t; print(*(m.args for m in t.pytestmark))"
    assert "(110.0,)" in python("-c", probe, TIMEOUT="100", CASE="")[1]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_interrupting_the_run(write, clone, number):
    write("solution.py", HANG)
    pids, command = write("pids", ""), [sys.executable, "-m", "tests.judge_run"]
    with subprocess.Popen(command, cwd=clone, env={}, stderr=subprocess.PIPE) as process:
        while not pids.read_text() and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(number)
        assert (process.wait(), process.stderr.read()) == (130, b"")
    assert_none_left(pids)


@pytest.mark.parametrize(
    ("setting", "said"), [("CASE=nope", "contains 'nope'"), ("TIMEOUT=0", "TIMEOUT: got '0'")]
)
def test_bad_settings(make, setting, said):
    code, out = make("test", *OUR_TOOLS, setting)
    assert code != 0 and said in out.splitlines()[0] and not verdicts(out)


def test_make_judge(make, write, clone):
    assert "Running solution.py as LeetCode does\nAC" in make("judge")[1]
    assert "on 200 of 200" in make("judge", "ARGS=--all")[1]
    assert "cannot run ./missing" in make("judge", "ARGS=--command ./missing")[1]
    write("home/my attempt.py", f"{HEAD}        return 0")
    assert "WA" in make("judge", "FILE=~/my attempt.py", HOME=str(clone / "home"))[1]


def test_make_cases(make, write, clone):
    write("solution.py", "not Python")
    write("cases/mine.in", "100 40000")
    assert make("cases")[0] == 0 and (clone / "cases/mine.out").read_text() == "400\n463566\n"
    write("cases/mine.in", "1000001")
    code, out = make("cases")
    assert code != 0 and "mine.in: line 1: got '1000001'" in out
