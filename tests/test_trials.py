"""A file that ends with a call of its own gets the report that it would without it."""

import os
import re
import subprocess
import sys

import pytest

from guess375 import KIT
from tests.conftest import FUNCTION, HANGS_IF_OBSERVED, TABLE, changed
from tools.mutation.styles import HEAD, STYLES

CALL = "Solution().getMoneyAmount({})".format
TRIALS = {
    "a print": f"print({CALL(200)})",
    "through variables": "s = Solution()\nanswer = s.getMoneyAmount(\n  200)\nshown = str(answer)",
    "a loop": f"for n in (10, 200):\n    print(n, {CALL('n')})",
    "a function": f"def main():\n    {CALL(200)}\nmain()",
    "with a counter": f"for n in (10, 200):\n    calls = 0\n    print({CALL('n')}, calls)",
    "against another attempt": (
        "def mine(n):\n    dp = {}\n    dp[1, n] = 0\n    return dp[1, n]\n"
        f"for n in (200, 10):\n    if mine(n) == {CALL('n')}:\n        break"
    ),
    "a function that resets a counter": (
        f"def check(n):\n    global calls\n    calls = 0\n    print({CALL('n')})\ncheck(200)"
    ),
    "by another name": "solve = Solution().getMoneyAmount\nsolve(200)",
    "timed": f"import timeit\ntimeit.timeit(lambda: {CALL(200)}, number=1)",
    "into a list": f"seen = []\nfor n in (10, 200):\n    seen.append({CALL('n')})",
    "beside a line that is needed": f"print({CALL(200)}); calls = 0",
    "by keyword": "assert Solution().getMoneyAmount(n=200) > 0",
    "on the class": "seen = Solution.getMoneyAmount(None, 200)",
    "with a seed": f"def test():\n    random.seed(0)\n    {CALL('randint(150, 200)')}\ntest()",
    "from text": f"exec('{CALL(200)}')",
    "in a thread": f"import threading\nthreading.Timer(0.1, lambda: {CALL(200)}).start()",
    "from 0": f"seen = [{CALL('n')} for n in range(0, 201, 100)]",
    "of a wrapped method": (
        f"Solution.getMoneyAmount = cache(Solution.getMoneyAmount)\n{CALL(3)}\n{CALL(200)}\n"
        "Solution.getMoneyAmount.cache_info()"
    ),
    "of another class": f"{changed(TABLE, 'Solution', 'Other')}Other().getMoneyAmount(200)",
    "within markers": f"print({CALL(200)})\n# @lc code=end\nno Python",
}
# For a large n it answers at once, unless it is observed: then it never does.
LARGE = f"if n > 99:\n            {HANGS_IF_OBSERVED}    return 952\n        "
CHEAPER_SIDE = changed(TABLE, "max", "min", "dp = ", f"{LARGE}dp = ")
REPORTS = {}
CLASS_FAILS = "\nWith the file's own calls skipped, the class itself fails:\n"
IS_RIGHT = "\nWith the file's own calls skipped, the class is right for each n that was asked: "


@pytest.fixture
def judged(report):
    """The report without the file's name. Each source is judged once for all tests."""

    def run(source):
        if source not in REPORTS:
            REPORTS[source] = report(source).split("\n", 1)[1]
        return REPORTS[source]

    return run


@pytest.mark.parametrize("name", TRIALS)
def test_the_same_report_on_a_wrong_answer(judged, name):
    counting = changed(
        CHEAPER_SIDE, "return dp", "global calls; calls += 1; [].append(n); return dp"
    )
    source = f"calls = 0  # \u2603\n{counting}"
    if name == "within markers":
        source = f"# @lc code=start\n{CHEAPER_SIDE}"
    assert judged(source + TRIALS[name]) == judged(source)
    assert "dp[1][3] is 1 (line 12)" in judged(source)


@pytest.mark.parametrize(
    ("style", "trial"),
    [
        ("global function, half-open, with a dict", "print(f(1, 30))"),
        ("method with a table", "print(Solution().f([[-1] * 32 for _ in range(32)], 1, 30))"),
    ],
)
def test_a_trial_of_a_helper_does_not_fill_its_memo(report, style, trial):
    source = changed(STYLES[style].unwatched, "max", "min")
    assert report(source + trial) == report(source)


