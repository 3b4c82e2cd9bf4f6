"""Files as people save them: which code runs and how, and what is said when it cannot."""

import re
import shutil
import subprocess
import sys

import pytest

from guess375 import KIT
from guess375.judge.run.detect import attempt_in, read
from guess375.judge.verdicts import Limits
from main import submitted
from tests.conftest import ANSWERS, RIGHT, TABLE, changed
from tools.mutation.styles import HEAD

DRIVER = "print(Solution().getMoneyAmount(int(input())))"
GUARD = "if __name__ == '__main__':\n    "
MAIN = f"def main():\n    {DRIVER}\n"
BY_SIZE = "import io, os\ninput = io.BytesIO(os.read(0, os.fstat(0).st_size)).readline\n"
MAPPED = "mmap.mmap(0, 0, access=mmap.ACCESS_READ)"
EACH_LINE = f"for line in iter(input, b''): print({ANSWERS}[int(line)])"
BY_DIGITS = "n = 0\nfor digit in input().strip(): n = 10 * n + digit - ord('0')\n"  # 0 if empty
SOLVES = changed(RIGHT, "getMoneyAmount", "solve")
CLASSES = {
    "alone": RIGHT,
    "from Notepad": "\ufeff" + RIGHT.replace("\n", "\r\n"),
    "with a call": RIGHT + "print(Solution().getMoneyAmount(10))",
    "with a guarded prompt": RIGHT + GUARD + "print('Answer:', input('n? '))",
    "with a guarded main": f"{RIGHT}{MAIN}{GUARD}main()",
    "with an alias": "import sys\nread = sys.stdin.readline\n" + RIGHT,
    "with an unused input": "import sys\ninput = lambda: sys.stdin.readline()\n" + RIGHT,
    "that reconfigures stdin": "import sys\nsys.stdin.reconfigure(encoding='ascii')\n" + RIGHT,
    "with a switch that is off": f"{RIGHT}LOCAL = False\nif LOCAL:\n    {DRIVER}",
    "below an unused fast reader": BY_SIZE + RIGHT,
    "and with a timed call": f"{BY_SIZE}{RIGHT}print(Solution().getMoneyAmount(1), os.times())",
    "or a guarded test that fails": f"{BY_SIZE}{RIGHT}{GUARD}assert 0, os.urandom(9)",
    "with a guarded fast reader": RIGHT + GUARD + BY_SIZE.replace("\n", "; ") + DRIVER,
    "whose guarded driver uses one": BY_SIZE + RIGHT + GUARD + DRIVER,
    "inherited": RIGHT.replace("Solution", "Base") + "class Solution(Base): pass",
}
SCRIPTS = {
    "a driver": RIGHT + DRIVER,
    "a main": f"{RIGHT}{MAIN}main()",
    "an alias": RIGHT + "import sys\nread = sys.stdin.read\n" + DRIVER.replace("input", "read"),
    "a thread": f"import threading\n{RIGHT}{MAIN}threading.Timer(0.1, main).start()",
    "a switch that is on": f"{RIGHT}LOCAL = True\nif LOCAL:\n    {DRIVER}",
    "another method's name": (RIGHT + GUARD + DRIVER).replace("getMoneyAmount", "solve"),
    "a guard and no class": f"{GUARD}print({ANSWERS}[int(input())])",
    "descriptor 0": f"print({ANSWERS}[int(open(0).read())])",
    "/dev/stdin": RIGHT + DRIVER.replace("input()", "open('/dev/stdin').read()"),
    "through __builtins__": f"__builtins__.print({ANSWERS}[int(__builtins__.input())])",
    "a loop": f"import sys\nfor line in sys.stdin: print({ANSWERS}[int(line)])",
}
SCRIPTS |= {
    "by size": f"{BY_SIZE}print({ANSWERS}[int(input())])",
    "by size, in a loop": BY_SIZE + EACH_LINE,
    "by size, with a class": BY_SIZE + RIGHT + DRIVER,
    "by size, with a class and a loop": BY_SIZE + RIGHT + EACH_LINE,
    "by size, with a default": BY_SIZE + RIGHT + DRIVER.replace("input()", "input() or 2"),
    "by size, as JSON": f"import json\n{BY_SIZE}{RIGHT}{DRIVER.replace('(int', '(json.loads')}",
    "by the size of /dev/stdin": (
        "import os\ninput = lambda: open('/dev/stdin').read(os.path.getsize('/dev/stdin')) or 2\n"
        f"{RIGHT}{DRIVER}"
    ),
    "by size, in a thread": BY_SIZE + SCRIPTS["a thread"],
    "by size, in a module": f"from fast import input\n{RIGHT}{DRIVER}",
    "by size, digit by digit": f"{BY_SIZE}{SOLVES}{BY_DIGITS}print(Solution().solve(n or 1))",
    "by a map": f"import mmap\ninput = {MAPPED}.readline\n{RIGHT}{DRIVER}",
    "after a seek": f"import sys\nsys.stdin.seek(0)\n{RIGHT}{DRIVER}",
    "after a seek, with a default": (
        f"import sys\ntry: sys.stdin.seek(0)\nexcept OSError: input = lambda: 2\n{RIGHT}{DRIVER}"
    ),
}


