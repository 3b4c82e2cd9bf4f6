"""Find, measure and end all the processes that an attempt starts. Needs Linux.

A process group is not enough, since a process can leave it. So the judge asks the
kernel to adopt orphans, which keeps every descendant below it in /proc. On other
systems these functions find no process.
"""

import os
import re
import signal
import sys
import time
from collections import Counter
from contextlib import suppress
from functools import cache

SUPPORTED = os.path.exists(f"/proc/self/task/{os.getpid()}/children")
_PR_SET_CHILD_SUBREAPER = 36
GROUPS: set[int] = set()  # of the children that are running. Other systems have only these.
SIZE = re.compile(rb"\n(Pss|VmRSS|VmHWM):\s+(\d+)")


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

    def send(self, name: str) -> None:
        """Signal each group and each member, and any that one of them starts meanwhile."""
        done: set[int] = set()
        while new := {*self.members(), *(-group for group in GROUPS)} - done:
            done |= new
            for pid in new:
                with suppress(OSError):
                    os.kill(pid, signal.Signals[name])

    def members(self) -> list[int]:
        members = [pid for pid in _children(os.getpid()) if pid not in self._strangers]
        for pid in members:  # grows as we go
            members += _children(pid)
        return members


def exceed(megabytes: int, pids: list[int]) -> bool:
    """Whether their resident memory does now, or that of one of them ever did."""
    limit = 1024 * megabytes
    statuses = [_kilobytes(pid, "status") for pid in pids]
    if any(status[b"VmHWM"] > limit for status in statuses):
        return True
    # This sum counts shared memory for each process, but it is far quicker to read than shares.
    if sum(status[b"VmRSS"] for status in statuses) <= limit:
        return False
    if sum(map(_share, pids)) <= limit:
        return False
    return sum(map(_share, pids)) > limit  # again, as it is too high if a process ends meanwhile


def _share(pid: int) -> int:
    """Its own memory, and its part of what it shares."""
    return _kilobytes(pid, "smaps_rollup")[b"Pss"] or _kilobytes(pid, "status")[b"VmRSS"]


def _kilobytes(pid: int, name: str) -> Counter[bytes]:
    with suppress(OSError), open(f"/proc/{pid}/{name}", "rb") as file:
        return Counter({key: int(size) for key, size in SIZE.findall(file.read())})
    return Counter()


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
