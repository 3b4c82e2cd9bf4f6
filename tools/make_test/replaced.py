"""Above its last definition, a name that is defined again has no type.

mypy keeps the first definition, and Python the last. So an earlier `def f` becomes
`def f_of_line_3`, and any other f above the last becomes `_untyped.f`. Every body is still checked.
"""

import ast
import re
from collections.abc import Collection, Iterator

from guess375.judge.syntax import (
    Definition,
    Edit,
    Position,
    edited,
    end_of,
    names_bound,
    replacement,
    start_of,
    text_of,
)
from tools.make_test.scopes import Comprehension, Function, body_of, local_names

SUFFIX = "_of_line_"
UNTYPED = "_untyped"  # a module that does not exist, so to mypy it and all in it can be anything
Scope = ast.Module | Definition
Binding = Definition | ast.Assign | ast.AnnAssign | ast.Import | ast.ImportFrom
SELF = {"self", "cls"}
TAKE_A_PLAIN_NAME = ("AnnAssign", "NamedExpr", "TypeAlias")  # as their target
DEFINITION_HEAD = re.compile(rb"(async\s+)?(def|class)\s+[^\s(:\[\\]+")


def with_replaced_names_untyped(source: str, given: Collection[str]) -> str:
    """The `given` names count as defined before the file begins."""
    tree = ast.parse(source)
    lines = source.encode().splitlines()
    edits: set[Edit] = set()
    for scope in ast.walk(tree):
        if isinstance(scope, Scope):
            last = _last_definitions(scope, given if scope is tree else ())
            for node, parent in _above(last, scope):
                edits.update(_untyping(node, parent, lines))
    return edited(source, edits)


def _last_definitions(scope: Scope, given: Collection[str]) -> dict[str, ast.stmt]:
    """Each name that is defined again, with the last statement that surely does so."""
    first: dict[str, ast.stmt] = dict.fromkeys(given, ast.Pass())
    last: dict[str, ast.stmt] = {}
    for statement in scope.body:
        for name in _surely_bound(statement):
            if name in first and _replaces(statement, name, last.get(name, first[name]), scope):
                last[name] = statement
        for name in names_bound(statement):
            first.setdefault(name, statement)
    return last


def _surely_bound(statement: ast.stmt) -> set[str]:
    """`from os import *` and `import os.path` add to what is there, and replace nothing."""
    if isinstance(statement, ast.For):
        return set(names_bound(statement.target))
    names = names_bound(statement) if isinstance(statement, Binding) else ()
    return {name for name in names if name.isidentifier()}


def _replaces(later: ast.stmt, name: str, earlier: ast.stmt, scope: Scope) -> bool:
    if isinstance(earlier, Definition) or isinstance(later, Definition):
        return not _is_one_function(earlier, later, name)
    if not isinstance(scope, ast.Module):
        return False  # mypy follows a local variable from value to value
    if isinstance(earlier, ast.AnnAssign) and not isinstance(later, ast.AnnAssign):
        between = scope.body[scope.body.index(earlier) : scope.body.index(later)]
        return any(isinstance(one, ast.ClassDef) for one in between)  # it holds for one attempt
    return True


def _is_one_function(earlier: ast.stmt, later: ast.stmt, name: str) -> bool:
    """Whether both are parts of an overload or a property, which mypy wants under one name."""
    decorators = [*getattr(earlier, "decorator_list", []), *getattr(later, "decorator_list", [])]
    return any(re.match(rf"(typing\.)?overload$|{name}\.", text_of(one)) for one in decorators)


Mention = tuple[ast.expr | ast.alias | Definition, ast.AST]  # a node, and its parent


def _above(last: dict[str, ast.stmt], scope: Scope) -> Iterator[Mention]:
    """Each mention before the name's last definition, up to the second f of `f = cache(f)`."""
    names = set(last)
    is_a_class = isinstance(scope, ast.ClassDef)
    for statement in scope.body:
        ending = {name for name in names_bound(statement) if last.get(name) is statement}
        names -= ending
        yield from _mentions(statement, scope, names, set() if is_a_class else names)
        if is_a_class and isinstance(statement, ast.FunctionDef) and statement.name in names:
            for line in statement.body:  # its self.dp or self.helper is an earlier attempt's too
                yield from _mentions(line, statement, SELF, SELF)
        for part in ast.iter_child_nodes(statement):
            if ending and not isinstance(part, ast.stmt) and not any(names_bound(part)):
                yield from _mentions(part, statement, ending, set() if is_a_class else ending)


def _mentions(node: ast.AST, parent: ast.AST, here: set[str], inner: set[str]) -> Iterator[Mention]:
    """Of the names `here`. Functions look for the `inner` ones, as they skip a class's scope."""
    if not (here or inner):
        return
    if isinstance(node, ast.expr) and _is_taken_whole(node, parent):
        if here.intersection(_names_within(node)):
            yield node, parent
        return
    if isinstance(node, ast.alias | Definition) and here.intersection(names_bound(node)):
        yield node, parent
    own_scope: list[ast.AST] = []
    if isinstance(node, ast.ClassDef):
        own_scope = [*node.body]
        seen = inner.difference(*map(names_bound, own_scope))
        for part in own_scope:
            yield from _mentions(part, node, seen, inner)
    elif isinstance(node, Function | Comprehension):
        own_scope = body_of(node)
        seen = inner - local_names(node)
        for part in own_scope:
            yield from _mentions(part, node, seen, seen)
    if isinstance(node, Comprehension):  # what it runs over is found outside it
        yield from _mentions(node.generators[0].iter, node, here, inner)
    for part in set(ast.iter_child_nodes(node)).difference(own_scope):
        yield from _mentions(part, node, here, inner)


def _is_taken_whole(node: ast.expr, parent: ast.AST) -> bool:
    """A type may be in quotes. Before Python 3.12, a name in an f-string has no true position."""
    types = (getattr(parent, "annotation", None), getattr(parent, "returns", None))
    return isinstance(node, ast.Name | ast.JoinedStr) or node in types


def _names_within(node: ast.expr) -> list[str]:
    if isinstance(node, ast.Name | ast.JoinedStr):
        return [inner.id for inner in ast.walk(node) if isinstance(inner, ast.Name)]
    return re.findall(r"\w+", text_of(node))


def _untyping(
    node: ast.expr | ast.alias | Definition, parent: ast.AST, lines: list[bytes]
) -> Iterator[Edit]:
    suffix = f"{SUFFIX}{node.lineno}"
    match node:
        case ast.Name(ctx=ast.Store()) if type(parent).__name__ in TAKE_A_PLAIN_NAME:
            yield _insertion(end_of(node), suffix)
        case ast.Name(ctx=ast.Store()):  # as mypy lets no attribute be a namedtuple or a TypeVar
            yield replacement(node, f"{UNTYPED}[0]")
        case ast.Name():
            yield _insertion(start_of(node), f"{UNTYPED}.")
        case ast.expr():
            yield replacement(node, UNTYPED)
        case ast.alias(name, asname):
            yield _insertion(end_of(node), suffix if asname else f" as {name}{suffix}")
        case _ if head := DEFINITION_HEAD.match(lines[node.lineno - 1], node.col_offset):
            yield _insertion((node.lineno, head.end()), suffix)


def _insertion(at: Position, text: str) -> Edit:
    return Edit(at, at, text)
