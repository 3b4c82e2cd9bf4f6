"""Attempts whose reading is hard to choose get a true report, and the mutation test can fail."""

from collections import Counter
from itertools import takewhile

import pytest

from guess375.judge.why import wrong_range
from tests.conftest import changed
from tools.mutation import __main__ as mutation
from tools.mutation.fact_check import FactCheck
from tools.mutation.mutants import first_wrong
from tools.mutation.styles import HEAD, STYLES


def mutant(name, *pairs):
    return STYLES[name]._replace(source=changed(STYLES[name].source, *pairs))


BY_LENGTH = "function of start and length, uncached"
CRASHES_AT_8 = f"""{HEAD}\
        dp, i = spy([[0] * (n + 2) for _ in range(n + 2)]), n - 1
        for k in range(1, n):
            dp[k][k + 1] = k
        for size in range(3, n + 1):
            for j in spy(range(1, n - size + 2)):
                j = i + size - 1
                dp[i][j] = min(k + max(dp[i][k - 1], dp[k + 1][size]) for k in range(i, j))
        return dp[1][n]
"""
# Each with how its report begins. "The method returns" is for where a reading could be false.
HARD_TO_READ = {
    "zero-based, entered too wide": (
        mutant("zero-based function", "f(0, n - 1)", "f(0, n)"),
        "The method returns f(0, 1), which gives 1",
    ),
    "zero-based, priced too low": (
        mutant("zero-based function", "k + 1 + max", "k + max"),
        "The method returns f(0, 1), which gives 0",
    ),
    "entered at 0, with a dear base case": (
        mutant("function entered at 0", "return 0", "return 1"),
        "The method returns f(0, 1), which gives 1",
    ),
    "a base case below 0": (
        mutant("cached function", "return 0", "return -1"),
        "Reading f(i, j) as the cost of i..j, the first wrong range is 1..1",
    ),
    "reads what is no side": (
        mutant("function entered at 0", "k + 1", "k + 2"),
        "The method returns f(0, 3), which gives 1",
    ),
    "a right side that starts anywhere": (
        mutant(BY_LENGTH, "i + k + 1", "j + k + 1"),
        "Reading f(1, 6) as the cost of 1..6, the first wrong range is 1..6",
    ),
    "writes only the last column": (
        mutant("table by start and length", "dp[i][j] =", "dp[i][n] ="),
        "The method returns dp[1][3], which is 1",
    ),
    "reads its own cell as a side": (
        mutant("table entered at 0", "dp[k + 1]", "dp[k]"),
        "The method returns dp[0][1], which is inf",
    ),
    "half-open, entered too narrow": (
        mutant("global function, half-open, with a dict", "n + 1", "n"),
        "Reading f(i, j) as the cost of i..j-1, every range that it computes is right",
    ),
    "fits no reading well": (
        mutant(BY_LENGTH, "i + k + 1", "j + k + 1", "min(i + k", "min(j + k"),
        "The method returns f(1, 2), which gives 2",
    ),
    "raises too many doubts under every reading": (
        mutant("function of start and gap", "i + k + 1", "i + k + 2"),
        "The method returns f(1, 5), which gives 9",
    ),
    "crashes at the n that readings are chosen on": (
        STYLES["table"]._replace(source=CRASHES_AT_8),
        "The method returns dp[1][3], which was never written",
    ),
}


@pytest.mark.parametrize("name", HARD_TO_READ)
def test_a_true_report_where_the_reading_is_hard_to_choose(report, name):
    style, begins = HARD_TO_READ[name]
    truth = first_wrong(style)
    first, *rest = report(style.unwatched, "--n", truth.n).splitlines()[4:]
    on_cells = [first, *takewhile(lambda line: line.startswith("  "), rest)]
    assert first.startswith(begins) and FactCheck(style, truth).passes(on_cells)


