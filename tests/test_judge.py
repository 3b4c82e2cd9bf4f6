"""`guess375 judge` from the outside: options and reports."""

import os
import re
import shlex
import sys

import pytest

from guess375 import KIT, cli
from guess375.judge.verdicts import Limits
from tests.conftest import ANSWERS, RIGHT
from tools.mutation.styles import HEAD


def test_leetcodes_names_are_there(judge):
    checks = """
List[int], cache, inf, deque, heappush, bisect_left, bisect.bisect, math.pi, sys.path
os.sep, array.array, typing.List, copy.deepcopy, datetime.date, OrderedDict(a=1), ChainMap()
assert pow(2, 3, 5) == 3 and sub(3, 1) == 2 and Counter("aa")["a"] == 2
assert Counter is typing.Counter and __name__ != "__main__"
"""
    assert judge(checks + RIGHT)[0] == 0


def test_an_attempt_imports_from_its_own_folder_and_not_the_kits(judge, write):
    write("helper.py", "")
    assert judge("import helper\n" + RIGHT)[0] == 0
    assert "No module named 'main'" in judge("import main\n" + RIGHT)[1]


def test_each_case_gets_a_new_object(judge):
    check = "assert not vars(self); self.used = True; return"
    assert judge(RIGHT.replace("return", check))[0] == 0


@pytest.mark.parametrize(
    ("value", "name"),
    [
        ("None", "nothing (None)"),
        ("0.0", "a value of type float"),
        ("False", "a value of type bool"),
        ("type('int64', (), {})()", "a value of type int64"),
    ],
)
def test_a_wrong_type_is_named(judge, value, name):
    code, out = judge(f"{HEAD}        return {value}")
    assert code == 1 and "WA" in out and f"returned {name}, not an int" in out


@pytest.mark.parametrize(
    ("answer", "evidence"),
    [
        (17, "Too high: guessing 7 first needs only 7 + max(8, 9) = 16."),
        (15, "Too low: the cheapest first guess, 7, already needs 7 + max(8, 9) = 16."),
    ],
)
def test_evidence_and_no_mistake_when_none_matches(judge, table, answer, evidence):
    code, out = judge(f"{HEAD}        return {answer} if n == 10 else {table[1][:13]}[n]")
    assert code == 1 and evidence in out and "explain 10\n" in out
    assert f"expected  16\n  actual    {answer}\n" in out
    assert "known mistake" not in out and "leaking" not in out


def test_a_script_is_matched_to_a_mistake_too(judge):
    _, out = judge(
        "def f(a, b):\n"
        "    k = (a + b) // 2\n"
        "    return k + max(f(a, k - 1), f(k + 1, b)) if a < b else 0\n"
        "print(f(1, int(input())))"
    )
    assert "same answers as a known mistake" in out and "midpoint.py" in out


@pytest.mark.parametrize("later", ["0", "1 // 0"])
def test_a_leak_that_spoils_the_first_pass(judge, later):
    body = f"seen.append(n); return {ANSWERS}[n] if len(seen) == 1 else {later}"
    code, out = judge(f"seen = []\n{HEAD}        {body}")
    assert code == 1 and "State is leaking" in out


def test_a_case_that_fails_when_asked_again_is_named_last(judge):
    _, out = judge(f"seen = []\n{HEAD}        seen.append(n); return {ANSWERS}[max(seen)]")
    assert "State is leaking" in out and out.endswith("\nIt fails on n = 1, when asked again.\n")


@pytest.mark.parametrize(("depth", "code"), [(4500, 0), (5500, 1)])
def test_the_recursion_limit(judge, depth, code):
    assert judge(f"def down(d): return d and down(d - 1)\ndown({depth})\n{RIGHT}")[0] == code


def test_a_crash_shows_their_frames_and_this_cases_prints_as_text(judge):
    _, out = judge(f"{HEAD}        print(f'\\x1b[2Jat {{n}}')\n        return 1 // (2 - n) - 1")
    assert "RE (runtime error) on n = 2" in out and "ZeroDivisionError" in out
    assert out.count('File "') == 1 and 'attempt.py", line 4' in out
    assert "\\x1b[2Jat 2" in out and "at 1" not in out and "\x1b" not in out


@pytest.mark.parametrize(
    ("lines", "ending", "shown"),
    [
        (99, "sys.exit(1)", [*range(5), "(lines left out)", *range(69, 99)]),
        (35, "sys.exit(1)", range(35)),
        (99, "print(7)", ["(earlier lines left out)", *range(69, 99)]),
        (200_000, "sys.exit(1)", ["(earlier lines left out)", *range(199_970, 200_000)]),
    ],
    ids=["a crash", "a short one", "a wrong answer", "the start is lost"],
)
def test_a_script_that_crashes_shows_both_ends_of_its_stderr(judge, lines, ending, shown):
    _, out = judge(
        f"import sys\ninput()\nsys.stderr.write('\\n'.join(map(str, range({lines}))))\n{ending}"
    )
    assert "\nIt printed:\n" + "".join(f"  {line}\n" for line in shown) in out


