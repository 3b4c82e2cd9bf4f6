"""Tell whether a Python file is LeetCode-style or a stdin/stdout script, by loading it."""

import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from guess375.judge import harness
from guess375.judge.attempts import Attempt, LeetCodeFile, Program, our_program
from guess375.judge.markers import marked_lines
from guess375.judge.process import Child
from guess375.judge.verdicts import Limits
from main import InputError

MAX_SOURCE_BYTES = 1 << 20


def attempt_in(path: Path, limits: Limits) -> tuple[Attempt, str]:
    """The way to run the file, and its description.

    The class wins over a driver, unless importing the file reads stdin.
    """
    source = _read(path)
    try:
        inside = marked_lines(source)
    except ValueError as error:
        raise InputError(f"{path}: {error}") from None
    if inside is not None:
        part = f"the part between the markers on lines {inside.start - 1} and {inside.stop}"
        return LeetCodeFile(path, limits), f"as LeetCode does, and only {part}"
    script = Program([sys.executable, "--", str(path)], limits)
    is_script, exit_code = _probe(our_program(harness.probe, path), limits)
    if not is_script and exit_code:  # no usable class, but a driver may be behind its guard
        is_script, exit_code = _probe(script.command, limits)
    # A file that fails before it reads, and makes no claim to be a class, fails as a script.
    if is_script or (exit_code != 0 and not re.search(rb"(?i)solution|getMoneyAmount", source)):
        return script, "as a stdin/stdout script"
    return LeetCodeFile(path, limits), "as LeetCode does"


def _read(path: Path) -> bytes:
    if not path.is_file():
        raise InputError(f"{path}: no such file")
    if path.suffix.lower() != ".py":
        raise InputError(
            f'{path}: not a .py file; for other programs use --command "./a.out". '
            "For the main that LeetCode's C++ and Java lack, see docs/judge.md"
        )
    if path.stat().st_size > MAX_SOURCE_BYTES:
        raise InputError(f"{path}: larger than 1 MiB")
    return path.read_bytes()


def _probe(command: Sequence[str], limits: Limits) -> tuple[bool, int | None]:
    """Whether the command reads stdin, and its exit code, which is None if it broke a limit.

    It gets n = 1 in a pipe which, unlike a file's offset, also shows a read through /dev/stdin.
    """
    ours, theirs = os.pipe()
    os.write(theirs, b"1\n")
    os.close(theirs)
    with open(ours, "rb") as unread:
        child = Child(command, stdin=ours)
        try:
            # With room for the harness, so that tight limits do not change the file's kind.
            child.watch(Limits(limits.seconds + 2, limits.megabytes + 50), lambda: False)
            exit_code = child.exit_code
        finally:
            child.end()
        return not unread.read(), exit_code
