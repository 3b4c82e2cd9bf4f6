"""What a top-level statement may read and change, itself or through the file's functions."""

import ast
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from guess375.judge.syntax import (
    Definition,
    declared_global,
    in_scope,
    is_print,
    names_bound,
    names_used,
)
from main import METHOD

Path = list[str]  # the names on the way to an object: ["self", ".dp"] for self.dp[i][j]
MUTATORS = ("append", "extend", "insert", "pop", "add", "update", "setdefault", "clear")
REFERENCES = (ast.Name, ast.Attribute, ast.Subscript)  # which give an object that exists already


class Effects:
    def __init__(self, body: list[ast.stmt]) -> None:
        top_level = [node for statement in body for node in in_scope(statement)]
        self.globals = {name for statement in body for name in names_bound(statement)}
        self.made_anew = _made_anew(top_level)
        self.functions: dict[str, list[ast.FunctionDef]] = defaultdict(list)  # methods as ".name"
        self.constructors: dict[str, list[ast.FunctionDef]] = defaultdict(list)  # by class
        for node in top_level:
            if isinstance(node, ast.FunctionDef):
                self.functions[node.name].append(node)
            elif isinstance(node, ast.ClassDef):
                methods = [one for one in node.body if isinstance(one, ast.FunctionDef)]
                self.constructors[node.name] += [one for one in methods if one.name == "__init__"]
                for method in methods:
                    self.functions[f".{method.name}"].append(method)
            elif isinstance(node, ast.Assign) and _path(node.value)[-1] == f".{METHOD}":
                for alias in names_bound(node):  # as in solve = Solution().getMoneyAmount
                    self.functions.setdefault(alias, [])

    def reads(self, node: ast.AST) -> set[str]:
        called = self._called_by(node, passed_over=())
        return names_used(node, at_once=True).union(*map(names_used, called))

    def may_change(self, statement: ast.stmt, live: set[str], class_calls: set[str]) -> bool:
        """Whether it may change an object that a live name refers to.

        Functions that the class calls itself do not count: it can fill its own memo.
        """
        paths = list(self._changed_in(in_scope(statement)))
        for function in self._called_by(statement, class_calls):
            paths += self._changed_by(function, handed=self.reads(statement) & self.globals)
        # A write by way of an alias or a module could reach anything.
        return any(path[0] not in self.made_anew or live.intersection(path) for path in paths)

    def _called_by(self, node: ast.AST, passed_over: Collection[str]) -> list[ast.FunctionDef]:
        """Every function of a name that it mentions, and so on from those."""
        found: list[ast.FunctionDef] = []
        names = list(names_used(node, at_once=True))
        for name in names:  # grows as we go
            if name not in passed_over:
                for function in self.functions.get(name, []) + self.constructors.get(name, []):
                    found.append(function)
                    names += names_used(function).difference(names)
        return found

    def _changed_by(self, function: ast.FunctionDef, handed: set[str]) -> Iterator[Path]:
        """The globals that it may change. A parameter or an alias may be any that it is handed."""
        nodes = list(_without_resets(function))
        outer, made_anew = names_used(function), _made_anew(nodes)
        for first, *rest in self._changed_in(nodes):
            if first in outer:
                yield [first, *rest]
            elif first not in made_anew:
                yield from ([name, *rest] for name in handed)
        assigned = {name for node in nodes if type(node) is ast.Name for name in names_bound(node)}
        yield from ([name] for name in assigned & declared_global(function))

    def _changed_in(self, nodes: Iterable[ast.AST]) -> Iterator[Path]:
        for node in nodes:
            match node:
                case ast.Subscript(ctx=ctx) | ast.Attribute(ctx=ctx) if type(ctx) is not ast.Load:
                    yield _path(node)
                case ast.Call(ast.Attribute(changed, method)) if method in MUTATORS:
                    yield _path(changed)
                case ast.Call(ast.Name("setattr"), [changed, *_]):
                    yield _path(changed)
                case ast.Expr(ast.Call(function)) if self._has_an_unknown_effect(node, function):
                    yield _path(function.value if type(function) is ast.Attribute else function)

    def _has_an_unknown_effect(self, statement: ast.Expr, function: ast.expr) -> bool:
        """As sys.setrecursionlimit(9999) has. The like of timeit only tries the method."""
        is_the_files_own = _path(function)[-1] in self.functions
        return not (
            is_the_files_own or is_print(statement) or f".{METHOD}" in names_used(statement)
        )


def _without_resets(node: ast.AST) -> Iterator[ast.AST]:
    """Every node but those of `calls = 0` or `memo.clear()`, with which a trial starts afresh."""
    match node:
        case ast.Assign(value=ast.Constant(0)):
            return
        case ast.Expr(ast.Call(ast.Attribute(attr="clear" | "cache_clear"))):
            return
    yield node
    for child in ast.iter_child_nodes(node):
        yield from _without_resets(child)


def _path(node: ast.expr) -> Path:
    match node:
        case ast.Name(name):
            return [name]
        case ast.Attribute(holder, name):
            return [*_path(holder), f".{name}"]
        case ast.Subscript(holder):
            return _path(holder)
    return ["<no name>"]


def _made_anew(nodes: list[ast.AST]) -> set[str]:
    """The names that are given a new object, as by `rows = []`, and never one that exists."""
    new: set[str] = set()
    existing: set[str] = set()
    for node in nodes:
        match node:
            case ast.Assign(value=value) | ast.AnnAssign(value=value):
                (existing if isinstance(value, REFERENCES) else new).update(names_bound(node))
            case ast.For(target, over):
                is_numbers = not names_used(over) or ast.unparse(over).startswith("range(")
                (new if is_numbers else existing).update(names_bound(target))
            case ast.arg(name):
                existing.add(name)
            case _ if isinstance(node, Definition):
                new.add(node.name)
    return new - existing
