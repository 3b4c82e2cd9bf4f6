"""The command line."""

import argparse
import io
import math
import os
import sys
from itertools import islice
from pathlib import Path
from typing import NoReturn

from guess375 import KIT, __version__
from guess375.explain import dot, explain
from guess375.judge.cases import load, made_for, named
from guess375.judge.command import judge_command
from guess375.judge.grade import Tally
from guess375.judge.verdicts import Limits
from guess375.play import play
from guess375.strategy import MAX_GAME_N
from guess375.sweep import MAX_SWEEP_N, sweep
from main import InputError, answer_stdin, printable, whole_number


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{printable(message, 200)} (see {self.prog} --help)")


def dispatch() -> int:
    if not sys.argv[1:]:
        return answer_stdin()
    if sys.argv[1].isdecimal():
        raise InputError("n comes from stdin: echo 10 | guess375")
    options = _parser().parse_args()
    code: int = options.run(options)
    return code


def _parser() -> _Parser:
    parser = _Parser(
        prog="guess375",
        description="LeetCode 375, Guess Number Higher or Lower II. With no command, read "
        "values of n from stdin and print each answer: echo 10 | guess375",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"guess375 {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(name: str, summary: str) -> _Parser:
        return commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)

    judge = command("judge", "judge your own attempt and say why it fails")
    judge.set_defaults(run=_judge)
    target = judge.add_mutually_exclusive_group(required=True)
    target.add_argument("file", nargs="?", metavar="FILE.py", help="a class Solution or a script")
    target.add_argument("--command", help='a stdin/stdout program, such as "./a.out"')
    judge.add_argument("--cases", metavar="DIR", help="use your own NAME.in and NAME.out files")
    each = "for each case (default %(default)s)"
    judge.add_argument(
        "--time-limit", metavar="SECONDS", default=f"{Limits().seconds:g}", help=each
    )
    judge.add_argument("--memory-limit", metavar="MB", default=str(Limits().megabytes), help=each)
    judge.add_argument("--all", action="store_true", help="add each n in 1..200 that --cases lacks")
    judge.add_argument("--n", metavar="N[..M]", help="ask just these, such as 77 or 150..400")
    judge.add_argument("--only", metavar="TEXT", help="ask the cases whose names contain TEXT")
    judge.add_argument("--keep-going", action="store_true", help="go on after a failure")

    explain = command("explain", "show the best strategy for 1..N, or for a range")
    explain.set_defaults(run=_explain)
    explain.add_argument("n", metavar="N|LO..HI", help="such as 10 for 1..10, or 9..20")
    explain.add_argument("--full", action="store_true", help="do not abridge a large range")
    explain.add_argument("--dot", action="store_true", help="print only the tree, for Graphviz")

    play = command("play", "play the game on 1..N")
    play.set_defaults(run=_play)
    play.add_argument("n", metavar="N", help="the largest number")
    play.add_argument("--secret", metavar="S", help="hide S, in place of the adversary")

    table = command("table", "print `n answer` for every n in 1..N")
    table.set_defaults(run=_table)
    table.add_argument("n", metavar="N", help=f"the last n, up to {MAX_SWEEP_N}")
    return parser


def _judge(options: argparse.Namespace) -> int:
    megabytes = whole_number(options.memory_limit, 1, 1_000_000, "--memory-limit")
    limits = Limits(seconds(options.time_limit, "--time-limit"), megabytes)
    target = options.command if options.file is None else _path(options.file, "FILE")
    return judge_command(target, _questions(options), limits, options.keep_going)


def _questions(options: argparse.Namespace) -> Tally:
    if options.only and (options.all or options.n is not None):
        raise InputError("--only (CASE) picks among the cases, so it cannot go with --all or --n")
    if options.n is None:
        folder = KIT / "cases" if options.cases is None else _path(options.cases, "--cases")
        cases = named(load(folder), options.only or "", folder, options.file)
        asks_every_n = options.all or not (options.cases or options.only)
        return Tally(cases, asks_every_n)
    if options.all or options.cases is not None:
        raise InputError("--n takes the place of the cases, so it cannot go with --cases or --all")
    least, most = _ends(options.n, MAX_SWEEP_N, "--n")
    return Tally(made_for(range(least, most + 1)))


def _ends(text: str, limit: int, where: str) -> tuple[int, int]:
    """Of a range such as 9..20. A lone number is both ends."""
    first, dots, last = (part.strip() for part in text.partition(".."))
    if dots and not (first and last):
        raise InputError(f"{where}: got '{printable(text, 20)}', expected both ends, as in 9..20")
    lo = whole_number(first, 1, limit, where)
    hi = whole_number(last, 1, limit, where) if dots else lo
    if lo > hi:
        raise InputError(f"{where}: {lo}..{hi} is empty, as the lower end must come first")
    return lo, hi


def _explain(options: argparse.Namespace) -> int:
    if ".." in options.n:
        lo, hi = _ends(options.n, MAX_GAME_N, "LO..HI")
    else:
        lo, hi = 1, whole_number(options.n, 1, MAX_GAME_N, "N")
    print(dot(lo, hi) if options.dot else explain(lo, hi, options.full))
    return 0


def _play(options: argparse.Namespace) -> int:
    n = whole_number(options.n, 1, MAX_GAME_N, "N")
    secret = None if options.secret is None else whole_number(options.secret, 1, n, "--secret")
    return play(n, secret)


def _table(options: argparse.Namespace) -> int:
    answers = enumerate(sweep(whole_number(options.n, 1, MAX_SWEEP_N, "N")), 1)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(newline="\n")  # a b-file is the same bytes on Windows
    while lines := "".join(f"{n} {answer}\n" for n, answer in islice(answers, 1000)):
        print(lines, end="")
    return 0


def _path(text: str, where: str) -> Path:
    if not text:  # which Path would take for the working directory
        raise InputError(f"{where}: the name is empty")
    return Path(os.path.expanduser(text))  # zsh leaves the ~ of FILE=~/a.py alone


def seconds(text: str, where: str) -> float:
    try:
        if 0 < float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise InputError(f"{where}: got '{printable(text, 20)}', expected seconds above 0")
