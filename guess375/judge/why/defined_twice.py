"""Find which definition runs, where a file has more than one of Solution or of its method."""

import ast
import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from guess375.judge.run.attempts import File, LeetCodeFile
from guess375.judge.run.harness import HandBack
from guess375.judge.verdicts import Limits
from guess375.judge.why.reruns import inquiry
from guess375.judge.why.trials import WithoutTrials
from main import METHOD, Submission, submitted

HOOK = "<made>"


class Twice(NamedTuple):
    name: str
    line: int  # of the definition that runs
    replaced_lines: list[int]


def defined_twice(file: File, limits: Limits) -> list[Twice]:
    """The file is loaded only if its text has room for two. Empty if it fails to load."""
    code = submitted(file.source)
    if max(len(re.findall(head, code)) for head in (r"class\s+Solution", r"def\s+getMoney")) < 2:
        return []
    attempt = LeetCodeFile(file.run_as(WithoutTrials), limits)
    found = inquiry(main, attempt, limits.seconds + 1)
    return found if isinstance(found, list) else []


def main(submission: Submission, hand_back: HandBack) -> None:
    """A child process. Each class gets a decorator that notes what its statement made."""
    tree = ast.parse(submitted(submission.source))
    nodes = [node for node in ast.walk(tree) if isinstance(node, ast.ClassDef)]
    made: dict[ast.ClassDef, object] = {}
    submission.names[HOOK] = lambda index: partial(made.setdefault, nodes[index])
    for index, node in enumerate(nodes):
        hook = ast.Call(ast.Name(HOOK, ast.Load()), [ast.Constant(index)], [])
        node.decorator_list.insert(0, hook)
    submission.execute(ast.fix_missing_locations(tree))
    hand_back(list(_twice(made, submission.names["Solution"])))


def _twice(made: dict[ast.ClassDef, object], solution: type) -> Iterator[Twice]:
    owner = next((base for base in solution.__mro__ if METHOD in vars(base)), None)
    others = [
        node.lineno for node in made if node.name == "Solution" and made[node] is not solution
    ]
    for node in made:
        if made[node] is solution and others:
            yield Twice("Solution", node.lineno, others)
        lines = [one.lineno for one in node.body if getattr(one, "name", "") == METHOD]
        if made[node] is owner and len(lines) > 1:
            yield Twice(METHOD, lines[-1], lines[:-1])
