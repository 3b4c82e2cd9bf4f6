"""Read values of n from stdin and print the answer for each, one a line.

Needs only Solution.getMoneyAmount from the solution.py beside it. Start-up time
is most of a run, so the imports at the top are ones that Python has loaded already.
"""

import codecs
import io
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

MAX_N = 1_000_000
MAX_LINE_BYTES = 1 << 20
HELP = f"""usage: echo 10 | python3 main.py

Reads values of n (1 to {MAX_N}) from stdin, separated by any whitespace and with
no leading count. For each, prints the least money that guarantees a win at
LeetCode 375. Exits with 0, or with 2 at the first bad value."""


class InputError(Exception):
    """Something the user can fix. The message is one line that names the cause."""


def printable(text: str, width: int | None = None) -> str:
    """The text cut to `width` characters, with anything a terminal would obey escaped."""
    if width is not None and len(text) > width:
        text = text[:width] + "..."
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def read_lines(stream: io.BufferedIOBase) -> "Iterator[tuple[int, str]]":
    """Each line with its number, as soon as it ends.

    A TextIOWrapper would hold back a line that ends in CR, to see if LF follows.
    """
    chunk = stream.read1()
    if chunk in (b"\xff", b"\xfe"):  # half a byte order mark
        chunk += stream.read1()
    utf16 = chunk.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    decoder = codecs.getincrementaldecoder("utf-16" if utf16 else "utf-8")("backslashreplace")
    number, unfinished, after_cr = 0, "", False
    while True:
        if text := decoder.decode(chunk, final=not chunk):
            unfinished += text.removeprefix("\n") if after_cr else text
            after_cr = text.endswith("\r")
        *lines, unfinished = unfinished.replace("\r\n", "\n").replace("\r", "\n").split("\n")
        if unfinished and (not chunk or _too_long(unfinished)):
            lines.append(unfinished)
        for line in lines:
            number += 1
            if _too_long(line):
                got = printable(line, 20)
                raise InputError(f"line {number}: got '{got}', expected at most 1 MiB in a line")
            yield number, line.removeprefix("\ufeff")
        if not chunk:
            return
        chunk = stream.read1()


def _too_long(line: str) -> bool:
    return len(line.encode()) > MAX_LINE_BYTES


def whole_number(word: str, least: int, most: int) -> int:
    """The value of a word such as 10, +10 or 010. InputError unless it is in least..most."""
    digits = word.removeprefix("+")
    if digits.isdecimal():
        digits = digits.lstrip("0\uff10") or "0"
        # The length comes first because int() refuses thousands of digits.
        if len(digits) <= len(str(most)) and least <= int(digits) <= most:
            return int(digits)
    got = printable(word, 20)
    encoding = " in UTF-8, or UTF-16 with a BOM" if "\\x" in got else ""
    raise InputError(f"got '{got}', expected a whole number from {least} to {most}{encoding}")


def read_values(stream: io.BufferedIOBase, least: int = 1, most: int = MAX_N) -> "Iterator[int]":
    """Each value in the stream, as soon as its line ends. There must be at least one."""
    empty = True
    for number, line in read_lines(stream):
        for word in _words(line):
            empty = False
            try:
                yield whole_number(word, least, most)
            except InputError as error:
                raise InputError(f"line {number}: {error}") from None
    if empty:
        raise InputError(f"line 1: got no input, expected a whole number from {least} to {most}")


def _words(line: str) -> list[str]:
    """The line's words, without the `n =` or `Input: n =` of the problem statement."""
    if "=" not in line:
        return line.split()
    import re

    return re.findall(r"(?:(?:input:\s*)?n\s*=\s*)?(\S+)", line, re.IGNORECASE)


def standard_input() -> io.BufferedIOBase:
    """Stdin as bytes. A closed stdin reads as empty."""
    return open(sys.stdin.fileno(), "rb", closefd=False) if sys.stdin else io.BytesIO()


def answer_stdin() -> int:
    try:
        from solution import Solution
    except ImportError as error:
        raise InputError(f"cannot import Solution from solution.py: {error}") from None
    stream = standard_input()
    if stream.isatty():
        end = "Ctrl-Z, Enter" if os.name == "nt" else "Ctrl-D"
        print(f"Type n (1 to {MAX_N}) and press Enter. {end} ends.", file=sys.stderr)
    answers: dict[int, int] = {}
    for n in read_values(stream):
        if n not in answers:
            answers[n] = Solution().getMoneyAmount(n)
        print(f"{answers[n]}\n", end="", flush=True)  # in one write
    return 0


def run(name: str, command: "Callable[[], int]") -> int:
    """The command's exit code, with a message in place of any traceback a user can cause."""
    try:
        code = command()
        print(end="", flush=True)
        return code
    except KeyboardInterrupt:
        return 130
    except InputError as error:
        problem = str(error)
    except OSError as error:
        # Python flushes stdout once more as it exits, and that must not fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        if isinstance(error, BrokenPipeError):
            return 141
        problem = str(error)
    print(f"{name}: {printable(problem)}", file=sys.stderr)
    return 2


def _main() -> int:
    arguments = sys.argv[1:]
    if arguments in (["--help"], ["-h"]):
        print(HELP)
        return 0
    if arguments:
        got = printable(" ".join(arguments), 20)
        raise InputError(f"unexpected '{got}'; n comes from stdin: echo 10 | python3 main.py")
    return answer_stdin()


if __name__ == "__main__":
    sys.exit(run("main.py", _main))
