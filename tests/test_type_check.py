"""What the type check of `make test` allows, and what it still refuses."""

import ast
import errno
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from guess375 import KIT, PACKAGE
from main import HEADER, InputError
from tests.conftest import TABLE
from tools.make_test import type_check
from tools.make_test.checked_copy import SOLUTION, as_written, lenient
from tools.make_test.type_check import check

PASTED = "".join(f"{line}\n" for line in HEADER)
MEMO = (
    "class S:\n    def __init__(self): self.memo{} = None\n"
    "    def f(self): return self.memo[1]\n    def g(self): self.memo = [0, 0]"
)
ROWS = "t = [0] * 3\nt[1] = [0] * 3\n"
ALLOWED = {
    "two defs of a method": "class S:\n    def f(self) -> int: pass\n    def f(self): return 1",
    "two defs that differ": "def f(a: str) -> None: ...\ndef f(a, b): ...\nprint(f(1, b=2))",
    "a variable annotated twice": "def f():\n    best: int = 0\n    best: int = 1",
    "a global made by a function": "def f(): return seen[1]\ndef g():\n    global seen; seen = {}",
    "and then made again": "def g():\n    global seen; seen = {}\ng()\nprint(seen)\nseen = []",
    "a global with a header's name": "def f():\n    global cache, e\n    cache, e = {}, 0; e += 1",
    "the header pasted in": PASTED + "[0][pow(2, 3, 5) + bisect.bisect([], 0)]; copy.copy(chain)",
    "own names behind the header": PASTED.replace("\n", "  # x\n") + "cache = {1: 2}; e = 'a'",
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
    "the helper of a replaced method": (
        "class S:\n    def f(self): self.memo: dict = {}\n"
        "    def helper(self): return self.memo[1]\n    def f(self): ..."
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
    "an ignore above all the code": "# type: ignore\nx: int = ''",
    "two star imports": "from os import *\nfrom sys import *\nfrom decimal import *\nDecimal(1)",
    "a dotted import twice": "import xml.dom\nxml.dom.Node\nimport xml.dom\nclass S: ...\n" * 2,
    "None in a class body": "class S:\n    dp = None\n    def f(self): self.dp = [0]; self.dp[0]",
    "None for an inner def to replace": (
        "def f():\n    memo = None\n    def g():\n        nonlocal memo; memo = {}\n"
        "    def h(): memo[1] = 1"
    ),
    "an f-string that ast cannot write": "if f\"{'\u3000'.join('ab')}\".strip(): print(inf)",
    "a long chain of elif": "def f(n):\n    if n: pass\n" + "    elif n < inf: pass\n" * 400,
    "an overload": (
        "@overload\ndef f(a: int) -> int: ...\n@overload\ndef f(a: str) -> str: ...\n"
        "def f(a): return a\nf(1) + 1"
    ),
    "a type variable in each attempt": "T = TypeVar('T')\ndef f(a: T) -> T: return a\n" * 2,
    "an earlier class that returns itself": "class S:\n    def f(self) -> 'S': return self\n" * 2,
    "a sum and then text": "total = 0\nfor a in [1]: total += a\ndel total\ntotal = ''",
    "a default from a replaced name": "a = 1\ndef f(a=a): return [a for a in range(a)]\na = ''",
    "a member with a replaced name": "a = 1\nclass S:\n    a = 2\nS.a + 1\na = ''",
    "any use above the last definition": "def f(a): ...\nf(1, 2, 3)\ndef f(a, b): ...",
    "a memo that starts as None": MEMO.format(""),
    "and is annotated": MEMO.format(": List[Any]"),
    "a best that starts as None": (
        "def f(dp: List[int]):\n    best = None\n    for c in dp:\n"
        "        if best is None or c < best: best = c\n    dp[0] = best"
    ),
    "a table of None": "choice = [[None] * 3 for _ in range(3)]\nchoice[1][2] = 1",
    "None in other places": (
        "def f(memo: dict = None):\n    a, b = None, {k: None for k in 'a'}\n"
        "    c = dict.fromkeys('a', None)\n    b['a'] = c['a'] = a + 1"
    ),
    "the largest float": "row = [0]\nrow[0] = sys.float_info.max",
    "1e9 as a sentinel": "row = [0]\nrow[0] = 1e9\nrow[0] = min(row[0], -1e9 + 7)",
    "a nonlocal that is bound further down": (
        "def f():\n    def g():\n        nonlocal calls\n        calls += 1\n    calls = 0\n    g()"
    ),
    "a helper that returns float": "def f() -> float: return 0\ndef g() -> int: return f()",
    "an accurate float": "def f() -> int:\n    best: float = inf\n    return min(best, 1)",
    "a sentinel by division": "def f(r: int) -> int:\n    best = r / 2\n    return min(best, r)",
    "the result of get": "def f(memo: Dict[int, int]) -> int: return memo.get(1)",
    "an Optional table": "def f(dp: List[Optional[int]]) -> int: return max(dp[0], 1) + dp[1]",
    "a table of False": "dp = [[False] * 3 for _ in range(3)]\ndp[1][2] = len(dp)",
    "a dict of False": "dp = defaultdict(lambda: False)\ndp[1] = len(dp)\ndp[1] += len(dp)",
    "rows in a list of None": "dp = [None] * 3\ndp[0] = [0] * 3\ndp[0][0] = 1",
    "rows in a list of zeros": f"{ROWS}t[1][2] = t[1][0] + 1",
    "such a row in other uses": (
        f"{ROWS}t[1].append(len(t[1]))\nfor x in t[1]: print(*t[1])\nmin(t[1])"
    ),
    "pairs in a table of zeros": (
        "t = [[0] * 3]\nt[0][0] = (0, 1)\ncost, guess = t[0][0]\nt[0][1] = min(t[0][0], (1, 2))"
    ),
    "records in a table of -1": (
        "class Best(NamedTuple): cost: int\nt = [-1]\nt[0] = Best(1)\nt[0].cost"
    ),
    "rows in a dict of zeros": "t = {k: 0 for k in range(3)}\nt[1] = {2: 3}\nt[1][2] += 1",
    "rows in a list of False": "t = [False] * 3\nt[1] = [0] * 3\nt[1][2] = 1",
    "pairs in a table of infinity": "dp = [inf] * 3\ndp[0] = (1, 2)\ncost, guess = dp[0]",
    "infinity in a mixed dict": "state = {'best': inf, 'path': []}\nstate['path'].append(1)",
    "and None too": "best = {'cost': inf, 'k': None, 'side': '', 'path': []}\n1 < best['cost']",
    "a method of a mix": "best = [inf, None, '', []]\nbest[3].append(1)",
    "pairs in a table of None": (
        "def f(n: int) -> int:\n    dp = [[None] * n]\n    dp[0][0] = (1, 2)\n"
        "    cost, guess = dp[0][0]\n    return cost"
    ),
    "a None that is never returned": "def f(n: int) -> int:\n    for k in range(n): return k",
    "a bare return": "def f(n: int) -> int:\n    if n < 0: return\n    return n",
    "a result where None is declared": "def f(n: int) -> None: return n",
    "streams that are set up": (
        "import sys\nsys.stdout.reconfigure(encoding='utf-8')\nsys.stdin.reconfigure(newline='')\n"
        "sys.stderr = io.TextIOWrapper(sys.stderr.detach())"
    ),
    "text on a heap of ints, which only the run catches": "costs = [1]\nheappush(costs, 'a')",
    "infinity on a heap": "costs = [1]\nheappush(costs, inf)",
    "None on a heap": "costs = [(9, None)]\nheapq.heappush(costs, (1, 2))",
    "infinity in a sorted list": "costs = [1]\nbisect.insort(costs, inf)",
    "min by a dict's get": "d = {1: 2}\nmin(d, key=d.get)\nsorted(d, key=d.get)",
    "a helper with no parameters": "class S:\n    def table(): return [0]\nS.table()",
    "a coding line": "# coding: gbk\n# \ufffd\n@cache\ndef f(): ...",
}
REFUSED = {
    "a misspelt name that never runs": ("def f(n):\n    if n < 0:\n        return cahce", 3),
    "a wrong type in a header's name": ("\nrow: List[int] = ['a']", 2),
    "a line below a placeholder": ("row = [0, float(\n'inf')]\nx: int = ''", 3),
    "a misspelt name beside infinity in an f-string": ("def f(): f'{0 == inf} {cahce}'", 1),
    "a misspelt method of a stream": ("import sys\nsys.stdout.reconfigur(newline='')", 2),
    "a name that is nearly float": ("def f(): return flaot('inf')", 1),
    "a name that is nearly None": ("def f(): return Nome", 1),
    "a misspelt method of a table of floats": ("row = [inf]\nrow.apend(1)", 2),
    "a misspelt method beside a None": ("def f(a: Optional[int]):\n    [a + 1].apend(1)", 2),
    "a wrong call beside a None": ("def f(a: Optional[int]):\n    a + len([], 2)", 2),
    "text on the line below a None": ("def f(a: Optional[int]):\n    a + 1\n    1 + ''", 3),
    "text in a table of ints": ("row = [0]\nrow[0] = ''", 2),
    "an int that is indexed": ("row = [0]\nrow[0] = 1\nrow[0][0]", 3),
    "also beside a row in a table of None": ("t = [None]\nt[0] = [0]\nn = 1\nn[0]", 4),
    "or None in a table of ints": ("t = [0]\nt[0] = None\nt[0][0]", 3),
    "a row in a table of text": ("t = ['']\nt[0] = [0]", 2),
    "text, in a file where ints hold places": (f"{ROWS}t[2] = ''", 3),
    "a misspelt name there": (f"{ROWS}itn(t)", 3),
    "a misspelt method of the table there": (f"{ROWS}t.apend(0)", 3),
    "a missing argument there": (f"{ROWS}def f(a: int): ...\nf()", 4),
    "a helper with no parameters, called on self": (
        "class S:\n    def f(): ...\n    def g(self): self.f()",
        3,
    ),
    "a syntax error about None": ("\nNone = 1", 2),
    "a call that fits neither def": ("def f(a, b): ...\ndef f(a, b): ...\ndef g(): f(1)", 3),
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
    "a member that is set from outside": ("class S:\n    calls = 0\nS.calls = 0\nS.calls + ''", 4),
    "a call that fits no overload": (ALLOWED["an overload"] + "\nf([])", 7),
    "a local with a replaced name": ("a = 1\ndef f(a: int): a + ''\na = ''", 2),
    "only the error, beside an earlier attempt": ("class S: ...\nclass S: ...\ncahce", 3),
    "only the error, beside None in a class": (ALLOWED["None in a class body"] + "\ncahce", 4),
    "a misspelt counter": ("def f(): f.cals += 1\nf.calls = 0", 1),
    "an ignore behind the header": ("from typing import *\n# type: ignore\nx: int = ''", 3),
    "an ignore on the header": ("import math  # type: ignore\nx: int = ''", 2),
    "a variable that is only called inf": ("inf = 'a'\nx: int = inf", 2),
    "an error in the first def": ("def f(): return cahce\ndef f(): ...", 1),
    "an error in the second def": ("def f(): ...\ndef f(): return cahce", 2),
    "a misspelt use of a global": ("def f():\n    global seen\n    seen = {}\n    sen[1]", 4),
    "a misspelt global": ("def f():\n    global sen\n    seen = {}\ndef g(): return seen", 4),
    "a global that is only updated": ("count = 0\ndef f():\n    global cuont; cuont += 1", 3),
    "a wrong type behind the header": (PASTED + "x: str = isqrt(4)", len(HEADER) + 1),
    "an error in a replaced class": ("class S:\n    a: int = ''\nclass S: ...", 2),
    "an error in the later class": ("class S: ...\nclass S:\n    a: int = ''", 3),
    "a use before its definition": ("print(x)\nx = 1", 1),
    "a name from outside the markers": ("x = 1\n# @leet start\nprint(x)\n# @leet end", 3),
    "a syntax error": ("\nclass Solution", 2),
}


@pytest.mark.parametrize("name", ALLOWED)
def test_allowed(name):
    assert check(ALLOWED[name]) == []


@pytest.mark.parametrize(
    "name",
    ["None in a class body", "None for an inner def to replace", "an overload", "two star imports"],
)
def test_also_in_a_file_that_needs_the_lenient_copy(name):
    assert check(f"class Old: ...\nclass Old: ...\n{ALLOWED[name]}") == []


@pytest.mark.parametrize("name", REFUSED)
def test_refused_on_the_files_own_line(name):
    source, line = REFUSED[name]
    assert check(source)[0].startswith(f"solution.py:{line}: error")


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        ("def f() -> (int, int): ...", ["Suggestion: Use Tuple[T1, ..., Tn] instead of"]),
        ("def f(dp: [[int]]): ...", ['Did you mean "List[...]"?']),
        ("def f(memo: any): ...", ['Perhaps you meant "typing.Any"']),
        ("def f(a: List[Sized]): ...\nrows = ['']\nf(rows)", ['Consider using "Sequence"']),
        ("def f(row: array): ...", []),
        ("max(1)", []),
    ],
)
def test_only_a_note_that_says_what_to_write_is_shown(source, advice):
    error, *notes = check(source)
    assert ": error: " in error and len(notes) == len(advice)
    assert all(f": note: {said}" in note for said, note in zip(advice, notes, strict=True))


