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

    @classmethod
    def was_suspended_since(cls, moment: float) -> bool:
        """The moment is by time.monotonic."""
        return cls.resumed_at >= moment

    def __init__(self, *pids: int) -> None:
        self._work: Counter[int] = Counter()  # each thread's latest total, in nanoseconds
        self._wait: Counter[int] = Counter()
        self._cores: dict[int, set[int]] = {}  # that each thread may use
        self._pids = pids
        self.restart()

    def follow(self, *pids: int) -> None:
        """Read these processes, now and from now on."""
        self._pids = pids
        self._read()

    def _read(self) -> None:
        """A process or thread can end at any moment, and then keeps its last totals."""
        for pid in set(self._pids):
            with suppress(OSError):
                for thread in os.listdir(f"/proc/{pid}/task"):
                    self._read_thread(pid, int(thread))

    def _read_thread(self, pid: int, thread: int) -> None:
        if sys.platform != "linux":
            return
        path = f"/proc/{pid}/task/{thread}/schedstat"
        with suppress(OSError), open(path, "rb", buffering=0) as file:
            self._cores[thread] = os.sched_getaffinity(thread)
            work, wait, _turns = file.read(99).split()
            self._work[thread] = int(work)
            self._wait[thread] = int(wait)

    def restart(self) -> None:
        self._read()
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
        by_thread = (self._work - self._work_before).values()
        if not by_thread:
            return 0
        cores = set[int]().union(*self._cores.values())
        evenly_shared = sum(by_thread) / len(cores)
        return max(*by_thread, evenly_shared) / 1e9

    def seconds(self) -> float:
        self._read()
        wait = max((self._wait - self._wait_before).values(), default=0) / 1e9
        return max(self.wall_clock() - wait, self.work())
