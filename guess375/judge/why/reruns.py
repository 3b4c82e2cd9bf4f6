"""Run a failed attempt again: to ask it more, or to observe it."""

import pickle
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from typing import Any

from guess375.judge.run.attempts import Attempt, LeetCodeFile, Program
from guess375.judge.verdicts import Limits, Unrunnable, Verdict
from guess375.judge.why import observe, still_running
from guess375.judge.why.observation import Observation
from guess375.judge.why.still_running import StillRunning
from guess375.strategy import LEETCODE_MAX_N

QUICK_N = 30  # up to here, a second is enough to observe any attempt that has a memo


def answers(attempt: Attempt, questions: Sequence[int]) -> list[tuple[int, str]]:
    """Each n with its answer, from a fresh process. Empty if one has none."""
    found = []
    with suppress(Unrunnable), closing(attempt):
        for n in questions:
            if (outcome := attempt.ask(n)).failure:
                return []
            found.append((n, outcome.answer))
    return found


def behaviour(attempt: LeetCodeFile, questions: Sequence[int]) -> list[tuple[str, Verdict | None]]:
    """Each answer or failure in a fresh process, until one breaks a limit."""
    found = []
    with suppress(Unrunnable), closing(attempt):
        for n in questions:
            outcome = attempt.ask(n)
            found.append((outcome.answer, outcome.failure))
            if outcome.failure in (Verdict.TLE, Verdict.MLE):
                break
    return found


def ends_quickly(attempt: LeetCodeFile, n: int) -> bool:
    """Whether a fresh process answers n in a quarter of its time."""
    with suppress(Unrunnable), closing(attempt):
        return not attempt.ask(
            n, attempt.limits._replace(seconds=attempt.limits.seconds / 4)
        ).failure
    return False


def observed(attempt: LeetCodeFile, n: int) -> Observation | None:
    """What it does for n in a process of its own. None if that goes wrong, or TimeoutError."""
    if n > LEETCODE_MAX_N:  # the record would take hundreds of megabytes
        return None
    seconds = attempt.limits.seconds
    if n <= QUICK_N:  # a second, unless the user has asked for patience
        seconds = min(seconds, max(1, seconds / Limits().seconds))
    try:
        seen: Observation = result_of(observe.main, attempt, seconds, n)
    except ChildProcessError as error:
        if error.args == (Verdict.TLE,):
            raise TimeoutError(n) from None
        return None
    return seen


def at_the_limit(attempt: LeetCodeFile, n: int) -> StillRunning | None:
    """Where a plain run is when its time is up. None if it ends, or ChildProcessError."""
    seconds = attempt.limits.seconds
    allowed = 2 * seconds + 3  # to load, to answer, and to look
    found: StillRunning | None = result_of(still_running.main, attempt, allowed, n, seconds)
    return found


def result_of(
    main: Callable[..., None], attempt: LeetCodeFile, seconds: float, *arguments: object
) -> Any:
    """What a child process hands back. ChildProcessError if it fails."""
    output = attempt.file.scratch / "result"
    output.unlink(missing_ok=True)
    command = attempt.file.command(main, *arguments, output)
    failure = Program(command, attempt.limits._replace(seconds=seconds)).ask("").failure
    if failure or not output.exists():
        raise ChildProcessError(failure)
    return pickle.loads(output.read_bytes())
