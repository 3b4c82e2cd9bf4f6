"""The optimal strategy as plain data, from the monotone deque's table of ranges."""

from functools import cache
from typing import NamedTuple

from guess375.submissions.accepted.monotone_deque import Solution

LEETCODE_MAX_N = 200
MAX_GAME_N = 1000  # the largest table, and so the limit of explain and play

_left_sides = cache(Solution().left_sides)


def cost(lo: int, hi: int) -> int:
    """The least money that guarantees a win on lo..hi, within 0..1000. cost(2, 4) is 3."""
    lo = max(lo, 1)  # guessing 0 is free
    if lo >= hi:
        return 0
    # The large table takes 30 times as long to fill, and most runs never need it.
    return _left_sides(LEETCODE_MAX_N if hi <= LEETCODE_MAX_N else MAX_GAME_N)[lo][hi + 1]


class Guess(NamedTuple):
    """The guess k in the range lo..hi, followed by perfect play."""

    lo: int
    hi: int
    k: int

    @property
    def left(self) -> int:
        return cost(self.lo, self.k - 1)

    @property
    def right(self) -> int:
        return cost(self.k + 1, self.hi)

    @property
    def needs(self) -> int:
        """The money that guarantees a win. Naming the only number left is free."""
        return self.k + max(self.left, self.right) if self.lo < self.hi else 0

    def sides(self) -> dict[str, tuple[int, int]]:
        """Each reply that a wrong guess can get, with the range it leaves."""
        sides = {"lower": (self.lo, self.k - 1), "higher": (self.k + 1, self.hi)}
        return {reply: (lo, hi) for reply, (lo, hi) in sides.items() if lo <= hi}

    def dearest_reply(self) -> str:
        """The reply that leaves the most to pay: "lower" on a tie, "right" if no other fits."""
        sides = self.sides()
        return max(sides, key=lambda reply: cost(*sides[reply]), default="right")


@cache
def best_guess(lo: int, hi: int) -> Guess:
    """The highest of the guesses that need the least money. In 1..10 it is 7."""
    guesses = (Guess(lo, hi, k) for k in range(hi, lo - 1, -1))
    return next(guess for guess in guesses if guess.needs == cost(lo, hi))


def dearest_line(lo: int, hi: int) -> list[Guess]:
    """The best guesses against the dearest replies. The last guess is the right one."""
    line = [best_guess(lo, hi)]
    while sides := line[-1].sides():
        line.append(best_guess(*sides[line[-1].dearest_reply()]))
    return line


def span(lo: int, hi: int) -> str:
    return f"{lo}..{hi}" if lo < hi else str(lo)


def working(guess: Guess) -> str:
    """The recurrence for one guess, such as `7 + max(8, 9) = 16`."""
    return f"{guess.k} + max({guess.left}, {guess.right}) = {guess.needs}"
