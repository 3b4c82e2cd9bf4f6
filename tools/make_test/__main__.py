"""`make test`: run test_cases.py under pytest, then mypy, and print them as a judge would."""

import io
import os
import shlex
import signal
import sys
import warnings
from collections.abc import Iterator
from contextlib import redirect_stdout
from typing import TextIO

import pytest

from guess375.judge import report
from guess375.judge.cases import Case
from guess375.judge.grade import Result, Tally
from guess375.judge.notes import notes
from guess375.judge.run.attempts import Program
from guess375.judge.run.detect import attempt_in, how_if_marked, read
from guess375.judge.run.process import on_termination
from guess375.judge.verdicts import Limits, Verdict
from guess375.judge.why import wording
from guess375.judge.why.defined_twice import defined_twice
from main import printable, run
from tools.make_test.runner import SOLUTION, UsersFile, all_prints, failure, is_accepted, wrong_case
from tools.make_test.settings import settings
from tools.make_test.type_check import MEND, check

MAX_FAILURES = 3
PYTEST = (
    f"tools/make_test/test_cases.py --maxfail={MAX_FAILURES} --capture=no --color=no --noconftest "
    "--disable-plugin-autoload -p timeout "
    "--override-ini=pythonpath= --import-mode=importlib"  # which leave the import path alone
)
SEVERAL = "several n in one process"


class CaseLines:
    """A pytest plugin that prints a line for each case as it ends."""

    def __init__(self, cases: list[Case], limits: Limits, screen: TextIO) -> None:
        names = [printable(case.name) for case in cases]
        self.width = max(map(len, names + [SEVERAL] * (len(cases) > 1)))
        self.limits, self.screen = limits, screen
        self.tally = Tally(len(cases))
        self.errors_shown: set[str] = set()
        self.loading_shown = False  # whether what the file prints as it loads has been

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        recorded = dict(report.user_properties)
        if report.when == "call" and isinstance(result := recorded.get("result"), Result):
            with redirect_stdout(self.screen):
                print(*self._lines(result, recorded["input"]), sep="\n", flush=True)
            if not (result.repeat and result.verdict is Verdict.AC):  # which is counted already
                self.tally.add(result)

    def _lines(self, result: Result, given: object) -> Iterator[str]:
        name, outcome = SEVERAL if result.repeat else printable(result.case.name), result.outcome
        verdict = report.coloured(result.verdict, f"{result.verdict.name:<3}")
        yield f"{name:<{self.width}}  {verdict} {1000 * outcome.seconds:5.0f} ms"
        if result.verdict is Verdict.AC:
            if self.tally.cases == 1:  # as LeetCode's Run button does
                yield from all_prints(outcome)
            if not result.repeat:
                yield from wrong_case(result.case)
            return
        if self.loading_shown:
            outcome = outcome._replace(prints_while_loading="")
        self.loading_shown |= bool(outcome.prints_while_loading)
        if outcome.detail in self.errors_shown:
            outcome = outcome._replace(detail="")
        self.errors_shown.add(outcome.detail)
        yield from failure(result._replace(outcome=outcome), given, self.limits)


def run_cases(cases: list[Case], limits: Limits) -> tuple[Tally, bool]:
    """The results, and whether pytest passed."""
    lines = CaseLines(cases, limits, sys.stdout)
    with redirect_stdout(io.StringIO()) as pytests_own:
        code = pytest.main(PYTEST.split(), plugins=[lines])
    if "KeyboardInterrupt" in pytests_own.getvalue() and code == pytest.ExitCode.INTERRUPTED:
        raise KeyboardInterrupt
    tally = lines.tally
    if code and not tally.failures:  # pytest itself went wrong
        print(pytests_own.getvalue())
    elif tally.passed + len(tally.failures) < len(cases):
        print(f"Stopped after {MAX_FAILURES} failures.")
    return tally, not code


def next_step(first: Result, cases: list[Case], limits: Limits) -> str:
    """Point to the judge only after seeing that it rejects the file too."""
    attempt, _ = attempt_in(UsersFile(SOLUTION), limits)
    if not is_accepted(attempt, cases):
        given = [name for name in ("CASE", "TIMEOUT", "PYTHON") if os.environ.get(name)]
        words = [f"{name}={shlex.quote(os.environ[name])}" for name in given]
        return printable(" ".join(["To see why: make judge", *words]))
    if isinstance(attempt, Program):
        return "solution.py is a stdin/stdout script. LeetCode takes a class that reads no input."
    if first.verdict is Verdict.TLE:
        return "A case's time includes starting Python and loading the file. TIMEOUT allows more."
    return "Here each case runs alone in a new process, which must end with exit code 0."


def make_test() -> int:
    cases, limits = settings()
    on_termination(signal.default_int_handler)  # the one exception that pytest stops for
    warnings.filterwarnings("ignore", category=SyntaxWarning)  # from parsing the solution
    source = read(SOLUTION).source
    if how := how_if_marked(source):
        print(f"Running solution.py {how}", flush=True)
    tally, all_passed = run_cases(cases, limits)
    type_errors = check(source)
    for line in type_errors:
        print(printable(line))
    for found in defined_twice(UsersFile(SOLUTION, source), limits):
        print(wording.twice(found))
    count = f"Passed {tally.passed} of {len(cases)} cases."
    print(f"{count} The type check {'failed' if type_errors else 'passed'}.", flush=True)
    if all_passed:
        if type_errors:
            print(MEND)
        for note in notes(source, tally.printed):
            print(note)
    elif own := [one for one in tally.failures if not (one.repeat or one.blames_the_case)]:
        print(next_step(own[0], cases, limits))
    return int(bool(type_errors) or not all_passed)


if __name__ == "__main__":
    sys.exit(run("make test", make_test))
