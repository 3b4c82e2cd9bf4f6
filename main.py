"""usage: echo 10 | python3 main.py

Reads values of n from stdin, separated by any whitespace and with no leading count.
For each, prints what Solution.getMoneyAmount in solution.py answers: the least money
that guarantees a win at LeetCode 375. The file runs as it would on LeetCode.
Exits with 0, or with 1 if the solution fails. Exits with 2 at the first bad value or
argument, or if solution.py, its class Solution or a module that it imports is missing.
"""

# This file must work alone and on Python 3.9. So the reader, and what LeetCode does to a
# file, are defined here, and the guess375 package imports both.

import sys

if __name__ == "__main__":  # docs/reference.md, "The import path", has the rule for sys.path
    sys.path.append(sys.path.pop(0))

import io
import os
import re
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cache, partial
from types import ModuleType
from typing import Any


def main() -> int:
    if sys.argv[1:] in (["--help"], ["-h"]):
        print(__doc__, end="")
        return 0
    if sys.argv[1:]:
        got = printable(" ".join(sys.argv[1:]), 20)
        raise InputError(f"unexpected '{got}'; n comes from stdin: echo 10 | python3 main.py")
    return answer_stdin()


def answer_stdin() -> int:
    """Answer each n. As on LeetCode, what the solution prints is no part of its answer."""
    path = os.path.join(os.path.dirname(os.path.realpath(__file__)), "solution.py")
    submission = Submission(path, read_source(path))
    stream = standard_input()
    answers = os.dup(1)
    os.dup2(2, 1)

    @cache
    def answer(n: int) -> bytes:
        with exit_on_failure(submission):
            return b"%d\n" % submission.ask(n)

    with redirect_stdout(text_stream(2)):
        with exit_on_failure(submission):
            submission.load_without_stdin(patience=2)  # our exit waits for its threads anyway
        if stream.isatty():
            end = "Ctrl-Z, Enter" if os.name == "nt" else "Ctrl-D"
            print(f"Type n (1 to {MAX_N}) and press Enter. {end} ends.", file=sys.stderr)
        for n in read_values(stream):
            os.write(answers, answer(n))
    return 0


@contextmanager
def exit_on_failure(submission: "Submission") -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        print(*map(printable, submission.why(error).splitlines()), sep="\n", file=sys.stderr)
        lacks_a_module = isinstance(error, ImportError) and not submission.loaded
        sys.exit(2 if lacks_a_module or isinstance(error, NoClass) else 1)


