"""Rewrite an attempt's syntax tree, so that it reports to `recorder` as it runs.

Tracing lines would miss each read, and each write that leaves a cell as it was.
"""

import ast
import builtins
import re
from collections.abc import Callable, Iterator
from typing import Any

from guess375.judge.syntax import PRINTERS, is_print, names_bound, text_of
from guess375.judge.why.recorder import Aside, Subscripted, Turn, called, returns, watcher, weighed

HOOKS = {
    f"<{hook.__name__}>": hook
    for hook in (Aside, Subscripted, Turn, called, returns, watcher, weighed)
}
LOOPS = (ast.For, ast.While, ast.comprehension)
WATCHED_METHODS = ("get", "update", "setdefault", "extend", "insert")


class Hooks(ast.NodeTransformer):
    """Turns dp[i] into Subscripted(dp, "dp", line)[i], and so on."""

    def __init__(self, tree: ast.Module) -> None:
        self.aliases: set[str] = set()  # names that may be a table's row, or a pair of indices
        self.decorators: set[str] = set()
        self.lambda_names: dict[ast.AST, str] = {}
        for node in ast.walk(tree):
            match node:
                case (
                    ast.Assign([ast.Name(name)], ast.Subscript() | ast.Tuple())
                    | ast.Assign([ast.Subscript()], ast.Name(name))
                    | ast.Call(ast.Attribute(attr="append"), [ast.Name(name)])
                ):
                    self.aliases.add(name)
                case ast.Assign([target], ast.Lambda() as function):
                    self.lambda_names[function] = text_of(target)
                case ast.Assign([target], ast.Call(wrapper, [ast.Lambda() as function])):
                    if re.search("cache|memo", text_of(wrapper)):
                        self.lambda_names[function] = text_of(target)
                case ast.FunctionDef(decorator_list=decorators):
                    self.decorators |= {text_of(one).split("(")[0] for one in decorators}
        self.unwatched = {  # the insides of a decorator, which are no calls of the user's own
            inner
            for node in ast.walk(tree)
            if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name in self.decorators
            for inner in ast.walk(node)
        }
        self.printers = {*PRINTERS, *_printing_helpers(tree)}
        self.in_a_count = {
            inner for node in ast.walk(tree) if _is_a_count(node) for inner in ast.walk(node)
        }

    def visit(self, node: Any) -> Any:
        """Look at the node as the user wrote it, rewrite its children, and then hook it."""
        match node:
            case ast.stmt() if is_print(node, self.printers) or node in self.in_a_count:
                self.generic_visit(node)
                return ast.With([ast.withitem(_hook(Aside))], [node])
            case ast.Subscript(value) | ast.Attribute(value) if self._is_an_access(node):
                name = text_of(value)
                self.generic_visit(node)
                node.value = _hook(Subscripted, node.value, name, node.lineno)
            case ast.Compare(ops=[ast.In() | ast.NotIn()], comparators=[container]):
                name = text_of(container)
                self.generic_visit(node)
                node.comparators = [_hook(Subscripted, node.comparators[0], name, node.lineno)]
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name)) if name not in dir(builtins):
                self.generic_visit(node)
                node.func = _hook(called, node.func, name)
            case ast.For() | ast.While() if self._writes_in(node):
                return self._visit_a_loop_that_writes(node)
            case ast.If() if self._writes_in(node):
                self.generic_visit(node)
                node.test = _hook(weighed, node.test)
            case ast.FunctionDef() if node not in self.unwatched:
                self.generic_visit(node)
                node.decorator_list.append(_hook(watcher, node.name))  # a cache hit is no call
            case ast.Lambda() if node in self.lambda_names:
                node.body = ast.Call(_hook(returns, node.lineno), [self.visit(node.body)], [])
                return ast.Call(_hook(watcher, self.lambda_names[node]), [node], [])
            case ast.Return(ast.expr() as value) if node not in self.unwatched:
                node.value = ast.Call(_hook(returns, node.lineno), [self.visit(value)], [])
            case ast.ListComp():  # from Python 3.12 its variables are gone after a crash
                self.generic_visit(node)
                inner = ast.copy_location(ast.GeneratorExp(node.elt, node.generators), node)
                return ast.List([ast.Starred(inner, ast.Load())], ast.Load())
            case _:
                self.generic_visit(node)
        return node

    def _visit_a_loop_that_writes(self, loop: ast.For | ast.While) -> list[ast.stmt]:
        moves_on = self._moves_on(loop)
        has_no_loop = [inner for inner in ast.walk(loop) if isinstance(inner, LOOPS)] == [loop]
        self.generic_visit(loop)
        if moves_on:
            loop.body = [ast.With([ast.withitem(_hook(Turn, "", has_no_loop))], loop.body)]
        return [loop, ast.Expr(_hook(weighed, None))]

    def _writes_in(self, statement: ast.stmt) -> list[ast.AST]:
        nodes = (node for node in ast.walk(statement) if node not in self.in_a_count)
        return list(filter(self._writes_a_cell, nodes))

    def _is_an_access(self, node: ast.Subscript | ast.Attribute) -> bool:
        if isinstance(node, ast.Subscript) or self._writes_a_cell(node):
            return True
        return node.attr in WATCHED_METHODS and isinstance(node.ctx, ast.Load)

    def _writes_a_cell(self, node: ast.AST) -> bool:
        """Such as dp[i][j] = x, dp[i, j] = x or dp[i].append(x), or one of those by an alias."""
        match node:
            case ast.Subscript(row, index, ast.Store()):
                parts = [row, index] if isinstance(index, ast.Tuple | ast.Name) else [row]
            case ast.Attribute(row, "append"):
                parts = [row]
            case _:
                return False
        return any(
            isinstance(part, ast.Subscript | ast.Tuple) or text_of(part) in self.aliases
            for part in parts
        )

    def _moves_on(self, loop: ast.For | ast.While) -> bool:
        """Whether its passes write different cells, unlike those of the loop over guesses."""
        changing = set(names_bound(loop))
        for write in self._writes_in(loop):
            names = {node.id for node in ast.walk(write) if isinstance(node, ast.Name)}
            if isinstance(write, ast.Attribute) or names & changing:
                return True
        return False


