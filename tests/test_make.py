"""The Makefile's targets, in a copy of the kit with a user's own solution.py."""

import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from guess375 import KIT
from tests.conftest import FUNCTION, OUR_TOOLS, TABLE, changed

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
    assert out.splitlines()[3:] == [
        "Passed 3 of 3 cases. The type check passed.",
        "AC (accepted) on 3 of 3 cases. Not every n in 1..200 was asked.",
    ]


def test_our_solution_is_right_for_all_200_n(make):
    code, out = make("test", *OUR_TOOLS)
    assert code == 0 and out.endswith("passed.\nAC (accepted) and right for all 200 n.\n")


def test_wrong_answers_stop_the_run_and_types_are_still_checked(make_test):
    code, out = make_test(f"{HEAD}        return n - 1")
    assert code != 0 and [verdict for _, verdict in verdicts(out)] == ["AC"] * 3 + ["WA"] * 3
    assert "  input     4\n  expected  4\n  actual    3\n" in out and "Stopped after 3" in out
    assert re.search(r"Passed 3 of \d+ cases. The type check passed.\n.*make judge", out)


LOADED = "  While the file loaded, it printed:\n    table ready\n"
TALKATIVE = "print('table ready')\n" + changed(
    TABLE, "dp[i][j] = inf", "dp[i][j] = inf; print(i, j, 'x' * 300, end='.\\n')"
)


@pytest.mark.parametrize(
    ("slip", "verdict"),
    [(("max", "min"), "WA"), (("[1][n]", "[99][n]"), "RE"), (("dp[1][n]", "None"), "WA")],
)
def test_each_failure_shows_all_that_was_printed(make_test, slip, verdict):
    _, out = make_test(changed(TALKATIVE, *slip), "CASE=01")
    failures = [found for _, found in verdicts(out) if found != "AC"]
    assert failures == [verdict] * 3 and out.count("table ready") == 1 and LOADED in out
    assert out.count("  It printed:\n") == 3 - ("input     1\n" in out)  # n = 1 prints nothing
    assert f"    9 10 {'x' * 300}.\n" in out and "left out" not in out


def test_a_hang_shows_an_unfinished_line_and_only_the_end_of_a_flood(make_test):
    def hang(loop):
        return make_test(f"{HEAD}        print('so far', end='')\n        {loop}", *settings)[1]

    settings = ("CASE=010", "TIMEOUT=1")
    assert "  It printed:\n    so far\n" in hang("while True: pass")
    assert "left out" in (out := hang("while True: print(n)")) and out.count("\n") < 50


@pytest.mark.parametrize(
    ("end", "own"),
    [(f"{HEAD}        print(n)\n        while n: pass", 3), ("while True: pass", 0), ("1 / 0", 0)],
    ids=["a case hangs", "loading hangs", "loading crashes"],
)
def test_prints_while_loading_are_shown_once_whatever_goes_wrong(make_test, end, own):
    _, out = make_test(f"print('table ready')\n{end}", "CASE=example", "TIMEOUT=1")
    assert LOADED in out and out.count("table ready") == 1 and out.count("It printed:") == own
    assert ("The file was still loading" in out) == (end == "while True: pass")


def test_a_timeout_shows_only_what_its_own_run_printed(make_test):
    loading = "import time\nprint('at', time.time())\ntime.sleep(1.2)\n"
    method = f"{HEAD}        print('begun'); time.sleep(1.6); print('done'); return 16"
    _, out = make_test(loading + method, "CASE=010", "TIMEOUT=2.5")
    assert re.search(r"loaded, it printed:\n    at .*\n  It printed:\n    begun\nPassed", out), out


def test_a_hang_after_another_n_is_a_leak(make_test):
    hang = "seen.append(n)\n        while n < max(seen): pass\n        return"
    source = "seen: list[int] = []\n" + changed(TABLE, "return", hang)
    assert "hangs only after another" in make_test(source, "CASE=example", "TIMEOUT=1")[1]


@pytest.mark.parametrize(("answer", "verdict"), [(16, "WA"), (15, "AC")])
def test_a_wrong_case_file_is_named(make_test, write, answer, verdict):
    write("cases/010_example.out", "15")
    _, out = make_test(f"{HEAD}        return {answer}", "CASE=010")
    assert verdicts(out) == [("010", verdict)] and "make judge" not in out
    assert "The case file is wrong: the kit's solver gives 16. Run make cases." in out


