"""Each rule for choosing a reading has an attempt that needs it, and the mutation test can fail."""

import pytest

from guess375.judge.run.attempts import File, LeetCodeFile
from guess375.judge.verdicts import Limits
from guess375.judge.why import readings, wording
from guess375.judge.why.diagnosis import _observe
from guess375.judge.why.wrong_range import find
from tests.conftest import changed
from tools import mutation
from tools.fact_check import FactCheck
from tools.styles import HEAD, STYLES


def mutant(name, *pairs):
    return STYLES[name]._replace(source=changed(STYLES[name].source, *pairs))


@pytest.fixture
def grader(write):
    """For a mutant, a function that grades the report under the rules as they stand then."""

    def observe(style):
        truth = mutation.first_wrong(style)
        attempt = LeetCodeFile(File(write("attempt.py", style.unwatched)), Limits(30))
        failing, sample = _observe(attempt, truth.n), _observe(attempt, 8)

        def grade():
            found = find(failing, sample if sample.places else failing)
            return mutation.grade(wording.finding(found, truth.n, truth.n), style, truth)

        return grade

    return observe


def assert_needed(grade, monkeypatch, setting, value):
    """Without the rule the report turns false, or loses its reading."""
    with_it = grade()
    monkeypatch.setattr(readings, setting, value)
    assert with_it.startswith("true") and grade() in {"false", "true, without one"} - {with_it}


BY_LENGTH = "function of start and length, uncached"
NEEDS = {
    "does not start at 1": mutant("zero-based function", "f(0, n - 1)", "f(0, n)"),
    "does not end at n": mutant("zero-based function", "k + 1 + max", "k + max"),
    "runs past n": mutant("function entered at 0", "return 0", "return 1"),
    "builds a range that needs no guess": mutant("cached function", "return 0", "return -1"),
    "reads what is no side": mutant("function entered at 0", "k + 1", "k + 2"),
    "hardly reads a side": mutant(BY_LENGTH, "i + k + 1", "j + k + 1"),
    "reads sides of different guesses": mutant(
        "table by start and length", "dp[i][j] =", "dp[i][n] ="
    ),
    "does not pay for a guess": mutant(BY_LENGTH, "i + k + 1", "j + k + 1"),
    "misprices one number": mutant("table entered at 0", "dp[k + 1]", "dp[k]"),
    "misprices two numbers": mutant("zero-based function", "f(0, n - 1)", "f(0, n)"),
    "has a wrong cost": mutant("global function, half-open, with a dict", "n + 1", "n"),
}


@pytest.mark.parametrize("doubt", NEEDS)
def test_each_doubt_is_needed(grader, monkeypatch, doubt):
    less = {**readings.WEIGHTS, doubt: readings.WEIGHTS.get(doubt, 1) - 1}
    assert_needed(grader(NEEDS[doubt]), monkeypatch, "WEIGHTS", less)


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
LIMITS = {
    "ONE_MORE_SLIP": (0, mutant("zero-based function", "f(0, n - 1)", "f(0, n)")),
    "TOO_DOUBTFUL": (99, mutant(BY_LENGTH, "i + k + 1", "j + k + 1", "min(i + k", "min(j + k")),
    "SAMPLE_N": (0, STYLES["table"]._replace(source=CRASHES_AT_8)),
}


@pytest.mark.parametrize("name", LIMITS)
def test_each_limit_is_needed(grader, monkeypatch, name):
    value, style = LIMITS[name]
    assert_needed(grader(style), monkeypatch, name, value)


@pytest.mark.timeout(300)
@pytest.mark.parametrize("faults", [1, 2])
def test_a_sample_of_mutants(faults):
    counts = mutation.measure(faults, sample=40)
    assert counts.total() == 40 and counts["true, with a reading"] >= 28 / faults
    assert counts["silent"] <= 2 and not counts["false"]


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
    truth = mutation.first_wrong(style)
    check, said = FactCheck(style, truth), "\n".join(mutation.report_on(style, truth.n))
    assert check.passes(said.splitlines()) and not check.passes(changed(said, *lie).splitlines())
