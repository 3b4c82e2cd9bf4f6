"""What the type check of `make test` allows, and what it still refuses."""

import pytest

from main import HEADER
from tools.type_check import complaints

PASTED = "".join(f"{line}\n" for line in HEADER)
ALLOWED = {
    "two defs of a method": "class S:\n    def f(self) -> int: pass\n    def f(self): return 1",
    "two defs that differ": "def f(a: str) -> None: ...\ndef f(a, b): ...\nprint(f(1, b=2))",
    "a variable annotated twice": "def f():\n    best: int = 0\n    best: int = 1",
    "a global made by a function": "def f(): return seen[1]\ndef g():\n    global seen; seen = {}",
    "a global with a header's name": "def f():\n    global cache, e\n    cache, e = {}, 0; e += 1",
    "the header pasted in": PASTED + "[0][pow(2, 3, 5) + bisect.bisect([], 0)]; copy.copy(chain)",
    "own names behind the header": PASTED.replace("\n", "  # x\r\n") + "cache = {1: 2}; e = 'a'",
    "quoted types": "from typing import *\nrow: 'List[int]' = []\nseen = {1}  # type: Set[int]",
    "a stand-in for an import": "try: from functools import cache\nexcept:\n    def cache(f): ...",
    "a star import that comes last": "from bisect import *\nbisect([], 0)",
    "an import in the class": "class S:\n    from functools import cache\n    f = cache(abs)",
    "a helper called on the class": "class S:\n    def f(a: int): return a\nS.f(1)",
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
    "an error in the first def": ("def f(): return cahce\ndef f(): ...", 1),
    "an error in the second def": ("def f(): ...\ndef f(): return cahce", 2),
    "a misspelt use of a global": ("def f():\n    global seen\n    seen = {}\n    sen[1]", 4),
    "a misspelt global": ("def f():\n    global sen\n    seen = {}\ndef g(): return seen", 4),
    "a global that is only updated": ("count = 0\ndef f():\n    global cuont; cuont += 1", 3),
    "a wrong type behind the header": (PASTED + "x: int = sqrt(4)", len(HEADER) + 1),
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


def test_no_word_in_a_comment_fails_the_check():
    names = {}
    exec(PASTED, names)
    assert complaints(f"# {' '.join(names)}".encode()) == []
