"""What the judge says about an attempt that crashes or is too slow."""

import re

import pytest

from guess375.judge.cases import Case
from guess375.judge.grade import Result
from guess375.judge.run.attempts import File, LeetCodeFile
from guess375.judge.verdicts import Limits, Outcome, Verdict
from guess375.judge.why import wording
from guess375.judge.why.diagnosis import diagnose
from guess375.sweep import answer
from tests.conftest import FUNCTION, MEMO, TABLE, changed
from tools.mutation.styles import HEAD, STYLES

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
    "a parameter that a comprehension uses": (
        f"{HEAD}        i = 0\n        return n - 1 and [[0] * n for _ in range(n)][i][n]",
        "Its variables: n = 2, i = 0\n",
    ),
    "a missing key": (
        changed(STYLES["defaultdict"].unwatched, "defaultdict(int)", "{(1, 1): 0}"),
        "dp[1, 0] does not exist: dp has 1 key.\n",
    ),
    "a lambda with no name": (
        changed(TABLE, "dp[i][j] = inf", "best = min([9], key=lambda k: dp[k][j])"),
        "The failing call is getMoneyAmount(2).\nIts variables: n = 2, i = 1, j = 2, k = 9\n",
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
    out = report(source)
    assert "RE (runtime error) on n = 2" in out
    assert all(line in out for line in said.splitlines())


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
    def run(source, n=200, seconds=30):
        attempt = LeetCodeFile(File(write("attempt.py", source)), Limits(seconds))
        result = Result(Case(n, answer(n), ""), Outcome(failure=Verdict.TLE))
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
        "It writes to memo, and still solves the range again.",
    ),
    "a hit that is not returned": (
        changed(MEMO, "return memo[i][j]", "memo[i][j]"),
        "It writes to memo, and still solves the range again.",
    ),
    "a decorator's dict that is cleared": (
        changed(
            STYLES["own decorator with base cases"].unwatched,
            *("        if (a, b) not", "        store.clear()\n        if (a, b) not"),
        ),
        "It writes to store, and still",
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
        "It writes to memo, and still",
    ),
    "a cache that is cleared": (
        changed(FUNCTION, "return min", "f.cache_clear(); return min"),
        "It writes to the cache of f, and still",
    ),
}


@pytest.mark.parametrize("name", REPEATING)
def test_what_was_seen_of_the_memo(advice, name):
    source, said = REPEATING[name]
    out = advice(source)
    assert "solved over and over" in out and said in out and "lru_cache" not in out


UNCACHED = changed(FUNCTION, "@cache", "")
ANOTHERS_MEMO = {
    "a cache on a helper": (
        "@lru_cache(64)\ndef free(i): return 0\n" + changed(UNCACHED, "return 0", "return free(i)"),
        "It has no memo of its own.",
    ),
    "a cache on its caller": (
        changed(
            UNCACHED, "return f(1, n)", "fast = cache(lambda i, j: f(i, j)); return fast(1, n)"
        ),
        "It has no memo of its own.",
    ),
    "a dict of its caller": (
        changed(UNCACHED, "return f(1, n)", "return fill(f, 1, n)")
        + "memo = {}\ndef fill(f, i, j): return memo.setdefault((i, j), f(i, j))",
        "fill writes to memo, and f still solves the range again.",
    ),
    "written by a helper": (
        changed(MEMO, "memo[i][j] = best", "keep(memo, j, i, best)", "if memo", "if i < j and memo")
        + "def keep(memo, i, j, best): memo[i][j] = best",
        "keep writes to memo, and f still solves the range again.",
    ),
    "read by a helper": (
        changed(UNCACHED, "return min", "return find(i, j) or min")
        + "memo = {}\ndef find(i, j): return memo.get((i, j))",
        "find looks in memo, but never writes to it.",
    ),
}


