"""The copies of an attempt that the judge may look into, in place of the file itself.

The verdict always comes from the file as written. A copy only serves to explain it.
"""

import ast
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from guess375.judge.run.attempts import LeetCodeFile
from guess375.judge.syntax import edited, is_print, names_bound, replacement, statements
from guess375.judge.why import trials
from guess375.judge.why.reruns import behaviour, inquiry
from guess375.judge.why.trials import Loaded, Route, Trial
from main import METHOD, submitted

MOST_LOADS = 50  # of one copy. Each finds the next assert that fails in a statement.


class Copy(NamedTuple):
    attempt: LeetCodeFile
    trials: list[Trial]
    is_whole: bool  # all other top-level code ran to its end
    excused: frozenset[Route]

    def misled(self) -> LeetCodeFile:
        """The same, but its trials get wrong answers."""
        kind = partial(trials.Misled, excused=self.excused)
        return LeetCodeFile(self.attempt.file.run_as(kind), self.attempt.limits)


def copies(attempt: LeetCodeFile) -> Iterator[Copy]:
    """Those that load and differ from the file: without its trials, then without prints too."""
    source = attempt.file.source
    prints = _closing_prints(source)
    for left_out in ([], prints) if prints else ([],):
        lean = edited(source, [replacement(one, "") for one in left_out])
        copy = _without_trials(attempt, lean)
        if copy and left_out:
            yield copy._replace(is_whole=False)
        elif copy and copy.trials:
            yield copy


def _without_trials(attempt: LeetCodeFile, source: str) -> Copy | None:
    """Only a run shows which errors the file catches, so load it until no assert stops it."""
    excused = frozenset[Route]()
    for _ in range(MOST_LOADS):
        kind = partial(trials.WithoutTrials, excused=excused)
        copy = LeetCodeFile(attempt.file.run_as(kind, source), attempt.limits)
        loaded = inquiry(trials.main, copy, attempt.limits.seconds + 1)
        if not isinstance(loaded, Loaded):
            return None
        found = Copy(copy, loaded.trials, loaded.ran_whole, excused)
        if not loaded.uncaught:
            break
        excused |= loaded.uncaught
    return found


def _closing_prints(source: str) -> list[ast.stmt]:
    """The bare ones below the last class that could be tried. They may try out a helper."""
    prints: list[ast.stmt] = []
    for statement in reversed(statements(submitted(source))):
        if isinstance(statement, ast.ClassDef):
            members = {name for member in statement.body for name in names_bound(member)}
            if statement.name == "Solution" or METHOD in members:
                return prints
        elif is_print(statement):
            prints.insert(0, statement)
    return []


def to_look_inside(
    attempt: LeetCodeFile, its_copies: Sequence[Copy], questions: Sequence[int]
) -> LeetCodeFile:
    """The leanest copy that answers as the file does, or else the file.

    A trial would be observed along with the call that failed, and fill its caches first.
    A copy that is not whole may have lost some set-up, so its answers must show that it has not.
    """
    as_the_file = behaviour(attempt, questions) if its_copies else []
    # 0, -1, inf or 10**9 may come from a table that nothing filled, and so hide a lost set-up.
    is_telling = any(answer.isdecimal() and 0 < int(answer) < 999 for answer, _ in as_the_file)
    for copy in reversed(its_copies):
        if (is_telling or copy.is_whole) and behaviour(copy.attempt, questions) == as_the_file:
            return copy.attempt
    return attempt
