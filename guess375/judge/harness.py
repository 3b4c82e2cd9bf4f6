"""The child process that runs a LeetCode-style file.

It replies once when it has started, once when the file has loaded, and once for
each n on stdin. A reply is the marker, a JSON object and the marker reversed. It
shares stdout with the attempt's prints, which shows whose case each print is.
"""

import io
import json
import math
import os
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from types import ModuleType

from guess375.judge.header import HEADER

Reply = dict[str, str]  # fields of verdicts.Outcome

METHOD = "getMoneyAmount"
EAGER_WRITES = 5000


class Prints(io.TextIOWrapper):
    """Flushes each write, so that a crash loses none, until a flood makes that too slow."""

    writes = 0

    def write(self, text: str) -> int:
        count = super().write(text)
        self.flush()
        self.writes += 1
        if self.writes >= EAGER_WRITES:
            vars(self)["write"] = super().write
        return count

    def begin_case(self) -> None:
        self.writes = 0
        vars(self).pop("write", None)


def leetcode_module(path: str) -> ModuleType:
    """Set this process up for the file, and give it a module with only the header's names."""
    module = sys.modules["submission"] = ModuleType("submission")
    exec(HEADER, vars(module))
    module.__file__ = path
    sys.path.append(os.path.dirname(os.path.abspath(path)))
    sys.argv = [path]
    sys.setrecursionlimit(5000)
    return module


def submitted(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def load(path: str, module: ModuleType) -> Reply:
    exec(compile(submitted(path), path, "exec"), vars(module))
    solution = getattr(module, "Solution", None)
    if solution is None:
        return {"failure": "RE", "detail": "Importing the file defines no class Solution."}
    if not hasattr(solution, METHOD):
        found = ", ".join(name for name in vars(solution) if not name.startswith("__")) or "none"
        detail = f"class Solution has no method {METHOD}. Is it misspelt? Found: {found}."
        return {"failure": "RE", "detail": detail}
    return {}


def ask(n: int, module: ModuleType) -> Reply:
    value = module.Solution().getMoneyAmount(n)
    if isinstance(value, int) and not isinstance(value, bool):
        return {"answer": str(int(value)) if value.bit_length() < 1000 else "a huge number"}
    if isinstance(value, float) and math.isinf(value):  # a minimum left at its start
        return {"answer": str(value)}
    what = f"a value of type {type(value).__name__}, not an int."
    detail = f"{METHOD} returned {'nothing (None), not an int.' if value is None else what}"
    return {"failure": "WA", "answer": repr(value)[:200], "detail": detail}


def guarded(path: str, step: Callable[[], Reply]) -> Reply:
    """The step's reply, or its exception with the last few frames of the attempt's own."""
    try:
        return step()
    except BaseException as error:
        frames = [one for one in traceback.extract_tb(error.__traceback__) if one.filename == path]
        shown = frames[-1 if isinstance(error, RecursionError) else -2 :]
        parts = traceback.format_list(shown) + traceback.format_exception_only(error)
        failure = "MLE" if isinstance(error, MemoryError) else "RE"
        return {"failure": failure, "detail": "".join(part[:1000] for part in parts)[-20_000:]}


def main(path: str, marker: str) -> None:
    # Keep private copies of the pipes: the attempt may read stdin or close stdout.
    requests, replies = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(1, 2)
    prints = Prints(open(os.dup(1), "wb"), "utf-8", "backslashreplace")  # noqa: SIM115
    sys.stdout = sys.stderr = prints

    def send(reply: Reply) -> None:
        with suppress(ValueError):  # closed by the attempt
            prints.flush()
        prints.begin_case()
        replies.write(f"{marker}{json.dumps(reply)}{marker[::-1]}".encode())
        replies.flush()

    module = leetcode_module(path)
    send({})
    requests.readline()
    send(guarded(path, partial(load, path, module)))
    for line in requests:
        send(guarded(path, partial(ask, int(line), module)))
