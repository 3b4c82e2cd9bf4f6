"""A bare @lru_cache keeps only 128 results, and there are n^2 / 2 ranges.

It is tempting because it looks like a memo and passes the examples. Once the
ranges outnumber the cache, results are dropped before they are needed again and
the time is exponential. Use @cache or @lru_cache(None).
"""

from functools import lru_cache


class Solution:
    def getMoneyAmount(self, n: int) -> int:
        @lru_cache
        def cost(lo: int, hi: int) -> int:
            if lo >= hi:
                return 0
            return min(k + max(cost(lo, k - 1), cost(k + 1, hi)) for k in range(lo, hi + 1))

        return cost(1, n)
