"""Find the range that a slow attempt solves most often."""

from typing import NamedTuple

from guess375.judge.why.observation import Cell, Entry, Observation, Place, Use

OFTEN = 10  # a working memo solves a range once


class Repeats(NamedTuple):
    """The call that was solved most often in a run, trivial ones aside."""

    times: int
    call: Entry
    n: int
    memos: list[Use]  # of every function in that run
    different: int  # how many different arguments its function was solved for

    @property
    def is_often(self) -> bool:
        return self.times >= OFTEN


def most_repeated(seen: Observation) -> Repeats | None:
    found = []
    for place in seen.places:
        solved = {key: cell for key, cell in place.cells.items() if cell.times_solved}
        found += [
            Repeats(cell.times_solved, place.entry(key), seen.n, seen.memos, len(solved))
            for key, cell in solved.items()
            if not _is_trivial(cell, place)
        ]
    return max(found, key=lambda repeats: (repeats.times, repeats.different), default=None)


def _is_trivial(cell: Cell, place: Place) -> bool:
    """Whether its own calls are all base cases, so that redoing it costs next to nothing."""
    own_calls = [entry for entry, _ in cell.reads or () if entry.name == place.name]
    sides = [place.cells[call.key] for call in own_calls if call.key in place.cells]
    return bool(sides) and not any(side.times_solved for side in sides)
