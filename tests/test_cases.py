"""Each pair in cases/ goes through main.py. judge_run.py prints these for `make test`."""

import sys

import pytest

from guess375 import KIT
from guess375.judge.attempts import Program
from guess375.judge.grade import Result
from guess375.judge.verdicts import Verdict
from tests.judge_run import settings

CASES, LIMITS = settings()  # an empty folder or an unpaired file fails the run here


# The case's own deadline gives TLE and ends its processes, so pytest's must come later.
# Its timer overflows not far above the cap.
@pytest.mark.timeout(min(LIMITS.seconds + 10, 10**8))
@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_case(case, record_property):
    result = Result(case, Program([sys.executable, str(KIT / "main.py")], LIMITS).ask(case.n))
    record_property("result", result)
    assert result.verdict is Verdict.AC, result