@pytest.mark.parametrize("case", ["cases/mine.in", "./cases/mine.out", "mine.in", "cases/mine"])
def test_one_case_is_picked_by_its_file_and_shows_its_prints(make, make_test, write, case):
    for name in ("mine", "mine too"):
        write(f"cases/{name}.in", "2")
        write(f"cases/{name}.out", "1")
    code, out = make_test(TALKATIVE, f"CASE={case}")
    assert code == 0 and f"{LOADED}  It printed:\n    1 2 {'x' * 300}.\nPassed 1 of 1" in out
    assert "on 1 of 1" in make("judge", f"CASE={case}")[1]


def test_the_solution_runs_in_the_users_own_python(make, make_test, write, clone):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", clone / "mine"], check=True)
    write(next(clone.glob("mine/lib/*/site-packages")) / "only_mine.py", "")
    settings = ("CASE=010", "PYTHON=mine/bin/python")
    assert make_test(f"import only_mine\n{TABLE}", *settings)[0] == make("judge", *settings)[0] == 0


@pytest.mark.parametrize("encoding", ["gbk", "utf-8-sig", "utf-16"])
def test_a_file_in_any_encoding_is_checked_as_it_is_run(make_test, encoding):
    source = f"# coding: {encoding}\r\n# \u52a8\u6001\r\n{FUNCTION}"
    code, out = make_test(source.encode(encoding), "CASE=010")
    assert "Save it as UTF-8" in out and "Passed 0 of" in out if encoding == "utf-16" else code == 0


def test_a_marked_part_is_announced(make_test):
    _, out = make_test(f"# @leet start\n{TABLE}# @leet end", "CASE=010")
    said = "Running solution.py as LeetCode does, and only the marked part, lines 2..10"
    assert out.splitlines()[0] == said


@pytest.mark.parametrize(
    ("answer", "runs"),
    [("return 16", 2), ("return 15", 4), ("while True: pass", 4)],
    ids=["right", "wrong", "slow"],
)
def test_the_file_runs_no_more_often_than_it_must(make_test, clone, answer, runs):
    """Through main.py and in the judge's run, or to word a failure and twice to judge it."""
    make_test(f"open('runs', 'a').write('x')\n{HEAD}        {answer}", "CASE=010", "TIMEOUT=2")
    assert (clone / "runs").read_text() == "x" * runs


def test_a_type_error_in_an_untyped_helper_fails_alone(make_test):
    code, out = make_test(
        "def spare():\n    row = [0]\n    row[0] = ''\n" + UNTYPED_HELPER, "CASE=010"
    )
    assert code != 0 and "solution.py:3: error" in out
    assert "Passed 1 of 1 cases. The type check failed." in out and "make judge" not in out
    assert "\nThe answers are right on 1 of 1 cases, but the type check failed.\n" in out


@pytest.mark.parametrize(
    ("wrong", "last"),
    [
        (0, "The answers are right for all 200 n, but the type check failed."),
        (2, "It fails on n = 2. The type check failed too. To see why: make judge"),
        (152, "It fails on n = 152. The type check failed too. To see why: make judge"),
    ],
)
def test_a_type_error_hides_no_verdict(make_test, keep_cases, table, wrong, last):
    keep_cases(1, 2)
    source = f"def spare(): cahce\n{HEAD}        return {table[1]}[n] + (n == {wrong})"
    code, out = make_test(source)
    *_, ours, _makes = out.splitlines()
    assert code != 0 and "solution.py:1: error" in out and ours.startswith(last), out


@pytest.mark.parametrize(
    ("late", "said"), [("known * 2 / 2", "float"), ("{1: 0}.get(n)", "None")], ids=["/", "None"]
)
def test_the_run_catches_a_float_or_a_none(make_test, keep_cases, table, late, said):
    keep_cases(1, 2)
    body = f"known: int = {table[1]}[n]; return {late} if n == 152 else known"
    code, out = make_test(f"{HEAD}        {body}")
    assert code != 0 and "The type check passed." in out and "It fails on n = 152." in out
    assert "WA (wrong answer)" in out and said in out, out


def test_a_traceback_is_shown_once_with_only_the_solutions_frames(make_test):
    _, out = make_test(f"{HEAD}        return typo", "CASE=example")
    assert out.count("NameError") == out.count('File "') == 1 and 'solution.py", line 3' in out
    assert "To see why: make judge CASE=example PYTHON=" in out


