"""Recognise recursion that has no end, and stop it in an observed run.

Under `sys.setrecursionlimit(10**6)` it would overflow the stack, or use up the time or the memory,
before Python raised an error. Lowering that limit would also stop a file that needs its depth.
"""

import math
from typing import ClassVar

from guess375.judge.why.observation import Crash, Entry
from guess375.strategy import LEETCODE_MAX_N

DEEP = 1000  # calls. Recursion over ranges needs 200, and the stack holds some thousands.
LONGEST_CYCLE = 50
ASTRAY = 2 * LEETCODE_MAX_N  # no end of a range is this far from 0


def is_endless(crash: Crash) -> bool:
    return crash.error == "RecursionError" and bool(crash.calls) and _leads_nowhere(crash.calls)


def _leads_nowhere(calls: list[Entry]) -> bool:
    """Whether the innermost call repeats an outer one, or its function has left the ranges."""
    *outer, last = calls[-LONGEST_CYCLE:]
    first = next(call for call in calls if call.name == last.name)
    return last in outer or (_is_astray(last) and not _is_astray(first))


def _is_astray(call: Entry) -> bool:
    return len(call.numbers) >= 2 and any(ASTRAY < abs(one) < math.inf for one in call.numbers)


class Nested:
    """Around each observed call. With the guard on, endless recursion raises RecursionError."""

    is_guarded: ClassVar[bool] = False
    calls: ClassVar[list[Entry]] = []  # that have begun and not ended, outermost first

    def __init__(self, call: Entry) -> None:
        self.call = call

    def __enter__(self) -> None:
        self.calls.append(self.call)
        if self.is_guarded and len(self.calls) > DEEP and _leads_nowhere(self.calls):
            self.calls.pop()
            raise RecursionError

    def __exit__(self, *_: object) -> None:
        self.calls.pop()
