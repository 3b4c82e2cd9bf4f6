"""Ask solution.py through main.py, and tell a failure as the judge would."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing

from guess375 import KIT
from guess375.judge import report
from guess375.judge.cases import Case
from guess375.judge.grade import Result, judge
from guess375.judge.notes import MUCH_PRINTING
from guess375.judge.run.attempts import Attempt, File, LeetCodeFile, Program
from guess375.judge.verdicts import Limits, Outcome, Unrunnable, Verdict
from guess375.judge.why.error_hints import hint
from main import printable
from tools.make_test.settings import USERS_PYTHON

MAIN = [USERS_PYTHON, str(KIT / "main.py")]
SOLUTION = KIT / "solution.py"
SEEN_FROM_INSIDE = (Verdict.WA, Verdict.RE)


class UsersFile(File):
    """Runs with the user's own packages, as main.py does here."""

    def command(self, main: Callable[..., None], *arguments: object) -> list[str]:
        return [USERS_PYTHON, *super().command(main, *arguments)[1:]]


def ask(cases: Sequence[Case], limits: Limits) -> Result:
    """Put the cases to one main.py. The result is the first failure, or else the last case's."""
    outcome = Program(MAIN, limits).ask(" ".join(str(case.n) for case in cases))
    answers = outcome.answer.split()
    at = 0
    while at < len(cases) - 1 and answers[at : at + 1] == [str(cases[at].expected)]:
        at += 1
    if at < len(cases) - 1 and at < len(answers):  # what went wrong later was not this n's doing
        outcome = Outcome(answers[at], prints=outcome.prints, seconds=outcome.seconds)
    else:
        outcome = outcome._replace(answer=" ".join(answers[at:]))
    result = Result(cases[at], outcome, repeat=len(cases) > 1)
    if result.verdict not in SEEN_FROM_INSIDE:
        return result
    # main.py only exits with 1, for a crash as for a result of None. The judge's harness tells
    # them apart. It words the failure, and can never turn it into a pass.
    inside = _through_the_harness(cases[: at + 1], limits)._replace(seconds=outcome.seconds)
    again = result._replace(outcome=inside)
    return again if again.verdict in SEEN_FROM_INSIDE else result


def _through_the_harness(cases: Sequence[Case], limits: Limits) -> Outcome:
    """The outcome of the last case after the others, with all that the process printed."""
    try:
        with closing(LeetCodeFile(UsersFile(SOLUTION), limits)) as attempt:
            outcomes = [attempt.ask(case.n) for case in cases]
    except Unrunnable as error:
        return error.outcome
    prints = attempt.prints_while_loading + "".join(outcome.prints for outcome in outcomes)
    return outcomes[-1]._replace(prints=prints)


def is_accepted(attempt: Attempt, cases: Sequence[Case]) -> bool:
    """The judge's verdict alone. Its diagnosis can take many times as long."""
    try:
        return all(result.verdict is Verdict.AC for result in list(judge(attempt, cases)))
    except Unrunnable:
        return False


def failure(result: Result, given: object, limits: Limits) -> Iterator[str]:
    """The lines below a failed case's verdict."""
    yield f"  input     {given}"
    yield from report.comparison(result)
    if result.repeat:  # the cases shared their time
        limits = Limits(round(result.outcome.seconds, 1))
    yield from (f"  {line}" for line in report.how_it_failed(result.outcome, limits))
    yield from all_prints(result.outcome)
    if cause := hint(SOLUTION.read_bytes(), result.outcome):
        yield f"  {printable(cause)}"
    if result.repeat and result.verdict in SEEN_FROM_INSIDE:
        yield from (f"  {line}" for line in report.LEAK)


def all_prints(outcome: Outcome) -> Iterator[str]:
    """Of a flood, such as an endless loop makes, only the last lines."""
    is_a_flood = len(outcome.prints) > MUCH_PRINTING
    lines = report.printed(outcome, report.SHOWN_LINES if is_a_flood else None)
    return (f"  {line}" for line in lines)
