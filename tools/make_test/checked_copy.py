"""The copies of solution.py that mypy gets. Each keeps the file's own line numbers.

as written  the file, and then an import of the names that it takes from LeetCode's header
lenient     also with no type for a replaced name, or for an attribute that is added
"""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from guess375.judge.syntax import Definition, edited, names_bound, replacement, statements, text_of
from main import HEADER
from tools.make_test.replaced import UNTYPED, Binding, with_replaced_names_untyped
from tools.make_test.scopes import declared_global

Files = dict[Path, str]  # by their paths below the kit's folder
SOLUTION = Path("solution.py")
# As a comment in the files, since other flags would make mypy's cache useless.
SETTINGS = '\n# mypy: allow-redefinition, disable-error-code="no-redef, method-assign, name-match"'


def as_written(files: Files) -> Files:
    return files | _with_names(files[SOLUTION], _imports(HEADER))


def lenient(files: Files) -> Files:
    source, pasted = _without_header(files[SOLUTION])
    given = _imports(HEADER + pasted)
    given |= {name: f"from {UNTYPED} import {name}" for name in _globals_made(ast.parse(source))}
    source = _with_added_attributes_untyped(with_replaced_names_untyped(source, given))
    files = files | _with_names(source, given | {UNTYPED: f"import {UNTYPED}"})
    return {path: source + SETTINGS for path, source in files.items()}


def _imports(header: list[str]) -> dict[str, str]:
    """For each name that the lines import, a line that imports it alone."""
    imports: dict[str, str] = {}
    for line in header:
        names: dict[str, object] = {}
        exec(line, {}, names)
        imports |= {name: line.replace("*", name) for name in names}
    return imports


def _with_names(source: str, imports: dict[str, str]) -> Files:
    """The file, and a module from which its new last line takes the names that it lacks."""
    words = {UNTYPED, *re.findall(r"\w+", source)}  # from quoted types and comments too
    lacking = words.intersection(imports).difference(*map(names_bound, statements(source)))
    names = [name for name in sorted(lacking) if not imports[name].startswith("from builtins")]
    header = ["# mypy: ignore-errors", *(imports[name] for name in names), f"__all__ = {names}"]
    ending = "\nfrom _header import *  # type: ignore" if statements(source) else ""
    return {SOLUTION: source + ending, Path("_header.py"): "\n".join(header)}


def _without_header(source: str) -> tuple[str, list[str]]:
    """The file without its own copies of the header's lines, and those lines.

    mypy keeps the first meaning of a name, and Python the last, so `_with_names` takes over.
    """
    imports = [one for one in statements(source) if isinstance(one, ast.Import | ast.ImportFrom)]
    pasted = [statement for statement in imports if text_of(statement) in HEADER]
    blanked = edited(source, [replacement(statement, "") for statement in pasted])
    return blanked, [text_of(statement) for statement in pasted]


def _globals_made(tree: ast.Module) -> Iterator[str]:
    """Each name that a function declares global and gives a value. `name += 1` gives it none."""
    for function in ast.walk(tree):
        if isinstance(function, ast.FunctionDef):
            bindings = [node for node in ast.walk(function) if isinstance(node, Binding)]
            yield from declared_global(function) & set[str]().union(*map(names_bound, bindings))


def _with_added_attributes_untyped(source: str) -> str:
    """f.calls becomes _untyped(f).calls, if it is put on a definition or by a replaced method."""
    nodes = list(ast.walk(ast.parse(source)))
    holders = {f"{UNTYPED}.self", *(node.name for node in nodes if isinstance(node, Definition))}
    members = [member for node in nodes if isinstance(node, ast.ClassDef) for member in node.body]
    updated = {node.target for node in nodes if isinstance(node, ast.AugAssign)}
    attributes = [node for node in nodes if isinstance(node, ast.Attribute)]
    assigned = [one for one in attributes if isinstance(one.ctx, ast.Store) and one not in updated]
    added = {one.attr for one in assigned if text_of(one.value) in holders}
    added = added.difference(*map(names_bound, members))
    owners = [use.value for use in attributes if use.attr in added and type(use.value) is ast.Name]
    return _with_values(source, nodes, {owner: f"{UNTYPED}({owner.id})" for owner in owners})


def _with_values(source: str, nodes: list[ast.AST], values: dict[ast.expr, str]) -> str:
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
