"""Measure the reports on wrong answers: python3 -m tools.mutation. Exits 1 if a target is missed.

Each mutant is a right solution with one token changed. `Truth` watches it by other means than
the judge's, knowing its style, and every sentence of the report is checked against that.
"""

import io
import random
import re
import sys
import tempfile
import tokenize
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from types import FrameType
from typing import Any

from guess375.judge.cases import Case
from guess375.judge.grade import judge
from guess375.judge.run.attempts import File, LeetCodeFile
from guess375.judge.verdicts import Limits
from guess375.judge.why import wording
from guess375.judge.why.diagnosis import diagnose
from guess375.submissions.accepted.bottom_up_table import Solution
from main import HEADER
from tools.styles import STYLES, Style

Pair = tuple[int, int]
LARGEST_N = 10
COST = Solution().table(LARGEST_N)
ALIKE = ["+ - *", "min max", "< <= > >= == !=", "i j k n size best", "inf 0"]
RANGE_OF: dict[str, Callable[[int, int], Pair]] = {
    "i..j": lambda i, j: (i, j),
    "i+1..j+1": lambda i, j: (i + 1, j + 1),
    "i+1..j": lambda i, j: (i + 1, j),
    "i..j-1": lambda i, j: (i, j - 1),
    "j numbers from i": lambda i, j: (i, i + j - 1),
    "i numbers from j": lambda i, j: (j, j + i - 1),
}
LEETCODE: dict[str, Any] = {}
exec("\n".join(HEADER), LEETCODE)


def mutants(style: Style) -> Iterator[Style]:
    lines = style.source.splitlines(keepends=True)
    for token in tokenize.generate_tokens(io.StringIO(style.source).readline):
        word, (row, start), (_, end) = token.string, token.start, token.end
        if word.isdecimal():
            others = [str(int(word) + step) for step in (-1, 1)]
        else:
            others = next((group.split() for group in ALIKE if word in group.split()), [])
        for other in others:
            if other != word:
                line = lines[row - 1][:start] + other + lines[row - 1][end:]
                yield style._replace(source="".join([*lines[: row - 1], line, *lines[row:]]))


class Truth:
    """What a solution of a known style does for one n."""

    def __init__(self, style: Style, n: int) -> None:
        self.n = n
        self.stack: list[Pair] = []
        self.range_of = RANGE_OF[style.reading]
        self.is_function = "(" in style.place
        self.log: list[tuple[str, Pair, float, int]] = []  # "read" or "write", cell, value, line
        names = {**LEETCODE, "spy": self._spy}
        exec(style.source, names)
        sys.setprofile(self._profile)
        try:
            self.answer = names["Solution"]().getMoneyAmount(n)
        finally:
            sys.setprofile(None)

    def _profile(self, frame: FrameType, event: str, value: Any) -> None:
        if frame.f_code.co_name == "f" and event == "call":
            self.stack.append((frame.f_locals["i"], frame.f_locals["j"]))
        elif frame.f_code.co_name == "f" and event == "return":
            cell = self.stack.pop()
            self.log += [(kind, cell, value, frame.f_lineno) for kind in ("write", "read")]
            if len(self.log) > 200_000:
                raise TimeoutError

    def _spy(self, table: Any, row: int | None = None) -> Any:
        if isinstance(table, list) and row is None:
            return [self._spy(cells, i) for i, cells in enumerate(table)]

        def note(kind: str, key: Any, value: Any) -> Any:
            cell = key if row is None else (row, key % len(table))
            self.log.append((kind, cell, value, sys._getframe(2).f_lineno))
            return value

        class Spy:
            def __getitem__(self, key: Any) -> Any:
                return note("read", key, table[key])

            def get(self, key: Any, default: Any) -> Any:
                return note("read", key, table.get(key, default))

            def __setitem__(self, key: Any, value: Any) -> None:
                table[key] = note("write", key, value)

        return Spy()

    def times(self, kind: str, cell: Pair) -> list[int]:
        return [time for time, event in enumerate(self.log) if event[:2] == (kind, cell)]

    def values(self, cell: Pair) -> list[float]:
        seen = [value for _, other, value, _ in self.log if other == cell]
        return seen if self.is_function else seen[-1:]

    def wrong_sizes(self, kind: str) -> list[int]:
        """The size of each range within 1..n that is read, or written, and is wrong."""
        spans = {cell: self.range_of(*cell) for event, cell, _, _ in self.log if event == kind}
        return [
            hi - lo + 1
            for cell, (lo, hi) in spans.items()
            if 1 <= lo <= hi + 1 <= self.n + 1 and set(self.values(cell)) != {COST[lo][hi]}
        ]


