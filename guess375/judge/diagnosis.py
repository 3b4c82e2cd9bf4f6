"""Work out why an answer is wrong: leaking state, or one of the known mistakes."""

import runpy
from pathlib import Path
from typing import NamedTuple

from guess375 import PACKAGE
from guess375.judge.attempts import Attempt, LeetCodeFile
from guess375.judge.grade import Result
from guess375.judge.verdicts import Unrunnable, Verdict
from guess375.strategy import LEETCODE_MAX_N

SMALL = range(1, 13)  # even plain recursion answers these at once


class Mistake(NamedTuple):
    explanation: str
    path: Path


class Diagnosis(NamedTuple):
    leaks: bool = False
    mistakes: tuple[Mistake, ...] = ()


def diagnose(attempt: Attempt, result: Result) -> Diagnosis:
    """Ask the attempt some more questions about a failed case."""
    if result.verdict not in (Verdict.WA, Verdict.RE):
        return Diagnosis()
    leaks = result.repeat
    try:
        if isinstance(attempt, LeetCodeFile) and not leaks:  # is it right in a fresh process?
            leaks = Result(result.case, attempt.ask(result.case.n)).verdict is Verdict.AC
            attempt.close()
        return Diagnosis(leaks, _matching_mistakes(attempt, result))
    except Unrunnable:
        return Diagnosis(leaks)
    finally:
        attempt.close()


def _matching_mistakes(attempt: Attempt, result: Result) -> tuple[Mistake, ...]:
    """The wrong submissions that answer as the attempt does, on the failed n too."""
    if result.outcome.failure or result.case.n > LEETCODE_MAX_N:  # nothing to compare
        return ()
    # The failed n comes last, so a mistake that leaks state shows it there.
    questions = [*SMALL, result.case.n]
    answers = []
    for n in questions:
        if (outcome := attempt.ask(n)).failure:
            return ()
        answers.append(outcome.answer)
    if answers[-1] == str(result.case.expected):  # right this time: nothing to explain
        return ()
    mistakes = []
    for path in sorted((PACKAGE / "submissions" / "wrong_answer").glob("*.py")):
        names = runpy.run_path(str(path))  # afresh, as one of them keeps state
        theirs = (str(names["Solution"]().getMoneyAmount(n)) for n in questions)
        if all(a == b for a, b in zip(answers, theirs, strict=True)):
            mistakes.append(Mistake(names["__doc__"].splitlines()[0], path))
    return tuple(mistakes)
