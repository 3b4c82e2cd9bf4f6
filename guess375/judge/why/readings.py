"""Work out which range each cell of an attempt's table or function stands for.

A *reading* says that, as "i..j" does for dp[i][j]. The evidence is how the cells are built: which
are computed, which others each of them reads, and what they hold. The returned cell is no evidence,
since it may be the slip. Each sign against a reading is a *doubt*. All doubts weigh the same, and
the fewest win. Say f(2, 3) calls f(2, 1) and f(3, 3), and gives 2. Under i..j those are the sides
of guess 2. Under i+1..j a single number would cost 2, and read a range that cannot exist.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import product
from typing import Any

from guess375.judge.why.observation import Cell, Entry, Key, Place
from guess375.strategy import cost
from main import METHOD

Range = tuple[int, int]
SAMPLE_N = 8  # the run that readings are judged on. A smaller table fits any.
READINGS: dict[str, Callable[[int, int], Range]] = {
    "i..j": lambda i, j: (i, j),
    "i+1..j+1": lambda i, j: (i + 1, j + 1),
    "i+1..j": lambda i, j: (i + 1, j),
    "i..j-1": lambda i, j: (i, j - 1),
    "i+1..j-1": lambda i, j: (i + 1, j - 1),
    "j numbers from i": lambda i, j: (i, i + j - 1),
    "j numbers from i+1": lambda i, j: (i + 1, i + j),
    "i numbers from j": lambda i, j: (j, j + i - 1),
    "i numbers from j+1": lambda i, j: (j + 1, j + i),
    "i..i+j": lambda i, j: (i, i + j),
    "i+1..i+j+1": lambda i, j: (i + 1, i + j + 1),
    "j..i+j": lambda i, j: (j, i + j),
    "j+1..i+j+1": lambda i, j: (j + 1, i + j + 1),
}
ONE_MORE_SLIP = 1  # a reading stays possible if it has only this many more doubts than the best
TOO_DOUBTFUL = 4  # above this even the best reading is not believed


class View:
    """A place in the run for n, under one reading. `axes` are where i and j stand in its keys."""

    def __init__(self, n: int, place: Place, axes: list[int], reading: str) -> None:
        self.n, self.place, self.axes, self.reading = n, place, axes, reading
        self._key_types = place.key_types()
        self.cells = {self.span(key): cell for key, cell in place.cells.items()}

    def span(self, key: Key) -> Range:
        i, j = (int(key[axis]) for axis in self.axes)
        return READINGS[self.reading](i, j)

    def entry(self, span: Range) -> Entry:
        pairs = product(range(-2, self.n + 3), repeat=2)
        return self.entry_at(*next(at for at in pairs if READINGS[self.reading](*at) == span))

    def entry_at(self, i: int | str, j: int | str) -> Entry:
        key = list(next(iter(self.place.cells)))
        key[self.axes[0]], key[self.axes[1]] = i, j
        return self.place.entry(tuple(key))

    def spans_read_by(self, cell: Cell) -> list[Range]:
        keys = [entry.key for entry, _ in cell.reads or () if entry.name == self.place.name]
        spans = [self.span(key) for key in keys if tuple(map(type, key)) in self._key_types]
        return [span for span in spans if self.cells.get(span) is not cell]

    @cached_property
    def built(self) -> dict[Range, list[Range]]:
        """The ranges that are computed from others, each with those others."""
        reads = {span: self.spans_read_by(cell) for span, cell in self.cells.items()}
        return {span: others for span, others in reads.items() if others}

    def is_right(self) -> bool:
        """Whether all that it builds are ranges with their true costs."""
        values = {span: self.cells[span].value for span in self.built}
        return all(0 <= lo < hi <= self.n and values[lo, hi] == cost(lo, hi) for lo, hi in values)

    def guesses(self, span: Range) -> tuple[set[int], set[int]]:
        """The guesses whose left side the range reads, and those whose right side it reads."""
        lo, hi = span
        others = self.built[span]
        lefts = {b + 1 for a, b in others if a == lo and lo <= b + 1 <= hi}
        return lefts, {a - 1 for a, b in others if b == hi and lo <= a - 1 <= hi}


def possible(n: int, place: Place) -> list[View]:
    """The place under each reading that its run leaves possible. Mostly there is one."""
    if n < SAMPLE_N or len(axes := _axes(place)) != 2:
        return []
    views = [View(n, place, axes, reading) for reading in READINGS]
    if not views[0].built:
        return []
    counts = {view: len(doubts(view)) for view in views}
    if (least := min(counts.values())) > TOO_DOUBTFUL:
        return []
    return [view for view in views if counts[view] <= least + ONE_MORE_SLIP]


def doubts(view: View) -> list[str]:
    """The signs against a reading: in which ranges are built, what they read and what they hold."""
    built = view.built
    guesses = {span: view.guesses(span) for span in built}
    sides = sum(len(lefts) + len(rights) for lefts, rights in guesses.values())
    reads = sum(map(len, built.values()))
    singles = [cell for (lo, hi), cell in view.cells.items() if lo == hi]
    pairs = {lo: cell for (lo, hi), cell in view.cells.items() if lo + 1 == hi and cell.line}
    signs = {
        "does not start at 1": min(lo for lo, _ in built) != 1,
        "does not end at n": max(hi for _, hi in built) != view.n,
        "runs past n": max(hi for _, hi in built) > view.n,
        "builds a range that needs no guess": any(lo >= hi for lo, hi in built),
        "reads what is no side": sides < reads,
        "hardly reads a side": sides < reads / 3,
        # The lowest guess has no left side, which code often does not look up.
        "reads sides of different guesses": not _most(
            lefts ^ rights <= {lo} for (lo, _), (lefts, rights) in guesses.items()
        ),
        "misprices one number": not _most(cell.value == 0 for cell in singles),
        "misprices two numbers": not _most(cell.value == lo for lo, cell in pairs.items()),
        "has a wrong cost": not view.is_right(),
    }
    return [doubt for doubt, is_seen in signs.items() if is_seen]


def _most(flags: Iterable[bool]) -> bool:
    counts = Counter(flags)
    return counts[True] > counts[False]


def is_for_an_empty_range(calls: list[Entry]) -> bool:
    """Whether the last call is, under every reading that makes its function's first the whole."""
    own: list[Any] = [call.numbers for call in calls if call.name == calls[-1].name]
    if not own or calls[0].name != METHOD or any(len(numbers) != 2 for numbers in own):
        return False
    wholes = [(lo, *calls[0].numbers) for lo in (0, 1)]
    spans = [read(*own[-1]) for read in READINGS.values() if read(*own[0]) in wholes]
    return bool(spans) and all(lo == hi + 1 for lo, hi in spans)


def _axes(place: Place) -> list[int]:
    """Where the integers are in the place's keys. Of more than two, those that vary."""
    if len(place.key_types()) > 1:
        return []
    columns = list(zip(*place.cells, strict=True))
    axes = [axis for axis, column in enumerate(columns) if isinstance(column[0], int)]
    return axes if len(axes) == 2 else [axis for axis in axes if len(set(columns[axis])) > 1]
