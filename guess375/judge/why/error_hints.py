"""Name the cause of an error where Python's own message does not."""

import ast
import math
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from guess375.judge.syntax import is_print, names_bound, statements, text_of
from guess375.judge.verdicts import Outcome
from guess375.judge.why.observation import Entry
from main import marked_parts, submitted


def _divides(source: str, error: str = "") -> bool:
    """Whether it has a `/` that nothing rounds or only prints."""
    pending: list[ast.AST] = [*_suspects(source, error)]
    for node in pending:  # grows as we go
        function = text_of(node.func) if isinstance(node, ast.Call) else ""
        if not (re.search("int$|ceil|floor|round", function) or is_print(node)):
            pending += ast.iter_child_nodes(node)
    return any(isinstance(node, ast.Div) for node in pending)


def _suspects(source: str, error: str) -> list[ast.stmt]:
    """Solution, the statements in the traceback, and whatever those name. Of a script, all."""
    body = statements(source)
    last = {name: statement for statement in body for name in names_bound(statement)}
    if "Solution" not in last:
        return body
    lines = [int(number) for number in re.findall(r", line (\d+), in ", error)]
    found = [one for one in body if any(one.lineno <= at <= (one.end_lineno or 0) for at in lines)]
    found.append(last.pop("Solution"))
    for statement in found:  # grows as we go
        names = {node.id for node in ast.walk(statement) if isinstance(node, ast.Name)}
        found += [last.pop(name) for name in names & last.keys()]
    return found


def _all_indented(source: str, _: str) -> bool:
    return not re.search(r"(?ma)^[^\s#]", source)


def _utf16(source: str, _: str) -> bool:
    return source.startswith((r"\xff\xfe", r"\xfe\xff"))  # what becomes of its BOM


def _garbled(path: Path, error: str) -> bool:
    """Whether a syntax error's line has bytes that are not UTF-8, and not just in a comment.

    Only the file itself shows that: once decoded, such a byte looks like an escape in a string.
    """
    if place := re.search(r'", line (\d+)\n(.*\n)*SyntaxError.*\s*\Z', error):
        with suppress(OSError, IndexError):  # it may have changed since
            line = path.read_bytes().splitlines()[int(place[1]) - 1]
            return "\ufffd" in line.decode(errors="replace").partition("#")[0]
    return False


OUTSIDE = "outside the marked part, so the plugin does not submit it."
DIVISION = "/ gives an int only in Python 2, and the judge runs Python 3: write // for /."
PYTHON_2 = "This is Python 2, and the judge runs only Python 3: write"
# A pattern for the error's last line, any test of the source and the error, and what to say.
SIGNS: list[tuple[str, Callable[[str, str], bool] | None, str]] = [
    ("name 'xrange' is not", None, f"{PYTHON_2} range for xrange."),
    ("name 'raw_input' is not", None, f"{PYTHON_2} input for raw_input."),
    ("(name|'sys' has no attribute) 'maxint'", None, f"{PYTHON_2} sys.maxsize for sys.maxint."),
    ("Missing parentheses in call to 'print'", None, f"{PYTHON_2} print(x) for print x."),
    (
        "^TypeError: ('float' object cannot be interpreted|list indices .* not float)"
        "|returned a value of type float,",
        _divides,
        DIVISION,
    ),
    (
        "^IndentationError: unexpected indent",
        _all_indented,
        "The paste is indented as a whole. Move every line left, until `class` starts its line.",
    ),
    (
        r"character U\+(00A0|2007|202F)",
        None,
        "The paste has non-breaking spaces, as web pages do. Replace them with plain spaces.",
    ),
    ("^(Syntax|Value)Error", _utf16, "Python cannot run a UTF-16 file. Save it as UTF-8."),
]


def hint(path: Path, source: str, outcome: Outcome) -> str | None:
    """One line on why the file failed, if its error has a known sign."""
    if not (detail := outcome.detail):  # no error ended the run, whatever it printed
        return None
    for check in (_defined_outside, _cut_in_two, _no_self):
        if cause := check(source, detail):
            return cause
    for error in (detail, outcome.prints):  # a class's traceback, or a script's stderr
        last = error.rstrip().rpartition("\n")[2]
        for pattern, test, sentence in SIGNS:
            if re.search(pattern, last) and (not test or test(submitted(source), error)):
                return sentence
        if _garbled(path, error):
            return "That line is in another encoding. Save the file as UTF-8."
    return None


