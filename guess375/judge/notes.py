"""What would go differently on LeetCode for a class that the judge accepts."""

import ast
from collections.abc import Iterator

from guess375.judge.syntax import is_main_guard, statements
from main import submitted

MUCH_PRINTING = 100_000  # characters in all. LeetCode does not publish its limit.
LEAD = "Before you submit:"


def notes(source: str, printed: int) -> Iterator[str]:
    for node in statements(submitted(source)):
        match node:
            case ast.ImportFrom(module="__future__"):
                yield (
                    f"{LEAD} remove `from __future__` on line {node.lineno}. "
                    "It is a syntax error behind LeetCode's imports."
                )
            case ast.If() if is_main_guard(node):
                yield f"{LEAD} LeetCode would also run the `__main__` block on line {node.lineno}."
    if printed > MUCH_PRINTING:
        yield f"{LEAD} it printed over {MUCH_PRINTING:,} characters, and LeetCode limits output."
