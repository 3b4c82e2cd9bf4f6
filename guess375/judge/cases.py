"""Load a folder of cases: NAME.in beside NAME.out or NAME.ans."""

import os
import re
import shlex
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from guess375 import KIT
from guess375.strategy import LEETCODE_MAX_N
from guess375.sweep import MAX_SWEEP_N, answer
from main import MAX_N, WORD, InputError, printable, read_values

SUFFIXES = (".in", ".out", ".ans")
MAX_ANSWER = 30 * MAX_N  # binary search makes fewer than 30 wrong guesses
OUTPUT_WORD = re.compile(rf"(?:output:\s*)?{WORD.pattern}", re.IGNORECASE)  # also Output: 16


class Case(NamedTuple):
    n: int
    expected: int
    name: str

    @property
    def is_wrong(self) -> bool:
        """Whether the expected value differs from the kit's own answer, if it has one."""
        return self.n <= MAX_SWEEP_N and self.expected != answer(self.n)


def load(folder: Path) -> list[Case]:
    """The cases in and below the folder, smallest n first. InputError if any is broken."""
    cases: list[Case] = []
    for stem, (inputs, outputs) in case_files(folder).items():
        if not outputs:
            is_ours = folder.resolve() == KIT / "cases"
            advice = f"add {stem.name}.out beside it{', or run make cases' if is_ours else ''}"
            raise InputError(f"{inputs[0]}: no expected output, {advice}")
        values, answers = agreed(inputs), agreed(outputs)
        if len(values) != len(answers):
            raise InputError(
                f"{inputs[0]}: has {len(values)} value(s), but {outputs[0].name} has {len(answers)}"
            )
        name = stem.relative_to(folder).as_posix()
        cases += (Case(n, expected, name) for n, expected in zip(values, answers, strict=True))
    return sorted(cases)


def case_files(folder: Path) -> dict[Path, tuple[list[Path], list[Path]]]:
    """For each NAME in and below the folder, its input files and its output files, if any."""
    if not folder.is_dir():
        raise InputError(f"{folder}: no such folder")
    by_stem: dict[Path, tuple[list[Path], list[Path]]] = {}
    for path in _files(folder, set()):
        if (suffix := path.suffix.lower()) in SUFFIXES:
            inputs, outputs = by_stem.setdefault(path.with_suffix(""), ([], []))
            (inputs if suffix == ".in" else outputs).append(path)
    if not by_stem:
        raise InputError(f"{folder}: no cases here, expected pairs of NAME.in and NAME.out")
    for stem, (inputs, outputs) in by_stem.items():
        if not inputs:
            raise InputError(f"{outputs[0]}: no input, expected {stem.name}.in beside it")
    return by_stem


def named(cases: list[Case], text: str, folder: Path, attempt: str | None) -> list[Case]:
    """The cases whose names contain the text, or else those of the file that it names.

    `attempt` is the path of what is judged, for the advice if there are none. None for a command.
    """
    picked = [case for case in cases if text in case.name] or _of_the_file(cases, text, folder)
    if picked:
        return picked
    message = f"no case's name contains '{printable(text, 40)}'"
    if text.isdecimal() and 1 <= float(text) <= MAX_SWEEP_N:
        option = f"--n {float(text):.0f}"
        message += f". To ask that n, give the judge {option}"
        if attempt:
            file = "" if attempt == "solution.py" else f" FILE={shlex.quote(attempt)}"
            message += f': make judge{file} ARGS="{option}"'
    raise InputError(message)


def _of_the_file(cases: list[Case], text: str, folder: Path) -> list[Case]:
    """The path may start in the working directory or in the folder, and may lack its suffix."""
    stem, suffix = os.path.splitext(os.path.expanduser(text))
    if suffix.lower() not in SUFFIXES:
        stem += suffix
    meant = {os.path.realpath(stem), os.path.realpath(folder / stem)}
    return [case for case in cases if os.path.realpath(folder / case.name) in meant]


def left_out(cases: Iterable[Case]) -> list[Case]:
    """A case for each n in 1..200 that these lack, or have only with a wrong expected value."""
    covered = {case.n for case in cases if case.n <= LEETCODE_MAX_N and not case.is_wrong}
    return made_for(n for n in range(1, LEETCODE_MAX_N + 1) if n not in covered)


def made_for(values: Iterable[int]) -> list[Case]:
    """A case for each n, with the kit's own answer."""
    return [Case(n, answer(n), "") for n in values]


def _numbers(path: Path) -> list[int]:
    """The values of an input or an output file."""
    if not path.is_file():
        raise InputError(f"{path}: not a readable file")
    try:
        with path.open("rb") as stream:
            if path.suffix.lower() == ".in":
                return list(read_values(stream))
            return list(read_values(stream, 0, MAX_ANSWER, OUTPUT_WORD))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _files(folder: Path, seen: set[Path]) -> Iterator[Path]:
    seen.add(folder.resolve())  # links to folders are followed, and may form a loop
    for path in sorted(folder.iterdir()):
        if path.name.startswith("."):
            continue
        if not path.is_dir():
            yield path
        elif path.resolve() not in seen:
            yield from _files(path, seen)


def agreed(paths: list[Path]) -> list[int]:
    """The numbers in files that play one part, such as NAME.out and NAME.ans."""
    numbers = _numbers(paths[0])
    for other in paths[1:]:
        if _numbers(other) != numbers:
            raise InputError(f"{other}: disagrees with {paths[0].name}")
    return numbers
