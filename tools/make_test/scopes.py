"""Which names belong to a function or a comprehension."""

import ast

from guess375.judge.syntax import names_bound

Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


def body_of(node: Function | Comprehension) -> list[ast.AST]:
    if isinstance(node, Comprehension):
        return [*ast.iter_child_nodes(node)]
    return [node.body] if isinstance(node, ast.Lambda) else [*node.body]


def declared_global(function: Function) -> set[str]:
    """By the function, or by one inside it."""
    nodes = ast.walk(function)
    return {name for node in nodes if isinstance(node, ast.Global) for name in node.names}


def local_names(node: Function | Comprehension) -> set[str]:
    if isinstance(node, Comprehension):
        return {name for loop in node.generators for name in names_bound(loop.target)}
    parameters = {one.arg for one in ast.iter_child_nodes(node.args) if isinstance(one, ast.arg)}
    assigned = {name for part in body_of(node) for name in names_bound(part)}
    return parameters | (assigned - declared_global(node))
