"""Run a failed attempt again: to ask it more, or to observe it."""

import pickle
import time
from collections.abc import Callable, Sequence
from contextlib import closing, suppress

from guess375.judge.run import harness
from guess375.judge.run.attempts import Attempt, LeetCodeFile, Program
from guess375.judge.run.stopwatch import Stopwatch
from guess375.judge.verdicts import Limits, Unrunnable, Verdict
from guess375.judge.why import observe, still_running
from guess375.judge.why.endless import is_endless
from guess375.judge.why.observation import Crash, Observation
from guess375.judge.why.still_running import Rerun
from guess375.strategy import LEETCODE_MAX_N

QUICK_N = 30  # up to here, a second is enough to observe any attempt that has a memo


def behaviour(attempt: Attempt, questions: Sequence[int]) -> list[tuple[str, Verdict | None]]:
    """Each answer or failure in a fresh process, until one breaks a limit."""
    found = []
    with suppress(Unrunnable), closing(attempt):
        for n in questions:
            outcome = attempt.ask(n)
            found.append((outcome.answer, outcome.failure))
            if outcome.failure in (Verdict.TLE, Verdict.MLE):
                break
    return found


def answers(attempt: Attempt, questions: Sequence[int]) -> list[tuple[int, str]]:
    """Each n with its answer, from a fresh process. Empty if one has none."""
    given = [answer for answer, failure in behaviour(attempt, questions) if not failure]
    return list(zip(questions, given, strict=True)) if len(given) == len(questions) else []


def observed(attempt: LeetCodeFile, n: int, is_guarded: bool = False) -> Observation | None:
    """What it does for n in a process of its own. None if that goes wrong, or TimeoutError.

    In a guarded run, endless recursion is a RecursionError whatever limit the file has set.
    """
    if n > LEETCODE_MAX_N:  # the record would take hundreds of megabytes
        return None
    seconds = attempt.limits.seconds
    if n <= QUICK_N:  # a second, unless the user has asked for patience
        seconds = min(seconds, max(1, seconds / Limits().seconds))
    if (seen := inquiry(observe.main, attempt, seconds, n, is_guarded)) is Verdict.TLE:
        raise TimeoutError(n)
    return seen if isinstance(seen, Observation) else None


def endless_recursion(attempt: LeetCodeFile, n: int) -> Crash | None:
    """Behind a timeout or too much memory. It shows at once, so look for no more than a second."""
    hurried = LeetCodeFile(attempt.file, attempt.limits._replace(seconds=1))
    with suppress(TimeoutError):
        seen = observed(hurried, n, is_guarded=True)
        if seen and seen.crash and is_endless(seen.crash):
            return seen.crash
    return None


def rerun(attempt: LeetCodeFile, n: int, seconds: float) -> Rerun:
    """Where a plain run is after that many seconds."""
    allowed = attempt.limits.seconds + seconds + 3  # to load, to answer, and to look
    for _ in range(10):  # again after a suspension, through which its clock and any sleep go on
        began = time.monotonic()
        found = inquiry(still_running.main, attempt, allowed, n, seconds)
        if not Stopwatch.was_suspended_since(began):
            break
    return found if isinstance(found, Rerun) else Rerun()


def inquiry(
    main: Callable[..., None], attempt: LeetCodeFile, seconds: float, *more: object
) -> object:
    """What a child process hands back, or else its verdict."""
    output = attempt.file.scratch / "result"
    output.unlink(missing_ok=True)
    command = attempt.file.command(harness.inquire, str(output), main, *more)
    failure = Program(command, attempt.limits._replace(seconds=seconds)).ask("").failure
    return failure if failure or not output.exists() else pickle.loads(output.read_bytes())
