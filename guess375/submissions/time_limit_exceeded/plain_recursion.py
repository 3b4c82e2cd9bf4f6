"""Without a memo the same ranges are solved again and again: 3^n calls.

It is tempting because it is the recurrence word for word, and it is right. But
a range of n numbers solves every shorter length twice, so each extra number
triples the work. (Tutorials often say 2^n.) Memory is O(n).
"""


class Solution:
    def getMoneyAmount(self, n: int) -> int:
        def cost(lo: int, hi: int) -> int:
            if lo >= hi:
                return 0
            return min(k + max(cost(lo, k - 1), cost(k + 1, hi)) for k in range(lo, hi + 1))

        return cost(1, n)