def _defined_outside(source: str, error: str) -> str | None:
    """A sentence, if the markers leave out the name that the error misses."""
    if not marked_parts(source):
        return None
    missing = _missing_name(error)
    inside = _marked_lines(source)
    for statement in statements(source):
        if statement.lineno not in inside and missing in set(names_bound(statement)):
            return f"{missing} is defined on line {statement.lineno}, {OUTSIDE}"
    return None


def _marked_lines(source: str) -> set[int]:
    return set[int]().union(*marked_parts(source))


def _missing_name(error: str) -> str | None:
    if name_error := re.search(r"NameError: name '(\w+)'", error):
        return name_error[1]
    # Methods are unexpectedly indented if the first line of their class is left out.
    return "Solution" if re.search("There is no class|unexpected indent", error) else None


def _cut_in_two(source: str, error: str) -> str | None:
    """A sentence, if the marked part ends inside a function, or a class that lacks a member."""
    lacks_a_member = re.search("has no (attribute|method)|IndentationError", error)
    for node in _cut_definitions(source):
        if lacks_a_member or isinstance(node, ast.FunctionDef):
            return f"The body of {node.name} ends on line {node.end_lineno}, {OUTSIDE}"
    return None


def _cut_definitions(source: str) -> list[ast.FunctionDef | ast.ClassDef]:
    """Those that begin inside the marked part and end outside it, innermost first."""
    inside = _marked_lines(source)
    nodes = [node for statement in statements(source) for node in ast.walk(statement)]
    definitions = [node for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)]
    return [
        one for one in definitions[::-1] if one.lineno in inside and one.end_lineno not in inside
    ]


def _no_self(source: str, error: str) -> str | None:
    """A sentence, if the error comes of a method that does not take self."""
    for method in _methods(source):
        is_named = re.search(rf"\b{method.name}\(|in {method.name}\n", error)
        lacks_self = is_named and _uses_self_without_taking_it(method)
        if lacks_self or _has_no_room_for_self(method, error):
            return f"{method.name} has no self. A method takes it as its first parameter."
    return None


def _uses_self_without_taking_it(method: ast.FunctionDef) -> bool:
    nodes = list(ast.walk(method))
    is_taken = any(isinstance(node, ast.arg) and node.arg == "self" for node in nodes)
    uses = {type(node.ctx) for node in nodes if isinstance(node, ast.Name) and node.id == "self"}
    return uses == {ast.Load} and not is_taken


def _methods(source: str) -> list[ast.FunctionDef]:
    """Without those of a class that a later one replaces, or that a later def does."""
    body = statements(submitted(source))
    classes = {node.name: node for node in body if isinstance(node, ast.ClassDef)}
    methods = {
        (name, node.name): node
        for name, owner in classes.items()
        for node in owner.body
        if isinstance(node, ast.FunctionDef)
    }
    return list(methods.values())


def _has_no_room_for_self(method: ast.FunctionDef, error: str) -> bool:
    """Whether it was given one argument too many, and has no self by any name."""
    parameters = [one.arg for one in (*method.args.posonlyargs, *method.args.args)]
    one_too_many = rf"\.{method.name}\(\) takes .* but {len(parameters) + 1} (was|were) given"
    is_static = "staticmethod" in map(text_of, method.decorator_list)
    if is_static or not re.search(one_too_many, error):
        return False
    return not (parameters and _is_meant_as_self(parameters[0], method))


def _is_meant_as_self(parameter: str, method: ast.FunctionDef) -> bool:
    owners = [text_of(one.value) for one in ast.walk(method) if isinstance(one, ast.Attribute)]
    return parameter in ("self", "cls", "this", "me", "_") or parameter in owners


def hint_on_calls(source: str, calls: list[Entry]) -> str | None:
    floats = [one for call in calls for one in call.numbers if isinstance(one, float)]
    if any(map(math.isfinite, floats)) and _divides(submitted(source)):
        return f"Some arguments are floats. {DIVISION}"
    return None
