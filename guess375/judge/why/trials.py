"""Take out a file's own trial calls, such as `print(Solution().getMoneyAmount(200))`.

They would be observed along with the call that failed, and fill its caches before it.
"""

import ast

from main import METHOD, names_bound, submitted


def statements(source: bytes) -> list[ast.stmt]:
    """The file's top level. Empty if it is not valid Python."""
    try:
        return ast.parse(source).body
    except (SyntaxError, ValueError):
        return []


def without_trials(source: bytes) -> tuple[bytes, list[int]]:
    """The file without its trials, and the line of each. The other lines keep their numbers.

    A trial is a top-level statement that prints, calls the method, or uses what a trial made.
    """
    lines, trial_lines, tried = source.splitlines(keepends=True), [], {METHOD}
    for statement in statements(submitted(source)):
        nodes = [node for node in ast.walk(statement) if isinstance(node, ast.Name | ast.Attribute)]
        used = {ast.unparse(node).split(".")[-1] for node in nodes if type(node.ctx) is ast.Load}
        is_a_print = isinstance(statement, ast.Expr) and "print" in used
        if isinstance(statement, ast.ClassDef) or not (is_a_print or used & tried):
            continue
        tried.update(names_bound(statement))
        if not isinstance(statement, ast.FunctionDef):  # which runs only if a trial calls it
            trial_lines.append(statement.lineno)
            for index in range(statement.lineno - 1, statement.end_lineno or 0):
                lines[index] = b"#\n"
    return b"".join(lines), trial_lines
