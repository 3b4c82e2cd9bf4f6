"""Why an attempt is too slow: ranges that it solves again, and caches that fill up."""

import functools
import os
import threading
import time
from typing import Any, NamedTuple

from guess375.judge.run.harness import read, silence
from guess375.judge.why.observation import Cell, Entry, Observation, Place
from main import Submission, text_stream

OFTEN = 10  # a working memo solves a range once


class Repeats(NamedTuple):
    """The call that was solved most often in a run, trivial ones aside."""

    times: int
    call: Entry
    n: int
    memos: dict[str, bool]

    @property
    def is_often(self) -> bool:
        return self.times >= OFTEN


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


def watch_caches(kind: type[Submission], path: str, copy: str, n: str) -> None:
    """A child process. It prints the name and size of a bounded cache as soon as one is full.

    The attempt runs at its own speed: under observation a large cache would not fill in time.
    """
    report, submission = text_stream(1), kind(path, read(path, copy))
    silence()
    bounded: list[Any] = []
    unpatched = functools.lru_cache

    def lru_cache(maxsize: Any = 128, typed: bool = False) -> Any:
        def decorate(function: Any) -> Any:
            cached = unpatched(maxsize, typed)(function)
            if maxsize is not None and cached.__module__ == "submission":
                bounded.append(cached)
            return cached

        return lru_cache()(maxsize) if callable(maxsize) else decorate

    def look() -> None:
        for cached in bounded:
            if (info := cached.cache_info()).currsize == info.maxsize:
                print(cached.__name__, info.maxsize, file=report)
                os._exit(0)

    def watch() -> None:
        time.sleep(0.3)  # for the method to define its function
        while bounded:
            look()
            time.sleep(0.05)
        os._exit(0)

    functools.lru_cache = submission.names["lru_cache"] = lru_cache
    submission.load_without_stdin()
    threading.Thread(target=watch, daemon=True).start()
    submission.ask(int(n))
    look()
