"""`make test`, main.py and the judge pass the same files, and fail the same for the same reason."""

import re
import subprocess
import sys
from functools import partial

import pytest

from guess375 import PACKAGE
from tests.test_submissions import FIRST_WRONG

CLASS = "class Solution:\n    def getMoneyAmount(self, n: int) -> int:\n"
BODY = """\
        @cache
        def f(lo, hi):
            top = range(hi - 1, (lo + hi) // 2 - 1, -1)
            return min((k + max(f(lo, k - 1), f(k + 1, hi)) for k in top), default=0)
        return f(1, n)
"""
RIGHT = CLASS + BODY
JETBRAINS = "# leetcode submit region begin(x)\n{}# leetcode submit region end(x)\n".format
VSCODE = "# @lc code=start\n{}# @lc code=end\n".format
NVIM = "# @leet start\n{}# @leet end\n".format
POOL = "from concurrent.futures import ThreadPoolExecutor\npool = ThreadPoolExecutor()\n"
LATE_DRIVER = """\
import threading, time
def main():
    time.sleep(0.3)
    print(Solution().getMoneyAmount(int(input())))
"""
IN_A_THREAD = f"{LATE_DRIVER}threading.Thread(target=main).start()\n"


def does(statement):
    return f"{CLASS}        {statement}\n{BODY}"


PASSING = {
    "no imports": RIGHT,
    "two classes": f"{CLASS}        return 0\n{RIGHT}",
    "leetgo's layout": f"from leetgo_py import *\n# @lc code=begin\n{RIGHT}# @lc code=end\nx: y",
    "nvim's imports": f"# @leet imports start\nno Python\n# @leet imports end\n{NVIM(RIGHT)}",
    "nvim's last pair": NVIM("1 / 0\n") + NVIM(RIGHT),
    "a start alone": f"# @lc code=start\n{RIGHT}",
    "two regions": JETBRAINS("BIG = 9\n") + "1 / 0\n" + JETBRAINS(does("BIG + 1")),
    "deep recursion": "def down(d): return d and down(d - 1)\n" + does("down(4500)"),
    "prints by every route": does("print('\\u2603'); os.write(1, b'7'); sys.stdout.flush()"),
    "saved as GBK": f"# coding: gbk\n# \u52a8\u6001\u89c4\u5212\n{RIGHT}".encode("gbk"),
    "an idle pool": f"{POOL}pool.submit(abs, 1).result()\n{RIGHT}",
    "a thread that waits for the method": (
        "import threading\nasked = threading.Event()\nthreading.Thread(target=asked.wait).start()\n"
        + does("asked.set()")
    ),
    "from Notepad": "\ufeff" + VSCODE(does("best: int = inf")).replace("\n", "\r\n"),
}
FAILING = {
    "a name outside": ("EMPTY = 0\n" + NVIM(does("EMPTY")), "EMPTY is defined on line 1, outside"),
    "the class outside": (VSCODE("") + RIGHT, "Solution is defined on line 3, outside"),
    "the class's first line outside": (
        RIGHT.replace("\n", "\n# @lc code=start\n", 1) + "# @lc code=end",
        "Solution is defined on line 1, outside",
    ),
    "the body outside": (VSCODE(CLASS) + BODY, "body of getMoneyAmount ends on line 9, outside"),
    "the return outside": (
        VSCODE(f"{CLASS}        pass\n") + BODY,
        "body of getMoneyAmount ends on line 10, outside",
    ),
    "a helper outside": (
        VSCODE(does("self.helper()")) + "    def helper(self): ...\n",
        "body of Solution ends on line 11, outside",
    ),
    "an end marker that is commented out": (
        VSCODE(f"{CLASS}        return n - 1\n# # @lc code=end\n{RIGHT}"),
        "expected  4\n  actual    3",
    ),
    "a leak as n rises": (
        "first: list[int] = []\n" + does("first.append(n); n = min(n, first[0])"),
        "State is leaking",
    ),
    "a leak that crashes": (
        "seen: list[int] = []\n" + does("seen.append(n); assert n == max(seen)"),
        "State is leaking",
    ),
    "text": (RIGHT.replace("f(1, n)", "str(f(1, n))"), "type str, not an int"),
    "too deep": ("def down(d): return d and down(d - 1)\n" + does("down(5500)"), "RecursionError"),
    "an exit while loading": (RIGHT + "sys.exit(0)", "exits while it loads"),
    "a marked driver in a thread": (
        VSCODE(RIGHT + IN_A_THREAD.replace("0.3", "0.02")),
        "reads stdin while",
    ),
    "a marked driver": (VSCODE(RIGHT + "for line in sys.stdin: pass\n"), "reads stdin while"),
}
QUICK = [
    path for path in PACKAGE.glob("submissions/*/*.py") if "time_limit" not in path.parent.name
]


@pytest.fixture
def both(both, keep_cases):
    """On a few quick cases, and no extra n."""
    keep_cases(1, 2, 4, 10, 16)
    return partial(both, only="n")


@pytest.mark.parametrize("path", sorted(QUICK), ids=lambda path: path.stem)
def test_submissions(both, keep_cases, path):
    keep_cases(1, 2, 4, 6, FIRST_WRONG.get(path.stem, 50))
    for code, out in both(path.read_bytes()):
        assert (code == 0) == (path.parent.name == "accepted"), out


