"""The sweep against outside values, and each lemma of docs/sweep.md at small sizes."""

import hashlib
from functools import cache
from itertools import count, product
from math import inf

import pytest

from guess375 import sweep
from guess375.strategy import cost


def test_project_euler_328():
    assert sum(sweep.sweep(200_000)) == 260511850222


def test_table_is_oeis_a276128(guess375):
    """The table for n = 1..1000 by Robert Israel."""
    code, out, _ = guess375("table", "1000")
    digest = "ce2eb1f43a963e0280f0f637fc4561ad70912f42b1b41db5a38707e0c8ff1b28"
    assert code == 0 and hashlib.sha256(out.encode()).hexdigest() == digest


def test_table_writes_lf_where_the_system_would_not(python):
    windows = "import sys; sys.stdout.reconfigure(newline='\\r')"
    code = f"{windows}; from guess375.__main__ import start; start()"
    assert python("-c", code, "table", "2") == (0, "1 0\n2 1\n", "")


def test_table_ends_at_n(guess375):
    assert guess375("table", "1") == (0, "1 0\n", "")
    lines = guess375("table", "10000")[1].splitlines()
    assert (len(lines), lines[-1]) == (10_000, "10000 97452")


def test_the_check_fails_only_for_2_to_11(monkeypatch):
    asked = []
    monkeypatch.setattr(sweep, "cost", lambda lo, hi: asked.append(hi) or cost(lo, hi))
    assert sum(1 for _ in sweep.sweep(sweep.MAX_SWEEP_N)) == sweep.MAX_SWEEP_N
    assert asked == list(range(2, 12))


def depth(size):
    return size.bit_length() - 1


@cache
def best_discount(size, guesses):
    """By the definition: the best over all strategies with no line of more than `guesses`.

    It is inf if one has no line of just that many, and -inf if there is no such strategy.
    """
    if size == 0:
        return inf
    if guesses == 0:
        return 0 if size == 1 else -inf
    return max(
        right
        + min(
            best_discount(right, guesses - 1),
            best_discount(size - 1 - right, guesses - 1) + (guesses - 1) * (right + 1),
        )
        for right in range(size)
    )


def discount(size):
    return best_discount(size, depth(size))


def sizes_from(size):
    return range(size, 2 << depth(size))


@cache
def saving(size):
    return max(larger + discount(larger) for larger in sizes_from(size))


@cache
def cost_within(lo, hi, guesses):
    """The least cost of a strategy with no line of more than `guesses` wrong guesses."""
    if lo >= hi or guesses == 0:
        return 0 if lo >= hi else inf
    sides = (
        (k, cost_within(lo, k - 1, guesses - 1), cost_within(k + 1, hi, guesses - 1))
        for k in range(lo, hi + 1)
    )
    return min(k + max(left, right) for k, left, right in sides)


def test_lemma_a():
    for hi in range(1, 201):
        for lo in range(1, hi + 1):
            d, off = depth(hi - lo + 1), discount(hi - lo + 1)
            assert cost(lo, hi) >= min(d * hi - off, (d + 1) * lo), (lo, hi)
            if off <= hi:
                assert cost(lo, hi) <= d * hi - off, (lo, hi)
            if off <= hi <= 70:
                assert cost_within(lo, hi, d) == d * hi - off, (lo, hi)


def test_lemma_b():
    for size in range(1, 512):
        assert all(discount(larger) <= discount(size) for larger in sizes_from(size)), size
        assert discount(size) <= depth(size) << depth(size), size


def test_lemma_c():
    discounts, savings = [0, 0], [0, 1]
    while len(discounts) < 512:
        sweep.add_depth(discounts, savings)
    assert discounts[1:] == [discount(size) for size in range(1, 512)]
    assert savings[1:] == [saving(size) for size in range(1, 512)]


def with_left(k):
    return k + cost(1, k - 1)


def with_right(n, size):
    return (depth(size) + 1) * n - saving(size)


def sizes_in_reach(n):
    return [size for size in range(4, n) if depth(size) << depth(size) <= n]


WITH_LEFT = [0, *map(with_left, range(1, 1001))]


def by_size(function):
    return [0, *map(function, range(1, 512))]


def test_lemma_d():
    for n in range(8, 1001):
        for size in (3, *sizes_in_reach(n)):
            assert cost(1, n) <= max(with_left(n - size), with_right(n, size)), (n, size)


def test_the_conditions_of_d_admit_only_a_best_that_can_be_reached():
    savings, admitted = by_size(saving), 0
    for n in range(3, 301):
        for size in range(2, n):
            is_no_dearer = with_left(n - size) <= with_right(n, size)
            if is_no_dearer and sweep.can_be_reached(n, size, WITH_LEFT, savings):
                assert cost(1, n) <= min(with_right(n, size), with_left(n - size + 1)), (n, size)
                assert size in sizes_in_reach(n), (n, size)
                admitted += 1
    assert admitted >= len(range(12, 301))


def test_d_refuses_a_crossing_whose_discounts_may_exceed_n():
    steep = [1000 * k for k in range(24)]
    assert sweep.can_be_reached(24, 8, steep, by_size(saving))
    assert not sweep.can_be_reached(23, 8, steep, by_size(saving))


def lowest_that_cannot_wait(n, best):
    return next(k for k in range(1, n + 1) if WITH_LEFT[k] + n >= best)


def test_lemma_e():
    """Both of its steps, at every size and not only at a crossing."""
    discounts, held = by_size(discount), 0
    for n in range(4, 301):
        needs = [0, *(k + max(cost(1, k - 1), cost(k + 1, n)) for k in range(1, n + 1))]
        for budget in range(cost(1, n), with_left(n) + n):
            assert min(needs[lowest_that_cannot_wait(n, budget + 1) :]) <= budget, (n, budget)
        for size in range(2, n):
            best = min(with_right(n, size), with_left(n - size + 1))
            if sweep.cannot_be_beaten(n, depth(size), best, WITH_LEFT, discounts):
                assert min(needs[lowest_that_cannot_wait(n, best) :]) >= best, (n, size)
                held += 1
    assert held > 40_000


def test_the_condition_of_e_refuses_every_best_that_the_top_numbers_do_not_reach():
    discounts, refused = by_size(discount), 0
    for n, d in product(range(12, 101), range(1, 6)):
        for best in range(cost(1, n), with_left(n) + n):
            lowest = lowest_that_cannot_wait(n, best)
            a = next(a for a in count() if lowest + (d + 1) * a >= best)
            if lowest + cost(a, n) < best:
                assert not sweep.cannot_be_beaten(n, d, best, WITH_LEFT, discounts), (n, d, best)
                refused += 1
    assert refused > 10_000


@pytest.mark.parametrize("check", ["can_be_reached", "cannot_be_beaten"])
def test_a_refused_answer_comes_from_the_table(monkeypatch, check):
    monkeypatch.setattr(sweep, check, lambda n, *_: 12 <= n < 50)
    monkeypatch.setattr(sweep, "cost", lambda lo, hi: cost(lo, hi) if hi < 50 else -1)
    assert list(sweep.sweep(50))[-2:] == [cost(1, 49), -1]
