"""The best guess does not always leave 2^m - 1 numbers on its right.

It is tempting because it gives the right answer up to n = 123 and makes the code
very fast. It was never proved, and it is wrong for 27 of LeetCode's 200 inputs.
"""

from functools import cache


class Solution:
    def getMoneyAmount(self, n: int) -> int:
        @cache
        def cost(lo: int, hi: int) -> int:
            if lo >= hi:
                return 0
            guesses = (hi - ((1 << m) - 1) for m in range(1, (hi - lo + 1).bit_length()))
            return min(k + max(cost(lo, k - 1), cost(k + 1, hi)) for k in guesses)

        return cost(1, n)
