"""The child process that sees where a plain run is when its time is up, and if a cache is full.

The attempt runs at its own speed: under observation a large cache would not fill in time.
"""

import ast
import gc
import os
import re
import sys
import threading
import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, partial
from types import FrameType
from typing import Any, NamedTuple

from guess375.judge.run.harness import HandBack
from guess375.judge.run.stopwatch import Stopwatch
from guess375.judge.syntax import text_of
from guess375.judge.why.observation import numbers_in
from main import Submission, lines_of, submitted

CACHE = type(cache(abs))
LOADING = 0  # in place of an n
COUNT = re.compile(r"(itertools\.)?count\(")
INNER_FRAMES = ("<genexpr>", "<listcomp>", "<setcomp>", "<dictcomp>", "<lambda>")
LOOKING_SECONDS = 1  # so that an inner loop which ends is seen to
LOOKS = 20  # between two readings of the time, as those are slow beside a busy thread
PAUSE = 0.02  # seconds before each look


class Spot(NamedTuple):
    line: int
    code: str  # the text of that line
    variables: dict[str, float]


class Rerun(NamedTuple):
    full_cache: tuple[str, int] | None = None  # its function and its size
    spot: Spot | None = None
    has_ended: bool = False


def main(submission: Submission, hand_back: HandBack, n: int, seconds: float) -> None:
    header = dict(submission.names)

    def watch() -> None:
        for left in _countdown(seconds):
            time.sleep(left)
        at_the_limit = _misses()
        spot = _where(submission, header)
        hand_back(Rerun(_full_cache(at_the_limit), spot))

    step: Callable[[], object] = submission.load_without_stdin
    if n != LOADING:
        step()
        step = partial(submission.ask, n)
    at_the_start = _misses()
    threading.Thread(target=watch, daemon=True).start()
    step()
    hand_back(Rerun(_full_cache(at_the_start), has_ended=True))


def _countdown(seconds: float) -> Iterator[float]:
    """The seconds that are left, until none are. They are counted as the time limit counts them."""
    stopwatch = Stopwatch(os.getpid())
    left = seconds
    while left > 0:
        yield left
        left = seconds - stopwatch.seconds()


def _misses() -> dict[Any, int]:
    """For each function of the file that has an lru_cache."""
    caches = [one for one in gc.get_referrers(CACHE) if type(one) is CACHE]
    return {one: one.cache_info().misses for one in caches if one.__module__ == "submission"}


def _full_cache(before: dict[Any, int]) -> tuple[str, int] | None:
    """One that has missed since `before`. An idle one, as of an earlier attempt, costs no time."""
    for cached, misses in _misses().items():
        info = cached.cache_info()
        if info.currsize == info.maxsize and misses > before.get(cached, 0):
            return cached.__name__, info.maxsize
    return None


def _where(submission: Submission, header: dict[str, object]) -> Spot:
    """Look many times. Of the calls that were there each time, take the innermost in a `while`.

    With none in a `while`, take the innermost, or the top level if the file is still loading.
    """
    stacks = [_look(submission.path) for _ in _countdown(LOOKING_SECONDS) for _ in range(LOOKS)]
    lasting = [frame for frame in stacks[0] if all(frame in stack for stack in stacks)]
    calls = [frame for frame in lasting if frame.f_code.co_name not in INNER_FRAMES]
    loops = _open_ended_loops(ast.parse(submitted(submission.source)))[::-1]  # innermost first

    def spot(frame: FrameType, line: int) -> Spot:
        code = lines_of(submission.source)[line - 1].strip()
        variables = numbers_in(frame).items()
        own = {name: value for name, value in variables if header.get(name) is not value}
        return Spot(line, code, own)

    for frame in calls:
        lines = [stack[frame] for stack in stacks]
        for loop in loops:
            if loop.lineno <= min(lines) <= max(lines) <= (loop.end_lineno or 0):
                return spot(frame, loop.lineno)
    frame = calls[0] if submission.loaded else calls[-1]
    [(line, _)] = Counter(stack[frame] for stack in stacks).most_common(1)
    return spot(frame, line)


def _open_ended_loops(tree: ast.Module) -> list[ast.stmt]:
    """Each `while`, and each `for` over count(), which is one by another name."""
    loops = [node for node in ast.walk(tree) if isinstance(node, ast.While | ast.For)]
    return [one for one in loops if isinstance(one, ast.While) or COUNT.match(text_of(one.iter))]


def _look(path: str) -> dict[FrameType, int]:
    """The file's frames, innermost first, each with its line.

    A frame that ends while we walk the stack cuts the walk short. Then look again.
    """
    frames: list[FrameType] = []
    while not any(frame.f_code is main.__code__ for frame in frames):
        time.sleep(PAUSE)
        innermost = sys._current_frames()[threading.main_thread().ident or 0]
        frames = [frame for frame, _ in traceback.walk_stack(innermost)]
    return {frame: _line(frame) for frame in frames if frame.f_code.co_filename == path}


def _line(frame: FrameType) -> int:
    """Before Python 3.13 the jump back to a loop's head may have no line, so take the last one."""
    code = frame.f_code
    at = frame.f_lasti
    lines = [line for start, _, line in code.co_lines() if line and start <= at]
    return lines[-1] if lines else code.co_firstlineno
