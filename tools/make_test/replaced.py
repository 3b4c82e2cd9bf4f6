"""Give each replaced definition a name of its own, as mypy keeps the first and Python the last.

version   what a name means from one statement that defines it up to the next

In `def f(a): ...` followed by `def f(a, b): ...` the first version of f becomes f_of_line_1, and so
does each mention that Python would resolve to it. The last version keeps the name.
"""

import ast
import re
import sys
from collections.abc import Collection, Iterator
from typing import NamedTuple

from guess375.judge.syntax import (
    Comprehension,
    Definition,
    Edit,
    Function,
    Position,
    body_of,
    edited,
    end_of,
    is_main_guard,
    local_names,
    names_bound,
    start_of,
)
from guess375.judge.why.needs import spare

SUFFIX = "_of_line_"
HEADERS = 0  # the line of the version that LeetCode's header defines
Versions = dict[str, list[ast.stmt]]  # for each name of a scope, the statements that begin them
Named = ast.Name | ast.alias | ast.Global | ast.Nonlocal | Definition


class Mention(NamedTuple):
    name: str
    node: Named | ast.Constant
    is_late: bool  # looked up after its statement has run, as from the body of a function


def with_replaced_names_apart(source: bytes, header: Collection[str]) -> bytes:
    tree, lines = ast.parse(source), source.splitlines()
    spares = {start_of(statement) for statement in spare(source)}
    edits: list[Edit] = []
    for scope in ast.walk(tree):
        if not isinstance(scope, ast.Module | Definition):
            continue
        versions = _versions(scope)
        if scope is tree:
            _add_outer_versions(versions, header, _stray_globals(tree, spares))
        replaced = {statement for found in versions.values() for statement in found[:-1]}
        for statement in scope.body:
            is_in_use = statement not in replaced and start_of(statement) not in spares
            for mention in _mentions(statement, set(), _of_a_class(scope)):
                if found := versions.get(mention.name):
                    meant = _meant(mention, statement, found, is_in_use)
                    if meant is not found[-1]:
                        edits += _renaming(mention, meant.lineno, lines)
    return edited(source, edits)


def _versions(scope: ast.Module | Definition) -> Versions:
    versions: Versions = {}
    for statement in scope.body:
        for name in set(names_bound(statement)):
            if name not in versions or _replaces(statement, name, versions[name][-1], scope):
                versions.setdefault(name, []).append(statement)
    return versions


def _add_outer_versions(versions: Versions, header: Collection[str], strays: set[str]) -> None:
    """The header defines its names before the file, and a stray global ends with the file."""
    for name, found in versions.items():
        if name in header:
            found.insert(0, ast.Pass(lineno=HEADERS, col_offset=0))
        if name in strays:
            found.append(ast.Pass(lineno=sys.maxsize, col_offset=0))


def _stray_globals(tree: ast.Module, spares: set[Position]) -> set[str]:
    """Those that only a trial or the like defines, and that would hide an error from mypy.

    It takes one for a local that is read too early, and believes that a `__main__` block has run.
    """
    local = [local_names(node) for node in ast.walk(tree) if isinstance(node, Function)]
    guarded = [names_bound(statement) for statement in tree.body if is_main_guard(statement)]
    needed = [names_bound(one) for one in tree.body if start_of(one) not in spares]
    return set[str]().union(*local, *guarded).difference(*needed)


def _replaces(
    later: ast.stmt, name: str, earlier: ast.stmt, scope: ast.Module | Definition
) -> bool:
    """Whether the later statement surely gives the name a new meaning."""
    if not _surely_binds(later, name):
        return False
    if isinstance(earlier, Definition) or isinstance(later, Definition):
        return not _is_one_function(earlier, later, name)
    if not isinstance(scope, ast.Module):
        return False  # mypy follows a local variable from value to value
    if isinstance(earlier, ast.AnnAssign) and not isinstance(later, ast.AnnAssign):
        between = scope.body[scope.body.index(earlier) : scope.body.index(later)]
        return any(isinstance(one, ast.ClassDef) for one in between)  # it holds for one attempt
    return True


