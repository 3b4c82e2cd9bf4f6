"""What the judge says about an attempt that crashes or is too slow."""

import pytest

from guess375.judge.cases import Case
from guess375.judge.grade import Result
from guess375.judge.run.attempts import File, LeetCodeFile
from guess375.judge.verdicts import Limits, Outcome, Verdict
from guess375.judge.why import wording
from guess375.judge.why.diagnosis import diagnose
from tests.conftest import FUNCTION, MEMO, TABLE, changed
from tools.styles import HEAD, STYLES

DICT = STYLES["global function, half-open, with a dict"].unwatched

CRASHES = {
    "an index in a comprehension": (
        changed(STYLES["global table, through a row"].unwatched, "k + 1", "k + 999"),
        "dp[1000] does not exist: dp has 202 rows.\n"
        "The failing call is getMoneyAmount(2).\nIts variables: n = 2, i = 1, j = 2, k = 1\n",
    ),
    "an empty range": (
        changed(FUNCTION, "i >= j", "i == j"),
        "The failing call is f(1, 0), an empty range.\nIts variables: i = 1, j = 0\n",
    ),
    "an argument that has changed since": (
        changed(FUNCTION, "return min", "i += 5; return min"),
        "The failing call is f(1, 2).\nIts variables: i = 6, j = 2\n",
    ),
    "a call that repeats": (
        changed(FUNCTION, "k - 1", "k"),
        "This call leads back to itself: f(1, 2) -> f(1, 2)\n",
    ),
    "a row that is too short": (
        changed(TABLE, "[0] * (n + 2)", "[0] * n", "dp[1][n]", "dp[1][-1]"),
        "dp[1][2] does not exist: dp[1] has 2 items.\n",
    ),
    "a missing key": (
        changed(STYLES["defaultdict"].unwatched, "defaultdict(int)", "{(1, 1): 0}"),
        "dp[1, 0] does not exist: dp has 1 key.\n",
    ),
    "a lambda with no name": (
        changed(TABLE, "dp[i][j] = inf", "best = min([9], key=lambda k: dp[k][j])"),
        "The failing call is getMoneyAmount(2).\nIts variables: k = 9\n",
    ),
    "through the user's own decorator": (
        changed(
            STYLES["own decorator with base cases"].unwatched, "return i\n", "return f(i, j)\n"
        ),
        "This call leads back to itself: f(1, 2) -> f(1, 2)\n",
    ),
    "floats": (
        changed(FUNCTION, "i >= j", "i == j", "range(i, j + 1)", "[(i + j) / 2]"),
        "itself: f(1, -1.0) -> f(1, -1.0)\nwrite // for /.\n",
    ),
    "a list that differs from call to call": (
        f"{HEAD}        def f(row, i): return f([i], i)\n        return n - 1 and f([], 1)",
        "The calls go too deep: getMoneyAmount(2) -> f(row, 1) -> ",
    ),
    "calls that run away": (
        changed(FUNCTION, "k - 1", "j + 1"),
        "too deep: getMoneyAmount(2) -> f(1, 2) -> f(1, 3) -> f(1, 4) -> f(1, 5) -> ...\n",
    ),
}


@pytest.mark.parametrize("name", CRASHES)
def test_a_crash(report, name):
    source, said = CRASHES[name]
    *lines, variables = said.splitlines()
    out = report(source)
    assert "RE (runtime error) on n = 2" in out and all(line in out for line in lines)
    assert all(part in out for part in variables.replace(": ", ", ").split(", "))


def test_another_error_under_observation_is_not_reported(report):
    out = report(f"{HEAD}        return [][n] if '<watcher>' in globals() else 1 // 0")
    assert "ZeroDivisionError" in out and "does not exist" not in out and "failing call" not in out


def test_an_index_error_that_was_caught_is_not_blamed(report):
    out = report(f"{HEAD}        try: [][n]\n        except IndexError: pass\n        [].pop()")
    assert "pop from empty list" in out and "does not exist" not in out


def calls_on(lo, hi):
    """Plain recursion from 1..8 reaches lo..hi once from each wider call that shares an end."""
    above = [calls_on(a, hi) for a in range(1, lo)] + [calls_on(lo, b) for b in range(hi + 1, 9)]
    return sum(above) or 1


@pytest.fixture
def advice(write):
    def run(source):
        attempt = LeetCodeFile(File(write("attempt.py", source)), Limits(seconds=30))
        result = Result(Case(200, 952, ""), Outcome(failure=Verdict.TLE))
        return "\n".join(wording.timeout(diagnose(attempt, result)))

    return run