@pytest.mark.parametrize("name", ANOTHERS_MEMO)
def test_no_function_is_given_anothers_memo(advice, name):
    source, said = ANOTHERS_MEMO[name]
    assert advice(source).splitlines()[1:] == [f"  {said}"]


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
    assert f"The @lru_cache on f keeps only {size} results" in advice(source, seconds=2)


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
    out = advice(NOT_REPEATING[name], n=20)
    assert out.startswith("Counted with n = 18: ") and "lru_cache" not in out


@pytest.mark.parametrize(
    "top", ["", "sys.setswitchinterval(1e-6)\n"], ids=["plain", "calls end during a look"]
)
def test_a_running_total_in_the_key_is_counted_and_not_explained_away(advice, top):
    source = changed(
        FUNCTION,
        *("f(i, j)", "f(i, j, paid)", "return 0", "return paid", "k + max", "max"),
        *("k - 1)", "k - 1, paid + k)", "1, j)", "1, j, paid + k)", "f(1, n)", "f(1, n, 0)"),
    )
    count, spot, _ = advice(top + source, seconds=2).splitlines()
    assert re.fullmatch(r"Counted with n = \d+: [\d,]+ different calls of f make .*", count)
    assert spot.startswith("Run again to the limit, it was on line ")


def before_the_return(code):
    return changed(TABLE, "return", f"{code}\n        return")


ENDLESS = {
    "no memo": (changed(FUNCTION, "@cache", ""), "solved over and over"),
    "for one n": (before_the_return("while n == 100: pass"), "loop on line 9: while n == 100"),
    "for every n": (before_the_return("while True: pass"), "Its variables: n = 100, i = 1"),
    "around a loop and a helper that end": (
        "def slow(): return sum(k for k in range(999))\n"
        + before_the_return("while n:\n            for k in range(999): slow()"),
        "loop on line 10: while n:",
    ),
    "inside a loop that would end": (
        changed(TABLE, "dp[i][j] = inf", "while j: pass"),
        "loop on line 6: while j: pass\nIts variables: n = 100, i = 99, j = 100\n",
    ),
    "around a helper that takes long": (
        "def slow():\n    k = 0\n    while k < 10**6:\n        k += 1\n"
        "def fill():\n    for k in range(10**9): pass\n"
        + before_the_return("while n:\n            slow(); fill()"),
        "loop on line 15: while n:",
    ),
    "in a helper": (
        "def walk(lo, hi):\n    while lo < hi:\n        lo = (lo + hi) // 2\n"
        + before_the_return("walk(1, n)"),
        "loop on line 2: while lo < hi:\nIts variables: lo = 99, hi = 100\n",
    ),
    "around a for that ends in an if": (
        before_the_return(
            "while n:\n            for k in range(999):\n"
            "                if k < 0:\n                    i = k"
        ),
        "loop on line 9: while n:",
    ),
    "over count()": (before_the_return("for k in count(): pass"), "loop on line 9: for k in count"),
    "a full cache while loading": (
        "@lru_cache\ndef f(k): return k\nfor k in range(10**10): f(k)\n" + TABLE,
        "keeps only 128 results",
    ),
    "asleep": (
        "import time\n" + before_the_return("forward = time.sleep(99)"),
        "it was on line 10: forward",
    ),
    "set-up without a memo": (
        f"def f(n): return n and f(n - 1) + f(n - 1)\nKNOWN = [f(n) for n in range(201)]\n{TABLE}",
        "it was on line 2: KNOWN = [",
    ),
    "below an earlier attempt whose cache is full": (
        changed(FUNCTION, "@cache", "@lru_cache(8)")
        + "print(Solution().getMoneyAmount(8))\n"
        + before_the_return("while n: pass"),
        "loop on line 19: while n: pass",
    ),
    "while loading": (
        f"left = 3\nwhile left: print(left)\n{TABLE}",
        "loop on line 2: while left: print(left)\nIts variables: left = 3\n",
    ),
}


