"""Which of a file's top-level statements its class Solution needs.

spare   a statement that the class does not need: a trial, an earlier attempt, an unused helper
trial   a spare statement that prints, calls the file's code, or uses what a trial made
live    a name is live at a place if needed code may still read it from there on

Syntax cannot settle this for all of Python. In doubt a statement is needed, and whoever runs a copy
without the spare ones must first check that it behaves as the file does.
"""

import ast
from collections.abc import Iterator

from guess375.judge.syntax import (
    Definition,
    Function,
    edited,
    in_scope,
    is_main_guard,
    is_print,
    names_bound,
    names_used,
    replacement,
    statements,
)
from guess375.judge.why.effects import Effects
from main import METHOD, submitted


def without(source: bytes, left_out: list[ast.stmt]) -> bytes:
    """The other lines keep their numbers."""
    return edited(source, [replacement(one, "") for one in left_out]) if left_out else source


def spare(source: bytes) -> list[ast.stmt]:
    """In the file's order. They may stand in a loop or a branch that is itself needed."""
    body = _as_loaded(source)
    if not any("Solution" in names_bound(statement) for statement in body):
        return []
    return list(_left_out(body, _Search(body).needed))


def trials(source: bytes) -> list[ast.stmt]:
    found, tried = [], {f".{METHOD}", *Effects(_as_loaded(source)).functions}
    for statement in spare(source):
        prints = any(map(is_print, in_scope(statement)))
        if not isinstance(statement, Definition) and (prints or names_used(statement) & tried):
            found.append(statement)
            tried.update(names_bound(statement))
    return found


def _as_loaded(source: bytes) -> list[ast.stmt]:
    """The statements, with nothing under `if __name__ == "__main__"`, as that never runs."""
    body = statements(submitted(source))
    for node in [node for statement in body for node in in_scope(statement)]:
        if isinstance(node, ast.If) and is_main_guard(node):
            node.body = []
    return body


def _left_out(block: list[ast.stmt], needed: set[ast.stmt]) -> Iterator[ast.stmt]:
    for statement in block:
        if statement not in needed:
            yield statement
            continue
        for inner in _blocks(statement):
            yield from _left_out(inner, needed)


class _Search:
    """First for what defines the class and all that it refers to, then for what changes those."""

    def __init__(self, body: list[ast.stmt]) -> None:
        self.effects = Effects(body)
        self.needed: set[ast.stmt] = set()
        self.live_at_the_end = {"Solution", f".{METHOD}"}
        self.class_calls: set[str] | None = None  # known after the first round
        self._until_no_more(body)
        self.class_calls = set(self.live_at_the_end)
        self._until_no_more(body)

    def _until_no_more(self, body: list[ast.stmt]) -> None:
        before = -1
        while before < len(self.needed):
            before = len(self.needed)
            self._through_block(body, self.live_at_the_end)
            for statement in self.needed.intersection(body):
                self.live_at_the_end |= _held_on_to(statement)

    def _through_block(self, block: list[ast.stmt], live: set[str]) -> set[str]:
        """Given what is live after the block, what is live before it."""
        for statement in reversed(block):
            if statement in self.needed or self._is_needed(statement, live):
                self.needed.add(statement)
                live = self._through(statement, live)
        return live

    def _through(self, statement: ast.stmt, live: set[str]) -> set[str]:
        if not (blocks := _blocks(statement)):
            return live.difference(names_bound(statement)) | self.effects.reads(statement)
        children = ast.iter_child_nodes(statement)
        head = [child for child in children if isinstance(child, ast.expr | ast.withitem)]
        loop_variables = {name for part in head for name in names_bound(part)}
        live = live.union(*map(self.effects.reads, head))
        while True:  # a block may run many times, or never
            inside = set[str]().union(*(self._through_block(block, live) for block in blocks))
            if inside - loop_variables <= live:
                return live
            live = live | (inside - loop_variables)

    def _is_needed(self, statement: ast.stmt, live: set[str]) -> bool:
        if live.intersection(names_bound(statement)) or _jumps(statement):
            return True
        if isinstance(statement, Definition) or self.class_calls is None:
            return False
        if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant):
            return True  # a docstring, the one thing that may precede `from __future__`
        if any(isinstance(node, ast.alias) for node in in_scope(statement)):
            return True  # an import
        if self._is_a_working(statement, live):
            return True
        return self.effects.may_change(statement, live, self.class_calls)

    def _is_a_working(self, statement: ast.stmt, live: set[str]) -> bool:
        """Whether it reads a live table. The report lists that, even if a slip wastes it."""
        if is_print(statement) or not names_used(statement).isdisjoint(self.effects.functions):
            return False
        tables = [node.value for node in in_scope(statement) if isinstance(node, ast.Subscript)]
        return any(ast.unparse(table) in live for table in tables)


def _held_on_to(node: ast.AST) -> set[str]:
    """What it may still reach after it has run: from a function, or as `b = a` holds on to a."""
    match node:
        case ast.FunctionDef(name):
            return names_used(node) - {name, f".{name}"}  # to call itself is not to be called
        case ast.Assign(value=ast.Name(name)):
            return {name}
        case _ if isinstance(node, Function):
            return names_used(node)
    return set[str]().union(*map(_held_on_to, ast.iter_child_nodes(node)))


def _blocks(statement: ast.stmt) -> list[list[ast.stmt]]:
    """The lists of statements directly inside a loop, an `if`, a `try` or the like."""
    if isinstance(statement, Definition):
        return []
    clauses = [statement, *getattr(statement, "handlers", []), *getattr(statement, "cases", [])]
    blocks = [getattr(one, part, []) for one in clauses for part in ("body", "orelse", "finalbody")]
    return [block for block in blocks if block]


def _jumps(statement: ast.stmt) -> bool:
    """Whether it has a `break` or a `continue` for the loop around it."""
    if isinstance(statement, ast.For | ast.While):
        return False
    inner = [one for block in _blocks(statement) for one in block]
    return isinstance(statement, ast.Break | ast.Continue) or any(map(_jumps, inner))