@pytest.mark.parametrize(
    "environment",
    [
        {"FORCE_COLOR": "1", "MYPY_FORCE_COLOR": "1", "PY_COLORS": "1"},
        {"PYTEST_ADDOPTS": "-k nothing --cov -x", "PYTEST_PLUGINS": "missing"},
        {"PYTHONIOENCODING": "ascii"},
    ],
    ids=["colour", "pytest's options", "ASCII"],
)
def test_the_users_environment_changes_no_line(make, write, environment):
    def lines(**environment):
        code, out = make("test", *OUR_TOOLS, "CASE=example", **environment)
        return code, re.sub(r" +\d+ ms", "", out).encode("ascii", "backslashreplace")

    write("solution.py", f"{HEAD}        print('\u2603')\n        return 0 if n < 2 else caf\xe9")
    assert lines(**environment) == lines() and b"Passed 1 of 3" in lines()[1]


def test_a_failure_of_pytest_itself_is_shown(make, write):
    write("tools/make_test/test_cases.py", "import no_such_module")
    code, out = make("test", *OUR_TOOLS)
    assert code != 0 and "No module named 'no_such_module'" in out and "Passed 0 of" in out


def test_bare_pytest_runs_the_cases_of_anyones_solution(python, write, clone):
    def bare(*options, **environment):
        environment = {"CASE": "example", "TIMEOUT": "", "PYTEST_ADDOPTS": "", **environment}
        code, out, err = python("-m", "pytest", *options, cwd=clone, **environment)
        return code, out + err

    write("solution.py", UNTYPED_HELPER)
    code, out = bare()
    assert code == 0 and " 4 passed in" in out
    code, out = bare("-n", "2", "--basetemp", clone / "temp")  # or it clears out earlier runs
    assert code == 0 and " 4 passed in" in out
    write("solution.py", f"{HEAD}        return n - 1")
    code, out = bare()
    assert code == 1 and "Result(" not in out
    assert "WA (wrong answer)\n  input     10\n  expected  16\n  actual    9\n" in out
    code, out = bare(PYTEST_DISABLE_PLUGIN_AUTOLOAD="1")
    assert code != 0 and "Missing required plugins: pytest-timeout" in out
    code, out = bare(CASE="nope")
    assert code != 0 and "contains 'nope'" in out and "InputError" not in out
    shutil.copytree(KIT / "tests", clone / "tests")
    code, out = bare("tests")
    assert code != 0 and "git restore" in out and "passed" not in out


@pytest.mark.parametrize("target", ["check", "bench"])
@pytest.mark.parametrize("keeps_ours", [False, True])
def test_the_kits_own_checks_stop_at_a_users_solution(make, write, clone, target, keeps_ours):
    write("solution.py", (KIT / "solution.py").read_text() * keeps_ours + UNTYPED_HELPER)
    code, out = make(target)
    assert code != 0 and "git restore" in out.splitlines()[0]
    assert len(out.splitlines()) == 2 and not (clone / ".guess375-tools").exists()


def assert_none_left(pids):
    for pid in map(int, pids.read_text().split()):
        with pytest.raises(ProcessLookupError):
            os.kill(pid, 0)


def test_a_hang_is_tle_and_leaves_no_process(make_test, clone):
    code, out = make_test(HANG, "CASE=010", "TIMEOUT=1.5")
    assert code != 0 and verdicts(out) == [("010", "TLE")] and "after 1.5 s" in out
    assert_none_left(clone / "pids")


def test_timeout_reaches_pytest_timeout(python, write, clone):
    """The backstop is for a hang in the kit itself, where our own deadline cannot help."""
    runner = (KIT / "tools/make_test/runner.py").read_text()
    write("tools/make_test/runner.py", f"{runner}\ndef ask(*_, **__): __import__('time').sleep(99)")
    code, out, _ = python("-m", "pytest", cwd=clone, CASE="010", TIMEOUT="0.05", PYTEST_ADDOPTS="")
    assert code == 1 and re.search(r"Timeout \(?>11.0s", out), out


@pytest.mark.parametrize(
    ("setting", "said"),
    [
        ("CASE=nope", "contains 'nope'"),
        ("CASE=docs/010_example.in", "contains 'docs/"),
        ("CASE=152", 'make judge ARGS="--n 152"'),
        ("TIMEOUT=0", "TIMEOUT: got '0'"),
        ("FILE=x.py", "FILE goes with make judge"),
        ("ARGS=--all", "ARGS goes with make judge"),
    ],
)
def test_bad_settings(make, setting, said):
    code, out = make("test", *OUR_TOOLS, setting)
    assert code != 0 and said in out.splitlines()[0] and not verdicts(out)


