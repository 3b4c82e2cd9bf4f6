"""A range's cost does not follow from its length: higher up, another line is the dearest.

It is tempting because moving a range up by k adds k to each guess on its dearest line,
which would leave one cost for each length. But a longer line gains more, and overtakes it.
"""


class Solution:
    def getMoneyAmount(self, n: int) -> int:
        lines = [(0, 0), (0, 0)]  # for each length: the cost from 1, and the guesses in it
        for length in range(2, n + 1):
            options = []
            for k in range(1, length + 1):
                cost, guesses = lines[length - k]
                cost += k * guesses
                if lines[k - 1][0] > cost:
                    cost, guesses = lines[k - 1]
                options.append((k + cost, guesses + 1))
            lines.append(min(options))
        return lines[n][0]
