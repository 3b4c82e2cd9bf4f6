"""Right solutions in each style that the judge reads, for the mutation test.

`spy` marks what the test watches: a table, a function, or the loop that goes from cell to cell.
The judge gets the text without it.
"""

from typing import NamedTuple

HEAD = "class Solution:\n    def getMoneyAmount(self, n):\n"


class Style(NamedTuple):
    place: str  # as the report should write it
    reading: str
    source: str

    @property
    def unwatched(self) -> str:
        return self.source.replace("spy(", "(").replace("@spy", "")


STYLES = {
    "table": Style("dp[i][j]", "i..j", f"""{HEAD}\
        dp = spy([[0] * (n + 2) for _ in range(n + 2)])
        for i in range(n - 1, 0, -1):
            for j in spy(range(i + 1, n + 1)):
                dp[i][j] = inf
                for k in range(i, j + 1):
                    dp[i][j] = min(dp[i][j], k + max(dp[i][k - 1], dp[k + 1][j]))
        return dp[1][n]
"""),
    "table on self, by length": Style("self.dp[i][j]", "i..j", f"""{HEAD}\
        self.dp = spy([[0] * (n + 1) for _ in range(n + 1)])
        for size in range(2, n + 1):
            for i in spy(range(1, n - size + 2)):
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
            for i in spy(range(j - 1, 0, -1)):
                row = dp[i]
                row[j] = min([k + max(row[k - 1], dp[k + 1][j]) for k in range(i, j)])
        return dp[1][n]
"""),
    "zero-based table": Style("dp[i][j]", "i+1..j+1", f"""{HEAD}\
        dp = spy([[0] * n for _ in range(n)])
        for i in range(n - 2, -1, -1):
            dp[i][i + 1] = i + 1
            for j in spy(range(i + 2, n)):
                dp[i][j] = min(k + 1 + max(dp[i][k - 1], dp[k + 1][j]) for k in range(i + 1, j))
        return dp[0][-1]
"""),
    "table open below": Style("dp[i][j]", "i+1..j", f"""{HEAD}\
        dp = spy([[0] * (n + 1) for _ in range(n + 1)])
        for i in range(n - 2, -1, -1):
            for j in spy(range(i + 2, n + 1)):
                dp[i][j] = min(k + max(dp[i][k - 1], dp[k][j]) for k in range(i + 1, j + 1))
        return dp[0][n]
"""),
    "table by start and length": Style("dp[i][j]", "j numbers from i", f"""{HEAD}\
        dp = spy([[0] * (n + 1) for _ in range(n + 2)])
        for j in range(2, n + 1):
            for i in spy(range(1, n - j + 2)):
                dp[i][j] = min(i + k + max(dp[i][k], dp[i + k + 1][j - k - 1]) for k in range(j))
        return dp[1][n]
"""),
    "table by length and start": Style("dp[i][j]", "i numbers from j", f"""{HEAD}\
        dp = spy([[0] * (n + 2) for _ in range(n + 1)])
        for i in range(2, n + 1):
            for j in spy(range(1, n - i + 2)):
                dp[i][j] = min(j + k + max(dp[k][j], dp[i - k - 1][j + k + 1]) for k in range(i))
        return dp[n][1]
"""),
    "defaultdict": Style("dp[i, j]", "i..j", f"""{HEAD}\
        dp = spy(defaultdict(int))
        for size in range(1, n):
            for i in spy(range(1, n - size + 1)):
                j = i + size
                dp[i, j] = min(k + max(dp[i, k - 1], dp[k + 1, j]) for k in range(i, j + 1))
        return dp[1, n]
"""),
    "half-open dict": Style("dp[i, j]", "i..j-1", f"""{HEAD}\
        dp = spy(defaultdict(int))
        for j in range(3, n + 2):
            for i in spy(range(j - 2, 0, -1)):
                dp[i, j] = min(k + max(dp.get((i, k), 0), dp[k + 1, j]) for k in range(i, j))
        return dp.get((1, n + 1), 0)
"""),
    "cached function": Style("f(i, j)", "i..j", f"""{HEAD}\
        @spy
        @cache
        def f(i, j):
            if i >= j:
                return 0
            return min(k + max(f(i, k - 1), f(k + 1, j)) for k in range(i, j + 1))
        return f(1, n)
"""),
    "method with a table": Style("f(memo, i, j)", "i..j", f"""{HEAD}\
        return self.f(spy([[-1] * (n + 2) for _ in range(n + 2)]), 1, n)
    @spy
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
memo = spy(dict())
@spy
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
        @spy
        @lru_cache(None)
        def f(i, j):
            best = 0 if i >= j else inf
            for k in range(i, j):
                best = min(best, k + 1 + max(f(i, k - 1), f(k + 1, j)))
            return best
        return f(0, n - 1)
"""),
    "function of start and length, uncached": Style("f(i, j)", "j numbers from i", f"""{HEAD}\
        @spy
        def f(i, j):
            if j < 2:
                return 0
            return min(i + k + max(f(i, k), f(i + k + 1, j - k - 1)) for k in range(j - 1))
        return f(1, n)
"""),
    "function entered at 0": Style("f(i, j)", "i..j", f"""{HEAD}\
        @spy
        @cache
        def f(i, j):
            if j <= i:
                return 0
            return min(k + max(f(i, k - 1), f(k + 1, j)) for k in range((i + j) // 2, j))
        return f(0, n)
"""),
    "table entered at 0": Style("dp[i][j]", "i..j", f"""{HEAD}\
        dp = spy([[0] * (n + 1) for _ in range(n + 1)])
        for size in range(1, n + 1):
            for i in spy(range(n - size + 1)):
                j = i + size
                dp[i][j] = inf
                for k in range(i, j):
                    best = k + max(dp[i][k - 1] if k > i else 0, dp[k + 1][j])
                    if best < dp[i][j]:
                        dp[i][j] = best
        return dp[0][n]
"""),
    "table by start and gap": Style("dp[i][j]", "i..i+j", f"""{HEAD}\
        dp = spy([[0] * n for _ in range(n + 2)])
        for j in range(1, n):
            for i in spy(range(1, n - j + 1)):
                options = []
                for k in range(j):
                    left = dp[i][k - 1] if k else 0
                    options.append(i + k + max(left, dp[i + k + 1][j - k - 1]))
                dp[i][j] = min(options)
        return dp[1][n - 1]
"""),
    "table by gap and start from zero, appended": Style("dp[i][j]", "j+1..i+j+1", f"""{HEAD}\
        dp = spy([[0] * n] + [[] for _ in range(n)])
        for i in range(1, n):
            for j in spy(range(n - i)):
                best = j + 1 + dp[i - 1][j + 1]
                for k in range(1, i):
                    best = min(best, j + k + 1 + max(dp[k - 1][j], dp[i - k - 1][j + k + 1]))
                dp[i].append(best)
        return dp[n - 1][0]
"""),
    "guarded ends, compare then store": Style("dp[i][j]", "i..j", f"""{HEAD}\
        dp = spy([[0 for _ in range(n + 1)] for _ in range(n + 1)])
        for j in range(2, n + 1):
            for i in spy(range(j - 1, 0, -1)):
                best = sys.maxsize
                for k in range(i + 1, j):
                    local = k + max(dp[i][k - 1], dp[k + 1][j])
                    best = min(best, local)
                dp[i][j] = i if i + 1 == j else best
        return dp[1][n]
"""),
    "official, ends first": Style("dp[i][j]", "i..j", f"""{HEAD}\
        dp = spy([[0] * (n + 1) for _ in range(n + 1)])
        for i in range(n - 1, 0, -1):
            for j in spy(range(i + 1, n + 1)):
                dp[i][j] = j + dp[i][j - 1]
                for k in range(i, j):
                    if dp[i][j] > k + max(dp[k + 1][j], dp[i][k - 1]):
                        dp[i][j] = k + max(dp[k + 1][j], dp[i][k - 1])
        return dp[1][-1]
"""),
    "own decorator with base cases": Style("f(i, j)", "i..j", f"""\
def memoize(fn):
    store = dict()
    def inner(a, b):
        if (a, b) not in store:
            store[a, b] = fn(a, b)
        return store[a, b]
    return inner
@spy
@memoize
def f(i, j):
    if j - i < 1:
        return 0
    if j - i == 1:
        return i
    if j - i == 2:
        return i + 1
    return min([max(f(i, k - 1), f(k + 1, j)) + k for k in range(j - 1, i, -1)])
{HEAD}\
        return f(1, n)
"""),
    "method, dict on self, truthy memo": Style("f(i, j)", "i..j", f"""{HEAD}\
        self.memo = spy(defaultdict(int))
        return self.f(1, n)
    @spy
    def f(self, i, j):
        if i >= j:
            return 0
        if self.memo[i, j] > 0:
            return self.memo[i, j]
        best = float("inf")
        for k in range((i + j) // 2, j + 1):
            right = self.f(k + 1, j)
            left = self.f(i, k - 1)
            best = min(best, max(left, right) + k)
        self.memo[i, j] = best
        return best
"""),
    "zero-based with guards, while": Style("dp[i][j]", "i+1..j+1", f"""{HEAD}\
        dp = spy([[0] * n for _ in range(n)])
        for size in range(1, n):
            i = 0
            while spy(i + size < n):
                j = i + size
                best = 99999
                for k in range(i, j + 1):
                    left = 0 if k == i else dp[i][k - 1]
                    right = 0 if k == j else dp[k + 1][j]
                    best = min(best, k + 1 + max(left, right))
                dp[i][j] = best
                i = i + 1
        return dp[0][n - 1]
"""),
    "half-open list with init pass": Style("dp[i][j]", "i..j-1", f"""{HEAD}\
        dp = spy([[inf] * (n + 2) for _ in range(n + 2)])
        for i in range(1, n + 1):
            dp[i][i] = 0
            dp[i][i + 1] = 0
        dp[n + 1][n + 1] = 0
        for size in range(2, n + 1):
            for i in spy(range(1, n + 2 - size)):
                for k in range(i, i + size):
                    dp[i][i + size] = min(dp[i][i + size], k + max(dp[i][k], dp[k + 1][i + size]))
        return dp[1][n + 1]
"""),
    "function of start and gap": Style("f(i, j)", "i..i+j", f"""{HEAD}\
        @spy
        @functools.lru_cache(maxsize=None)
        def f(i, j):
            if j <= 0:
                return 0
            def price(k):
                return i + k + max(f(i, k - 1), f(i + k + 1, j - k - 1))
            return min(map(price, range(j + 1)))
        return f(1, n - 1)
"""),
}  # fmt: skip
