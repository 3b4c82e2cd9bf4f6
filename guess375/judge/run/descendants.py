"""Find, measure and end all the processes that an attempt starts. Needs Linux.

A process group is not enough, since a process can leave it. So the judge asks the
kernel to adopt orphans, which keeps every descendant below it in /proc. On other
systems these functions find no process.
"""

import os
import signal
import sys
import time
from contextlib import suppress
from functools import cache

SUPPORTED = os.path.exists(f"/proc/self/task/{os.getpid()}/children")
_PR_SET_CHILD_SUBREAPER = 36


class Descendants:
    """The processes that we start from now on, and theirs."""

    def __init__(self) -> None:
        _adopt_orphans()
        self._strangers = set(_children(os.getpid()))

    def end(self) -> None:
        """Kill and reap every member. The deadline is for any that we may not kill."""
        if sys.platform == "win32":  # no members there, and no SIGKILL
            return
        deadline = time.monotonic() + 5
        while (members := self.members()) and time.monotonic() < deadline:
            for pid in members:
                with suppress(OSError):
                    os.kill(pid, signal.SIGKILL)
                    os.waitpid(pid, os.WNOHANG)
            time.sleep(0.001)

    def members(self) -> list[int]:
        members = [pid for pid in _children(os.getpid()) if pid not in self._strangers]
        for pid in members:  # grows as we go
            members += _children(pid)
        return members


def memory(pids: list[int]) -> int:
    """Resident bytes: the present total, or one process's peak if that is more."""
    total = peak = 0
    for pid in pids:
        with suppress(OSError), open(f"/proc/{pid}/status", "rb") as status:
            for line in status:
                if line.startswith(b"VmHWM:"):
                    peak = max(peak, int(line.split()[1]))
                elif line.startswith(b"VmRSS:"):
                    total += int(line.split()[1])
    return 1024 * max(total, peak)


def _children(pid: int) -> list[int]:
    children: list[int] = []
    with suppress(OSError):  # a process or thread can end at any moment
        for thread in os.listdir(f"/proc/{pid}/task"):
            with suppress(OSError), open(f"/proc/{pid}/task/{thread}/children", "rb") as listing:
                children += map(int, listing.read().split())
    return children


@cache
def _adopt_orphans() -> None:
    if sys.platform == "linux":
        with suppress(ImportError):  # Python can be built without ctypes
            from ctypes import CDLL, c_ulong

            CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, *map(c_ulong, (1, 0, 0, 0)))
