"""In the lenient copy a placeholder has no type: a stored None, a float literal or infinity.

Each only holds the place of a value to come, as in `best = None` or `dp[i][j] = 1e9`.
"""

import ast
import re

from guess375.judge.syntax import edited, replacement, text_of
from tools.make_test.replaced import UNTYPED

INFINITY = r"(?i:float\('\s*[-+]?inf(inity)?\s*'\))|(math|np|numpy)\.inf|sys\.float_info\.max"
# Where a None is kept for later. Anywhere else, as in `is None` or `return None`, it is meant.
STORES = (
    *(ast.Assign, ast.AnnAssign, ast.NamedExpr, ast.IfExp, ast.Lambda),
    *(ast.List, ast.Tuple, ast.Dict, ast.ListComp, ast.DictComp, ast.GeneratorExp),
    *(ast.arguments, ast.Call, ast.keyword),
)
MAY_HOLD_TYPES = ("annotation", "returns", "slice")


def with_placeholders_untyped(source: str) -> str:
    tree = ast.parse(source)
    infinities, found = _names_of_infinity(tree), []
    parents: list[ast.AST] = [tree]
    for parent in parents:  # grows as we go
        types = [getattr(parent, field, None) for field in MAY_HOLD_TYPES]
        for node in ast.iter_child_nodes(parent):
            # A `case` takes no expression. Before Python 3.12, an f-string hides positions.
            if node in types or isinstance(node, ast.pattern | ast.JoinedStr):
                continue
            if isinstance(node, ast.expr) and _is_a_placeholder(node, parent, infinities):
                found.append(node)
            else:
                parents.append(node)
    return edited(source, [replacement(node, f"__import__('{UNTYPED}').x") for node in found])


def _is_a_placeholder(node: ast.expr, parent: ast.AST, infinities: set[str]) -> bool:
    match node:
        case ast.Constant(None):
            return isinstance(parent, STORES)
        case ast.Constant(float()):
            return True
        case ast.Name(ctx=ast.Load()) | ast.Attribute(ctx=ast.Load()) | ast.Call():
            return (text := text_of(node)) in infinities or bool(re.fullmatch(INFINITY, text))
    return False


def _names_of_infinity(tree: ast.Module) -> set[str]:
    """By whatever name the file imports it. A variable of its own has the type of its value."""
    nodes = list(ast.walk(tree))
    aliases = [node for node in nodes if isinstance(node, ast.alias) and node.asname]
    names = {"inf", *(str(alias.asname) for alias in aliases if alias.name == "inf")}
    names |= {f"{alias.asname}.inf" for alias in aliases if alias.name == "math"}
    variables = [node for node in nodes if isinstance(node, ast.Name)]
    return names - {node.id for node in variables if not isinstance(node.ctx, ast.Load)}
