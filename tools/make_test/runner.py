"""Ask solution.py through main.py, then as the judge does, and put a failure into words."""

from collections.abc import Iterator
from contextlib import closing
from functools import cache

from guess375 import KIT
from guess375.judge import report
from guess375.judge.cases import Case
from guess375.judge.grade import Result, Tally
from guess375.judge.notes import MUCH_PRINTING
from guess375.judge.progress import follow
from guess375.judge.run.attempts import Attempt, File, LeetCodeFile, Program
from guess375.judge.verdicts import Limits, Outcome, Unrunnable, Verdict
from guess375.judge.why.error_hints import hint
from guess375.judge.why.leaks import leaks
from guess375.sweep import answer
from main import printable, read_source
from tools.make_test.settings import USERS_PYTHON

MAIN = [USERS_PYTHON, str(KIT / "main.py")]
SOLUTION = KIT / "solution.py"
SEEN_FROM_INSIDE = (Verdict.WA, Verdict.RE)


class UsersFile(File):
    python = USERS_PYTHON  # with the user's own packages, as main.py runs here


def ask(case: Case, limits: Limits, shows_prints: bool) -> Result:
    """Put the case to a main.py of its own."""
    outcome = Program(MAIN, limits).ask(case.n)
    if outcome.failure is Verdict.TLE and _through_the_harness(None, limits).failure is Verdict.TLE:
        outcome = outcome._replace(detail="The file was still loading, before any n was asked.")
    result = Result(case, outcome)
    if result.verdict not in SEEN_FROM_INSIDE:
        is_shown = outcome.prints and (result.verdict is not Verdict.AC or shows_prints)
        return result._replace(outcome=_with_prints_apart(outcome, limits)) if is_shown else result
    # main.py only exits with 1, for a crash as for a result of None. The judge's harness tells
    # them apart. It words the failure, and can never turn it into a pass.
    inside = _through_the_harness(case.n, limits)
    again = result._replace(outcome=inside._replace(seconds=outcome.seconds))
    return again if again.verdict in SEEN_FROM_INSIDE else result


def _with_prints_apart(outcome: Outcome, limits: Limits) -> Outcome:
    """main.py mixes in what the file prints as it loads. A load alone shows how much that is."""
    loading = _through_the_harness(None, limits)
    before, prints = loading.prints_while_loading, outcome.prints
    if loading.failure:
        before, prints = prints, ""
    elif len(prints) <= MUCH_PRINTING:  # of a flood, the start may be lost
        *lines, unfinished = before.split("\n")  # whose text may vary, as a timing does
        end = sum(len(line) + 1 for line in prints.split("\n")[: len(lines)]) + len(unfinished)
        before, prints = prints[:end], prints[end:]
    return outcome._replace(prints=prints, prints_while_loading=before)


@cache  # so that a load alone is paid for once
def _through_the_harness(n: int | None, limits: Limits) -> Outcome:
    """With None, the file is only loaded."""
    try:
        with closing(LeetCodeFile(UsersFile(SOLUTION), limits)) as attempt:
            attempt.load()
            outcome = attempt.ask(n) if n else Outcome()
    except Unrunnable as error:
        return error.outcome._replace(prints="", prints_while_loading=error.outcome.prints)
    return outcome._replace(prints_while_loading=attempt.prints_while_loading)


def judges_run(tally: Tally, limits: Limits) -> list[str]:
    """The judge's own run, which fills in the tally. The result is the report on a failure."""
    attempt = LeetCodeFile(UsersFile(SOLUTION), limits)
    if is_accepted(attempt, tally):
        return []
    (result,) = tally.failures
    lines = [report.headline(result.verdict, f"on {report.where(result)}, in the judge's run")]
    lines += failure(result, limits)
    if leaks(attempt, result):
        lines += (f"  {line}" for line in report.leak(result.verdict))
    return lines


def is_accepted(attempt: Attempt, tally: Tally) -> bool:
    """The judge's verdict alone. Its diagnosis can take many times as long."""
    try:
        follow(attempt, tally)
    except Unrunnable as error:
        tally.add(Result(tally.cases[0], error.outcome))
    return not tally.failures


def failure(result: Result, limits: Limits) -> Iterator[str]:
    """The lines below a failed case's verdict."""
    yield f"  input     {result.case.n}"
    yield from report.comparison(result)
    yield from (f"  {line}" for line in report.how_it_failed(result.outcome, limits))
    yield from all_prints(result.outcome)
    if cause := hint(SOLUTION, read_source(SOLUTION), result.outcome):
        yield f"  {printable(cause)}"
    yield from wrong_case(result.case)


def wrong_case(case: Case) -> Iterator[str]:
    if case.is_wrong:
        yield f"  The case file is wrong: the kit's solver gives {answer(case.n)}. Run make cases."


def all_prints(outcome: Outcome) -> Iterator[str]:
    """Of a flood, such as an endless loop makes, only the last lines."""
    labelled = {report.WHILE_LOADING: outcome.prints_while_loading, report.PRINTED: outcome.prints}
    for label, prints in labelled.items():
        last_lines = report.SHOWN_LINES if len(prints) > MUCH_PRINTING else None
        yield from (f"  {line}" for line in report.printed(prints, last_lines, label))