def test_a_replaced_name_is_shown_as_it_was_written():
    (said,) = check("class S:\n    def f(self): abs(self)\nclass S: ...")
    assert '"S"' in said and "of_line" not in said


def test_the_users_own_modules_are_seen(monkeypatch, write, tmp_path):
    shutil.copy(KIT / "main.py", tmp_path)
    monkeypatch.setattr(type_check, "KIT", tmp_path)
    write("bisect.py", "bisect_left: int = ''")
    write("unused.py", "x: int = ''")
    write("helper.py", "from lib.deep import pay\nrow = [0, float('inf')]\nbest: int = row[1]")
    deep = write("lib/deep.py", "def pay(a: int) -> int: return a")
    source = "import bisect, helper\nx: int = helper.pay(bisect.bisect_left([], 0))"
    assert check(source) == []
    assert check(source + "\nhelper.pya")[0].startswith("solution.py:3: error")
    deep.write_text("def pay(a: int) -> str: return a")  # the cache must not go by size and time
    places = sorted(line.replace("\\", "/").split(": ")[0] for line in check(source))
    assert places == ["lib/deep.py:1", "solution.py:2"]
    write("old_solution.py", "x: int = ''")
    for _ in ("afresh", "from the cache"):
        assert check("import old_solution")[0].startswith("old_solution.py:1: error")


