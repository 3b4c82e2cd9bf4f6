"""The copies of solution.py that mypy gets. Each keeps the file's own line numbers.

as written  the file, and then a declaration of each name that it takes from LeetCode's header
lenient     also with no type for a replaced name, or for an attribute that a function is given
"""

import ast
import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from guess375.judge.syntax import (
    Definition,
    declared_global,
    edited,
    end_of,
    in_scope,
    insertion,
    names_bound,
    replacement,
    start_of,
    statements,
    text_of,
)
from main import HEADER
from tools.make_test.replaced import SUFFIX, UNTYPED, with_replaced_names_untyped

INFINITY = r"(?i:float\('\s*[-+]?inf(inity)?\s*'\))|(math|np|numpy)\.inf"


class Copy(NamedTuple):
    source: bytes
    declared: list[str]  # the names that are declared below its last line


def as_written(source: bytes) -> Copy:
    return _declaring(_imports(HEADER), source)


def lenient(source: bytes) -> Copy:
    source, pasted = _without_header(source)
    imports = _imports(HEADER + pasted)
    made = {name: f"from {UNTYPED} import {name}" for name in _globals_made(ast.parse(source))}
    source = _with_some_attributes_untyped(with_replaced_names_untyped(source, imports | made))
    return _declaring(imports | made | {UNTYPED: f"import {UNTYPED}"}, source)


def _imports(header: list[str]) -> dict[str, str]:
    """For each name that the lines import, a line that imports it alone."""
    return {name: line.replace("*", name) for line in header for name in _names_in(line)}


@cache
def _names_in(statement: str) -> list[str]:
    names: dict[str, object] = {}
    exec(statement, names)
    return [name for name in names if name != "__builtins__"]


def _declaring(lines: dict[str, str], source: bytes) -> Copy:
    """With the line for each name that the file may use, and that mypy would not find."""
    words = re.findall(r"\w+", source.decode())  # in quoted annotations and type comments too
    used = {*words, UNTYPED}.intersection(lines) if (body := statements(source)) else set()
    wanted = sorted(used.difference(*map(names_bound, body)))
    needed = [name for name in wanted if not lines[name].startswith("from builtins")]
    ending = "".join(f"\n{lines[name]}  # type: ignore" for name in needed)  # not their errors
    return Copy(source + ending.encode(), needed)


def _without_header(source: bytes) -> tuple[bytes, list[str]]:
    """The file without its own copies of the header's lines, and those lines.

    mypy keeps the first meaning of a name, and Python the last, so `_declaring` takes over.
    """
    imports = [one for one in statements(source) if isinstance(one, ast.Import | ast.ImportFrom)]
    pasted = [statement for statement in imports if text_of(statement) in HEADER]
    blanked = edited(source, [replacement(statement, "") for statement in pasted])
    return blanked, [text_of(statement) for statement in pasted]


def _globals_made(tree: ast.Module) -> Iterator[str]:
    """Each name that a function declares global and gives a value. `name += 1` gives it none."""
    for function in ast.walk(tree):
        if not isinstance(function, ast.FunctionDef):
            continue
        nodes = [node for statement in function.body for node in in_scope(statement)]
        made = [name for statement in function.body for name in names_bound(statement)]
        updated = [text_of(node.target) for node in nodes if isinstance(node, ast.AugAssign)]
        for name in declared_global(function):
            if made.count(name) > updated.count(name):
                yield name


def _with_some_attributes_untyped(source: bytes) -> bytes:
    """Where mypy would misjudge x.name, it becomes _untyped(x).name."""
    nodes = list(ast.walk(ast.parse(source)))
    attributes = {*_added_attributes(nodes), *_attributes_in_replaced_methods(nodes)}
    owners = [one.value for one in attributes if isinstance(one.value, ast.Name)]
    return _with_values(source, nodes, {owner: f"{UNTYPED}({owner.id})" for owner in owners})


def _added_attributes(nodes: list[ast.AST]) -> list[ast.Attribute]:
    """Each use of one that a function or a class gets only by an assignment, as in f.calls = 0."""
    definitions = {node.name for node in nodes if isinstance(node, Definition)}
    targets = [target for node in nodes if isinstance(node, ast.Assign) for target in node.targets]
    assigned = [target for target in targets if isinstance(target, ast.Attribute)]
    added = {one.attr for one in assigned if text_of(one.value) in definitions}
    added = added.difference(*map(names_bound, _members(nodes)))
    return [node for node in nodes if isinstance(node, ast.Attribute) and node.attr in added]


def _attributes_in_replaced_methods(nodes: list[ast.AST]) -> Iterator[ast.Attribute]:
    """Their self.dp or self.helper is that of an earlier attempt in the same class."""
    for member in _members(nodes):
        if isinstance(member, ast.FunctionDef) and SUFFIX in member.name:
            for node in ast.walk(member):
                if isinstance(node, ast.Attribute) and text_of(node.value) in ("self", "cls"):
                    yield node


def _members(nodes: list[ast.AST]) -> list[ast.stmt]:
    return [member for node in nodes if isinstance(node, ast.ClassDef) for member in node.body]


def with_int_infinities(source: bytes) -> bytes:
    nodes = [node for statement in statements(source) for node in ast.walk(statement)]
    return _with_values(source, nodes, dict.fromkeys(_infinities(nodes), "999"))


def _infinities(nodes: list[ast.AST]) -> Iterator[ast.expr]:
    """Each expression that is infinity, by whatever name the file imports it."""
    aliases = [node for node in nodes if isinstance(node, ast.alias) and node.asname]
    names = {"inf", *(alias.asname for alias in aliases if alias.name == "inf")}
    names |= {f"{alias.asname}.inf" for alias in aliases if alias.name == "math"}
    for node in nodes:  # a variable of the file's own has the type of its value
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            names.discard(node.id)
    for node in nodes:
        match node:
            case ast.Name(ctx=ast.Load()) | ast.Attribute(ctx=ast.Load()) | ast.Call():
                if (text := text_of(node)) in names or re.fullmatch(INFINITY, text):
                    yield node


def _with_values(source: bytes, nodes: list[ast.AST], values: dict[ast.expr, str]) -> bytes:
    """With each value in its node's place. A `case` stays as it is, as it takes no expression.

    Before Python 3.12 a node in an f-string has no true position, so the whole string goes.
    """
    for node in nodes:  # outermost first
        if isinstance(node, ast.JoinedStr | ast.pattern):
            _, *inner = ast.walk(node)
            if within := values.keys() & inner:
                values = {one: value for one, value in values.items() if one not in within}
                if isinstance(node, ast.JoinedStr):
                    values[node] = "''"
    return edited(source, [replacement(node, value) for node, value in values.items()])


def with_untyped_variables(source: bytes) -> bytes:
    """As if each variable were annotated with Any."""
    edits = []
    for node in (node for statement in statements(source) for node in ast.walk(statement)):
        if isinstance(node, ast.Assign) and not isinstance(node.targets[0], ast.Subscript):
            edits.append(insertion(start_of(node.value), f"{UNTYPED}(("))
            edits.append(insertion(end_of(node.value), "))"))
    return edited(source, edits)