@pytest.mark.parametrize("target", ["judge", "test"])
@pytest.mark.parametrize(
    ("words", "named"),
    [
        (["a.py"], "a.py"),
        (["my own.py"], "my own.py"),
        (["my solution.py"], "my solution.py"),
        (["FILE=my", "own.py"], "my own.py"),
        (["FILE=solution.py", "a.py"], "a.py"),
        (["FILE=main.py", "b.py"], "b.py"),
        (["FILE=main.py", "main.py", "b.py"], "b.py"),
        (["missing.py", "a.py"], "a.py"),
        (["a.py", "b.py"], "a.py"),
        (["solution.py", "a.py"], "a.py"),
        (["FILE", "a.py", "010"], "a.py"),
    ],
)
def test_a_stray_file_is_refused_with_a_command_that_works(make, write, target, words, named):
    write(named, f"{HEAD}        return 0")
    code, out = make(target, *words)
    assert code != 0 and out.count("\n") == 1
    (advice,) = re.findall(r"run make (.*) to judge", out)
    assert f"Running {named} as LeetCode does\nWA" in make(*shlex.split(advice))[1]


@pytest.mark.parametrize("target", ["judge", "test"])
@pytest.mark.parametrize("name", ["a.out", "cases/mine.in", "375. Guess.cpp", "it's[1].c"])
def test_any_other_file_is_refused_too(make, write, target, name):
    write(name, "")
    code, out = make(target, name)
    assert code != 0 and out.count("\n") == 1 and f"solution.py, not {name}. " in out


@pytest.mark.parametrize("target", ["judge", "test"])
@pytest.mark.parametrize("options", [[], ["-j"], ["-k"], ["-i"], ["-j", "-k"]], ids=str)
def test_no_option_gets_a_verdict_past_a_name_that_ends_in_py(make, target, options):
    code, out = make(*options, target, "missing.py", *OUR_TOOLS)
    assert code != 0 and out.count("\n") == 1 and "FILE=missing.py" in out


def test_an_unknown_word_is_left_to_make(make):
    code, out = make("jugde")
    assert code != 0 and "No rule to make target" in out


@pytest.mark.parametrize("name", ["a.py", "./a.py"])
def test_the_file_that_is_judged_is_not_stray(make, write, name):
    write("a.py", TABLE)
    code, out = make("a.py", "judge", f"FILE={name}", "CASE=010")
    assert code == 0 and "Running a.py" in out


@pytest.mark.parametrize(
    ("second", "said"), [("b.py", "FILE=b.py"), ("cases/010_example.in", "judge a.py, not cases/")]
)
def test_a_second_file_beside_a_right_one_gets_no_verdict(make, write, second, said):
    write("a.py", TABLE)
    write("b.py", f"{HEAD}        return 0")
    code, out = make("judge", "FILE=a.py", second)
    assert code != 0 and out.count("\n") == 1 and said in out


@pytest.mark.parametrize("target", ["judge", "test"])
@pytest.mark.parametrize("setting", ["file=b.py", "case=010", "timeout=2", "args=--all"])
def test_a_setting_in_lower_case_is_refused(make, target, setting):
    code, out = make(target, setting, *OUR_TOOLS)
    name, _ = setting.split("=")
    assert code != 0 and out.count("\n") == 1 and f"{name}= is no setting" in out


def test_a_lower_case_variable_of_the_environment_is_no_setting(make):
    code, out = make("judge", "CASE=010", file="b.py", timeout="2")
    assert code == 0 and "Running solution.py" in out


@pytest.mark.parametrize(
    ("rule", "goals"),
    [
        ("mine:", "mine judge"),
        ("mine: judge", "mine"),
        ("mine:\n\t@$(MAKE) judge", "mine"),
    ],
    ids=["beside ours", "after ours", "through another make"],
)
def test_a_target_of_the_users_own_takes_its_settings(make, write, rule, goals):
    write("GNUmakefile", f"include Makefile\n{rule}\n\t@echo got $(file) $(N)\n")
    code, out = make(*goals.split(), "file=b.py", "N=7", "CASE=010")
    assert code == 0 and "got b.py 7\n" in out and "AC (accepted)" in out, out


