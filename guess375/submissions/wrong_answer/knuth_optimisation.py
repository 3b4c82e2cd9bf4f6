"""Knuth's optimisation does not hold here: the best guess is not monotone.

It is tempting because it makes the table of optimal search trees O(n^2), by
looking for the best guess of lo..hi only between those of lo..hi-1 and lo+1..hi.
Its proof needs the sum of the two sides. With their maximum, one more number can
move the best guess down.
"""


class Solution:
    def getMoneyAmount(self, n: int) -> int:
        cost = [[0] * (n + 2) for _ in range(n + 2)]
        best = [[lo] * (n + 2) for lo in range(n + 2)]
        for lo in range(n - 1, 0, -1):
            for hi in range(lo + 1, n + 1):
                cost[lo][hi], best[lo][hi] = min(
                    (k + max(cost[lo][k - 1], cost[k + 1][hi]), k)
                    for k in range(best[lo][hi - 1], best[lo + 1][hi] + 1)
                )
        return cost[1][n]
