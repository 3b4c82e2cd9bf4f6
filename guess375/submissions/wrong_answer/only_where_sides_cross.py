"""The best guess can lie well below the point where the two sides cross.

It is tempting because the left side rises with k and the right side falls, so
their maximum is least where they cross. But the guess itself costs k, and a lower
guess can save more than its right side adds.
"""

from functools import cache


class Solution:
    def getMoneyAmount(self, n: int) -> int:
        @cache
        def cost(lo: int, hi: int) -> int:
            if lo >= hi:
                return 0
            cross = lo
            while cross + 1 < hi and cost(lo, cross) <= cost(cross + 2, hi):
                cross += 1
            return min(k + max(cost(lo, k - 1), cost(k + 1, hi)) for k in (cross, cross + 1))

        return cost(1, n)