def test_the_same_report_on_a_crash_that_the_trial_escapes(report):
    source = changed(TABLE, "return dp[1][n]", "return dp[1][n] + dp[0][5]")
    out = report(f"{source}print({CALL(200)})")
    assert out == report(source) and "dp[0][5] does not exist" in out


def test_state_that_the_trial_leaves_is_a_leak(report):
    source = changed(FUNCTION, "return f(1, n)", "seen.append(n); return f(1, max(seen))")
    assert "State is leaking" in report(f"seen = []\n{source}print({CALL(10)})")


def test_a_trial_below_a_future_import(report):
    source = f"'Mine.'\nfrom __future__ import annotations\n{CHEAPER_SIDE}"
    assert report(source + CALL(200)) == report(source)


def test_an_earlier_function_of_the_same_name_lends_no_cell(report):
    earlier = changed(STYLES["global function, half-open, with a dict"].unwatched, "max", "min")
    source = changed(FUNCTION, "max", "min")
    assert report(f"{earlier}seen = f(1, 6)\n{source}") == report(f"{earlier}pass\n{source}")


def test_nor_an_earlier_attempt_its_memo(report):
    earlier = STYLES["global function, half-open, with a dict"].unwatched + "seen = f(1, 6)\n"
    out = report(earlier + changed(FUNCTION, "@cache", ""), "--n", 100, "--time-limit", 2)
    assert "It has no memo." in out


@pytest.mark.parametrize(
    ("source", "verdict", "said"),
    [
        (CHEAPER_SIDE, "RE", "the first wrong range is 1..3"),
        (changed(TABLE, "(n + 2)", "(n + 1)"), "RE", "dp[3] does not exist: dp has 3 rows."),
        (changed(FUNCTION, "i >= j", "i == j"), "RE", "call is f(1, 0), an empty range."),
        (changed(TABLE, "return", "while True: pass\n        return"), "TLE", "while True"),
    ],
    ids=["assert", "index", "empty range", "hang"],
)
def test_a_trial_that_fails_keeps_its_verdict_and_the_class_is_judged(
    judge, write, source, verdict, said
):
    write("cases/3.in", "3")
    write("cases/3.out", "2")
    limit = 1 if verdict == "TLE" else 30
    code, out = judge(f"{source}assert {CALL(10)} == 16", "--time-limit", limit)
    loading, fault = out.split(CLASS_FAILS)
    assert code == 1 and f"\n{verdict} (" in loading and "while loading" in loading
    assert said in fault and "True answers" not in out


def test_the_verdict_on_loading_is_out_before_the_diagnosis_runs_the_file(write):
    """Each run of the file notes how many lines of the report have been written."""
    screen, noted = write("screen", ""), write("noted", "")
    note = f"print(len([*open({str(screen)!r})]), file=open({str(noted)!r}, 'a'), flush=True)\n"
    no_memo = changed(FUNCTION, "@cache", "")
    path = write("a.py", f"{note}{no_memo}print({CALL(10)})\nprint({CALL(200)})")
    with screen.open("w") as stdout:
        command = [sys.executable, "-m", "guess375", "judge", path, "--time-limit", "1"]
        subprocess.run(command, stdout=stdout, cwd=KIT, env={**os.environ, "PYTHONUNBUFFERED": ""})
    _, verdict, _, _, printed, *diagnosis = screen.read_text().splitlines()
    assert verdict == "TLE (time limit exceeded) while loading the file" and printed == "  16"
    assert "It has no memo." in "\n".join(diagnosis)
    probed, judged, *diagnosed = noted.read_text().split()
    assert (probed, judged) == ("0", "1") and set(diagnosed) == {"5"}


@pytest.mark.parametrize("n", ["0", "'10'", "10**9"])
def test_a_right_class_whose_trial_has_no_true_answer(judge, table, n):
    known = {n: table[1][n] for n in (*range(1, 21), 200)}
    code, out = judge(f"{HEAD}        return {known}[n]\nseen = {CALL(n)}")
    assert code == 1 and "KeyError" in out and "AC" not in out.split("\n", 1)[1]
    assert "The failing call is getMoneyAmount(" in out
    assert ("LeetCode asks only 1..200" in out) == (n != "'10'") and "True answers" not in out


