"""Time a run by its work and its sleep, without its waits for a processor or our suspensions.

Linux keeps the total work and wait of each thread, and adds to the latter when a wait ends. Where
that cannot be read, the waits count.
"""

import os
import sys
import time
from collections import Counter
from contextlib import suppress


class Stopwatch:
    """Of several threads, only the one that has waited longest is allowed for.

    They can wait at the same moment, so the sum of their waits could exceed the whole run.
    """

    resumed_at = 0.0  # when this process last had SIGCONT

    @classmethod
    def note_a_resumption(cls, _number: int, _frame: object) -> None:
        cls.resumed_at = time.monotonic()

    def __init__(self, *pids: int) -> None:
        self._work: Counter[str] = Counter()  # each thread's latest total, in nanoseconds
        self._wait: Counter[str] = Counter()
        self._cores: dict[int, set[int]] = {}  # that each process may use
        self._pids = pids
        self.restart()

    def follow(self, *pids: int) -> None:
        """Read the threads of these processes, or of the last. One that ends keeps its totals."""
        if sys.platform != "linux":
            return
        self._pids = pids or self._pids
        for pid in set(self._pids):
            with suppress(OSError):
                self._cores[pid], folder = os.sched_getaffinity(pid), f"/proc/{pid}/task"
                for thread in os.listdir(folder):
                    with suppress(OSError), open(f"{folder}/{thread}/schedstat", "rb", 0) as file:
                        self._work[thread], self._wait[thread], _ = map(int, file.read(99).split())

    def restart(self) -> None:
        self.follow()
        self._work_before, self._wait_before = self._work.copy(), self._wait.copy()
        self._looked_at = time.monotonic()
        self._watched = 0.0

    def wall_clock(self) -> float:
        """Look often, as a suspension takes with it the time since the last look."""
        now = time.monotonic()
        self._watched += max(0, now - max(self._looked_at, self.resumed_at))
        self._looked_at = now
        return self._watched

    def work(self) -> float:
        """The least time for the work that was last read, even if workers wait for each other."""
        each, cores = (self._work - self._work_before).values(), set().union(*self._cores.values())
        return max(*each, sum(each) / len(cores)) / 1e9 if each else 0

    def seconds(self) -> float:
        self.follow()
        wait = max((self._wait - self._wait_before).values(), default=0) / 1e9
        return max(self.wall_clock() - wait, self.work())
