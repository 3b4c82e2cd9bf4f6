"""What the Makefile tells `make test` through the environment."""

import os
import sys

from guess375 import KIT
from guess375.cli import seconds
from guess375.judge.cases import Case, load, named
from guess375.judge.verdicts import Limits

# The tools have an environment of their own, which lacks whatever the user has installed.
USERS_PYTHON = os.environ.get("USERS_PYTHON") or sys.executable


def settings() -> tuple[list[Case], Limits]:
    """The cases that CASE picks, and the limits with TIMEOUT."""
    cases, timeout = load(KIT / "cases"), os.environ.get("TIMEOUT")
    limits = Limits(seconds(timeout, "TIMEOUT")) if timeout else Limits()
    return named(cases, os.environ.get("CASE", ""), KIT / "cases"), limits