def test_tab_finds_the_targets(make):
    """bash-completion runs this, and drops what is listed as no target or begins with a dot."""
    _, database = make("-npq", ".DEFAULT")
    offered = re.findall(r"(?m)(?<!# Not a target:\n)^([a-z]+):", database)
    assert set(re.findall(r"make (\w+)", make("help")[1])) <= set(offered) and "judge" in offered


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_makes_own_rules_build_a_program_to_judge(make, write, clone):
    write("sol.c", '#include <stdio.h>\nint main(void) { puts("16"); }')
    assert make("sol")[0] == 0
    (clone / "sol").unlink()
    for _ in ("to be built", "there already"):
        code, out = make("sol", "judge", "ARGS=--command ./sol", "CASE=010")
        assert code == 0 and "Running ./sol as" in out and "AC (accepted)" in out


@pytest.mark.parametrize("home", ["Makefile", "GNUmakefile"])
@pytest.mark.parametrize("goals", ["mine", "judge mine", "mine judge", "judge folder"])
def test_a_target_of_the_users_own_runs(make, write, clone, home, goals):
    ours = (KIT / "Makefile").read_text() if home == "Makefile" else "include Makefile\n"
    theirs = ".PHONY: folder\nmine folder:\n\t@echo made $(TARGETS) > made\n"
    write(home, f"TARGETS = by me\n{ours}{theirs}")
    (clone / "folder").mkdir()
    code, out = make(*goals.split(), "CASE=010")
    assert code == 0 and ("AC (accepted)" in out) == ("judge" in goals), out
    assert (clone / "made").read_text() == "made by me\n"


@pytest.mark.parametrize("folder", ["", "./", "{}/"])
def test_solution_py_itself_may_be_named(make, clone, folder):
    code, out = make("judge", f"{folder.format(clone.resolve())}solution.py", "CASE=010")
    assert code == 0 and "AC (accepted)" in out


def test_a_file_past_the_judges_limit_is_refused(make_test):
    code, out = make_test(TABLE + "#" * 2**20)
    assert code != 0 and "larger than 1 MiB" in out.splitlines()[0] and not verdicts(out)


def test_make_judge(make, write, clone):
    assert "Running solution.py as LeetCode does\nPassed" in make("judge")[1]
    assert "right for all 200 n" in make("judge", "ARGS=--all")[1]
    assert "cannot run ./missing" in make("judge", "ARGS=--command ./missing")[1]
    assert "on 3 of 3" in make("judge", "CASE=example")[1]
    assert "cannot go with" in make("judge", "CASE=example", "ARGS=--all")[1]
    write("slow.py", HANG)
    assert "after 0.5 s" in make("judge", "FILE=slow.py", "TIMEOUT=0.5")[1]
    write("home/my attempt.py", f"{HEAD}        return 0")
    assert "WA" in make("judge", "FILE=~/my attempt.py", HOME=str(clone / "home"))[1]


def test_the_advice_on_an_n_without_a_case_judges_the_same_file(make, write):
    write("my own.py", f"{HEAD}        return 0")
    (advice,) = re.findall(r": make (judge .*)", make("judge", "FILE=my own.py", "CASE=152")[1])
    _, out = make(*shlex.split(advice))
    assert "Running my own.py as LeetCode does\nWA (wrong answer) on n = 152" in out


def test_make_cases(make, write, clone):
    write("solution.py", "not Python")
    write("cases/more/v1.2.in", "100 40000")
    assert "or run make cases" in make("test", *OUR_TOOLS)[1]
    for name, held in (
        ("a.ans", "0 15"),
        ("b.out", "Output: -1"),
        ("c.out", "0\r\n16"),
        ("d.out", "0 16 7"),
        ("e.out", "-0 +016"),
    ):
        write(f"cases/{name[0]}.in", "1 10")
        write(f"cases/{name}", held)
    code, out = make("cases")
    assert code == 0 and out.splitlines()[:-1] == [
        "cases/a.ans: for n = 10, 15 is now 16",
        "cases/b.out: for n = 1, -1 is now 0",
        "cases/b.out: wrote 16 for n = 10",
        "cases/d.out: removed 7, which has no n",
        "cases/e.out: for n = 1, -0 is now 0",
        "cases/more/v1.2.out: wrote 400 for n = 100",
        "cases/more/v1.2.out: wrote 463566 for n = 40000",
    ]
    assert (clone / "cases/more/v1.2.out").read_bytes() == b"400\n463566\n"
    assert (clone / "cases/a.ans").read_text() == "0\n16\n" and not (clone / "cases/a.out").exists()
    assert (clone / "cases/c.out").read_bytes() == b"0\r\n16"
    write("cases/mine.in", "ten")
    code, out = make("cases")
    assert code != 0 and "mine.in: line 1: got 'ten'" in out


