"""What would go differently on LeetCode for a class that the judge accepts."""

import ast
from collections.abc import Iterator

from guess375.judge.grade import Tally
from guess375.judge.syntax import statements, text_of
from main import submitted

MUCH_PRINTING = 100_000  # characters in all. LeetCode does not publish its limit.
SLOW_TOTAL = 15  # seconds. Nor does it publish this one.
MAIN_GUARDS = ("__name__ == '__main__'", "'__main__' == __name__")
LEAD = "Before you submit:"


def notes(source: str, tally: Tally) -> Iterator[str]:
    for node in statements(submitted(source)):
        match node:
            case ast.ImportFrom(module="__future__"):
                yield (
                    f"{LEAD} remove `from __future__` on line {node.lineno}. "
                    "It is a syntax error behind LeetCode's imports."
                )
            case ast.If(test) if text_of(test) in MAIN_GUARDS:
                yield f"{LEAD} LeetCode would also run the `__main__` block on line {node.lineno}."
    if tally.printed > MUCH_PRINTING:
        yield f"{LEAD} it printed over {MUCH_PRINTING:,} characters, and LeetCode limits output."
    if tally.seconds > SLOW_TOTAL and tally.cases[0].name:  # the values of --n have no names
        yield f"{LEAD} the cases took {tally.seconds:.0f} s in all, and LeetCode limits the total."