@pytest.mark.parametrize("name", CLASSES | SCRIPTS)
def test_kinds_of_file(write, name):
    write("fast.py", BY_SIZE)
    attempt, how = attempt_in(read(write("attempt.py", (CLASSES | SCRIPTS)[name])), Limits())
    try:
        assert ("script" in how) == (name in SCRIPTS) and attempt.ask(10).answer == "16"
    finally:
        attempt.close()


@pytest.mark.parametrize("reader", [BY_SIZE, "from fast import input\n"], ids=["own", "imported"])
def test_a_fast_reader_that_crashes_shows_its_own_error(judge, write, reader):
    write("fast.py", BY_SIZE)
    _, out = judge(reader + RIGHT + DRIVER.replace("input())", "input()) + 2"))
    assert "as a stdin/stdout script" in out and "KeyError: 3" in out and "ValueError" not in out


@pytest.mark.parametrize("trial", ["", "print('ready')\n"])
@pytest.mark.parametrize(
    ("broken", "said"),
    [
        (changed(RIGHT, "Amount", "Ammount"), "class Solution has no method getMoneyAmount"),
        (changed(RIGHT, "Solution", "Solutoin"), "Classes found: Solutoin"),
        (RIGHT + "exit()", "own code exits while it loads"),
    ],
    ids=["method", "class", "exit"],
)
def test_an_unused_reader_hides_no_fault_of_a_class(judge, trial, broken, said):
    code, out = judge(BY_SIZE + trial + broken)
    assert code == 1 and "as LeetCode does" in out and said in out


@pytest.mark.parametrize(
    "driver",
    [BY_DIGITS, SOLVES + EACH_LINE.replace("print", "")],
    ids=["with no class", "that parses n"],
)
def test_a_fast_reader_that_forgets_to_print_is_a_script(judge, driver):
    _, out = judge(BY_SIZE + driver)
    assert "as a stdin/stdout script" in out and "It printed nothing" in out


@pytest.mark.parametrize("above", [BY_SIZE, "import os  # we seek the least\n"])
def test_a_class_with_an_unused_reader_and_a_random_error_is_explained(judge, above):
    _, out = judge(f"{above}{TABLE}assert Solution().getMoneyAmount(10) == 15, os.urandom(9)")
    assert "as LeetCode does" in out and "True answers: 16 for n = 10." in out


@pytest.mark.parametrize("reader", [f"{MAPPED}.read()", "open('/dev/stdin').read()"])
def test_a_command_gets_a_regular_file(guess375, write, reader):
    source = f"import mmap, os\nassert os.path.isfile(0)\nprint({ANSWERS}[int({reader})])"
    command = f"'{sys.executable}' '{write('a.py', source)}'"
    assert guess375("judge", "--command", command, "--n", "1..2")[0] == 0


FULL_DISK = """\
import resource, sys, tempfile
tempfile.gettempdir()  # or it would look for another
resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
sys.dont_write_bytecode = True
from runpy import run_module
run_module(sys.argv.pop(1), run_name="__main__")
"""