@pytest.fixture
def asked_of_a_right_class(guess375, write, table, tmp_path):
    """The report on a class that hangs above 200 and notes its other n, and those above 20."""

    def run(calls):
        body = f"while n > 200: pass\n        print(n, file=open({str(write('asked', ''))!r}, 'a'))"
        source = f"{HEAD}        {body}\n        return {table[1]}[n]\n{calls}"
        code, out, _ = guess375("judge", write("a.py", source), "--time-limit", 2)
        assert code == 1 and CLASS_FAILS not in out
        return out, {n for n in map(int, (tmp_path / "asked").read_text().split()) if n > 20}

    return run


@pytest.mark.parametrize(
    ("call", "said", "large"),
    [
        (f"assert {CALL(5)} == 8", "\nTrue answers: 6 for n = 5.\n", set()),
        (f"print({CALL(1000)})", "a call with n = 1000. LeetCode asks only 1..200.\n", {200}),
        ("print(Solution.getMoneyAmount(30))", "TypeError", set()),
        ("assert Solution.getMoneyAmount(7, 5) == 8", "True answers: 6 for n = 5.", set()),
        (f"[{CALL('n')} for n in (300, 30, 40, 50, 60)]", "TLE", {50, 60, 200}),
    ],
    ids=["a wrong assert", "too large", "without an instance", "a number for self", "many"],
)
def test_a_right_class_whose_call_fails(asked_of_a_right_class, call, said, large):
    out, asked = asked_of_a_right_class(call)
    assert said in out and ("True answers" in out) == ("assert" in call) and asked == large


@pytest.mark.parametrize(
    ("slip", "said"),
    [
        (changed(TABLE, "(n + 2)", "(101)"), "RE (runtime error) on n = 200"),
        (changed(FUNCTION, "@cache", "@lru_cache", "range(i,", "range((i + j) // 2,"), "only 128"),
    ],
    ids=["a crash", "a timeout"],
)
def test_a_call_above_200_hides_no_fault_of_the_class(guess375, write, slip, said):
    _, out, _ = guess375("judge", write("a.py", f"{slip}print({CALL(300)})"), "--time-limit", 2)
    assert said in out.partition(CLASS_FAILS)[2] and "has a call with n = 300." in out


ASSERTS = {
    "on several": (f"assert [{CALL('n')} for n in (1, 2, 10)] == [0, 2, 16]", [1, 2, 10]),
    "on two calls": (f"{CALL(3)}\nassert {CALL(4)} == 5 or {CALL(5)} == 5", [4, 5]),
    "in two parts": (f"assert {CALL(10)} in (15, 16) and {CALL(6)} < 8", [6, 10]),
    "on a variable": (f"a = {CALL(5)}\nb = {CALL(6)}\nassert a == 8 and b == 8", [5, 6]),
    "in a helper": (
        f"def check(got, want): assert got == want\ncheck({CALL(4)}, 4)\ncheck({CALL(5)}, 8)",
        [5],
    ),
    "on a list over lines": (f"assert [\n  {CALL(4)},\n  {CALL(5)},\n] == [4, 8]", [4, 5]),
    "in a loop": (f"for n, want in (4, 4), (5, 8), (6, 8): assert {CALL('n')} == want", [4, 5, 6]),
    "by raise": (f"got = {CALL(5)}\nif got != 8: raise AssertionError", [5]),
    "before another wrong one": (f"assert {CALL(5)} == 8\nassert {CALL(6)} == 9", [5]),
    "after a right one in a function": (
        f"def test():\n  assert {CALL(4)} != 5\n  assert {CALL(5)} > 7\ntest()",
        [5],
    ),
    "by unittest": (f"import unittest\nunittest.TestCase().assertEqual({CALL(5)}, 8)", [5]),
    "on an n that LeetCode does not ask": (f"assert {CALL(0)} == {CALL(2)}", [2]),
    "with no call in the file": ("assert len('ab') == 3", []),
}


