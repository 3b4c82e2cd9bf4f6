"""`make cases`: write each expected output from the kit's own answers, never from solution.py."""

import sys
from itertools import zip_longest
from pathlib import Path

from guess375 import KIT
from guess375.judge.cases import MAX_ANSWER, agreed, case_files, read_numbers
from guess375.sweep import MAX_SWEEP_N, answer
from main import InputError, printable, run


def _held(path: Path) -> list[str]:
    """The values in an output file, or its whole text if they cannot be read."""
    if not path.exists():
        return []
    try:
        return [str(number) for number in read_numbers(path, 0, MAX_ANSWER)]
    except InputError:
        return [f"'{path.read_text('utf-8', 'backslashreplace').strip()}'"]


def _rewrite(path: Path, values: list[int]) -> bool:
    """Print each change, and make it. A file that is right stays as it was saved."""
    held, answers = _held(path), [str(answer(n)) for n in values]
    for n, old, new in zip_longest(values, held, answers, fillvalue="nothing"):
        if old != new:
            print(printable(f"{path.relative_to(KIT)}: for n = {n}, {old} is now {new}"))
    if held != answers:
        path.write_bytes("".join(f"{new}\n" for new in answers).encode())
    return held != answers


def make_cases() -> int:
    wanted = {  # every input is read before anything is written
        path: agreed(inputs, 1, MAX_SWEEP_N)
        for stem, (inputs, outputs) in case_files(KIT / "cases").items()
        for path in outputs or [stem.with_name(f"{stem.name}.out")]
    }
    changed = sum(_rewrite(path, values) for path, values in wanted.items())
    print(f"Wrote {changed} of {len(wanted)} expected outputs. The others were right.")
    return 0


if __name__ == "__main__":
    sys.exit(run("make cases", make_cases))