def run(name: str, command: Callable[[], int]) -> int:
    """The command's exit code, with a message in place of any traceback a user can cause."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        code = command()
        print(end="", flush=True)
        return code
    except KeyboardInterrupt:
        return 130
    except (InputError, OSError) as error:
        if isinstance(error, OSError):  # Python flushes stdout again as it exits
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        if isinstance(error, BrokenPipeError):
            return 141
        print(f"{name}: {printable(str(error))}", file=sys.stderr)
        return 2


def printable(text: str, width: int = 1000) -> str:
    """The text cut to `width` characters, with anything a terminal would obey escaped."""
    shown = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text[:width])
    return shown + "..." if len(text) > width else shown


# ---- Reading the input ----

MAX_N = 10**9
MAX_LINE_BYTES = 1 << 20
UTF16 = {b"\xff": "utf-16-le", b"\xfe": "utf-16-be"}  # how a BOM begins, and UTF-8 never does
WORD = re.compile(r"(?:(?:input:\s*)?n\s*=\s*)?(\S+)", re.IGNORECASE)  # 10, n = 10, Input: n = 10


class InputError(Exception):
    """Something the user can fix. The message is one line that names the cause."""


def read_lines(stream: io.BufferedReader) -> Iterator[tuple[int, str]]:
    """Each line with its number. One that ends in a CR waits, as an LF may follow."""
    if not (first := stream.peek()[:1]):  # a terminal gives its end of input only once
        return
    with io.TextIOWrapper(stream, UTF16.get(first, "utf-8"), "backslashreplace") as text:
        for number, line in enumerate(iter(partial(text.readline, MAX_LINE_BYTES + 1), ""), 1):
            if len(line.removesuffix("\n").encode()) > MAX_LINE_BYTES:
                raise InputError(f"line {number}: too long, expected at most 1 MiB in a line")
            yield number, line.removeprefix("\ufeff")  # joined files have a BOM each


def whole_number(word: str, least: int, most: int, where: str) -> int:
    """The value of a word such as 10, +10 or 010. InputError unless it is in least..most."""
    # float is exact at these sizes and, unlike int, takes any number of digits.
    if word.removeprefix("+").isdecimal() and least <= float(word) <= most:
        return int(float(word))
    got = printable(word, 20)
    hint = " in UTF-8, or UTF-16 with a BOM" if "\\x" in got else ""
    raise InputError(f"{where}: got '{got}', expected a whole number from {least} to {most}{hint}")


def read_values(
    stream: io.BufferedReader, least: int = 1, most: int = MAX_N, words: re.Pattern[str] = WORD
) -> Iterator[int]:
    """Each value in the stream, as soon as its line ends. There must be at least one."""
    empty = True
    for number, line in read_lines(stream):
        for word in words.findall(line):
            empty = False
            yield whole_number(word, least, most, f"line {number}")
    if empty:
        raise InputError(f"line 1: got no input, expected a whole number from {least} to {most}")


def standard_input() -> io.BufferedReader:
    """A private copy of stdin, as bytes. A closed stdin reads as empty."""
    if not sys.stdin:
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    return open(os.dup(0), "rb")


# ---- Running a file as LeetCode does ----

# What LeetCode imports before a submission, by unofficial accounts of its driver.
# The order matters: builtins takes pow back from math, and `bisect` ends up as the module.
STARRED = (
    *("string", "re", "datetime", "collections", "heapq", "bisect", "copy", "math", "random"),
    *("statistics", "itertools", "functools", "operator", "io", "sys", "json"),
)
HEADER = [
    *(f"from {module} import *" for module in (*STARRED, "builtins")),
    *(f"import {module}" for module in (*STARRED, "os", "array", "typing")),
    "from typing import *",
]
RECURSION_LIMIT = 5000
METHOD = "getMoneyAmount"
WAITS = ("_worker", "wait", "select")  # where an idle thread is, in the standard library


def read_source(path: "str | os.PathLike[str]") -> str:
    """The one place where code is decoded. Strings in another encoding stay distinct."""
    with open(path, encoding="utf-8-sig", errors="backslashreplace") as file:
        return file.read()


def lines_of(source: str) -> list[str]:
    """As Python numbers them. str.splitlines would also break at a form feed."""
    return io.StringIO(source).readlines()


def quote_in_tracebacks(path: str, source: str) -> None:
    """Python would read the file again, by its own rules and as it is now."""
    import linecache  # only here, to keep the start quick

    linecache.cache[path] = len(source), None, lines_of(source), path


class Submission:
    """A file as LeetCode runs it: its marked part, behind the header. Sets this process up."""

    def __init__(self, path: str, source: str) -> None:
        self.path = path
        self.source = source
        self.loaded = False
        folder = os.path.dirname(os.path.abspath(path))
        sys.path = [*(entry for entry in sys.path if entry != folder), folder]
        sys.argv = [path]
        sys.setrecursionlimit(RECURSION_LIMIT)
        module = sys.modules["submission"] = ModuleType("submission")
        module.__file__ = path
        self.names = vars(module)
        exec("\n".join(HEADER), self.names)
        # So that print(k, end=" ") outlives a kill.
        self.names["print"] = partial(print, flush=True)

    def load(self) -> None:
        self.execute(submitted(self.source))
        self.loaded = True
        if (solution := self.names.get("Solution")) is None:
            classes = {name: one for name, one in self.names.items() if isinstance(one, type)}
            found = ", ".join(name for name in classes if classes[name].__module__ == "submission")
            others = f" Classes found: {found}." if found else ""
            raise NoClass(f"There is no class Solution with {METHOD}(self, n).{others}")
        if not hasattr(solution, METHOD):
            found = ", ".join(name for name in vars(solution) if not name.startswith("__"))
            raise Rejected(f"class Solution has no method {METHOD}. Found: {found or 'none'}.")

    def execute(self, code: Any) -> None:
        """Run text, or a syntax tree, as the file's top level."""
        exec(compile(code, self.path, "exec"), self.names)

    def load_without_stdin(self, patience: float = 0.2) -> None:
        """Load it with a decoy in place of stdin, which stays empty from then on."""
        decoy, feed = os.pipe()
        os.write(feed, b"1\n")
        os.close(feed)
        os.dup2(decoy, 0)
        try:
            self.load()
        finally:  # also if it fails to load, as a script with no class does
            for _ in range(round(patience / 0.02)):  # a driver may use a thread, for its stack
                if thread := next(filter(_is_at_work, threading.enumerate()), None):
                    thread.join(0.02)
            if not os.read(decoy, 2):
                raise Rejected(
                    "The file reads stdin while it loads, but on LeetCode n is an argument of "
                    f"Solution.{METHOD}.\nRemove the code that reads it before you submit."
                )

    def ask(self, n: int) -> int:
        value = self.names["Solution"]().getMoneyAmount(n)
        if not isinstance(value, int) or isinstance(value, bool):
            raise NotAnInt(value)
        return int(value)

    def why(self, error: BaseException) -> str:
        """The error in words, with the last frames that are the file's own."""
        import traceback  # only here, to keep the start quick

        quote_in_tracebacks(self.path, self.source)
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if frame.filename == self.path]
        parts = traceback.format_list(own[-1 if isinstance(error, RecursionError) else -2 :])
        parts += traceback.format_exception_only(type(error), error)
        if isinstance(error, Rejected):
            parts = [f"{error}\n"]
        elif isinstance(error, SystemExit) and not self.loaded:
            parts.append("The file's own code exits while it loads. Remove that call.\n")
        return "".join(part[:1000] for part in parts)[-20_000:]