@pytest.mark.parametrize("name", ENDLESS)
def test_a_run_that_does_not_end_is_not_told_to_take_more_time(guess375, write, name):
    source, said = ENDLESS[name]
    _, out, _ = guess375("judge", write("a.py", source), "--n", "100", "--time-limit", "1")
    assert "TLE" in out and said in out and "--time-limit" not in out
    assert ("@lru_cache" in out) == ("keeps only" in said)


def test_nor_is_a_script(judge):
    assert "--time-limit" not in judge("input()\nwhile True: pass", "--time-limit", "0.5")[1]


def test_more_time_is_advised_where_a_plain_run_ended(advice):
    assert advice(TABLE, n=20).endswith("raise --time-limit, or TIMEOUT with make.")


SLOW = "for k in range(10**10 * (n == 100)): i = k"


@pytest.mark.parametrize(
    ("source", "said", "unsaid"),
    [
        (before_the_return(SLOW), "loop on line 9: for k", "printing"),
        (before_the_return(f"{SLOW}; print(k)"), "printing takes time", "more time"),
        (f"n = 100\n{SLOW}\n{TABLE}", "loop on line 2: for k", "printing"),
    ],
    ids=["in the method", "with prints", "while loading"],
)
def test_with_no_while_the_line_that_ran_is_named(guess375, write, source, said, unsaid):
    _, out, _ = guess375("judge", write("a.py", source), "--n", "100", "--time-limit", "1")
    assert said in out and unsaid not in out.split("\n", 1)[1]


@pytest.mark.parametrize(
    ("hangs_if", "end"),
    [
        ("n < max(seen)", ""),
        ("len(seen) == 2", ""),
        ("n < max(seen)", "Solution().getMoneyAmount(2)"),
    ],
    ids=["when asked again", "on the second n", "after a trial"],
)
def test_a_hang_that_needs_another_n_is_a_leak(judge, hangs_if, end):
    source = before_the_return(f"seen.append(n)\n        while {hangs_if}: pass")
    _, out = judge(f"seen = []\n{source}{end}", "--time-limit", "2")
    assert "TLE" in out and "hangs only after another" in out and "more time" not in out


def test_a_hang_that_does_not_come_again_is_no_leak(judge, tmp_path):
    once = f"open({str(tmp_path / 'once')!r}, 'a+')"
    hang = f"if n == 2 and {once}.tell() == 0:\n            print(file={once}, flush=True)\n"
    _, out = judge(before_the_return(f"{hang}            while n: pass"), "--time-limit", "2")
    assert "given a second more, it ended." in out and "leaking" not in out


def test_a_count_is_no_memo(advice):
    source = changed(FUNCTION, "@cache", "", "return min", "calls[i, j] += 1; return min")
    assert "It has no memo." in advice(f"calls = Counter()\n{source}")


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


@pytest.mark.parametrize(
    ("source", "name"),
    [
        (changed(TABLE, "(self, n)", "(n)"), "getMoneyAmount"),
        (changed(TABLE, "(self, n)", "(n=1)"), "getMoneyAmount"),
        (f"{HEAD}        return self.f(1, n)\n    def f(i, j): return j - i", "f"),
        (f"{HEAD}        return self.f()\n    def f(): return 0", "f"),
    ],
)
def test_also_where_self_is_never_used(report, source, name):
    assert f"\n{name} has no self." in report(source)


@pytest.mark.parametrize(
    "source",
    [
        changed(TABLE, "(self, n)", "(self)"),
        changed(METHOD, "f(1, n)", "f(1, n, 7)", "self", "own"),
        f"{HEAD}        return self.f(1, n, 7)\n    @staticmethod\n    def f(i, j): return 0",
        changed(METHOD, "(self, n)", "(n)") + f"{HEAD}        return [][n]",
    ],
    ids=["no n", "self by another name", "static", "in an earlier attempt"],
)
def test_self_is_not_blamed_for_another_slip(report, source):
    assert "no self" not in report(source)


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
