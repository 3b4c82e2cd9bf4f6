"""The recurrence with a memo: O(n^3) time, O(n^2) memory.

There are only n^2 / 2 ranges, so solve each once. We choose the guess (min) and
the hidden number chooses the side (max).
"""

from functools import cache


class Solution:
    def getMoneyAmount(self, n: int) -> int:
        @cache
        def cost(lo: int, hi: int) -> int:
            if lo >= hi:
                return 0
            return min(k + max(cost(lo, k - 1), cost(k + 1, hi)) for k in range(lo, hi + 1))

        return cost(1, n)
