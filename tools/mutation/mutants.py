"""A mutant is a right solution with one token changed, or two."""

import io
import random
import tokenize
from collections.abc import Iterable, Iterator

from tools.mutation.fact_check import cost
from tools.mutation.styles import Style
from tools.mutation.truth import Truth

LARGEST_N = 10
ALIKE = ["+ - *", "min max", "< <= > >= == !=", "i j k n size best", "inf 0"]


def mutants(style: Style) -> Iterator[Style]:
    lines = style.source.splitlines(keepends=True)
    for token in tokenize.generate_tokens(io.StringIO(style.source).readline):
        word = token.string
        row, start = token.start
        _, end = token.end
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