def test_no_word_in_a_comment_fails_the_check():
    names = {}
    exec(PASTED, names)
    assert check(f"# {' '.join(names)}") == []


@pytest.fixture
def mypy_runs(monkeypatch):
    runs, run = [], type_check._mypy
    monkeypatch.setattr(type_check, "_mypy", lambda files: runs.append(files) or run(files))
    return runs


@pytest.mark.parametrize(
    ("source", "runs"), [((KIT / "solution.py").read_text("utf-8"), 1), (f"{TABLE}cahce", 2)]
)
def test_the_file_goes_first_as_it_was_written_and_one_copy_may_follow(mypy_runs, source, runs):
    check(source)
    assert len(mypy_runs) == runs and mypy_runs[0][SOLUTION].startswith(source)


@pytest.mark.parametrize("step", ["tempfile.mkdtemp", "pathlib.Path.write_text", "shutil.copy"])
def test_a_full_temporary_folder_gets_a_message(monkeypatch, step):
    def full(*_arguments, **_options):
        raise OSError(errno.ENOSPC, "No space left")

    monkeypatch.setattr(step, full)
    with pytest.raises(InputError, match="cannot write a temporary file: No space left"):
        check(TABLE)


def test_without_a_lenient_copy_the_first_run_is_reported():
    too_deep = "def g(n):\n    if n: pass\n" + "    elif n: pass\n" * 1000
    (said,) = check(f"def f(): ...\n{too_deep}def f(): ...")
    assert "already defined" in said


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("mypy --no-such-flag", "unrecognized arguments"),
        ("no_such_mypy", "No module named"),
    ],
)
def test_a_failure_of_mypy_is_no_type_error(monkeypatch, command, said):
    monkeypatch.setattr(type_check, "MYPY", command)
    with pytest.raises(InputError, match=f"mypy itself failed.*{said}"):
        check(TABLE)


