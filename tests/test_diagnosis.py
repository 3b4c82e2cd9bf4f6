"""What the judge finds inside a failing attempt, and when it must keep quiet."""

import pytest

from guess375 import PACKAGE
from guess375.judge.cases import Case
from guess375.judge.grade import Result
from guess375.judge.run.attempts import File, LeetCodeFile
from guess375.judge.verdicts import Limits, Outcome, Verdict
from guess375.judge.why import wording
from guess375.judge.why.diagnosis import _observe, diagnose
from guess375.judge.why.wrong_range import wrong_range
from tools import mutation
from tools.styles import HEAD, STYLES

TABLE, FUNCTION = STYLES["table"].unwatched, STYLES["cached function"].source
MEMO = STYLES["method with a table"].source
BY_LENGTH = STYLES["function of start and length, uncached"].source
PATIENT = ("--time-limit", "30")  # for a busy machine
BODY = "min(k + max(f(i, k - 1), f(k + 1, j)) for k in range(i, j + 1))"


def changed(source, *pairs):
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    return source


@pytest.fixture
def report(guess375, write):
    def run(source, *options):
        code, out, err = guess375("judge", write("attempt.py", source), *PATIENT, *options)
        assert (code, err) == (1, "") and out.count("\n") <= 16, out
        return out

    return run


WRONG = {
    "loop order": (
        changed(TABLE, "range(n - 1, 0, -1)", "range(1, n)"),
        "Reading dp[i][j] as the cost of i..j, the first wrong range is 1..3:\n"
        "  dp[1][3] is 1 (line 8) and should be 2: guess 2, 2 + max(0, 0).\n"
        "  It was computed before dp[2][3], which it needs.\n",
    ),
    "a loop stops short": (
        changed(TABLE, "range(i + 1, n + 1)", "range(i + 1, n)"),
        "dp[1][2] is 0 and should be 1: guess 1, 1 + max(0, 0).\n  It was never written",
    ),
    "0 written over 0": (
        changed(TABLE, "= inf", "= 0"),
        "dp[1][2] is 0 (line 8) and should be 1: guess 1, 1 + max(0, 0).\nSee",
    ),
    "empty ranges at inf": (
        changed(TABLE, "[0] * (n + 2) for _", "[0 if a == b else inf for a in range(n + 2)] for b"),
        "actual    inf\nReading dp[i][j] as the cost of i..j, the first wrong range is 1..2:\n"
        "  dp[1][2] is inf (line 8) and should be 1: guess 1, 1 + max(0, 0).\n"
        "  It uses dp[1][0], an empty range, which is inf and should be 0.\nSee",
    ),
    "one row": (
        changed(TABLE, " for _ in range(n + 2)]", "] * (n + 2)"),
        "Every row of dp is the same list",
    ),
    "one row in a memo": (
        changed(MEMO, " for _ in range(n + 2)]", "] * (n + 2)"),
        "Every row of memo is the same list",
    ),
    "one row in another table": (
        "at = [[0] * 99] * 99\n" + changed(TABLE, "max", "min", "= inf", "= inf; at[i][j] = -j"),
        "dp[1][3] is 1 (line 9) and should be 2",
    ),
    "the table printed for debugging": (
        changed(
            TABLE,
            "max",
            "min",
            "return",
            "[print(dp[i][j]) for i in range(n) for j in range(n)]\n        return",
        ),
        "dp[1][3] is 1 (line 8) and should be 2",
    ),
    "wrong cell": (
        changed(TABLE, "return dp[1][n]", "return dp[1][n - 1]"),
        "computes is right:\n  The method returns dp[1][1], but the cost of 1..2 is dp[1][2].",
    ),
    "changed on return": (
        changed(TABLE, "return dp[1][n]", "return dp[1][n] * 2"),
        "dp[1][2] is 1, but the method returns something else.",
    ),
    "pays for the right guess": (
        changed(FUNCTION, "i >= j", "i > j"),
        "f(1, 1) gives 1 (line 7) and should give 0",
    ),
    "the cheaper side": (
        changed(FUNCTION, "max", "min"),
        "f(1, 3) gives 1 (line 7) and should give 2: guess 2, 2 + max(0, 0).\n  Every shorter",
    ),
    "zero-based prices": (
        changed(FUNCTION, "f(1, n)", "f(0, n - 1)"),
        "cost of i+1..j+1, the first wrong range is 1..2:\n  f(0, 1) gives 0 (line 7)",
    ),
    "a memo keyed on length": (
        changed(
            "memo = {}\n" + FUNCTION,
            *("@cache", "memo.clear()"),
            *(f"return {BODY}", f"return memo.get(j - i) or memo.setdefault(j - i, {BODY})"),
        ),
        "f(1, 2) gives 7 (line 8) and should give 1",
    ),
    "extra arguments, keywords and defaults": (
        f"{HEAD}        return self.go(n, hi=n)\n"
        "    @staticmethod\n"
        "    def go(n, lo=1, hi=None):\n"
        "        f = partial(Solution.go, n)\n"
        "        needs = [k + min(f(lo, k - 1), f(k + 1, hi)) for k in range(lo, hi)]\n"
        "        return min(needs, default=0)\n",
        "go(3, 1, 3) gives 1 (line 8) and should give 2",
    ),
    "start and length from zero": (
        changed(BY_LENGTH, "max", "min", "i + k + min", "i + k + 1 + min", "f(1, n)", "f(0, n)"),
        "cost of j numbers from i+1, the first wrong range is 1..3:\n  f(0, 3) gives 1",
    ),
    "length and start from zero": (
        changed(
            BY_LENGTH,
            *("f(i, j)", "f(j, i)", "f(1, n)", "f(n, 0)"),
            *("max(f(i, k), f(i + k + 1, j - k - 1))", "1 + min(f(k, i), f(j - k - 1, i + k + 1))"),
        ),
        "cost of i numbers from j+1, the first wrong range is 1..3:\n  f(3, 0) gives 1",
    ),
    "a lambda": (
        f"{HEAD}        f = cache(lambda i, j: 0 if i > j else {BODY})\n        return f(1, n)",
        "f(1, 1) gives 1 and should give 0",
    ),
    "a dict of dicts": (
        changed(
            TABLE, "[[0] * (n + 2) for _ in range(n + 2)]", "defaultdict(Counter)", "max", "min"
        ),
        "dp[1][3] is 1 (line 8) and should be 2",
    ),
}


