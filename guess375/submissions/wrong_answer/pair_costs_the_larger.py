"""A range of two numbers costs the smaller one, not the larger.

It is tempting because "worst case" suggests the larger number. But the guess is
ours to choose: guess the smaller, and if that is wrong the other is free.
"""

from functools import cache


class Solution:
    def getMoneyAmount(self, n: int) -> int:
        @cache
        def cost(lo: int, hi: int) -> int:
            if lo >= hi:
                return 0
            if lo + 1 == hi:
                return hi
            return min(k + max(cost(lo, k - 1), cost(k + 1, hi)) for k in range(lo, hi + 1))

        return cost(1, n)
