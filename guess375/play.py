"""`guess375 play`: the game. A person and a program play it through the same `Game.guess`."""

from collections.abc import Callable, Iterator

from guess375.strategy import Guess, best_guess, cost, span, working
from main import InputError, printable, read_lines, standard_input, whole_number

Host = Callable[[Guess], str]  # replies "lower", "higher" or "right"
ADVERSARY: Host = Guess.dearest_reply  # who has no number in mind


def secret_host(secret: int) -> Host:
    return lambda guess: "lower" if secret < guess.k else "higher" if secret > guess.k else "right"


class Game:
    """One game on 1..n, with exactly the money that guarantees a win."""

    def __init__(self, n: int, host: Host) -> None:
        self.lo = 1
        self.hi = n
        self.money = cost(1, n)
        self.won = self.lost = False
        self.slips: list[tuple[Guess, int]] = []  # each guess that needed more than was in hand
        self._host = host

    def guess(self, k: int) -> str:
        """Play k, which must be in lo..hi, and return the host's reply."""
        guess = Guess(self.lo, self.hi, k)
        if guess.needs > self.money:
            self.slips.append((guess, self.money))
        if (reply := self._host(guess)) == "right":
            self.won = True
        elif k > self.money:
            self.lost = True
        else:
            self.money -= k
            self.lo, self.hi = guess.sides()[reply]
        return reply


def play(n: int, secret: int | None) -> int:
    """Play one game. The exit code is 0 for a win, else 1."""
    game = Game(n, ADVERSARY if secret is None else secret_host(secret))
    try:
        print(f"Find my number in 1..{n}. You have ${game.money}, just enough to be sure of it.")
        print('A wrong guess costs its own value. Type a guess, "hint" or "quit".')
        for entry in _entries(game):
            if entry.lower() == "quit":
                break
            print(_hint(game) if entry.lower() == "hint" else _turn(game, entry))
            if game.won or game.lost:
                return 0 if game.won else 1
    except KeyboardInterrupt:
        print()
    except InputError as error:  # a line too long to read
        print(f"\n{error}")
    print("Stopped before the number was found.")
    return 1


def _entries(game: Game) -> Iterator[str]:
    """Prompt for each line. Piped lines are echoed, so that the output reads as a game."""
    stream = standard_input()
    lines = read_lines(stream)
    while True:
        print(f"[{span(game.lo, game.hi)}, ${game.money} left] ", end="", flush=True)
        if (line := next(lines, None)) is None:
            print()
            return
        entry = line[1].strip()
        if not stream.isatty():
            print(printable(entry, 20))
        if entry:
            yield entry


def _hint(game: Game) -> str:
    best = best_guess(game.lo, game.hi)
    if best.needs > game.money:
        return f"Guess {best.k}. It needs ${best.needs} to be sure, so you also need luck."
    return f"Guess {best.k}. It needs at most ${best.needs}."


def _turn(game: Game, entry: str) -> str:
    try:
        k = whole_number(entry, game.lo, game.hi, "No charge")
    except InputError as error:
        return f"{error}."
    direction = game.guess(k).capitalize()
    if game.won:
        return f"Right, it is {k}. You win with ${game.money} left."
    if not game.lost:
        return f"{direction}. You pay ${k}."
    slip, money = game.slips[0]  # every lost game has one
    best = best_guess(slip.lo, slip.hi)
    return (
        f"{direction}. That costs ${k} and you have ${game.money}: you lose.\n"
        f"You gave up the guarantee by guessing {slip.k} in {span(slip.lo, slip.hi)} "
        f"with ${money} left.\n"
        f"That needs {working(slip)}.\n"
        f"Guess {best.k} instead, which needs {working(best)}."
    )
