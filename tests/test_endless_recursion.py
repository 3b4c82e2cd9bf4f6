"""Endless recursion is named under any recursion limit, and recursion that ends is not."""

import pytest

from guess375.judge.cases import Case
from guess375.judge.grade import Result
from guess375.judge.run.attempts import File, LeetCodeFile
from guess375.judge.verdicts import Limits, Outcome, Verdict
from guess375.judge.why import wording
from guess375.judge.why.diagnosis import diagnose
from guess375.sweep import answer
from tests.conftest import FUNCTION, TABLE, changed
from tools.mutation.styles import HEAD

RAISED = "sys.setrecursionlimit(10**6)\n"
LOOP = "best = inf\n            for k in range(i, j + 1):\n                best = min(best, {})"
CYCLE = changed(FUNCTION, "k - 1", "k")
# From Python 3.11 this one needs no stack, so it runs out of time or memory.
PLAIN_CYCLE = changed(
    FUNCTION,
    *("@cache", ""),
    "return min(k + max(f(i, k - 1), f(k + 1, j)) for k in range(i, j + 1))",
    LOOP.format("k + max(f(i, k), f(k + 1, j))") + "\n            return best",
)
LEADS_BACK = "This call leads back to itself: f(1, 2) -> f(1, 2)"
RUNS_AWAY = "The calls go too deep: getMoneyAmount(2) -> f(1, 2) -> f(1, 3) -> f(1, 4) -> "
DEEP = {
    "down": "def deep(d): return d and deep(d - 1)\nstart = lambda: deep(2600)\n",
    "with a sum": "def deep(d, s): return d and deep(d - 1, s+d)\nstart = lambda: deep(2600, 0)\n",
    "over ranges": (
        "def deep(i, j): return i and (deep(i, j - 1) if j else deep(i - 1, 50))\n"
        "start = lambda: deep(51, 50)\n"
    ),
    "up": "def deep(d, s): return d > 2600 or deep(d + 1, s)\nstart = lambda: deep(0, 0)\n",
    "with no arguments": (
        "def deep(): return next(left) and deep()\n"
        "left = cycle(range(2600, -1, -1))\nstart = lambda: deep()\n"
    ),
}


def deep(name, source):
    """The source, behind calls that end, but that pass the usual limit when they are observed."""
    return RAISED + DEEP[name] + changed(source, HEAD, f"{HEAD}        start()\n")


@pytest.mark.parametrize(
    ("source", "options"),
    [
        (RAISED + CYCLE, []),
        (RAISED + PLAIN_CYCLE, ["--time-limit", 2]),
        ("setrecursionlimit(10**9)\n" + PLAIN_CYCLE, ["--memory-limit", 80]),
    ],
    ids=["a signal", "a timeout", "memory"],
)
@pytest.mark.parametrize("trial", ["", "Solution().getMoneyAmount(2)"], ids=["", "while loading"])
def test_the_call_that_leads_back_is_named(guess375, write, source, options, trial):
    code, out, _ = guess375("judge", write("a.py", source + trial), *options)
    assert code == 1 and f"\n{LEADS_BACK}\n" in out and "remove" not in out, out
    assert ("while loading" in out) == (f"\n  {LEADS_BACK}\n" in out) == bool(trial)


@pytest.fixture
def cause(write):
    """What is said of the source, had it got this verdict and left no traceback."""

    def run(source, verdict, n=2):
        attempt = LeetCodeFile(File(write("attempt.py", source)), Limits(5))
        found = diagnose(attempt, Result(Case(n, answer(n), ""), Outcome(failure=verdict)))
        return "\n".join([*wording.error(found), *wording.timeout(found)])

    return run


ENDLESS = {
    "the limit is set in the method": (changed(CYCLE, HEAD, f"{HEAD}        {RAISED}"), LEADS_BACK),
    "through two calls": (
        RAISED
        + changed(FUNCTION, "min(", "g(i, j) + min(", "@", "g = lambda i, j: f(i, j)\n        @"),
        "This call leads back to itself: f(1, 2) -> g(1, 2) -> f(1, 2)",
    ),
    "the method itself": (
        f"{RAISED}{HEAD}        return n - 1 and max(map(self.getMoneyAmount, [n]))",
        "This call leads back to itself: getMoneyAmount(2) -> getMoneyAmount(2)",
    ),
    "calls that run away": (
        RAISED + changed(PLAIN_CYCLE, "f(i, k)", "f(i, j + 1)"),
        RUNS_AWAY,
    ),
    "with a bound that starts at inf": (
        RAISED + changed(PLAIN_CYCLE, "f(i, j)", "f(i, j, most=inf)", "f(i, k)", "f(i, j + 1)"),
        "The calls go too deep: getMoneyAmount(2) -> f(1, 2, inf) -> f(1, 3, inf) -> ",
    ),
}


@pytest.mark.parametrize("verdict", [Verdict.RE, Verdict.TLE, Verdict.MLE])
@pytest.mark.parametrize("name", ENDLESS)
def test_whatever_the_verdict(cause, name, verdict):
    source, said = ENDLESS[name]
    assert cause(source, verdict).startswith(said)


def test_calls_that_run_away_through_a_cache(report):
    """That is a signal or a RecursionError, by the version of Python."""
    assert f"\n{RUNS_AWAY}" in report(RAISED + changed(FUNCTION, "k - 1", "j + 1"))


def test_a_cycle_that_is_still_going_deeper_at_the_limit(report):
    slowly = "'<watcher>' in globals() or sleep(0.01); best = inf"
    source = "from time import sleep\n" + changed(PLAIN_CYCLE, "best = inf", slowly)
    out = report(RAISED + source, "--time-limit", 0.5)
    assert "TLE" in out and LEADS_BACK in out


def test_a_slow_run_through_a_work_list_is_advised_more_time(cause):
    fill = "def fill(todo, n): return todo.pop() and fill(todo, n)"
    source = f"{RAISED}{fill}\n{HEAD}        return fill([*range(2600)], n) + 1"
    assert cause(source, Verdict.TLE).startswith("Run again and given a second more, it ended.")


@pytest.mark.parametrize("name", ["down", "with a sum", "over ranges"])
def test_recursion_that_ends_is_passed_over(cause, name):
    assert cause(deep(name, CYCLE), Verdict.RE) == LEADS_BACK
    assert cause(deep(name, TABLE), Verdict.MLE) == ""


@pytest.mark.parametrize("name", ["up", "with no arguments"])
@pytest.mark.parametrize(
    ("slip", "said"),
    [
        (("max", "min"), "the first wrong range is 1..3"),
        (("(n + 2)", "(n + 1)"), "dp[3] does not exist"),
        (("return", "while n == 2: pass\n        return"), "while n == 2: pass\nIts variables"),
    ],
    ids=["WA", "RE", "TLE"],
)
def test_a_file_that_needs_its_limit_keeps_its_report(report, name, slip, said):
    out = report(deep(name, changed(TABLE, *slip)), *["--time-limit", 1] * ("while" in said))
    assert said in out and "too deep" not in out and "leads back" not in out
