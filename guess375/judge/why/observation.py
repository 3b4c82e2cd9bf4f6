"""The record of one observed run, as plain data."""

from dataclasses import dataclass, field
from typing import NamedTuple

Key = tuple[int | str, ...]  # indices or arguments. One that is no int is its parameter's name.


@dataclass
class Cell:
    """One entry of a table, or one set of arguments. Times count from 1, and 0 is never."""

    value: float = 0  # the last that was seen
    used: set[float] = field(default_factory=set)  # all that were read or returned
    line: int = 0  # of the last write or return
    written: int = 0  # when it was last written or returned
    read: int = 0  # when it was first read
    seen: int = 0  # when it was last touched
    solved: int = 0  # how many of its calls went on to call the function again


class Place(NamedTuple):
    """Where an attempt may keep the costs of ranges."""

    name: str
    brackets: str  # "[][]", "[]" or "()"
    cells: dict[Key, Cell]
    one_row: bool = False  # every row is the same list

    @property
    def is_function(self) -> bool:
        return self.brackets == "()"


class Crash(NamedTuple):
    error: str  # the exception's class
    calls: list[tuple[str, Key]]  # outermost first
    numbers: dict[str, float]  # the variables of the failing frame


class Observation(NamedTuple):
    n: int
    answer: float | None  # None unless it is a number
    places: list[Place]
    crash: Crash | None = None