@pytest.mark.parametrize("has_output", [True, False])
def test_a_case_beyond_the_kits_answers_does_not_block_the_others(make, write, clone, has_output):
    write("cases/big.in", "10 1000001")
    write("cases/mine.in", "10")
    write("cases/mine.out", "\n")
    big = write("cases/big.out", "1 2") if has_output else clone / "cases/big.out"
    code, out = make("cases")
    first, second, third, *_ = out.splitlines()
    assert (code == 0) == has_output and (clone / "cases/mine.out").read_text() == "16\n"
    assert first.startswith(f"cases/big.out: {'left alone' if has_output else 'write this one'}")
    assert second == "cases/mine.out: wrote 16 for n = 10" and ": 1 written" in third
    assert big.read_text() == "1 2" if has_output else not big.exists()


@pytest.mark.parametrize("held", ["16  # by hand", "sixteen", "15\nask why", "15.5", "caf\xe9"])
def test_make_cases_leaves_an_output_that_holds_more_than_numbers(python, write, clone, held):
    write("cases/mine.in", "10")
    write("cases/next.in", "2")
    mine = write("cases/mine.out", held.encode("latin-1"))
    code, out, _ = python("-m", "tools.make_cases", cwd=clone)
    assert code == 2 and re.search("mine.out: left alone.* should hold: 16", out)
    assert mine.read_text("latin-1") == held and (clone / "cases/next.out").read_text() == "1\n"


@pytest.mark.parametrize("kind", ["symbolic", "hard", "dangling", "to itself", "folder"])
def test_make_cases_writes_through_no_link(python, write, clone, kind):
    theirs, mine = write("elsewhere/mine.out", "16"), clone / "cases/mine.out"
    given = write("elsewhere/mine.in" if kind == "folder" else "cases/mine.in", "2")
    if kind == "hard":
        mine.hardlink_to(theirs)
    elif kind == "folder":
        (clone / "cases/linked").symlink_to(theirs.parent)
    elif kind == "to itself":
        mine.symlink_to(mine)
    else:
        mine.symlink_to(theirs if kind == "symbolic" else clone / "nowhere")
    code, out, _ = python("-m", "tools.make_cases", cwd=clone)
    assert code == 2 and "mine.out: left alone, as it is reached through a link" in out
    assert theirs.read_text() == "16" and not (clone / "nowhere").exists()
    given.write_text("10")
    leads_nowhere = kind in ("dangling", "to itself")
    assert python("-m", "tools.make_cases", cwd=clone)[0] == (2 if leads_nowhere else 0)


def test_a_true_type_error_fails_with_advice_that_works(make_test):
    source = changed(TABLE, "dp[i][j] = inf", "dp[i][j] = len(1) if n < 0 else inf")
    code, out = make_test(source, "CASE=010")
    assert code != 0 and "solution.py:6: error" in out and "LeetCode checks no types" in out
    code, out = make_test(changed(source, "inf", "inf  # type: ignore"), "CASE=010")
    assert code == 0 and "checks no types" not in out, out
    assert "checks no types" not in make_test(changed(source, "max", "min"), "CASE=010")[1]


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
@pytest.mark.parametrize("steps", [[], ["add ."], ["commit -am mine"]], ids=str)
def test_the_way_back_to_our_solution(make, write, clone, steps):
    def git(command, folder):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        environment = {"PATH": os.environ["PATH"]}
        subprocess.run(
            ["git", *identity, *command.split()], cwd=folder, env=environment, check=True
        )

    for command in ("init -b main", "add solution.py", "commit -m ours", "clone . theirs"):
        git(command, clone)
    write("solution.py", UNTYPED_HELPER)
    write("theirs/solution.py", UNTYPED_HELPER)
    (advice,) = re.findall(r"git (restore .*)", make("check")[1])
    for command in [*steps, advice]:
        git(command, clone / "theirs")
    assert (clone / "theirs/solution.py").read_bytes() == (KIT / "solution.py").read_bytes()
    assert f"`git {advice}`" in (KIT / "README.md").read_text("utf-8")