@pytest.mark.parametrize("name", PASSING)
def test_both_pass(both, name):
    for code, out in both(PASSING[name]):
        assert code == 0 and "AC (accepted) on 5 of 5 cases" in out, out


@pytest.mark.parametrize("name", FAILING)
def test_both_fail_and_say_why(both, name):
    source, said = FAILING[name]
    for code, out in both(source):
        assert code != 0 and said in out and "accepted" not in out, out


@pytest.mark.parametrize(
    ("value", "shown"),
    [("inf", "inf"), ("1e9", "1000000000.0"), ("1.0", "1.0"), ("None", "None"), ("'1'", "'1'")],
)
def test_a_result_that_is_no_int_is_a_wrong_answer_in_both(both, python, clone, value, shown):
    (code, ours), (_, judges) = both(does(f"if n == 2: return {value}"))
    assert code != 0 and re.search(r"^n2 +WA ", ours, re.M) and "WA (wrong answer) on" in judges
    assert all(f"  expected  1\n  actual    {shown}\n" in out for out in (ours, judges))
    assert python("main.py", stdin="1 2 3", cwd=clone)[:2] == (1, "0\n")


def test_a_leak_that_gives_no_int(both):
    (_, ours), _ = both("seen = []\n" + does("if seen.append(n) or n < max(seen): return inf"))
    assert "in the judge's run\n  input     1\n  expected  0\n  actual    inf\n  State is" in ours


def test_a_failure_of_main_py_stands_if_the_harness_sees_none(both):
    (code, ours), _ = both(does("assert 'guess375' in sys.modules"))
    assert code != 0 and "AssertionError" in ours and "Passed 0 of 5" in ours


def test_both_have_the_packages_of_the_users_python(both, write, clone):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", clone / "mine"], check=True)
    write(next(clone.glob("mine/lib/*/site-packages")) / "only_mine.py", "")
    source, mine = "import only_mine\n" + RIGHT, str(clone / "mine/bin/python")
    assert [code for code, _ in both(source, users_python=mine)] == [0, 0]
    assert all("No module named 'only_mine'" in out for _, out in both(source))
    for _, out in both("import only_mine\n" + does("return None"), users_python=mine):
        assert "actual    None" in out


WRONG = f"{CLASS}        return 0\n"


@pytest.mark.parametrize(
    ("source", "passes", "said"),
    [
        (WRONG + RIGHT, True, "the class on line 4 runs, in place of the one on line 1."),
        (
            RIGHT + WRONG.split("\n", 1)[1],
            False,
            "the def on line 8 runs, in place of the one on line 2.",
        ),
    ],
    ids=["class", "method"],
)
def test_both_say_which_definition_runs(both, source, passes, said):
    for code, out in both(source):
        assert (code == 0) == passes and out.count(said) == 1, out


@pytest.mark.parametrize(
    ("threads", "waits"),
    [
        (f"{POOL}pool.submit(abs, 1).result(); time.sleep(0.2)", 0),
        ("Timer(9, print).start(); time.sleep(0.2)", 0),
        ("Thread(target=time.sleep, args=[9], daemon=True).start()", 0),
        ("Thread(target=time.sleep, args=[9]).start()", 10),
    ],
    ids=["an idle pool", "a watchdog", "a daemon", "one that goes on"],
)
def test_loading_waits_only_for_a_thread_at_work_and_not_for_long(python, threads, waits):
    source = f"import time\nfrom threading import Thread, Timer\n{threads}\n{RIGHT}"
    program = f"""\
import main, os, threading
joins = []
threading.Thread.join = lambda *_: joins.append(1)
main.Submission("a.py", {source!r}).load_without_stdin()
os._exit(len(joins))
"""
    assert python("-c", program) == (waits, "", "")


def test_a_thread_that_works_on_does_not_keep_the_judge_from_loading(judge):
    spins = "import threading\nthreading.Thread(target=lambda: all(1 for _ in count())).start()"
    assert judge(VSCODE(f"{RIGHT}{spins}\n"), "--time-limit", 1.5)[0] == 0


def test_both_give_the_notes(both):
    for code, out in both(RIGHT + "if __name__ == '__main__':\n    input()"):
        assert code == 0 and "Before you submit: LeetCode would also run" in out


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (RIGHT + "print(Solution().getMoneyAmount(int(input())))", "reads stdin while it loads"),
        (RIGHT + IN_A_THREAD, "reads stdin while it loads"),
        (f"{RIGHT}{LATE_DRIVER}{POOL}pool.submit(main)", "reads stdin while it loads"),
        (
            f"from functools import cache\n{RIGHT}".replace("Solution", "Mine")
            + "if __name__ == '__main__': print(Mine().getMoneyAmount(int(input())))",
            "is a stdin/stdout script",
        ),
        (
            "seen: list[int] = []\n" + does("seen.append(n); n = n if 1 in seen else 1"),
            "alone in a new process",
        ),
    ],
    ids=[
        "a driver",
        "in a thread",
        "in a pool",
        "a guarded script",
        "right only after a smaller n",
    ],
)
def test_where_they_differ_make_test_says_why(both, source, said):
    (code, out), (judges_code, _) = both("from functools import cache\n" + source)
    assert code != 0 and judges_code == 0 and said in out and "make judge" not in out
