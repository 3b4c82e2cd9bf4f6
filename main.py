"""usage: echo 10 | python3 main.py

Reads values of n from stdin, separated by any whitespace and with no leading count.
For each, prints what Solution.getMoneyAmount in solution.py answers: the least money
that guarantees a win at LeetCode 375. Exits with 0, or with 2 at the first bad value.
"""

import io
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from functools import cache

MAX_N = 10**9
MAX_LINE_BYTES = 1 << 20
UTF16 = {b"\xff": "utf-16-le", b"\xfe": "utf-16-be"}  # how a BOM begins, and UTF-8 never does
WORD = re.compile(r"(?:(?:input:\s*)?n\s*=\s*)?(\S+)", re.IGNORECASE)  # 10, n = 10, Input: n = 10


class InputError(Exception):
    """Something the user can fix. The message is one line that names the cause."""


def printable(text: str, width: int = 1000) -> str:
    """The text cut to `width` characters, with anything a terminal would obey escaped."""
    shown = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text[:width])
    return shown + "..." if len(text) > width else shown


def read_lines(stream: io.BufferedReader) -> Iterator[tuple[int, str]]:
    """Each line with its number, as soon as it ends. readline would wait after a CR."""
    first = stream.peek()[:1]
    number, line, size, previous = 1, [], 0, ""
    with io.TextIOWrapper(stream, UTF16.get(first, "utf-8"), "backslashreplace", "\n") as text:
        while first and (char := text.read(1)):
            if char not in "\r\n":
                line.append(char)
                if (size := size + len(char.encode())) > MAX_LINE_BYTES:
                    raise InputError(f"line {number}: too long, expected at most 1 MiB in a line")
            elif previous + char != "\r\n":
                yield number, "".join(line).removeprefix("\ufeff")  # joined files have a BOM each
                number, line, size = number + 1, [], 0
            previous = char
        if line:
            yield number, "".join(line).removeprefix("\ufeff")


def whole_number(word: str, least: int, most: int, where: str) -> int:
    """The value of a word such as 10, +10 or 010. InputError unless it is in least..most."""
    # float is exact at these sizes and, unlike int, takes any number of digits.
    if word.removeprefix("+").isdecimal() and least <= float(word) <= most:
        return int(float(word))
    got = printable(word, 20)
    hint = " in UTF-8, or UTF-16 with a BOM" if "\\x" in got else ""
    raise InputError(f"{where}: got '{got}', expected a whole number from {least} to {most}{hint}")


def read_values(stream: io.BufferedReader, least: int = 1, most: int = MAX_N) -> Iterator[int]:
    """Each value in the stream, as soon as its line ends. There must be at least one."""
    empty = True
    for number, line in read_lines(stream):
        for word in WORD.findall(line):
            empty = False
            yield whole_number(word, least, most, f"line {number}")
    if empty:
        raise InputError(f"line 1: got no input, expected a whole number from {least} to {most}")


def standard_input() -> io.BufferedReader:
    """Stdin as bytes. A closed stdin reads as empty."""
    return open(0, "rb", closefd=False) if sys.stdin else open(os.devnull, "rb")


def answer_stdin() -> int:
    """Answer each n. As on LeetCode, what the solution prints is no part of its answer."""
    answers, stream = sys.stdout, standard_input()
    with redirect_stdout(sys.stderr):
        try:
            from solution import Solution  # only here: the tools use this file without it
        except ImportError as error:
            raise InputError(f"cannot import Solution from solution.py: {error}") from None
        solve = cache(lambda n: Solution().getMoneyAmount(n))
        if stream.isatty():
            end = "Ctrl-Z, Enter" if os.name == "nt" else "Ctrl-D"
            print(f"Type n (1 to {MAX_N}) and press Enter. {end} ends.")
        for n in read_values(stream):
            print(f"{solve(n)}\n", end="", file=answers, flush=True)  # in one write
    return 0


def run(name: str, command: Callable[[], int]) -> int:
    """The command's exit code, with a message in place of any traceback a user can cause."""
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


def main() -> int:
    if sys.argv[1:] in (["--help"], ["-h"]):
        print(__doc__, end="")
        return 0
    if sys.argv[1:]:
        got = printable(" ".join(sys.argv[1:]), 20)
        raise InputError(f"unexpected '{got}'; n comes from stdin: echo 10 | python3 main.py")
    return answer_stdin()


if __name__ == "__main__":
    sys.exit(run("main.py", main))
