"""cost(1, n) for every n up to a limit, in about linear time. docs/sweep.md proves lemmas A to E.

    depth     of a size: floor(log2(size)). Every strategy has a line of that many wrong guesses.
    flat      a strategy with no longer line
    discount  how far the dearest such line of the best flat strategy stays below depth * hi.
              It depends on the size alone.
    saving    of a size: the most that size + discount comes to, from that size up within its depth

A first guess pays for its left side, which is an earlier answer, or for its right side, which
is taken to be flat. The best is where those two cross. A check at each n proves that it is.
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
    size = 2  # of the right side. It moves little from one n to the next.
    for n in range(2, limit + 1):
        # Find a crossing: the left side is no dearer at this size, and dearer at the one below.
        while (
            size > 2 and with_left[n - size + 1] <= (size - 1).bit_length() * n - saving[size - 1]
        ):
            size -= 1
        while with_left[n - size] > (with_right := size.bit_length() * n - saving[size]):
            size += 1
            if size == len(saving):
                add_depth(discount, saving)
        best = with_left[n - size + 1]
        if with_right < best:  # faster than a call to min
            best = with_right
        depth = size.bit_length() - 1
        # A cheaper strategy could start at `lowest` or above, and then depth + 1 more guesses
        # among the `top` numbers would be too dear (lemma E).
        lowest = bisect_left(with_left, best - n)
        top = n + 1 + (lowest - best) // (depth + 1)
        if not (
            size > 3
            and depth << depth <= n  # best can be reached (lemma D)
            and top >> depth > 0
            and (top >> depth > 1 or lowest + depth * n - discount[top] >= best)  # and not beaten
        ):
            best = cost(1, n)  # only for n = 2..11
        with_left.append(n + 1 + best)
        yield best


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
