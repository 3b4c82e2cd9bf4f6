"""Tell from its text whether a Python file is LeetCode-style or a stdin/stdout script."""

import ast
import codecs
import sys
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path

from guess375.judge.attempts import Attempt, LeetCodeFile, Program
from guess375.judge.verdicts import Limits, Outcome, Unrunnable, Verdict
from main import InputError

MAX_SOURCE_BYTES = 1 << 20
NEITHER = (
    "The file has neither a class Solution with getMoneyAmount(self, n)\n"
    "nor a script that reads n from stdin."
)


def attempt_in(path: Path, limits: Limits) -> tuple[Attempt, str]:
    """The way to run the file, and its description.

    The class wins over a driver, unless importing the file would read stdin.
    """
    tree = _parse(path)
    nodes = list(ast.walk(tree))
    classes = {node.name for node in nodes if isinstance(node, ast.ClassDef)}
    has_method = any(
        isinstance(node, ast.FunctionDef) and node.name == "getMoneyAmount" for node in nodes
    )
    has_class = "Solution" in classes
    script = Program([sys.executable, "--", str(path)], limits)
    if _reads_stdin(nodes) and (not (has_class and has_method) or _reads_stdin(_on_import(tree))):
        return script, "as a stdin/stdout script"
    if has_class:
        return LeetCodeFile(path, limits), "as LeetCode does"
    if _acts(tree) and not has_method:  # it may reach stdin in a way that we cannot see
        return script, "as a script, but it has no class Solution and seems not to read stdin"
    found = f" Classes found: {', '.join(sorted(classes))}." if classes else ""
    raise _rejected(NEITHER + found)


def _parse(path: Path) -> ast.Module:
    if not path.is_file():
        raise InputError(f"{path}: no such file")
    if path.suffix.lower() != ".py":
        raise InputError(f'{path}: not a .py file; for other programs use --command "./a.out"')
    if path.stat().st_size > MAX_SOURCE_BYTES:
        raise InputError(f"{path}: larger than 1 MiB")
    source = path.read_bytes()
    if source.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise _rejected("Python cannot run a UTF-16 file. Save it as UTF-8.")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            compile(source, str(path), "exec")  # finds more errors than ast.parse
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        import traceback

        where = "".join(traceback.format_exception_only(error))
        raise _rejected(f"The file has a syntax error.\n{where}") from None


def _rejected(detail: str) -> Unrunnable:
    return Unrunnable(Outcome(failure=Verdict.RE, detail=detail))


def _name(node: ast.AST) -> str:
    """The name in `name` or in `something.name`."""
    return node.id if isinstance(node, ast.Name) else getattr(node, "attr", "")


def _reads_stdin(nodes: Iterable[ast.AST]) -> bool:
    for node in nodes:
        match node:
            case ast.Call(func=function) if _name(function) == "input":
                return True
            case ast.Call(func=function, args=[ast.Constant(value=0 | "/dev/stdin"), *_]):
                if _name(function) in ("open", "read", "fdopen", "FileIO"):
                    return True
            case _ if _name(node) == "stdin":
                return True
    return False


def _acts(tree: ast.Module) -> bool:
    """Whether the top level has a statement that calls something, not counting definitions."""
    passive = (ast.FunctionDef, ast.ClassDef, ast.Assign, ast.AnnAssign)
    return any(_calls(node) for node in tree.body if not isinstance(node, passive))


def _calls(root: ast.AST) -> bool:
    return any(isinstance(node, ast.Call) for node in ast.walk(root))


def _on_import(tree: ast.Module) -> Iterator[ast.AST]:
    """The top level outside `if __name__ == "__main__"`, and what the names in it lead to."""
    # Definitions run only when used: functions, and aliases like `read = sys.stdin.readline`.
    definitions: dict[ast.AST, str] = {}
    for node in ast.walk(tree):
        match node:
            case ast.FunctionDef(name=name):
                definitions[node] = name
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Attribute()) if not _calls(node):
                definitions[node] = name
    unused = {name: node for node, name in definitions.items()}
    pending: list[ast.AST] = [tree]
    while pending:
        yield (node := pending.pop())
        if isinstance(node, ast.If) and "__name__" in map(_name, ast.walk(node.test)):
            pending += node.orelse
        else:
            pending += (child for child in ast.iter_child_nodes(node) if child not in definitions)
        if used := unused.pop(_name(node), None):
            pending.append(used)