@pytest.mark.parametrize(
    "command",
    ["guess375 judge solution.py", "guess375 judge --command cat", "tools.make_test", "pytest -s"],
)
def test_a_full_temporary_folder_gets_a_message(python, clone, command):
    pytest.importorskip("resource")
    options = "-p no:cacheprovider"
    code, out, err = python("-c", FULL_DISK, *command.split(), cwd=clone, PYTEST_ADDOPTS=options)
    assert code == 2 and (out + err).count("cannot write a temporary file: ") == 1, out + err
    assert "Error" not in out + err and "Passed" not in out


def test_a_program_is_never_given_part_of_its_n(python):
    pytest.importorskip("resource")
    room_for_two_bytes = changed(FULL_DISK, "(0, 0)", "(2, 2)")
    judge = ("guess375", "judge", "--command", "cat", "--n", 100)
    code, out, err = python("-c", room_for_two_bytes, *judge)
    assert code == 2 and "actual" not in out
    assert "cannot write a temporary file: " in err and err.count("\n") == 1


def test_tight_limits_do_not_change_the_kind(write):
    assert "script" in attempt_in(read(write("attempt.py", RIGHT + DRIVER)), Limits(0.001, 1))[1]


MARKERS = [
    ("# @lc code=start", "    # @lc code=end"),
    ("# @lc code=begin", "# @lc code=end"),
    ("# @leet start", "# @leet end"),
    ("# leetcode submit region begin(Prohibit modification)", "#leetcode submit region end(...)"),
]


@pytest.mark.parametrize(("start", "end"), MARKERS)
@pytest.mark.parametrize(("mark", "ending"), [("", "\n"), ("\ufeff", "\r\n")])
def test_only_the_marked_part_runs(judge, start, end, mark, ending):
    code, out = judge(f"{mark}{start}\n{RIGHT}{end}\n{DRIVER}\nno Python".replace("\n", ending))
    assert code == 0 and "the marked part, lines 2..4" in out.splitlines()[0]


@pytest.mark.parametrize("outside", ["BIG = 0", "import os as BIG", "def BIG(): ..."])
def test_a_name_outside_the_markers_and_the_files_own_line_numbers(judge, outside):
    source = f"{outside}\n\n# @lc code=start\n{HEAD}        return BIG\n# @lc code=end"
    code, out = judge(source)
    assert (
        code == 1
        and "line 6, in" in out
        and "BIG is defined on line 1, outside the marked part" in out
    )
    assert "outside" not in judge(source.replace("return BIG", "return BGI"))[1].split("\n", 5)[5]


def test_a_spare_method_outside_the_markers_is_no_cause(judge):
    _, out = judge(f"# @lc code=start\n{HEAD}        [][n]\n# @lc code=end\n    def old(self): ...")
    assert "does not exist" in out and "outside the" not in out


def test_a_wrong_range_within_markers(judge):
    body = "        f = lambda i, j: j - i\n        return f(1, n)\n"
    assert (
        "f(1, 4), which gives 3 (line 5)"
        in judge(f"1 / 0\n# @lc code=start\n{HEAD}{body}# @lc code=end")[1]
    )


def test_the_variable_of_a_comprehension_outside_is_defined_nowhere(judge):
    _, out = judge(f"# @lc code=start\n{HEAD}        return k\n# @lc code=end\n[k for k in 'a']")
    assert "name 'k' is not defined" in out and "outside" not in out


@pytest.mark.parametrize("first", ["# coding: gbk", "# coding: no such", "# @leet start"])
def test_comments_in_another_encoding(judge, python, write, tmp_path, first):
    source = f"{first}\n{RIGHT.rstrip()}  # \u52a8\u6001\u89c4\u5212\n# @leet end".encode("gbk")
    assert judge(source)[0] == 0
    shutil.copy(KIT / "main.py", tmp_path)
    write("solution.py", source)
    _, out, err = python("main.py", stdin="10 3", cwd=tmp_path)
    assert out == "16\n" and "10: 16}[n]" in err and "KeyError: 3" in err


def test_strings_in_another_encoding_stay_distinct(judge):
    found = "{'\u043c\u0438\u043d': n, '\u043c\u0430\u043a': 0}['\u043c\u0438\u043d']"
    assert judge(does(f"n = {found}").encode("cp1251"))[0] == 0


def test_only_a_newline_ends_a_line(judge):
    _, out = judge(f"# \f \u2028\r# @leet start\r{HEAD}        return [][n]\r# @leet end")
    assert "lines 3..5" in out and "line 5, in getMoneyAmount\n    return [][n]" in out


