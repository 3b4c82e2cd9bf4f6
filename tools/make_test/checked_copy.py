"""The copy of solution.py that mypy gets. It has the file's own line numbers.

In it infinity can be an int, a replaced definition has another name, and a function or a class can
be given an attribute. The names that mypy would not find are declared at the end.
"""

import ast
import re
from collections.abc import Iterator

from guess375.judge.syntax import (
    Definition,
    Edit,
    declared_global,
    edited,
    end_of,
    in_scope,
    names_bound,
    replacement,
    start_of,
    statements,
)
from main import HEADER
from tools.make_test.replaced import HEADERS, SUFFIX, with_replaced_names_apart

INFINITY = r"(?i:float\('\s*[-+]?inf(inity)?\s*'\))|(math|np|numpy)\.inf"


def checked_copy(source: bytes) -> tuple[bytes, list[str]]:
    """The copy, and the names that it declares."""
    try:
        ast.parse(source)
    except (SyntaxError, ValueError):
        return source, []
    source, pasted = _without_header(_without_leading_ignores(source))
    imports = {
        name: line.replace("*", name) for line in HEADER + pasted for name in _names_in(line)
    }
    source = _with_some_attributes_untyped(with_replaced_names_apart(source, imports))
    declared = _declarations(source, imports)
    ending = "".join(f"\n{line}  # type: ignore" for line in declared.values())  # not theirs
    return source + ending.encode(), list(declared)


def _without_leading_ignores(source: bytes) -> bytes:
    """Above the first statement, mypy takes a `# type: ignore` to be for the whole file."""
    lines = source.splitlines(keepends=True)
    above = start_of(body[0])[0] - 1 if (body := statements(source)) else 0
    return re.sub(rb"type:\s*ignore", b"", b"".join(lines[:above])) + b"".join(lines[above:])


def _without_header(source: bytes) -> tuple[bytes, list[str]]:
    """The file without its own copies of the header's lines, and those lines.

    mypy keeps the first meaning of a name, and Python the last, so `_declarations` takes over.
    """
    imports = [one for one in statements(source) if isinstance(one, ast.Import | ast.ImportFrom)]
    pasted = [statement for statement in imports if ast.unparse(statement) in HEADER]
    blanked = edited(source, [replacement(statement, "") for statement in pasted])
    return blanked, [ast.unparse(statement) for statement in pasted]


def _names_in(statement: str) -> list[str]:
    names: dict[str, object] = {}
    exec(statement, names)
    return [name for name in names if name != "__builtins__"]


def _declarations(source: bytes, imports: dict[str, str]) -> dict[str, str]:
    """For each name that exists at run time, but that mypy would not find, a line to declare it."""
    tree = ast.parse(source)
    used = set(re.findall(r"\w+", source.decode()))  # in quoted annotations and type comments too
    replaced = [name for name in used if name.endswith(f"{SUFFIX}{HEADERS}")]
    lines = imports | {name: f"{name}: _Any" for name in ("_any", *replaced, *_globals_made(tree))}
    wanted = sorted(used.intersection(lines).difference(names_bound(tree)))
    needed = {name: lines[name] for name in wanted if not lines[name].startswith("from builtins")}
    return {"_Any": "from typing import Any as _Any", **needed}


def _globals_made(tree: ast.Module) -> Iterator[str]:
    """Each name that a function declares global and gives a value. `name += 1` gives it none."""
    for function in ast.walk(tree):
        if not isinstance(function, ast.FunctionDef):
            continue
        nodes = [node for statement in function.body for node in in_scope(statement)]
        made = [name for statement in function.body for name in names_bound(statement)]
        updated = [ast.unparse(node.target) for node in nodes if isinstance(node, ast.AugAssign)]
        for name in declared_global(function):
            if made.count(name) > updated.count(name):
                yield name


def _with_some_attributes_untyped(source: bytes) -> bytes:
    """Where mypy would misjudge x.name, it becomes _any(x).name."""
    nodes, lines = list(ast.walk(ast.parse(source))), source.splitlines()
    edits = []
    for attribute in {*_added_attributes(nodes), *_attributes_in_replaced_methods(nodes)}:
        owner, text = attribute.value, ast.unparse(attribute.value)
        # Before Python 3.12, a name in a long f-string has no true position.
        is_in_place = lines[owner.lineno - 1].startswith(text.encode(), owner.col_offset)
        if isinstance(owner, ast.Name) and is_in_place:
            edits.append(Edit(start_of(owner), end_of(owner), f"_any({text})"))
    return edited(source, edits)


def _added_attributes(nodes: list[ast.AST]) -> list[ast.Attribute]:
    """Each use of one that a function or a class gets only by an assignment, as in f.calls = 0."""
    definitions = {node.name for node in nodes if isinstance(node, Definition)}
    targets = [target for node in nodes if isinstance(node, ast.Assign) for target in node.targets]
    assigned = [target for target in targets if isinstance(target, ast.Attribute)]
    added = {one.attr for one in assigned if ast.unparse(one.value) in definitions}
    added = added.difference(*map(names_bound, _members(nodes)))
    return [node for node in nodes if isinstance(node, ast.Attribute) and node.attr in added]


def _attributes_in_replaced_methods(nodes: list[ast.AST]) -> Iterator[ast.Attribute]:
    """Their self.dp or self.helper is that of an earlier attempt in the same class."""
    for member in _members(nodes):
        if isinstance(member, ast.FunctionDef) and SUFFIX in member.name:
            for node in ast.walk(member):
                if isinstance(node, ast.Attribute) and ast.unparse(node.value) in ("self", "cls"):
                    yield node


def _members(nodes: list[ast.AST]) -> list[ast.stmt]:
    return [member for node in nodes if isinstance(node, ast.ClassDef) for member in node.body]


def with_int_infinities(source: bytes) -> bytes:
    nodes = [node for statement in statements(source) for node in ast.walk(statement)]
    return edited(source, [replacement(node, "999") for node in _infinities(nodes)])


def _infinities(nodes: list[ast.AST]) -> Iterator[ast.expr]:
    """Each expression that is infinity, by whatever name the file imports it."""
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
