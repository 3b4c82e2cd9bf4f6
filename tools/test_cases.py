"""The cases go through main.py. Bare `pytest` runs this file, and so does `make test`."""

import pytest

from guess375 import KIT
from guess375.judge.grade import Result
from guess375.judge.run.attempts import Program
from guess375.judge.verdicts import Verdict
from main import InputError, printable
from tools.settings import USERS_PYTHON, settings

try:
    CASES, LIMITS = settings()
except InputError as error:
    raise pytest.Collector.CollectError(printable(str(error))) from None

MAIN = [USERS_PYTHON, str(KIT / "main.py")]
# A leak shows as n rises or as it falls. main.py solves each n once, so keep some for the end.
SMALL = CASES[:-1][:12]
MIXED = [*(case for case in SMALL if case not in SMALL[::3]), CASES[-1], *SMALL[::3]]


def backstop(seconds):
    """Our own deadline gives TLE and ends the processes, so pytest's must come later."""
    return pytest.mark.timeout(min(seconds + 10, 10**8))  # its timer overflows above that


@backstop(LIMITS.seconds)
@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_case(case, record_property):
    result = Result(case, Program(MAIN, LIMITS).ask(case.n))
    record_property("result", result)
    assert result.verdict is Verdict.AC, result


@backstop(LIMITS.seconds * len(MIXED))
def test_several_n_in_one_process(request, record_property):
    if request.session.testsfailed or len(MIXED) < 2:
        pytest.skip("needs two or more cases, each right on its own")
    values = [str(case.n) for case in MIXED]
    limits = LIMITS._replace(seconds=LIMITS.seconds * len(MIXED))
    outcome = Program(MAIN, limits).ask(" ".join(values))
    answers = [*outcome.answer.split(), ""]
    for case, answer in zip(MIXED, answers, strict=False):  # stop at the first that is wrong
        if answer != str(case.expected):
            break
    if answer:  # whatever went wrong later was not this n's doing
        outcome = outcome._replace(failure=None, detail="")
    result = Result(case, outcome._replace(answer=answer), repeat=True)
    record_property("result", result)
    record_property("input", " ".join(values[: MIXED.index(case) + 1]))
    assert result.verdict is Verdict.AC, f"right on its own, but not after other n: {result}"
