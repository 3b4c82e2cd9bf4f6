"""What the type check of `make test` allows, and what it still refuses."""

import pytest

from tools.type_check import complaints

ALLOWED = {
    "the header's names": "@cache\ndef f(row: List[int]) -> int: return deque(row)[sys.maxsize]",
    "a header name of one's own": "cache = {1: 2}\ndef add(a): return cache[a] + next(count(1))",
    "one's own star import": "from collections import *\nfrom math import *\nCounter([e])",
    "infinity": "row = [0]\nrow[0] = inf\nrow += [-math.inf, float(\n'Infinity'), float('+inf')]",
    "infinity by other names": "import math as m\nfrom math import inf as I\nx: int = I + m.inf",
    "infinity in a constant": "INF = float('inf')\ndef f() -> int: return INF",
    "infinity as a float": "best = inf\nbest = min(best, 1.5)",
    "a later class": "class S:\n    a = 1\n    def f(self): S.a\nclass S:\n    b = 1\nS.b",
    "a later class that inherits": "class S:\n    a = 1\nclass S(S):\n    b = 1\nS.a + S.b",
    "anything outside the markers": "x: int = ''\n# @leet start\n# @leet end\nno Python",
    "a comment that is not UTF-8": "pass\npass\npass  # caf\xe9",
}
REFUSED = {
    "a misspelt name that never runs": ("def f(n):\n    if n < 0:\n        return cahce", 3),
    "a wrong type in a header's name": ("\nrow: List[int] = ['a']", 2),
    "a float that is not infinite": ("row = [inf]\nx: int = 1e9", 2),
    "text where infinity was": ("best = float(\n'inf')\nbest = 'a'", 3),
    "a variable that is only called inf": ("inf = 'a'\nx: int = inf", 2),
    "a function defined twice": ("def f(): ...\ndef f(): ...", 2),
    "an error in a replaced class": ("class S:\n    a: int = ''\nclass S: ...", 2),
    "an error in the later class": ("class S: ...\nclass S:\n    a: int = ''", 3),
    "a use before its definition": ("print(x)\nx = 1", 1),
    "a name from outside the markers": ("x = 1\n# @leet start\nprint(x)\n# @leet end", 3),
    "a syntax error": ("\nclass Solution", 2),
}


@pytest.mark.parametrize("name", ALLOWED)
def test_allowed(name):
    assert complaints(ALLOWED[name].encode("latin-1")) == []


@pytest.mark.parametrize("name", REFUSED)
def test_refused_on_the_files_own_line(name):
    source, line = REFUSED[name]
    assert complaints(source.encode())[0].startswith(f"solution.py:{line}: error")
