"""Right solutions in each style that the judge reads, for the mutation test.

`spy(...)` marks a table, so that the test can watch it. The judge gets the text without it.
"""

from typing import NamedTuple

HEAD = "class Solution:\n    def getMoneyAmount(self, n):\n"


class Style(NamedTuple):
    place: str  # as the report should write it
    reading: str
    source: str

    @property
    def unwatched(self) -> str:
        return self.source.replace("spy(", "(")


STYLES = {
    "table": Style("dp[i][j]", "i..j", f"""{HEAD}\
        dp = spy([[0] * (n + 2) for _ in range(n + 2)])
        for i in range(n - 1, 0, -1):
            for j in range(i + 1, n + 1):
                dp[i][j] = inf
                for k in range(i, j + 1):
                    dp[i][j] = min(dp[i][j], k + max(dp[i][k - 1], dp[k + 1][j]))
        return dp[1][n]
"""),
    "table on self, by length": Style("self.dp[i][j]", "i..j", f"""{HEAD}\
        self.dp = spy([[0] * (n + 1) for _ in range(n + 1)])
        for size in range(2, n + 1):
            for i in range(1, n - size + 2):
                j = i + size - 1
                best = 10000
                for k in range(i, j):
                    best = min(best, k + max(self.dp[i][k - 1], self.dp[k + 1][j]))
                self.dp[i][j] = best
        return self.dp[1][n]
"""),
    "global table, through a row": Style("dp[i][j]", "i..j", f"""\
dp = spy([[0] * 202 for _ in range(202)])
{HEAD}\
        for j in range(2, n + 1):
            for i in range(j - 1, 0, -1):
                row = dp[i]
                row[j] = min([k + max(row[k - 1], dp[k + 1][j]) for k in range(i, j)])
        return dp[1][n]
"""),
    "zero-based table": Style("dp[i][j]", "i+1..j+1", f"""{HEAD}\
        dp = spy([[0] * n for _ in range(n)])
        for i in range(n - 2, -1, -1):
            dp[i][i + 1] = i + 1
            for j in range(i + 2, n):
                dp[i][j] = min(k + 1 + max(dp[i][k - 1], dp[k + 1][j]) for k in range(i + 1, j))
        return dp[0][-1]
"""),
    "table open below": Style("dp[i][j]", "i+1..j", f"""{HEAD}\
        dp = spy([[0] * (n + 1) for _ in range(n + 1)])
        for i in range(n - 2, -1, -1):
            for j in range(i + 2, n + 1):
                dp[i][j] = min(k + max(dp[i][k - 1], dp[k][j]) for k in range(i + 1, j + 1))
        return dp[0][n]
"""),
    "table by start and length": Style("dp[i][j]", "j numbers from i", f"""{HEAD}\
        dp = spy([[0] * (n + 1) for _ in range(n + 2)])
        for j in range(2, n + 1):
            for i in range(1, n - j + 2):
                dp[i][j] = min(i + k + max(dp[i][k], dp[i + k + 1][j - k - 1]) for k in range(j))
        return dp[1][n]
"""),
    "table by length and start": Style("dp[i][j]", "i numbers from j", f"""{HEAD}\
        dp = spy([[0] * (n + 2) for _ in range(n + 1)])
        for i in range(2, n + 1):
            for j in range(1, n - i + 2):
                dp[i][j] = min(j + k + max(dp[k][j], dp[i - k - 1][j + k + 1]) for k in range(i))
        return dp[n][1]
"""),
    "defaultdict": Style("dp[i, j]", "i..j", f"""{HEAD}\
        dp = spy(defaultdict(int))
        for size in range(1, n):
            for i in range(1, n - size + 1):
                j = i + size
                dp[i, j] = min(k + max(dp[i, k - 1], dp[k + 1, j]) for k in range(i, j + 1))
        return dp[1, n]
"""),
    "half-open dict": Style("dp[i, j]", "i..j-1", f"""{HEAD}\
        dp = spy(defaultdict(int))
        for j in range(3, n + 2):
            for i in range(j - 2, 0, -1):
                dp[i, j] = min(k + max(dp.get((i, k), 0), dp[k + 1, j]) for k in range(i, j))
        return dp.get((1, n + 1), 0)
"""),
    "cached function": Style("f(i, j)", "i..j", f"""{HEAD}\
        @cache
        def f(i, j):
            if i >= j:
                return 0
            return min(k + max(f(i, k - 1), f(k + 1, j)) for k in range(i, j + 1))
        return f(1, n)
"""),
    "method with a table": Style("f(memo, i, j)", "i..j", f"""{HEAD}\
        return self.f([[-1] * (n + 2) for _ in range(n + 2)], 1, n)
    def f(self, memo, i, j):
        if memo[i][j] != -1:
            return memo[i][j]
        if i >= j:
            return 0
        best = inf
        for k in range(i, j + 1):
            best = min(best, k + max(self.f(memo, i, k - 1), self.f(memo, k + 1, j)))
        memo[i][j] = best
        return best
"""),
    "global function, half-open, with a dict": Style("f(i, j)", "i..j-1", f"""\
memo = dict()
def f(i, j):
    if j - i <= 1:
        return 0
    if (i, j) not in memo:
        memo[i, j] = min(k + max(f(i, k), f(k + 1, j)) for k in range(i, j))
    return memo[i, j]
{HEAD}\
        return f(1, n + 1)
"""),
    "zero-based function": Style("f(i, j)", "i+1..j+1", f"""{HEAD}\
        @lru_cache(None)
        def f(i, j):
            best = 0 if i >= j else inf
            for k in range(i, j):
                best = min(best, k + 1 + max(f(i, k - 1), f(k + 1, j)))
            return best
        return f(0, n - 1)
"""),
    "function of start and length, uncached": Style("f(i, j)", "j numbers from i", f"""{HEAD}\
        def f(i, j):
            if j < 2:
                return 0
            return min(i + k + max(f(i, k), f(i + k + 1, j - k - 1)) for k in range(j - 1))
        return f(1, n)
"""),
}  # fmt: skip
