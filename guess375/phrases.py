"""How ranges and guesses are written, by the judge, explain and play alike."""

from guess375.strategy import Guess


def span(lo: int, hi: int) -> str:
    return f"{lo}..{hi}" if lo < hi else str(lo)


def working(guess: Guess) -> str:
    """The recurrence for one guess, such as `7 + max(8, 9) = 16`."""
    return f"{guess.k} + max({guess.left}, {guess.right}) = {guess.needs}"
