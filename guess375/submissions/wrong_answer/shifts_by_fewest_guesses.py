"""A range's cost does not follow from its length: higher up, another strategy is the best.

It is tempting because moving a range up by k adds k to each guess, and log2(length) guesses
are enough. But the cheapest strategy from 1 may take more, so the shifted cost is too low.
"""


class Solution:
    def getMoneyAmount(self, n: int) -> int:
        from_one = [0, 0]  # the cost for each length

        def shifted(length: int, by: int) -> int:
            return from_one[length] + by * (length // 2).bit_length()

        for length in range(2, n + 1):
            from_one.append(
                min(k + max(from_one[k - 1], shifted(length - k, k)) for k in range(1, length + 1))
            )
        return from_one[n]
