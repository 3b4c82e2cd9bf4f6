"""The child process that finds where a plain run is when its time is up."""

import ast
import os
import pickle
import sys
import threading
import time
import traceback
from collections.abc import Callable
from functools import partial
from types import FrameType
from typing import NamedTuple

from guess375.judge.run.harness import read, silence
from guess375.judge.why.observation import NUMBERS, variables_of
from main import Submission, submitted

LOADING = 0  # in place of an n
LOOKS = 40


class StillRunning(NamedTuple):
    line: int
    code: str  # the text of that line
    is_loop: bool
    variables: dict[str, float]


def main(path: str, copy: str, n: str, seconds: str, output: str) -> None:
    """Write a StillRunning to `output`, or None if the run ends in time."""
    submission = Submission(path, read(path, copy))
    header = dict(submission.names)
    silence()
    first_to_finish = threading.Lock()

    def finish(found: StillRunning | None) -> None:
        first_to_finish.acquire()
        with open(output, "wb") as file:
            pickle.dump(found, file)
        os._exit(0)

    step: Callable[[], object] = submission.load_without_stdin
    if int(n) != LOADING:
        step()
        step = partial(submission.ask, int(n))
    timer = threading.Timer(float(seconds), lambda: finish(_look(submission, header)))
    timer.daemon = True
    timer.start()
    step()
    finish(None)


def _look(submission: Submission, header: dict[str, object]) -> StillRunning:
    """Look many times, and take the innermost call that was there each time."""
    stacks = [_own_frames(submission.path) for _ in range(LOOKS)]
    frame = next(frame for frame in stacks[0] if all(frame in stack for stack in stacks))
    lines = [stack[frame] for stack in stacks]
    loop = _loop_around(lines, ast.parse(submitted(submission.source)))
    line = loop.lineno if loop else lines[-1]
    code = submission.source.splitlines()[line - 1].decode("utf-8-sig", "replace").strip()
    variables = {
        name: value
        for name, value in variables_of(frame).items()
        if type(value) in NUMBERS and header.get(name) is not value
    }
    return StillRunning(line, code, bool(loop), variables)


def _own_frames(path: str) -> dict[FrameType, int]:
    """The file's calls under way, innermost first, each with its line. No generator or lambda."""
    time.sleep(0.001)  # for the attempt to move on
    innermost = sys._current_frames()[threading.main_thread().ident or 0]
    return {
        frame: line
        for frame, line in traceback.walk_stack(innermost)
        if frame.f_code.co_filename == path
        and (frame.f_code.co_name.isidentifier() or frame.f_code.co_name == "<module>")
    }


def _loop_around(lines: list[int], tree: ast.Module) -> ast.For | ast.While | None:
    """The innermost `while` around the lines, as that may never end. Else the outermost `for`."""
    loops = [
        node
        for node in ast.walk(tree)  # outermost first
        if isinstance(node, ast.For | ast.While)
        and node.lineno <= min(lines) <= max(lines) <= (node.end_lineno or 0)
    ]
    whiles = [loop for loop in loops if isinstance(loop, ast.While)]
    return whiles[-1] if whiles else next(iter(loops), None)