def is_true(report: list[str], style: Style, truth: Truth) -> bool:
    """Whether every sentence holds. One that is not known here counts as false."""
    head = re.fullmatch(
        r"Reading (.*) as the cost of (.*?), (?:the first .* (\S+)|every .*):", report[0]
    )
    if not head:
        return False
    named = [_cells(line) for line in report]
    if named[0]:  # the reading is given for one cell only
        fits = "{}..{}".format(*truth.range_of(*named[0][0])) == head[2]
    else:
        fits = (head[1], head[2]) == (style.place, style.reading)
    if not head[3]:
        whole = truth.range_of(*named[1][-1]) == (1, truth.n)
        returned = truth.log[-1][1:3] == (named[1][0], truth.answer)
        if "something else" in report[1]:
            returned = truth.values(named[1][0]) == [COST[1][truth.n]] != [truth.answer]
        return fits and whole and returned and max(truth.wrong_sizes("write"), default=0) < 2
    cell, (lo, hi) = named[1][0], truth.range_of(*named[1][0])
    claim = re.search(r" (?:is|gives) (\S+)(?: \(line (\d+)\))? and should \w+ (\d+)", report[1])
    if not (claim and fits and head[3] == f"{lo}..{hi}"):
        return False
    writes = truth.times("write", cell)
    lines = [truth.log[time][3] for time in (writes if truth.is_function else writes[-1:])]
    checks = [
        float(claim[1]) in truth.values(cell),
        float(claim[1]) != int(claim[3]) == COST[lo][hi],
        not claim[2] or int(claim[2]) in lines,
        all(size == 0 or size > hi - lo for size in truth.wrong_sizes("read")),
    ]
    for line, cells in zip(report[2:], named[2:], strict=True):
        a, b = truth.range_of(*cells[0]) if cells else (0, 0)
        is_side = (a == lo and b < hi) or (b == hi and a > lo)
        if "never written" in line:
            checks.append(not writes)
        elif "computed before" in line:
            checks.append(is_side and writes[-1] < max(truth.times("write", cells[0]), default=0))
        elif "an empty range" in line:
            checks.append(is_side and a > b and any(truth.values(cells[0])))
        else:
            checks.append("Every shorter" in line and min(truth.wrong_sizes("read")) > hi - lo)
    return all(checks)


def _cells(line: str) -> list[Pair]:
    found = re.findall(r"\b(?:dp\[|f\((?:memo, )?)(-?\d+)(?:\]\[|, )(-?\d+)", line)
    return [(int(i), int(j)) for i, j in found]


def first_wrong(style: Style) -> Truth | None:
    """The run for the least n with a wrong answer. None if it is right, or crashes first."""
    for n in range(1, LARGEST_N + 1):
        try:
            truth = Truth(style, n)
        except Exception:
            return None
        if truth.answer != COST[1][n]:
            return truth
    return None


def report_on(style: Style, n: int) -> list[str]:
    """What the judge says about cells when the solution fails on n."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "mutant.py")
        path.write_text(style.unwatched)
        attempt = LeetCodeFile(File(path), Limits(seconds=30))
        *_, result = judge(attempt, [Case(n, COST[1][n], "")])
        found = diagnose(attempt, result).finding
    return list(wording.finding(found, n)) if found else []


def measure(sample: int | None = None) -> Counter[str]:
    """How many wrong mutants get a true report, a false one and none: all, or a seeded sample."""
    everything = [mutant for style in STYLES.values() for mutant in mutants(style)]
    random.Random(375).shuffle(everything)
    tally: Counter[str] = Counter()
    for mutant in everything:
        if tally.total() != sample and (truth := first_wrong(mutant)):
            report = report_on(mutant, truth.n)
            grade = (
                "silent" if not report else "true" if is_true(report, mutant, truth) else "false"
            )
            tally[grade] += 1
            if grade != "true":
                print(f"{grade} for n = {truth.n}:", mutant.source, *report, sep="\n", flush=True)
    return tally


if __name__ == "__main__":
    counts = measure()
    for name in ("true", "silent", "false"):
        print(f"{name}: {counts[name]} of {counts.total()}, {counts[name] / counts.total():.1%}")
    sys.exit(counts["true"] < 0.9 * counts.total() or counts["false"] > 0.01 * counts.total())
