"""The child process that finds where a plain run is when its time is up."""

import ast
import os
import sys
import threading
import time
import traceback
from collections.abc import Callable
from functools import partial
from types import FrameType
from typing import NamedTuple

from guess375.judge.run.harness import hand_back, read, silence
from guess375.judge.why.observation import NUMBERS, variables_of
from main import Submission, submitted

LOADING = 0  # in place of an n
LOOKS, PAUSE = 40, 0.02  # about a second in all, so that an inner loop which ends is seen to


class StillRunning(NamedTuple):
    line: int  # 0 if none is worth naming
    code: str  # the text of that line
    is_loop: bool
    is_stuck: bool  # in one `while`, or at one spot, at every look
    variables: dict[str, float]


def main(kind: type[Submission], path: str, copy: str, n: str, seconds: str, output: str) -> None:
    """Hand back a StillRunning, or None if the run ends."""
    submission = kind(path, read(path, copy))
    header = dict(submission.names)
    silence()
    first_to_finish = threading.Lock()

    def finish(found: StillRunning | None) -> None:
        first_to_finish.acquire()
        hand_back(found, output)
        os._exit(0)

    step: Callable[[], object] = submission.load_without_stdin
    if int(n) != LOADING:
        step()
        step = partial(submission.ask, int(n))
    timer = threading.Timer(float(seconds), lambda: finish(_where(submission, header)))
    timer.daemon = True
    timer.start()
    step()
    finish(None)


class Look(NamedTuple):
    calls: dict[FrameType, int]  # the file's, innermost first, each with its line
    spot: object  # what is the same at two looks only if nothing has happened in between


def _where(submission: Submission, header: dict[str, object]) -> StillRunning:
    """Look many times. Of the calls that were there each time, take the innermost in a `while`."""
    looks = [_look(submission.path) for _ in range(LOOKS)]
    lasting = [frame for frame in looks[0].calls if all(frame in look.calls for look in looks)]
    tree = ast.parse(submitted(submission.source))

    def at(frame: FrameType, line: int, is_loop: bool, is_stuck: bool) -> StillRunning:
        code = submission.source.splitlines()[line - 1].decode("utf-8-sig", "replace").strip()
        own = {name: value for name, value in _numbers(frame) if header.get(name) is not value}
        return StillRunning(line, code, is_loop, is_stuck, own)

    for frame in lasting:
        if loop := _while_around([look.calls[frame] for look in looks], tree):
            return at(frame, loop.lineno, is_loop=True, is_stuck=True)
    if all(look.spot == looks[0].spot for look in looks):
        return at(lasting[0], looks[-1].calls[lasting[0]], is_loop=False, is_stuck=True)
    if not submission.loaded:  # the top-level statement is worth knowing
        return at(lasting[-1], looks[-1].calls[lasting[-1]], is_loop=False, is_stuck=False)
    return StillRunning(0, "", is_loop=False, is_stuck=False, variables={})


def _look(path: str) -> Look:
    time.sleep(PAUSE)
    innermost = sys._current_frames()[threading.main_thread().ident or 0]
    own = {
        frame: line
        for frame, line in traceback.walk_stack(innermost)
        if frame.f_code.co_filename == path
    }
    calls = {  # no generator or lambda
        frame: line
        for frame, line in own.items()
        if frame.f_code.co_name.isidentifier() or frame.f_code.co_name == "<module>"
    }
    return Look(calls, [(frame, own[frame], _numbers(frame)) for frame in list(own)[:1]])


def _numbers(frame: FrameType) -> list[tuple[str, float]]:
    return [(name, value) for name, value in variables_of(frame).items() if type(value) in NUMBERS]


def _while_around(lines: list[int], tree: ast.Module) -> ast.While | None:
    loops = [
        node
        for node in ast.walk(tree)  # outermost first
        if isinstance(node, ast.While)
        and node.lineno <= min(lines) <= max(lines) <= (node.end_lineno or 0)
    ]
    return loops[-1] if loops else None