@pytest.mark.parametrize("name", WRONG)
def test_the_cell_and_its_cause(report, name):
    source, said = WRONG[name]
    out = report(source)
    assert said in out and "Too " not in out and "not an int" not in out


def test_a_large_failure_is_explained_on_the_least_wrong_n(report, write, tmp_path):
    write("cases/a.in", "100")
    write("cases/a.out", "400")
    out = report(changed(TABLE, "max", "min"), "--cases", tmp_path / "cases")
    assert "With n = 3, and reading dp[i][j] as" in out


def test_the_cell_leads_and_two_known_mistakes_are_alternatives(report):
    out = report((PACKAGE / "submissions/wrong_answer/adds_both_sides.py").read_text())
    assert out.index("cost(1, 6) gives 9") < out.index("known mistake") < out.index("\nor:\n")


QUIET = {
    "one cost for each length": (
        PACKAGE / "submissions/wrong_answer/shifts_by_fewest_guesses.py"
    ).read_text(),
    "the table holds costs plus one": changed(
        TABLE, "[0]", "[1]", "dp[1][n]", "dp[1][n] - 1", "range(i, j + 1)", "[(i + j) // 2]"
    ),
    "a reading that is not known": changed(
        TABLE,
        *("dp[i][j]", "dp[j][i]", "dp[i][k - 1]", "dp[k - 1][i]", "dp[k + 1][j]", "dp[j][k + 1]"),
        *("dp[1][n]", "dp[n][1]", "max", "min"),
    ),
    "a third argument that varies": f"""{HEAD}\
        def f(i, j, paid):
            k = (i + j) // 2
            return paid if i >= j else max(f(i, k - 1, paid + k), f(k + 1, j, paid + k))
        return f(1, n, 0)""",
    "two functions of one name": f"""{HEAD}\
        f = (lambda i: 9) if n < 8 else (lambda i, j: j)
        return n - 1 if n < 4 else f(n) if n < 8 else f(1, n)""",
    "observation crashes": changed(TABLE, "max", "min") + "assert '<watcher>' not in globals()",
    "observation hangs": changed(TABLE, "max", "min") + "while '<watcher>' in globals(): pass",
    "observation differs": changed(TABLE, "max", "(max if '<watcher>' in globals() else min)"),
}


@pytest.mark.parametrize("name", QUIET)
def test_the_plain_report_stands(report, name):
    out = report(QUIET[name])
    assert "WA (wrong answer)" in out and "eading" not in out and "\nToo " in out


def test_a_harmless_empty_range_is_not_blamed(report):
    out = report(changed(FUNCTION, "return 0", "return -1 if i > j else 0", "min(", "max("))
    assert "f(1, 2) gives 2" in out and "empty range" not in out


