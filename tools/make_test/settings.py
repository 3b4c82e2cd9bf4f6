"""What the Makefile tells `make test` through the environment."""

import os
import sys

import pytest

from guess375 import KIT
from guess375.cli import seconds
from guess375.judge.cases import load, named
from guess375.judge.grade import Result, Tally
from guess375.judge.verdicts import Limits

# The tools have an environment of their own, which lacks whatever the user has installed.
USERS_PYTHON = os.environ.get("USERS_PYTHON") or sys.executable
RESULT = pytest.StashKey[Result]()  # where each case's test leaves it for `make test` to print


def settings() -> tuple[Tally, Limits]:
    """The judge's questions, as an empty tally, and its limits. CASE leaves out the extra n."""
    picks = os.environ.get("CASE", "")
    timeout = os.environ.get("TIMEOUT")
    cases = named(load(KIT / "cases"), picks, KIT / "cases", "solution.py")
    limits = Limits(seconds(timeout, "TIMEOUT")) if timeout else Limits()
    return Tally(cases, asks_every_n=not picks), limits
