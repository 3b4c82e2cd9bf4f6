"""Why an attempt is too slow: ranges that it solves again, and caches that fill up."""

import gc
import os
import threading
import time
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from guess375.judge.run.harness import read
from guess375.judge.why.observation import Cell, Entry, Observation, Place
from main import Submission, text_stream

OFTEN = 10  # a working memo solves a range once


class Repeats(NamedTuple):
    """The call that was solved most often in a run, trivial ones aside."""

    times: int
    call: Entry
    n: int
    memos: dict[str, bool]


def most_repeated(seen: Observation) -> Repeats | None:
    found = [
        Repeats(cell.times_solved, place.entry(key), seen.n, seen.memos)
        for place in seen.places
        for key, cell in place.cells.items()
        if cell.times_solved and not _is_trivial(cell, place)
    ]
    return max(found, key=lambda repeats: repeats.times, default=None)


def _is_trivial(cell: Cell, place: Place) -> bool:
    """Whether its own calls are all base cases, so that redoing it costs next to nothing."""
    own_calls = [entry for entry, _ in cell.reads or () if entry.name == place.name]
    sides = [place.cells[call.key] for call in own_calls if call.key in place.cells]
    return bool(sides) and not any(side.times_solved for side in sides)


def watch_caches(path: str, copy: str, n: str) -> None:
    """A child process. It prints the name and size of a bounded cache as soon as one is full.

    The attempt runs at its own speed: under observation a large cache would not fill in time.
    """
    report, submission = text_stream(1), Submission(path, read(path, copy))
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    wrapper = type(lru_cache(int))

    def watch() -> None:
        for looks in count():
            time.sleep(0.1)
            caches = [one for one in gc.get_objects() if type(one) is wrapper]
            own = [one for one in caches if one.__module__ == "submission"]
            bounded = [one for one in own if one.cache_info().maxsize is not None]
            for one in bounded:
                if (info := one.cache_info()).currsize == info.maxsize:
                    print(one.__name__, info.maxsize, file=report)
                    os._exit(0)
            if looks and not bounded:
                os._exit(0)

    submission.load_without_stdin()
    threading.Thread(target=watch, daemon=True).start()
    submission.ask(int(n))