@pytest.mark.parametrize("name", ASSERTS)
def test_a_failed_assert_gets_the_true_answers_and_no_blame(judge, table, name):
    code, expected = ASSERTS[name]
    out = judge(TABLE + code)[1].partition("\nAssertionError")[2]
    said = re.findall(r"(\d+) for n = (\d+)", out)
    assert said == [(str(table[1][n]), str(n)) for n in expected]
    assert out and "line" not in out


def test_no_true_answer_is_left_out_of_a_long_list(report):
    out = report(f"{TABLE}assert [{CALL('n')} for n in range(1, 26)] == []")
    assert out.count(" for n = ") == 25 and ", 64 for n = 25.\n" in out


KEEPS_ITS_TABLE = "dp = [[0] * 30 for _ in range(30)]\n" + changed(
    TABLE, "max", "min", "dp = ([[0] * (n + 2) for _ in range(n + 2)])", "self.dp = dp"
)


@pytest.mark.parametrize(
    "asserts",
    [
        f"assert {CALL(2)} == 2",
        f"assert {CALL(10)} == 16\nassert {CALL(15)} == 34",
        f"for n, want in (1, 0), (10, 16), (15, 34):\n    assert {CALL('n')} == want",
        f"assert {CALL(4)} == dp[1][4] == 4",
        "s = Solution()\nassert s.getMoneyAmount(4) == s.dp[1][4] == 4",
        f"assert dp[1][2] == 1\nprint({CALL(4)})",
    ],
    ids=["wrong", "never ran", "in a loop", "on the table", "on an attribute", "before a call"],
)
def test_no_assert_hides_a_fault_of_the_class(report, asserts):
    loading, fault = report(KEEPS_ITS_TABLE + asserts).split(CLASS_FAILS)
    assert loading.endswith("\nAssertionError") and "the first wrong range is 1..3" in fault


CATCHERS = {
    "around it": "try: assert lo < hi\n    except AssertionError: return False",
    "in its caller": "try: check(lo, hi)\n    except Exception: return False",
    "by a with": "with suppress(AssertionError): check(lo, hi); return True\n    return False",
    "by a library": "if pool.submit(check, lo, hi).exception(): return False",
}
FILLS_IF_VALID = f"""\
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
pool = ThreadPoolExecutor(1)
def check(lo, hi): assert lo < hi
def valid(lo, hi):
    CATCHER
    return True
dp = [[0] * 22 for _ in range(22)]
for i in range(20, 0, -1):
    for j in range(i, 21):
        if valid(i, j):
            dp[i][j] = min(k + max(dp[i][k - 1], dp[k + 1][j]) for k in range(i, j + 1))
pool.shutdown()
{HEAD}        return dp[1][n]
"""


@pytest.mark.parametrize("name", CATCHERS)
def test_an_assert_that_the_file_catches_is_not_excused(judge, name):
    """But the same one is, where the file does not catch it."""
    source = changed(FILLS_IF_VALID, "CATCHER", CATCHERS[name])
    _, out = judge(f"{source}check(8, {CALL(5)})")
    assert f"True answers: 6 for n = 5.{IS_RIGHT}1..20.\n" in out
    _, out = judge(f"{changed(source, 'max', 'min')}check(8, {CALL(5)})")
    assert "WA (wrong answer) on n = 3" in out.partition(CLASS_FAILS)[2]


@pytest.mark.parametrize(
    "handler",
    ["except KeyError: pass", "except: raise", "except: exit(1)", "finally: pass"],
)
def test_an_assert_that_only_passes_through_a_try_is_excused(judge, handler):
    assert CLASS_FAILS in judge(f"{CHEAPER_SIDE}try: assert {CALL(5)} == 8\n{handler}")[1]


def test_a_handler_that_crashes_is_not_passed_over(judge):
    set_up = "try: assert table[1][2]\nexcept AssertionError: fill(table)\n"
    _, out = judge(f"{changed(ALL_ZERO, '14', '12')}{LOOKS_UP}{CALL(1)}\n{set_up}")
    assert "IndexError" in out and "skipped" not in out


