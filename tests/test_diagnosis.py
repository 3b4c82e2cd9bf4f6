"""What the judge finds inside an attempt that answers wrongly, and when it must keep quiet."""

import pytest

from guess375 import PACKAGE
from guess375.judge.run.attempts import File, LeetCodeFile
from guess375.judge.verdicts import Limits
from guess375.judge.why.reruns import observed
from guess375.judge.why.wrong_range import UnderReading, find
from tests.conftest import FUNCTION, HANGS_IF_OBSERVED, MEMO, TABLE, changed
from tools.mutation.styles import HEAD, STYLES

BY_LENGTH = STYLES["function of start and length, uncached"].unwatched
BODY = "min(k + max(f(i, k - 1), f(k + 1, j)) for k in range(i, j + 1))"


WRONG = {
    "loop order": (
        changed(TABLE, "range(n - 1, 0, -1)", "range(1, n)"),
        "Reading dp[i][j] as the cost of i..j, the first wrong range is 1..3:\n"
        "  dp[1][3] is 1 (line 8) and should be 2: guess 2, 2 + max(0, 0).\n"
        "  To get it, it read dp[1][3] = inf, dp[1][0] = 0, dp[2][3] = 0 (set to 2 only later), "
        "dp[1][1] = 0, dp[3][3] = 0, dp[1][2] = 1, dp[4][3] = 0.\n",
    ),
    "a loop stops short": (
        changed(TABLE, "range(i + 1, n + 1)", "range(i + 1, n)"),
        "dp[1][2] is 0 and should be 1: guess 1, 1 + max(0, 0).\n  It was never written",
    ),
    "0 written over 0": (
        changed(TABLE, "= inf", "= 0"),
        "dp[1][2] is 0 (line 8) and should be 1: guess 1, 1 + max(0, 0).\n"
        "  To get it, it read dp[1][2] = 0, ",
    ),
    "empty ranges at inf": (
        changed(TABLE, "[0] * (n + 2) for _", "[0 if a == b else inf for a in range(n + 2)] for b"),
        "actual    inf\nReading dp[i][j] as the cost of i..j, the first wrong range is 1..2:\n"
        "  dp[1][2] is inf (line 8) and should be 1: guess 1, 1 + max(0, 0).\n"
        "  To get it, it read dp[1][2] = inf, dp[1][0] = inf, dp[2][2] = 0, ",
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
        "computes is right:\n  The cost of 1..2 is dp[1][2], but the method returns dp[1][1]",
    ),
    "changed on return": (
        changed(TABLE, "return dp[1][n]", "return dp[1][n] * 2"),
        "The cost of 1..2 is dp[1][2], but the method returns something else.",
    ),
    "pays for the right guess": (
        changed(FUNCTION, "i >= j", "i > j"),
        "f(1, 1) gives 1 (line 8) and should give 0",
    ),
    "the cheaper side": (
        changed(FUNCTION, "max", "min"),
        "f(1, 3) gives 1 (line 8) and should give 2: guess 2, 2 + max(0, 0).\n"
        "  To get it, it used f(1, 0) = 0, f(2, 3) = 2, f(1, 1) = 0, f(3, 3) = 0, f(1, 2) = 1, ",
    ),
    "a memo keyed on length": (
        changed(
            "memo = {}\n" + FUNCTION,
            *("@cache", "memo.clear()"),
            *(f"return {BODY}", f"return memo.get(j - i) or memo.setdefault(j - i, {BODY})"),
        ),
        "f(1, 2) gives 7 (line 9) and should give 1: guess 1, 1 + max(0, 0).\n"
        "  To get it, it made no calls and read memo[1] = 7.\n",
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
        "f(1, 1) gives 1 (line 3) and should give 0",
    ),
    "a side that is never read": (
        changed(STYLES["table on self, by length"].unwatched, "[k - 1]", "[k - 2]"),
        "  To get it, it read self.dp[1][-1] = 0, self.dp[2][4] = 3, self.dp[1][0] = 0, ",
    ),
    "guesses after the last that improves": (
        changed(STYLES["official, ends first"].unwatched, "max", "min"),
        "  To get it, it read dp[1][2] = 1, dp[1][3] = 4, dp[2][3] = 2, dp[1][0] = 0, "
        "dp[3][3] = 0, dp[1][1] = 0.\n",
    ),
    "stored under another key": (
        changed(MEMO, "memo[i][j] = best", "memo[i + 1][j] = best"),
        "  To get it, it made no calls and read memo[3][3] = 2.\n",
    ),
    "right at first, and wrong from its memo": (
        changed(MEMO, "memo[i][j] = best", "memo[i][j] = best + 9"),
        "f(memo, 1, 2) gives 10 (line 7) and should give 1",
    ),
    "through a decorator and a helper": (
        changed(
            STYLES["own decorator with base cases"].unwatched,
            "    return min([max(f(i, k - 1), f(k + 1, j)) + k for k in range(j - 1, i, -1)])",
            "    return min(map(lambda k: f(i, k - 1) + f(k + 1, j) + k, range(j - 1, i, -1)))",
        ),
        "  To get it, it used f(1, 4) = 4, f(6, 6) = 0, f(1, 3) = 2, f(5, 6) = 5, ",
    ),
    "a long range": (
        changed(TABLE, "range(i, j + 1)", "range(max(i, j - 6), j + 1)"),
        "  Of the two sides of guess 13, it did not use dp[",
    ),
    "a long range that reads one side": (
        changed(TABLE, "dp[k + 1][j]", "dp[k + 1][j] if j - i < 9 else 0"),
        ", but did not use dp[",
    ),
    "entered at 0": (
        changed(STYLES["function entered at 0"].unwatched, "max", "min"),
        "cost of i..j, the first wrong range is 0..3:\n  f(0, 3) gives 1 (line 8)",
    ),
    "start and gap": (
        changed(STYLES["table by start and gap"].unwatched, "max", "min"),
        "cost of i..i+j, the first wrong range is 1..3:\n  dp[1][2] is 1 (line 10)",
    ),
    "start and gap from zero": (
        changed(
            STYLES["function of start and gap"].unwatched, "+ max", "+ 1 + min", "f(1, n", "f(0, n"
        ),
        "cost of i+1..i+j+1, the first wrong range is 1..3:\n  f(0, 2) gives 1",
    ),
    "gap and start": (
        changed(
            STYLES["function of start and gap"].unwatched,
            *("f(i, j)", "f(j, i)", "f(1, n - 1)", "f(n - 1, 1)"),
            *(
                "max(f(i, k - 1), f(i + k + 1, j - k - 1))",
                "min(f(k - 1, i), f(j - k - 1, i + k + 1))",
            ),
        ),
        "cost of j..i+j, the first wrong range is 1..3:\n  f(2, 1) gives 1",
    ),
    "gap and start from zero, appended": (
        changed(STYLES["table by gap and start from zero, appended"].unwatched, "max", "min"),
        "cost of j+1..i+j+1, the first wrong range is 1..",
    ),
    "open at both ends": (
        changed(
            FUNCTION,
            *("i >= j", "j - i <= 2", "f(1, n)", "f(0, n + 1)"),
            *(BODY, "min(k + f(i, k) + f(k, j) for k in range(i + 1, j))"),
        ),
        "cost of i+1..j-1, the first wrong range is 1..6:\n  f(0, 7) gives 9",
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


UPPER_HALF = "range(i, j + 1)", "range((i + j) // 2, j)"  # right up to 200, but 9..20 is too high
PRUNED = {
    "a small sentinel": (
        changed(TABLE, *UPPER_HALF, "= inf", "= 72"),
        29,
        "the first range that is too low is 17..28:\n  dp[17][28] is 72 (line 8) and should be 73",
    ),
    "keys that collide": (
        changed(
            FUNCTION,
            *(f"return {BODY}", f"return memo.get(at := f'{{i}}{{j}}') or keep(at, {BODY})"),
            *("@cache", "memo = {}; keep = memo.setdefault", *UPPER_HALF),
        ),
        115,
        "the first range that is too low is 1..112:\n  f(1, 112) gives 11 ",
    ),
    "an answer that is too high": (
        changed(TABLE, *UPPER_HALF, "        return", "        dp[1][n] += n > 19\n        return"),
        20,
        "the first wrong range is 9..20:",
    ),
    "too low, and no range before it is wrong": (
        changed(TABLE, "= inf", "= 29"),
        15,
        "the first wrong range is ",
    ),
    "too low, and no range is": (
        changed(TABLE, *UPPER_HALF, "dp[1][n]", "dp[1][n - (n == 21)]"),
        21,
        "the first wrong range is 9..20:",
    ),
}


@pytest.mark.parametrize("name", PRUNED)
def test_pruning_is_not_blamed_for_an_answer_that_is_too_low(report, name):
    source, n, said = PRUNED[name]
    assert said in report(source, "--n", n)


@pytest.mark.parametrize(
    ("n", "said"), [(12, "wrong range is 2..3:"), (13, "range that is too low is 1..13:")]
)
def test_but_for_a_small_n_the_first_wrong_range_is_named(report, n, said):
    slips = f"dp[i][j] += (n, i, j) == ({n}, 2, 3)\n        dp[1][n] -= n == {n}\n        return"
    assert said in report(changed(TABLE, "return", f"        {slips}"), "--n", n)


def test_a_large_failure_is_explained_on_the_least_wrong_n(report, write, tmp_path):
    write("cases/a.in", "100")
    write("cases/a.out", "400")
    out = report(changed(TABLE, "max", "min"), "--cases", tmp_path / "cases")
    assert "With n = 3, reading dp[i][j] as" in out


@pytest.mark.parametrize(
    ("start", "working"),
    [
        (
            "0",
            "For n = 2 it answers 0, and the true answer is 1.\nToo low: the cheapest first "
            "guess, 1, already needs 1 + max(0, 0) = 1.\n",
        ),
        ("0.0 if n < 9 else 0", "For n = 1 it answers 0.0, and the true answer is 0.\n"),
    ],
)
def test_the_working_is_for_the_n_that_the_finding_is_about(report, start, working):
    source = changed(FUNCTION, "f(1, n)", "f(0, n - 1)", "return 0", f"return {start}")
    lead, rest = report(source, "--n", 10).split(working)
    n = working.split()[3]
    assert f"\nWith n = {n}, " in lead and "Too " not in lead
    assert rest.startswith("See the strategy") and f"explain {n}\n" in rest


LAST_USED = "the method returns 0. The last cell of "
RETURNS = {
    "the cell": (TABLE, "return dp[0][n]", "the method returns dp[0][2], which was never"),
    "converted": (TABLE, "return int(dp[0][n])", "the method returns dp[0][2], "),
    "read twice": (TABLE, "return dp[0][n] and dp[0][n] or dp[0][n]", "returns dp[0][2], "),
    "by a helper": (
        TABLE,
        "def get(): return dp[0][n]\n        return get()",
        "the method returns dp[0][2], ",
    ),
    "stored first": (
        TABLE,
        "self.best = dp[0][n]; print(dp[1][n]); return self.best",
        f"{LAST_USED}dp that it used is dp[0][2], which was never written.",
    ),
    "a minimum that starts at 0": (
        FUNCTION,
        "best = min(0, f(1, n) + f(n + 1, n)); return best",
        f"{LAST_USED}f that it used is f(3, 2).",
    ),
    "the same in the return": (FUNCTION, "return min(0, f(1, n) + f(n + 1, n))", LAST_USED),
    "read by a helper that returns something else": (
        TABLE,
        "def get(): dp[0][n]; return 0\n        return get()",
        LAST_USED,
    ),
}


@pytest.mark.parametrize("name", RETURNS)
def test_a_cell_is_said_to_be_returned_only_if_the_return_read_it(report, name):
    source, ending, said = RETURNS[name]
    assert said in report(source.rpartition("return")[0] + ending)


def test_nor_without_a_reading(report):
    out = report(changed(FUNCTION, "return f(1, n)", "best = f(0, n - 1); return best"))
    assert "returns 0. The last cell of f that it used is f(0, 1), which gives 0 (line 8).\n" in out


def test_the_cell_leads_and_two_known_mistakes_are_alternatives(report):
    out = report((PACKAGE / "submissions/wrong_answer/adds_both_sides.py").read_text())
    assert out.index("cost(1, 6) gives 9") < out.index("known mistake") < out.index("\nor:\n")


WITHOUT_A_READING = {
    "a wrong row and a second fault": (
        changed(
            STYLES["defaultdict"].unwatched, "k + 1, j", "k, j", "j + 1", "j", "[1, n]", "[0, n]"
        ),
        "The method returns dp[0, 2], which was never written.\n",
    ),
    "an early return": (
        changed(TABLE, "        dp = ", "        if n == 3: return n\n        dp = "),
        "The method returned on line 3 without using dp.\n",
    ),
    "zero-based prices, or a wrong first call": (
        changed(FUNCTION, "f(1, n)", "f(0, n - 1)"),
        "The method returns f(0, 1), which gives 0 (line 8).\n  To get it, it used f(0, -1) = 0, ",
    ),
    "a reading that is not known": (
        changed(
            TABLE,
            *(
                "dp[i][j]",
                "dp[j][i]",
                "dp[i][k - 1]",
                "dp[k - 1][i]",
                "dp[k + 1][j]",
                "dp[j][k + 1]",
            ),
            *("dp[1][n]", "dp[n][1]", "max", "min"),
        ),
        "The method returns dp[3][1], which is 1 (line 8).\n",
    ),
    "a third argument that varies": (
        f"""{HEAD}\
        def f(i, j, paid):
            k = (i + j) // 2
            return paid if i >= j else max(f(i, k - 1, paid + k), f(k + 1, j, paid + k))
        return f(1, n, 0)""",
        "The method returns f(1, 4, 0), which gives 5 (line 5).\n",
    ),
    "a decorator's own dict": (
        changed(STYLES["own decorator with base cases"].unwatched, "j - i < 1", "j - i < 9"),
        "The method returns f(1, 2), which gives 0 (line 12).\n  To get it, it made no calls.\n",
    ),
}


@pytest.mark.parametrize("name", WITHOUT_A_READING)
def test_what_holds_under_any_reading(report, name):
    source, said = WITHOUT_A_READING[name]
    out = report(source)
    assert said in out and "eading" not in out and "\nToo " in out


QUIET = {
    "one cost for each length": (
        PACKAGE / "submissions/wrong_answer/shifts_by_fewest_guesses.py"
    ).read_text(),
    "the table holds costs plus one": changed(
        TABLE, "[0]", "[1]", "dp[1][n]", "dp[1][n] - 1", "range(i, j + 1)", "[(i + j) // 2]"
    ),
    "two functions of one name": f"""{HEAD}\
        f = (lambda i: 9) if n < 8 else (lambda i, j: j)
        return n - 1 if n < 4 else f(n) if n < 8 else f(1, n)""",
    "observation crashes": changed(
        TABLE, "max", "min", "return", "assert '<watcher>' not in globals(); return"
    ),
    "observation differs": changed(TABLE, "max", "(max if '<watcher>' in globals() else min)"),
}


@pytest.mark.parametrize("name", QUIET)
def test_the_plain_report_stands(report, name):
    out = report(QUIET[name])
    assert "WA (wrong answer)" in out and "eading" not in out and "method" not in out
    assert "\nToo " in out and "Looking inside" not in out


def test_running_out_of_time_is_said(report):
    source = changed(TABLE, "max", "min", "return", HANGS_IF_OBSERVED + "return")
    out = report(source, "--time-limit", "5")
    assert "Looking inside it for n = 3 ran out of time" in out and "--time-limit" in out


def test_nothing_is_observed_above_200(report):
    source = f"{HEAD}        f = lambda i, j: 5\n        return f(1, n) if n > 199 else None"
    assert "f(1, 200)" in report(source, "--n", "200")
    assert "f(1, 201)" not in report(source, "--n", "201")


@pytest.mark.parametrize(
    "fill",
    [
        "dp[i].update({j: 0})",
        "dp[i].setdefault(j, 0)",
        "dp[i] = [dp[0][0] for _ in range(99)]",
        "dp[i] = [0] * 99; dp[i][j : j + 1] = [0]",
    ],
)
def test_a_cell_written_by_other_means_was_not_never_written(report, fill):
    out = report(
        f"{HEAD}        dp = defaultdict(Counter)\n"
        "        dp[0][0] = dp[1][1] = 0\n"
        f"        for i, j in combinations(range(1, n + 1), 2): {fill}\n"
        "        return dp[1][n]"
    )
    assert "on n = 2" in out and "never written" not in out


def test_a_table_that_is_filled_as_it_is_made_was_not_never_written(report):
    rows = "[[max(j - i, 0) for j in range(n + 1)] for i in range(n + 1)]"
    out = report(f"{HEAD}        dp = {rows}\n        return dp[1][n]")
    assert "on n = 4" in out and "never written" not in out


def test_rows_that_are_appended_whole_were_not_never_written(report):
    out = report(
        f"{HEAD}        dp = [[0] * 99]\n"
        "        for i in range(1, n): dp.append([dp[i - 1][j] for j in range(99)])\n"
        "        return dp[-1][0]"
    )
    assert "on n = 2" in out and "never written" not in out


UNSEEN_READS = {
    "a helper that returns a pair": changed(
        TABLE,
        *(
            "        dp = ",
            "        both = lambda i, k, j: (dp[i][k - 1], dp[k + 1][j])\n        dp = ",
        ),
        *("max(dp[i][k - 1], dp[k + 1][j])", "min(both(i, k, j))"),
    ),
    "a slice": changed(TABLE, "dp[i][k - 1]", "dp[i][k - 1 : k][0]", "max", "min"),
    "an inner loop that fills another table": f"""{HEAD}\
        dp, by_guess = defaultdict(int), {{}}
        for j in range(2, n + 1):
            for i in range(j - 1, 0, -1):
                for k in range(i, j):
                    by_guess[i, k] = k + min(dp[i, k - 1], dp[k + 1, j])
                dp[i, j] = min(by_guess[i, k] for k in range(i, j))
        return dp[1, n]""",
    "several turns": f"""{HEAD}\
        dp = [[0 if j <= i else inf for j in range(n + 2)] for i in range(n + 2)]
        for gap in range(1, n):
            for k in range(gap + 1):
                for i in range(1, n - gap + 1):
                    j = i + gap
                    dp[i][j] = min(dp[i][j], i + k + min(dp[i][i + k - 1], dp[i + k + 1][j]))
        return dp[1][n]""",
}


@pytest.mark.parametrize("name", UNSEEN_READS)
def test_reads_that_were_not_all_seen_are_not_listed(report, name):
    out = report(UNSEEN_READS[name])
    assert "dp[1][3]" in out.replace("1, 3", "1][3") and "To get it" not in out


@pytest.mark.parametrize(
    "later",
    [
        "print(i, j, dp[i][j], dp[i][j - 1], dp[i][:])",
        "log.append((dp[i][j], dp[j][i], dp[i][:]))",
        "if dp[i][j] < 0: raise ValueError",
        "copied[i, j] = dp[i][j] + dp[j][j]",
    ],
)
def test_a_read_after_the_last_write_is_no_part_of_the_working(report, later):
    def working(statement):
        source = changed(STYLES["table by start and length"].unwatched, "max", "min")
        source = changed(source, "        return", f"                {statement}\n        return")
        return report(f"log, copied = [], {{}}\n{source}").split("Reading")[1]

    assert working(later) == working("pass") and "To get it, it read dp[1][0]" in working("pass")


SHOWS = "def show(t, n):\n    for a in range(n):\n        cell = t[a][n]\n        print(cell)\n"


@pytest.mark.parametrize(
    ("source", "before", "aside"),
    [
        (TABLE, "dp[i][j] = inf", "print(dp[i][i], dp[i]); "),
        (SHOWS + TABLE, "dp[i][j] = inf", "show(dp, n); "),
        (
            SHOWS + changed(TABLE, "return", "x = dp[1][n]; return x  #"),
            "return x",
            "show(dp, n); ",
        ),
        (FUNCTION, "return min", "print(f(i + 1, j - 1)); "),
        (FUNCTION, "return min", "[print(f(k, k)) for k in range(i, j)]; "),
        (FUNCTION, "return min", "count['f'] += 1; count[i, j] = count[i, j] + 1; "),
        (
            changed(FUNCTION, "return f(1, n)", "x = f(1, n); return x"),
            "return x",
            "print(f(1, 1)); ",
        ),
    ],
)
def test_a_print_or_a_count_is_no_part_of_it_either(report, source, before, aside):
    source = "count = Counter()\n" + changed(source, "max", "min")
    with_it = report(changed(source, before, aside + before))
    assert with_it.split("Reading")[1] == report(source).split("Reading")[1]


def test_a_side_that_is_read_from_the_rows_end_is_not_called_unused(report):
    source = changed(
        TABLE, "dp[i][k - 1]", "dp[i][k - 1 - (n + 2) * (k > 9)]", "k + max", "(j > 12) + k + max"
    )
    out = report(changed(source, "(j > 12)", "(j - i > 11)"))
    assert "dp[1][13]" in out and "did not use" not in out


@pytest.mark.parametrize("name", STYLES)
def test_a_right_solution_is_never_accused(write, table, name):
    attempt = LeetCodeFile(File(write("right.py", STYLES[name].unwatched)), Limits(30))
    runs = {n: observed(attempt, n) for n in (1, 2, 5, 8)}
    for n, run in runs.items():
        assert run.answer == table[1][n] and not isinstance(find(run, runs[8]), UnderReading)


def test_a_wrong_case_file_is_all_that_is_said(report, write, tmp_path):
    for n, wrong in ((6, 9), (7, 11)):
        write(f"cases/{n}.in", str(n))
        write(f"cases/{n}.out", str(wrong))
    for source in (TABLE, changed(TABLE, "max", "min")):
        assert report(source, "--cases", tmp_path / "cases", "--keep-going").splitlines()[4:] == [
            "Check the case file: the kit's solver gives 8 for this n.",
            "WA (wrong answer) on n = 7 (case 7): check the case file, the kit's solver gives 10",
            "Passed 0 of 2 cases. It fails where a case file is wrong.",
        ]


@pytest.mark.parametrize(("options", "code"), [([], 0), (["--all"], 1)])
def test_a_wrong_case_file_is_named_though_the_attempt_agrees(judge, write, table, options, code):
    write("cases/10.out", "15")
    exits_with, out = judge(f"{HEAD}        return {table[1]}[n] - (n == 10)", *options)
    said = "case file 10: it expects 15 for n = 10, as the attempt answers, but the kit's solver"
    assert exits_with == code and f"{said} gives 16.\n" in out and out.count("case file") == 1


def test_the_strategy_that_is_offered_is_that_of_the_wrong_range(report):
    source = changed(TABLE, "= inf", "= 0 if (i, j) == (9, 10) else inf")
    out = report(source)
    assert "the first wrong range is 9..10:" in out and "guess375 explain 9..10\n" in out


def test_a_large_case_file_is_checked_as_far_as_the_sweep_goes(report, write, tmp_path):
    for n in (200_000, 10**9):
        write(f"cases/{n}.in", str(n))
        write(f"cases/{n}.out", "5")
    out = report(f"{HEAD}        return 7", "--cases", tmp_path / "cases", "--keep-going")
    assert out.count("the kit's solver gives") == 1 and "gives 2739216 for this n" in out


NO_GUESS_IN_A_PAIR = changed(MEMO, "range(i, j + 1)", "range(i + 1, j)")


@pytest.mark.parametrize(
    ("start", "shown"),
    [("inf", "inf"), ("1e9", "1000000000.0"), ("999 / 1", "999.0"), ("9**999", "a huge number")],
)
def test_any_number_gets_a_look_inside(report, start, shown):
    out = report(changed(NO_GUESS_IN_A_PAIR, "inf", start))
    assert f"actual    {shown}\n" in out and f"f(memo, 1, 2) gives {shown} (line" in out
    assert "plain digits" not in report(f"{HEAD}        return {start}")


def test_a_float_of_the_right_value_is_wrong_but_no_range_is(report):
    out = report(changed(TABLE, "[0]", "[0.0]"), "--n", "10")
    assert "actual    16.0" in out and "type float" in out
    assert "wrong range" not in out and "Too " not in out and "plain digits" not in out


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (changed(MEMO, "i >= j", "i == j"), "f(memo, 1, 0)"),
        (changed(MEMO, "i >= j", "i == j", "inf", "1e9"), "f(memo, 1, 0)"),
        (changed(FUNCTION, "return 0", "return 0 if i == j else 99"), "f(1, 0)"),
        (
            changed(
                FUNCTION,
                "return 0",
                "return 9 * (i - j)",
                "k + max",
                "k + 1 + max",
                "(1, n",
                "(0, n - 1",
            ),
            "f(0, -1)",
        ),
        (WRONG["empty ranges at inf"][0], "dp[1][0]"),
    ],
)
def test_an_empty_range_that_is_not_0_is_named(report, source, said):
    assert f"\n  {said} is an empty range, which costs 0, not " in report(source)


def test_no_other_read_is_called_an_empty_range(report):
    from_the_end = changed(TABLE, "dp[i][k - 1]", "dp[i][k - 1 or -2]", "= inf", "= 9")
    assert "dp[1][-2] = 9" in (out := report(from_the_end)) and "empty" not in out
    assert "empty" not in report(changed(FUNCTION, "max", "min"))