def test_a_table_built_by_appending_was_not_never_written(report):
    out = report(
        f"{HEAD}        dp = [[] for _ in range(n + 1)]\n"
        "        for i in range(n + 1):\n"
        "            dp[i].extend(max(j - i, 0) for j in range(n + 1))\n"
        "        return dp[1][n]"
    )
    assert "dp[1][4] is 3 and should be 4" in out and "never written" not in out


@pytest.mark.parametrize("name", STYLES)
def test_a_right_solution_is_never_accused(write, table, name):
    attempt = LeetCodeFile(File(write("right.py", STYLES[name].unwatched)), Limits(30))
    runs = {n: _observe(attempt, n) for n in (1, 2, 5, 8)}
    for n, run in runs.items():
        assert run.answer == table[1][n] and wrong_range(run, runs[8]) is None


def test_a_wrong_case_file_is_all_that_is_said(report, write, tmp_path):
    for n, wrong in ((6, 9), (7, 11)):
        write(f"cases/{n}.in", str(n))
        write(f"cases/{n}.out", str(wrong))
    for source in (TABLE, changed(TABLE, "max", "min")):
        assert report(source, "--cases", tmp_path / "cases", "--keep-going").splitlines()[4:] == [
            "Check the case file: the kit's solver gives 8 for this n.",
            "WA (wrong answer) on n = 7 (case 7): check the case file, the kit's solver gives 10",
            "Passed 0 of 2 cases.",
        ]


def test_a_large_case_file_is_checked_as_far_as_the_sweep_goes(report, write, tmp_path):
    for n in (200_000, 10**9):
        write(f"cases/{n}.in", str(n))
        write(f"cases/{n}.out", "5")
    out = report(f"{HEAD}        return 7", "--cases", tmp_path / "cases", "--keep-going")
    assert out.count("the kit's solver gives") == 1 and "gives 2739216 for this n" in out


CRASHES = {
    "an index in a comprehension": (
        changed(STYLES["global table, through a row"].unwatched, "k + 1", "k + 999"),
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


def calls_on(lo, hi):
    """Plain recursion from 1..8 reaches lo..hi once from each wider call that shares an end."""
    above = [calls_on(a, hi) for a in range(1, lo)] + [calls_on(lo, b) for b in range(hi + 1, 9)]
    return sum(above) or 1


def repeats(write, source):
    attempt = LeetCodeFile(File(write("attempt.py", source)), Limits(seconds=30))
    return diagnose(attempt, Result(Case(100, 400, ""), Outcome(failure=Verdict.TLE))).repeats


def test_a_range_is_solved_over_and_over_only_without_a_working_memo(write):
    assert repeats(write, changed(FUNCTION, "@cache", "")) == (calls_on(4, 5), 8, ("f", (4, 5)))
    assert repeats(write, changed(MEMO, "memo[i][j] = best", "pass")).times == calls_on(4, 5)
    overflow = repeats(write, changed(FUNCTION, "@cache", "@lru_cache"))
    assert "A bare @lru_cache keeps 128" in "".join(wording.repeats(overflow))
    assert repeats(write, FUNCTION) is repeats(write, MEMO) is repeats(write, TABLE) is None


@pytest.mark.parametrize(
    ("first_line", "said"),
    [("", "solved over and over"), ("while n == 100: pass\n        @cache", "wall-clock")],
)
def test_a_timeout(report, first_line, said):
    out = report(changed(FUNCTION, "@cache", first_line), "--n", "100", "--time-limit", "2")
    assert "TLE" in out and said in out


@pytest.mark.timeout(300)
def test_a_sample_of_mutants():
    counts = mutation.measure(sample=60)
    assert counts.total() == 60 and counts["true"] >= 54 and not counts["false"]


@pytest.mark.parametrize(
    "lie",
    [
        ("i..j,", "i..j-1,"),
        ("is 1..3", "is 2..3"),
        ("is 1 ", "is 0 "),
        ("be 2", "be 3"),
        ("line 8", "line 6"),
        ("before dp[2][3]", "before dp[1][2]"),
        ("computed before dp[2][3]", "never written"),
    ],
)
def test_the_mutation_test_catches_a_false_report(lie):
    style = STYLES["table"]
    style = style._replace(source=changed(style.source, "range(n - 1, 0, -1)", "range(1, n)"))
    truth, said = mutation.first_wrong(style), WRONG["loop order"][1]
    assert mutation.is_true(said.splitlines(), style, truth)
    assert not mutation.is_true(changed(said, *lie).splitlines(), style, truth)
