"""Edits that people make while they debug. Each takes a source and a random generator."""

import ast

from tools.mutation.styles import HEAD, STYLES, Style

FILLED_AT_THE_TOP = Style(
    "dp[i][j]",
    "i..j",
    f"""\
dp = spy([[0] * 14 for _ in range(14)])
for i in range(11, 0, -1):
    for j in spy(range(i + 1, 13)):
        best = inf
        for k in range(i, j):
            best = min(best, k + max(dp[i][k - 1], dp[k + 1][j]))
        dp[i][j] = best
{HEAD}\
        return dp[1][n]
""",
)
SOLUTIONS = {**STYLES, "table filled at the top level": FILLED_AT_THE_TOP}
# `a` and `b` become names that the solution uses too.
TRIALS = [
    "print(Solution().getMoneyAmount({n}))",
    "{a} = Solution()\n{b} = {a}.getMoneyAmount({n})\nprint({b})",
    "for {a} in range(1, {n}):\n    print({a}, Solution().getMoneyAmount({a}))",
    "if __name__ == '__main__':\n    {a} = Solution().getMoneyAmount({n})\n    print({a})",
    "def check({a}):\n    print(Solution().getMoneyAmount({a}))\ncheck({n})",
    "for {a} in range(1, {n}):\n    {b} = Solution().getMoneyAmount({a})\n"
    "    if {b} < 0:\n        break",
    "{a} = []\nfor {b} in (2, {n}):\n    {a}.append(Solution().getMoneyAmount({b}))",
]
# Where each starts from 0, and the statements that count.
COUNTERS = [
    ("top", "calls = 0", "global calls; calls += 1"),
    ("method", "global calls; calls = 0", "global calls; calls += 1"),
    ("top", "calls = [0]", "calls[0] += 1"),
    ("top", "calls = Counter()", "calls[{key}] += 1"),
    ("top", "calls = {{}}", "calls[{key}] = calls.get(({key}), 0) + 1"),
    ("bottom", "Solution.calls = 0", "Solution.calls += 1"),
]


def _insert(source, additions):
    """Each addition is the number of the line to follow, the indentation and the text."""
    lines = source.splitlines(keepends=True)
    for number, indentation, text in sorted(additions, reverse=True):
        lines.insert(number, f"{' ' * indentation}{text}\n")
    return "".join(lines)


def _trial(source, random):
    names = {node.id for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name)}
    a, b = random.sample(sorted(names & {"dp", "memo", "f", "best", "size", *"ijkn"}), 2)
    return random.choice(TRIALS).format(a=a, b=b, n=random.randint(4, 9)) + "\n"


def a_trial(source, random):
    return source + _trial(source, random)


def an_earlier_attempt(source, random):
    earlier = random.choice(list(SOLUTIONS.values())).unwatched
    return random.choice([earlier, earlier.replace("max(", "min(")]) + source


def a_trial_between_two_attempts(source, random):
    return an_earlier_attempt(_trial(source, random) + source, random)


def a_print_of_the_cell_just_written(source, random):
    text = random.choice(["print({})", "print(f'now {{{}}}')"])
    additions = []
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Assign([ast.Subscript() as cell]) if "store" not in ast.unparse(cell):
                additions.append((node.end_lineno, node.col_offset, text.format(ast.unparse(cell))))
    return _insert(source, additions)


def a_print_of_what_is_returned(source, random):
    *_, last = (node for node in ast.walk(ast.parse(source)) if _is_the_method(node))
    end = last.body[-1]
    return _insert(source, [(end.lineno - 1, end.col_offset, f"print({ast.unparse(end.value)})")])


def a_call_counter(source, random):
    if "calls" in source:
        return source
    functions = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef)]
    *_, method = filter(_is_the_method, functions)
    counted = max(functions, key=lambda node: (node.name == "f", node is method, node.lineno))
    where, start, count = random.choice(COUNTERS)
    key = "n, n" if counted is method else "i, j"
    if where == "method" and counted is method:
        count = "calls += 1"
    source = _insert(source, [(counted.lineno, counted.col_offset + 4, count.format(key=key))])
    if where == "method":
        return _insert(source, [(method.lineno + (counted.lineno < method.lineno), 8, start)])
    return f"{start.format()}\n{source}" if where == "top" else f"{source}{start}\n"


def _is_the_method(node):
    return isinstance(node, ast.FunctionDef) and node.name == "getMoneyAmount"


EDITS = [
    a_print_of_the_cell_just_written,
    a_print_of_what_is_returned,
    a_call_counter,
    a_trial,
    an_earlier_attempt,
    a_trial_between_two_attempts,
]
