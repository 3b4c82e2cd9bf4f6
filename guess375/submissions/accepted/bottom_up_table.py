"""The recurrence as a table: O(n^3) time, O(n^2) memory.

cost[lo][hi] needs only ranges inside lo..hi, so fill lo downwards and hi upwards.
Empty and one-number ranges keep their 0.
"""


class Solution:
    def getMoneyAmount(self, n: int) -> int:
        return self.table(n)[1][n]

    def table(self, n: int) -> list[list[int]]:
        cost = [[0] * (n + 1) for _ in range(n + 2)]  # a guess of n reads row n + 1
        for lo in range(n - 1, 0, -1):
            for hi in range(lo + 1, n + 1):
                cost[lo][hi] = min(
                    k + max(cost[lo][k - 1], cost[k + 1][hi]) for k in range(lo, hi + 1)
                )
        return cost
