"""The record of one observed run, as plain data.

place   a table or a function, where an attempt may keep the costs of ranges
cell    one entry of a table, or one set of arguments
turn    one call, or one pass of a loop that moves on to another cell
working what a turn read on the way to a cell's value
aside   a print or a count, which is no part of any working
"""

from dataclasses import dataclass
from types import FrameType
from typing import NamedTuple

NUMBERS = (int, float)
Key = tuple[float | str, ...]  # indices or arguments. One that is no number is given by its name.


class Entry(NamedTuple):
    """How code refers to a cell: dp[1][3], memo[1, 3] or f(dp, 1, 3)."""

    name: str
    brackets: str  # "[][]", "[]" or "()"
    key: Key

    @property
    def numbers(self) -> tuple[float, ...]:
        return tuple([item for item in self.key if not isinstance(item, str)])

    @property
    def is_call(self) -> bool:
        return self.brackets == "()"


Read = tuple[Entry, float]
MOST_READS = 11  # in one list: two for each guess in a range of five, and the cell itself


@dataclass(eq=False, slots=True)
class Cell:
    value: float = 0  # a table's last, or a function's first
    line: int = 0  # that wrote or returned the value. 0 if none did.
    reads: tuple[Read, ...] | None = ()  # its working, each entry once. None if some are unseen.
    is_read: bool = False
    last_touched: int = 0  # on a clock of reads and writes. 0 if only loading or an aside did.
    times_solved: int = 0  # calls that went on to make other calls
    variant: "Cell | None" = None  # the first later call that gave another value


class Place(NamedTuple):
    name: str
    brackets: str
    cells: dict[Key, Cell]
    has_one_row: bool = False  # every row is the same list
    has_unseen_writes: bool = False  # by update, extend and the like

    def entry(self, key: Key) -> Entry:
        return Entry(self.name, self.brackets, key)

    def key_types(self) -> frozenset[tuple[type, ...]]:
        return frozenset(tuple(map(type, key)) for key in self.cells)


class Miss(NamedTuple):
    """A subscript that does not exist."""

    entry: Entry
    size: int
    unit: str  # what the size counts


def numbers_in(frame: FrameType) -> dict[str, float]:
    """Parameters first. Python 3.10 would list one last if an inner function uses it."""
    variables = dict(frame.f_locals)  # a copy, as the frame may be running in another thread
    values = {name: value for name, value in variables.items() if type(value) in NUMBERS}
    first = {name: values[name] for name in frame.f_code.co_varnames if name in values}
    return first | values


class Crash(NamedTuple):
    error: str  # the exception's class
    calls: list[Entry]  # outermost first
    cycle: list[Entry]  # from the first call that leads back to itself, if any does
    variables: dict[str, float]  # of the failing frame
    miss: Miss | None


class Use(NamedTuple):
    """Of what may be a memo, by a function's own code or by its decorators."""

    function: str
    table: str | None  # None for its @cache or @lru_cache
    writes: bool


class Observation(NamedTuple):
    n: int
    answer: float | None  # None unless it is a number
    return_line: int
    read_by_return: set[Cell]  # by that statement itself, or by that of a helper which it calls
    places: list[Place]
    memos: list[Use]
    crash: Crash | None = None