@pytest.mark.parametrize(
    ("start", "end", "of_two_pairs", "of_a_start_alone"),
    [
        (*MARKERS[0], "b", "ab"),
        (*MARKERS[1], "b", "b"),
        (*MARKERS[2], "d", "ab"),
        (*MARKERS[3], "bd", "ab"),
    ],
)
def test_what_each_plugin_submits(start, end, of_two_pairs, of_a_start_alone):
    def code(*lines):
        kept = submitted("\n".join(lines)).splitlines()
        return "".join(line for line in kept if "#" not in line)

    assert code("a", start, "b", end, "c", start, "d", end, "e") == of_two_pairs
    assert code("a", start, "b") == of_a_start_alone
    assert code("a", end, "b") == "ab"


@pytest.mark.parametrize(
    ("layout", "by_plugin"),
    [
        ("a]b[c]d", ["abcd", "c", "c", "abcd"]),
        ("a]b[c", ["abc", "c", "", ""]),
        ("a[b[c]d", ["bc", "bc", "c", "abcd"]),
        ("a[b]c]d", ["b", "b", "bc", "abcd"]),
        ("a[b]c[d", ["b", "b", "", "abcd"]),
        ("a(b)c", ["b", "b", "b", "abc"]),
        ("a[b)c]d", ["b", "b", "bc", "bc"]),
    ],
)
def test_markers_out_of_order_or_commented_out(layout, by_plugin):
    """[ and ] stand for the markers, and ( and ) for what commenting out leaves of them."""
    for (start, end), expected in zip(MARKERS, by_plugin, strict=True):
        marks = {"[": start, "]": end, "(": f"# {start}", ")": f"#{end}"}
        kept = submitted("\n".join(marks.get(char, char) for char in layout))
        assert "".join(line for line in kept.splitlines() if "#" not in line) == expected


@pytest.mark.parametrize(
    ("line", "is_a_marker"),
    [
        ("\t#leetcode  submit region end (any text) ", True),
        ("x = 1  # leetcode submit region end(x)", False),
        ("# leetcode submit region end(x) was here", False),
        ("# leetcode submit region ends below", False),
    ],
)
def test_a_jetbrains_marker_is_alone_on_its_line(line, is_a_marker):
    assert ("outside" not in submitted(f"{MARKERS[3][0]}\n{line}\noutside")) == is_a_marker


@pytest.mark.parametrize("line", ["x = 1  # @lc code=end", "'@lc code=end'", "#see @lc code=end."])
def test_any_line_that_contains_an_lc_marker_is_one(line):
    assert submitted(f"# @lc code=start\na\n{line}\nb").splitlines()[1::2] == ["a", ""]


@pytest.mark.parametrize("source", [RIGHT, RIGHT + DRIVER], ids=["class", "script"])
def test_saving_the_file_during_a_run_changes_nothing(judge, source):
    save = "open(__file__, 'w').write('def half(')\n"
    code, out = judge(save + source)
    assert code == 0 and "3 of 3" in out
    code, out = judge(save + source.replace("[n]", "[n] // (2 - n)"))
    assert code == 1 and "on n = 2" in out and "[n] // (2 - n)" in out


@pytest.mark.parametrize(
    "definition", ["def solution(n): ...", "def getMoneyAmount(n): ...", "class Solution: ..."]
)
def test_a_script_that_crashes_before_it_reads_keeps_its_traceback(judge, definition):
    _, out = judge(f"{definition}\n{GUARD}lst(); input()")
    assert "script" in out and "NameError: name 'lst'" in out and out.count('File "') == 1


def test_colour_does_not_hide_a_scripts_error(guess375, write):
    path = write("attempt.py", "input(); raise MemoryError")
    assert "MLE" in guess375("judge", path, FORCE_COLOR="1")[1]
    command = f"'{sys.executable}' '{path}'"
    assert "MLE" in guess375("judge", "--command", command, FORCE_COLOR="1")[1]


def does(statement):
    return RIGHT.replace("return", f"{statement}; return")


