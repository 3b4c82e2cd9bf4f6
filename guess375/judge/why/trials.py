"""Load a file without paying for its trials. This runs in child processes.

trial   a call of getMoneyAmount that is made while the file loads

Every top-level statement runs. A trial gets the true answer at once, so it takes no time and fills
no cache. An assert runs too, as it may set something up. If the file catches its error, that is
part of how the file works. If not, it is noted, so that the next run can excuse it.
"""

import ast
import sys
import threading
import traceback
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from numbers import Integral
from typing import Any, NamedTuple

from guess375.judge.run.harness import HandBack
from guess375.sweep import MAX_SWEEP_N, answer
from main import METHOD, Submission

HOOK = "<statement>"
IS_EXCUSED = "<is excused>"
ROUTE = "<route>"  # an attribute of an assert's error
Route = frozenset[int]  # an assert's line and its callers', as only some of those may catch it


class Trial(NamedTuple):
    line: int
    n: int | None  # the first whole number among its arguments, but for self


class Loaded(NamedTuple):
    trials: list[Trial]
    ran_whole: bool
    uncaught: set[Route]  # of each assert that ended a statement


class WithoutTrials(Submission):
    def __init__(self, path: str, source: str, excused: Collection[Route] = ()) -> None:
        super().__init__(path, source)
        self.excused = excused
        self.uncaught: set[Route] = set()
        self.trials: list[Trial] = []  # up to the first statement that fails
        self.is_loading = self.ran_whole = True

    def execute(self, code: Any) -> None:
        self.names |= {HOOK: self._statement, IS_EXCUSED: self._is_excused}
        super().execute(_hooked(ExcusedAsserts().visit(ast.parse(code))))
        for thread in threading.enumerate():  # a driver may start one, for a larger stack
            if not (thread.daemon or thread is threading.main_thread()):
                thread.join()
        self.is_loading = False

    def _is_excused(self) -> bool:
        """Of the error that an assert has just raised. One that goes on carries its route."""
        error = sys.exc_info()[1]
        if not self._may_be_excused(error):
            return False
        route = frozenset(self._lines())
        vars(error).setdefault(ROUTE, route)
        return route in self.excused

    def _may_be_excused(self, error: BaseException | None) -> bool:
        if not self.is_loading:
            return False
        if self.trials:  # the assert may want what one leaves behind, such as s.dp
            return isinstance(error, Exception)
        return isinstance(error, AssertionError)

    @contextmanager
    def _statement(self) -> Iterator[None]:
        """Stand in for the method of each class so far, however it got there."""
        classes = [one for one in list(self.names.values()) if isinstance(one, type)]
        for owner in (base for one in classes for base in one.__mro__ if METHOD in vars(base)):
            if not isinstance(method := vars(owner)[METHOD], StandIn):
                setattr(owner, METHOD, StandIn(method, self))
        try:
            yield
        except (Exception, SystemExit) as error:
            if route := _route_behind(error):
                self.uncaught.add(route)
            elif isinstance(error, SystemExit) or not (self.trials or self.uncaught):
                raise
            self.ran_whole = False  # it may have wanted what a trial leaves behind, such as s.dp

    def _lines(self) -> list[int]:
        """Those of the file that are running, innermost first."""
        stack = traceback.walk_stack(sys._getframe())
        return [line for frame, line in stack if frame.f_code.co_filename == self.path]

    def answer_trial(self, arguments: list[object]) -> int:
        """If its n has no answer, or none that we know, it gets 0."""
        lines = self._lines()
        n = next((int(one) for one in arguments if isinstance(one, Integral)), None)
        if lines and self.ran_whole:
            self.trials.append(Trial(lines[0], n))
        return answer(n) if n and 1 <= n <= MAX_SWEEP_N else 0


def _route_behind(error: BaseException) -> Route | None:
    """Of the assert that raised it. A handler that exits only passes that failure on."""
    cause = error.__context__ if isinstance(error, SystemExit) else error
    return getattr(cause, ROUTE, None)


class Misled(WithoutTrials):
    """Its trials get wrong answers. That shows whether the class only hands on what they got."""

    @contextmanager
    def _statement(self) -> Iterator[None]:
        with suppress(SystemExit), super()._statement():  # a test may exit on a wrong answer
            yield

    def answer_trial(self, arguments: list[object]) -> int:
        return super().answer_trial(arguments) + 1


class StandIn:
    """Takes the method's place. Once the file has loaded, it gives way to the method."""

    def __init__(self, method: Any, submission: WithoutTrials, takes_self: bool = True) -> None:
        self.method, self.submission, self.takes_self = method, submission, takes_self

    def __get__(self, instance: object, owner: type) -> Any:
        bind = getattr(self.method, "__get__", None)
        bound = bind(instance, owner) if bind else self.method
        if not self.submission.is_loading:
            return bound
        return StandIn(bound, self.submission, takes_self=bool(bind) and bound is self.method)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.method, name)  # such as cache_clear

    def __call__(self, /, *arguments: object, **options: object) -> Any:
        if self.submission.is_loading:
            given = arguments[1:] if self.takes_self else arguments
            return self.submission.answer_trial([options.get("n"), *given, *options.values()])
        return self.method(*arguments, **options)


class ExcusedAsserts(ast.NodeTransformer):
    def visit_Assert(self, node: ast.Assert) -> ast.Try:
        is_excused = ast.Call(ast.Name(IS_EXCUSED, ast.Load()), [], [])
        handler = ast.ExceptHandler(None, None, [ast.If(is_excused, [ast.Pass()], [ast.Raise()])])
        return ast.copy_location(ast.Try([node], [handler], [], []), node)


def _hooked(tree: ast.Module) -> ast.Module:
    """Each statement goes into a `with`, but for a `from __future__` and a docstring above it."""
    hook = ast.withitem(ast.Call(ast.Name(HOOK, ast.Load()), [], []))
    for at, statement in enumerate(tree.body):
        is_the_docstring = at == 0 and ast.get_docstring(tree) is not None
        if not (is_the_docstring or isinstance(statement, ast.ImportFrom)):
            tree.body[at] = ast.With([hook], [statement])
    return ast.fix_missing_locations(tree)


def main(submission: WithoutTrials, hand_back: HandBack) -> None:
    submission.load_without_stdin()
    hand_back(Loaded(submission.trials, submission.ran_whole, submission.uncaught))
