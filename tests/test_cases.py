"""Each pair in cases/ goes through main.py, under the judge's limits."""

import sys

import pytest

from guess375 import KIT
from guess375.judge.attempts import Program
from guess375.judge.cases import load
from guess375.judge.grade import judge
from guess375.judge.verdicts import Limits, Verdict

CASES = load(KIT / "cases")  # an empty folder or an unpaired file fails the run here


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_case(case):
    (result,) = judge(Program([sys.executable, str(KIT / "main.py")], Limits()), [case])
    if result.verdict is not Verdict.AC:
        pytest.fail(
            f"{result.verdict.value}\n"
            f"input:    {case.n}\n"
            f"expected: {case.expected}\n"
            f"actual:   {result.outcome.answer[:200] or '(nothing)'}\n"
            f"{result.outcome.prints[-2000:]}",
            pytrace=False,
        )