@pytest.mark.timeout(300)
@pytest.mark.parametrize("faults", [1, 2])
def test_a_sample_of_mutants(faults):
    counts = mutation.measure(faults, sample=40)
    assert counts.total() == 40 and counts["true, with a reading"] >= 28 / faults
    assert counts["silent"] <= 2 and not counts["false"]


@pytest.mark.timeout(120)
def test_the_mutation_test_fails_with_readings_switched_off(monkeypatch, capsys):
    monkeypatch.setattr(mutation, "SAMPLES", {1: 4, 2: 4})
    monkeypatch.setattr(wrong_range, "possible", lambda n, place: [])
    assert mutation.main() == 1 and capsys.readouterr().out.count("too few readings") == 2


@pytest.mark.parametrize(
    ("faults", "with_a_reading", "false", "missed"),
    [(1, 720, 1, 0), (1, 650, 1, 1), (1, 720, 9, 1), (2, 440, 7, 0), (2, 350, 20, 2)],
)
def test_the_mutation_tests_floor_and_ceiling(faults, with_a_reading, false, missed):
    tally = Counter({"true, with a reading": with_a_reading, "false": false})
    tally["true, without one"] = 1000 - tally.total()
    assert len(list(mutation.misses(faults, tally))) == missed


LOOP_ORDER = mutant("table", "range(n - 1, 0, -1)", "range(1, n)")
NO_CALLS = mutant("method with a table", "memo[i][j] = best", "memo[i + 1][j] = best")
LONG = mutant("table", "k + max", "(j - i > 6) + k + max")
EARLY = mutant("table", "        dp = ", "        if n == 3: return n\n        dp = ")
WRONG_CELL = mutant("table", "return dp[1][n]", "return dp[1][n - 1]")
EMPTY = mutant("method with a table", "i >= j", "i == j")
NO_READING = mutant("cached function", "f(1, n)", "f(0, n - 1)")


@pytest.mark.parametrize(
    ("style", "lie"),
    [
        (LOOP_ORDER, ("i..j,", "i..j-1,")),
        (LOOP_ORDER, ("is 1..3", "is 2..3")),
        (LOOP_ORDER, ("is 1 ", "is 0 ")),
        (LOOP_ORDER, ("be 2", "be 3")),
        (LOOP_ORDER, ("line 8", "line 6")),
        (LOOP_ORDER, ("guess 2, 2 + max(0, 0)", "guess 9, 9 + max(5, 5)")),
        (LOOP_ORDER, ("guess 2, 2 + max(0, 0)", "guess 1, 1 + max(0, 2)")),
        (LOOP_ORDER, ("dp[1][0] = 0, ", "")),
        (LOOP_ORDER, ("dp[1][1] = 0, dp[3][3] = 0", "dp[3][3] = 0, dp[1][1] = 0")),
        (LOOP_ORDER, ("dp[1][2] = 1", "dp[1][2] = 0")),
        (LOOP_ORDER, ("set to 2", "set to 3")),
        (LOOP_ORDER, ("To get it, it read", "It was never written")),
        (NO_CALLS, ("read memo[3][3]", "read memo[2][3]")),
        (NO_READING, ("it used", "it made no calls and read")),
        (NO_READING, ("returns f(0, 1)", "returns f(1, 1)")),
        (LONG, ("used dp[1][4] = 4 and ", "used ")),
        (LONG, (" and dp[6][8] = 7", ", but did not use dp[6][8]")),
        (EMPTY, ("f(memo, 1, 0) is an", "f(memo, 1, 1) is an")),
        (EMPTY, ("not inf", "not 1")),
        (EARLY, ("line 3", "line 4")),
        (WRONG_CELL, ("returns dp[1][1]", "returns dp[2][2]")),
    ],
)
def test_the_mutation_test_catches_a_false_report(style, lie):
    truth = first_wrong(style)
    check, said = FactCheck(style, truth), "\n".join(mutation.report_on(style, truth.n))
    assert check.passes(said.splitlines()) and not check.passes(changed(said, *lie).splitlines())
