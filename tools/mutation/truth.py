"""What a solution of a known style really does, seen by other means than the judge's."""

import sys
from collections.abc import Callable, Iterator
from types import FrameType
from typing import Any, NamedTuple

from main import HEADER
from tools.mutation.styles import Style

Pair = tuple[int, int]
Reads = dict[tuple[str, Pair], float]  # the first value of each "call" or "cell", in order
LEETCODE: dict[str, Any] = {}
exec("\n".join(HEADER), LEETCODE)
MOST_STEPS = 50_000


class Result(NamedTuple):
    value: float
    line: int
    reads: Reads


class Truth:
    """One run. `results` are the writes to the style's table, or the returns of its function."""

    def __init__(self, style: Style, n: int) -> None:
        self.n = n
        self.is_function = "(" in style.place
        self.results: dict[Pair, list[Result]] = {}
        self.last_read: dict[Pair, float] = {}  # in the order of their last reading
        self.turns: list[Reads] = [{}]
        self.own_writes: list[set[Pair]] = [set()]  # to its memo, by each call under way
        self.steps = self.return_line = 0
        names = {**LEETCODE, "spy": self._spy}
        exec(style.source, names)
        sys.setprofile(self._profile)
        try:
            self.answer = names["Solution"]().getMoneyAmount(n)
        finally:
            sys.setprofile(None)

    def _profile(self, frame: FrameType, event: str, value: Any) -> None:
        self.steps += event == "call"
        if self.steps > MOST_STEPS:
            raise TimeoutError
        if frame.f_code.co_name == "getMoneyAmount" and event == "return":
            self.return_line = frame.f_lineno
        if frame.f_code.co_name == "f" and event == "return":
            result = Result(value, frame.f_lineno, self.turns[-1])
            self.results.setdefault(self.calls[-1], []).append(result)

    def _spy(self, marked: Any) -> Any:
        if isinstance(marked, bool):  # the test of a while loop
            self.turns[-1] = {}
            return marked
        if isinstance(marked, range):
            return self._passes(marked)
        return self._function(marked) if callable(marked) else Spy(self, marked)

    def _passes(self, values: range) -> Iterator[int]:
        for value in values:
            self.turns[-1] = {}
            yield value
        self.turns[-1] = {}

    def _function(self, function: Callable[..., float]) -> Callable[..., float]:
        self.calls: list[Pair] = []

        def spied(*arguments: Any) -> float:
            self.calls.append(arguments[-2:])
            self.turns.append({})
            self.own_writes.append(set())
            value = function(*arguments)
            del self.turns[-1], self.own_writes[-1]
            self.read("call", self.calls[-1], self.calls.pop(), value)
            return value

        return spied

    def read(self, kind: str, as_written: Pair, cell: Pair, value: float) -> None:
        if kind == "call" or cell not in self.own_writes[-1]:
            self.turns[-1].setdefault((kind, as_written), value)
        if (kind == "call") == self.is_function:
            self.last_read.pop(cell, None)
            self.last_read[cell] = value

    def write(self, cell: Pair, value: float) -> None:
        if self.is_function:
            self.own_writes[-1].add(cell)
        else:
            self.results[cell] = [Result(value, sys._getframe(2).f_lineno, self.turns[-1])]

    def values(self, cell: Pair) -> list[float]:
        """What a table's cell ends with, or all that a call returned."""
        held = [result.value for result in self.results.get(cell, [])]
        return held or ([self.last_read[cell]] if cell in self.last_read else [])


class Spy:
    """A dict keyed by pairs, a list of rows, or a row, with its index as written and from 0."""

    def __init__(self, truth: Truth, held: Any, row: Pair | None = None) -> None:
        self.truth, self.held, self.row = truth, held, row

    def _cell(self, key: Any) -> Any:
        return (self.row[1], key % len(self.held)) if self.row else key

    def __getitem__(self, key: Any) -> Any:
        value = self.held[key]
        if isinstance(value, list):
            return Spy(self.truth, value, (key, key % len(self.held)))
        self.truth.read("cell", (self.row[0], key) if self.row else key, self._cell(key), value)
        return value

    def get(self, key: Pair, default: float) -> Any:
        self.truth.read("cell", key, key, self.held.get(key, default))
        return self.held.get(key, default)

    def __contains__(self, key: Pair) -> bool:
        return key in self.held

    def __setitem__(self, key: Any, value: float) -> None:
        self.held[key] = value
        self.truth.write(self._cell(key), value)

    def append(self, value: float) -> None:
        self.held.append(value)
        self.truth.write(self._cell(-1), value)
