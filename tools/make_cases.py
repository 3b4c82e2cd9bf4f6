"""`make cases`: write each expected output from the kit's own answers, never from solution.py."""

import sys
from itertools import zip_longest
from pathlib import Path

from guess375 import KIT
from guess375.judge.cases import MAX_ANSWER, agreed, case_files, read_numbers
from guess375.sweep import MAX_SWEEP_N, answer
from main import MAX_N, InputError, printable, run


def _held(path: Path) -> list[str]:
    """The values in an output file, or its whole text if they cannot be read."""
    if not path.exists():
        return []
    try:
        return [str(number) for number in read_numbers(path, 0, MAX_ANSWER)]
    except InputError:
        text = path.read_text("utf-8", "backslashreplace").strip()
        return [f"'{text}'"] if text else []


def _say(path: Path, text: str) -> None:
    print(printable(f"{path.relative_to(KIT)}: {text}"))


def _rewrite(path: Path, values: list[int]) -> bool:
    """Print each change, and make it. A file that is right stays as it was saved."""
    held, answers = _held(path), [str(answer(n)) for n in values]
    for n, old, new in zip_longest(values, held, answers):
        if old is None:
            _say(path, f"wrote {new} for n = {n}")
        elif new is None:
            _say(path, f"removed {old}, which has no n")
        elif old != new:
            _say(path, f"for n = {n}, {old} is now {new}")
    if held != answers:
        path.write_bytes("".join(f"{new}\n" for new in answers).encode())
    return held != answers


def make_cases() -> int:
    """The exit code is 2 if a case is left with no expected output."""
    wanted = {  # every input is read before anything is written
        path: agreed(inputs, 1, MAX_N)
        for stem, (inputs, outputs) in case_files(KIT / "cases").items()
        for path in outputs or [stem.with_name(f"{stem.name}.out")]
    }
    beyond = [path for path, values in wanted.items() if max(values) > MAX_SWEEP_N]
    for path in beyond:
        deed = "left alone and unchecked" if path.exists() else "write this one yourself"
        _say(path, f"{deed}, as the kit's own answers end at n = {MAX_SWEEP_N}")
        del wanted[path]
    changed = sum(_rewrite(path, values) for path, values in wanted.items())
    right = len(wanted) - changed
    print(f"Wrote {changed} expected output{'s' * (changed != 1)}, and found {right} right.")
    return 0 if all(path.exists() for path in beyond) else 2


if __name__ == "__main__":
    sys.exit(run("make cases", make_cases))
