"""`guess375 explain`: the strategy as text, or as a graph for Graphviz."""

import sys
from collections.abc import Iterator

from guess375.strategy import Guess, best_guess, cost, dearest_line, span, working
from guess375.submissions.wrong_answer.midpoint import Solution as BinarySearch

WHOLE_UP_TO = 20  # a larger n is abridged
TABLE_UP_TO = 12
BAR_WIDTH = 30
DRAWING, PLAIN = "├└│─█", "|`|-#"


def explain(n: int, full: bool) -> str:
    whole = full or n <= WHOLE_UP_TO
    sections = [
        [f"It takes ${cost(1, n)} to be sure of finding a number in 1..{n}."],
        _line_of_play(n),
        _tree(n, whole),
        _first_guesses(n, whole),
        _table(n),
    ]
    text = "\n\n".join("\n".join(line.rstrip() for line in section) for section in sections)
    try:
        DRAWING.encode(getattr(sys.stdout, "encoding", "ascii"))
    except UnicodeEncodeError:
        return text.translate(str.maketrans(DRAWING, PLAIN))
    return text


def _line_of_play(n: int) -> Iterator[str]:
    row = "  {:<10} {:>5}  {:<6} {:>6} {:>6}".format
    yield "The dearest line of play"
    yield row("range", "guess", "reply", "pay", "total")
    total = 0
    for guess in dearest_line(n):
        pay = guess.k if guess.sides() else 0
        total += pay
        yield row(span(guess.lo, guess.hi), guess.k, guess.dearest_reply(), f"${pay}", f"${total}")


def _tree(n: int, whole: bool) -> Iterator[str]:
    dearest = dearest_line(n)
    left_out = 0

    def draw(guess: Guess, lead: str, indent: str, depth: int) -> Iterator[str]:
        nonlocal left_out
        mark = " *" if guess in dearest else ""
        if not guess.sides():
            yield f"  {lead}it is {guess.k}{mark}"
            return
        line = f"  {lead}guess {guess.k} in {span(guess.lo, guess.hi)}, needs ${guess.needs}"
        if not (whole or mark or depth < 2):
            left_out += guess.hi - guess.lo
            yield f"{line} ..."
            return
        yield line + mark
        for place, (reply, side) in enumerate(guess.sides().items(), 1):
            branch, below = ("└─ ", "   ") if place == len(guess.sides()) else ("├─ ", "│  ")
            yield from draw(
                best_guess(*side), f"{indent}{branch}{reply}: ", indent + below, depth + 1
            )

    yield "The best strategy (* marks the dearest line)"
    yield from draw(best_guess(1, n), "", "", 0)
    if left_out:
        yield f'  Left out: {left_out} numbers below the "..." lines. --full shows them.'


def _first_guesses(n: int, whole: bool) -> Iterator[str]:
    yield "What each first guess k needs: k + max(left, right)"
    if n == 1:
        yield "  Nothing: 1 is the only number, and a right guess is free."
        return
    guesses = [Guess(1, n, k) for k in range(1, n + 1)]
    best = [guess.k for guess in guesses if guess.needs == cost(1, n)]
    if not whole:  # an even sample, every best guess, and the chosen one's neighbours
        shown = {*best, best[-1] - 1, best[-1] + 1, *(1 + i * (n - 1) // 8 for i in range(9))}
        guesses = [guess for guess in guesses if guess.k in shown]
    most = max(guess.needs for guess in guesses)
    sums = {guess: " " * (len(str(n)) - len(str(guess.k))) + working(guess) for guess in guesses}
    width = max(map(len, sums.values()))
    for guess, text in sums.items():
        bar = "█" * (BAR_WIDTH * guess.needs // most)
        yield f"  {text:<{width}}  {bar} {'best' if guess.k in best else ''}"
    if not whole:
        yield f"  Left out: {n - len(guesses)} first guesses, none of them best. --full shows them."
    midpoint = BinarySearch().getMoneyAmount(n)
    extra = f"${midpoint - cost(1, n)} more" if midpoint > cost(1, n) else "the same"
    yield f"  Binary search, which always guesses the midpoint, needs ${midpoint}: {extra}."


def _table(n: int) -> Iterator[str]:
    if n > TABLE_UP_TO:
        yield f"The table of cost(lo, hi) is shown only for N up to {TABLE_UP_TO}."
        return
    numbers = range(1, n + 1)
    yield "The table of cost(lo, hi)"
    yield "  lo\\hi" + "".join(f"{hi:4}" for hi in numbers)
    for lo in numbers:
        yield f"  {lo:5}" + "".join(f"{cost(lo, hi) if hi >= lo else '':>4}" for hi in numbers)


def dot(n: int) -> str:
    """The whole tree in Graphviz's language. Each number is the node with that id."""
    dearest = dearest_line(n)
    red = ', color="#c0392b", penwidth=2'

    def draw(guess: Guess) -> Iterator[str]:
        label = f"it is {guess.k}"
        if guess.sides():
            label = f"guess {guess.k}\\nin {span(guess.lo, guess.hi)}\\nneeds ${guess.needs}"
        yield f'  {guess.k} [label="{label}"{red if guess in dearest else ""}];'
        for reply, side in guess.sides().items():
            child = best_guess(*side)
            yield f'  {guess.k} -> {child.k} [label=" {reply} "{red if child in dearest else ""}];'
            yield from draw(child)

    return "\n".join(
        [
            "digraph strategy {",
            "  ordering=out;",
            '  node [shape=box, style=rounded, fontname="Helvetica"];',
            '  edge [fontname="Helvetica", fontsize=11];',
            *draw(best_guess(1, n)),
            "}",
        ]
    )