STATEMENTS = [
    *("from os import *", "from math import *", "import os.path", "import A", "import os as A"),
    *("from os import A, B", "from os import (\n    B as A,\n)", "import A.B, B"),
    *("A = B", "A: int = 1", "A: 'B'", "A += B", "del A, B", "A, *B = B, A", "(A := B)"),
    *(
        "A.calls = B.calls",
        "A[B] = inf",
        "A = [None, 1e9]",
        "A = float(\n'inf')",
        "math.inf = A",
        "del math.inf",
    ),
    *("def A(B=B, *r: 'A') -> B: return A", "async def A(): await B", "def \\\n  A(): ..."),
    *("@A\nclass A(B, k=A): B = A", "class A:\n  def B(self): self.A\n  def B(self): ..."),
    *("def g():\n  global A; A = B", "def g():\n  def A(): ...\n  def A():\n    nonlocal A"),
    *("for A in A: B", "with A as B: pass", "try: A\nexcept B as A: A", "lambda A=A: B"),
    *("[A for A in A if (r := B)]", "if __name__ == '__main__':\n  from time import *; A = 1"),
    *("f'{A!r:{B}} {inf}'", "(f'{A}\\n'\n f'{B.calls=}')", "f'''\n{A}\n{B}'''", "'\u2603'; A"),
    "match A:\n  case {math.inf: A} | [A.calls, A] | B(x=A): pass",
]
NAMES = st.sampled_from(["f", "n", "e", "inf", "cache", "os", "\u00e9"])


@settings(max_examples=1000)
@given(st.lists(st.tuples(st.sampled_from(STATEMENTS), NAMES, NAMES), min_size=1, max_size=6))
def test_each_copy_parses_whenever_the_file_does(parts):
    source = "".join(f"{text.replace('A', a).replace('B', b)}\n" for text, a, b in parts)
    ast.parse(source)
    for files in (as_written({SOLUTION: source}), lenient({SOLUTION: source})):
        assert ast.parse(files[SOLUTION]).body[-1].lineno == source.count("\n") + 2


@pytest.mark.parametrize(
    "path", sorted(PACKAGE.glob("submissions/accepted/*.py")), ids=lambda path: path.stem
)
def test_the_textbook_approaches_pass(path):
    assert check(path.read_text("utf-8")) == []
