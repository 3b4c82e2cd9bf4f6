"""Tell whether an n fails only because of the calls that came before it."""

import time
from collections.abc import Sequence
from contextlib import closing, suppress

from guess375.judge.grade import Result
from guess375.judge.run.attempts import LeetCodeFile
from guess375.judge.run.stopwatch import Stopwatch
from guess375.judge.verdicts import Unrunnable, Verdict
from guess375.judge.why.copies import Copy
from guess375.judge.why.reruns import answers, behaviour

ANOTHER_N = 12  # even plain recursion answers it at once
# An attempt that fails at random passes for a leak in at most one look of four. So look again,
# unless that gets slow: a random failure that took so long to come is too rare to come again.
LOOKS = 6
ENOUGH_SECONDS = 3


def leaks(attempt: LeetCodeFile, result: Result, copies: Sequence[Copy] = ()) -> bool:
    """Whether the n does well alone, and fails as it did when its process is replayed.

    The copies show what its trials did.
    """
    has_earlier_calls = result.earlier or any(copy.trials for copy in copies)
    if not has_earlier_calls or result.verdict not in (Verdict.WA, Verdict.RE, Verdict.TLE):
        return False
    is_well_alone = _ends_alone if result.verdict is Verdict.TLE else _is_right_alone
    deadline = time.monotonic() + ENOUGH_SECONDS
    for _ in range(LOOKS):
        if not (is_well_alone(attempt, result, copies) and _fails_again(attempt, result)):
            return False
        if time.monotonic() > deadline:
            break
    return True


def _fails_again(attempt: LeetCodeFile, result: Result) -> bool:
    replayed = behaviour(attempt, [*result.earlier, result.case.n])
    return replayed[len(result.earlier) :] == [(result.outcome.answer, result.outcome.failure)]


def _is_right_alone(attempt: LeetCodeFile, result: Result, copies: Sequence[Copy]) -> bool:
    n = result.case.n
    right = [(n, str(result.case.expected))]
    if answers(attempt, [n]) == right:
        return True
    # The earlier call may be a trial. Then other calls must spoil the copy's answer too.
    return any(
        answers(copy.attempt, [other, n])[1:] not in ([], right)
        for copy in copies
        if answers(copy.attempt, [n]) == right
        for other in (ANOTHER_N, n + 1)
    )


def _ends_alone(attempt: LeetCodeFile, result: Result, copies: Sequence[Copy]) -> bool:
    """In a quarter of its time, and with no suspension, which could have served as a sleep."""
    without_trials = next((copy.attempt for copy in copies if copy.trials), attempt)
    quarter = attempt.limits._replace(seconds=attempt.limits.seconds / 4)
    began = time.monotonic()
    with suppress(Unrunnable), closing(without_trials):
        outcome = without_trials.ask(result.case.n, quarter)
        return not outcome.failure and not Stopwatch.was_suspended_since(began)
    return False
