"""`guess375 explain`: the strategy as text, or as a graph for Graphviz."""

import sys
from collections.abc import Iterator

from guess375.strategy import Guess, best_guess, cost, dearest_line, span, working

WHOLE_UP_TO = 20  # numbers. A larger range is abridged.
TABLE_UP_TO = 12
BAR_WIDTH = 30
DRAWING, PLAIN = "├└│─█", "|`|-#"


def explain(lo: int, hi: int, full: bool) -> str:
    whole = full or hi - lo < WHOLE_UP_TO
    sections = [
        [f"It takes ${cost(lo, hi)} to be sure of finding a number in {lo}..{hi}."],
        _line_of_play(lo, hi),
        _tree(lo, hi, whole),
        _first_guesses(lo, hi, whole),
        _table(lo, hi),
    ]
    text = "\n\n".join("\n".join(line.rstrip() for line in section) for section in sections)
    try:
        DRAWING.encode(getattr(sys.stdout, "encoding", "ascii"))
    except UnicodeEncodeError:
        return text.translate(str.maketrans(DRAWING, PLAIN))
    return text


def _line_of_play(lo: int, hi: int) -> Iterator[str]:
    row = "  {:<10} {:>5}  {:<6} {:>6} {:>6}".format
    yield "The dearest line of play"
    yield row("range", "guess", "reply", "pay", "total")
    total = 0
    for guess in dearest_line(lo, hi):
        pay = guess.k if guess.sides() else 0
        total += pay
        yield row(span(guess.lo, guess.hi), guess.k, guess.dearest_reply(), f"${pay}", f"${total}")


def _tree(lo: int, hi: int, whole: bool) -> Iterator[str]:
    dearest = dearest_line(lo, hi)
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
    yield from draw(best_guess(lo, hi), "", "", 0)
    if left_out:
        yield f'  Left out: {left_out} numbers below the "..." lines. --full shows them.'


def _first_guesses(lo: int, hi: int, whole: bool) -> Iterator[str]:
    yield "What each first guess k needs: k + max(left, right)"
    if lo == hi:
        yield f"  Nothing: {lo} is the only number, and a right guess is free."
        return
    guesses = [Guess(lo, hi, k) for k in range(lo, hi + 1)]
    best = [guess.k for guess in guesses if guess.needs == cost(lo, hi)]
    if not whole:  # an even sample, every best guess, and the chosen one's neighbours
        shown = {*best, best[-1] - 1, best[-1] + 1, *(lo + i * (hi - lo) // 8 for i in range(9))}
        guesses = [guess for guess in guesses if guess.k in shown]
    most = max(guess.needs for guess in guesses)
    sums = {guess: " " * (len(str(hi)) - len(str(guess.k))) + working(guess) for guess in guesses}
    width = max(map(len, sums.values()))
    for guess, text in sums.items():
        bar = "█" * (BAR_WIDTH * guess.needs // most)
        yield f"  {text:<{width}}  {bar} {'best' if guess.k in best else ''}"
    if not whole:
        left_out = hi - lo + 1 - len(guesses)
        yield f"  Left out: {left_out} first guesses, none of them best. --full shows them."
    midpoint = _binary_search(lo, hi)
    extra = f"${midpoint - cost(lo, hi)} more" if midpoint > cost(lo, hi) else "the same"
    yield f"  Binary search, which always guesses the midpoint, needs ${midpoint}: {extra}."


def _binary_search(lo: int, hi: int) -> int:
    if lo >= hi:
        return 0
    k = (lo + hi) // 2
    return k + max(_binary_search(lo, k - 1), _binary_search(k + 1, hi))


def _table(first: int, last: int) -> Iterator[str]:
    numbers = range(first, last + 1)
    if len(numbers) > TABLE_UP_TO:
        limit = f"N up to {TABLE_UP_TO}" if first == 1 else f"up to {TABLE_UP_TO} numbers"
        yield f"The table of cost(lo, hi) is shown only for {limit}."
        return
    width = max(4, 1 + len(str(max(last, cost(first, last)))))
    yield "The table of cost(lo, hi)"
    yield "  lo\\hi" + "".join(f"{hi:{width}}" for hi in numbers)
    for lo in numbers:
        cells = (cost(lo, hi) if hi >= lo else "" for hi in numbers)
        yield f"  {lo:5}" + "".join(f"{cell:>{width}}" for cell in cells)


def dot(lo: int, hi: int) -> str:
    """The whole tree in Graphviz's language. Each number is the node with that id."""
    dearest = dearest_line(lo, hi)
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
            *draw(best_guess(lo, hi)),
            "}",
        ]
    )
