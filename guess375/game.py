"""The rules of the game. A person and a program play it through the same `Game.guess`."""

from collections.abc import Callable
from typing import NamedTuple

from guess375.strategy import Guess, cost

# LeetCode 374's guess(num): -1 if num is too high, 1 if too low, 0 if right.
Host = Callable[[int], int]
REPLIES = {"lower": -1, "right": 0, "higher": 1}


def secret_host(secret: int) -> Host:
    return lambda num: (secret > num) - (secret < num)


def adversary(n: int) -> Host:
    """A host with no number in mind, who gives the dearest reply that fits the earlier ones."""
    lo, hi = 1, n

    def guess(num: int) -> int:
        nonlocal lo, hi
        if not lo <= num <= hi:
            return 1 if num < lo else -1
        move = Guess(lo, hi, num)
        reply = move.dearest_reply()
        lo, hi = move.sides().get(reply, (lo, hi))
        return REPLIES[reply]

    return guess


class Move(NamedTuple):
    guess: Guess
    money: int  # in hand before the guess


class Game:
    """One game on 1..n, with exactly the money that guarantees a win."""

    def __init__(self, n: int, host: Host) -> None:
        self.lo, self.hi, self.money = 1, n, cost(1, n)
        self.won = self.lost = False
        self.moves: list[Move] = []
        self._host = host

    def guess(self, k: int) -> int:
        """Play k, which must be in lo..hi, and return the host's reply."""
        self.moves.append(Move(Guess(self.lo, self.hi, k), self.money))
        reply = self._host(k)
        if reply == 0:
            self.won = True
        elif k > self.money:
            self.lost = True
        else:
            self.money -= k
            self.lo, self.hi = (self.lo, k - 1) if reply < 0 else (k + 1, self.hi)
        return reply

    def first_slip(self) -> Move:
        """The first guess that needed more than was in hand. Every lost game has one."""
        return next(move for move in self.moves if move.guess.needs > move.money)
