"""The table with a monotone deque: O(n^2) time, O(n^2) memory.

Fix hi and move lo down. Let cross be the last guess whose left side costs no
more than its right side. Left sides only grow, so cross only moves down.
Above cross the left side is the dearer, and the first such guess is the best.
Up to cross a guess k costs k + cost(k + 1, hi), which is not monotone in k, so
the best of those is the minimum of a sliding window.
"""

from collections import deque


class Solution:
    def getMoneyAmount(self, n: int) -> int:
        return self.left_sides(n)[1][n + 1]

    def left_sides(self, n: int) -> list[list[int]]:
        lefts = [[0] * (n + 2) for _ in range(n + 1)]  # lefts[lo][k] = cost(lo, k - 1)
        right = [0] * (n + 1)  # right[k] = cost(k + 1, hi)
        for hi in range(2, n + 1):
            window: deque[int] = deque()  # k + right[k] for k in lo..cross, least first
            cross = hi - 1
            cost = 0
            for lo in range(hi - 1, 0, -1):
                left = lefts[lo]
                right[lo] = cost
                entering = lo + cost
                while window and window[-1] > entering:
                    window.pop()
                window.append(entering)
                while left[cross] > right[cross]:
                    if window[0] == cross + right[cross]:
                        window.popleft()
                    cross -= 1
                cost = cross + 1 + left[cross + 1]
                if window[0] < cost:  # faster than a call to min
                    cost = window[0]
                left[hi + 1] = cost
        return lefts
