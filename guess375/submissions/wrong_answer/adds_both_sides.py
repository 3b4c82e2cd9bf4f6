"""Adding both sides overpays: the number is on one side only.

It is tempting because most interval tables, such as matrix chains, add their two
halves. Here the reply rules one half out, and that half is never paid for.
"""

from functools import cache


class Solution:
    def getMoneyAmount(self, n: int) -> int:
        @cache
        def cost(lo: int, hi: int) -> int:
            if lo >= hi:
                return 0
            return min(k + cost(lo, k - 1) + cost(k + 1, hi) for k in range(lo, hi + 1))

        return cost(1, n)