def _is_at_work(thread: threading.Thread) -> bool:
    """Not a daemon, nor one that waits to be given work, as those of a pool do."""
    frame = sys._current_frames().get(thread.ident or 0)
    is_idle = not frame or frame.f_code.co_name in WAITS
    return not (is_idle or thread.daemon or thread is threading.main_thread())


class Rejected(Exception):
    """A reason for LeetCode to reject a file, where Python itself sees no error."""


class NoClass(Rejected):
    """The file defines no Solution."""


class NotAnInt(Rejected):
    def __init__(self, value: object) -> None:
        what = "nothing (None)" if value is None else f"a value of type {type(value).__name__}"
        super().__init__(f"{METHOD} returned {what}, not an int.")
        self.value = value


def marked_parts(source: str) -> list[range]:
    """The numbers of the lines that an editor plugin would submit. Empty if it is the whole file.

    Each plugin has a rule of its own. If several mark something, the one that starts first counts.
    """
    marked = [rule(lines_of(source)) for rule in (_vscode, _leetgo, _nvim, _jetbrains)]
    return min(filter(None, marked), key=lambda parts: parts[0].start, default=[])


def _vscode(lines: list[str]) -> list[range]:
    starts, ends = _lines_with(r"@lc code=start", lines), _lines_with(r"@lc code=end", lines)
    return [range(starts[0] + 1, ends[0])] if starts and ends and starts[0] <= ends[0] else []


def _leetgo(lines: list[str]) -> list[range]:
    if not (starts := _lines_with(r"@lc code=begin", lines)):
        return []
    ends = [end for end in _lines_with(r"@lc code=end", lines) if end > starts[0]]
    return [range(starts[0] + 1, min(ends, default=len(lines) + 1))]


def _nvim(lines: list[str]) -> list[range]:
    starts, ends = _lines_with(r"@leet start", lines), _lines_with(r"@leet end", lines)
    return [range(starts[-1] + 1, ends[-1])] if starts and ends else []


def _jetbrains(lines: list[str]) -> list[range]:
    squeezed = ["".join(line.split()) for line in lines]
    starts = _lines_with(r"^#leetcodesubmitregionbegin\([^()]*\)$", squeezed)
    ends = _lines_with(r"^#leetcodesubmitregionend\([^()]*\)$", squeezed)
    if len(starts) != len(ends):
        return []
    return [range(start + 1, ends[pair]) for pair, start in enumerate(starts)]


def _lines_with(marker: str, lines: list[str]) -> list[int]:
    search = re.compile(marker).search
    return [number for number, line in enumerate(lines, 1) if search(line)]


def submitted(source: str) -> str:
    """The file with all code outside the markers blanked, so that line numbers still hold."""
    if not (parts := marked_parts(source)):
        return source
    inside = set[int]().union(*parts)
    return "".join(
        line if number in inside or line.startswith("#") else "\n"  # keeps `# type: ignore`
        for number, line in enumerate(lines_of(source), 1)
    )


def text_stream(descriptor: int) -> io.TextIOWrapper:
    """A stream of its own for a solution's prints, which takes any text and flushes each line."""
    return open(os.dup(descriptor), "w", 1, "utf-8", "backslashreplace")


if __name__ == "__main__":
    sys.exit(run("main.py", main))
