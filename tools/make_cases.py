"""`make cases`: write each expected output from the kit's own answers, never from solution.py."""

import re
import sys
from collections import Counter
from itertools import zip_longest
from pathlib import Path

from guess375 import KIT
from guess375.judge.cases import OUTPUT_WORD, agreed, case_files
from guess375.sweep import MAX_SWEEP_N, answer
from main import InputError, printable, read_lines, run


def _say(path: Path, text: str) -> None:
    print(printable(f"{path.relative_to(KIT)}: {text}"))


def _held(path: Path) -> list[str]:
    """The numbers in an output file, plainly spelt. InputError if it holds anything else."""
    if not path.exists():
        return []
    with path.open("rb") as stream:
        words = [word for _, line in read_lines(stream) for word in OUTPUT_WORD.findall(line)]
    for word in words:
        if not re.fullmatch(r"[-+]?\d{1,99}", word):
            raise InputError(f"'{printable(word, 20)}' is not a whole number")
    return [word if word.startswith("-") else str(int(word)) for word in words]  # -0 is not 0


def _is_linked(path: Path) -> bool:
    """Whether writing here would change a file that also goes by another name."""
    if path.is_symlink() or path.resolve() != path:
        return True
    return path.exists() and path.stat().st_nlink > 1


def _mend(path: Path, values: list[int]) -> str:
    """Print each change, and make it. A file that is right stays as it was saved."""
    if max(values) > MAX_SWEEP_N:
        deed = "left alone and unchecked" if path.exists() else "write this one yourself"
        _say(path, f"{deed}, as the kit's own answers end at n = {MAX_SWEEP_N}")
        return "unchecked" if path.exists() else "left"
    held = _held(path)
    answers = [str(answer(n)) for n in values]
    if held == answers:
        return "right"
    if _is_linked(path):
        raise InputError("it is reached through a link")
    path.write_bytes("".join(f"{new}\n" for new in answers).encode())
    for n, old, new in zip_longest(values, held, answers):
        if old is None:
            _say(path, f"wrote {new} for n = {n}")
        elif new is None:
            _say(path, f"removed {old}, which has no n")
        elif old != new:
            _say(path, f"for n = {n}, {old} is now {new}")
    return "written"


def make_cases() -> int:
    """The exit code is 2 if an output is left for the user to mend."""
    wanted = {  # every input is read before anything is written
        path: agreed(inputs)
        for stem, (inputs, outputs) in case_files(KIT / "cases").items()
        for path in outputs or [stem.with_name(f"{stem.name}.out")]
    }
    count: Counter[str] = Counter()
    for path, values in wanted.items():
        try:
            count[_mend(path, values)] += 1
        except InputError as error:
            answers = printable(" ".join(str(answer(n)) for n in values), 60)
            _say(path, f"left alone, as {error}. It should hold: {answers}")
            count["left"] += 1
    print("Expected outputs: {written} written, {right} right, {left} left.".format_map(count))
    return 2 if count["left"] else 0


if __name__ == "__main__":
    sys.exit(run("make cases", make_cases))
