"""What LeetCode imports before a submission, by unofficial accounts of its driver."""

import importlib

STARRED = (
    *("string", "re", "datetime", "collections", "heapq", "bisect", "copy", "math", "random"),
    *("statistics", "itertools", "functools", "operator", "io", "sys", "json"),
)
BY_NAME = (*STARRED, "os", "array", "typing")
# The order matters: builtins takes pow back from math, and `bisect` ends up as the module.
HEADER = "".join(
    [
        *(f"from {module} import *\n" for module in (*STARRED, "builtins")),
        *(f"import {module}\n" for module in BY_NAME),
        "from typing import *\n",
    ]
)


def import_line(name: str) -> str | None:
    """The import that gives plain Python a name of the header's: `from math import inf`."""
    if name in BY_NAME:
        return f"import {name}"
    for source in (*STARRED, "typing"):
        module = importlib.import_module(source)
        if name in getattr(module, "__all__", dir(module)):
            return f"from {source} import {name}"
    return None
