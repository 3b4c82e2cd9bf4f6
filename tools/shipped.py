"""Stop the kit's own tests and benchmark before they run on a user's solution.py.

They ask for n = 200,000 and more, which in a table is hundreds of gigabytes.
"""

import ast
import sys

from guess375 import KIT
from guess375.judge.syntax import statements, text_of
from main import InputError, read_source, run


def require_our_solution() -> int:
    """Go by its shape, so that work on the budget search itself can still be checked."""
    body = statements(read_source(KIT / "solution.py"))
    definitions = [node for node in body if isinstance(node, ast.FunctionDef | ast.ClassDef)]
    code = {node.name: text_of(node) for node in definitions}
    solution, cost = code.get("Solution", ""), code.get("cost", "")
    if solution.count("def ") == 1 and solution.endswith("cost(1, n)") and "_search(" in cost:
        return 0
    raise InputError(
        "this checks the kit's own solution.py, and that file now holds another. "
        "Test yours with make test, or copy it away and run: "
        "git restore --source=origin/main solution.py"
    )


if __name__ == "__main__":
    sys.exit(run("make", require_our_solution))
