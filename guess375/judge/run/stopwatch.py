"""Time a run by its work and its sleep, without its waits for a processor.

Linux keeps the total wait of each thread, and adds to it when a wait ends. Where that cannot be
read, the time is wall-clock time.
"""

import os
import time
from collections.abc import Iterable
from contextlib import suppress


class Stopwatch:
    """Of several threads, only the one that has waited longest is allowed for.

    They can wait at the same moment, so the sum of their waits could exceed the whole run.
    """

    def __init__(self) -> None:
        self._waits: dict[str, float] = {}  # the latest total of each thread, by its /proc folder
        self.restart()

    def follow(self, pids: Iterable[int]) -> None:
        """Take in the threads that these processes have now. One that ends keeps its last total."""
        for pid in pids:
            with suppress(OSError):
                folder = f"/proc/{pid}/task"
                self._waits |= _waits(f"{folder}/{thread}" for thread in os.listdir(folder))

    def restart(self) -> None:
        self._waits_before = _waits(self._waits)
        self._waits = dict(self._waits_before)
        self._began = time.monotonic()

    def wall_clock(self) -> float:
        return time.monotonic() - self._began

    def seconds(self) -> float:
        self._waits |= _waits(self._waits)
        waits = (total - self._waits_before.get(thread, 0) for thread, total in self._waits.items())
        # A wait that began before the restart counts whole, and so may outlast a short run.
        return max(0, self.wall_clock() - max(waits, default=0))


def _waits(threads: Iterable[str]) -> dict[str, float]:
    """In seconds, for each thread that is still there."""
    found = {}
    for thread in threads:
        with suppress(OSError), open(f"{thread}/schedstat", "rb", buffering=0) as counts:
            _running, waiting, *_ = counts.read(100).split()
            found[thread] = int(waiting) / 1e9
    return found
