"""The child process that runs a LeetCode-style file.

It replies once when it has started, once when the file has loaded, and once for
each n on stdin. A reply is the marker, a JSON object and the marker reversed. It
shares stdout with the attempt's prints, which shows whose case each print is.
"""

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
from guess375.judge.markers import submitted

Reply = dict[str, str]  # fields of verdicts.Outcome

METHOD = "getMoneyAmount"
NEITHER = (
    f"The file has neither a class Solution with {METHOD}(self, n)\n"
    "nor a script that reads n from stdin."
)


def leetcode_module(path: str) -> ModuleType:
    """Set this process up for the file, and give it a module with only the header's names."""
    module = sys.modules["submission"] = ModuleType("submission")
    exec(HEADER, vars(module))
    module.__file__ = path
    sys.path.append(os.path.dirname(os.path.abspath(path)))
    sys.argv = [path]
    sys.setrecursionlimit(5000)
    return module


def load(path: str, module: ModuleType) -> Reply:
    try:
        exec(compile(submitted(path), path, "exec"), vars(module))
    except SystemExit as error:
        detail = (
            f"{_traceback(path, error)}The file's own code exits while it loads. "
            'Remove the call, or put it under `if __name__ == "__main__":`.'
        )
        return {"failure": "RE", "detail": detail}
    solution = getattr(module, "Solution", None)
    if solution is None:
        classes = [name for name, value in vars(module).items() if _is_class_of(module, value)]
        found = f" Classes found: {', '.join(classes)}." if classes else ""
        return {"failure": "RE", "detail": NEITHER + found}
    if not hasattr(solution, METHOD):
        found = ", ".join(name for name in vars(solution) if not name.startswith("__")) or "none"
        detail = f"class Solution has no method {METHOD}. Is it misspelt? Found: {found}."
        return {"failure": "RE", "detail": detail}
    return {}


def _is_class_of(module: ModuleType, value: object) -> bool:
    return isinstance(value, type) and value.__module__ == module.__name__


def ask(n: int, module: ModuleType) -> Reply:
    value = module.Solution().getMoneyAmount(n)
    if isinstance(value, int) and not isinstance(value, bool):
        return {"answer": str(int(value)) if value.bit_length() < 1000 else "a huge number"}
    if isinstance(value, float) and math.isinf(value):  # a minimum left at its start
        return {"answer": str(value)}
    what = "nothing (None)" if value is None else f"a value of type {type(value).__name__}"
    detail = f"{METHOD} returned {what}, not an int."
    return {"failure": "WA", "answer": repr(value)[:200], "detail": detail}


def guarded(path: str, step: Callable[[], Reply]) -> Reply:
    try:
        return step()
    except BaseException as error:
        failure = "MLE" if isinstance(error, MemoryError) else "RE"
        return {"failure": failure, "detail": _traceback(path, error)}


def _traceback(path: str, error: BaseException) -> str:
    """The exception, with the last frames that are the attempt's own."""
    frames = [one for one in traceback.extract_tb(error.__traceback__) if one.filename == path]
    shown = frames[-1 if isinstance(error, RecursionError) else -2 :]
    parts = traceback.format_list(shown) + traceback.format_exception_only(error)
    return "".join(part[:1000] for part in parts)[-20_000:]


def probe(path: str) -> None:
    """Only load the file, with stdin left to it. The exit code is 0 if it has a usable class."""
    sys.exit(bool(guarded(path, partial(load, path, leetcode_module(path)))))


def serve(path: str, marker: str) -> None:
    # Keep private copies of the pipes: the attempt may read stdin or close stdout.
    requests, replies = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(1, 2)
    prints = open(os.dup(1), "w", 1, "utf-8", "backslashreplace")  # noqa: SIM115
    sys.stdout = sys.stderr = prints

    def send(reply: Reply) -> None:
        with suppress(ValueError):  # closed by the attempt
            prints.flush()
        replies.write(f"{marker}{json.dumps(reply)}{marker[::-1]}".encode())
        replies.flush()

    module = leetcode_module(path)
    # Lines are flushed as they end. This saves print(k, end=" ") from a kill too.
    vars(module)["print"] = partial(print, flush=True)
    send({})
    requests.readline()
    send(guarded(path, partial(load, path, module)))
    for line in requests:
        send(guarded(path, partial(ask, int(line), module)))
