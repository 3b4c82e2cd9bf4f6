"""The type check of `make test`: mypy on what LeetCode would run of solution.py.

mypy gets a copy with the same line numbers. In it infinity is an int, a class that a later one
replaces has another name, and the header's names are imported at the end.
"""

import ast
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path

from guess375 import KIT
from guess375.judge.run.process import PLAIN_OUTPUT
from main import HEADER, names_bound, submitted

# Nothing has to be annotated, but every body is checked.
MYPY = (
    "mypy --config-file= --check-untyped-defs --disable-error-code=var-annotated "
    "--ignore-missing-imports --no-error-summary --no-color-output"
)
CACHE = KIT / ".mypy_cache" / "test"
INFINITY = r"(?i:float\('\s*[-+]?inf(inity)?\s*'\))|(math|np|numpy)\.inf"


def _names_from(statement: str) -> list[str]:
    names: dict[str, object] = {}
    exec(statement, names)
    return [name for name in names if name != "__builtins__"]


def _header_imports(tree: ast.Module) -> dict[str, str]:
    """For each name that the file takes from the header, the import that gives it."""
    imports = {name: line.replace("*", name) for line in HEADER for name in _names_from(line)}
    own = {*names_bound(tree), *_names_from("from builtins import *")}
    for statement in map(ast.unparse, tree.body):
        if statement in HEADER:
            own.update(_names_from(statement))
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    return {name: imports[name] for name in sorted(used - own) if name in imports}


def _infinities(tree: ast.Module) -> Iterator[ast.expr]:
    """Each expression that is infinity, by whatever name the file imports it."""
    nodes = list(ast.walk(tree))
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


def _with_int_infinities(source: bytes, tree: ast.Module) -> bytes:
    starts = [0, 0, *accumulate(map(len, source.splitlines(keepends=True)))]  # by line number
    text = bytearray(source)
    last_first = sorted(_infinities(tree), key=lambda node: (-node.lineno, -node.col_offset))
    for node in last_first:
        last_line = node.end_lineno or node.lineno
        begin = starts[node.lineno] + node.col_offset
        end = starts[last_line] + (node.end_col_offset or 0)
        text[begin:end] = b"(999%s)" % (b"\n" * (last_line - node.lineno))
    return bytes(text)


def _with_replaced_classes_renamed(source: bytes, tree: ast.Module) -> bytes:
    lines = source.splitlines(keepends=True)
    latest: dict[str, int] = {}  # the line of each class so far
    for node in tree.body:
        if not isinstance(node, ast.ClassDef):
            continue
        if earlier := latest.get(node.name):
            name = node.name.encode()
            for number in range(earlier, node.lineno + 1):  # the later one may inherit from it
                keep = rb"(?<!class )" if number == node.lineno else b""
                renamed = b"%s_of_line_%d" % (name, earlier)
                lines[number - 1] = re.sub(rb"%s\b%s\b" % (keep, name), renamed, lines[number - 1])
        latest[node.name] = node.lineno
    return b"".join(lines)


def _mypy(source: bytes, imports: dict[str, str]) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:  # away from practice files such as bisect.py
        # Its full path is new each time. Otherwise the cache would trust a file's size and time.
        copy, main = Path(folder, "solution.py"), shutil.copy(KIT / "main.py", folder)
        copy.write_bytes(b"\n".join([source, *map(str.encode, imports.values())]))
        done = subprocess.run(
            [sys.executable, "-m", *MYPY.split(), f"--cache-dir={CACHE}", main, copy],
            capture_output=True,
            cwd=folder,
            env={**os.environ, **PLAIN_OUTPUT},
        )
    if not done.returncode:
        return []
    said = (done.stdout + done.stderr).decode(errors="replace").splitlines() or ["mypy crashed"]
    early = tuple(f'"{name}" is used before definition  [used-before-def]' for name in imports)
    lines = [re.sub(r"^.*?solution\.py:", "solution.py:", line) for line in said]
    lines = [line for line in lines if not line.endswith(early)]
    return [] if all(": note: " in line for line in lines) else lines


def complaints(whole_file: bytes) -> list[str]:
    """What mypy objects to. Empty if the check passes."""
    source = submitted(whole_file).decode("utf-8-sig", "backslashreplace").encode()
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError):
        return _mypy(source, {})
    imports, with_ints = _header_imports(tree), _with_int_infinities(source, tree)
    found = _mypy(_with_replaced_classes_renamed(with_ints, tree), imports)
    if found and with_ints != source:  # it may be meant as the float that it is
        return _mypy(_with_replaced_classes_renamed(source, tree), imports) and found
    return found
