"""The type check of `make test`: mypy on what LeetCode would run of solution.py.

It fails on types and on misspelt names, and on nothing else.
"""

import ast
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from guess375 import KIT
from guess375.judge.run.process import PLAIN_OUTPUT
from main import submitted
from tools.checked_copy import (
    declarations,
    with_int_infinities,
    with_replaced_classes_renamed,
    without_header,
)

# Nothing has to be annotated, but every body is checked.
MYPY = (
    "mypy --config-file= --check-untyped-defs --ignore-missing-imports --no-error-summary "
    "--disable-error-code=var-annotated --disable-error-code=empty-body --no-color-output"
)
CACHE = KIT / ".mypy_cache" / "test"
NOT_ABOUT_TYPES = (
    r"^\S+: note: ",  # such as the list of overloads
    r"\[no-redef\]$",
    "error: All conditional function variants",  # as in a stand-in under `except ImportError`
    "error: Unsupported class scoped import",
    'error: "self" parameter missing',  # as in a helper that is called as Solution.pay(1, n)
)
ADVICE = (
    "LeetCode checks no types. To pass here too, annotate the variable where it is made, as in",
    "`memo: List[Any] = ...`, or put `# type: ignore` on each line named, before any comment.",
)


def _mypy(source: bytes, declared: dict[str, str]) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:  # away from practice files such as bisect.py
        # Its full path is new each time. Otherwise the cache would trust a file's size and time.
        copy, main = Path(folder, "solution.py"), shutil.copy(KIT / "main.py", folder)
        ending = "".join(f"\n{line}  # type: ignore" for line in declared.values())  # not theirs
        copy.write_bytes(source + ending.encode())
        done = subprocess.run(
            [sys.executable, "-m", *MYPY.split(), f"--cache-dir={CACHE}", main, copy],
            capture_output=True,
            cwd=folder,
            env={**os.environ, **PLAIN_OUTPUT},
        )
    if not done.returncode:
        return []
    said = (done.stdout + done.stderr).decode(errors="replace").splitlines() or ["mypy crashed"]
    lines = [re.sub(r"^.*?solution\.py:", "solution.py:", line) for line in said]
    return _about_types(lines, declared)


def _about_types(lines: list[str], declared: dict[str, str]) -> list[str]:
    early = [f'"{name}" is used before definition' for name in declared]
    # mypy checks a call against the first of two defs, and Python makes it to the last.
    redefined = re.findall(r'Name "(\w+)" already defined', "\n".join(lines))
    stale = [rf'"{name}".*\[(call-arg|arg-type|func-returns-value)\]$' for name in redefined]
    noise = re.compile("|".join([*NOT_ABOUT_TYPES, *early, *stale]))
    return [line for line in lines if not noise.search(line)]


def complaints(whole_file: bytes) -> list[str]:
    """What mypy objects to. Empty if the check passes."""
    as_utf8 = submitted(whole_file).decode("utf-8-sig", "backslashreplace").encode()
    source, pasted = without_header(as_utf8)
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError):
        return _mypy(as_utf8, {})
    declared, with_ints = declarations(source, tree, pasted), with_int_infinities(source, tree)
    found = _mypy(with_replaced_classes_renamed(with_ints, tree), declared)
    if found and with_ints != source:  # it may be meant as the float that it is
        return _mypy(with_replaced_classes_renamed(source, tree), declared) and found
    return found
