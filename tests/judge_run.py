"""`make test`: run test_cases.py under pytest, then mypy, and print them as a judge would."""

import io
import os
import re
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from typing import TextIO

import pytest

from guess375 import KIT
from guess375.cli import seconds
from guess375.judge import report
from guess375.judge.cases import Case, load
from guess375.judge.grade import Result
from guess375.judge.header import import_line
from guess375.judge.process import on_termination
from guess375.judge.verdicts import Limits, Verdict
from main import InputError, printable, run

MAX_FAILURES = 3
PYTEST = f"tests/test_cases.py --maxfail={MAX_FAILURES} --capture=no --noconftest -p pytest_timeout"
MAIN_FRAME = re.compile(r'  File ".*[/\\]main\.py", line .*\n(    .*\n)*')  # in a traceback
# Nothing has to be annotated, but every body is checked.
MYPY = (
    "mypy solution.py main.py --check-untyped-defs --disable-error-code=var-annotated "
    "--ignore-missing-imports --no-error-summary --cache-dir=.mypy_cache/test"
)


def settings() -> tuple[list[Case], Limits]:
    """The cases that CASE picks, and the limits with TIMEOUT."""
    text, timeout = os.environ.get("CASE", ""), os.environ.get("TIMEOUT")
    cases = [case for case in load(KIT / "cases") if text in case.name]
    if not cases:
        raise InputError(f"CASE: no name in cases/ contains '{printable(text, 40)}'")
    return cases, Limits() if timeout is None else Limits(seconds(timeout, "TIMEOUT"))


class CaseLines:
    """A pytest plugin that prints a line for each case as it ends."""

    def __init__(self, cases: list[Case], limits: Limits, screen: TextIO) -> None:
        self.width = max(len(printable(case.name)) for case in cases)
        self.limits, self.screen = limits, screen
        self.results: list[Result] = []

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        result = dict(report.user_properties).get("result")
        if report.when == "call" and isinstance(result, Result):
            with redirect_stdout(self.screen):
                print(*self._lines(result), sep="\n", flush=True)
            self.results.append(result)

    def _lines(self, result: Result) -> Iterator[str]:
        name, outcome = printable(result.case.name), result.outcome
        verdict = report.coloured(result.verdict, f"{result.verdict.name:<3}")
        yield f"{name:<{self.width}}  {verdict} {1000 * outcome.seconds:5.0f} ms"
        if result.verdict is not Verdict.AC:
            yield f"  input     {result.case.n}"
            yield from report.comparison(result)
            seen = any(outcome.prints == earlier.outcome.prints for earlier in self.failures())
            outcome = outcome._replace(prints="" if seen else MAIN_FRAME.sub("", outcome.prints))
            yield from (f"  {line}" for line in report.what_happened(outcome, self.limits))

    def failures(self) -> list[Result]:
        return [result for result in self.results if result.verdict is not Verdict.AC]


def run_cases(cases: list[Case], limits: Limits) -> CaseLines:
    lines = CaseLines(cases, limits, sys.stdout)
    with redirect_stdout(io.StringIO()) as pytests_own:
        code = pytest.main([*PYTEST.split(), "--disable-plugin-autoload"], plugins=[lines])
    if "KeyboardInterrupt" in pytests_own.getvalue() and code == pytest.ExitCode.INTERRUPTED:
        raise KeyboardInterrupt
    if code and not lines.failures():  # pytest itself went wrong
        print(pytests_own.getvalue())
    elif len(lines.results) < len(cases):
        print(f"Stopped after {MAX_FAILURES} failures.")
    return lines


def hints(complaints: str) -> Iterator[str]:
    """What to do about the two usual complaints against code that LeetCode accepts."""
    names = re.findall(r"""[Nn]ame ['"](\w+)['"] is not defined""", complaints)
    if imports := sorted({line for name in names if (line := import_line(name))}):
        yield "LeetCode imports some names for you. Here, add this at the top of solution.py:"
        yield from (f"  {line}" for line in imports)
    if '"float"' in complaints and re.search(rb"\binf\b", (KIT / "solution.py").read_bytes()):
        yield "To mypy, inf is a float. Where an int belongs, use a large one such as 10**9."


def judge_run() -> int:
    cases, limits = settings()
    on_termination(signal.default_int_handler)  # the one exception that pytest stops for
    lines = run_cases(cases, limits)
    passed = len(lines.results) - len(lines.failures())
    types = subprocess.run(
        [sys.executable, "-m", *MYPY.split()], capture_output=True, text=True, errors="replace"
    )
    for line in (types.stdout + types.stderr).splitlines():
        print(printable(line))
    for hint in hints(types.stdout + "".join(result.outcome.prints for result in lines.failures())):
        print(hint)
    count = f"Passed {passed} of {len(cases)} cases."
    print(f"{count} The type check {'failed' if types.returncode else 'passed'}.")
    if passed < len(cases):
        print("The cases failed. To see why: make judge")
    return int(passed < len(cases) or types.returncode != 0)


if __name__ == "__main__":
    sys.exit(run("make test", judge_run))
