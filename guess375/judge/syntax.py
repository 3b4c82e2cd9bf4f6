"""Questions about a file's syntax tree, and edits to its text that keep the line numbers."""

import ast
import warnings
from collections.abc import Collection, Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
PRINTERS = ("print", "pprint", "write", "debug", "info")
UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)  # or nested too deeply


def silence_the_parser() -> None:
    """In this process. Python would warn of a file's "\\d" each time that we parse it."""
    warnings.filterwarnings("ignore", category=SyntaxWarning)


def statements(source: str) -> list[ast.stmt]:
    """Empty if the file is not valid Python."""
    try:
        return ast.parse(source).body
    except UNPARSABLE:
        return []


def text_of(node: ast.AST) -> str:
    try:
        return ast.unparse(node)
    except (ValueError, RecursionError):  # as for some f-strings before Python 3.12
        return "..."


def is_print(node: ast.AST, printers: Collection[str] = PRINTERS) -> bool:
    """Whether it is a statement such as print(x), sys.stderr.write(x) or [print(x) for x in y]."""
    match node:
        case ast.Expr(ast.Call(function) | ast.ListComp(ast.Call(function))):
            assigns = any(isinstance(inner, ast.NamedExpr) for inner in ast.walk(node))
            return text_of(function).rpartition(".")[2] in printers and not assigns
    return False


def names_bound(node: ast.AST) -> Iterator[str]:
    """The names that a statement defines in its own scope."""
    nodes = [node]
    for node in nodes:  # grows as we go
        if isinstance(node, Definition):
            yield node.name
        elif isinstance(node, ast.alias):
            yield node.asname or node.name
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id
        elif not isinstance(node, ast.comprehension):
            if isinstance(node, ast.ExceptHandler) and node.name:
                yield node.name
            nodes += ast.iter_child_nodes(node)


Position = tuple[int, int]  # a line's number, and a column in bytes


class Edit(NamedTuple):
    start: Position
    end: Position
    text: str


def start_of(node: ast.expr | ast.stmt | ast.alias) -> Position:
    return node.lineno, node.col_offset


def end_of(node: ast.expr | ast.stmt | ast.alias) -> Position:
    return node.end_lineno or 0, node.end_col_offset or 0


def replacement(node: ast.expr | ast.stmt, value: str) -> Edit:
    """Put the value in the node's place, in brackets that span as many lines."""
    start, end = start_of(node), end_of(node)
    newlines = "\n" * (end[0] - start[0])
    return Edit(start, end, f"({value}{newlines})")


def edited(source: str, edits: Iterable[Edit]) -> str:
    """The edits must not overlap."""
    text = bytearray(source.encode())
    offsets = [0, 0, *accumulate(map(len, text.splitlines(keepends=True)))]  # by line number
    for (line, column), (last_line, last_column), new in sorted(edits, reverse=True):
        text[offsets[line] + column : offsets[last_line] + last_column] = new.encode()
    return text.decode()
