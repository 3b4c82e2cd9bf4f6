"""Name the cause of an error where Python's own message does not."""

import ast
import math
import re
from collections.abc import Callable

from guess375.judge.verdicts import Outcome
from guess375.judge.why.observation import Entry
from guess375.judge.why.top_level import names_bound, statements
from main import marked_parts, submitted


def _divides(source: bytes) -> bool:
    """Whether it has a `/` that nothing rounds."""
    pending: list[ast.AST] = [ast.parse(source)]
    for node in pending:  # grows as we go
        function = ast.unparse(node.func) if isinstance(node, ast.Call) else ""
        if not re.search("int$|ceil|floor|round", function):
            pending += ast.iter_child_nodes(node)
    return any(isinstance(node, ast.Div) for node in pending)


def _all_indented(source: bytes) -> bool:
    return not re.search(rb"(?m)^[^\s#]", source.removeprefix(b"\xef\xbb\xbf"))


def _utf16(source: bytes) -> bool:
    return source.startswith((b"\xff\xfe", b"\xfe\xff"))


DIVISION = "/ gives an int only in Python 2, and the judge runs Python 3: write // for /."
PYTHON_2 = "This is Python 2, and the judge runs only Python 3: write"
# A pattern for the error's last line, any test that the source must pass too, and what to say.
SIGNS: list[tuple[str, Callable[[bytes], bool] | None, str]] = [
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


def hint(source: bytes, outcome: Outcome) -> str | None:
    """One line on why the file failed, if its error has a known sign."""
    if not (detail := outcome.detail):  # no error ended the run, whatever it printed
        return None
    if cause := _cut_off(source, detail) or _no_self(source, detail):
        return cause
    for error in (detail, outcome.prints):  # a class's traceback, or a script's stderr
        last = error.rstrip().rpartition("\n")[2]
        for pattern, test, sentence in SIGNS:
            if re.search(pattern, last) and (not test or test(submitted(source))):
                return sentence
    return None


def _cut_off(source: bytes, error: str) -> str | None:
    """A sentence, if the markers leave out the missing name or cut a definition in two."""
    parts = marked_parts(source)
    body, inside = statements(source) if parts else [], set[int]().union(*parts)
    sign = re.search(r"NameError: name '(\w+)'|There is no class|unexpected indent", error)
    missing = sign and (sign[1] or "Solution")
    consequence = "outside the marked part, so the plugin does not submit it."
    for statement in body:
        if statement.lineno not in inside and missing in set(names_bound(statement)):
            return f"{missing} is defined on line {statement.lineno}, {consequence}"
    lacks_a_member = re.search("has no (attribute|method)|IndentationError", error)
    nodes = [node for statement in body for node in ast.walk(statement)]
    for node in reversed([one for one in nodes if isinstance(one, ast.FunctionDef | ast.ClassDef)]):
        is_cut = node.lineno in inside and node.end_lineno not in inside
        if is_cut and (lacks_a_member or isinstance(node, ast.FunctionDef)):
            return f"The body of {node.name} ends on line {node.end_lineno}, {consequence}"
    return None


def _no_self(source: bytes, error: str) -> str | None:
    """A sentence, if a method that the error names uses self but does not take it."""
    classes = [node for node in statements(submitted(source)) if isinstance(node, ast.ClassDef)]
    for method in (one for node in classes for one in node.body if type(one) is ast.FunctionDef):
        lacks_self = "id='self'" in (code := ast.dump(method)) and "arg='self'" not in code
        if lacks_self and re.search(rf"\b{method.name}\(|in {method.name}\n", error):
            return f"{method.name} has no self. A method takes it as its first parameter."
    return None


def hint_on_calls(source: bytes, calls: list[Entry]) -> str | None:
    floats = [one for call in calls for one in call.numbers if isinstance(one, float)]
    if any(map(math.isfinite, floats)) and _divides(submitted(source)):
        return f"Some arguments are floats. {DIVISION}"
    return None
