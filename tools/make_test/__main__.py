"""`make test`: each case under pytest, then mypy, then the judge's run on every n."""

import io
import os
import shlex
import sys
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from typing import TextIO

import pytest

from guess375.judge import report
from guess375.judge.cases import Case
from guess375.judge.grade import Result, Tally
from guess375.judge.notes import notes
from guess375.judge.run.attempts import Program
from guess375.judge.run.detect import attempt_in, how_if_marked, read
from guess375.judge.run.stopping import stoppable
from guess375.judge.syntax import silence_the_parser
from guess375.judge.verdicts import Limits, Verdict
from guess375.judge.why import wording
from guess375.judge.why.defined_twice import defined_twice
from main import InputError, printable, run
from tools.make_test import runner
from tools.make_test.runner import SOLUTION, UsersFile
from tools.make_test.settings import RESULT, settings
from tools.make_test.type_check import MEND, check

MAX_FAILURES = 3
PYTEST = (
    f"tools/make_test/test_cases.py::test_case --maxfail={MAX_FAILURES} --capture=no --color=no "
    "--noconftest --disable-plugin-autoload -p timeout "
    "--override-ini=pythonpath= --import-mode=importlib"  # which leave the import path alone
)


class CaseLines:
    """A pytest plugin that prints a line for each case as it ends."""

    def __init__(self, cases: Sequence[Case], limits: Limits, screen: TextIO) -> None:
        self.width = max(len(printable(case.name)) for case in cases)
        self.limits, self.screen = limits, screen
        self.tally = Tally(cases)
        self.errors_shown: set[str] = set()
        self.loading_shown = False  # whether what the file prints as it loads has been
        self.exit_message = ""

    def pytest_keyboard_interrupt(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        """pytest.exit comes here too."""
        if isinstance(excinfo.value, pytest.exit.Exception):
            self.exit_message = excinfo.value.msg

    def pytest_runtest_teardown(self, item: pytest.Item) -> None:
        if result := item.stash.get(RESULT, None):
            with redirect_stdout(self.screen):
                print(*self._lines(result), sep="\n", flush=True)
            self.tally.add(result)

    def _lines(self, result: Result) -> Iterator[str]:
        name = printable(result.case.name)
        outcome = result.outcome
        verdict = report.coloured(result.verdict, f"{result.verdict.name:<3}")
        yield f"{name:<{self.width}}  {verdict} {1000 * outcome.seconds:5.0f} ms"
        if result.verdict is Verdict.AC:
            if len(self.tally.cases) == 1:  # as LeetCode's Run button does
                yield from runner.all_prints(outcome)
            yield from runner.wrong_case(result.case)
            return
        if self.loading_shown:
            outcome = outcome._replace(prints_while_loading="")
        self.loading_shown |= bool(outcome.prints_while_loading)
        if outcome.detail in self.errors_shown:
            outcome = outcome._replace(detail="")
        self.errors_shown.add(outcome.detail)
        yield from runner.failure(result._replace(outcome=outcome), self.limits)


def run_cases(cases: Sequence[Case], limits: Limits) -> tuple[Tally, bool]:
    """The results, and whether pytest passed."""
    lines = CaseLines(cases, limits, sys.stdout)
    with redirect_stdout(io.StringIO()) as pytests_own:
        code = pytest.main(PYTEST.split(), plugins=[lines])
    if lines.exit_message:
        raise InputError(lines.exit_message)
    if "KeyboardInterrupt" in pytests_own.getvalue() and code == pytest.ExitCode.INTERRUPTED:
        raise KeyboardInterrupt
    tally = lines.tally
    if code and not tally.failures:  # pytest itself went wrong
        print(pytests_own.getvalue())
    elif tally.passed + len(tally.failures) < len(cases):
        print(f"Stopped after {MAX_FAILURES} failures.")
    return tally, not code


def where_it_fails(tally: Tally, type_errors: list[str]) -> str:
    return report.where_it_fails(tally) + (" The type check failed too." if type_errors else "")


def to_see_why() -> str:
    given = [name for name in ("CASE", "TIMEOUT", "PYTHON") if os.environ.get(name)]
    words = [f"{name}={shlex.quote(os.environ[name])}" for name in given]
    return printable(" ".join(["To see why: make judge", *words]))


def next_step(first: Result, tally: Tally, limits: Limits) -> str:
    """Point to the judge only after seeing that it rejects the file too."""
    attempt, _ = attempt_in(UsersFile(SOLUTION), limits)
    # A fault that the order of the cases hides may show in the judge's other two processes.
    may_be_hidden = not isinstance(attempt, Program) and first.verdict is not Verdict.TLE
    if not runner.is_accepted(attempt, Tally(tally.cases, tally.asks_every_n and may_be_hidden)):
        return to_see_why()
    if isinstance(attempt, Program):
        return "solution.py is a stdin/stdout script. LeetCode takes a class that reads no input."
    if first.verdict is Verdict.TLE:
        return "A case's time includes starting Python and loading the file. TIMEOUT allows more."
    return "Here each case runs alone in a new process, which must end with exit code 0."


@stoppable()
def make_test() -> int:
    silence_the_parser()
    tally, limits = settings()
    source = read(SOLUTION).source
    if how := how_if_marked(source):
        print(f"Running solution.py {how}", flush=True)
    for found in defined_twice(UsersFile(SOLUTION, source), limits):
        print(wording.twice(found), flush=True)
    alone, all_passed = run_cases(tally.cases, limits)
    type_errors = check(source)
    for line in type_errors:
        print(printable(line))
    types = "failed" if type_errors else "passed"
    print(f"{report.count(alone)} The type check {types}.", flush=True)
    if not all_passed:
        if own := [one for one in alone.failures if not one.blames_the_case]:
            print(where_it_fails(alone, type_errors), next_step(own[0], tally, limits))
        return 1
    if type_errors:
        print(MEND, flush=True)
    if lines := runner.judges_run(tally, limits):
        print(*lines, f"{where_it_fails(tally, type_errors)} {to_see_why()}", sep="\n")
        return 1
    for note in notes(source, tally):
        print(note)
    if type_errors:
        print(f"The answers are right {report.how_far(tally)}, but the type check failed.")
        return 1
    print(report.accepted(tally))
    return 0


if __name__ == "__main__":
    sys.exit(run("make test", make_test))