def _printing_helpers(tree: ast.Module) -> Iterator[str]:
    """The names of functions that do nothing but print, such as a show(dp) or a debug(...)."""
    for function in ast.walk(tree):
        if isinstance(function, ast.FunctionDef):
            nodes = list(ast.walk(function))
            if any(map(is_print, nodes)) and not any(map(_does_more_than_print, nodes)):
                yield function.name


def _does_more_than_print(node: ast.AST) -> bool:
    match node:
        case ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
            return True
        case ast.Global() | ast.Nonlocal() | ast.Return(ast.expr()):
            return True
        case ast.Expr(ast.Call()):
            return not is_print(node)
    return False


def _is_a_count(node: ast.AST) -> bool:
    """Such as calls[0] += 1, or seen[i, j] = seen.get((i, j), 0) + 1."""
    match node:
        case ast.AugAssign(ast.Subscript(), ast.Add(), ast.Constant(1)):
            return True
        case ast.Assign([ast.Subscript(table, key) as cell], ast.BinOp(old, ast.Add(), step)):
            as_get = f"{text_of(table)}.get({text_of(key)}, 0)"
            return text_of(step) == "1" and text_of(old) in (text_of(cell), as_get)
    return False


def _hook(function: Callable[..., object], *arguments: Any) -> ast.expr:
    given = [item if isinstance(item, ast.expr) else ast.Constant(item) for item in arguments]
    return ast.Call(ast.Name(f"<{function.__name__}>", ast.Load()), given, [])
