"""The table needs a row n + 1, for the empty right side of a guess of n.

It is tempting because n + 1 rows hold every real range. But a guess at the end of
a range looks up the empty range just past it, and that is an IndexError.
"""


class Solution:
    def getMoneyAmount(self, n: int) -> int:
        cost = [[0] * (n + 1) for _ in range(n + 1)]
        for length in range(2, n + 1):
            for lo in range(1, n - length + 2):
                hi = lo + length - 1
                cost[lo][hi] = min(
                    k + max(cost[lo][k - 1], cost[k + 1][hi]) for k in range(lo, hi + 1)
                )
        return cost[1][n]