def test_output_is_compared_by_tokens_without_stderr(judge):
    script = f"import sys\nprint('oops', file=sys.stderr)\nprint('\\n ', {ANSWERS}[int(input())]"
    assert judge(script + ", end='\\r\\n\\n')")[0] == 0
    assert judge(script + ", 'dollars')")[0] == 1


def test_keep_going_restarts_a_dead_process(judge):
    source = f"import os\n{HEAD}        return os._exit(3) if n == 1 else 1"
    assert "Passed 0 of 3" in judge(source)[1]
    code, out = judge(source, "--keep-going")
    assert code == 1 and "code 3" in out and "expected 16, actual 1\nPassed 1 of 3" in out


def test_the_default_limits(monkeypatch):
    monkeypatch.setattr(sys, "argv", ["guess375", "judge", "attempt.py"])
    monkeypatch.setattr(cli, "judge_command", lambda *arguments: arguments)
    assert Limits(seconds=5, megabytes=512) in cli.dispatch()


def test_the_limit_options_take_effect(judge):
    assert "after 0.2 s" in judge("input()\nwhile True: pass", "--time-limit", "0.2")[1]
    if sys.platform == "linux":
        assert "more than 2 MB" in judge(RIGHT, "--memory-limit", "2")[1]


def test_all(judge):
    code, out = judge((KIT / "solution.py").read_bytes(), "--all")
    assert code == 0 and out.endswith("AC (accepted) and right for all 200 n.\n")


@pytest.mark.parametrize(("values", "count"), [("77", 1), ("150..400", 251), ("999..1002", 4)])
def test_n(guess375, values, count):
    code, out, _ = guess375("judge", "solution.py", "--n", values)
    assert code == 0 and f"on {count} of {count} cases" in out


def test_n_asks_just_those_values(guess375, write):
    _, out, _ = guess375(
        "judge", write("a.py", f"{HEAD}        return n"), "--n", "99..100", "--keep-going"
    )
    assert (
        re.findall(r"\) on n = (\d+)", out) == ["99", "100"] and "expected 400, actual 100" in out
    )


def test_the_total_time_has_every_case_and_the_loading(judge):
    _, out = judge(
        "import time; time.sleep(0.3)\n" + RIGHT.replace("return", "time.sleep(0.1); return")
    )
    total, slowest = map(float, re.findall(r"([\d.]+) ms", out))
    assert total >= 450 + slowest >= 540  # a wait for a processor may take off a little


@pytest.mark.skipif(os.name == "nt", reason="POSIX signals")
def test_ctrl_c_keeps_the_failures_so_far(guess375, write):
    body = "os.kill(os.getppid(), 2) or sys.modules['time'].sleep(30) if n == 3 else 7"
    code, out, err = guess375(
        "judge", write("a.py", f"{HEAD}        return {body}"), "--keep-going"
    )
    assert (code, err) == (130, "") and re.findall(r"WA .* n = (\d+)", out) == ["1", "2"]
    assert out.endswith("Stopped before the end.\n")


@pytest.mark.parametrize(
    ("error", "verdict"),
    [
        ("ValueError('not a MemoryError')", "RE"),
        ("ValueError('std::bad_alloc') from MemoryError()", "RE"),
        ("MemoryError('full')", "MLE"),
    ],
)
def test_only_a_memory_error_is_one(judge, error, verdict):
    assert judge(f"input()\nraise {error}")[1].splitlines()[1].startswith(verdict)


@pytest.mark.skipif(os.name == "nt", reason="POSIX quoting")
@pytest.mark.parametrize("operator", ["';'", '"|"', "\\>", "'a && b'"])
def test_a_quoted_operator_is_a_word(guess375, operator):
    command = f"{shlex.quote(sys.executable)} -c 'print(16)' {operator}"
    assert guess375("judge", "--command", command, "--n", "10")[0] == 0


def test_command(guess375):
    command = f"{shlex.quote(sys.executable)} -S main.py"
    code, out, _ = guess375("judge", "--command", command, "--only", "00")
    assert code == 0 and "AC (accepted)" in out


def test_progress_and_colour_only_on_a_terminal(terminal, guess375):
    arguments = ("judge", "solution.py")
    screen = terminal("-m", "guess375", *arguments)
    counts = {int(done) for done in re.findall(r"(\d+) of 200 n done", screen)}
    assert counts == set(range(201)) and "\x1b[1;32mAC" in screen
    assert "\x1b" not in terminal("-m", "guess375", *arguments, NO_COLOR="1")
    assert not {"\x1b", "\r"} & set(guess375(*arguments)[1])
