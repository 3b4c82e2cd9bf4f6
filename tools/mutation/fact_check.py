"""Check each sentence of a report on a wrong answer against the truth. Unknown ones are false."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

from tools.mutation.styles import Style
from tools.mutation.truth import Pair, Reads, Truth

RANGE_OF: dict[str, Callable[[int, int], Pair]] = {
    "i..j": lambda i, j: (i, j),
    "i+1..j+1": lambda i, j: (i + 1, j + 1),
    "i+1..j": lambda i, j: (i + 1, j),
    "i..j-1": lambda i, j: (i, j - 1),
    "j numbers from i": lambda i, j: (i, i + j - 1),
    "i numbers from j": lambda i, j: (j, j + i - 1),
    "i..i+j": lambda i, j: (i, i + j),
    "j+1..i+j+1": lambda i, j: (j + 1, i + j + 1),
}
NUMBER = r"(-?\d+|-?inf|nan)"
CELL = rf"[\w.]+[\[(](?:memo, )?{NUMBER}(?:\]\[|, ){NUMBER}[\])]"
HOLDS = r"(?:is|gives) (\S+?)(?: \(line (\d+)\))?"
READ = rf"{CELL} = {NUMBER}(?: \(set to (\S+) only later\))?"


@cache
def cost(lo: int, hi: int) -> int:
    needs = (k + max(cost(lo, k - 1), cost(k + 1, hi)) for k in range(lo, hi + 1))
    return min(needs) if lo < hi else 0


def _number(text: str) -> Any:
    return int(text) if text[-1].isdecimal() else float(text)


def _cells(line: str) -> list[Pair]:
    return [(_number(i), _number(j)) for i, j in re.findall(CELL, line)]


class FactCheck:
    def __init__(self, style: Style, truth: Truth) -> None:
        self.style = style
        self.truth = truth
        self.range_of = RANGE_OF[style.reading]

    def passes(self, report: list[str]) -> bool:
        first, *rest = report
        if head := re.fullmatch(r"Reading (.*) as the cost of (.*?), (the first|every) .*:", first):
            if cells := _cells(head[1]):  # the reading is given for one cell only
                fits = "{}..{}".format(*self.range_of(*cells[0])) == head[2]
            else:
                fits = (head[1], head[2]) == (self.style.place, self.style.reading)
            check = self._wrong_range if head[3] == "the first" else self._wrong_return
            return fits and check(first, rest)
        if claim := re.fullmatch(r"The method returned on line (\d+) without using \S+\.", first):
            is_unused = not (self.truth.results or self.truth.last_read)
            return not rest and is_unused and int(claim[1]) == self.truth.return_line
        if re.fullmatch(rf"The method returns {CELL}, which was never written\.", first):
            cell = _cells(first)[0]
            return not rest and self._is_returned(cell) and cell not in self.truth.results
        if claim := re.fullmatch(rf"The method returns {CELL}, which {HOLDS}\.", first):
            cell = _cells(first)[0]
            return self._is_returned(cell) and self._holds(cell, claim[3], claim[4], rest, None)
        return False

    def _is_returned(self, cell: Pair) -> bool:
        return list(self.truth.last_read.items())[-1:] == [(cell, self.truth.answer)]

    def _wrong_spans(self, cells: list[Pair]) -> list[Pair]:
        spans = {self.range_of(*cell): set(self.truth.values(cell)) for cell in cells}
        inside = [(lo, hi) for lo, hi in spans if 1 <= lo <= hi <= self.truth.n]
        return [span for span in inside if spans[span] != {cost(*span)}]

    def _wrong_return(self, _: str, rest: list[str]) -> bool:
        (line,) = rest
        truth = self.truth
        whole, *returned = _cells(line)
        if returned:
            is_unwritten = "never written" not in line or returned[0] not in truth.results
            is_so = returned != [whole] and self._is_returned(returned[0]) and is_unwritten
        else:
            is_so = truth.values(whole) == [cost(1, truth.n)]
        all_right = all(lo == hi for lo, hi in self._wrong_spans(list(truth.results)))
        return is_so and all_right and self.range_of(*whole) == (1, truth.n)

    def _wrong_range(self, first: str, rest: list[str]) -> bool:
        claim = re.fullmatch(rf"  {CELL} {HOLDS} and should \w+ (\d+): (.*)\.", rest[0])
        if not claim:
            return False
        cell = _cells(rest[0])[0]
        lo, hi = self.range_of(*cell)
        workings = {
            f"guess {k}, {k} + max({cost(lo, k - 1)}, {cost(k + 1, hi)})": k
            for k in range(lo, hi + 1)
            if k + max(cost(lo, k - 1), cost(k + 1, hi)) == cost(lo, hi)
        }
        others = self._wrong_spans(list(self.truth.last_read))
        return (
            first.endswith(f" {lo}..{hi}:")
            and _number(claim[3]) != int(claim[5]) == cost(lo, hi)
            and (claim[6] in workings if lo < hi else claim[6].startswith("with one number"))
            and all(b - a >= hi - lo for a, b in others)
            and self._holds(cell, claim[3], claim[4], rest[1:], workings.get(claim[6]))
        )

    def _holds(self, cell: Pair, value: str, line: str, rest: list[str], k: int | None) -> bool:
        """The cell got that value on that line, in the way that the rest of the report says."""
        if cell not in self.truth.results:
            is_all = all(text.startswith("  It was never written") for text in rest)
            return is_all and not line and self.truth.values(cell) == [_number(value)]
        return any(
            (result.value, result.line) == (_number(value), int(line or 0))
            and all(self._working(text, cell, result.reads, k) for text in rest)
            for result in self.truth.results[cell]
        )

    def _working(self, text: str, cell: Pair, reads: Reads, k: int | None) -> bool:
        if claim := re.fullmatch(rf"  {CELL} is an empty range, which costs 0, not (.+)\.", text):
            (empty,) = _cells(text)
            value = _number(claim[3])
            lo, hi = self.range_of(*empty)
            was_read = value in (reads.get(("call", empty)), reads.get(("cell", empty)))
            return lo > hi and value != 0 and was_read
        found = re.findall(READ, text)
        said = [((_number(i), _number(j)), _number(value)) for i, j, value, _ in found]
        done = [(pair, value) for (_, pair), value in reads.items()]
        for (pair, value), (*_, later) in zip(said, found, strict=True):
            if later and (_number(later) == value or self.truth.values(pair) != [_number(later)]):
                return False
        if text.startswith("  To get it, it "):
            makes_calls = any(kind == "call" for kind, _ in reads)
            return said == done and not ("made no calls" in text and makes_calls)
        if k is not None and text.startswith(f"  Of the two sides of guess {k}, it "):
            lo, hi = self.range_of(*cell)
            sides = _cells(text)
            are_sides = sorted(self.range_of(*side) for side in sides) == [(lo, k - 1), (k + 1, hi)]
            return are_sides and set(said) == {read for read in done if read[0] in sides}
        return False
