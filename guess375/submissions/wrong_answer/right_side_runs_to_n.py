"""The right side of a guess ends at the range's hi, not at n.

It is tempting because hi is n at the first guess, where the recurrence is usually
worked out. After a "lower" it charges for numbers that are already ruled out.
"""

from functools import cache


class Solution:
    def getMoneyAmount(self, n: int) -> int:
        @cache
        def cost(lo: int, hi: int) -> int:
            if lo >= hi:
                return 0
            return min(k + max(cost(lo, k - 1), cost(k + 1, n)) for k in range(lo, hi + 1))

        return cost(1, n)
