"""A file that ends with a call of its own gets the report that it would without it."""

import pytest

from guess375.judge.why.top_level import without_trials
from tests.conftest import FUNCTION, TABLE, changed
from tools.styles import STYLES

CALL = "Solution().getMoneyAmount({})".format
TRIALS = {
    "a print": f"print({CALL(200)})",
    "through variables": "s = Solution()\nanswer = s.getMoneyAmount(\n  200)\nshown = str(answer)",
    "a loop": f"for n in (10, 200):\n    print(n, {CALL('n')})",
    "a function": f"def main():\n    {CALL(200)}\nmain()",
    "within markers": f"print({CALL(200)})\n# @lc code=end\nno Python",
}
CHEAPER_SIDE = changed(TABLE, "max", "min")


@pytest.mark.parametrize("name", TRIALS)
def test_the_same_report_on_a_wrong_answer(report, name):
    source = f"# @lc code=start\n{CHEAPER_SIDE}"
    with_it, without = (report(source + end).split("\n", 1)[1] for end in (TRIALS[name], ""))
    assert with_it == without and "dp[1][3] is 1 (line 9)" in with_it


def test_a_trial_of_a_helper_does_not_fill_its_memo(report):
    source = changed(STYLES["global function, half-open, with a dict"].unwatched, "max", "min")
    assert report(source + "print(f(1, 30))") == report(source)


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


@pytest.mark.parametrize(
    "needed",
    [
        "sys.setrecursionlimit(9999); Solution.memo = {}",
        "def fill():\n    print('filling')\nfill()",
        "ANSWERS = [Solution().solve(n) for n in range(201)]",
        "Solution.getMoneyAmount = solve",
        f"'''{CALL(1)}'''",
    ],
)
def test_code_that_the_class_may_need_is_no_trial(needed):
    assert without_trials((TABLE + needed).encode()) == ((TABLE + needed).encode(), [])
