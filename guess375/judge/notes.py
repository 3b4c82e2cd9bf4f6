"""What would go differently on LeetCode for a class that the judge accepts."""

import ast
from collections.abc import Iterator

from main import submitted

MUCH_PRINTING = 100_000  # characters in all. LeetCode does not publish its limit.
LEAD = "Before you submit:"
MAIN_GUARDS = ("__name__ == '__main__'", "'__main__' == __name__")


def notes(source: bytes, printed: int) -> Iterator[str]:
    for node in ast.parse(submitted(source)).body:
        match node:
            case ast.ImportFrom(module="__future__"):
                yield (
                    f"{LEAD} remove `from __future__` on line {node.lineno}. "
                    "It is a syntax error behind LeetCode's imports."
                )
            case ast.If(test=test) if ast.unparse(test) in MAIN_GUARDS:
                yield f"{LEAD} LeetCode would also run the `__main__` block on line {node.lineno}."
    if printed > MUCH_PRINTING:
        yield f"{LEAD} it printed over {MUCH_PRINTING:,} characters, and LeetCode limits output."
