"""Stopping at the first rise misses that what a guess needs can fall again.

It is tempting because, from the top down, the first dip holds the best guess up to
n = 19. But there is another dip each time that the right side fills one more level.
"""

from functools import cache


class Solution:
    def getMoneyAmount(self, n: int) -> int:
        @cache
        def cost(lo: int, hi: int) -> int:
            if lo >= hi:
                return 0

            def needs(k: int) -> int:
                return k + max(cost(lo, k - 1), cost(k + 1, hi))

            k = hi - 1
            while k > lo and needs(k - 1) <= needs(k):
                k -= 1
            return needs(k)

        return cost(1, n)
