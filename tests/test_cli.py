"""The command line: wrong calls, and finding the kit's own files."""

import pytest

from guess375 import KIT, __version__


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["10"], "stdin"),
        (["solve"], "invalid choice"),
        (["judge"], "required"),
        (["judge", "solution.py", "--command", "x"], "not allowed"),
        (["judge", "missing.py"], "missing.py: no such file"),
        (["judge", "Makefile"], "use --command"),
        (["judge", "--command", "./missing"], "cannot run ./missing"),
        (["judge", "--command", " "], "empty"),
        (["judge", "--command", "'a"], "quotation"),
        (["judge", "--command", "a && b"], "no shell"),
        (["judge", "solution.py", "--cases", "missing"], "missing: no such folder"),
        (["judge", "solution.py", "--cases", ""], "--cases: the name is empty"),
        (["judge", "solution.py", "--cases", "docs"], "docs: no cases"),
        (["judge", "solution.py", "--time-limit", "nan"], "--time-limit"),
        (["judge", "solution.py", "--memory-limit", "0"], "--memory-limit"),
        (["judge", "solution.py", "--n", "0"], "--n: got '0'"),
        (["judge", "solution.py", "--n", "9..3"], "--n: 9..3 is empty"),
        (["judge", "solution.py", "--n", "1.."], "--n: got '1..', expected both ends"),
        (["judge", "solution.py", "--n", "1..1000001"], "to 1000000"),
        (["judge", "solution.py", "--n", "1", "--all"], "cannot go with"),
        (["judge", "solution.py", "--only", "nope"], "no case's name contains 'nope'\n"),
        (["judge", "solution.py", "--only", "152"], 'make judge ARGS="--n 152"'),
        (["judge", "my own.py", "--only", "152"], "make judge FILE='my own.py' ARGS="),
        (["judge", "--command", "./a.out", "--only", "152"], "give the judge --n 152\n"),
        (["judge", "solution.py", "--only", "1000001"], "contains '1000001'\n"),
        (["judge", "solution.py", "--only", "010", "--n", "1"], "cannot go with"),
        (["table", "0"], "N: got '0'"),
        (["table", "1000001"], "from 1 to 1000000"),
        (["explain", "-3"], "from 1 to 1000"),
        (["explain", "1001"], "from 1 to 1000"),
        (["explain", "20..9"], "20..9 is empty, as the lower end must come first"),
        (["explain", ".."], "expected both ends"),
        (["explain", "0..9"], "got '0', expected a whole number from 1 to 1000"),
        (["explain", "9..1001"], "got '1001', expected a whole number from 1 to 1000"),
        (["play", "\x1b[2J"], "got '\\x1b[2J'"),
        (["play", "10", "--secret", "11"], "--secret: got '11'"),
    ],
)
def test_a_wrong_call_gets_one_line(guess375, arguments, said):
    code, _, err = guess375(*arguments)
    assert code == 2 and said in err and err.count("\n") == 1


def test_running_an_attempt_needs_nothing_of_the_diagnosis(python):
    modules = [path.stem for path in KIT.glob("guess375/judge/run/[a-z]*.py")]
    imports = f"from guess375.judge.run import {', '.join(modules)}"
    code, loaded, _ = python("-c", f"{imports}; import sys; print(*sys.modules)")
    assert code == 0 and "judge.run.harness" in loaded and "judge.why" not in loaded


def test_help_and_version(guess375):
    assert guess375("--version") == (0, f"guess375 {__version__}\n", "")
    code, out, _ = guess375("--help")
    assert code == 0 and all(name in out for name in ("judge", "explain", "play", "table"))


def test_a_users_own_files_are_not_picked_up(guess375, write, tmp_path):
    write("solution.py", "raise SystemExit('theirs')")
    write("main.py", "raise SystemExit('theirs')")
    assert guess375(stdin="10", cwd=tmp_path, PYTHONPATH=str(KIT)) == (0, "16\n", "")


@pytest.mark.parametrize("theirs", ["class Solution(", "raise SystemExit(7)", "cost = max"])
def test_the_tools_work_whatever_is_in_solution_py(guess375, write, clone, theirs):
    write("solution.py", theirs)
    assert guess375("explain", "10", cwd=clone)[1].startswith("It takes $16 ")
    assert guess375("play", "10", stdin="7\n9\n8\n", cwd=clone)[0] == 0
    assert guess375("table", "12", cwd=clone)[1].endswith("\n10 16\n11 18\n12 21\n")
    deque = "guess375/submissions/accepted/monotone_deque.py"
    assert guess375("judge", deque, cwd=clone)[0] == 0
    code, out, err = guess375("judge", "solution.py", cwd=clone)
    assert (code, err) == (1, "") and "RE (runtime error)" in out