REPEATING = {
    "no memo": (changed(FUNCTION, "@cache", ""), "It has no memo."),
    "a list of options is no memo": (
        changed(FUNCTION, "@cache", "", "min(k", "sorted(k", "j + 1))", "j + 1))[0]"),
        "It has no memo.",
    ),
    "a table that is never written": (
        changed(MEMO, "memo[i][j] = best", "pass"),
        "It looks in memo, but never writes to it.",
    ),
    "a dict that is never written": (
        changed(DICT, "memo[i, j] =", "return"),
        "It looks in memo, but never writes to it.",
    ),
    "a swapped lookup": (
        changed(MEMO, "if memo[i][j] !=", "if i < j and memo[j][i] !="),
        "It writes to memo, but does not find that result there again.",
    ),
    "a memo written by setdefault": (
        changed(
            DICT,
            "(i, j) not in",
            "(j, i) not in",
            "memo[i, j] = min",
            "best = min",
            "memo[i, j]",
            "memo.setdefault((i, j), best)",
        ),
        "It writes to memo, but",
    ),
    "a cache that is cleared": (
        changed(FUNCTION, "return min", "f.cache_clear(); return min"),
        "It writes to the cache of f, but",
    ),
}


@pytest.mark.parametrize("name", REPEATING)
def test_what_was_seen_of_the_memo(advice, name):
    source, said = REPEATING[name]
    out = advice(source)
    assert "solved over and over" in out and said in out and "lru_cache" not in out


def test_the_count_of_repeats(advice):
    most = max(calls_on(lo, lo + 2) for lo in range(1, 7))  # a pair is trivial
    assert f"with n = 8, f(3, 5) is solved {most} times" in advice(REPEATING["no memo"][0]).replace(
        "f(4, 6)", "f(3, 5)"
    )


@pytest.mark.parametrize(
    ("decorator", "size"),
    [
        ("@lru_cache", "128"),
        ("@functools.lru_cache(maxsize=5000)", "5,000"),
        ("@lru_cache(n)", "200"),
    ],
)
def test_a_bounded_cache_that_fills_is_named(advice, decorator, size):
    source = changed(FUNCTION, "@cache", decorator, "range(i, j + 1)", "range(j - 1, i - 1, -2)")
    assert f"The @lru_cache on f keeps only {size} results" in advice(source)


NOT_REPEATING = {
    "a cache": FUNCTION,
    "a bounded cache with room": changed(FUNCTION, "@cache", "@lru_cache(10**6)"),
    "a memo": MEMO,
    "a memo that misses only a trivial range": changed(
        STYLES["method, dict on self, truthy memo"].unwatched,
        "f(1, n)",
        "f(0, n)",
        "(i + j) // 2",
        "i",
    ),
}


@pytest.mark.parametrize("name", NOT_REPEATING)
def test_a_working_memo_is_not_blamed(advice, name):
    out = advice(NOT_REPEATING[name])
    assert out.startswith("Repeated work is not the cause") and "lru_cache" not in out


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (changed(FUNCTION, "@cache", ""), "solved over and over"),
        (changed(TABLE, "return", "while n == 100: pass\n        return"), "wall-clock"),
        (changed(TABLE, "return", "while True: pass\n        return"), "n = 8 ran out of time"),
    ],
    ids=["repeats", "hangs for one n", "hangs for all"],
)
def test_a_timeout(report, source, said):
    out = report(source, "--n", "100", "--time-limit", "2")
    assert "TLE" in out and said in out and "Repeated work" not in out


METHOD = f"""{HEAD}\
        return self.f(1, n)
    @cache
    def f(self, i, j):
        if i >= j:
            return 0
        return min(k + max(self.f(i, k - 1), self.f(k + 1, j)) for k in range(i, j + 1))
"""


@pytest.mark.parametrize(
    ("slip", "name"),
    [
        (("f(self, ", "f("), "f"),
        (("f(self, ", "f(", "f(1, n)", "f(n)"), "f"),
        (("(self, n)", "(n)"), "getMoneyAmount"),
    ],
)
def test_a_missing_self_is_named(report, slip, name):
    out = report(changed(METHOD, *slip))
    assert f"\n{name} has no self." in out and "failing call" not in out


@pytest.mark.parametrize("slip", [("f(1, n)", "f(1)"), ("f(1, n)", "f(1, n, 7)")])
def test_a_call_whose_arguments_do_not_fit_is_the_callers_failure(report, slip):
    out = report(changed(METHOD, *slip) + "    def spare(i): return self.f(i, i)")
    assert "The failing call is getMoneyAmount(1).\nIts variables: n = 1\n" in out
    assert "no self" not in out


@pytest.mark.parametrize("slip", [("max", "min"), ("i >= j", "i == j")], ids=["WA", "RE"])
def test_self_by_another_name_changes_no_call(report, slip):
    def finding(source):
        return report(source).split("\nReading")[-1].split("Error")[-1]

    usual = changed(METHOD, *slip)
    assert "f(1, 0)" in (said := finding(usual)) and finding(changed(usual, "self", "me")) == said
