"""Work out which range each cell of an attempt's table or function stands for.

A *reading* says that, as "i..j" does for dp[i][j]. The evidence for one is the cell that the
answer comes from, which cells are used, and how many of them hold their range's true cost.
"""

from collections.abc import Callable
from functools import cached_property

from guess375.judge.why.observation import Key, Observation, Place
from guess375.strategy import cost

Range = tuple[int, int]
WIDE_N = 8  # a smaller table fits any reading
READINGS: dict[str, Callable[[int, int], tuple[int, int]]] = {  # from lo..hi to (i, j)
    "i..j": lambda lo, hi: (lo, hi),
    "i+1..j+1": lambda lo, hi: (lo - 1, hi - 1),
    "i+1..j": lambda lo, hi: (lo - 1, hi),
    "i..j-1": lambda lo, hi: (lo, hi + 1),
    "j numbers from i": lambda lo, hi: (lo, hi - lo + 1),
    "i numbers from j": lambda lo, hi: (hi - lo + 1, lo),
    "j numbers from i+1": lambda lo, hi: (lo - 1, hi - lo + 1),
    "i numbers from j+1": lambda lo, hi: (hi - lo + 1, lo - 1),
}


class View:
    """A place in one run, under one reading. `axes` are where i and j stand in its keys."""

    def __init__(self, run: Observation, place: Place, axes: list[int], reading: str) -> None:
        self.n, self.answer, self.place = run.n, run.answer, place
        self.axes, self.reading = axes, reading
        self.last = max(place.cells, key=lambda key: place.cells[key].seen)
        self.returns_last = place.cells[self.last].value == run.answer
        self.returns_whole = self.returns_last and self.last == self.key(1, run.n)
        # Shortest first, from the empty ranges up.
        spans = [
            (lo, lo + size - 1) for size in range(run.n + 1) for lo in range(1, run.n - size + 2)
        ]
        self.cells = {span: cell for span in spans if (cell := place.cells.get(self.key(*span)))}
        computed = [(lo, hi) for (lo, hi), cell in self.cells.items() if cell.written and lo < hi]
        self.right = sum(self.value(span) == cost(*span) for span in computed)
        self.wrong = len(computed) - self.right

    def key(self, lo: int, hi: int) -> Key:
        return self.with_axes(*READINGS[self.reading](lo, hi))

    def with_axes(self, i: int | str, j: int | str) -> Key:
        key = list(self.last)
        key[self.axes[0]], key[self.axes[1]] = i, j
        return tuple(key)

    def value(self, span: Range) -> float:
        """What the cell ends with. For a function, a wrong result if any call gave one."""
        cell = self.cells[span]
        wrong = cell.used - {cost(*span)} if self.place.is_function else set()
        return min(wrong, default=cell.value)

    @cached_property
    def fit(self) -> tuple[float, float]:
        """The share that stand for a range: of the cells worked out, and of those read."""
        cells, ranges = self.place.cells.items(), {self.key(*span) for span in self.cells}
        worked = {
            key for key, cell in cells if (cell.solved if self.place.is_function else cell.written)
        }
        read = {key for key, cell in cells if cell.read}
        return len(worked & ranges) / max(len(worked), 1), len(read & ranges) / max(len(read), 1)


def fitting(run: Observation, place: Place) -> list[View]:
    """The place under each reading that the run supports. Mostly there is one, or none."""
    if len(axes := _axes(place)) != 2:
        return []
    if len(place.cells) >= WIDE_N and any(len({key[at] for key in place.cells}) < 4 for at in axes):
        return []  # a list of records, such as (cost, guesses) for each length
    views = [View(run, place, axes, reading) for reading in READINGS]
    whole = [view for view in views if view.returns_whole and max(view.fit) >= 2 / 3]
    best = max(views, key=lambda view: view.right - view.wrong)
    lead = best.right - max((view.right for view in whole), default=0)
    # If the values clearly fit one reading, it may be the returned cell that is wrong. But
    # f(0, n - 1) with the costs of i..j is better described as zero-based, with wrong prices.
    if not {view.reading for view in (best, *whole)} >= {"i..j", "i+1..j+1"}:
        if best.right >= WIDE_N and not best.wrong:
            return [best]
        if lead >= WIDE_N and best.right >= 3 * best.wrong:
            return []
    return [view for view in whole if not any(_fits_better(other, view) for other in whole)]


def _fits_better(one: View, other: View) -> bool:
    gains = [ours - theirs for ours, theirs in zip(one.fit, other.fit, strict=True)]
    return min(gains) > 0 and max(gains) > 0.1


def _axes(place: Place) -> list[int]:
    """Where the integers are in the place's keys. Of more than two, those that vary."""
    if len({tuple(map(type, key)) for key in place.cells}) > 1:
        return []
    columns = list(zip(*place.cells, strict=True))
    axes = [axis for axis, column in enumerate(columns) if isinstance(column[0], int)]
    return axes if len(axes) == 2 else [axis for axis in axes if len(set(columns[axis])) > 1]
