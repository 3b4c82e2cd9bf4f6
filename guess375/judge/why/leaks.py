"""Tell whether an n fails only because of the calls that came before it."""

from collections.abc import Sequence

from guess375.judge.grade import Result
from guess375.judge.run.attempts import LeetCodeFile
from guess375.judge.verdicts import Verdict
from guess375.judge.why.copies import Copy
from guess375.judge.why.reruns import answers, behaviour, ends_quickly

ANOTHER_N = 12  # even plain recursion answers it at once


def leaks(
    attempt: LeetCodeFile, result: Result, earlier: Sequence[int], copies: Sequence[Copy] = ()
) -> bool:
    """`earlier` are the n that were asked before it. The copies show what its trials did."""
    if result.verdict is Verdict.TLE:
        return _hangs_after_another(attempt, result, earlier, copies)
    return result.verdict in (Verdict.WA, Verdict.RE) and _is_right_alone(attempt, result, copies)


def _is_right_alone(attempt: LeetCodeFile, result: Result, copies: Sequence[Copy]) -> bool:
    n = result.case.n
    right = [(n, str(result.case.expected))]
    if result.repeat or answers(attempt, [n]) == right:
        return True
    # The earlier call may be a trial. Then other calls must spoil the copy's answer too.
    return any(
        answers(copy.attempt, [other, n])[1:] not in ([], right)
        for copy in copies
        if answers(copy.attempt, [n]) == right
        for other in (ANOTHER_N, n + 1)
    )


def _hangs_after_another(
    attempt: LeetCodeFile, result: Result, earlier: Sequence[int], copies: Sequence[Copy]
) -> bool:
    """Whether the failed n ends quickly alone, and yet times out again after the same calls."""
    n = result.case.n
    without_trials = [copy.attempt for copy in copies if copy.trials]
    if not (result.repeat or earlier or without_trials):
        return False
    if not ends_quickly(without_trials[0] if without_trials else attempt, n):
        return False
    return result.repeat or behaviour(attempt, [*earlier, n])[len(earlier) :] == [("", Verdict.TLE)]
