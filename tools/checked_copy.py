"""The copy of solution.py that mypy gets. It has the file's own line numbers.

In it infinity can be an int, and a class that a later one replaces has another name. The header's
names, and the globals that only a function makes, are declared at the end.
"""

import ast
import re
from collections.abc import Iterator
from itertools import accumulate

from guess375.judge.why.syntax import names_bound
from main import HEADER

INFINITY = r"(?i:float\('\s*[-+]?inf(inity)?\s*'\))|(math|np|numpy)\.inf"


def without_header(source: bytes) -> tuple[bytes, list[str]]:
    """The file with its own copies of the header's lines commented out, and those lines.

    mypy keeps the first meaning of a name, and Python the last, so `declarations` takes over.
    """
    lines, pasted = source.splitlines(keepends=True), []
    for index, line in enumerate(lines):
        if (statement := line.partition(b"#")[0].rstrip().decode()) in HEADER:
            lines[index] = b"#" + line
            pasted.append(statement)
    return b"".join(lines), pasted


def declarations(source: bytes, tree: ast.Module, pasted: list[str]) -> dict[str, str]:
    """For each name that exists at run time, but that mypy would not find, a line to declare it."""
    lines = {name: line.replace("*", name) for line in HEADER + pasted for name in _names_in(line)}
    lines |= {name: f"{name}: _Any" for name in _globals_made(tree)}
    used = set(re.findall(r"\w+", source.decode()))  # in quoted annotations and type comments too
    wanted = sorted(used.intersection(lines).difference(names_bound(tree)))
    needed = {name: lines[name] for name in wanted if not lines[name].startswith("from builtins")}
    return {"_Any": "from typing import Any as _Any", **needed}


def _names_in(statement: str) -> list[str]:
    names: dict[str, object] = {}
    exec(statement, names)
    return [name for name in names if name != "__builtins__"]


def _globals_made(tree: ast.Module) -> Iterator[str]:
    """Each name that a function declares global and gives a value. `name += 1` gives it none."""
    for function in ast.walk(tree):
        if not isinstance(function, ast.FunctionDef):
            continue
        nodes = list(ast.walk(function))
        declared = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
        made = [name for statement in function.body for name in names_bound(statement)]
        updated = [ast.unparse(node.target) for node in nodes if isinstance(node, ast.AugAssign)]
        yield from (name for name in declared if made.count(name) > updated.count(name))


def _infinities(tree: ast.Module) -> Iterator[ast.expr]:
    """Each expression that is infinity, by whatever name the file imports it."""
    nodes = list(ast.walk(tree))
    aliases = [node for node in nodes if isinstance(node, ast.alias) and node.asname]
    names = {"inf", *(alias.asname for alias in aliases if alias.name == "inf")}
    names |= {f"{alias.asname}.inf" for alias in aliases if alias.name == "math"}
    for node in nodes:  # a variable of the file's own has the type of its value
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.discard(node.id)
    for node in nodes:
        if isinstance(node, ast.Name | ast.Attribute | ast.Call):
            text = ast.unparse(node)
            if text in names or re.fullmatch(INFINITY, text):
                yield node


def with_int_infinities(source: bytes, tree: ast.Module) -> bytes:
    starts = [0, 0, *accumulate(map(len, source.splitlines(keepends=True)))]  # by line number
    text = bytearray(source)
    last_first = sorted(_infinities(tree), key=lambda node: (-node.lineno, -node.col_offset))
    for node in last_first:
        last_line = node.end_lineno or node.lineno
        begin = starts[node.lineno] + node.col_offset
        end = starts[last_line] + (node.end_col_offset or 0)
        text[begin:end] = b"(999%s)" % (b"\n" * (last_line - node.lineno))
    return bytes(text)


def with_replaced_classes_renamed(source: bytes, tree: ast.Module) -> bytes:
    lines = source.splitlines(keepends=True)
    latest: dict[str, int] = {}  # the line of each class so far
    for node in tree.body:
        if not isinstance(node, ast.ClassDef):
            continue
        if earlier := latest.get(node.name):
            name = node.name.encode()
            for number in range(earlier, node.lineno + 1):  # the later one may inherit from it
                keep = rb"(?<!class )" if number == node.lineno else b""
                renamed = b"%s_of_line_%d" % (name, earlier)
                lines[number - 1] = re.sub(rb"%s\b%s\b" % (keep, name), renamed, lines[number - 1])
        latest[node.name] = node.lineno
    return b"".join(lines)
