"""solution.py against the recurrence and against values published elsewhere."""

import ast
import hashlib
import random
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import solution
from guess375 import KIT, sweep
from guess375.submissions.accepted import memoized_recursion, monotone_deque
from guess375.submissions.time_limit_exceeded import plain_recursion
from main import HEADER


def answer(n):
    return solution.Solution().getMoneyAmount(n)


def ranges(top):
    return [(lo, hi) for hi in range(1, top + 1) for lo in range(1, hi + 1)]


def test_every_n(table):
    assert [answer(n) for n in range(1, 201)] == table[1][1:]


def test_every_range(table):
    for lo, hi in ranges(200):
        assert solution.cost(lo, hi) == table[lo][hi], (lo, hi)
    assert solution.cost(1, 0) == solution.cost(9, 3) == 0


@pytest.mark.parametrize(
    ("approach", "top"), [(plain_recursion, 10), (memoized_recursion, 40), (monotone_deque, 200)]
)
def test_the_textbook_approaches_agree(table, approach, top):
    found = [approach.Solution().getMoneyAmount(n) for n in range(1, top + 1)]
    assert found == table[1][1 : top + 1]


@pytest.mark.parametrize("memory", ["none", "rising budgets", "falling budgets"])
def test_every_reply_is_true_for_every_range_and_budget(table, memory):
    noes = {}
    for lo, hi in ranges(70):
        budgets = range(solution._upper_bound(lo, hi) + 2)
        for budget in reversed(budgets) if memory == "falling budgets" else budgets:
            start, amount = solution._search(lo, hi, budget, {} if memory == "none" else noes)
            if amount > budget:
                assert lo <= start < hi, (lo, hi, budget)
                assert table[start][hi] >= amount, (lo, hi, budget)
            else:
                assert start == lo and table[lo][hi] <= amount, (lo, hi, budget)


def test_upper_bound(table):
    for lo, hi in ranges(200):
        assert table[lo][hi] <= solution._upper_bound(lo, hi), (lo, hi)


def test_one_more_number_raises_the_upper_bound_by_less_than_itself():
    for lo, hi in ranges(200):
        assert 0 <= solution._upper_bound(lo, hi) - solution._upper_bound(lo, hi - 1) < hi, (lo, hi)


def test_lower_bound(table):
    for hi in range(2, 201):
        bounds = [(hi + 1 - 2**m, m) for m in range(1, hi.bit_length())]
        bounds = [(start, m * start + 2**m - 2) for start, m in bounds]
        assert all(table[start][hi] >= amount for start, amount in bounds), hi
        for budget in range(table[1][hi] + 1):
            first = next((bound for bound in bounds if bound[1] > budget), None)
            assert solution._quick_no(1, hi, budget) == first, (hi, budget)


def test_the_first_candidate_is_as_defined_and_loses_no_strategy(table):
    for lo, hi in ranges(40):
        guesses = range(lo, hi + 1)
        needs = {k: k + max(table[lo][k - 1], table[k + 1][hi]) for k in guesses}
        tests = {k: k + hi + solution._upper_bound(lo, k - 1) for k in guesses}
        for budget in range(solution._upper_bound(lo, hi)):
            first = solution._first_candidate(lo, hi, budget)
            assert first == min(k for k in guesses if tests[k] > budget) < hi, (lo, hi, budget)
            if budget >= table[lo][hi]:
                assert any(needs[k] <= budget for k in range(first, hi + 1)), (lo, hi, budget)


@pytest.mark.parametrize(
    ("n", "expected"),
    [
        *[(10, 16), (1, 0), (2, 1)],  # LeetCode 375
        *[(3, 2), (8, 12), (100, 400)],  # Project Euler 328
        # From a table in C whose answers up to 200,000 sum to Project Euler 328's answer.
        *[(10_000, 97452), (40_000, 463566), (100_000, 1275439), (200_000, 2739216)],
    ],
)
def test_outside_values(n, expected):
    assert answer(n) == expected


def test_project_euler_328_sum():
    assert sum(map(answer, range(1, 101))) == 17575


def test_the_sweep_agrees():
    """Two different methods, at seeded n of every magnitude."""
    seeded = random.Random(375)
    values = [seeded.randint(1, 10**digits) for digits in (4, 5, 6, 6) for _ in range(75)]
    values += [2**power + step for power in range(10, 20) for step in (-1, 0, 1)]
    for n in (*values, sweep.MAX_SWEEP_N):
        assert answer(n) == sweep.answer(n), n


def test_oeis_a276128():
    """The table for n = 1..1000 by Robert Israel."""
    listing = "".join(f"{n} {answer(n)}\n" for n in range(1, 1001)).encode()
    assert len(listing) == 8645
    assert (
        hashlib.sha256(listing).hexdigest()
        == "ce2eb1f43a963e0280f0f637fc4561ad70912f42b1b41db5a38707e0c8ff1b28"
    )


def test_values_that_tutorials_get_wrong():
    assert (answer(5), solution.cost(2, 4)) == (6, 3)


@settings(max_examples=60)
@given(st.integers(1, 10**12) | st.integers(1, 3000), st.integers(1, 50))
def test_high_ranges_match_the_recurrence(lo, width):
    @cache
    def plain(lo, hi):
        guesses = range(lo, hi + 1) if lo < hi else ()
        return min((k + max(plain(lo, k - 1), plain(k + 1, hi)) for k in guesses), default=0)

    assert solution.cost(lo, lo + width) == plain(lo, lo + width)


@settings(max_examples=40)
@given(st.integers(1, 10**6), st.integers(2, 10**6), st.data())
def test_wide_ranges_grow_and_no_guess_beats_them(lo, width, data):
    cost, hi = solution.cost, lo + width
    k = hi - data.draw(st.integers(0, width))
    whole = cost(lo, hi)
    assert max(cost(lo + 1, hi), cost(lo, hi - 1)) <= whole
    assert whole <= k + max(cost(lo, k - 1), cost(k + 1, hi))


@pytest.mark.parametrize("n", [0, -3])
def test_n_below_1(n):
    with pytest.raises(ValueError, match=f"n must be at least 1, got {n}"):
        answer(n)


@pytest.mark.parametrize("n", [10.0, "10", None, True])
def test_n_that_is_no_integer(n):
    with pytest.raises(TypeError, match=f"n must be an integer, got {type(n).__name__}"):
        answer(n)


def test_bad_ranges():
    with pytest.raises(ValueError, match="lo must be at least 1"):
        solution.cost(0, 5)
    with pytest.raises(TypeError, match="hi must be an integer"):
        solution.cost(1, 5.0)


def test_pasted_behind_leetcodes_imports(table):
    source = (KIT / "solution.py").read_text(encoding="ascii")
    names = {"__name__": "__main__"}
    exec("\n".join([*HEADER, source]), names)
    order = [*range(200, 0, -1), *range(1, 201)]
    assert [names["Solution"]().getMoneyAmount(n) for n in order] == [table[1][n] for n in order]
    assert not any(isinstance(n, ast.Import | ast.ImportFrom) for n in ast.walk(ast.parse(source)))
