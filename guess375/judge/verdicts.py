"""The judge's vocabulary: limits, verdicts, and the outcome of asking for one n."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

OUTPUT_LIMIT = 1 << 20
MOST_STRETCH = 5  # a run ends after this many times its limit, however busy the machine is


class Limits(NamedTuple):
    """What one case may use."""

    seconds: float = 5.0
    megabytes: int = 512


class Verdict(Enum):
    AC = "accepted"
    WA = "wrong answer"
    TLE = "time limit exceeded"
    RE = "runtime error"
    MLE = "memory limit exceeded"
    OLE = "output limit exceeded"


class Outcome(NamedTuple):
    """What an attempt did, before anyone compares it with the expected answer."""

    answer: str = ""  # its tokens, joined by single spaces
    failure: Verdict | None = None  # set when the run fails whatever was expected
    detail: str = ""  # a traceback, or a sentence on the failure
    prints: str = ""  # the rest of what it wrote
    seconds: float = 0.0  # as the time limit counts them
    prints_while_loading: str = ""  # only where they are to be shown
    is_a_crash_log: bool = False  # the prints are all the stderr of a program that crashed
    lines: Sequence[int] = ()  # of the file, in the traceback
    is_from_a_new_process: bool = True  # which was asked nothing before


class Unrunnable(Exception):
    """The attempt fails before any case can be asked."""

    def __init__(self, outcome: Outcome) -> None:
        self.outcome = outcome
