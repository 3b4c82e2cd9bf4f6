"""A file that ends with a call of its own gets the report that it would without it."""

import pytest

from guess375.judge.why.needs import spare, trials
from tests.conftest import FUNCTION, TABLE, changed
from tools.styles import HEAD, STYLES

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
    "within markers": f"print({CALL(200)})\n# @lc code=end\nno Python",
}
CHEAPER_SIDE = changed(TABLE, "max", "min")


@pytest.mark.parametrize("name", TRIALS)
def test_the_same_report_on_a_wrong_answer(report, name):
    counting = changed(CHEAPER_SIDE, "return", "global calls; calls += 1; [].append(n); return")
    source = f"calls = 0  # \u2603\n{counting}"
    if name == "within markers":
        source = f"# @lc code=start\n{CHEAPER_SIDE}"
    with_it, without = (report(source + end).split("\n", 1)[1] for end in (TRIALS[name], ""))
    assert with_it == without and "dp[1][3] is 1 (line 9)" in with_it


@pytest.mark.parametrize(
    ("style", "trial"),
    [
        ("global function, half-open, with a dict", "print(f(1, 30))"),
        ("global function, half-open, with a dict", "f(1, 30)"),
        ("method with a table", "print(Solution().f([[-1] * 32 for _ in range(32)], 1, 30))"),
    ],
)
def test_a_trial_of_a_helper_does_not_fill_its_memo(report, style, trial):
    source = changed(STYLES[style].unwatched, "max", "min")
    assert report(source + trial) == report(source) and len(spare((source + trial).encode())) == 1


def test_the_same_report_on_a_crash_that_the_trial_escapes(report):
    source = changed(TABLE, "return dp[1][n]", "return dp[1][n] + dp[0][5]")
    out = report(f"{source}print({CALL(200)})")
    assert out == report(source) and "dp[0][5] does not exist" in out


def test_state_that_the_trial_leaves_is_a_leak(report):
    source = changed(FUNCTION, "return f(1, n)", "seen.append(n); return f(1, max(seen))")
    assert "State is leaking" in report(f"seen = []\n{source}print({CALL(10)})")


@pytest.mark.parametrize(
    ("source", "verdict", "said"),
    [
        (changed(TABLE, "(n + 2)", "(n + 1)"), "RE", "dp[11] does not exist: dp has 11 rows."),
        (changed(FUNCTION, "i >= j", "i == j"), "RE", "call is f(1, 0), an empty range."),
        (changed(TABLE, "return", "while True: pass\n        return"), "TLE", "after 2 s"),
    ],
    ids=["index", "empty range", "hang"],
)
def test_a_trial_that_fails_keeps_its_verdict_and_is_named(report, source, verdict, said):
    out = report(f"{source}print({CALL(10)})", "--time-limit", 2 if verdict == "TLE" else 30)
    assert out.splitlines()[1].startswith(verdict) and "while loading" in out and said in out
    assert f"(line {len(source.splitlines()) + 1})" in out and "look inside" in out


def test_an_assertion_that_fails_is_named_without_the_headers_variables(report):
    out = report(f"{CHEAPER_SIDE}assert {CALL(10)} == 16")
    assert "(line 10)" in out and "variables" not in out and "failing call" not in out


def test_a_trial_is_not_blamed_for_another_failure(report):
    out = report(f"{TABLE}print({CALL(10)})\nimport no_such_module")
    assert "No module named" in out and "look inside" not in out


def test_only_what_ran_is_named(report):
    guarded = f"if __name__ == '__main__':\n    print({CALL(3)})\n"
    assert "(line 12)" in report(f"{CHEAPER_SIDE}{guarded}assert {CALL(10)} == 16")


def test_a_print_that_fails_is_a_trial(report):
    assert "a trial of its own as it loads (line 10)" in report(f"{TABLE}print([][0])")


def test_a_line_that_the_class_needs_is_not_blamed(report):
    helper = "def getMoneyAmount(n): return [][n]\nANSWERS = [getMoneyAmount(n) for n in (0, 1)]\n"
    out = report(f"{helper}{HEAD}        return ANSWERS[n]")
    assert "while loading" in out and "trial" not in out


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
def test_set_up_is_kept_even_where_no_answer_shows_it(report, set_up):
    out = report(f"{ALL_ZERO}{set_up}\n{LOOKS_UP}print({CALL(5)})")
    assert "[1][2]" in out and "(line 4)" in out and "never written" not in out


HIDDEN = "print(eval({!r}))\n".format  # set-up that no reading of the syntax could see


def test_a_copy_that_answers_otherwise_is_not_looked_into(report):
    """Both answer 0 for the failed n, and differ from the next one on."""
    fill = changed(ALL_ZERO, "[0] + [g + ", "[g - 1 + ")
    out = report(fill + HIDDEN("fill(table)") + LOOKS_UP)
    assert "[1][2]" in out and "(line 4)" in out and "never written" not in out


def test_set_up_that_spoils_the_answer_is_no_leak(report):
    source = "extra = []\n" + changed(TABLE, "return", "return len(extra) +")
    assert "leak" not in report(source + HIDDEN("extra.append(1)"))


def test_a_cache_that_is_put_on_later_is_a_memo(report):
    source = changed(STYLES["method with a table"].unwatched, "memo[i][j] = best", "pass")
    source = changed(source, "[[-1] * (n + 2) for _ in range(n + 2)]", "((-1,) * 99,) * 99")
    source = changed(
        source, "        return self.f", "        while n == 20: pass\n        return self.f"
    )
    out = report(
        f"{source}print(setattr(Solution, 'f', cache(Solution.f)))", "--n", 20, "--time-limit", 2
    )
    assert "over and over" not in out and "while n == 20" in out


def test_an_earlier_attempt_is_not_looked_into(report):
    earlier = changed(ALL_ZERO, "11", "200", "13", "201", "14", "202") + "fill(table)\n" + LOOKS_UP
    assert "dp[1][3] is 1" in report(earlier + CHEAPER_SIDE, "--time-limit", 10)


def test_a_division_in_a_trial_is_no_cause(report):
    source = changed(TABLE, "return", "print(n / 2); return 1e9 +")
    assert "//" not in report(f"{source}half = {CALL(10)} / 2")


@pytest.mark.parametrize(
    "needed",
    [
        "sys.setrecursionlimit(9999); Solution.memo = {}",
        "Solution.getMoneyAmount = cache(Solution.getMoneyAmount)",
        f"table = [{CALL('n')} for n in range(9)]",
        f"for n in range(9):\n    table.append({CALL('n')})",
        "row = table[1]\nfor n in range(9):\n    if n > 5: break\n    row[n] = 1",
        "rows = []\ntable = rows\nrows.append(1)",
        "def make():\n    global table\n    table = []\nprint(make())",
        "def make():\n    global table\n    table = []\ndef fill(): table[0] = 1\nmake()\nfill()",
        "class Solution(Solution):\n    t = []\n    def get(self): return self.t\n"
        "    def fill(self): self.t[0] = 1\ns = Solution()\nprint(s.fill())",
        "size = 9\ndef make(): return [0] * size\ntable = make()",
        "try:\n    import numpy\nexcept ImportError:\n    import array",
        f"'''{CALL(1)}'''",
    ],
)
def test_code_that_the_class_may_need_is_not_spare(needed):
    source = (LOOKS_UP + needed).encode()
    assert spare(source) == trials(source) == []
