"""The midpoint makes the fewest guesses, but it does not pay the least.

It is tempting because binary search solves LeetCode 374. Here high guesses cost
more, so the best guess usually lies above the middle and leaves a short right side.
"""


class Solution:
    def getMoneyAmount(self, n: int) -> int:
        def cost(lo: int, hi: int) -> int:
            if lo >= hi:
                return 0
            k = (lo + hi) // 2
            return k + max(cost(lo, k - 1), cost(k + 1, hi))

        return cost(1, n)
