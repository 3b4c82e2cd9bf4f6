"""Find which definition runs, where a file has more than one of Solution or of its method."""

import ast
import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from guess375.judge.run.attempts import File, LeetCodeFile
from guess375.judge.run.harness import HandBack
from guess375.judge.verdicts import Limits
from guess375.judge.why.reruns import inquiry
from guess375.judge.why.trials import WithoutTrials
from main import METHOD, Submission, submitted

HOOK = "<made>"
Made = dict[ast.ClassDef | ast.FunctionDef, Any]  # what each definition gave when it ran


class Twice(NamedTuple):
    name: str
    line: int  # of the definition that runs
    replaced_lines: list[int]


def defined_twice(file: File, limits: Limits) -> list[Twice]:
    """The file is loaded only if its text has room for two. Empty if it fails to load."""
    code = submitted(file.source)
    if max(len(re.findall(head, code)) for head in (rb"class\s+Solution", rb"def\s+getMoney")) < 2:
        return []
    attempt = LeetCodeFile(file.run_as(WithoutTrials), limits)
    found = inquiry(main, attempt, limits.seconds + 1)
    return found if isinstance(found, list) else []


def main(submission: Submission, hand_back: HandBack) -> None:
    """A child process. Each class and each def of the method gets a decorator that notes it."""
    tree = ast.parse(submitted(submission.source))
    nodes = [node for node in ast.walk(tree) if isinstance(node, ast.ClassDef | ast.FunctionDef)]
    made: Made = {}

    def noting(index: int) -> Callable[[object], object]:
        return lambda value: made.update({nodes[index]: value}) or value

    for index, node in enumerate(nodes):
        if isinstance(node, ast.ClassDef) or node.name == METHOD:
            hook = ast.Call(ast.Name(HOOK, ast.Load()), [ast.Constant(index)], [])
            node.decorator_list.insert(0, hook)
    submission.names[HOOK] = noting
    submission.execute(ast.fix_missing_locations(tree))
    hand_back(list(_twice(made, submission.names)))


def _twice(made: Made, names: dict[str, Any]) -> Iterator[Twice]:
    solution = names["Solution"]
    method = getattr(solution, METHOD, None)
    in_reach = {id(one) for one in (*solution.__mro__, *names.values())}
    classes = [node for node in made if isinstance(node, ast.ClassDef)]
    lost = [
        one.lineno for one in classes if one.name == "Solution" and id(made[one]) not in in_reach
    ]
    for node in classes:
        if made[node] is solution and lost:
            yield Twice("Solution", node.lineno, lost)
        defs = [one for one in made if one.name == METHOD and one in node.body]
        if len(defs) > 1 and made[defs[-1]] is method:
            yield Twice(METHOD, defs[-1].lineno, [one.lineno for one in defs[:-1]])
