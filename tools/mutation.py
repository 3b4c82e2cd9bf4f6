"""Measure the reports on wrong answers: python3 -m tools.mutation. Exits 1 if they got worse.

A mutant is a right solution with one token changed, or two. The judge explains its first wrong
answer, and every sentence is checked against what the mutant really does.
"""

import io
import random
import sys
import tempfile
import tokenize
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from guess375.judge.cases import Case
from guess375.judge.grade import judge
from guess375.judge.run.attempts import File, LeetCodeFile
from guess375.judge.verdicts import Limits
from guess375.judge.why import wording
from guess375.judge.why.diagnosis import diagnose
from tools.fact_check import FactCheck, cost
from tools.styles import STYLES, Style
from tools.truth import Truth

LARGEST_N = 10
ALIKE = ["+ - *", "min max", "< <= > >= == !=", "i j k n size best", "inf 0"]
# By the number of faults. The bounds lie a little outside the figures in docs/diagnosis.md.
SAMPLES = {1: None, 2: 600}  # None is all
LEAST_WITH_A_READING = {1: 0.70, 2: 0.41}
MOST_FALSE = {1: 0.003, 2: 0.01}


def mutants(style: Style) -> Iterator[Style]:
    lines = style.source.splitlines(keepends=True)
    for token in tokenize.generate_tokens(io.StringIO(style.source).readline):
        word, (row, start), (_, end) = token.string, token.start, token.end
        if word.isdecimal():
            others = [str(int(word) + step) for step in (-1, 1)]
        else:
            others = next((group.split() for group in ALIKE if word in group.split()), [])
        for other in others:
            if other != word:
                line = lines[row - 1][:start] + other + lines[row - 1][end:]
                yield style._replace(source="".join([*lines[: row - 1], line, *lines[row:]]))


def first_wrong(style: Style) -> Truth | None:
    """The run for the least n with a wrong answer. None if it is right, or crashes first."""
    for n in range(1, LARGEST_N + 1):
        try:
            truth = Truth(style, n)
        except Exception:
            return None
        if truth.answer != cost(1, n):
            return truth
    return None


def wrong_mutants(styles: Iterable[Style], faults: int) -> Iterator[tuple[Style, Truth]]:
    """In a seeded order. A second fault goes into a mutant that is wrong already."""
    seeded = random.Random(375)
    singles = [mutant for style in styles for mutant in mutants(style)]
    seeded.shuffle(singles)
    for single in singles:
        if not (truth := first_wrong(single)):
            continue
        if faults == 1:
            yield single, truth
            continue
        doubles = list(mutants(single))
        for double in seeded.sample(doubles, len(doubles)):
            if double not in singles and (truth := first_wrong(double)):
                yield double, truth
                break


def report_on(style: Style, n: int) -> list[str]:
    """What the judge says about cells when the solution fails on n."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "mutant.py")
        path.write_text(style.unwatched)
        attempt = LeetCodeFile(File(path), Limits(seconds=30))
    result, *_ = judge(attempt, [Case(n, cost(1, n), "")])
    found = diagnose(attempt, result)
    return wording.finding(found.finding, found.finding_n, n) if found.finding else []


def grade(report: list[str], mutant: Style, truth: Truth) -> str:
    if not report:
        return "silent"
    if not FactCheck(mutant, truth).passes(report):
        return "false"
    return "true, with a reading" if report[0].startswith("Reading") else "true, without one"


def measure(faults: int, sample: int | None) -> Counter[str]:
    tally: Counter[str] = Counter()
    for mutant, truth in islice(wrong_mutants(STYLES.values(), faults), sample):
        report = report_on(mutant, truth.n)
        tally[verdict := grade(report, mutant, truth)] += 1
        if not verdict.startswith("true"):
            print(f"{verdict} for n = {truth.n}:", mutant.source, *report, sep="\n", flush=True)
    return tally


def misses(faults: int, tally: Counter[str]) -> Iterator[str]:
    if tally["true, with a reading"] < LEAST_WITH_A_READING[faults] * tally.total():
        yield f"too few readings: the floor is {LEAST_WITH_A_READING[faults]:.1%}"
    if tally["false"] > MOST_FALSE[faults] * tally.total():
        yield f"too many false reports: the ceiling is {MOST_FALSE[faults]:.1%}"


def main() -> int:
    tallies = {faults: measure(faults, sample) for faults, sample in SAMPLES.items()}
    code = 0
    for faults, tally in tallies.items():
        total = tally.total()
        print(f"{total} mutants with {faults} fault(s)")
        for name in ("true, with a reading", "true, without one", "silent", "false"):
            print(f"  {name:<22}{tally[name]:5}{tally[name] / total:8.1%}")
        for miss in misses(faults, tally):
            print(f"  FAILED, {miss}")
            code = 1
    return code


if __name__ == "__main__":
    sys.exit(main())
