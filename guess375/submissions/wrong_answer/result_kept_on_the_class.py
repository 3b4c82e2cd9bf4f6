"""A running result kept on the class outlives the call that made it.

It is tempting because each call gets a new Solution(), and a run with one n is
always right. But LeetCode runs all cases in one process, so a small n that follows
a large one gets the large one's answer. Keep such state in a local variable.
"""

from functools import cache


class Solution:
    dearest = 0

    def getMoneyAmount(self, n: int) -> int:
        @cache
        def cost(lo: int, hi: int) -> int:
            if lo >= hi:
                return 0
            best = min(k + max(cost(lo, k - 1), cost(k + 1, hi)) for k in range(lo, hi + 1))
            Solution.dearest = max(Solution.dearest, best)
            return best

        cost(1, n)
        return Solution.dearest