def _surely_binds(statement: ast.stmt, name: str) -> bool:
    if isinstance(statement, ast.For):
        return name in names_bound(statement.target)
    return isinstance(
        statement, Definition | ast.Assign | ast.AnnAssign | ast.Import | ast.ImportFrom
    )


def _is_one_function(earlier: ast.stmt, later: ast.stmt, name: str) -> bool:
    """Whether both are parts of an overload or a property, which mypy wants under one name."""
    decorators = [*getattr(earlier, "decorator_list", []), *getattr(later, "decorator_list", [])]
    return any(re.match(rf"(typing\.)?overload$|{name}\.", ast.unparse(one)) for one in decorators)


def _meant(
    mention: Mention, statement: ast.stmt, versions: list[ast.stmt], is_in_use: bool
) -> ast.stmt:
    """The version that a mention in the statement refers to."""
    if mention.is_late and is_in_use:
        return versions[-1]
    if statement in versions and not _comes_before_the_binding(mention, statement):
        return statement
    earlier = [one for one in versions if start_of(one) < start_of(statement)]
    return earlier[-1] if earlier else versions[0]


def _comes_before_the_binding(mention: Mention, statement: ast.stmt) -> bool:
    """As the second f of `f = cache(f)` does, or the second n of `for n in range(n)`."""
    if isinstance(statement, ast.For):
        return mention.node in ast.walk(statement.iter)
    is_read = isinstance(mention.node, ast.Name) and isinstance(mention.node.ctx, ast.Load)
    is_simple = isinstance(statement, Definition | ast.Assign | ast.AnnAssign)
    return is_simple and is_read and not mention.is_late


def _of_a_class(scope: ast.Module | Definition) -> set[str]:
    """The names that the scope's functions do not see, though it defines them."""
    if not isinstance(scope, ast.ClassDef):
        return set()
    return {name for statement in scope.body for name in names_bound(statement)}


def _mentions(
    node: ast.AST, hidden: set[str], hidden_in_functions: set[str], is_late: bool = False
) -> Iterator[Mention]:
    """Of the names in the scope around the node. `hidden` are those that mean another one here."""
    if isinstance(node, Named):
        names = [name for name in _names_of(node) if name not in hidden]
        yield from (Mention(name, node, is_late) for name in names)
    for child in ast.iter_child_nodes(node):
        if child in (getattr(node, "annotation", None), getattr(node, "returns", None)):
            yield from (one for one in _in_an_annotation(child) if one.name not in hidden)
        elif isinstance(node, Function) and child in body_of(node):
            own = hidden_in_functions | local_names(node)
            yield from _mentions(child, own, own, is_late=True)
        elif isinstance(node, ast.ClassDef) and child in node.body:
            own = hidden | _of_a_class(node)
            yield from _mentions(child, own, hidden_in_functions, is_late)
        else:
            own = _own_variables(node)
            yield from _mentions(child, hidden | own, hidden_in_functions | own, is_late)


def _in_an_annotation(annotation: ast.AST) -> Iterator[Mention]:
    """Quoted or not, it may name the class that it stands in."""
    for node in ast.walk(annotation):
        match node:
            case ast.Name(text) | ast.Constant(str(text)):
                for name in set(re.findall(r"\w+", text)):
                    yield Mention(name, node, is_late=True)


def _own_variables(node: ast.AST) -> set[str]:
    if isinstance(node, ast.ExceptHandler) and node.name:
        return {node.name}
    return local_names(node) if isinstance(node, Comprehension) else set()


def _names_of(node: Named) -> list[str]:
    if isinstance(node, ast.Global | ast.Nonlocal):
        return node.names
    return [node.id] if isinstance(node, ast.Name) else list(names_bound(node))


def _renaming(mention: Mention, version: int, lines: list[bytes]) -> list[Edit]:
    name, node, suffix = mention.name, mention.node, f"{SUFFIX}{version}"
    if isinstance(node, ast.alias):
        return [Edit(end_of(node), end_of(node), suffix if node.asname else f" as {name}{suffix}")]
    word = re.compile(rb"(?<![\w.])%s(?!\w)" % name.encode())
    if not (found := word.search(lines[node.lineno - 1], node.col_offset)):
        return []  # before Python 3.12, a name in a long f-string has no true position
    return [Edit((node.lineno, found.end()), (node.lineno, found.end()), suffix)]