UNRUNNABLE = [
    ("", "no class Solution"),
    ("print(16)", "no class Solution"),
    ("def getMoneyAmount(n): return 0\nprint(getMoneyAmount(1))", "no class Solution"),
    ("List\n" + RIGHT.replace("Solution", "solution"), "Classes found: solution"),
    (RIGHT.replace("getMoney", "getmoney"), "no method getMoneyAmount. Found: getmoneyAmount"),
    ("class Solution\n", "SyntaxError"),
    ("return 1", "SyntaxError"),
    ("\0", "null bytes"),
    (RIGHT.encode("utf-16"), "Save it as UTF-8"),
    (f"# coding: latin-1\ncaf\xe9 = 1\n{RIGHT}".encode("latin-1"), "Save the file as UTF-8"),
    (f"\ufeff{RIGHT}".encode("utf-16-be"), "Save it as UTF-8"),
    ("caf\xe9 = int(input())".encode("latin-1"), "Save the file as UTF-8"),
    (f"{RIGHT}print('caf\xe9'".encode("latin-1"), "Save the file as UTF-8"),
    (f"print('\u8868')\n{RIGHT}".encode("shift_jis"), "Save the file as UTF-8"),
    (RIGHT + "import no_such_module", "No module named 'no_such_module'"),
    (does("xrange(n)"), "only Python 3: write range for xrange"),
    (does("sys.maxint"), "write sys.maxsize"),
    (does("print n"), "write print(x)"),
    (does("range(n / 2)"), "write // for /"),
    (does("middle = (1 + n) / 2; [0, 0][middle]"), "write // for /"),
    (does("range(math.ceil(n / 2), n / 2)"), "write // for /"),
    (GUARD + "raw_input()", "write input for raw_input"),
    ("xrange(int(input()))", "write range for xrange"),
    ("# mine\n\n  " + RIGHT.replace("\n", "\n  "), "indented as a whole"),
    (RIGHT.replace("    ", "\xa0" * 4), "non-breaking spaces"),
    (RIGHT + "import unittest\nunittest.main()", "own code exits while it loads"),
    (RIGHT + "exit()", "own code exits while it loads"),
]


@pytest.mark.parametrize(("source", "said"), UNRUNNABLE, ids=range(len(UNRUNNABLE)))
def test_files_that_cannot_run_say_why(judge, source, said):
    code, out = judge(source)
    assert code == 1 and "RE (runtime error)" in out and out.count(said) == 1


@pytest.mark.parametrize(
    ("source", "unsaid"),
    [
        (does("'n / 2'; int(n / 2); range(inf)"), "//"),
        (does("math.ceil(n / 2), floor(n / 2), round(n / 2); range(inf)"), "//"),
        (does("return 0.5"), "//"),
        (" import os\n" + RIGHT, "as a whole"),
        (does("exit()"), "while it loads"),
        (RIGHT + r"print('caf\xe9'", "UTF-8"),
        (f"{RIGHT}print(1  # caf\xe9".encode("latin-1"), "UTF-8"),
    ],
)
def test_a_cause_that_does_not_apply_is_left_unsaid(judge, source, unsaid):
    code, out = judge(source)
    assert code == 1 and unsaid not in out


def test_an_error_that_was_caught_and_printed_is_no_cause(judge):
    body = "        try: xrange\n        except NameError as error: print(error)\n        return 7"
    code, out = judge(HEAD + body)
    assert code == 1 and "name 'xrange' is not" in out and "Python 2" not in out


def test_a_float_result_from_division(judge):
    _, out = judge(does("return n / 2"))
    assert "type float, not an int" in out and "write // for /" in out


@pytest.mark.parametrize(
    ("script", "said"),
    [
        (f"print({ANSWERS}[int(input('n (1-200): '))])", "The amount is right, but the text"),
        (f"print({ANSWERS}[int(input())], 'dollars')", "The amount is right, but the text"),
        ("input('n (0 to quit): '); print(7)", "must be the amount alone"),
        ("input(); print(0.0)", "must be the amount alone"),
        ("input()", "It printed nothing"),
    ],
)
def test_what_a_script_printed(judge, script, said):
    code, out = judge(script)
    assert code == 1 and said in out


