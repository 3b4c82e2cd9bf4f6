"""What the type check of `make test` allows, and what it still refuses."""

import shutil

import pytest

from guess375 import KIT
from main import HEADER
from tools.make_test import type_check
from tools.make_test.type_check import complaints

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
    "a variable rebound to text": "best = inf\nbest = 'a'\ndef f():\n    x = 1\n    x = 'a'",
    "an object of each class": "class S: a = 1\ns = S()\ns.a\nclass S: b = 1\ns = S()\ns.b",
    "a def and then a cached one": "def f(a): ...\n@cache\ndef f(a): ...\nf.cache_clear()",
    "a def that is wrapped": "def f(a): return f(a)\nf = cache(f)\nf.cache_clear()",
    "a def and then a table": "def dp(i): return dp(i)\ndp = [[0]]\ndef g(): return dp[0][0]",
    "a trial's variable and then a table": "for t in (1, 2): t + 1\nt = [0]\ndef g(): t[0] = 1",
    "an import and then a def": "from time import time\ntime()\ndef time(a): ...\ntime(1)",
    "the header's name and then one's own": "@cache\ndef f(): ...\ncache = {1: 2}\ncache[1]",
    "a local with a replaced name": "def f(a): ...\ndef g(f): return f\ng(f=f)\ndef f(): ...",
    "a method with a replaced name": (
        "def f(a): ...\nclass S:\n    def f(self): ...\nS().f()\ndef f(): ..."
    ),
    "a replaced name in an f-string": "s = [1]\nf'{s[0]} {s[0]}' f'''\n{s[0]} {s[0]}'''\ns = 1",
    "each class in its own annotations": (
        "from __future__ import annotations\n"
        + "class S:\n    def f(self, a: 'List[S]') -> S: return a[0] or S()\n" * 2
    ),
    "a driver under its guard": (
        "class Solution: ...\ndef main(): print(n, time.time(), s)\n"
        "if __name__ == '__main__':\n    import time\n    n, s = 1, Solution()\n    main()"
    ),
    "two attempts in one class": (
        "class S:\n    def f(self, a): self.dp = {}; self.f(a)\n"
        "    def f(self): self.dp = [0]; self.f()"
    ),
    "a loop over its own variable": "n = 3\nfor n in range(n): pass",
    "a named tuple in each attempt": "P = namedtuple('P', 'a')\nP(1)\nP = namedtuple('P', 'a b')",
    "two inner defs": "def g():\n    def f(a): return f(a)\n    def f(): ...\n    return f()",
    "a variable annotated in each branch": "if pi:\n    x: int = 1\nelse:\n    x: int = 2",
    "a property with a setter": (
        "class S:\n    @property\n    def a(self): ...\n    @a.setter\n    def a(self, b): ..."
    ),
    "two attempts with a memo each": (
        "memo: Dict[Any, int] = {}\ndef rec(): return memo[1, 2]\nclass Solution: ...\n"
        "class Solution:\n    def getMoneyAmount(self, n): return memo[1][2]\nmemo = [[0]]"
    ),
    "a counter in each attempt": (
        "calls = 0\nclass S:\n    def f(self):\n        global calls; calls += 1\n"
        "calls = [0]\nclass S:\n    def f(self): calls[0] += 1"
    ),
    "a counter in a nested def": (
        "def f():\n    global calls\n    calls = 0\n    def g():\n        global calls; calls += 1"
    ),
    "a counter on a function": "def f(): f.calls += 1\nf.calls = 0\nprint(f'{f.calls}')",
    "a counter on the class": "class S:\n    def f(self): self.calls += 1\nS.calls = 0",
    "a method that is wrapped": "class S:\n    def f(self, a): ...\nS.f = cache(S.f)",
    "an error with a header's name": "try: pass\nexcept ValueError as e: print(e.args)",
    "a star import of one's own over the header's": "from time import *\ntime() - 1.0",
    "mypy's own switch for the file": "# mypy: ignore-errors\nx: int = ''",
    "anything outside the markers": "x: int = ''\n# @leet start\n# @leet end\nno Python",
    "a comment that is not UTF-8": "pass\npass\npass  # caf\xe9",
}
REFUSED = {
    "a misspelt name that never runs": ("def f(n):\n    if n < 0:\n        return cahce", 3),
    "a wrong type in a header's name": ("\nrow: List[int] = ['a']", 2),
    "a float that is not infinite": ("row = [inf]\nx: int = 1e9", 2),
    "text where infinity was": ("row = [float(\n'inf')]\nrow[0] = 'a'", 3),
    "a call that fits neither def": ("def f(a, b): ...\ndef f(a, b): ...\ndef g(): f(1)", 3),
    "a call that fits only the first def": ("def g(): f(1)\ndef f(a): ...\ndef f(a, b): ...", 1),
    "a call that fits only a later def": ("def f(a): ...\nf(1, 2)\ndef f(a, b): ...", 2),
    "the result of the last def": ("def f() -> int: ...\ndef f() -> str: ...\nx: int = f()", 3),
    "a call of a replaced method": (
        "class S:\n    def f(self, a): ...\n    def f(self): ...\nS().f(1)",
        4,
    ),
    "a call of a replaced inner def": (
        "def g():\n    def f(a): ...\n    def f(): ...\n    f(1)",
        4,
    ),
    "a local that is read too early, and a trial's global": (
        "best = 1\nclass Solution:\n    def f(self):\n        print(best)\n        best = 2",
        4,
    ),
    "text in an annotated global": ("limit: int = 1\nlimit = 'a'", 2),
    "text in an annotated local": ("def f():\n    best: int = 1\n    best = 'a'", 3),
    "a float that is returned": ("def f() -> int:\n    x = 1\n    x = x / 2\n    return x", 4),
    "a misspelt counter": ("def f(): f.cals += 1\nf.calls = 0", 1),
    "an ignore behind the header": ("from typing import *\n# type: ignore\nx: int = ''", 3),
    "an ignore on the header": ("import math  # type: ignore\nx: int = ''", 2),
    "an ignore on a line of its own": ("# type: ignore\nimport numpy\nx: int = ''", 3),
    "an ignore outside the markers": ("# type: ignore\n# @leet start\nx: int = ''\n# @leet end", 3),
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


def test_a_replaced_name_is_shown_as_it_was_written():
    (said,) = complaints(b"def pay(a): ...\npay()\ndef pay(): ...")
    assert '"pay"' in said and "of_line" not in said


def test_the_users_own_modules_are_seen(monkeypatch, write, tmp_path):
    shutil.copy(KIT / "main.py", tmp_path)
    monkeypatch.setattr(type_check, "KIT", tmp_path)
    write("bisect.py", "bisect_left: int = ''")
    write("unused.py", "x: int = ''")
    write("helper.py", "from lib.deep import pay\nrow = [0, float('inf')]\nbest: int = row[1]")
    deep = write("lib/deep.py", "def pay(a: int) -> int: return a")
    source = b"import bisect, helper\nx: int = helper.pay(bisect.bisect_left([], 0))"
    assert complaints(source) == []
    assert complaints(source + b"\nhelper.pya")[0].startswith("solution.py:3: error")
    deep.write_text("def pay(a: int) -> str: return a")  # the cache must not go by size and time
    places = sorted(line.replace("\\", "/").split(": ")[0] for line in complaints(source))
    assert places == ["lib/deep.py:1", "solution.py:2"]


def test_no_word_in_a_comment_fails_the_check():
    names = {}
    exec(PASTED, names)
    assert complaints(f"# {' '.join(names)}".encode()) == []
