"""cost(1, n) for every n up to a limit, in about linear time. docs/sweep.md proves lemmas A to E.

    depth     of a size: floor(log2(size)). Every strategy has a line of that many wrong guesses.
    flat      a strategy with no longer line
    discount  how far the dearest such line of the best flat strategy stays below depth * hi.
              It depends on the size alone.
    saving    of a size: the most that size + discount comes to, from that size up within its depth

A first guess pays for its left side, which is an earlier answer, or for its right side, which
is taken to be flat. Lemmas D and E prove that the best is where those two cross, on conditions
that are checked at each n. The checks test those conditions only, not the arithmetic.
"""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from itertools import accumulate

from guess375.strategy import MAX_GAME_N, cost

MAX_SWEEP_N = 1_000_000


def answer(n: int) -> int:
    """The kit's own answer for 1..n, up to MAX_SWEEP_N."""
    return cost(1, n) if n <= MAX_GAME_N else _answers(10 ** len(str(n - 1)))[n - 1]


@cache
def _answers(limit: int) -> list[int]:
    return list(sweep(limit))


def sweep(limit: int) -> Iterator[int]:
    """cost(1, n) for n = 1..limit. The first ten are 0, 1, 2, 4, 6, 8, 10, 12, 14, 16."""
    yield 0
    discount, saving = [0, 0], [0, 1]  # by size
    add_depth(discount, saving)
    with_left = [0, 1, 2]  # with_left[k] = k + cost(1, k - 1), which rises with k
    size = 2  # of the right side
    for n in range(2, limit + 1):
        # Move up to the first size at which the left side is no dearer than the right.
        while with_left[n - size] > (with_right := size.bit_length() * n - saving[size]):
            size += 1
            if size == len(saving):
                add_depth(discount, saving)
        best = with_left[n - size + 1]
        if with_right < best:  # faster than a call to min
            best = with_right
        if not (
            can_be_reached(n, size, with_left, saving)
            and cannot_be_beaten(n, size.bit_length() - 1, best, with_left, discount)
        ):
            best = cost(1, n)  # only for n = 2..11
        with_left.append(n + 1 + best)
        yield best


def can_be_reached(n: int, size: int, with_left: list[int], saving: list[int]) -> bool:
    """Lemma D's conditions, for a size at which the left side is no dearer than the right."""
    depth, below = size.bit_length() - 1, size - 1
    is_crossing = with_left[n - below] > below.bit_length() * n - saving[below]
    return is_crossing and depth >= 2 and depth << depth <= n


def cannot_be_beaten(
    n: int, depth: int, best: int, with_left: list[int], discount: list[int]
) -> bool:
    """Lemma E's condition: the numbers at the top are too dear for any cheaper strategy."""
    lowest = bisect_left(with_left, best - n)  # a first guess below this can wait
    # After that guess, depth + 1 more among this many of the highest numbers reach `best`.
    dear_count = n + 1 + (lowest - best) // (depth + 1)
    if dear_count >= 2 << depth:  # so many that they force those guesses
        return True
    return dear_count >= 1 << depth and lowest + depth * n - discount[dear_count] >= best


def add_depth(discount: list[int], saving: list[int]) -> None:
    """Extend both lists from the sizes below 2^depth to those below twice that (lemma C)."""
    first = len(discount)
    depth, half = first.bit_length() - 1, first // 2
    # The right side has `half` numbers or more. Or it has half - 1, if the left can hold the rest.
    discount += [
        max(saving[half], depth * half - 1 + discount[left]) for left in range(half, first)
    ]
    discount += saving[half:]
    from_the_top = (size + discount[size] for size in reversed(range(first, 2 * first)))
    saving += reversed(list(accumulate(from_the_top, max)))