@pytest.mark.parametrize(
    ("source", "note"),
    [
        ("from __future__ import annotations\n" + RIGHT, "`from __future__` on line 1"),
        (RIGHT + GUARD + DRIVER, "block on line 4"),
        (does("print('noise ' * 10**6)"), "printed over 100,000 characters"),
        (does("print('a little')"), None),
        (f"# @lc code=start\n{RIGHT}# @lc code=end\n{GUARD}{DRIVER}", None),
        (f"from __future__ import annotations\n{RIGHT}{DRIVER}", None),
    ],
    ids=["future", "guard", "flood", "few prints", "guard not submitted", "script"],
)
def test_notes_before_submitting(judge, source, note):
    code, out = judge(source)
    _, _, *notes, verdict = out.splitlines()
    assert code == 0 and verdict.startswith("AC (accepted) on 3 of 3 cases")
    assert [note in line for line in notes] == ([True] if note else [])


AGAIN = RIGHT.split("\n", 1)[1]
DEFINED_TWICE = {
    "three times": (RIGHT * 3, "class on line 7 runs, in place of those on lines 1, 4."),
    "a second that lacks the method": (f"{RIGHT}class Solution: ...", "class on line 4 runs"),
    "with a decorator": (
        f"{RIGHT}    @cache\n{AGAIN}",
        "def on line 5 runs, in place of the one on line 2.",
    ),
    "with a failing trial": (f"{RIGHT * 2}Solution().getMoneyAmount(3)", "class on line 4 runs"),
    "by another name": (
        f"{RIGHT}{RIGHT.replace('Solution', 'Mine')}Solution = Mine",
        "class on line 4 runs, in place of the one on line 1.",
    ),
    "a second that is switched off": (f"{RIGHT}if False:\n    class Solution: ...", None),
    "a second that inherits": (f"{RIGHT}class Solution(Solution):\n{AGAIN}", "line 4 runs"),
    "a first that is kept": (f"{RIGHT}Old = Solution\n{RIGHT}", "line 5 runs"),
    "static": (
        changed(RIGHT + AGAIN, "self, ", "", "    def", "    @staticmethod\n    def"),
        "line 6 runs",
    ),
    "with a trial's leavings": (
        f"{RIGHT}{changed(RIGHT, 'return', 'self.n = n; return')}"
        "s = Solution()\ns.getMoneyAmount(1)\nprint(s.n)",
        "line 4 runs",
    ),
    "a first outside the markers": (f"{RIGHT}# @leet start\n{RIGHT}# @leet end", None),
    "another class's method": (RIGHT + RIGHT.replace("Solution", "Old") + AGAIN, None),
}


@pytest.mark.parametrize("name", DEFINED_TWICE)
def test_which_definition_runs(judge, name):
    source, said = DEFINED_TWICE[name]
    _, out = judge(source)
    assert [said in line for line in out.splitlines() if "more than once" in line] == (
        [True] if said else []
    )


def test_an_f_string_that_ast_cannot_write_is_judged(judge):
    code, out = judge(f"{RIGHT}if f\"{{'\u3000'.join('ab')}}\": pass")
    assert code == 0 and "3 of 3" in out


@pytest.mark.timeout(180)
@pytest.mark.parametrize(
    ("language", "name", "method", "build", "command"),
    [
        ("cpp", "a.cpp", "public: int", ["g++", "-o", "a.out", "a.cpp"], "./a.out"),
        ("java", "Main.java", "public int", ["javac", "Main.java"], "java Main"),
    ],
)
def test_the_documented_mains(guess375, write, tmp_path, language, name, method, build, command):
    if not shutil.which(build[0]):
        pytest.skip(f"needs {build[0]}")
    (wrapper,) = re.findall(
        f"```{language}\n(.*?)```", (KIT / "docs/judge.md").read_text("utf-8"), re.S
    )
    uses = "vector<int> row(n)" if language == "cpp" else "List<Integer> row = new ArrayList<>()"
    theirs = f"class Solution {{ {method} getMoneyAmount(int n) {{ {uses}; return n - 1; }} }};"
    path = write(name, wrapper.replace("// your class Solution", theirs))
    assert "need a main" in (said := guess375("judge", path)[2]) and "docs/" not in said
    subprocess.run(build, cwd=tmp_path, check=True)
    options = ("--command", command, "--time-limit", "30")
    _, out, _ = guess375("judge", *options, cwd=tmp_path, PYTHONPATH=str(KIT))
    assert "WA (wrong answer) on n = 4" in out and "Passed 3 of" in out
