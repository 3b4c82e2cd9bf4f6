"""An attempt's top-level statements: the names that they define, and which are only trials."""

import ast
from collections.abc import Iterator

from main import METHOD, submitted


def statements(source: bytes) -> list[ast.stmt]:
    """Empty if the file is not valid Python."""
    try:
        return ast.parse(source).body
    except (SyntaxError, ValueError):
        return []


def names_bound(node: ast.AST) -> Iterator[str]:
    """The names that a statement defines in its own scope."""
    if isinstance(node, (ast.FunctionDef, ast.ClassDef)):
        yield node.name
    elif isinstance(node, ast.alias):
        yield node.asname or node.name
    elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        yield node.id
    elif not isinstance(node, ast.comprehension):
        for child in ast.iter_child_nodes(node):
            yield from names_bound(child)


def without_trials(source: bytes) -> tuple[bytes, list[int]]:
    """The file without its trials, and the line of each. The other lines keep their numbers.

    A trial prints, calls the method, or uses what a trial made. It would be observed along with
    the call that failed, and fill its caches first.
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
