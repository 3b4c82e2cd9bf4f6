"""The child process that runs a LeetCode-style file.

It replies once when it has started, once when the file has loaded, and once for
each n on stdin. A reply is the marker, a JSON object and the marker reversed. It
shares stdout with the attempt's prints, which shows whose case each print is.
"""

import io
import json
import os
import sys
from collections.abc import Callable
from contextlib import suppress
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
    """An empty module but for the names that LeetCode imports before a submission."""
    module = sys.modules["submission"] = ModuleType("submission")
    exec(HEADER, vars(module))
    module.__file__ = path
    return module


def load(path: str, module: ModuleType) -> Reply:
    with open(path, "rb") as file:
        exec(compile(file.read(), path, "exec"), vars(module))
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
    kind = "string" if isinstance(value, str) else type(value).__name__
    what = "None" if value is None else f"a {kind}"
    detail = f"{METHOD} returned {what}, not an int."
    return {"failure": "WA", "answer": repr(value)[:200], "detail": detail}


def guarded(step: Callable[..., Reply], *arguments: object) -> Reply:
    """The step's reply, or the attempt's traceback without the frames of this file."""
    try:
        return step(*arguments)
    except BaseException as error:
        import traceback

        frames = error.__traceback__
        while frames and frames.tb_frame.f_globals is globals():
            frames = frames.tb_next
        detail = "".join(part[:1000] for part in traceback.format_exception(None, error, frames))
        failure = "MLE" if isinstance(error, MemoryError) else "RE"
        return {"failure": failure, "detail": detail[-20_000:]}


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
    sys.path.append(os.path.dirname(os.path.abspath(path)))
    sys.argv = [path]
    sys.setrecursionlimit(5000)
    send({})
    requests.readline()
    send(guarded(load, path, module))
    for line in requests:
        send(guarded(ask, int(line), module))