def test_many_asserts_in_one_statement_are_excused_and_one_on_the_first_line(report):
    asserts = "".join(f"    assert {CALL(n)} == 99\n" for n in range(2, 29))
    assert CLASS_FAILS in report(f"assert 0\n{CHEAPER_SIDE}def test():\n{asserts}test()")


SET_UP_ASSERTS = "def margin():\n    assert False\n    return 2\nMARGIN = margin()\n"


def test_code_that_needs_what_a_failed_assert_cut_short_hides_no_fault(judge):
    _, out = judge(f"{CHEAPER_SIDE}{SET_UP_ASSERTS}print(MARGIN + 1)\n{CALL(5)}")
    assert "WA (wrong answer) on n = 3" in out.partition(CLASS_FAILS)[2]


def test_a_class_that_needs_what_a_failed_assert_cut_short_is_right(report):
    source = changed(TABLE, "(n + 2)", "(n + MARGIN)")
    assert f"{IS_RIGHT}1..20.\n" in report(f"{SET_UP_ASSERTS}{source}{CALL(5)}")


def test_an_assert_in_the_class_still_fails_once_the_copy_has_loaded(judge):
    _, out = judge(changed(TABLE, "dp = ", "assert n != 2; dp = ") + CALL(2))
    assert "RE (runtime error) on n = 2" in out.partition(CLASS_FAILS)[2]


def test_set_up_that_crashes_in_an_assert_is_not_passed_over(report):
    out = report(f"{changed(ALL_ZERO, '14', '12')}{LOOKS_UP}assert fill(table)\n{CALL(5)}")
    assert "does not exist" in out and CLASS_FAILS not in out


def test_another_fault_beside_a_call_gets_the_traceback_alone(report):
    out = report(f"{TABLE}print({CALL(10)}, undefined)")
    assert out.endswith("is not defined\nIt fails for every n, as the file does not load.\n")


def test_a_copy_that_lacks_what_a_call_leaves_is_not_judged(report):
    asserts = f"assert {CALL(10)} == 16\nassert {CALL(4)} != 5\nSolution.dp"
    out = report(changed(CHEAPER_SIDE, "dp = ", "Solution.dp = dp = ") + asserts)
    assert "True answers: 16 for n = 10.\n" in out and CLASS_FAILS not in out


@pytest.mark.parametrize(
    ("loop", "said"),
    [
        (f"for n in range(5):\n    print({CALL('n')})", "The failing call is getMoneyAmount(0)."),
        (f"for n in (10, 2000, 20):\n    print({CALL('n')})", "Its variables: n = 2000"),
    ],
    ids=["a crash", "a timeout"],
)
def test_of_a_loop_the_n_that_failed_is_named(report, loop, said):
    quick_at_200 = "if n == 200: return 952\n        "  # which a call above it brings on
    out = report(changed(TABLE, "dp = ", f"{quick_at_200}1 // n; dp = ") + loop, "--time-limit", 1)
    assert said in out and out.count("LeetCode asks only 1..200") == 1


def test_a_call_that_only_meets_a_crash_of_the_class_is_not_blamed(report):
    source = changed(TABLE, "(n + 2)", "(n + 1)", "dp = ", "self.dp = dp = ")
    out = report(f"{source}s = Solution()\ns.getMoneyAmount(10)\nprint(s.dp)")
    assert "does not exist" in out and CLASS_FAILS not in out


def test_a_call_that_finds_a_fault_above_20_is_not_blamed(guess375, write):
    source = changed(TABLE, "return dp[1][n]", "return dp[1][n] + (n == 25)")
    right = {25: 64, 26: 67, 27: 70, 28: 73, 29: 76}
    asserts = f"for n, answer in {right}.items(): assert {CALL('n')} == answer"
    _, out, _ = guess375("judge", write("a.py", source + asserts))
    assert "WA (wrong answer) on n = 25" in out.partition(CLASS_FAILS)[2]


@pytest.mark.parametrize(
    "end",
    [
        f"print({CALL(10)})\nimport no_such_module",
        "for i in range(n):\n    print(dp[i])",
    ],
    ids=["another failure", "a loop that lost its indentation"],
)
def test_where_the_file_fails_elsewhere_no_trial_is_blamed(report, end):
    out = report(TABLE + end).split("\n", 1)[1]
    assert "while loading" in out and "call" not in out.split("Error")[1] and "Passed" not in out


def test_a_call_under_a_main_guard_is_none_of_the_files(report):
    guarded = f"if __name__ == '__main__':\n    print({CALL(3)}, {CALL(300)})\n"
    out = report(f"{TABLE}{guarded}got = {CALL(10)}\nassert got == 15")
    assert "\nAssertionError\nTrue answers: 16 for n = 10.\n" in out


def test_a_print_that_fails_may_be_set_up_so_nothing_is_judged_without_it(report):
    out = report(f"{changed(ALL_ZERO, '14', '12')}{LOOKS_UP}print(fill(table))")
    assert "does not exist" in out and "never written" not in out and "Passed" not in out


@pytest.mark.parametrize("kept", ["kept[n]", "kept[n] if n == 150 else Right().solve(n)"])
def test_no_pass_is_claimed_for_answers_that_the_kit_gave(report, table, kept):
    crashes = changed(TABLE, "Solution", "Slow", "(n + 2)", "(n + 1)")
    right = f"class Right:\n    def solve(self, n): return {table[1]}[n]\n"
    calls = "kept = [Slow().getMoneyAmount(n) for n in range(201)]\n"
    out = report(f"{crashes}{right}{calls}{HEAD}        return {kept}")
    assert "does not exist" in out and "Passed" not in out and "is right" not in out


@pytest.mark.parametrize(
    ("check", "asked"),
    [
        (f"assert {CALL(10)} == 16", "1..20"),
        (f"for n in (21, 30, 41, 40): assert {CALL('n')} > 2 * n", "1..21, 30, 40..41"),
        (f"if {CALL(10)} != 16: exit(1)", "1..20"),
    ],
    ids=["an assert", "larger n", "an exit"],
)
def test_a_class_is_right_although_an_earlier_one_fails_its_check(report, check, asked):
    out = report(f"{CHEAPER_SIDE}{check}\n{TABLE}")
    assert f"{IS_RIGHT}{asked}.\nIt fails for every n, as the file does not load.\n" in out


@pytest.mark.parametrize(
    "check",
    [f"assert {CALL(10)} == 16", f"assert [{CALL('n')} for n in (1, 3, 2)] == [0, 2, 1]"],
    ids=["one call", "in their order"],
)
def test_no_class_is_called_right_if_it_is_so_only_while_n_rises_by_one(report, table, check):
    grows = f"if n >= len(known): known.append({table[1]}[len(known)])"  # it needs a while
    body = f"{grows}\n        return known[n] if n < len(known) else 0"
    out = report(f"known = [0]\n{HEAD}        {body}\n{check}")
    assert "\nAssertionError\nTrue answers: " in out and "is right" not in out


def test_a_class_is_right_although_its_calls_use_up_the_time(guess375, write, table):
    body = f"__import__('time').sleep(0.02); return {table[1]}[n]"
    path = write("a.py", f"{HEAD}        {body}\nfor n in range(1, 201): {CALL('n')}")
    _, out, _ = guess375("judge", path, "--time-limit", 1)
    assert "TLE" in out and f"{IS_RIGHT}1..20, 198..200.\n" in out


def test_no_class_is_called_right_if_the_copy_did_not_run_whole(report):
    out = report(f"{TABLE}assert {CALL(5)} == 8\nundefined")
    assert "True answers" in out and "skipped" not in out


def test_a_trial_that_crashes_keeps_its_details_beside_another_fault(guess375, write):
    source = changed(CHEAPER_SIDE, "return dp", "([0] * 50)[n]; return dp")
    _, out, _ = guess375("judge", write("a.py", source + CALL(60)), "--time-limit", 30)
    _, loading, fault = out.partition("has 50 items")
    assert loading and "the first wrong range is 1..3" in fault


def test_code_that_reads_what_a_trial_left_behind(report):
    source = changed(
        CHEAPER_SIDE, "dp = ", "self.dp = dp = ", "return 952", "self.dp = []; return 952"
    )
    dump = "s = Solution()\ns.getMoneyAmount(200)\nfor row in s.dp[:6]:\n    print(row[:6])"
    assert report(source + dump) == report(source)


def test_a_line_that_the_class_needs_is_not_blamed(report):
    helper = "def getMoneyAmount(n): return [][n]\nANSWERS = [getMoneyAmount(n) for n in (0, 1)]\n"
    out = report(f"{helper}{HEAD}        return ANSWERS[n]")
    assert "while loading" in out and "has a call" not in out and CLASS_FAILS not in out


ALL_ZERO = """\
def fill(t):
    for a in range(11, 0, -1):
        for b in range(a + 1, 13):
            t[a][b] = min([0] + [g + max(t[a][g - 1], t[g + 1][b]) for g in range(a, b)])
    return t
table = [[0] * 14 for _ in range(14)]
"""
LOOKS_UP = f"{HEAD}        return table[1][n]\n"


@pytest.mark.parametrize(
    "set_up",
    [
        "print(fill(table))",
        "same = fill(table)",
        "def main(): print(len(fill(table)))\nmain()",
        "class Filler:\n    def __init__(self): fill(table)\nprint(Filler())",
        "for a in (1, 2):\n    print(a)\n    assert fill(table)",
    ],
)
@pytest.mark.parametrize("layout", ["{0}\n{1}", "{1}{0}\n"], ids=["above", "below"])
def test_set_up_is_kept_even_where_no_answer_shows_it(report, set_up, layout):
    out = report(f"{ALL_ZERO}{layout.format(set_up, LOOKS_UP)}print({CALL(5)})")
    assert "[1][2]" in out and "(line 4)" in out and "never written" not in out


def test_a_copy_that_answers_otherwise_is_not_looked_into(report):
    """Both answer 0 for the failed n, and differ from the next one on."""
    fill = changed(ALL_ZERO, "[0] + [g + ", "[g - 1 + ")
    out = report(f"{fill}{LOOKS_UP}print(fill(table))")
    assert "[1][2]" in out and "(line 4)" in out and "never written" not in out


def test_answers_that_the_file_keeps_from_its_trials_are_its_own(report):
    slow = changed(CHEAPER_SIDE, "Solution", "Slow")
    kept = "kept = [Slow().getMoneyAmount(n) for n in range(14)]\n"
    out = report(f"{slow}{kept}{HEAD}        return kept[n]")
    assert "actual    1" in out and "leak" not in out


def test_set_up_that_spoils_the_answer_is_no_leak(report):
    source = "extra = []\n" + changed(TABLE, "return", "return len(extra) +")
    assert "leak" not in report(source + "print(extra.append(1))")


def test_a_cache_that_is_put_on_later_is_a_memo(report):
    source = changed(STYLES["method with a table"].unwatched, "memo[i][j] = best", "pass")
    source = changed(source, "[[-1] * (n + 2) for _ in range(n + 2)]", "((-1,) * 99,) * 99")
    source = changed(
        source, "        return self.f", "        while n == 20: pass\n        return self.f"
    )
    out = report(f"{source}setattr(Solution, 'f', cache(Solution.f))", "--n", 20, "--time-limit", 2)
    assert "over and over" not in out and "while n == 20" in out


@pytest.mark.parametrize(
    ("above", "below"),
    [
        ("", f"half = {CALL(10)} / 2"),
        (f"{HEAD}        return n / 2\n", "def mean(a): return a / 2"),
    ],
    ids=["a trial", "unused code"],
)
def test_a_division_that_the_class_does_not_reach_is_no_cause(report, above, below):
    source = changed(TABLE, "return", "print(n / 2); return 1e9 +")
    assert "//" not in report(above + source + below)


@pytest.mark.parametrize(
    "source",
    [
        f"def half(n): return n / 2\n{HEAD}        return range(half(n))",
        f"for n in range(9):\n    range(n / 2)\n{TABLE}",
    ],
    ids=["in a helper", "in set-up"],
)
def test_one_that_it_does_reach_is(report, source):
    assert "write // for /" in report(source)
